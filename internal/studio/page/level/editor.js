import { listOf } from "../app/json.js";
import { showPrintDialog } from "../app/print.js";
import { button, capitalise, listener } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { complain, tell } from "../ui/overlays.js";
import { Viewport } from "../ui/viewport.js";
import { cellsWith, drawBuildings, drawGround, drawSample, drawWires } from "./draw.js";
import { BUILDING, cellsBetween, cellsOf, groundsOf, paint, PLANT, widthOf } from "./grid.js";
import { Improver } from "./improve.js";
import { levelPanel } from "./panel.js";
import { Play } from "./play.js";
import { Proof, puzzleOf } from "./proof.js";

/** @import {Diagnostic} from "../app/api.js" */
/** @import {Session} from "../app/session.js" */
/** @import {Command} from "../app/shortcuts.js" */
/** @import {Point} from "../ui/geometry.js" */
/** @import {Gesture} from "../ui/viewport.js" */
/** @import {Cell} from "./grid.js" */

/** @type {Record<string, Cell>} */
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const LARGEST_CELL = 84;

/** @param {any} value @param {Parameters<typeof drawGround>[2]} drawn */
function sheetOf(value, drawn = []) {
  const [cells, grounds] = [cellsOf(value), groundsOf(value)];
  const ground = drawGround(cells, grounds, drawn);
  return { value, cells, grounds, drawn, ground, plants: cellsWith(cells, PLANT), buildings: cellsWith(cells, BUILDING) };
}

/** @param {Command} command @returns {Command[]} */
function withoutMod(command) {
  const keys = command.keys.filter((key) => !key.startsWith("Mod+"));
  return keys.length > 0 ? [{ ...command, keys }] : [];
}

