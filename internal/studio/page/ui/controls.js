import { h, redraw } from "./dom.js";
import { icon } from "./icons.js";
import { tell } from "./overlays.js";

/** @import {Child, Props} from "./dom.js" */
/** @import {IconName} from "./icons.js" */

/**
 * Makes a listener that redraws the page afterwards.
 * @template {Event} E
 * @param {(event: E) => unknown} run
 */
export function listener(run) {
  return (/** @type {E} */ event) => {
    run(event);
    redraw();
  };
}

/**
 * Makes a listener that takes a control's text.
 * @param {(text: string) => unknown} take
 */
export function withText(take) {
  return listener((event) => take(/** @type {HTMLInputElement} */ (event.target).value));
}

/** The button that the last click was on. @type {EventTarget | null} */
let clicked = null;

/**
 * The second half of a double-click counts only on the same button, since the first may have put another under it.
 * @param {() => unknown} run
 * @param {boolean} [removes] Then it never counts: the next entry's button looks the same.
 */
function onClick(run, removes = false) {
  return listener((/** @type {MouseEvent} */ event) => {
    if (event.detail > 1 && (removes || event.currentTarget !== clicked)) return;
    clicked = event.currentTarget;
    run();
  });
}

/** @param {Child} label @param {() => unknown} run @param {Props} [props] */
export function button(label, run, props = {}) {
  return h("button.button", { type: "button", onclick: onClick(run), ...props }, label);
}

/**
 * A button that shows only an icon; the label is its tooltip and its name to a screen reader.
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} run
 * @param {Props} [props]
 */
export function iconButton(name, label, run, props = {}) {
  const onclick = onClick(run, ["trash", "close", "reset"].includes(name));
  return h("button.icon-button", { type: "button", title: label, "aria-label": label, onclick, ...props }, icon(name));
}

/** @param {string} label @param {Child} control */
export function field(label, control) {
  return h("label.field", {}, h("span.field-label", {}, label), control);
}

/** Puts controls side by side. @param {Child[]} children */
export function row(...children) {
  return h("div.row", {}, children);
}

/** @param {Child} title @param {Child[]} children */
export function section(title, ...children) {
  return h("section.section", {}, h("h2", {}, title), children);
}

/** @param {Child[]} children */
export function hint(...children) {
  return h("p.hint", {}, children);
}

/**
 * A row of figures, each under its label.
 * @param {Record<string, Child>} values
 */
export function figures(values) {
  const one = (/** @type {string} */ label) => h("div", {}, h("dt", {}, label), h("dd", { "data-figure": label }, values[label]));
  return h("dl.figures", {}, Object.keys(values).map(one));
}

/** @param {Child[]} heads @param {Child[][]} rows */
export function table(heads, rows) {
  const line = (/** @type {string} */ tag, /** @type {Child[]} */ cells) => h("tr", {}, cells.map((cell) => h(tag, {}, cell)));
  return h("table", {}, h("thead", {}, line("th", heads)), h("tbody", {}, rows.map((cells) => line("td", cells))));
}

/**
 * The props of a field that commits its text when that has changed.
 * @param {unknown} value
 * @param {(text: string) => unknown} commit
 */
export function typed(value, commit) {
  const shown = String(value ?? "");
  return { value: shown, onchange: withText((text) => text !== shown && commit(text)) };
}

/** @param {unknown} value @param {(text: string) => unknown} commit @param {Props} [props] */
export function textInput(value, commit, props = {}) {
  return h("input", { type: "text", spellcheck: "false", autocomplete: "off", ...typed(value, commit), ...props });
}

/** A browser would turn the wheel into steps of the focused number. @param {WheelEvent} event */
function scrollInstead(event) {
  const input = /** @type {Element} */ (event.target);
  if (input !== document.activeElement || event.ctrlKey) return;
  event.preventDefault();
  input.closest(".panel, .sheet, .dialog-body")?.scrollBy(0, event.deltaY);
}

/**
 * A box for a number, which commits undefined when it is emptied.
 * @param {unknown} value
 * @param {(number: number | undefined) => unknown} commit
 * @param {Props} [props]
 */
export function numberInput(value, commit, props = {}) {
  const shown = typeof value === "number" ? String(value) : "";
  const onchange = listener((event) => {
    const input = /** @type {HTMLInputElement} */ (event.target);
    if (input.validity.badInput) tell("That is not a number, so nothing was changed.", true);
    else if (input.value !== shown) commit(input.value === "" ? undefined : input.valueAsNumber);
  });
  return h("input", { type: "number", value: shown, onchange, onwheel: scrollInstead, ...props });
}

/**
 * A list to pick from. A value that is not among the options is shown all the same.
 * Keys only move through it, until Enter or leaving commits.
 * @param {string} value
 * @param {(string | string[])[]} options Each is a value, or a value and its label.
 * @param {(value: string) => unknown} commit
 * @param {Props} [props]
 */
export function select(value, options, commit, props = {}) {
  const pairs = options.map((option) => (typeof option === "string" ? [option, option] : option));
  if (!pairs.some(([known]) => known === value)) pairs.unshift([value, value]);
  return h(
    "select",
    { ...typed(value, commit), ...props },
    pairs.map(([known, label]) => h("option", { value: known }, label)),
  );
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} commit */
export function checkbox(label, checked, commit) {
  return h("label.checkbox", {}, h("input", { type: "checkbox", checked, onchange: listener(() => commit(!checked)) }), label);
}

/** The drag of a slider that is under way. */
let slide = {};

/**
 * @param {number} value
 * @param {{min: number, max: number, step: number, "aria-label"?: string}} range
 * @param {(value: number, gesture: unknown) => unknown} follow Called all through a drag.
 */
export function slider(value, range, follow) {
  return h("input", {
    type: "range",
    ...range,
    value,
    oninput: withText((text) => follow(Number(text), slide)),
    onchange: () => (slide = {}),
  });
}

/** Making a format is slow, and `toLocaleString` makes one for each number. */
const THOUSANDS = new Intl.NumberFormat("en");

/** @param {number} n @param {string} singular @param {string} [plural] */
export function count(n, singular, plural = `${singular}s`) {
  return `${THOUSANDS.format(n)} ${n === 1 ? singular : plural}`;
}

/** @param {string} text */
export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
