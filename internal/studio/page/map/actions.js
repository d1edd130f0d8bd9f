import { runTask } from "../app/api.js";
import { freeID, idsOf } from "../app/ids.js";
import { append, memberOf } from "../app/json.js";
import { complain, tell } from "../ui/overlays.js";
import { keyOf } from "./board.js";
import { suggestCost } from "./cost.js";
import { change, changeID, erase, withLostCities } from "./edits.js";

/** @import {Edit} from "../app/json.js" */
/** @import {Point} from "../ui/geometry.js" */
/** @import {City, Entry, Link, Region} from "./board.js" */
/** @import {MapEditor} from "./editor.js" */

/** @typedef {[Entry, Record<string, unknown>]} Change */

/**
 * What an author can do to a board, each as one step of undo.
 * An entry may come from an older board: it is found again by its id.
 */
export class Actions {
  /**
   * Entries made since the file was opened. Their ids follow their names; older ids survive a spelling fix.
   * @type {Set<string>}
   */
  #fresh = new Set();
  /** The key that an entry had first, by the keys that it has had since. @type {Map<string, string>} */
  #lines = new Map();
  /** The ids that are being asked for. @type {Set<Promise<unknown>>} */
  #naming = new Set();

  /** @param {MapEditor} editor */
  constructor(editor) {
    this.editor = editor;
    this.session = editor.session;
    this.session.catchUp = async () => (await Promise.all(this.#naming)).length > 0;
  }

  /** Names an entry through changes of its id. @param {string} key */
  lineOf(key) {
    return this.#lines.get(key) ?? key;
  }

  /** Finds an entry in the document as it is now; it may have gone. @template {Entry} T @param {T} old @returns {T[]} */
  #now(old) {
    const { board } = this.editor;
    /** @type {Entry[]} */
    const list = old.list === "connections" ? board.links : board[old.list];
    const found = /** @type {T[]} */ (list.filter(({ key }) => key === old.key));
    if (found.length === 0) tell("Nothing was changed, because that is no longer on the board.", true);
    return found;
  }

  /** @param {Change[]} changes */
  #edits(changes) {
    /** @type {Change[]} */
    const current = changes.flatMap(([old, fields]) => this.#now(old).map((entry) => /** @type {Change} */ ([entry, fields])));
    return change(this.session.value, current);
  }

  /** @param {string} label @param {Change[]} changes @param {unknown} [gesture] */
  change(label, changes, gesture) {
    this.session.edit(label, this.#edits(changes), gesture);
  }

  /**
   * The edits that move cities. Cities that were only laid out are pinned, or they would drift with every edit.
   * @param {City[]} cities
   * @param {Point} by
   * @param {Entry[]} [gone] Deleted, though the board shows an inherited one until the server answers.
   */
  moves(cities, by, gone = []) {
    const { viewport, board } = this.editor;
    const { places } = this.session.report;
    const moved = new Set(cities.map(({ key }) => key));
    const shift = (/** @type {number} */ from, /** @type {number} */ step) => (step === 0 ? from : viewport.round(from + step));
    /** @type {Change[]} */
    const changes = board.cities.flatMap((city) => {
      if (moved.has(city.key)) return [[city, { x: shift(city.x, by.x), y: shift(city.y, by.y) }]];
      const isLaidOut = !city.placed && memberOf(places, city.id) && !gone.some(({ key }) => key === city.key);
      return isLaidOut ? [[city, { x: viewport.round(city.x), y: viewport.round(city.y) }]] : [];
    });
    return change(this.session.value, changes);
  }

  /**
   * Makes edits that would change the layout, and pins the cities where they are.
   * @param {string} label
   * @param {Edit[]} edits
   * @param {unknown} [gesture]
   * @param {Entry[]} [gone]
   */
  #reshape(label, edits, gesture, gone) {
    if (edits.length === 0) return;
    const step = gesture ?? {};
    this.session.edit(label, edits, step);
    this.session.edit(label, this.moves([], { x: 0, y: 0 }, gone), step); // the layout is still the old one
  }

  /** @param {City} city @param {Point} at */
  place(city, at) {
    this.#reshape("moving", this.#edits([[city, at]]));
  }

  /** @param {Link} link @param {number} cost @param {unknown} [gesture] */
  setCost(link, cost, gesture) {
    this.#reshape("changing a cost", this.#edits([[link, { cost }]]), gesture);
  }

  /** @param {Point} at @param {unknown} gesture */
  addCity(at, gesture) {
    const { viewport, board, brush } = this.editor;
    let number = board.cities.length + 1;
    while (board.cities.some(({ id }) => id === `city-${number}`)) number++;
    const city = {
      id: `city-${number}`,
      name: `City ${number}`,
      region: brush?.id,
      x: viewport.round(at.x),
      y: viewport.round(at.y),
    };
    viewport.hold(); // or the view would close in on the first few cities
    this.#reshape("adding a city", append(this.session.value, "/cities", city), gesture);
    this.#fresh.add(keyOf("cities", city));
    return keyOf("cities", city);
  }

  addRegion() {
    const { regions } = this.editor.board;
    const id = freeID(
      `region-${regions.length + 1}`,
      regions.map((region) => region.id),
    );
    this.session.edit("adding a region", append(this.session.value, "/regions", { id }));
    this.#fresh.add(keyOf("regions", { id }));
    this.editor.brushKey = keyOf("regions", { id });
  }

  /**
   * Joins two cities unless they are joined, and returns the connection's key.
   * @param {City} from
   * @param {City} to
   * @param {unknown} gesture
   */
  connect(from, to, gesture) {
    const { board } = this.editor;
    const connection = { from: from.id, to: to.id, cost: suggestCost(board, from, to) };
    const key = keyOf("connections", connection);
    const isNew = !board.links.some((link) => link.key === key);
    if (isNew) this.#reshape("connecting two cities", append(this.session.value, "/connections", connection), gesture);
    return key;
  }

  /** @param {City[]} cities @param {Region | undefined} region @param {unknown} [gesture] */
  paint(cities, region, gesture) {
    this.#reshape("painting", this.#edits(cities.map((city) => [city, { region: region?.id }])), gesture);
  }

  /** @param {Entry[]} chosen */
  erase(chosen) {
    const { board } = this.editor;
    const entries = chosen.flatMap((entry) => this.#now(entry));
    this.#reshape("deleting", erase(this.session.value, board, entries), undefined, withLostCities(board, entries));
  }

  /** @param {City | Region} entry @param {string} typed @param {unknown} [gesture] */
  rename(entry, typed, gesture = {}) {
    const name = typed.trim();
    const follows = this.#fresh.has(entry.key) || (!entry.inherited && /^(city|region)-\d+$/.test(entry.id));
    this.change("renaming", [[entry, { name: name || undefined }]], gesture);
    if (!follows) return;
    const asked = this.#followName(entry, name, gesture).catch(complain);
    this.#naming.add(asked);
    asked.then(() => this.#naming.delete(asked));
  }

  /** Gives an entry the id that its new name makes. @param {City | Region} entry @param {string} name @param {unknown} gesture */
  async #followName(entry, name, gesture) {
    const wanted = (await idsOf(name)).entry;
    const { cities, regions } = this.editor.board;
    // The name may have been undone, or changed again, while the server was asked.
    const stands = [...cities, ...regions].some((other) => other.key === entry.key && other.name === name);
    if (!wanted || !stands) return;
    const id = freeID(wanted, this.#otherIDs(entry));
    this.setID(entry, id, gesture);
    this.#fresh.add(keyOf(entry.list, { id }));
  }

  /** @param {City | Region} old @param {string} id @param {unknown} [gesture] */
  setID(old, id, gesture) {
    const { board, schema, selection } = this.editor;
    const [entry] = this.#now(old);
    if (!entry || id === "") return;
    if (this.#otherIDs(entry).includes(id)) return tell(`The id "${id}" is taken.`, true);
    this.session.edit("changing an id", changeID(this.session.value, schema, board, entry, id), gesture);
    const key = keyOf(entry.list, { id });
    if (selection.delete(entry.key)) selection.add(key);
    if (this.editor.brushKey === entry.key) this.editor.brushKey = key;
    // The old key may be given to a new entry, which must not pass for this one.
    const line = this.lineOf(entry.key);
    this.#lines.set(entry.key, `${line}+`).set(key, line);
  }

  /** Lays all cities out from their connections. */
  async arrange() {
    const { places } = await runTask("layout", await this.session.settle());
    const { board, viewport } = this.editor;
    const known = board.cities.filter((city) => Object.hasOwn(places, city.id));
    this.change(
      "arranging the cities",
      known.map((city) => [city, { x: Math.round(places[city.id][0]), y: Math.round(places[city.id][1]) }]),
    );
    viewport.fit();
  }

  /** @param {City | Region} entry */
  #otherIDs(entry) {
    const { cities, regions } = this.editor.board;
    return [...cities, ...regions]
      .filter((other) => other.list === entry.list && other.key !== entry.key)
      .map((other) => other.id);
  }
}
