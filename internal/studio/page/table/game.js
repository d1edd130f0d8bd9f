// A game at the table. The page holds its moves and asks the server for everything else, so it knows no rule.

import { runTask } from "../app/api.js";
import { boardOf } from "../map/board.js";
import { redraw } from "../ui/dom.js";
import { messageOf } from "../ui/overlays.js";

/**
 * @typedef {object} Plant
 * @property {string} name
 * @property {string[]} fuels
 * @property {number} input
 * @property {number} output
 * @property {number} [input_now]
 * @property {number} [output_now]
 * @property {boolean} [mine]
 * @property {boolean} [current]
 * @property {boolean} [discounted]
 *
 * @typedef {object} Option A move, legal unless it is refused.
 * @property {string} move
 * @property {string} kind
 * @property {string} label
 * @property {number} cost
 * @property {number} [most] The highest amount that may replace the move's last word.
 * @property {string} [note]
 * @property {string} [refused]
 * @property {string} [plant]
 * @property {string} [city]
 * @property {string} [fuel]
 * @property {string} [market]
 *
 * @typedef {{trust?: boolean, powered: number, plants: Plant[], fuel: Record<string, number>}} Player
 * @typedef {{name: string, cities: number, capacity: number, money: number, holds?: string[], tiles?: boolean}} Standing
 * @typedef {{city: string, cost: number, route: string[], way: string}} Site
 * @typedef {{finished: boolean, winner: number, story?: string[], by_round: Standing[][], carried?: object}} Result
 * @typedef {{move: string, player: number, round: number, step: number, phase: string, city?: string, lines: string[]}} Entry
 * @typedef {{label?: string, text: string, items?: string[], note?: string}} RuleLine
 * @typedef {{caption: string, columns: string[], rows: {cells: string[]}[]}} RuleTable
 * @typedef {{description?: string, sections: {title: string, lines?: RuleLine[], tables?: RuleTable[]}[] | null}} RuleSheet
 *
 * @typedef {object} View Players count from 1.
 * @property {number} at
 * @property {number} round
 * @property {number} step
 * @property {string} phase_name
 * @property {number} turn
 * @property {number[]} order
 * @property {Player[]} players
 * @property {Standing[]} standings
 * @property {Plant[]} market
 * @property {number} stack
 * @property {{plant: string, bid: number, leader: number}} [auction]
 * @property {{market: string, fuel: string, prices: number[], capacity: number}[]} tracks
 * @property {{id: string, houses: number[], open: number, marked_by?: number}[]} cities A free space is 0, a blocked one -1.
 * @property {string} [question]
 * @property {Option[]} options
 * @property {string[]} [best_runs]
 * @property {Site[]} sites
 * @property {number} step2
 * @property {number} end
 * @property {number[]} income
 * @property {{name: string, text?: string}[]} in_play
 * @property {Result} [result]
 *
 * @typedef {object} Kept All that is needed to take a game up again.
 * @property {Record<string, any>} origin
 * @property {string[]} seats Who plays each: a person, a robot or a bot by its name. Empty while only watching.
 * @property {string[] | null} moves Null for those of the origin's replay.
 * @property {number | null} at Null for the last move.
 *
 * @typedef {import("../app/drafts.js").Slot<Kept>} GameSlot
 */

export const PERSON = "person";

/** They differ in lightness too, and each house also bears its player's number. */
const PLAYER_COLORS = ["#d62f3c", "#2563eb", "#f2c230", "#1a8a4a", "#8b3fc9", "#f08a24", "#59616e"];

/** @param {View} view @param {number} player */
export function colorOf(view, player) {
  const isPlayer = player > 0 && !view.players[player - 1]?.trust;
  return PLAYER_COLORS[isPlayer ? player - 1 : PLAYER_COLORS.length - 1];
}

export class Game {
  /** @type {View | undefined} */
  view;
  /** @type {Entry[]} */
  log = [];
  /** @type {import("../map/board.js").Board | undefined} */
  board;
  /** @type {RuleSheet | null} */
  rules = null;
  /** @type {import("../app/api.js").Diagnostic[]} */
  diagnostics = [];
  /** Why the last thing that was tried did not happen. */
  refused = "";
  /** @type {(Option & {bot: string}) | undefined} */
  advice;
  /** How many requests are under way or waiting. */
  pending = 0;
  #queue = Promise.resolve();
  #stop = new AbortController();
  /** Where the last call of go wants to be. @type {number | undefined} */
  #goal;

