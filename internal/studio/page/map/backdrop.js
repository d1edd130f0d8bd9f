import { createFile, fileURL } from "../app/api.js";
import { idsOf } from "../app/ids.js";
import { applyEdits, assign, isObject, textOf } from "../app/json.js";
import { button, checkbox, field, hint, iconButton, numberInput, row, section, select, slider } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { pickFiles } from "../ui/files.js";
import { boxAround, centreOf, distance } from "../ui/geometry.js";
import { icon } from "../ui/icons.js";
import { complain, tell } from "../ui/overlays.js";

/** @import {Point} from "../ui/geometry.js" */
/** @import {Gesture} from "../ui/viewport.js" */
/** @import {MapEditor} from "./editor.js" */

/** @typedef {{file: string, x: number, y: number, width: number, rotate: number, opacity: number}} Placement */

export const DEFAULTS = { x: 500, y: 500, width: 1000, rotate: 0, opacity: 0.6 };
const HANDLE_REACH = 12;

/** Copies a picture beside a map, and returns its name there. @param {File} picture @param {string} mapPath */
export async function copyPicture(picture, mapPath) {
  const folder = mapPath.replace(/[^/]*$/, "");
  const [, stem = "", extension = ""] = /^(.*)(\.\w+)$/.exec(picture.name) ?? [];
  const name = (await idsOf(stem)).document || "picture";
  const path = await createFile(async (suffix) => ({ path: folder + name + suffix + extension.toLowerCase(), body: picture }));
  return path.slice(folder.length);
}

/** The picture that a board is traced over. */
export class Backdrop {
  /** Height over width by address; NaN while loading, and 0 if it failed. @type {Map<string, number>} */
  #shapes = new Map();

  /** @param {MapEditor} editor @param {string[]} pictures Those in the folder. */
  constructor(editor, pictures) {
    this.editor = editor;
    this.session = editor.session;
    this.folder = this.session.path.replace(/[^/]*$/, "");
    this.files = pictures.filter((path) => path.startsWith(this.folder)).map((path) => path.slice(this.folder.length));
  }

  /** @returns {Placement | undefined} */
  get placement() {
    const { backdrop } = this.session.value;
    if (!isObject(backdrop) || !textOf(backdrop.file)) return undefined;
    const numbers = Object.entries(backdrop).filter(([, value]) => typeof value === "number");
    return { ...DEFAULTS, ...Object.fromEntries(numbers), file: backdrop.file };
  }

  /** Its corners on the plane, or none. */
  corners() {
    return this.placement
      ? [
          [-1, -1],
          [1, -1],
          [1, 1],
          [-1, 1],
        ].map(([x, y]) => this.#pointAt(x, y))
      : [];
  }

  /** Copies a picture into the map's folder and puts it behind the board. @param {File} picture */
  async upload(picture) {
    // The server takes documents too, so it would not refuse a map that is dropped here.
    if (!picture.type.startsWith("image/")) return tell(`${picture.name} is not a picture. To import it, drop it on the first page.`, true);
    const file = await copyPicture(picture, this.session.path).catch(complain);
    if (!file) return;
    this.files.push(file);
    this.#use(file);
  }

  /** @param {string} file */
  #use(file) {
    const { board, viewport } = this.editor;
    const box = boxAround(board.cities);
    const width = viewport.round(Math.max(box.right - box.left, box.bottom - box.top) * 1.2);
    const { x, y } = centreOf(box);
    const place = width > 0 ? { x: viewport.round(x), y: viewport.round(y), width } : {};
    if (this.placement) this.#set({ file });
    else this.session.assign("adding a picture", "/backdrop", { file, ...DEFAULTS, ...place });
    this.editor.pickTool("picture");
    viewport.fit();
  }