/** The state of the level editor, and its stage. */
export class LevelEditor {
  tab = "Level";
  print = () => showPrintDialog(this.session);
  brush = BUILDING;
  showTree = true;
  /** @type {Play | undefined} */
  play;
  /** The cell that the keys work on, which a diagnostic also marks. @type {Cell | undefined} */
  #cursor;
  /** @type {ReturnType<typeof sheetOf> | undefined} */
  #sheet;
  /** The size that the view was last fitted to. */
  #size = "";
  /** The puzzle that is being played. */
  #played = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.proof = new Proof(session);
    this.improver = new Improver(session);
    /** @type {Viewport} */
    this.viewport = new Viewport({
      extent: () => [
        { x: 0, y: 0 },
        { x: widthOf(this.sheet.cells), y: this.sheet.cells.length },
      ],
      press: (at, event) => this.#press(at, event),
      mostScale: LARGEST_CELL,
    });
    this.panels = { Level: () => this.play?.panel() ?? levelPanel(this) };
  }

  get sheet() {
    if (!this.#sheet || this.#sheet.value !== this.session.value) this.#sheet = sheetOf(this.session.value, this.#sheet?.drawn);
    return this.#sheet;
  }

  get history() {
    return this.play;
  }

  close() {
    this.proof.stop();
    this.improver.stop();
  }

  /** @returns {Command[]} */
  commands() {
    const pick = (/** @type {string} */ key) => (this.brush = this.sheet.grounds[Number(key) - 1]?.letter ?? this.brush);
    /** @type {Command[]} */
    const painting = [
      { label: "Pick a brush", keys: [..."123456789"], shown: "1 – 9", run: pick },
      { label: "Move over the cells", keys: Object.keys(ARROWS), shown: "← ↑ → ↓", run: (key) => this.#moveCursor(ARROWS[key]) },
      { label: "Paint that cell", keys: ["Enter"], run: () => this.#cursor && this.#paint([this.#cursor], {}) },
      { label: "Show or hide the best tree", keys: ["T"], run: () => (this.showTree = !this.showTree) },
    ];
    return [
      // Undo and redo with Ctrl are the workspace's, which knows when a field has the focus.
      ...(this.play?.attempt.commands().flatMap(withoutMod) ?? painting),
      {
        label: "Switch between editing and playing",
        keys: ["P"],
        run: () => (this.play ? (this.play = undefined) : this.#startPlay()),
      },
      ...this.viewport.commands(),
    ];
  }

  /** @param {Diagnostic} diagnostic */
  reveal({ pointer, line, column }) {
    const row = /^\/grid\/(\d+)$/.exec(pointer)?.[1];
    if (row === undefined) return false;
    // The column counts from the start of the file's line, and the cell from the row's opening quote.
    const before = [...(this.session.report.text.split(/\r\n?|\n/)[line - 1] ?? "")].slice(0, column);
    this.#putCursor([Number(row), Math.max(0, before.length - before.lastIndexOf('"') - 2)]);
    return true;
  }

  async #startPlay() {
    const { session } = this;
    if (!session.current.report) await session.settle().catch(complain);
    const { level } = session.current.report ?? {};
    if (!level) return tell("The level cannot be played until its grid is free of errors.", true);
    this.play = new Play(listOf(session.value.grid), this.sheet.grounds, level, (cell) => this.#putCursor(cell));
    this.viewport.focus();
    this.#played = puzzleOf(session.value);
    redraw();
  }

  /** @param {Cell} cell */
  #putCursor(cell) {
    this.#cursor = cell;
    this.viewport.reveal({ x: cell[1] + 0.5, y: cell[0] + 0.5 });
  }

  /** @param {Cell} by */
  #moveCursor([down, across]) {
    const from = this.#inside(this.#cursor);
    const next = this.#inside(from ? [from[0] + down, from[1] + across] : [0, 0]);
    if (next) this.#putCursor(next);
  }

  /** Brings the proof, the game and the view into line with the document, however it has changed. */
  #follow() {
    const { session, sheet } = this;
    this.proof.follow();
    if (this.play && this.#played !== puzzleOf(session.value)) this.play = undefined;
    if (session.report.level) this.play?.update(session.report.level);
    const size = `${widthOf(sheet.cells)}×${sheet.cells.length}`;
    if (size !== this.#size) this.viewport.fit();
    this.#size = size;
  }

  /** @param {Point} at @returns {Cell} */
  #cellAt(at) {
    const { x, y } = this.viewport.toPlane(at);
    return [Math.floor(y), Math.floor(x)];
  }

  /** @param {Cell | undefined} cell */
  #inside(cell) {
    return cell && this.sheet.cells[cell[0]]?.[cell[1]] !== undefined ? cell : undefined;
  }

  /** @param {Cell[]} cells @param {object} gesture */
  #paint(cells, gesture) {
    this.session.edit("painting", paint(this.session.value, cells, this.brush), gesture);
  }

  /** @param {Point} start @param {PointerEvent} event @returns {Gesture | undefined} */
  #press(start, event) {
    let last = this.#cellAt(start);
    if (!this.#inside(last)) return undefined;
    this.#cursor = undefined;
    if (this.play) return this.play.press(last, event.shiftKey, (at) => this.#cellAt(at));
    const stroke = {};
    const finish = (/** @type {Point} */ at) => this.#paint([this.#cellAt(at)], stroke);
    // The plant is only put down at the end, or it would flatten everything on its way.
    if (this.brush === PLANT) return { drag: () => {}, click: finish, drop: finish };
    const drag = (/** @type {Point} */ at) => {
      this.#paint(cellsBetween(last, this.#cellAt(at)), stroke);
      last = this.#cellAt(at);
    };
    finish(start);
    return { drag };
  }

  stage() {
    const { viewport, sheet } = this;
    this.#follow();
    const { play } = this;
    const outline = (/** @type {string} */ kind, /** @type {Cell | undefined} */ cell) =>
      cell && h("rect.cell-outline", { class: kind, x: cell[1], y: cell[0], width: 1, height: 1 });
    return [
      viewport.view(
        { "aria-label": "The level", class: "tool-paint" },
        h(
          "g",
          { transform: viewport.transform, class: viewport.scale < 6 && "tiny" },
          sheet.ground,
          play ? play.draw() : this.#drawTree(),
          outline("hovered", this.#inside(viewport.pointer && this.#cellAt(viewport.pointer))),
          outline("selected", play ? play.cursor : this.#cursor),
          !play && this.improver.changed.map((cell) => outline("changed", cell)),
        ),
      ),
      !play &&
        h(
          "div.floating.tools",
          { role: "toolbar", "aria-orientation": "vertical" },
          sheet.grounds.map((ground, i) => this.#brushButton(ground, i)),
        ),
      h(
        "div.floating.palette",
        {},
        button([icon("pencil"), "Edit"], () => (this.play = undefined), { class: "quiet", "aria-pressed": !play }),
        button([icon("play"), "Play"], () => this.#startPlay(), {
          class: "quiet",
          "aria-pressed": play !== undefined,
          title: "P",
        }),
      ),
      h(
        "p.stage-hint",
        { class: play?.puzzle.cleared && "cleared", role: "status" },
        play?.status ?? "Click or drag to paint. The keys 1 to 9 pick the brush.",
      ),
    ];
  }

  #drawTree() {
    const { plants, buildings } = this.sheet;
    const { level } = this.session.report;
    const shown = this.showTree && level;
    return [
      shown && drawWires(level.wires, [...plants, ...buildings], "live"),
      drawBuildings(plants, shown ? buildings : [], shown ? [] : buildings),
    ];
  }

  /** @param {import("./grid.js").Ground} ground @param {number} index */
  #brushButton(ground, index) {
    const label = `${capitalise(ground.name)}${ground.cost ? `, costs ${ground.cost}` : ""}${index < 9 ? ` (${index + 1})` : ""}`;
    const props = { type: "button", title: label, "aria-label": label, "aria-pressed": ground.letter === this.brush };
    return h("button.icon-button", { ...props, onclick: listener(() => (this.brush = ground.letter)) }, drawSample(ground));
  }
}
