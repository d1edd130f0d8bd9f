import { button, capitalise, hint, iconButton, listener, row, section, select, slider } from "../ui/controls.js";
import { afterRedraw, h } from "../ui/dom.js";
import { Memo } from "../ui/memo.js";
import { GameBoard } from "./board.js";
import { PERSON } from "./game.js";
import { fuelMarket, plantMarket } from "./markets.js";
import { ending, ruleLines, rulesInForce, seats, story } from "./story.js";
import { turnBox } from "./turn.js";

/** @import {Command} from "../app/shortcuts.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Game, Option, View} from "./game.js" */

const MOVE_MS = 250;

/** Shows a game, for playing and for watching. */
export class Table {
  /** The offer whose amount is being chosen. @type {Option | undefined} */
  offer;
  /** The amount of an offer or a bid, as typed. @type {string | undefined} */
  amount;
  /** The id of the city whose price and route are shown. @type {string | undefined} */
  pointed;
  /** The bot that gives advice and finishes games. */
  helper = "expert";
  #tab = "Moves";
  /** @type {GameBoard | undefined} */
  #board;
  /** @type {View | undefined} */
  #shown;
  /** @type {number | undefined} */
  #timer;
  /** The larger parts of a position, which is drawn several times. @type {Record<"markets" | "seats" | "story", Memo<Child>>} */
  #parts = { markets: new Memo(), seats: new Memo(), story: new Memo() };

  /** @param {Game} game @param {string[]} bots */
  constructor(game, bots) {
    this.game = game;
    this.bots = bots;
  }

  /** The moves that a person may try now. */
  get options() {
    return (this.game.isMine && this.game.view?.options) || [];
  }

  /** Makes a move, or says why not, or first asks for the amount of an offer. @param {Option} option */
  pick(option) {
    this.game.refused = option.refused ? `${capitalise(option.refused)}.` : "";
    if (option.refused) return;
    if (option.kind !== "offer") return this.game.play(option.move);
    [this.offer, this.amount] = [option, undefined];
    afterRedraw(() => /** @type {HTMLElement | null} */ (document.querySelector(".amount [type=submit]"))?.focus());
  }

  close() {
    this.#pause();
    this.game.close();
  }

