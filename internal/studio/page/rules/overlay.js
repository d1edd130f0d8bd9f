// The least edits that change how a file's rules differ from those that it inherits.

import { assign, child, isObject, isSame, keysOf, memberOf, parentOf, remove, set, valueAt } from "../app/json.js";

/** @import {Edit} from "../app/json.js" */

/**
 * The edits that make a file say something at a place, or nothing. Objects left empty go too, if nothing needs them.
 * @param {unknown} root
 * @param {string} pointer
 * @param {unknown} value
 * @param {unknown} inherited A value equal to it need not be said.
 * @returns {Edit[]}
 */
export function override(root, pointer, value, inherited) {
  const before = valueAt(root, pointer);
  if (value !== undefined && !isSame(value, inherited)) {
    return before === undefined ? assign(root, pointer, value) : difference(pointer, before, value);
  }
  if (before === undefined) return [];
  const isSection = (/** @type {string} */ at) => keysOf(at).length === 2;
  const isLast = (/** @type {string} */ at) => Object.keys(valueAt(root, parentOf(at))).length === 1;
  while (keysOf(pointer).length > 2 && isLast(pointer) && (inherited !== undefined || isSection(parentOf(pointer))))
    pointer = parentOf(pointer);
  return [remove(pointer)];
}

/**
 * Edits only what differs, which keeps the comments and the layout of the rest.
 * @param {string} pointer
 * @param {unknown} before
 * @param {unknown} after
 * @returns {Edit[]}
 */
export function difference(pointer, before, after) {
  if (isSame(before, after)) return [];
  if (after === undefined) return [remove(pointer)];
  if (isObject(before) && isObject(after)) {
    return Object.keys({ ...after, ...before }).flatMap((key) =>
      difference(child(pointer, key), memberOf(before, key), memberOf(after, key)),
    );
  }
  if (Array.isArray(before) && Array.isArray(after)) {
    const at = before.findIndex((item, i) => !isSame(item, after[i]));
    if (before.length === after.length) return after.flatMap((item, i) => difference(child(pointer, i), before[i], item));
    if (at < 0) return after.slice(before.length).map((item) => set(`${pointer}/-`, item));
    if (isSame(before.toSpliced(at, 1), after)) return [remove(child(pointer, at))];
  }
  return [set(pointer, after)];
}
