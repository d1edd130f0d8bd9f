// One attempt at a level: its keys, gestures, hints and messages. The game's page
// and the studio both play through it, and only draw it differently.

/** @typedef {"move" | "refused" | "cursor" | "hint" | "solution"} Happening */

/** @type {(n: number, noun: string) => string} */
const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** @type {Record<Refusal, string>} */
const REFUSALS = {
  blocked: "That cell is blocked.",
  conducts: "The plant and buildings conduct without a wire.",
  "not-beside": "A wire must touch the live network.",
  "over-budget": "Not enough wire left. Tap a wire to lift it and get it back.",
};

class Attempt {
  /** @type {Hint | null} */
  hint = null;
  /** The last hint given, which outlasts the next move. @type {Hint | null} */
  #earlier = null;
  showsSolution = false;
  /** What to say in place of the usual advice, until something else happens. */
  warning = "";
  /** Whether hints lead to three stars, as they do once one is asked for on a cleared board. */
  #perfecting = false;
  /**
   * The drag under way: where it is, whether it lifts, whether it is still a tap on a
   * wire, and the cells that it has laid.
   * @type {{at: number, lifting: boolean, tapping: boolean, laid: number[]} | null}
   */
  #drag = null;

  /**
   * @param {Goal} level
   * @param {Puzzle} puzzle
   * @param {(what: Happening, cell: number) => void} tell Hears of each thing that happens.
   */
  constructor(level, puzzle, tell) {
    this.level = level;
    this.puzzle = puzzle;
    this.tell = tell;
    this.cursor = puzzle.plant;
  }

  /** The stars that the board earns as it stands. */
  get stars() {
    return this.puzzle.cleared ? this.starsFor(this.puzzle.used) : 0;
  }

  /** @param {number} used */
  starsFor(used) {
    return used <= this.level.minimum ? 3 : used <= this.level.twoStars ? 2 : 1;
  }

  /** The wires of the solution while it is on show. */
  get shownSolution() {
    return this.showsSolution ? this.level.solution : [];
  }

  /**
   * Taps a cell, and says whether that was allowed.
   * @param {number} cell
   */
  tap(cell) {
    const refusal = this.puzzle.tap(cell);
    this.warning = refusal && REFUSALS[refusal];
    if (refusal) this.tell("refused", cell);
    else this.#moved();
    return !refusal;
  }