  /** @param {number} at */
  go(at) {
    this.#pause();
    this.game.go(at);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #togglePlay() {
    const { game } = this;
    if (this.#timer !== undefined) return this.#pause();
    if (game.at === game.last) game.go(0);
    this.#timer = setInterval(() => {
      if (game.at + 1 >= game.last) this.#pause();
      if (game.pending === 0) game.go(game.at + 1);
    }, MOVE_MS);
  }

  /** Goes to the start of the next round, or of the one that the last move was in. @param {boolean} forward */
  #jumpRound(forward) {
    const { log, at } = this.game;
    const round = forward ? (log[at + 1]?.round ?? Infinity) + 1 : log[at].round;
    const first = log.findIndex((entry) => entry.round >= round);
    this.go(first < 0 ? Infinity : first - 1);
  }

  /** @returns {Command[]} */
  commands() {
    const { game } = this;
    const pass = this.options.find(({ kind }) => kind === "pass");
    const step = (/** @type {string} */ key) => this.go(game.at + (key === "ArrowRight" ? 1 : -1));
    if (!game.view) return [];
    return [
      { label: "Pass, or end your turn", keys: ["N"], off: !pass, run: () => pass && this.pick(pass) },
      { label: "Ask what a bot would do", keys: ["A"], off: Boolean(game.view.result), run: () => game.advise(this.helper) },
      { label: "Next or previous move", keys: ["ArrowRight", "ArrowLeft"], shown: "→ ←", run: step },
      {
        label: "Next or previous round",
        keys: ["ArrowDown", "ArrowUp"],
        shown: "↓ ↑",
        run: (key) => this.#jumpRound(key === "ArrowDown"),
      },
      {
        label: "Start or end of the game",
        keys: ["Home", "End"],
        shown: "Home End",
        run: (key) => this.go(key === "End" ? Infinity : 0),
      },
      { label: "Play or pause the moves", keys: ["P"], run: () => this.#togglePlay() },
      ...(this.#board?.viewport.commands() ?? []),
    ];
  }

  /** Drops what was picked in another position, and keeps the focus and the story with the game. @param {View} view */
  #follow(view) {
    const old = this.#shown;
    this.#shown = view;
    if (old?.at === view.at) return;
    this.offer = this.amount = this.pointed = undefined;
    const hadFocus = document.activeElement?.closest(".table-side");
    afterRedraw(() => {
      this.#scrollStory();
      document.querySelector(".seat.current")?.scrollIntoView({ block: "nearest" });
      const turn = /** @type {HTMLElement | null} */ (document.querySelector(".turn"));
      if (hadFocus && document.activeElement === document.body) turn?.focus();
    });
  }

  #scrollStory() {
    const entry = /** @type {HTMLElement | null} */ (document.querySelector(".story [aria-current=true]"));
    const list = entry?.parentElement;
    if (!entry || !list) return;
    const least = entry.offsetTop + entry.offsetHeight - list.clientHeight;
    if (entry.offsetTop < list.scrollTop || list.scrollTop < least) list.scrollTop = least;
  }

  stage() {
    const { game } = this;
    const { view, board } = game;
    if (!view || !board) return h("div.empty", {}, game.refused || "Setting up…");
    this.#follow(view);
    this.#board ??= new GameBoard(this, board, view);
    const inPlay = view.in_play.map(({ name, text }) => h("div", {}, h("strong", {}, name), hint(text)));
    const awaitsStep = view.step === 1 && view.step2 > 0 && view.step2 < view.end;
    const limits = `${awaitsStep ? `Step 2 at ${view.step2}, the` : "The"} end at ${view.end} cities`;
    const described = new Set([game.rules?.description, ...ruleLines(game).map(({ note }) => note)].filter(Boolean));
    const side = view.result
      ? h("div.section.ending", {}, ending(view, view.result))
      : [
          turnBox(this, view),
          this.#parts.markets.of([view, game.isMine, this.offer], () => [plantMarket(this, view), fuelMarket(this, view)]),
          inPlay.length > 0 && section("In play", inPlay),
          described.size > 0 && section("On this map", [...described].map((note) => hint(note))),
        ];
    return h(
      "div.table",
      { "aria-busy": game.pending > 0 },
      h("div.table-side", {}, side),
      h(
        "div.table-board",
        {},
        this.#board.view(view),
        h(
          "div.caption-bar",
          { role: "status" },
          row(
            h("strong.spacer", {}, `Round ${view.round} · Step ${view.step} · ${view.result ? "Over" : capitalise(view.phase_name)}`),
            h("span.hint", {}, limits),
          ),
          this.#board.aboutCity() ?? h("p", {}, (view.result?.story?.slice(-1) ?? game.log[view.at].lines).join(" ")),
        ),
        this.#timeline(),
      ),
    );
  }

  #timeline() {
    const { at, last } = this.game;
    const playing = this.#timer !== undefined;
    return h(
      "div.floating.timeline",
      {},
      iconButton("first", "Previous round (↑)", () => this.#jumpRound(false)),
      iconButton("back", "Previous move (←)", () => this.go(at - 1)),
      iconButton(playing ? "pause" : "play", playing ? "Pause (P)" : "Play (P)", () => this.#togglePlay()),
      iconButton("forward", "Next move (→)", () => this.go(at + 1)),
      iconButton("last", "Next round (↓)", () => this.#jumpRound(true)),
      slider(at, { min: 0, max: last, step: 1, "aria-label": "Move" }, (to) => this.go(to)),
      h("span.hint", {}, `${at} / ${last}`),
    );
  }

  /** @param {Child} head What the table's owner puts above the players. */
  panel(head) {
    const { game } = this;
    const { view } = game;
    if (!view) return h("div.section", {}, head);
    const special = ruleLines(game).length;
    const open = (/** @type {string} */ name) => {
      this.#tab = name;
      afterRedraw(() => this.#scrollStory());
    };
    const tab = (/** @type {string} */ name, /** @type {string} */ label) =>
      h("button", { type: "button", "aria-selected": name === this.#tab, onclick: listener(() => open(name)) }, label);
    const finish = () => game.playOn(game.seatsWith(0, "").map((who) => (who === PERSON ? this.helper : who)));
    const helpers = this.bots.map((bot) => [bot, capitalise(bot)]);
    return h(
      "div.table-panel",
      { key: this },
      h(
        "div.players",
        {},
        head,
        game.diagnostics.map((d) => h("p.fault", { class: d.severity }, capitalise(d.message))),
        this.#parts.seats.of([view, game.seats], () => seats(game, view, this.bots)),
        !view.result &&
          row(
            h("span.hint", {}, "Your helper"),
            select(this.helper, helpers, (bot) => (this.helper = bot), { "aria-label": "The bot that advises and finishes" }),
            button("Let it finish", finish),
          ),
      ),
      h(
        "div.telling",
        {},
        h("nav.tabs", {}, tab("Moves", "Moves"), tab("Rules", special > 0 ? `Special rules (${special})` : "Special rules")),
        this.#tab === "Moves" ? this.#parts.story.of([view], () => story(game, view)) : rulesInForce(game, view),
      ),
    );
  }
}
