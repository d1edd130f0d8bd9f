import { plain } from "../app/words.js";
import { keepReplay } from "../playtest/sources.js";
import { button, checkbox, field, hint, row, section, select } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { complain, openDialog } from "../ui/overlays.js";
import { Game, PERSON } from "./game.js";
import { playerChoices } from "./story.js";
import { Table } from "./table.js";

/** @import {Session} from "../app/session.js" */
/** @import {Order} from "../playtest/panel.js" */
/** @import {Kept} from "./game.js" */

/** Starts games on the map that is being edited, and takes up the one that the browser has kept. */
export class Host {
  /** @type {Table | undefined} */
  table;
  /** Whether a file that the game's map draws on has changed. */
  outdated = false;
  #seats = [PERSON, "strong", "strong", "strong"];
  /** @type {string[]} */
  #zone = [];
  #failure = "";
  /** The moves of the game as it was last saved, joined. */
  #saved = "";

  /** @param {Session} session @param {string[]} bots @param {(refs?: string[]) => Promise<Order>} order The map as it stands. */
  constructor(session, bots, order) {
    this.session = session;
    this.bots = bots;
    this.order = order;
    const kept = session.gameSlot.work;
    if (kept) this.table = new Table(this.#gameOf(kept), bots);
  }

  /** @param {Kept} kept */
  #gameOf(kept) {
    return new Game(kept, (now) => this.session.gameSlot.keep(now));
  }

  /** Shows a game once it is set up. One that cannot be leaves all as it was. @param {Kept} kept */
  async #open(kept) {
    const game = this.#gameOf({ ...kept, origin: { ...kept.origin, stamp: crypto.randomUUID() } });
    await game.ready;
    this.#failure = game.view ? "" : plain(game.refused) || game.refused;
    if (game.view) {
      this.table?.close();
      [this.table, this.outdated] = [new Table(game, this.bots), false];
    }
    redraw();
  }

  /** @param {Order} order @param {{path: string, text: string}} replay */
  watch(order, replay) {
    return this.#open({ origin: { ...order, replay }, seats: [], moves: null, at: 0 });
  }

  /** @param {string[]} seats @param {object} [more] Adds to the deal. */
  async #deal(seats, more) {
    const order = await this.order();
    const robots = seats.flatMap((who, i) => (who === "robot" ? i + 1 : []));
    const deal = { players: seats.length, seed: order.seed, zone: this.#zone, robots, ...more };
    await this.#open({ origin: { ...order, deal }, seats, moves: [], at: null });
  }

  /** Deals the same game on the map as it stands. @param {Game} game @param {string[] | null} moves @param {object} [more] */
  async #again({ origin, seats }, moves, more) {
    const { text, drafts, sources } = await this.order(origin.with);
    const deal = origin.deal && { ...origin.deal, ...more };
    await this.#open({ origin: { ...origin, text, drafts, sources, deal }, seats, moves, at: null });
  }

  /** Does something that ends the game, after asking if that would lose a person's moves. @param {() => unknown} run */
  #giveUp(run) {
    const game = this.table?.game;
    const isPlayed = game?.log.some(({ player }) => game.seats[player - 1] === PERSON);
    const body = () => "This game has not been saved as a replay, so its moves will be lost.";
    if (!isPlayed || game?.moves?.join() === this.#saved) run();
    else openDialog({ title: "Give up this game?", body, action: "Give it up", submit: run });
  }

  leave() {
    this.#giveUp(() => {
      this.table?.close();
      this.table = undefined;
      this.session.gameSlot.keep(undefined);
    });
  }

  /** @param {Game} game */
  async #save(game) {
    const moves = game.kept.join();
    const file = await game.replay();
    await keepReplay(this.session, file, /** @type {Order} */ (game.origin), () => (this.#saved = moves));
  }

  /** @param {Table} table */
  panel(table) {
    const { game } = table;
    const { carried } = game.view?.result ?? {};
    const { deal } = game.origin;
    const restart = (/** @type {object} */ more = {}) => this.#giveUp(() => this.#again(game, [], more).catch(complain));
    const isOld = this.outdated || game.origin.text !== this.session.current.text;
    return table.panel([
      h(
        "div.row.table-head",
        {},
        button([icon("back"), "Leave the game"], () => this.leave(), { class: "quiet" }),
        h("span.spacer"),
        button("Restart", () => restart(), { class: "quiet", title: "Play the same deal again, on the map as it stands" }),
        button("Save the replay", () => this.#save(game).catch(complain)),
      ),
      isOld &&
        row(
          h("p.fault.warning.spacer", {}, "The map has changed since this deal."),
          button("Same moves on it", () => this.#again(game, game.moves).catch(complain)),
        ),
      carried && deal && button("Play the campaign's next game", () => restart({ ...carried, seed: deal.seed + 1 })),
      this.#failure && h("p.fault.error", { role: "alert" }, this.#failure),
    ]);
  }

  /** @param {{id: string, name: string}[]} regions */
  form(regions) {
    const seats = this.#seats;
    const zone = (this.#zone = this.#zone.filter((id) => regions.some((region) => region.id === id)));
    const resize = (/** @type {string} */ n) => (this.#seats = Array.from({ length: Number(n) }, (_, i) => seats[i] ?? "strong"));
    const choices = playerChoices(this.bots, true);
    const seat = (/** @type {string} */ who, /** @type {number} */ i) =>
      select(who, choices, (next) => (this.#seats = seats.with(i, next)), { "aria-label": `Player ${i + 1}` });
    const region = (/** @type {{id: string, name: string}} */ { id, name }) =>
      checkbox(name, zone.includes(id), (on) => (this.#zone = on ? [...zone, id] : zone.filter((other) => other !== id)));
    return section(
      "Play it yourself",
      field("Seats", select(String(seats.length), ["2", "3", "4", "5", "6"], resize, { name: "seats" })),
      h("div.choices", {}, seats.map(seat)),
      h(
        "details",
        {},
        h("summary", {}, zone.length > 0 ? `Zone: ${zone.length} chosen` : "Zone: drawn by lot"),
        h("div.choices", {}, regions.map(region)),
      ),
      row(
        button([icon("play"), "Start a game"], () => this.#deal(seats).catch(complain)),
        hint("With the seed and the expansions above."),
      ),
      this.#failure && h("p.fault.error", { role: "alert" }, this.#failure),
    );
  }
}
