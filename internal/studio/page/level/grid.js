// A level's cells and terrain, and the edits that change them.

import { child, isObject, listOf, textOf } from "../app/json.js";
import { difference } from "../rules/overlay.js";
import { count } from "../ui/controls.js";

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {{letter: string, name: string, cost?: number, color: string, pointer?: string}} Ground The pointer is set if the file defines it.
 */

export const MAX_SIDE = 500;
export const [PLANT, BUILDING, OPEN, BLOCKED] = "PB.#";
export const OPEN_COLOR = "#e4edd2";

/** @type {Ground[]} */
const STANDARD = [
  { letter: OPEN, name: "open ground", cost: 1, color: OPEN_COLOR },
  { letter: PLANT, name: "plant", color: OPEN_COLOR },
  { letter: BUILDING, name: "building", color: OPEN_COLOR },
  { letter: "~", name: "river", cost: 2, color: "#9fcdee" },
  { letter: "^", name: "hill", cost: 2, color: "#d9c08f" },
  { letter: BLOCKED, name: "blocked", color: "#4c5563" },
];
const OWN_COLORS = ["#9cc59b", "#d3b5e0", "#f0b79c", "#9fd6cf", "#e6d987", "#c0c4ea"];

/** Everything that may be painted. @param {any} value @returns {Ground[]} */
export function groundsOf(value) {
  const grounds = new Map(STANDARD.map((ground) => [ground.letter, ground]));
  for (const [i, [letter, own]] of Object.entries(isObject(value.terrain) ? value.terrain : {}).entries()) {
    const { name = `terrain ${letter}`, color = OWN_COLORS[i % OWN_COLORS.length] } = grounds.get(letter) ?? {};
    grounds.set(letter, {
      letter,
      color,
      name: textOf(own?.name) || name,
      cost: Number(own?.cost ?? own),
      pointer: child("/terrain", letter),
    });
  }
  return [...grounds.values()];
}

/** @param {any} value */
export function cellsOf(value) {
  return listOf(value.grid).map((row) => [...textOf(row)]);
}

/** @param {string[][]} cells */
export function widthOf(cells) {
  return Math.max(0, ...cells.map((row) => row.length));
}

/** The edits that change only the rows that differ. @param {any} value @param {string[][]} cells */
function gridEdits(value, cells) {
  return difference(
    "/grid",
    value.grid,
    cells.map((row) => row.join("")),
  );
}

/**
 * Paints cells. There is one plant, so painting it moves it.
 * @param {any} value
 * @param {Cell[]} stroke
 * @param {string} letter
 */
export function paint(value, stroke, letter) {
  let cells = cellsOf(value);
  let inside = stroke.filter(([row, column]) => cells[row]?.[column] !== undefined);
  if (letter === PLANT && inside.length > 0) {
    cells = cells.map((row) => row.map((old) => (old === PLANT ? OPEN : old)));
    inside = inside.slice(-1);
  }
  for (const [row, column] of inside) cells[row][column] = letter;
  return gridEdits(value, cells);
}

/**
 * Grows or crops the grid at the right and the bottom.
 * @param {any} value
 * @param {number} width
 * @param {number} height
 */
export function resize(value, width, height) {
  const cells = cellsOf(value);
  return gridEdits(
    value,
    Array.from({ length: height }, (_, row) => Array.from({ length: width }, (_, column) => cells[row]?.[column] ?? OPEN)),
  );
}

/**
 * Says what a smaller size would cut away, apart from open ground.
 * @param {any} value
 * @param {number} width
 * @param {number} height
 */
export function cropped(value, width, height) {
  const lost = cellsOf(value).flatMap((letters, row) => (row < height ? letters.slice(width) : letters));
  const buildings = lost.filter((letter) => letter === BUILDING).length;
  const others = lost.filter((letter) => ![OPEN, PLANT, BUILDING].includes(letter)).length;
  const parts = [
    lost.includes(PLANT) ? "the plant" : "",
    buildings > 0 ? count(buildings, "building") : "",
    others > 0 ? `${count(others, "cell")} of terrain` : "",
  ];
  return new Intl.ListFormat("en-GB").format(parts.filter(Boolean));
}

/**
 * The cells on the way from one to another, each sharing a side with the last.
 * @param {Cell} from
 * @param {Cell} to
 */
export function cellsBetween(from, to) {
  const [rows, columns] = [to[0] - from[0], to[1] - from[1]];
  /** @type {Cell[]} */
  const cells = [from];
  for (let down = 0, across = 0; down < Math.abs(rows) || across < Math.abs(columns);) {
    if ((0.5 + across) / Math.abs(columns) < (0.5 + down) / Math.abs(rows)) across++;
    else down++;
    cells.push([from[0] + down * Math.sign(rows), from[1] + across * Math.sign(columns)]);
  }
  return cells;
}
