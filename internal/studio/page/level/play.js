import { button, figures, hint, row, section } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { drawBuildings, drawWires } from "./draw.js";

/** @import {LevelFigures} from "../app/api.js" */
/** @import {Cell, Ground} from "./grid.js" */

const REFUSALS = {
  "": "",
  blocked: "That cell is blocked.",
  conducts: "The plant and buildings conduct without a wire.",
  "not-beside": "A wire must touch the live network.",
  "over-budget": "There is not enough wire left.",
};

/** One attempt at a level, by the rules of the playable page, which /puzzle.js supplies. */
export class Play {
  message = "";
  /** The moves that were taken back. @type {number[]} */
  #undone = [];

  /** @param {string[]} grid @param {Ground[]} grounds @param {LevelFigures} level */
  constructor(grid, grounds, level) {
    const terrain = Object.fromEntries(grounds.flatMap(({ letter, name, cost }) => (cost ? [[letter, { name, cost }]] : [])));
    this.level = level;
    this.puzzle = new Puzzle({ grid, terrain }, level.stated_budget ?? level.budget ?? Infinity);
  }

  /** Takes newer figures, since a proof may end during the game. @param {LevelFigures} level */
  update(level) {
    this.level = level;
    this.puzzle.budget = level.stated_budget ?? level.budget ?? Infinity;
  }

  /** @param {Cell} cell */
  tap(cell) {
    this.message = REFUSALS[this.puzzle.tap(this.puzzle.cellAt(...cell))];
    if (!this.message) this.#undone = [];
  }

  get undoLabel() {
    return this.puzzle.history.length > 0 ? "a wire" : undefined;
  }

  get redoLabel() {
    return this.#undone.length > 0 ? "a wire" : undefined;
  }

  undo() {
    this.#undone.push(...this.puzzle.history.slice(-1));
    this.puzzle.undo();
  }

  redo() {
    for (const cell of this.#undone.splice(-1)) this.puzzle.tap(cell);
  }

  /** Lays a wire in passing, and lifts none. @param {Cell} cell */
  sweep(cell) {
    if (!this.puzzle.wires.has(this.puzzle.cellAt(...cell))) this.tap(cell);
  }

  /** What the stage says. */
  get status() {
    const { used, cleared } = this.puzzle;
    if (!cleared) return this.message || "Click or drag from the plant to lay wire. Click a wire to lift it.";
    if (!this.level.proven) return `Cleared with ${used}. The stars need a proven minimum.`;
    const stars = used <= this.level.minimum ? 3 : used <= this.level.two_stars ? 2 : 1;
    return `Cleared with ${used}: ${"★".repeat(stars)}${"☆".repeat(3 - stars)}`;
  }

  draw() {
    const { puzzle } = this;
    /** @type {(cells: number[], live: boolean) => Cell[]} */
    const those = (cells, live) =>
      cells.filter((cell) => puzzle.live.has(cell) === live).map((cell) => [puzzle.row(cell), puzzle.column(cell)]);
    const [plant, lit, dark] = [those([puzzle.plant], true), those(puzzle.buildings, true), those(puzzle.buildings, false)];
    return [
      drawWires(those([...puzzle.wires], false), dark, "dead"),
      drawWires(those([...puzzle.wires], true), [...plant, ...lit], "live"),
      drawBuildings(plant, lit, dark),
    ];
  }

  /** @param {() => void} restart */
  panel(restart) {
    const { used, budget, powered, buildings, history } = this.puzzle;
    const { proven, minimum, two_stars } = this.level;
    const marks = `Three stars at ${minimum}${two_stars > minimum ? `, two up to ${two_stars}` : ""}.`;
    return section(
      "Playing",
      figures({ Wire: budget === Infinity ? used : `${used} / ${budget}`, Powered: `${powered} / ${buildings.length}` }),
      budget < Infinity && h("progress", { max: budget, value: used, "aria-label": "Wire used" }),
      hint(proven ? marks : "The minimum is not proven yet, so there is no mark for the stars."),
      row(
        button("Take back", () => this.undo(), { disabled: history.length === 0 }),
        button("Start again", restart),
      ),
    );
  }
}