  #moved() {
    this.hint = null;
    this.warning = "";
    this.tell("move", this.cursor);
  }

  undo() {
    if (this.puzzle.undo()) this.#moved();
  }

  redo() {
    if (this.puzzle.redo()) this.#moved();
  }

  restart() {
    if (this.puzzle.wires.size > 0) this.replace([]);
  }

  /** @param {Iterable<number>} wires */
  replace(wires) {
    this.#perfecting = false;
    this.puzzle.replace(wires);
    this.#moved();
  }

  /** Marks the next move, and puts the cursor on it. */
  askHint() {
    const { level, puzzle } = this;
    if (this.stars === 3 || puzzle.budget < level.minimum) return;
    this.#perfecting ||= puzzle.cleared;
    this.hint ??= findHint(level, puzzle, this.#perfecting ? level.minimum : puzzle.budget, this.#earlier);
    this.#earlier = this.hint;
    this.cursor = this.hint.cell;
    this.warning = "";
    this.tell("hint", this.cursor);
  }

  switchSolution() {
    this.showsSolution = !this.showsSolution;
    this.hint = null;
    this.warning = "";
    this.tell("solution", this.cursor);
  }

  /**
   * Starts a tap or a drag. A wire is lifted only on release, so that a drag can start from it.
   * @param {number} cell
   * @param {boolean} lifting Whether the drag lifts wires instead of laying them.
   */
  press(cell, lifting) {
    const wired = this.puzzle.wires.has(cell);
    this.#drag = { at: cell, lifting, tapping: wired && !lifting, laid: [cell] };
    this.cursor = cell;
    // A drag may start on the plant or a building, so pressing one is no mistake.
    if (lifting ? wired : !this.puzzle.conducts(cell)) this.tap(cell);
  }

  /**
   * Follows the pointer. A quick drag skips cells, so it walks through those between.
   * @param {number} cell
   */
  dragTo(cell) {
    const { puzzle } = this;
    this.cursor = cell;
    for (let drag = this.#drag; drag && drag.at !== cell; drag = this.#drag) {
      const [down, right] = [puzzle.row(cell) - puzzle.row(drag.at), puzzle.column(cell) - puzzle.column(drag.at)];
      const from = drag.at;
      drag.at += Math.abs(down) > Math.abs(right) ? Math.sign(down) * puzzle.width : Math.sign(right);
      drag.tapping = false;
      if (drag.lifting) {
        if (puzzle.wires.has(drag.at)) this.tap(drag.at);
      } else if (drag.laid.at(-1) === from && drag.laid.at(-2) === drag.at && puzzle.history.at(-1)?.[0] === from) {
        drag.laid.pop(); // going back along the line takes it back
        this.undo();
      } else if (!puzzle.conducts(drag.at) && ["", "over-budget"].includes(puzzle.refusal(drag.at))) {
        if (this.tap(drag.at)) drag.laid.push(drag.at);
      }
    }
  }

  /** Ends a tap or a drag. */
  release() {
    const drag = this.#drag;
    this.#drag = null;
    if (drag?.tapping) this.tap(drag.at);
  }

  /** Ends a drag that the browser has taken over. */
  cancel() {
    this.#drag = null;
  }

  /**
   * The keys of play. "Mod" is Ctrl or Command.
   * @returns {{label: string, keys: string[], shown?: string, run: (key: string) => void}[]}
   */
  commands() {
    const arrows = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft"];
    /** @param {string} key */
    const walk = (key) => {
      const side = arrows.indexOf(key.replace("Shift+", ""));
      this.#walk([-1, 0, 1, 0][side], [0, 1, 0, -1][side], key.startsWith("Shift+"));
    };
    return [
      { label: "Move", keys: arrows, shown: "Arrows", run: walk },
      { label: "Move and lay wire", keys: arrows.map((key) => `Shift+${key}`), shown: "Shift+Arrows", run: walk },
      { label: "Lay or lift", keys: ["Space", "Enter"], run: () => this.tap(this.cursor) },
      { label: "Undo", keys: ["U", "Mod+Z"], run: () => this.undo() },
      { label: "Redo", keys: ["Mod+Shift+Z", "Mod+Y"], run: () => this.redo() },
      { label: "Restart", keys: ["R"], run: () => this.restart() },
      { label: "Hint", keys: ["H"], run: () => this.askHint() },
      { label: "Show or hide the solution", keys: ["A"], run: () => this.switchSolution() },
    ];
  }

  /**
   * @param {number} down
   * @param {number} right
   * @param {boolean} laying
   */
  #walk(down, right, laying) {
    const { puzzle } = this;
    const cell = puzzle.cellAt(puzzle.row(this.cursor) + down, puzzle.column(this.cursor) + right);
    if (cell >= 0) this.cursor = cell;
    if (cell >= 0 && laying && !puzzle.conducts(cell)) this.tap(cell);
    this.tell("cursor", this.cursor);
  }

  /** @returns {[string, string]} A mood and a message for the board as it stands. */
  advice() {
    const { level, puzzle, stars, hint } = this;
    if (this.warning) return ["warning", this.warning];
    if (hint) return ["hint", this.#hintText(hint)];
    if (puzzle.cleared) {
      const best = level.proven ? "No network uses less." : "No better network is known.";
      return ["cleared", `Cleared with ${counted(puzzle.used, "wire")}. ${stars < 3 ? `Three stars take ${level.minimum}.` : best}`];
    }
    if (puzzle.budget < level.minimum) {
      const needs = level.proven ? "This level needs" : "The best network known takes";
      return ["warning", `${needs} ${counted(level.minimum, "wire")}, which is more than its budget.`];
    }
    if (this.showsSolution) {
      return ["hint", `The broad line is ${level.proven ? "a best network" : "the best network known"}. It takes ${level.minimum}.`];
    }
    const dark = counted(puzzle.buildings.length - puzzle.powered, "building");
    /** @param {number} cell */
    const isOpen = (cell) => !puzzle.wires.has(cell) && !puzzle.refusal(cell);
    if (![...puzzle.live.keys()].some((cell) => puzzle.neighbors(cell).some(isOpen))) {
      return ["warning", `Out of wire with ${dark} still dark. Lift some, or ask for a hint.`];
    }
    if ([...puzzle.wires].some((cell) => !puzzle.live.has(cell))) {
      return ["plain", "Some wires are cut off. Join them again, or lift them to get them back."];
    }
    return puzzle.wires.size ? ["plain", `${dark} still dark.`] : ["start", "Tap or drag from the plant to lay wire."];
  }

  /** @param {Hint} hint */
  #hintText({ lift, rest, proven }) {
    const more = this.puzzle.costOf(rest);
    const total = this.puzzle.used + more;
    if (lift && more === 0) return `Lift the marked wire. Three stars take ${this.level.minimum}.`;
    const way = proven ? "The cheapest finish" : "The best finish found (not proven cheapest)";
    if (!lift) return `Lay the marked cell. ${way} takes ${more} more, for ${counted(this.starsFor(total), "star")}.`;
    return `Lift the marked wire. ${way} takes ${total} in all, which is too much${this.#perfecting ? " for three stars" : ""}.`;
  }
}
