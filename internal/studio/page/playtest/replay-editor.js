import { isWithin } from "../app/json.js";
import { Game } from "../table/game.js";
import { Table } from "../table/table.js";
import { button, hint, row } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { complain } from "../ui/overlays.js";
import { writeReplay } from "./sources.js";

/** Shows a replay file at the table, and plays it again when its text changes. Anyone may take a seat over. */
export class ReplayEditor {
  tab = "Game";
  /** @type {Table | undefined} */
  #table;

  /**
   * @param {import("../app/session.js").Session} session
   * @param {unknown} _
   * @param {import("../app/api.js").Listing} listing
   */
  constructor(session, _, { bots }) {
    this.session = session;
    this.bots = bots;
    this.panels = { Game: () => this.#table?.panel(this.#head(this.#table.game)) };
  }

  get history() {
    return this.#table?.game.seats.length ? this.#table.game : undefined;
  }

  /** @param {Game} game */
  #head(game) {
    if (game.seats.length === 0) return hint("To play on from any move, choose who takes a seat.");
    return row(
      button("Back to the file", () => this.#open(0)),
      h("span.spacer"),
      button("Save as a new replay", () => game.replay().then(writeReplay).catch(complain)),
    );
  }

  /** @param {number} at @param {import("../table/game.js").Kept} [kept] */
  #open(at, kept) {
    const origin = { replay: { path: this.session.path, text: this.session.current.text }, stamp: crypto.randomUUID() };
    this.close();
    const game = new Game({ seats: [], moves: null, at, ...kept, origin }, (now) => this.#keep(now));
    this.#table = new Table(game, this.bots);
  }

  /** A game that is only watched is in its file already. @param {import("../table/game.js").Kept} kept */
  #keep(kept) {
    this.session.gameSlot.keep(kept.seats.length > 0 ? kept : undefined);
  }

  stage() {
    const { report, text } = this.session.current;
    const game = this.#table?.game;
    if (report && text !== game?.origin.replay.text) {
      const kept = game ? undefined : this.session.gameSlot.work;
      const isPlayed = kept?.origin.replay?.text === text;
      this.#open(game?.at ?? 0, isPlayed ? kept : undefined);
    }
    return h("div.stage-content", { key: this.#table }, this.#table?.stage());
  }

  commands() {
    return this.#table?.commands() ?? [];
  }

  /**
   * A replay stops at its first fault, so that is where its last move stands.
   * @param {import("../app/api.js").Diagnostic} diagnostic
   */
  reveal({ pointer }) {
    const isInPlay = isWithin(pointer, "/rounds") || isWithin(pointer, "/result");
    if (isInPlay) this.#table?.go(Infinity);
    return isInPlay && this.#table?.game.view !== undefined;
  }

  close() {
    this.#table?.close();
  }
}
