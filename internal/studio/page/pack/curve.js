import { count, listener } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/** @typedef {{label: string, points?: number, look: string, choose: () => void}} Bar */

/** Draws a bar for each level's challenge, with a gap between chapters. @param {Bar[][]} chapters */
export function drawCurve(chapters) {
  const highest = chapters.flat().reduce((most, { points = 0 }) => Math.max(most, points), 1);
  const drawBar = (/** @type {Bar} */ { label, points, look, choose }) =>
    h("span.bar", {
      class: look,
      title: `${label}: ${points === undefined ? "not measured" : count(points, "point")}`,
      style: { height: `${(100 * (points ?? 0)) / highest}%` },
      onclick: listener(choose),
    });
  return h(
    "figure.curve",
    {},
    h("figcaption", {}, `Each level's challenge, from 0 to ${highest} points. A striped bar has a problem.`),
    h("div", {}, chapters.map((bars) => h("div", { style: { flex: String(bars.length) } }, bars.map(drawBar)))),
  );
}