  /** @param {Partial<Placement>} fields @param {unknown} [gesture] */
  #set(fields, gesture) {
    const { value } = this.session;
    const edits = Object.entries(fields).flatMap(([key, field]) => assign(value, `/backdrop/${key}`, field));
    if (applyEdits(value, edits).backdrop.width !== 0) this.session.edit("placing the picture", edits, gesture);
  }

  /** @param {string} file */
  #shape(file) {
    const url = fileURL(this.folder + file);
    if (!this.#shapes.has(url)) {
      const image = Object.assign(new Image(), { src: url });
      const learn = () => {
        this.#shapes.set(url, image.naturalHeight / image.naturalWidth || 0);
        this.editor.viewport.refit();
      };
      this.#shapes.set(url, NaN);
      image.decode().then(learn, learn).finally(redraw);
    }
    return this.#shapes.get(url);
  }

  /**
   * A point of the picture on the plane, given from -1 to 1 across and down.
   * @param {number} across
   * @param {number} down
   */
  #pointAt(across, down) {
    const { x, y, width, rotate, file } = this.placement ?? { ...DEFAULTS, file: "" };
    const [dx, dy] = [(across * width) / 2, (down * width * (this.#shape(file) || 1)) / 2];
    const [sin, cos] = [Math.sin((rotate * Math.PI) / 180), Math.cos((rotate * Math.PI) / 180)];
    return { x: x + dx * cos - dy * sin, y: y + dx * sin + dy * cos };
  }

  /** @param {Point} start @param {PointerEvent} event @returns {Gesture | undefined} */
  press(start, { shiftKey }) {
    const { viewport } = this.editor;
    const before = this.placement;
    if (!before) return undefined;
    const centre = viewport.toScreen(before);
    const grabs = (/** @type {Point} */ p) => distance(viewport.toScreen(p), start) <= HANDLE_REACH;
    const angle = (/** @type {Point} */ p) => (Math.atan2(p.y - centre.y, p.x - centre.x) * 180) / Math.PI;
    /** @type {(at: Point) => Partial<Placement>} */
    let follow = (at) => ({
      x: viewport.round(before.x + (at.x - start.x) / viewport.scale),
      y: viewport.round(before.y + (at.y - start.y) / viewport.scale),
    });
    if (grabs(this.#pointAt(0, -1))) {
      const step = shiftKey ? 15 : 0.5;
      follow = (at) => ({ rotate: ((Math.round((before.rotate + angle(at) - angle(start)) / step) * step + 900) % 360) - 180 });
    } else if (this.corners().some(grabs)) {
      follow = (at) => ({ width: viewport.round((before.width * distance(at, centre)) / distance(start, centre)) });
    }
    const gesture = {};
    return { drag: (at) => this.#set(follow(at), gesture) };
  }

  image() {
    const place = this.placement;
    const shape = place && this.#shape(place.file);
    if (!place || !shape || place.width <= 0) return null;
    const { x, y, width, rotate, opacity, file } = place;
    const height = width * shape;
    const transform = `${this.editor.viewport.transform} translate(${x} ${y}) rotate(${rotate})`;
    return h("image", { href: fileURL(this.folder + file), x: -width / 2, y: -height / 2, width, height, opacity, transform });
  }

  handles() {
    if (!this.placement) return null;
    const { viewport } = this.editor;
    const corners = this.corners().map((p) => viewport.toScreen(p));
    const top = viewport.toScreen(this.#pointAt(0, -1));
    return h(
      "g.handles",
      {},
      h("polygon", { points: corners.map(({ x, y }) => `${x},${y}`).join(" ") }),
      corners.map(({ x, y }) => h("rect", { x: x - 5, y: y - 5, width: 10, height: 10 })),
      h("circle", { cx: top.x, cy: top.y, r: 7 }),
    );
  }

  panel() {
    const place = this.placement;
    const pick = async () => this.upload((await pickFiles({ accept: "image/*" }))[0]);
    const choose = button([icon("upload"), "Choose a picture…"], pick);
    if (!place) {
      return section(
        "Picture to trace",
        hint(
          "A map or a photo to draw over; you can also drop one on the board. It is copied beside the file, and printed only if you ask.",
        ),
        row(choose, this.files.length > 0 && select("", [["", "From the folder…"], ...this.files], (file) => this.#use(file))),
      );
    }
    const number = (/** @type {"width" | "rotate"} */ key) =>
      numberInput(place[key], (value) => this.#set({ [key]: value }), { step: "any", "aria-label": key });
    // The slider covers a tenth to ten times a round size, which stays put while it is dragged.
    const cities = boxAround(this.editor.board.cities);
    const usual = Math.log10(cities.right > cities.left ? cities.right - cities.left : DEFAULTS.width);
    const scale = (/** @type {number} */ power, /** @type {unknown} */ gesture) =>
      this.#set({ width: Number((10 ** power).toPrecision(4)) }, gesture);
    return section(
      "Picture to trace",
      row(
        select(place.file, this.files, (file) => this.#use(file), { "aria-label": "Picture" }),
        iconButton("upload", "Choose another picture", pick),
        iconButton("trash", "Take the picture away", () => this.session.assign("removing the picture", "/backdrop", undefined)),
      ),
      this.#shape(place.file) === 0 &&
        hint("That picture cannot be shown. It must be a PNG, JPEG, GIF, WebP, AVIF or SVG file in the studio's folder."),
      field(
        "Scale",
        row(slider(Math.log10(place.width), { min: usual - 1, max: usual + 1, step: 0.002 }, scale), number("width")),
      ),
      field(
        "Rotate",
        row(
          slider(place.rotate, { min: -180, max: 180, step: 0.5 }, (rotate, gesture) => this.#set({ rotate }, gesture)),
          number("rotate"),
        ),
      ),
      field(
        "Fade",
        slider(1 - place.opacity, { min: 0, max: 1, step: 0.05 }, (fade, gesture) =>
          this.#set({ opacity: Number((1 - fade).toFixed(2)) }, gesture),
        ),
      ),
      checkbox("Print it under the network", this.session.value.backdrop.print === true, (print) =>
        this.session.assign("printing the picture", "/backdrop/print", print || undefined),
      ),
    );
  }
}
