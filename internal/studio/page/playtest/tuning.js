// The Tune panel: the server suggests new costs, and the author takes or leaves each one.

import { draftsBeside } from "../app/drafts.js";
import { keyOf } from "../map/board.js";
import { button, checkbox, count, field, hint, listener, numberInput, row, section, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { between } from "../ui/geometry.js";
import { adviceView, verdictView } from "./balance.js";
import { Job } from "./job.js";

/** @import {Link} from "../map/board.js" */
/** @import {MapEditor} from "../map/editor.js" */
/** @import {Scene} from "../map/scene.js" */
/** @import {Step} from "./balance.js" */

/**
 * @typedef {{from: string, to: string, old: number, new: number, name: string, reason: string}} Change
 * @typedef {{before: string, after: string, summary: string, changes: Change[], warnings: string[], advice: Step[]}} Result
 * @typedef {{change: Change, link: Link}} Suggestion
 */

export class TuningPanel {
  #options = { players: 0, games: 10000, seed: 1, rounds: 0 };
  /** The keys of the connections that keep their cost. @type {Set<string>} */
  #locked = new Set();
  /** The ids of the regions that are dear on purpose. @type {Set<string>} */
  #dear = new Set();
  #job = new Job();
  /** @type {Result | undefined} */
  #result;
  /** @type {Set<Change>} */
  #refused = new Set();

  /** @param {MapEditor} editor */
  constructor(editor) {
    this.editor = editor;
  }

  close() {
    this.#job.cancel();
  }

  /**
   * The suggestions that still fit the board. One that was accepted comes back with an undo.
   * @returns {Suggestion[]}
   */
  get #open() {
    const links = new Map(this.editor.board.links.map((link) => [link.key, link]));
    return (this.#result?.changes ?? []).flatMap((change) => {
      const link = links.get(keyOf("connections", change));
      return link && link.cost === change.old && !this.#refused.has(change) ? { change, link } : [];
    });
  }

  async #order() {
    const source = await this.editor.session.complete();
    const { links, regions } = this.editor.board;
    return {
      ...this.#options,
      ...source,
      drafts: draftsBeside(source.path),
      with: this.editor.playtest.chosen.map(([ref]) => ref),
      lock: links.filter(({ key }) => this.#locked.has(key)).map(({ from, to }) => `${from.id}:${to.id}`),
      dear: regions.map(({ id }) => id).filter((id) => this.#dear.has(id)),
    };
  }

  #run() {
    this.#result = undefined;
    this.#job.run("tune", this.#order(), (result) => (this.#result = result));
  }

  /** @param {Suggestion[]} suggestions */
  #accept(suggestions) {
    this.editor.actions.change(
      suggestions.length === 1 ? "Accept a suggested cost" : "Accept the suggested costs",
      suggestions.map(({ change, link }) => [link, { cost: change.new }]),
    );
  }

  /** A refused connection is locked, so that the next run looks for another way. @param {Suggestion} suggestion */
  #refuse({ change, link }) {
    this.#refused.add(change);
    this.#locked.add(link.key);
  }

  view() {
    return h("div", { "data-options": true }, this.#form(), this.#resultView());
  }

  #form() {
    const options = this.#options;
    const { board, selectedLinks } = this.editor;
    const lockSelected = () => selectedLinks.forEach(({ key }) => this.#locked.add(key));
    const keepDear = (/** @type {string} */ id, /** @type {boolean} */ dear) => (dear ? this.#dear.add(id) : this.#dear.delete(id));
    return section(
      "Tune",
      hint("Bots play the map as it stands, and look for a few costs to change until it is sound. Nothing changes until you accept it."),
      field(
        "Players",
        select(String(options.players), [["0", "Every count"], "2", "3", "4", "5", "6"], (n) => (options.players = Number(n))),
      ),
      field(
        "Rounds",
        numberInput(options.rounds || undefined, (rounds = 0) => (options.rounds = rounds), { min: 1, step: 0.5, placeholder: "any length" }),
      ),
      h(
        "details",
        {},
        h("summary", {}, "Regions that are dear on purpose"),
        board.regions.map(({ id, name }) => checkbox(name, this.#dear.has(id), (dear) => keepDear(id, dear))),
      ),
      row(
        button("Lock the selected connections", lockSelected, { disabled: selectedLinks.length === 0 }),
        this.#locked.size > 0 && button(`Unlock ${this.#locked.size}`, () => this.#locked.clear()),
      ),
      row(button("Suggest costs", () => this.#run(), { class: "primary", disabled: this.#job.busy })),
      this.#job.view(),
    );
  }

  #resultView() {
    if (!this.#result) return null;
    const { before, after, summary, changes, warnings, advice } = this.#result;
    const open = this.#open;
    const promise = `The map was ${before}. With ${changes.length === 1 ? "this change" : `these ${changes.length} changes`} it is ${after}.`;
    return [
      section(
        "Result",
        verdictView(after, changes.length > 0 ? promise : summary),
        changes.length > 0 && after !== "sound" && hint(summary),
        warnings.map((warning) => h("p.fault.warning", {}, warning)),
        open.length > 1 && button(`Accept ${count(open.length, "change")}`, () => this.#accept(open)),
      ),
      [...Map.groupBy(open, ({ change }) => change.reason)].map(([reason, suggestions]) =>
        h(
          "div.section",
          {},
          hint(reason),
          suggestions.map((suggestion) => this.#suggestionView(suggestion)),
        ),
      ),
      adviceView(advice),
    ];
  }

  /** @param {Suggestion} suggestion */
  #suggestionView(suggestion) {
    const { change, link } = suggestion;
    return h(
      "div.row.suggestion",
      { key: link.key, onpointerenter: listener(() => this.editor.select([link.key])) },
      h("span.spacer", {}, `${change.name} `, h("strong", {}, `${change.old}\u00a0→\u00a0${change.new}`)),
      button("Accept", () => this.#accept([suggestion])),
      button("Refuse", () => this.#refuse(suggestion)),
    );
  }

  /** Draws each open suggestion over its connection. @param {Scene} scene */
  overlay({ lines }) {
    const changes = new Map(this.#open.map(({ change, link }) => [link.key, change]));
    const marked = lines.filter(({ link }) => changes.has(link.key));
    return h(
      "g.suggested",
      {},
      marked.map(({ link, a, b }) => {
        const middle = between(a, b);
        const words = `${link.cost}→${changes.get(link.key)?.new}`;
        const width = 10 + 6.5 * words.length;
        return h(
          "g.cost.selected",
          { key: link.key },
          h("rect", { x: middle.x - width / 2, y: middle.y - 9, width, height: 18, rx: 9 }),
          h("text", middle, words),
        );
      }),
    );
  }

  /** The keys of the connections that have an open suggestion. */
  get keys() {
    return new Set(this.#open.map(({ link }) => link.key));
  }
}
