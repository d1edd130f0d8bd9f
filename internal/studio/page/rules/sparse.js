import { isSame } from "../app/json.js";
import { countsOf, layRows, PLAYER_COUNTS, rowFor, tableOf } from "./players.js";

/** @import {Place} from "./panel.js" */
/** @import {Rows} from "./players.js" */

/** An expansion's tables by player count. The file holds only the rows that differ, so that maps keep the others. */
export class SparseTables {
  /** Each table as the author left it, with splits that the file has no need of. @type {Map<string, unknown>} */
  #left = new Map();

  /** @param {import("./schema.js").Schema} schema */
  constructor(schema) {
    this.schema = schema;
  }

  /** @param {Place} place @param {unknown} value */
  #table({ part }, value) {
    return tableOf(value, this.schema.shapeOf(part, value));
  }

  /** Any value as rows. @param {Place} place @param {unknown} value @returns {Rows} */
  #rows(place, value) {
    return this.#table(place, value)?.rows ?? (value === undefined ? {} : { "2-6": value });
  }

  /** The value to show, with the inherited rows filled in. @param {Place} place */
  whole(place) {
    const { own, inherited, pointer } = place;
    const table = this.#table(place, own);
    const value = table?.wrap(layRows(this.#rows(place, inherited), table.rows)) ?? (own === undefined ? inherited : own);
    const left = this.#left.get(pointer);
    const byCount = (/** @type {unknown} */ of) => PLAYER_COUNTS.map((count) => rowFor(this.#rows(place, of), count));
    return left !== undefined && isSame(byCount(left), byCount(value)) ? left : value;
  }

  /** The part of a new value that the file must hold. @param {Place} place @param {unknown} value */
  thin(place, value) {
    const table = this.#table(place, value);
    this.#left.set(place.pointer, table && value);
    if (!table || place.inherited === undefined) return value;
    const [beneath, own] = [this.#rows(place, place.inherited), this.#table(place, place.own)?.rows ?? {}];
    const isSaid = (/** @type {string} */ count, /** @type {unknown} */ row) =>
      !isSame(row, rowFor(beneath, count)) || isSame(row, rowFor(own, count));
    const rows = Object.entries(table.rows).filter(([key, row]) => countsOf(key).some((count) => isSaid(count, row)));
    return rows.length > 0 ? table.wrap(Object.fromEntries(rows)) : undefined;
  }
}
