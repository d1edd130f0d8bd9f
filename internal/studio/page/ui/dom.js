// Views are functions that describe elements; this file brings the page into line
// with them. A string is only ever set as text, so no name can become markup.

import { isTypingIn } from "./typing.js";

/**
 * A key that starts with "on" is a listener, `style` is an object of CSS properties,
 * `mount` is called once with the new element, and an element stays with its `key`.
 * Give each row of a list its entry's id as the key, so that the focus stays on that entry.
 * @typedef {{[name: string]: unknown, key?: unknown, style?: Record<string, string>, mount?: (element: any) => void}} Props
 * @typedef {{tag: string, props: Props, children: Flat[]}} View
 * @typedef {View | string} Flat
 * @typedef {Flat | number | boolean | null | undefined | Children} Child
 * @typedef {{[index: number]: Child, length: number}} Children
 */

const SVG = "http://www.w3.org/2000/svg";
const NOT_ATTRIBUTES = new Set(["key", "mount", "style", "value", "checked"]);

/** @type {WeakMap<Node, View>} */
const shown = new WeakMap();

/**
 * Describes an element. Classes may follow the tag, as in "button.primary".
 * @param {string} selector
 * @param {Props} [props]
 * @param {Child[]} children
 * @returns {View}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...names] = selector.split(".");
  if (names.length > 0) props = { ...props, class: [...names, props.class].filter(Boolean).join(" ") };
  return { tag, props, children: flatten(children, []) };
}

/**
 * Names the classes whose condition holds.
 * @param {Record<string, unknown>} conditions
 */
export function classes(conditions) {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}

/**
 * A child that is left out keeps its place as empty text, so its siblings keep their elements.
 * @param {Child[]} children
 * @param {Flat[]} into
 */
function flatten(children, into) {
  for (const child of children) {
    if (Array.isArray(child)) flatten(child, into);
    else if (child === null || child === undefined || typeof child === "boolean") into.push("");
    else into.push(typeof child === "number" ? String(child) : /** @type {Flat} */ (child));
  }
  return into;
}

/** What to run once the page is up to date. @type {(() => void)[]} */
const afterwards = [];

/** @param {Element} parent @param {Flat[]} views */
function patchChildren(parent, views) {
  /** @type {ChildNode | null} */
  let node = parent.firstChild;
  for (const view of views) {
    /** @type {ChildNode} */
    const kept = node && fits(node, view) ? node : bringUp(parent, node, view, views);
    if (typeof view !== "string") patch(/** @type {HTMLElement} */ (kept), view);
    else if (kept.nodeValue !== view) kept.nodeValue = view;
    node = kept.nextSibling;
  }
  while (node && parent.childNodes.length > views.length) parent.lastChild?.remove();
}

/**
 * Puts the element for a view where another node stands. It moves none, since that would take the focus from it.
 * @param {Element} parent
 * @param {ChildNode | null} node
 * @param {Flat} view
 * @param {Flat[]} views The view and its siblings.
 */
function bringUp(parent, node, view, views) {
  const keyOf = (/** @type {Flat | undefined} */ of) => (typeof of === "object" ? of.props.key : undefined);
  let later = keyOf(view) === undefined ? null : node;
  while (later && !fits(later, view)) later = later.nextSibling;
  if (node && later) {
    while (node.nextSibling !== later) node.nextSibling?.remove();
    node.remove();
    return later;
  }
  const made = parent.insertBefore(create(parent, view), node);
  const key = node ? keyOf(shown.get(node)) : undefined;
  if (key === undefined || !views.some((other) => keyOf(other) === key)) node?.remove();
  return made;
}

/** @param {Node} node @param {Flat} view */
function fits(node, view) {
  if (typeof view === "string") return node.nodeType === Node.TEXT_NODE;
  const old = shown.get(node);
  return old?.tag === view.tag && old.props.key === view.props.key && old.props.type === view.props.type;
}

/** @param {Element} parent @param {Flat} view */
function create(parent, view) {
  if (typeof view === "string") return document.createTextNode(view);
  const isDrawing = view.tag === "svg" || parent.namespaceURI === SVG;
  const element = isDrawing ? document.createElementNS(SVG, view.tag) : document.createElement(view.tag);
  const { mount } = view.props;
  if (mount) afterwards.push(() => mount(element));
  return element;
}

/** @param {HTMLElement} element @param {View} view */
function patch(element, view) {
  if (shown.get(element) === view) return; // a view that was kept costs nothing
  const old = shown.get(element)?.props ?? {};
  const { props } = view;
  shown.set(element, view);
  for (const name in old) if (!(name in props)) setProp(element, name, undefined);
  for (const name in props) if (props[name] !== old[name]) setProp(element, name, props[name]);
  for (const name in old.style) if (props.style?.[name] === undefined) element.style.removeProperty(name);
  for (const name in props.style) if (props.style[name] !== old.style?.[name]) element.style.setProperty(name, props.style[name] ?? null);
  patchChildren(element, view.children);

  const input = /** @type {HTMLInputElement} */ (element);
  if ("value" in props && !isTypingIn(element)) setValue(input, String(props.value));
  if ("checked" in props) input.checked = Boolean(props.checked);
}

/**
 * Replaces only the part of a focused text that differs, which keeps the caret.
 * @param {HTMLInputElement} input
 * @param {string} text
 */
function setValue(input, text) {
  const old = input.value;
  if (old === text && !input.matches("option")) return;
  if (input !== document.activeElement || typeof input.selectionStart !== "number") {
    input.value = text;
    return;
  }
  const shared = Math.min(old.length, text.length);
  let [start, tail] = [0, 0];
  while (start < shared && old[start] === text[start]) start++;
  while (start + tail < shared && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const end = old.length - tail;
  const isAtCaret = start <= input.selectionStart && input.selectionStart <= end;
  input.setRangeText(text.slice(start, text.length - tail), start, end, isAtCaret ? "end" : "preserve");
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setProp(element, name, value) {
  if (NOT_ATTRIBUTES.has(name)) return;
  if (name.startsWith("on")) Reflect.set(element, name, value ?? null);
  else if (value === undefined || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/** @type {{root: Element, view: () => Child} | undefined} */
let page;
let scheduled = false;

/**
 * Fills root with a view, now and after each `redraw`.
 * @param {Element} root
 * @param {() => Child} view
 */
export function show(root, view) {
  page = { root, view };
  redrawNow();
}

/** Brings the page up to date before the next frame. */
export function redraw() {
  if (!scheduled) requestAnimationFrame(() => scheduled && redrawNow());
  scheduled = true;
}

/** Brings the page up to date at once, so that a new field gets the very next key. */
export function redrawNow() {
  scheduled = false;
  if (page) patchChildren(page.root, flatten([page.view()], []));
  for (const run of afterwards.splice(0)) run();
}

/**
 * Redraws, and then calls a function that needs the new elements.
 * @param {() => void} run
 */
export function afterRedraw(run) {
  afterwards.push(run);
  redraw();
}
