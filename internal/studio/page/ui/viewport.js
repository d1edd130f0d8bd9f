import { iconButton, listener } from "./controls.js";
import { h, redraw } from "./dom.js";
import { between, boxAround, centreOf, clamp, distance } from "./geometry.js";
import { isTyping } from "./typing.js";

/** @import {Command} from "../app/shortcuts.js" */
/** @import {Child, Props} from "./dom.js" */
/** @import {Box, Point} from "./geometry.js" */

/**
 * What follows a press. Points are on the screen.
 * @typedef {object} Gesture
 * @property {(at: Point) => void} [drag] Without it, dragging pans.
 * @property {(at: Point) => void} [drop] Ends a drag.
 * @property {(at: Point) => void} [click] Ends a press that did not move.
 * @property {() => void} [cancel]
 *
 * @typedef {object} Subject What a viewport shows.
 * @property {() => Point[]} extent
 * @property {(at: Point, event: PointerEvent) => Gesture | undefined} press
 * @property {number} [bars] More room to leave above and below, in pixels.
 * @property {number} [sides] The room to leave left and right, if not the usual.
 * @property {number} [mostScale] How far fitting may zoom in.
 */

/** A hand wobbles by this many pixels in a click, and by more in a tap. */
const WOBBLE = 4;
const FINGER_WOBBLE = 10;
const ZOOM_STEP = 1.3;
/** Fitting leaves room for the tools, and for names beside the outermost cities. */
const MARGIN = { x: 110, y: 62 };

/** A window on a plane, which pans and zooms. */
export class Viewport {
  width = 0;
  height = 0;
  scale = 1;
  centre = { x: 0, y: 0 };
  /** Where the pointer is, if it is inside. @type {Point | undefined} */
  pointer;
  /** Whether the view is still as fitting left it, and so should follow the window's size. */
  #fitted = true;
  #spaceHeld = false;
  /** @type {{gesture: Gesture, start: Point, last: Point, moved: boolean} | undefined} */
  #press;
  /** Where each finger on the screen is, by its pointer's id. @type {Map<number, Point>} */
  #fingers = new Map();
  /** @type {SVGElement | undefined} */
  #element;
  /** The last click, and what had the focus after it. @type {{at: Point, focused: Element | null} | undefined} */
  #click;

  /** @param {Subject} subject */
  constructor(subject) {
    this.subject = subject;
  }

  /** @param {Point} p @returns {Point} */
  toScreen(p) {
    return { x: (p.x - this.centre.x) * this.scale + this.width / 2, y: (p.y - this.centre.y) * this.scale + this.height / 2 };
  }

  /** @param {Point} p @returns {Point} */
  toPlane(p) {
    return { x: (p.x - this.width / 2) / this.scale + this.centre.x, y: (p.y - this.height / 2) / this.scale + this.centre.y };
  }

  /** Rounds a length on the plane to no more digits than a pixel can tell apart. @param {number} length */
  round(length) {
    return Number(length.toFixed(clamp(Math.ceil(Math.log10(this.scale / 3)), 0, 12)));
  }

  /** The SVG transform from the plane to the screen. */
  get transform() {
    const { x, y } = this.toScreen({ x: 0, y: 0 });
    return `translate(${x} ${y}) scale(${this.scale})`;
  }

  /** @returns {Box} */
  get screen() {
    return { left: 0, top: 0, right: this.width, bottom: this.height };
  }

  fit() {
    const box = boxAround(this.subject.extent());
    const wide = Math.max(this.width - 2 * (this.subject.sides ?? MARGIN.x), 100);
    const high = Math.max(this.height - 2 * (MARGIN.y + (this.subject.bars ?? 0)), 100);
    const scale = Math.min(wide / (box.right - box.left), high / (box.bottom - box.top), this.subject.mostScale ?? Infinity);
    this.scale = Number.isFinite(scale) ? scale : 1;
    this.centre = centreOf(box);
    this.#fitted = true;
    redraw();
  }

