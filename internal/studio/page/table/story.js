// What the side panel tells: the players, the moves in words, the special rules, and the end.

import { capitalise, count, hint, row, select, table as grid } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { PERSON, colorOf } from "./game.js";
import { cardFace, chip, token } from "./pieces.js";

/** @import {Child} from "../ui/dom.js" */
/** @import {Entry, Game, Result, Standing, View} from "./game.js" */

/** @param {string[]} bots @param {boolean} [robot] */
export function playerChoices(bots, robot) {
  return [[PERSON, "Person"], ...bots.map((bot) => [bot, `${capitalise(bot)} bot`]), ...(robot ? [["robot", "Robot"]] : [])];
}

/** @param {Game} game @param {View} view @param {string[]} bots */
export function seats(game, view, bots) {
  return view.order.map((player) => {
    const { plants, fuel, trust } = view.players[player - 1];
    const { name, cities, capacity, money, holds = [], tiles } = view.standings[player - 1];
    const who = game.seats[player - 1] ?? "";
    const choices = [...(who ? [] : [["", "As recorded"]]), ...playerChoices(bots, tiles)];
    const picker = select(who, choices, (next) => game.seat(player, next), { "aria-label": `Who plays ${name}` });
    const means = [` · plants for ${capacity} · `, h("strong", {}, `${money} Elektro`)];
    const stored = Object.entries(fuel).map(([id, tokens]) => tokens > 0 && h("span", {}, token(id), ` ${tokens} ${id}`));
    return h(
      "div.seat",
      { key: player, class: classes({ current: player === (view.result?.winner ?? view.turn) }) },
      row(
        chip(view, player),
        trust ? h("strong", {}, name) : picker,
        h("span.spacer.standing", {}, count(cities, "city", "cities"), !trust && means),
      ),
      (plants.length > 0 || holds.length > 0) &&
        h(
          "div.plants",
          {},
          plants.map((plant) => h("span.plant-card", {}, cardFace(plant))),
          h("div.stored", {}, stored, holds.map((held) => h("span", {}, held))),
        ),
    );
  });
}

/** An entry never changes, so its view is made once. @type {WeakMap<Entry, Child>} */
const made = new WeakMap();

/** The moves of the round that is shown and of those beside it; the other rounds are a line each. @param {Game} game @param {View} view */
export function story(game, view) {
  const { log } = game;
  const line = (/** @type {Entry} */ entry, /** @type {number} */ i, isCurrent = false) =>
    h(
      "button.entry",
      { type: "button", key: entry, "aria-current": isCurrent, tabindex: -1, onclick: () => game.go(i) },
      h("i", { style: { background: entry.player > 0 ? colorOf(view, entry.player) : "none" } }),
      h("span", {}, entry.lines.map((text) => h("span", {}, text, " "))),
    );
  const items = log.flatMap((entry, i) => {
    const isNewRound = i === 0 || entry.round !== log[i - 1].round;
    if (Math.abs(entry.round - view.round) > 1) {
      const props = { type: "button", key: `round ${entry.round}`, onclick: () => game.go(i) };
      return isNewRound ? h("button.heading", props, `Round ${entry.round} …`) : [];
    }
    if (!made.has(entry)) made.set(entry, line(entry, i));
    const isNewPhase = i === 1 || (i > 1 && (isNewRound || entry.phase !== log[i - 1].phase));
    const heading = `Round ${entry.round}, Step ${entry.step}: ${entry.phase}`;
    return [...(isNewPhase ? [h("h3.heading", { key: heading }, heading)] : []), i === view.at ? line(entry, i, true) : made.get(entry)];
  });
  return h("div.story", { key: "story" }, items);
}

/** @param {Game} game */
export function ruleLines({ rules }) {
  return (rules?.sections ?? []).flatMap(({ lines = [] }) => lines);
}

/** @param {Game} game @param {View} view */
export function rulesInForce(game, view) {
  const sections = (game.rules?.sections ?? []).map(({ title, lines = [], tables = [] }) => [
    h("h3", {}, title),
    lines.map(({ label, text, items = [], note }) =>
      h("div", {}, label && h("strong", {}, label, ": "), text, items.map((item) => h("p.item", {}, item)), hint(note)),
    ),
    tables.map(({ caption, columns, rows }) => [hint(caption), grid(columns, rows.map(({ cells }) => cells))]),
  ]);
  return h(
    "div.in-force",
    { key: "rules" },
    sections.length > 0 ? sections : hint("This map plays by the base game's rules."),
    h("h3", {}, "Income, by cities supplied"),
    h("div.spaces", {}, view.income.map((paid, cities) => h("span.space", {}, h("strong", {}, paid), cities))),
  );
}

/** @param {View} view @param {Result} result */
export function ending(view, { story = [], by_round }) {
  /** @type {[string, (standing: Standing) => number][]} */
  const measures = [
    ["Cities", ({ cities }) => cities],
    ["Capacity", ({ capacity }) => capacity],
    ["Money", ({ money }) => money],
  ];
  return [
    h("h2", {}, story.at(-1)),
    story.slice(0, -1).map((text) => h("p", {}, text)),
    by_round.length > 1 && measures.map(([name, measure]) => chart(view, name, by_round.map((round) => round.map(measure)))),
  ];
}

/** @param {View} view @param {string} name @param {number[][]} rounds Each has a figure for each player. */
function chart(view, name, rounds) {
  const most = Math.max(1, ...rounds.flat());
  const x = (/** @type {number} */ i) => 28 + (234 * i) / (rounds.length - 1);
  const y = (/** @type {number} */ n) => 84 - (76 * n) / most;
  const lines = rounds[0].map((_, seat) =>
    h(
      "polyline",
      { points: rounds.map((figures, i) => `${x(i)},${y(figures[seat])}`).join(" "), stroke: colorOf(view, seat + 1) },
      h("title", {}, `${view.standings[seat].name}: ${rounds.map((figures) => figures[seat]).join(", ")}`),
    ),
  );
  const every = Math.ceil(rounds.length / 12);
  return h(
    "figure.chart",
    {},
    h("figcaption", {}, `${name} at the end of each round`),
    h(
      "svg",
      { viewBox: "0 0 270 100" },
      [0, Math.round(most / 2), most].map((n) => [h("path", { d: `M28 ${y(n)}H262` }), h("text", { x: 13, y: y(n) + 3 }, n)]),
      rounds.map((_, i) => i % every === 0 && h("text", { x: x(i), y: 97 }, i + 1)),
      lines,
    ),
  );
}
