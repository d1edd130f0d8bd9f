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

/** What an author can do to a board, each as one step of undo. */
export class Actions {
  /**
   * Entries made since the file was opened. Their ids follow their names; older ids survive a spelling fix.
   * @type {Set<string>}
   */
  #fresh = new Set();

  /** @param {MapEditor} editor */
  constructor(editor) {
    this.editor = editor;
    this.session = editor.session;
  }

  /** @param {string} label @param {Change[]} changes @param {unknown} [gesture] */
  change(label, changes, gesture) {
    this.session.edit(label, change(this.session.value, changes), gesture);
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
    const shift = (/** @type {number} */ from, /** @type {number} */ step) => (step === 0 ? from : viewport.round(from + step));
    /** @type {Change[]} */
    const changes = board.cities.flatMap((city) => {
      if (cities.includes(city)) return [[city, { x: shift(city.x, by.x), y: shift(city.y, by.y) }]];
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
    this.#reshape("moving", change(this.session.value, [[city, at]]));
  }

  /** @param {Link} link @param {number} cost @param {unknown} [gesture] */
  setCost(link, cost, gesture) {
    this.#reshape("changing a cost", change(this.session.value, [[link, { cost }]]), gesture);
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
    this.editor.brushIndex = regions.length;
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
    this.#reshape(
      "painting",
      change(
        this.session.value,
        cities.map((city) => [city, { region: region?.id }]),
      ),
      gesture,
    );
  }

  /** @param {Entry[]} entries */
  erase(entries) {
    const { board } = this.editor;
    this.#reshape("deleting", erase(this.session.value, board, entries), undefined, withLostCities(board, entries));
  }

  /** @param {City | Region} entry @param {string} typed @param {unknown} [gesture] */
  rename(entry, typed, gesture = {}) {
    const name = typed.trim();
    const follows = this.#fresh.has(entry.key) || (!entry.inherited && /^(city|region)-\d+$/.test(entry.id));
    this.change("renaming", [[entry, { name: name || undefined }]], gesture);
    if (follows) this.#followName(entry, name, gesture).catch(complain);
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
    const entry = board[old.list === "cities" ? "cities" : "regions"].find(({ key }) => key === old.key);
    if (!entry || id === "") return;
    if (this.#otherIDs(entry).includes(id)) return tell(`The id "${id}" is taken.`, true);
    this.session.edit("changing an id", changeID(this.session.value, schema, board, entry, id), gesture);
    if (selection.delete(entry.key)) selection.add(keyOf(entry.list, { id }));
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