  /** Fits again, unless the view has been moved by hand. */
  refit() {
    if (this.#fitted) this.fit();
  }

  /** Keeps the view as it is, as if it had been moved by hand. */
  hold() {
    this.#fitted = false;
  }

  get focused() {
    return this.#element === document.activeElement;
  }

  /** Pans to a point on the plane, unless it is in plain view. @param {Point} p */
  reveal(p) {
    const { x, y } = this.toScreen(p);
    if (Math.min(x, this.width - x, y, this.height - y) >= MARGIN.y - 1) return;
    this.centre = { x: p.x, y: p.y };
    this.#fitted = false;
  }

  /** @param {number} factor @param {Point} [about] Stays where it is on the screen. */
  zoom(factor, about = centreOf(this.screen)) {
    const anchor = this.toPlane(about);
    this.scale = clamp(this.scale * factor, 1e-4, 1e6);
    this.#pan(this.toScreen(anchor), about);
  }

  focus() {
    this.#element?.focus({ preventScroll: true });
  }

  /** Abandons a drag, and returns whether there was one. */
  cancel() {
    const press = this.#press;
    this.#press = undefined;
    press?.gesture.cancel?.();
    return press !== undefined;
  }

  /** @returns {Command[]} */
  commands() {
    return [
      { label: "Fit to the window", keys: ["F"], run: () => this.fit() },
      {
        label: "Zoom in or out",
        keys: ["+", "=", "-"],
        shown: "+ −",
        run: (key) => this.zoom(key === "-" ? 1 / ZOOM_STEP : ZOOM_STEP),
      },
    ];
  }

  /** @param {Props} props @param {Child[]} children */
  view(props, ...children) {
    const panning = this.#spaceHeld || (this.#press?.moved && !this.#press.gesture.drag);
    const holdSpace = (/** @type {KeyboardEvent} */ event) => event.key === " " && (this.#spaceHeld = event.type === "keydown");
    const canvas = {
      tabindex: 0,
      "data-panning": Boolean(panning),
      mount: (/** @type {SVGElement} */ element) => this.#mount(element),
      onpointerdown: listener((/** @type {PointerEvent} */ event) => this.#down(event)),
      onpointermove: listener((/** @type {PointerEvent} */ event) => this.#move(event)),
      onpointerup: listener((/** @type {PointerEvent} */ event) => this.#up(event)),
      onpointercancel: listener((/** @type {PointerEvent} */ event) => {
        this.#fingers.delete(event.pointerId);
        this.cancel();
      }),
      onpointerleave: listener(() => (this.pointer = undefined)),
      onwheel: listener((/** @type {WheelEvent} */ event) => this.#wheel(event)),
      oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
      // Otherwise the press would take the focus from a field that it has just opened.
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
      onkeydown: listener(holdSpace),
      onkeyup: listener(holdSpace),
      onblur: () => (this.#spaceHeld = false),
    };
    return [
      h("svg.canvas", { ...canvas, ...props }, this.width > 0 && children),
      h(
        "div.floating.zoom",
        {},
        iconButton("minus", "Zoom out (−)", () => this.zoom(1 / ZOOM_STEP)),
        iconButton("plus", "Zoom in (+)", () => this.zoom(ZOOM_STEP)),
        iconButton("fit", "Fit to the window (F)", () => this.fit()),
      ),
    ];
  }

  /** @param {SVGElement} element */
  #mount(element) {
    this.#element = element;
    new ResizeObserver(([{ contentRect }]) => {
      if (!element.isConnected) return;
      // Nothing may move under a drag, so the top left corner stays where it is.
      const corner = this.toPlane({ x: 0, y: 0 });
      this.width = contentRect.width;
      this.height = contentRect.height;
      this.centre = { x: corner.x + this.width / 2 / this.scale, y: corner.y + this.height / 2 / this.scale };
      if (!this.#press) this.refit();
      redraw();
    }).observe(element);
  }

  /** @param {Point} from @param {Point} to */
  #pan(from, to) {
    this.centre = { x: this.centre.x - (to.x - from.x) / this.scale, y: this.centre.y - (to.y - from.y) / this.scale };
    this.#fitted = false;
  }

  /** @param {MouseEvent} event */
  #locate(event) {
    const { left = 0, top = 0 } = this.#element?.getBoundingClientRect() ?? {};
    return (this.pointer = { x: event.clientX - left, y: event.clientY - top });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const at = this.#locate(event);
    if (event.isPrimary) this.#fingers.clear(); // in case one was lifted unseen
    if (event.pointerType === "touch") this.#fingers.set(event.pointerId, at);
    if (!event.isPrimary) {
      this.cancel(); // a second finger makes it a pinch
      return;
    }
    // The second half of a double-click must leave open the field that the first half opened.
    const isOpen = !this.focused && this.#click?.focused === document.activeElement && !isTyping();
    if (isOpen && this.#click && distance(at, this.#click.at) < 2 * WOBBLE) return;
    this.focus(); // first, so that an open field commits
    const gesture = event.button === 0 && !this.#spaceHeld ? this.subject.press(at, event) : undefined;
    this.#press = { gesture: gesture ?? {}, start: at, last: at, moved: false };
    this.#element?.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [at, press] = [this.#locate(event), this.#press];
    if (this.#fingers.has(event.pointerId)) this.#moveFinger(event.pointerId, at);
    const wobble = event.pointerType === "touch" ? FINGER_WOBBLE : WOBBLE;
    if (!event.isPrimary || !press || (!press.moved && distance(at, press.start) < wobble)) return;
    if (press.gesture.drag) press.gesture.drag(at);
    else this.#pan(press.last, at);
    Object.assign(press, { last: at, moved: true });
  }

  /** Two fingers zoom and pan, so that the plane stays under them. @param {number} id @param {Point} to */
  #moveFinger(id, to) {
    const before = [...this.#fingers.values()];
    this.#fingers.set(id, to);
    const after = [...this.#fingers.values()];
    if (after.length !== 2) return;
    const [from, middle] = [before, after].map(([a, b]) => between(a, b));
    const [was, span] = [before, after].map(([a, b]) => Math.max(distance(a, b), 1));
    this.#pan(from, middle);
    this.zoom(span / was, middle);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    this.#fingers.delete(event.pointerId);
    if (!event.isPrimary) return;
    const press = this.#press;
    this.#press = undefined;
    if (!press) return;
    const at = this.#locate(event);
    (press.moved ? press.gesture.drop : press.gesture.click)?.(at);
    this.#click = { at, focused: document.activeElement };
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    // A pinch on a trackpad arrives as small steps with Ctrl.
    this.zoom(Math.exp(clamp(-pixels * (event.ctrlKey ? 0.01 : 0.002), -0.3, 0.3)), this.#locate(event));
  }
}