  /** @param {Kept} kept @param {(kept: Kept) => void} keep Is told of each change. */
  constructor({ origin, seats, moves, at }, keep) {
    this.keep = keep;
    this.origin = origin;
    this.seats = seats;
    this.moves = moves;
    this.ready = this.#run(async () => {
      await this.#ask({ at });
      if (this.isLive) await this.#letBotsMove();
    });
  }

  get at() {
    return this.#goal ?? this.view?.at ?? 0;
  }

  get last() {
    return this.log.length - 1;
  }

  get isLive() {
    return this.view?.at === this.last;
  }

  /** Whether a person is to move in the position that is shown. */
  get isMine() {
    return this.seats[(this.view?.turn ?? 0) - 1] === PERSON;
  }

  close() {
    this.#stop.abort();
  }

  /** Does one thing after another, so that each starts from what the last has left. @param {() => unknown} work */
  #run(work) {
    this.pending++;
    this.#queue = this.#queue.then(async () => {
      try {
        await work();
      } catch (error) {
        this.refused = messageOf(error);
      }
      if (--this.pending === 0) this.#goal = undefined;
      redraw();
    });
    return this.#queue;
  }

  /** @param {object} what */
  async #ask(what) {
    const { origin, moves, seats } = this;
    const input = { origin, moves, at: this.view?.at, known: this.log.length, ...what };
    const reply = await runTask("table", input, { signal: this.#stop.signal });
    const { fixtures } = reply;
    if (fixtures) {
      this.board = boardOf({ outline: fixtures.outline }, fixtures.board);
      this.rules = fixtures.rules;
      this.diagnostics = fixtures.diagnostics;
    }
    if (reply.log.length > 0 || reply.from < this.log.length) this.log = [...this.log.slice(0, reply.from), ...reply.log];
    this.moves = this.log.slice(1).map(({ move }) => move);
    this.view = reply.view;
    this.refused = reply.refused ? messageOf(reply.refused) : "";
    this.advice = undefined;
    if (!this.#stop.signal.aborted) this.keep({ origin, seats, moves: this.moves, at: reply.view.at });
    redraw();
    return reply;
  }

  async #letBotsMove() {
    const { refused, seats } = this;
    if (seats.length > 0 && !this.isMine && !this.view?.result) await this.#ask({ seats });
    this.refused ||= refused;
  }

  /** Makes moves in the position that is shown, unless that is about to change. @param {string[]} play */
  play(...play) {
    if (this.pending > 0) return;
    this.#run(async () => {
      await this.#ask({ play });
      if (this.isLive) await this.#letBotsMove();
    });
  }

  /** Shows the position after some moves. The later ones stay until another is made. @param {number} at */
  go(at) {
    const goal = (this.#goal = Math.max(0, Math.min(at, this.last)));
    return this.#run(() => goal === this.#goal && this.#ask({ at: goal }));
  }

  /** Plays on from the position that is shown, with other players. @param {string[]} seats */
  playOn(seats = this.seats) {
    this.#run(async () => {
      this.seats = seats;
      await this.#ask({ seats });
    });
  }

  /** Changes who plays a seat. In the past of a game, that drops no move. @param {number} player @param {string} who */
  seat(player, who) {
    this.#run(async () => {
      this.seats = this.seatsWith(player, who);
      await this.#ask({});
      if (this.isLive) await this.#letBotsMove();
    });
  }

  /** The seats with one changed. In a game that was only watched, bots take the others. @param {number} player @param {string} who */
  seatsWith(player, who) {
    const { players = [], standings = [] } = this.view ?? {};
    const others = (/** @type {number} */ i) => this.seats[i] ?? (standings[i].tiles ? "robot" : "strong");
    return players.filter(({ trust }) => !trust).map((_, i) => (i + 1 === player ? who : others(i)));
  }

  /** @param {string} bot */
  advise(bot) {
    this.#run(async () => {
      const { advice } = await this.#ask({ advise: bot });
      this.advice = advice && { ...advice, bot };
    });
  }

  /** The moves that a replay of the game holds: all that were watched, or those that are not taken back. */
  get kept() {
    return this.moves?.slice(0, this.seats.length > 0 ? this.at : undefined) ?? [];
  }

  /** @returns {Promise<{path: string, text: string}>} */
  async replay() {
    await this.#queue;
    return (await runTask("table", { origin: this.origin, moves: this.kept, known: this.log.length, save: true })).replay;
  }

  /** The positions in which a person made a move. */
  get #decisions() {
    return this.log.flatMap(({ player }, i) => (this.seats[player - 1] === PERSON ? i - 1 : []));
  }

  get undoLabel() {
    return this.#decisions.some((at) => at < this.at) ? "your move" : undefined;
  }

  get redoLabel() {
    return this.seats.includes(PERSON) && this.at < this.last ? "your move" : undefined;
  }

  undo() {
    this.go(this.#decisions.findLast((at) => at < this.at) ?? this.at);
  }

  redo() {
    this.go(this.#decisions.find((at) => at > this.at) ?? this.last);
  }
}
