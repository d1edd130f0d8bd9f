// JSON values, pointers into them, and edits. An edit is applied here at once,
// to the value, and by the server to the text, where it keeps the comments.

/**
 * @typedef {{op: "set", pointer: string, value: unknown}
 *   | {op: "rename", pointer: string, value: string}
 *   | {op: "remove", pointer: string}} Edit
 */

/** @param {unknown} value @returns {value is Record<string, any>} */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {unknown} a @param {unknown} b */
export function isSame(a, b) {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Returns a list as it is, and anything else as an empty one. @param {unknown} value @returns {any[]} */
export function listOf(value) {
  return Array.isArray(value) ? value : [];
}

/** Returns a string as it is, and anything else as an empty one. @param {unknown} value */
export function textOf(value) {
  return typeof value === "string" ? value : "";
}

/**
 * Returns a member of an object or list, never one that it inherits.
 * @param {any} container
 * @param {string | number} key
 */
export function memberOf(container, key) {
  return typeof container === "object" && container !== null && Object.hasOwn(container, key) ? container[key] : undefined;
}

/** @param {string} pointer @param {string | number} key */
export function child(pointer, key) {
  return `${pointer}/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

/** @param {string} pointer */
export function parentOf(pointer) {
  return pointer.slice(0, Math.max(0, pointer.lastIndexOf("/")));
}

/** @param {string} pointer */
export function keysOf(pointer) {
  return pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** @param {unknown} root @param {string} pointer @returns {any} */
export function valueAt(root, pointer) {
  return keysOf(pointer).reduce(memberOf, root);
}

/** Whether a pointer is another, or leads inside it. @param {string} pointer @param {string} outer */
export function isWithin(pointer, outer) {
  return `${pointer}/`.startsWith(`${outer}/`);
}

/** @param {string} pointer @param {unknown} value @returns {Edit} */
export function set(pointer, value) {
  return { op: "set", pointer, value };
}

/** @param {string} pointer @returns {Edit} */
export function remove(pointer) {
  return { op: "remove", pointer };
}

/**
 * The edits that make a place hold a value, or nothing if it is undefined. Missing objects on the way are made.
 * @param {unknown} root
 * @param {string} pointer
 * @param {unknown} value
 * @returns {Edit[]}
 */
export function assign(root, pointer, value) {
  if (isSame(valueAt(root, pointer), value)) return [];
  if (value === undefined) return [remove(pointer)];
  const holder = valueAt(root, parentOf(pointer));
  if (pointer === "" || (typeof holder === "object" && holder !== null)) return [set(pointer, value)];
  return assign(root, parentOf(pointer), { [keysOf(pointer).at(-1) ?? ""]: value });
}

/**
 * The edit that adds to a list, which may be missing.
 * @param {unknown} root
 * @param {string} pointer
 * @param {unknown} item
 */
export function append(root, pointer, item) {
  return Array.isArray(valueAt(root, pointer)) ? [set(`${pointer}/-`, item)] : assign(root, pointer, [item]);
}

/**
 * Returns the value after some edits. It shares what did not change with the old one.
 * @param {unknown} root
 * @param {Edit[]} edits
 * @returns {any}
 */
export function applyEdits(root, edits) {
  return edits.reduce((value, edit) => applyAt(value, keysOf(edit.pointer), edit), root);
}

/** @param {any} node @param {string[]} keys @param {Edit} edit @returns {unknown} */
function applyAt(node, [key, ...rest], edit) {
  if (key === undefined) return edit.op === "set" ? edit.value : node;
  if (rest.length === 0 && edit.op === "rename") {
    return Object.fromEntries(Object.entries(node).map(([name, member]) => [name === key ? edit.value : name, member]));
  }
  if (rest.length === 0 && edit.op === "remove") {
    return Array.isArray(node)
      ? node.toSpliced(Number(key), 1)
      : Object.fromEntries(Object.entries(node).filter(([name]) => name !== key));
  }
  const value = applyAt(memberOf(node, key), rest, edit);
  if (!Array.isArray(node)) return { ...node, [key]: value };
  return key === "-" ? [...node, value] : node.with(Number(key), value);
}
