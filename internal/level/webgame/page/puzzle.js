"use strict";
// The rules of the wire puzzle, with no drawing. They match the Go package
// engine/puzzle move for move. Cells are numbered from 0 in reading order.

/**
 * @typedef {object} Ground
 * @property {string[]} grid
 * @property {Record<string, {name: string, cost: number}>} terrain Every kind that takes a wire, by letter.
 */

/** @typedef {"blocked" | "conducts" | "not-beside" | "over-budget"} Refusal */

/** @typedef {{wires: number[], history: number[][]}} Position */

class Puzzle {
  /**
   * @param {Ground} level
   * @param {number} budget Infinity in a sandbox.
   */
  constructor(level, budget) {
    this.budget = budget;
    this.letters = level.grid.flatMap((row) => [...row]);
    this.height = level.grid.length;
    this.width = this.letters.length / this.height;
    /** What each cell takes: 0 for the plant and buildings, -1 where blocked. */
    this.costs = this.letters.map((letter) => (letter === "#" ? -1 : (level.terrain[letter]?.cost ?? 0)));
    this.plant = this.letters.indexOf("P");
    this.buildings = this.letters.flatMap((letter, cell) => (letter === "B" ? [cell] : []));
    /** @type {Set<number>} */
    this.wires = new Set();
    /**
     * Each live cell, with the one that feeds it.
     * @type {Map<number, number>}
     */
    this.live = new Map();
    /**
     * The moves made, each as the cells that it laid or lifted.
     * @type {number[][]}
     */
    this.history = [];
    /**
     * The moves taken back since.
     * @type {number[][]}
     */
    this.undone = [];
    this.used = 0;
    this.flood();
  }

  get powered() {
    return this.buildings.filter((cell) => this.live.has(cell)).length;
  }

  get cleared() {
    return this.powered === this.buildings.length;
  }

  /** @param {number} cell */
  row(cell) {
    return Math.floor(cell / this.width);
  }

  /** @param {number} cell */
  column(cell) {
    return cell % this.width;
  }

  /**
   * Returns the cell at a place, or -1 off the grid.
   * @param {number} row
   * @param {number} column
   */
  cellAt(row, column) {
    return row < 0 || row >= this.height || column < 0 || column >= this.width ? -1 : row * this.width + column;
  }

  /** @param {number} cell */
  neighbors(cell) {
    const [r, c] = [this.row(cell), this.column(cell)];
    return [this.cellAt(r - 1, c), this.cellAt(r, c + 1), this.cellAt(r + 1, c), this.cellAt(r, c - 1)].filter((n) => n >= 0);
  }

  /** @param {number} cell */
  conducts(cell) {
    return this.costs[cell] === 0 || this.wires.has(cell);
  }

  /**
   * Says why a tap would be refused, or "" if it would not.
   * @param {number} cell
   * @returns {Refusal | ""}
   */
  refusal(cell) {
    const cost = this.costs[cell] ?? -1;
    if (this.wires.has(cell)) return "";
    if (cost < 0) return "blocked";
    if (cost === 0) return "conducts";
    if (!this.neighbors(cell).some((n) => this.live.has(n))) return "not-beside";
    return this.used + cost > this.budget ? "over-budget" : "";
  }

  /**
   * Lifts the wire on a cell or lays one, unless that is refused.
   * @param {number} cell
   */
  tap(cell) {
    const refusal = this.refusal(cell);
    if (!refusal) this.move([cell]);
    return refusal;
  }

  /**
   * Swaps all the wires for others that the budget covers, in one move.
   * @param {Iterable<number>} wires
   */
  replace(wires) {
    const wanted = new Set(wires);
    const differ = [...new Set([...this.wires, ...wanted])].filter((cell) => this.wires.has(cell) !== wanted.has(cell));
    if (differ.length > 0) this.move(differ);
  }

  /** @param {number[]} cells */
  move(cells) {
    this.undone = [cells];
    this.redo();
  }

  /** Takes back the last move, and says whether there was one. */
  undo() {
    return this.step(this.history, this.undone);
  }

  /** Makes the last move taken back again, and says whether there was one. */
  redo() {
    return this.step(this.undone, this.history);
  }

  /**
   * @param {number[][]} from
   * @param {number[][]} to
   */
  step(from, to) {
    const cells = from.pop();
    if (!cells) return false;
    to.push(cells);
    for (const cell of cells) this.toggle(cell);
    this.flood();
    return true;
  }

  /** @returns {Position} The wires, and the latest of the moves that led to them. */
  get position() {
    const mostMoves = 500;
    return { wires: [...this.wires], history: this.history.slice(-mostMoves) };
  }

  /**
   * Puts a position on an empty board. It leaves out the wires that do not fit, and
   * the moves that could not be taken back.
   * @param {Position} position
   */
  restore({ wires, history }) {
    for (const cell of wires) {
      if (this.costs[cell] > 0 && !this.wires.has(cell) && this.used + this.costs[cell] <= this.budget) this.toggle(cell);
    }
    const tried = [];
    for (const cells of this.wires.size === wires.length ? [...history].reverse() : []) {
      if (!cells.every((cell) => this.costs[cell] > 0)) break;
      for (const cell of cells) this.toggle(cell);
      tried.push(cells);
      if (this.used > this.budget) break;
      this.history.unshift(cells);
    }
    for (const cell of tried.flat()) this.toggle(cell);
    this.flood();
    return this;
  }

  /** @param {Iterable<number>} cells */
  costOf(cells) {
    return [...cells].reduce((sum, cell) => sum + this.costs[cell], 0);
  }

  /** @param {number} cell */
  toggle(cell) {
    if (this.wires.delete(cell)) {
      this.used -= this.costs[cell];
    } else {
      this.wires.add(cell);
      this.used += this.costs[cell];
    }
  }

  flood() {
    this.live = new Map([[this.plant, this.plant]]);
    // A Map's iterator also visits what is added on the way.
    for (const cell of this.live.keys()) {
      for (const next of this.neighbors(cell)) {
        if (this.conducts(next) && !this.live.has(next)) this.live.set(next, cell);
      }
    }
  }
}
