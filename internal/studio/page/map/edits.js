// Each change to a board, as edits to its file.

import { append, applyEdits, assign, child, listOf, remove, set } from "../app/json.js";

/** @import {Edit} from "../app/json.js" */
/** @import {Schema} from "../rules/schema.js" */
/** @import {Board, City, Entry, Region} from "./board.js" */

/** What tells an entry from the others in its list. @param {Entry} entry */
function identity({ list, data }) {
  return list === "connections" ? { from: data.from, to: data.to } : { id: data.id };
}

/**
 * Chains steps, each of which sees the value that those before it leave.
 * @param {any} value
 * @param {((value: any) => Edit[])[]} steps
 */
function inTurn(value, steps) {
  return steps.flatMap((step) => {
    const edits = step(value);
    value = applyEdits(value, edits);
    return edits;
  });
}

/**
 * Sets fields of entries; undefined removes one. An inherited entry gains one in this file.
 * @param {any} value
 * @param {[Entry, Record<string, unknown>][]} changes
 */
export function change(value, changes) {
  return inTurn(
    value,
    changes.map(([entry, fields]) => (now) => {
      const { pointer, data } = entry;
      if (pointer) return Object.entries(fields).flatMap(([key, field]) => assign(now, child(pointer, key), field));
      const differs = Object.entries(fields).some(([key, field]) => field !== undefined && field !== data[key]);
      return differs ? append(now, `/${entry.list}`, { ...identity(entry), ...fields }) : [];
    }),
  );
}

/**
 * The inherited cities of the inherited regions among some entries. "without" takes them out with their region.
 * @param {Board} board
 * @param {Entry[]} entries
 */
function sweptCities(board, entries) {
  const regions = board.regions.filter((region) => region.inherited && entries.includes(region));
  const isLeftOut = (/** @type {unknown} */ id) => regions.some((region) => region.id === id);
  const swept = board.cities.filter((city) => isLeftOut(city.inherited?.region));
  return { lost: swept.filter((city) => isLeftOut(city.data.region)), repainted: swept.filter((city) => !isLeftOut(city.data.region)) };
}

/** Adds to some entries the cities that go when they are deleted. @param {Board} board @param {Entry[]} entries */
export function withLostCities(board, entries) {
  return [...entries, ...sweptCities(board, entries).lost];
}

/** Makes the file say all of an entry, which will no longer be inherited. @param {any} value @param {Entry} entry */
function restate(value, entry) {
  return entry.pointer ? change(value, [[entry, entry.data]]) : append(value, `/${entry.list}`, entry.data);
}

/**
 * Deletes entries with what depends on them: a city's connections, and the mention of a region in its cities.
 * @param {any} value
 * @param {Board} board
 * @param {Entry[]} entries
 */
export function erase(value, board, entries) {
  const doomed = withLostCities(board, entries);
  const gone = (/** @type {(City | Region)[]} */ list, /** @type {unknown} */ id) => {
    const namesakes = list.filter((entry) => entry.id === id);
    return namesakes.length > 0 && namesakes.every((entry) => doomed.includes(entry));
  };
  const loose = board.connections.filter(({ data }) => gone(board.cities, data.from) || gone(board.cities, data.to));
  const pointers = new Set([...doomed, ...loose].flatMap((entry) => entry.pointer ?? []));
  const orphans = board.cities.filter((city) => gone(board.regions, city.data.region));
  const { repainted } = sweptCities(board, entries);
  const theirLinks = board.connections.filter((link) => repainted.some(({ id }) => id === link.data.from || id === link.data.to));
  const kept = [...repainted, ...theirLinks.filter((link) => !loose.includes(link))];
  const inherited = entries.filter((entry) => entry.inherited && !loose.some(({ key }) => key === entry.key));
  return inTurn(value, [
    (now) =>
      change(
        now,
        orphans.map((city) => [city, { region: undefined }]),
      ),
    ...kept.map((entry) => (/** @type {any} */ now) => restate(now, entry)),
    // From the end, so that each index still holds when its turn comes.
    () => [...pointers].sort((a, b) => b.localeCompare(a, "en", { numeric: true })).map(remove),
    ...inherited.map(
      (entry) => (/** @type {any} */ now) => append(now, `/without/${entry.list}`, entry.data.id ?? identity(entry)),
    ),
  ]);
}

/**
 * Gives a city or region a new id, wherever the schema says that the file may name one.
 * @param {any} value
 * @param {Schema} schema
 * @param {Board} board
 * @param {City | Region} entry
 * @param {string} id
 * @returns {Edit[]}
 */
export function changeID(value, schema, board, entry, id) {
  if (id === entry.id) return [];
  const namesakes = [...board.cities, ...board.regions].filter((other) => other !== entry && other.id === entry.id);
  if (namesakes.some((other) => other.list === entry.list)) return change(value, [[entry, { id }]]);
  const references = schema.find(value, entry.list === "cities" ? "cityId" : "regionId");
  const places = namesakes.length > 0 ? references : [...references, ...silencedSpots(value)];
  return places.filter((place) => place.value === entry.id).map((place) => set(place.pointer, id));
}

/** What "silence" points at may be a city or a region, so the schema cannot say. @param {any} value */
function silencedSpots(value) {
  return listOf(value.silence).flatMap((entry, i) => {
    const pointer = `/silence/${i}/at`;
    return Array.isArray(entry?.at)
      ? listOf(entry.at).map((at, j) => ({ pointer: child(pointer, j), value: at }))
      : { pointer, value: entry?.at };
  });
}
