// Tables by player count, whose keys are counts such as "2" and ranges such as "3-4".

import { isObject } from "../app/json.js";

/** @typedef {Record<string, unknown>} Rows */

export const PLAYER_COUNTS = ["2", "3", "4", "5", "6"];

/** @param {import("./schema.js").Shape} shape */
export function isPlayerTable(shape) {
  return shape.propertyNames?.pattern?.startsWith("^[2-6]") === true;
}

/** @param {string} key */
export function countsOf(key) {
  const [from, to = from] = key.split("-");
  return PLAYER_COUNTS.filter((count) => from <= count && count <= to);
}

/** @param {Rows} rows @param {string} count */
export function rowFor(rows, count) {
  return Object.entries(rows).find(([key]) => countsOf(key).includes(count))?.[1];
}

/**
 * Lays rows over others. A range that they cut into keeps its other counts.
 * @param {Rows} under
 * @param {Rows} over
 * @returns {Rows}
 */
export function layRows(under, over) {
  const rest = Object.entries(under).flatMap(([key, value]) => {
    const left = countsOf(key).filter((count) => rowFor(over, count) === undefined);
    if (left.length === countsOf(key).length) return [[key, value]];
    const runs = Map.groupBy(left, (count, i) => Number(count) - i);
    return [...runs.values()].map((run) => [run.length > 1 ? `${run[0]}-${run.at(-1)}` : run[0], value]);
  });
  return { ...Object.fromEntries(rest), ...over };
}

/**
 * The rows of a value that varies by player count, and a way to make such a value from others.
 * @param {any} value
 * @param {import("./schema.js").Shape} shape
 * @returns {{rows: Rows, wrap: (rows: Rows) => unknown} | undefined}
 */
export function tableOf(value, shape) {
  if (isObject(value?.byPlayers)) return { rows: value.byPlayers, wrap: (byPlayers) => ({ byPlayers }) };
  return isObject(value) && isPlayerTable(shape) ? { rows: value, wrap: (rows) => rows } : undefined;
}
