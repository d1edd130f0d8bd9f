import { button, figures, hint, row, section } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { drawBuildings, drawWires } from "./draw.js";

/** @import {LevelFigures} from "../app/api.js" */
/** @import {Cell, Ground} from "./grid.js" */
/** @import {Gesture} from "../ui/viewport.js" */
/** @import {Point} from "../ui/geometry.js" */

/** Draws an attempt at a level. Its rules, keys, gestures and hints are the playable page's, which /puzzle.js supplies. */
export class Play {
  /** Whether the keys have moved the cursor since the last press. */
  #keyed = false;

  /**
   * @param {string[]} grid @param {Ground[]} grounds @param {LevelFigures} level
   * @param {(cell: Cell) => void} reveal Brings a cell into view.
   */
  constructor(grid, grounds, level, reveal) {
    const terrain = Object.fromEntries(grounds.flatMap(({ letter, name, cost }) => (cost ? [[letter, { name, cost }]] : [])));
    const goal = { grid, terrain, minimum: 0, twoStars: 0, proven: false, solution: [] };
    this.puzzle = new Puzzle(goal, 0);
    this.attempt = new Attempt(goal, this.puzzle, (what, cell) => {
      if (what !== "cursor" && what !== "hint") return;
      this.#keyed = true;
      reveal(this.#cellOf(cell));
    });
    this.update(level);
  }

  /** Takes newer figures, since a proof may end during the game. @param {LevelFigures} level */
  update({ minimum, two_stars, proven, wires, stated_budget, budget }) {
    const solution = wires.map((cell) => this.puzzle.cellAt(...cell));
    Object.assign(this.attempt.level, { minimum, twoStars: two_stars, proven, solution });
    this.puzzle.budget = stated_budget ?? budget ?? Infinity;
  }

  /** @param {number} cell @returns {Cell} */
  #cellOf(cell) {
    return [this.puzzle.row(cell), this.puzzle.column(cell)];
  }

  /** The cell that the keys work on, once they have been used. */
  get cursor() {
    return this.#keyed ? this.#cellOf(this.attempt.cursor) : undefined;
  }

  /** @param {Cell} start @param {boolean} lifting @param {(at: Point) => Cell} cellAt @returns {Gesture} */
  press(start, lifting, cellAt) {
    const { attempt, puzzle } = this;
    const drag = (/** @type {Point} */ at) => {
      const cell = puzzle.cellAt(...cellAt(at));
      if (cell >= 0) attempt.dragTo(cell);
    };
    this.#keyed = false;
    attempt.press(puzzle.cellAt(...start), lifting);
    return { drag, click: () => attempt.release(), drop: () => attempt.release(), cancel: () => attempt.cancel() };
  }

  get undoLabel() {
    return this.puzzle.history.length > 0 ? "a wire" : undefined;
  }

  get redoLabel() {
    return this.puzzle.undone.length > 0 ? "a wire" : undefined;
  }

  undo() {
    this.attempt.undo();
  }

  redo() {
    this.attempt.redo();
  }

  /** What the stage says. */
  get status() {
    const { stars, level } = this.attempt;
    const [mood, message] = this.attempt.advice();
    if (mood !== "cleared") return message;
    if (!level.proven) return `Cleared with ${this.puzzle.used}. The stars need a proven minimum.`;
    return `Cleared with ${this.puzzle.used}: ${"★".repeat(stars)}${"☆".repeat(3 - stars)}`;
  }

  draw() {
    const { puzzle } = this;
    /** @type {(cells: number[], live: boolean) => Cell[]} */
    const those = (cells, live) =>
      cells.filter((cell) => puzzle.live.has(cell) === live).map((cell) => this.#cellOf(cell));
    const [plant, lit, dark] = [those([puzzle.plant], true), those(puzzle.buildings, true), those(puzzle.buildings, false)];
    const solution = this.attempt.shownSolution.map((cell) => this.#cellOf(cell));
    return [
      solution.length > 0 && drawWires(solution, [...plant, ...lit, ...dark], "solution"),
      drawWires(those([...puzzle.wires], false), dark, "dead"),
      drawWires(those([...puzzle.wires], true), [...plant, ...lit], "live"),
      drawBuildings(plant, lit, dark),
    ];
  }

  panel() {
    const { attempt } = this;
    const { used, budget, powered, buildings, history } = this.puzzle;
    const { proven, minimum, twoStars } = attempt.level;
    const marks = `Three stars at ${minimum}${twoStars > minimum ? `, two up to ${twoStars}` : ""}.`;
    return section(
      "Playing",
      figures({ Wire: budget === Infinity ? used : `${used} / ${budget}`, Powered: `${powered} / ${buildings.length}` }),
      budget < Infinity && h("progress", { max: budget, value: used, "aria-label": "Wire used" }),
      hint(proven ? marks : "The minimum is not proven yet, so there is no mark for the stars."),
      row(
        button("Take back", () => this.undo(), { disabled: history.length === 0 }),
        button("Start again", () => attempt.restart()),
      ),
      row(
        button("Hint", () => attempt.askHint()),
        button("Solution", () => attempt.switchSolution(), { "aria-pressed": attempt.showsSolution }),
      ),
    );
  }
}
