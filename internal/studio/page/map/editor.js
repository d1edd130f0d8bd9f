import { applyEdits, isWithin } from "../app/json.js";
import { showPrintDialog } from "../app/print.js";
import { gravest } from "../app/problems.js";
import { rulesNamedIn } from "../app/words.js";
import { PlaytestPanel } from "../playtest/panel.js";
import { TuningPanel } from "../playtest/tuning.js";
import { RulesPanel } from "../rules/panel.js";
import { iconButton, listener } from "../ui/controls.js";
import { classes, h, redrawNow } from "../ui/dom.js";
import { dropTarget } from "../ui/files.js";
import { rectOf } from "../ui/geometry.js";
import { icon } from "../ui/icons.js";
import { Viewport } from "../ui/viewport.js";
import { Actions } from "./actions.js";
import { Backdrop } from "./backdrop.js";
import { boardOf, entryAt } from "./board.js";
import { mapCommands } from "./commands.js";
import { suggestCost } from "./cost.js";
import { drawBoard, drawRubberBand } from "./draw.js";
import { inspector, regionChip } from "./inspector.js";
import { Prompt } from "./prompt.js";
import { cityAt, insistOnLabels, linkAt, sceneOf } from "./scene.js";
import { anchorOf, TOOLS } from "./tools.js";

/** @import {Diagnostic, Listing} from "../app/api.js" */
/** @import {Edit} from "../app/json.js" */
/** @import {Session} from "../app/session.js" */
/** @import {Schema} from "../rules/schema.js" */
/** @import {Box} from "../ui/geometry.js" */
/** @import {Board, Entry} from "./board.js" */
/** @import {Scene} from "./scene.js" */

/** @typedef {keyof typeof TOOLS} ToolName */

/** What a map without cities shows of the plane. */
const BLANK_SHEET = [
  { x: 0, y: 0 },
  { x: 1000, y: 800 },
];

/** The state of the map editor, and its stage. */
export class MapEditor {
  tab = "Board";
  print = () => showPrintDialog(this.session, this.playtest.chosen);
  /** @type {ToolName} */
  tool = "select";
  /** The keys of the selected entries. @type {Set<string>} */
  selection = new Set();
  brushKey = "";
  /** The edits of a drag that has not ended. @type {(() => Edit[]) | undefined} */
  preview;
  /** @type {Box | undefined} */
  lasso;
  /** The key of the city that a new connection starts from. @type {string | undefined} */
  connecting;
  /** @type {Prompt | undefined} */
  prompt;
  /** Where a diagnostic was just shown. @type {{x: number, y: number} | undefined} */
  #ping;
  /** @type {{value: unknown, report: unknown, board: Board} | undefined} */
  #cache;

  /** @param {Session} session @param {Schema} schema @param {Listing} listing */
  constructor(session, schema, listing) {
    this.session = session;
    this.schema = schema;
    /** @type {Viewport} */
    this.viewport = new Viewport({
      extent: () => this.#extent(),
      press: (at, event) => TOOLS[this.tool].press(this, at, event),
    });
    this.actions = new Actions(this);
    this.backdrop = new Backdrop(this, listing.pictures);
    this.rules = new RulesPanel(session, schema, () => this.board);
    this.playtest = new PlaytestPanel(session, listing);
    if (this.playtest.table) this.tab = "Playtest";
    this.tuning = new TuningPanel(this);
    this.panels = {
      Board: () => inspector(this),
      Rules: () => this.rules.view(),
      Playtest: () => this.playtest.view(this.board.regions),
      Tune: () => this.tuning.view(),
    };
    if (this.board.cities.length === 0) this.tool = "city";
  }

  /** @returns {Board} */
  get board() {
    const { value, report } = this.session;
    if (!this.#cache || this.#cache.value !== value || this.#cache.report !== report)
      this.#cache = { value, report, board: boardOf(value, report) };
    return this.#cache.board;
  }

  /** @returns {Scene} */
  get scene() {
    const { value, report } = this.session;
    return sceneOf(this.preview ? boardOf(applyEdits(value, this.preview()), report) : this.board, this.viewport);
  }

  /** The region that new and painted cities get. */
  get brush() {
    return this.board.regions.find(({ key }) => key === this.brushKey) ?? this.board.regions.at(0);
  }

  get firstStep() {
    const { value, report } = this.session;
    const isBlank = this.board.cities.length === 0 && value.extends === undefined;
    const isSound = report.diagnostics.every(({ pointer }) => ["", "/cities", "/connections"].includes(pointer) || isWithin(pointer, "/regions"));
    return isBlank && isSound && this.tab !== "Source" ? "Click on the board to place a city, and type its name." : undefined;
  }

  get selectedCities() {
    return this.board.cities.filter(({ key }) => this.selection.has(key));
  }

  get selectedLinks() {
    return this.board.links.filter(({ key }) => this.selection.has(key));
  }

  /** @param {string[]} keys */
  select(keys) {
    this.selection = new Set(keys);
  }

  /** @param {ToolName} tool */
  pickTool(tool) {
    this.viewport.cancel();
    Object.assign(this, { tool, connecting: undefined });
    if (tool === "picture" || tool === "paint") this.select([]);
    if (tool === "picture") this.tab = "Board";
  }

  /**
   * Opens the field for a city's name or a connection's cost.
   * @param {string} key
   * @param {unknown} [gesture]
   */
  ask(key, gesture) {
    this.select([key]);
    this.prompt = new Prompt(this, key, gesture);
    redrawNow();
  }

  commands() {
    return this.#table ? this.playtest.commands() : [...mapCommands(this), ...this.viewport.commands()];
  }

  /** The game that takes the board's place. */
  get #table() {
    return this.tab === "Playtest" ? this.playtest.table : undefined;
  }

