// The box that says whose turn it is, and offers a person the legal moves.

import { button, capitalise, hint, listener, row } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { PERSON } from "./game.js";
import { chip, token } from "./pieces.js";

/** @import {Option, View} from "./game.js" */
/** @import {Table} from "./table.js" */

/** @param {Table} table @param {View} view */
export function turnBox(table, view) {
  const { game } = table;
  const refusal = game.refused && h("p.fault.error", { role: "alert" }, game.refused);
  const { name, money } = view.standings[view.turn - 1];
  const head = row(chip(view, view.turn), h("strong.spacer", {}, `${name} to move`), `${money} Elektro`);
  return h(
    "div.turn",
    { tabindex: -1, class: classes({ mine: game.isMine }) },
    head,
    game.isMine ? decision(table, view) : waiting(table, view),
    refusal,
    game.advice &&
      h(
        "div.advice",
        {},
        hint(`${capitalise(game.advice.bot)} would play:`),
        moveButton(game.advice, () => game.play(game.advice?.move ?? "")),
      ),
    !game.isLive && game.seats.length > 0 && hint("This is an earlier position. A move here replaces the later ones."),
  );
}

/** @param {Table} table @param {View} view */
function waiting({ game }, view) {
  if (game.isLive && game.seats.length > 0 && !game.refused) return hint("The bots are thinking…");
  return row(
    button(`Take over player ${view.turn}`, () => game.seat(view.turn, PERSON)),
    game.seats.length > 0 && button("Play on", () => game.playOn()),
  );
}

/** @param {Table} table @param {View} view */
function decision(table, view) {
  const { game, options, offer } = table;
  const legal = options.filter(({ refused }) => !refused);
  const pass = options.find(({ kind }) => kind === "pass");
  const raise = offer ?? legal.find(({ kind }) => kind === "bid");
  const onBoard = (/** @type {Option} */ { city, kind }) => city !== undefined && kind !== "choose";
  const cities = legal.filter(onBoard).sort((a, b) => a.cost - b.cost);
  const others = options.filter((option) =>
    option.refused ? option.kind === "choose" : !onBoard(option) && !["offer", "bid", "pass"].includes(option.kind),
  );
  const notes = new Set(others.map(({ note }) => note));
  const list = (/** @type {Option[]} */ some) =>
    some.length > 0 && h("div.moves", {}, some.map((option) => moveButton(option, () => table.pick(option), table)));
  const runs = view.best_runs ?? [];
  return [
    h("p.question", {}, view.question),
    raise && amountForm(table, raise),
    runs.length > 0 && button("Run the best plants", () => game.play(...runs), { class: "primary best" }),
    list(cities),
    list(others),
    [...notes].map((note) => note && hint(note)),
    row(
      pass &&
        button(pass.label, () => table.pick(pass), {
          class: classes({ pass: true, spacer: true, refused: pass.refused, primary: legal.length === 1 && !pass.refused }),
          key: pass.label, // so that a double-click does not end two phases
          title: "N",
        }),
      button("Ask a bot", () => game.advise(table.helper), { class: "quiet", title: "What would a bot do? (A)" }),
    ),
  ];
}

/** @param {Option} option @param {() => unknown} run @param {Table} [table] Shows the option's city on its board. */
function moveButton({ move, label, cost, city, fuel, refused }, run, table) {
  const point = table && city !== undefined ? listener(() => (table.pointed = city)) : undefined;
  return button([fuel && token(fuel), h("span.spacer", {}, label), cost > 0 && h("strong", {}, cost)], run, {
    key: move,
    class: classes({ move: true, refused }),
    "data-move": move,
    onpointerenter: point,
    onfocus: point,
  });
}

/** @param {Table} table @param {Option} option */
function amountForm(table, option) {
  const { cost: least, most = least } = option;
  const amount = table.amount ?? String(least);
  const step = (/** @type {number} */ by) => (table.amount = String(Math.min(most, Math.max(least, Number(amount) + by))));
  const submit = listener((event) => {
    event.preventDefault();
    table.game.play(option.move.replace(/\d+$/, table.amount?.trim() ?? String(least)));
  });
  return h(
    "form.row.amount",
    { onsubmit: submit, novalidate: true },
    button("−", () => step(-1), { "aria-label": "Less", disabled: Number(amount) <= least }),
    h("input", {
      inputmode: "numeric",
      autocomplete: "off",
      "aria-label": `Amount, from ${least} to ${most}`,
      value: amount,
      readonly: least === most,
      oninput: listener((event) => (table.amount = /** @type {HTMLInputElement} */ (event.target).value)),
    }),
    button("+", () => step(1), { "aria-label": "More", disabled: Number(amount) >= most }),
    h("button.button.primary.spacer", { type: "submit" }, option.kind === "bid" ? `Bid ${amount}` : option.label),
  );
}
