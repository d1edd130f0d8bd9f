// The board that a map's value describes. The value may be half typed, so
// nothing here trusts its shape.

import { isObject, listOf, memberOf, textOf } from "../app/json.js";
import { distance, median } from "../ui/geometry.js";

/**
 * @typedef {Pick<import("../app/api.js").Report, "colors" | "places" | "inherited">} Report What the server adds to a board.
 * @typedef {"regions" | "cities" | "connections"} List
 *
 * @typedef {object} Entry
 * @property {List} list
 * @property {string} key Names it within the board, whatever its index.
 * @property {Record<string, any>} data
 * @property {string | undefined} pointer Undefined if only a map that this one extends has it.
 * @property {Record<string, any> | undefined} inherited What a map that this one extends says of it.
 *
 * @typedef {Entry & {id: string, name: string, color: string, index: number, letter: string}} Region
 * @typedef {Entry & {id: string, name: string, region: Region | undefined, x: number, y: number, placed: boolean}} City
 * @typedef {Entry & {from: City, to: City, cost: number}} Link
 *
 * @typedef {object} Board
 * @property {Region[]} regions
 * @property {City[]} cities
 * @property {Link[]} links Those whose ends exist.
 * @property {Entry[]} connections All of them.
 * @property {number | undefined} spacing The usual distance from a city to the next.
 * @property {any} outline As the file has it, if it does.
 */

export const NO_COLOR = "#9aa3af";

/** @param {List} list @param {Record<string, any>} data */
export function keyOf(list, data) {
  return JSON.stringify([list, ...(list === "connections" ? [textOf(data.from), textOf(data.to)].sort() : [textOf(data.id)])]);
}

/**
 * Lays a file's own entries over those that it inherits.
 * @param {List} list
 * @param {any} value
 * @param {Report} report
 * @returns {Entry[]}
 */
function entriesOf(list, value, report) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  for (const data of listOf(report.inherited?.[list])) {
    entries.set(keyOf(list, data), { list, key: keyOf(list, data), data, pointer: undefined, inherited: data });
  }
  for (const [index, own] of listOf(value[list]).entries()) {
    if (!isObject(own)) continue;
    let key = keyOf(list, own);
    if (entries.get(key)?.pointer) key += index; // a repeat is shown, so that it can be deleted
    const under = entries.get(key);
    entries.set(key, {
      list,
      key,
      data: { ...under?.data, ...own },
      pointer: `/${list}/${index}`,
      inherited: under?.data,
    });
  }
  return [...entries.values()];
}

/** Finds entries by id; of a repeated id, the first. @template {{id: string}} T @param {T[]} entries */
function byID(entries) {
  return new Map(entries.toReversed().map((entry) => [entry.id, entry]));
}

/** @param {Entry} entry */
function namesOf({ data }) {
  return { id: textOf(data.id), name: textOf(data.name) || textOf(data.id) };
}

/** Letters tell regions apart without colour: A to Z, then AA. @param {number} index @returns {string} */
function letterOf(index) {
  return (index < 26 ? "" : letterOf(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

/** @param {any} value @param {Report} report @returns {Board} */
export function boardOf(value, report) {
  const regions = entriesOf("regions", value, report).map((entry, i) => {
    const color = /^#[0-9a-f]{6}$/i.test(entry.data.color) ? entry.data.color : (report.colors?.[i] ?? NO_COLOR);
    return { ...entry, ...namesOf(entry), color, index: i, letter: letterOf(i) };
  });
  const regionByID = byID(regions);
  const cities = entriesOf("cities", value, report).map((entry) => {
    const { data } = entry;
    const placed = typeof data.x === "number" && typeof data.y === "number";
    const [x, y] = placed ? [data.x, data.y] : (memberOf(report.places, data.id) ?? [0, 0]);
    return { ...entry, ...namesOf(entry), region: regionByID.get(data.region), x, y, placed };
  });
  const cityByID = byID(cities);
  const connections = entriesOf("connections", value, report);
  const links = connections.flatMap((entry) => {
    const [from, to] = [cityByID.get(entry.data.from), cityByID.get(entry.data.to)];
    return from && to && from !== to ? [{ ...entry, from, to, cost: Number(entry.data.cost) || 0 }] : [];
  });
  return { regions, cities, links, connections, spacing: spacingOf(cities), outline: value.outline };
}

/** @param {City[]} cities */
function spacingOf(cities) {
  const SAMPLE = 100;
  const nearest = cities
    .slice(0, SAMPLE)
    .map((a) => cities.reduce((least, b) => Math.min(least, distance(a, b) || Infinity), Infinity));
  return median(nearest.filter(Number.isFinite));
}

/** @param {Board} board @param {City} city */
export function linksAt(board, city) {
  return board.links.filter((link) => link.from === city || link.to === city);
}

/** The city, link or region that a pointer leads into. @param {Board} board @param {string} pointer */
export function entryAt(board, pointer) {
  const own = pointer.split("/", 3).join("/");
  return [...board.cities, ...board.links, ...board.regions].find((entry) => entry.pointer === own);
}
