import { draftsBeside } from "../app/drafts.js";
import { textOf } from "../app/json.js";
import { Host } from "../table/host.js";
import { button, capitalise, field, hint, iconButton, numberInput, row, section, select } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { clamp } from "../ui/geometry.js";
import { icon } from "../ui/icons.js";
import { balanceView } from "./balance.js";
import { Job } from "./job.js";
import { sameTexts, sourcesOf } from "./sources.js";
import { runsView } from "./runs.js";

/** @import {Listing} from "../app/api.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Session} from "../app/session.js" */
/** @import {Outcome} from "./runs.js" */

/**
 * @typedef {{players: number, games: number, bot: string, seed: number, with: string[]}} Options Players is 0 for every count.
 * @typedef {Options & {path: string, text: string, drafts: object[], sources: import("./sources.js").Source[]}} Order
 */

/** A larger number would lose digits on its way. @param {number} n @param {number} least */
function whole(n, least) {
  return clamp(Math.round(n), least, Number.MAX_SAFE_INTEGER);
}

/** The Playtest panel: bots play the map as it stands, saved or not. */
export class PlaytestPanel {
  /** @type {Options} */
  #options = { players: 0, games: 1000, bot: "greedy", seed: 1, with: [] };
  #job = new Job();
  /** @type {{order: Order, view: Child, outdated?: boolean, passed?: boolean} | undefined} */
  #results;

  /** @param {Session} session @param {Listing} listing */
  constructor(session, { files, builtins, bots }) {
    this.session = session;
    this.bots = bots;
    this.host = new Host(session, bots, (refs) => this.#order(refs));
    const expansions = (/** @type {Listing["files"]} */ items) => items.filter(({ kind }) => kind === "expansion");
    this.expansions = [
      ...expansions(files).map(({ path, name }) => [path, name]),
      ...expansions(builtins).map(({ id, name }) => [id, name]),
    ];
  }

  get table() {
    return this.host.table;
  }

  /** The reference and name of each chosen expansion. */
  get chosen() {
    return this.#options.with.map((ref) => [ref, this.#nameOf(ref)]);
  }

  /** @param {string} ref */
  #nameOf(ref) {
    return this.expansions.find(([known]) => known === ref)?.[1] ?? ref;
  }

  /** Marks the game or the results if a file that the map draws on has changed, on disk or in another tab. */
  async look() {
    const { host, table } = this;
    const marked = table ? host : this.#results;
    const order = /** @type {Order | undefined} */ (table?.game.origin ?? this.#results?.order);
    if (!marked || !order) return;
    const now = await sourcesOf({ ...order, drafts: draftsBeside(order.path) }).catch(() => order.sources);
    if (Boolean(marked.outdated) === !sameTexts(now, order.sources)) return;
    marked.outdated = !marked.outdated;
    redraw();
  }

  close() {
    this.#job.cancel();
    this.table?.close();
  }

  commands() {
    return [...(this.table?.commands() ?? []), { label: "Leave the game", keys: ["Escape"], run: () => this.host.leave() }];
  }

  /** @param {string[]} [refs] The expansions, if not the chosen ones. @returns {Promise<Order>} */
  async #order(refs = this.#options.with) {
    const source = await this.session.complete();
    const order = { ...this.#options, ...source, with: refs, drafts: draftsBeside(source.path) };
    return { ...order, sources: await sourcesOf(order) };
  }

  /**
   * Runs a task, and keeps its results with what they are about.
   * @param {string} task
   * @param {(result: any, order: Order) => Child} present
   */
  #measure(task, present) {
    const ordered = this.#order();
    if (this.#results) this.#results.passed = true;
    this.#job.run(task, ordered, async (result) => {
      const order = await ordered;
      this.#results = { order, view: present(result, order) };
    });
  }

  /** @param {Order | Promise<Order>} order @param {object} [which] */
  #watch(order, which) {
    const input = Promise.resolve(order).then((settled) => ({ ...settled, ...which, bare: true }));
    this.#job.run("watch", input, async ({ replay }) => this.host.watch(await input, replay));
  }

  /** @param {{id: string, name: string}[]} regions */
  view(regions) {
    const { host, table } = this;
    if (table) return host.panel(table);
    return h("div", { key: "options", "data-options": true }, this.#form(), host.form(regions), this.#resultsView());
  }

  #form() {
    const options = this.#options;
    const counts = [["0", "Every count"], ...["2", "3", "4", "5", "6"]];
    const disabled = this.#job.busy;
    const runs = (/** @type {Outcome} */ outcome, /** @type {Order} */ order) =>
      runsView(outcome, (which) => this.#watch(order, which));
    const chosen = options.with.map((ref) =>
      row(
        h("span.spacer", {}, this.#nameOf(ref)),
        iconButton("close", "Play without it", () => (options.with = options.with.filter((other) => other !== ref))),
      ),
    );
    const more = [["", "Add an expansion…"], ...this.expansions.filter(([ref]) => !options.with.includes(ref))];
    return section(
      "Playtest",
      hint(`Bots play ${textOf(this.session.value.name) || "the map"} as it stands, saved or not.`),
      field(
        "Players",
        select(String(options.players), counts, (players) => (options.players = Number(players))),
      ),
      field(
        "Bot",
        select(
          options.bot,
          this.bots.map((bot) => [bot, capitalise(bot)]),
          (bot) => (options.bot = bot),
        ),
      ),
      field(
        "Games",
        numberInput(options.games, (games = 1) => (options.games = whole(games, 1)), { min: 1, name: "games" }),
      ),
      field(
        "Seed",
        numberInput(options.seed, (seed = 1) => (options.seed = whole(seed, 0)), { min: 0 }),
      ),
      field(
        "With",
        select("", more, (ref) => (options.with = [...options.with, ref])),
      ),
      chosen,
      row(
        button("Simulate", () => this.#measure("simulate", runs), { class: "primary", disabled }),
        button("Balance", () => this.#measure("balance", balanceView), { disabled }),
        button([icon("play"), "Watch a game"], () => this.#watch(this.#order()), { disabled }),
      ),
      this.#job.view(),
    );
  }

  /** @param {Order} order */
  #describe({ bot, seed, with: refs, sources }) {
    const expansions = refs.map((ref) => this.#nameOf(ref)).join(" and ") || "no expansion";
    const unsaved = sources.flatMap(({ path, unsaved }) => (unsaved ? path : [])).join(" and ");
    return `${capitalise(bot)} bot, seed ${seed}, with ${expansions}.${unsaved && ` Includes the unsaved edits of ${unsaved}.`}`;
  }

  #resultsView() {
    if (!this.#results) return null;
    const { order, view, outdated, passed } = this.#results;
    const isOther = Object.entries(this.#options).some(([key, now]) => String(now) !== String(Reflect.get(order, key)));
    const doubts = [
      order.text !== this.session.current.text && "The map has changed since these games.",
      outdated && "An expansion or another file that the map uses has changed since these games.",
      isOther && "The settings have changed since these games.",
      passed && `These are the results of an earlier run. The last one ${this.#job.busy ? "is under way" : "did not finish"}.`,
    ].filter(Boolean);
    return [
      h("div.section", {}, doubts.map((doubt) => h("p.fault.warning", {}, doubt)), hint(this.#describe(order))),
      h("div", { class: doubts.length > 0 && "stale" }, view),
    ];
  }
}