  get history() {
    return this.#table?.game;
  }

  look() {
    return this.tab === "Playtest" && this.playtest.look();
  }

  close() {
    this.playtest.close();
    this.tuning.close();
  }

  /** @param {Diagnostic} diagnostic */
  reveal({ pointer, hint, related = [] }) {
    const { board } = this;
    const entry = entryAt(board, pointer);
    // A fault in an inherited rule has no line of its own in the file, but its hint says what to change.
    const others = entry ? [] : [...related.map((place) => place.pointer), ...rulesNamedIn(hint)];
    const rule = [pointer, ...others].find((place) => isWithin(place, "/rules"));
    if (rule) {
      this.tab = "Rules";
      return this.rules.reveal(rule);
    }
    if (!entry && pointer !== "/regions" && pointer !== "/cities") return false;
    this.select(entry ? [entry.key] : []);
    this.tab = "Board";
    if (this.tool === "picture") this.pickTool("select");
    if (!entry) return true;
    const spots = "color" in entry ? board.cities.filter((city) => city.region === entry) : [entry];
    if ("color" in entry) this.brushKey = entry.key;
    if (spots.length > 0) this.viewport.reveal((this.#ping = { ...anchorOf(spots[0]) }));
    return true;
  }

  #extent() {
    const points = [...this.board.cities, ...this.backdrop.corners()];
    return points.length < 3 ? [...points, ...BLANK_SHEET] : points;
  }

  stage() {
    return h("div.stage-content", { key: this.#table }, this.#table?.stage() ?? this.#drawing());
  }

  #drawing() {
    const { scene, viewport, backdrop, tool } = this;
    const hovered = this.#hovered(scene);
    insistOnLabels(scene, (key) => key === hovered?.key || (this.selection.size === 1 && this.selection.has(key)));
    const props = {
      "aria-label": "The board",
      class: classes({ [`tool-${tool}`]: true, hovering: hovered, tracing: backdrop.placement }),
      ondblclick: listener(() => (tool === "select" || tool === "city") && hovered && !this.prompt && this.ask(hovered.key)),
      ...dropTarget(([file]) => backdrop.upload(file)),
    };
    const ping = this.#ping && viewport.toScreen(this.#ping);
    return [
      viewport.view(
        props,
        backdrop.image(),
        drawBoard(scene, this.board.regions, { classOf: this.#classifier(hovered) }),
        this.tab === "Tune" && this.tuning.overlay(scene),
        this.#rubberBand(scene),
        this.lasso && h("rect.lasso", rectOf(this.lasso)),
        tool === "picture" && backdrop.handles(),
        ping && h("circle.ping", { key: this.#ping, cx: ping.x, cy: ping.y, r: 20 }),
      ),
      this.board.cities.length === 0 &&
        !backdrop.placement &&
        h(
          "div.empty",
          {},
          icon("map"),
          h("strong", {}, "An empty board"),
          "Click to place the first city, or drop a picture here to trace it.",
        ),
      this.#toolbar(),
      h("p.stage-hint", {}, TOOLS[tool].hint),
      this.prompt?.view(),
    ];
  }

  /** What a press would take hold of. @param {Scene} scene */
  #hovered(scene) {
    const {
      viewport: { pointer },
      tool,
    } = this;
    if (!pointer || tool === "picture") return undefined;
    return cityAt(scene, pointer) ?? (tool === "select" || tool === "connect" ? linkAt(scene, pointer) : undefined);
  }

  /** @param {Entry | undefined} hovered */
  #classifier(hovered) {
    const { diagnostics } = this.session.report;
    const faults = Map.groupBy(
      diagnostics.filter((d) => d.file === this.session.path),
      (d) => d.pointer.split("/", 3).join("/"),
    );
    const suggested = this.tab === "Tune" ? this.tuning.keys : new Set();
    return (/** @type {Entry} */ { key, pointer = "-" }) =>
      classes({
        selected: this.selection.has(key) || key === this.connecting,
        hovered: key === hovered?.key,
        warning: suggested.has(key),
        [gravest(faults.get(pointer) ?? []) ?? ""]: true,
      });
  }

  /** @param {Scene} scene */
  #rubberBand(scene) {
    const { board, viewport } = this;
    const from = board.cities.find(({ key }) => key === this.connecting);
    if (!from || !viewport.pointer) return null;
    const to = cityAt(scene, viewport.pointer) ?? viewport.toPlane(viewport.pointer);
    return to !== from && drawRubberBand(viewport.toScreen(from), viewport.toScreen(to), suggestCost(board, from, to));
  }

  #toolbar() {
    const { brush, tool } = this;
    const names = /** @type {ToolName[]} */ (Object.keys(TOOLS));
    return [
      h(
        "div.floating.tools",
        { role: "toolbar", "aria-orientation": "vertical" },
        names.map((name) =>
          iconButton(TOOLS[name].icon, `${TOOLS[name].label} (${TOOLS[name].key})`, () => this.pickTool(name), {
            "aria-pressed": name === tool,
          }),
        ),
      ),
      (tool === "city" || tool === "paint") &&
        h(
          "div.floating.palette",
          { role: "toolbar", "aria-label": "Regions" },
          this.board.regions.map((region, i) =>
            h(
              "button.icon-button",
              {
                type: "button",
                title: `${region.name}${i < 9 ? ` (${i + 1})` : ""}`,
                "aria-pressed": region === brush,
                onclick: listener(() => (this.brushKey = region.key)),
              },
              regionChip(region),
            ),
          ),
          iconButton("plus", "Add a region (N)", () => this.actions.addRegion()),
        ),
    ];
  }
}
