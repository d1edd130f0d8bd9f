// Cards, tokens and chips.

import { inkOn } from "../map/draw.js";
import { count } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { colorOf } from "./game.js";

/** @import {Plant, View} from "./game.js" */

/** The usual fuels have their usual colours. An author's own gets one from its name. */
const FUEL_COLORS = new Map([
  ["coal", "#8a5a2b"],
  ["oil", "#2b2f38"],
  ["garbage", "#e0b41e"],
  ["uranium", "#d9413d"],
  ["gas", "#3d9be0"],
]);

/** @param {string} fuel */
export function fuelColor(fuel) {
  const hue = [...fuel].reduce((sum, letter) => sum * 7 + letter.charCodeAt(0), 0) % 360;
  return FUEL_COLORS.get(fuel) ?? `hsl(${hue || 0} 55% 45%)`;
}

/** @param {string} fuel */
export function token(fuel) {
  return h("i.token", { style: { background: fuelColor(fuel) } });
}

/** @param {View} view @param {number} player */
export function chip(view, player) {
  const color = colorOf(view, player);
  return h("span.chip", { style: { background: color, color: inkOn(color) } }, view.players[player - 1].trust ? "T" : player);
}

/** What is printed on a card, or holds for its owner now. @param {Plant} plant */
export function cardFace({ name, fuels, input, output, input_now = input, output_now = output, mine }) {
  if (output === 0 && !mine) return h("strong.whole", {}, name === "step3" ? "Step 3" : name);
  const colors = fuels.length > 0 ? fuels.map(fuelColor) : ["#3aa76d"];
  const stops = colors.map((color, i) => `${color} ${(100 * i) / colors.length}% ${(100 * (i + 1)) / colors.length}%`);
  const isChanged = input_now !== input || output_now !== output;
  const changed = isChanged && h("b", { title: "A rule changes this card's figures" }, "*");
  return [
    h("i.band", { style: { background: `linear-gradient(90deg, ${stops.join(",")})` } }),
    h("strong", {}, name),
    h("span", {}, mine ? "mine" : fuels.length > 0 ? `${input_now} ${fuels.join("/")}` : "no fuel"),
    !mine && h("span", {}, count(output_now, "city", "cities"), changed),
  ];
}
