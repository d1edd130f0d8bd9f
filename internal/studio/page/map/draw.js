import { h } from "../ui/dom.js";
import { between, centreOf, clamp, rectOf } from "../ui/geometry.js";
import { NO_COLOR } from "./board.js";
import { drawGround, kindClass, onLand } from "./ground.js";

/** @import {Child} from "../ui/dom.js" */
/** @import {Point} from "../ui/geometry.js" */
/** @import {City, Entry, Region} from "./board.js" */
/** @import {Line, Scene, Spot} from "./scene.js" */

/**
 * @typedef {object} Look
 * @property {(entry: Entry) => string} classOf Such as "selected" or "error".
 * @property {(city: City, radius: number) => Child} [badge] Drawn about the city's centre, in place of its region's letter.
 */

/** @param {Point} p */
function xy({ x, y }) {
  return `${x.toFixed(1)} ${y.toFixed(1)}`;
}

/** Black or white, whichever reads better on a colour. @param {string} color */
export function inkOn(color) {
  const [r, g, b] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return 0.299 * r + 0.587 * g + 0.114 * b > 150 ? "#1d2736" : "#ffffff";
}

/** @param {Scene} scene @param {Region[]} regions @param {Look} look */
export function drawBoard(scene, regions, look) {
  return [
    drawGround(scene),
    h(
      "g.tints",
      { "clip-path": onLand(scene) },
      regions.map((region) => tint(scene, region, look)),
    ),
    h(
      "g",
      {},
      scene.lines.map(({ link, course }) =>
        h("path.link", { class: `${look.classOf(link)} ${kindClass(link)}`.trim(), d: `M${course.map(xy).join("L")}` }),
      ),
    ),
    h(
      "g",
      {},
      scene.lines.map((line) => cost(line, look)),
    ),
    h(
      "g",
      {},
      scene.spots.map((spot) => marker(spot, scene.radius, look)),
    ),
    h(
      "g",
      {},
      scene.spots.map(({ city, label }) => label && h("text.name", { class: look.classOf(city), ...centreOf(label) }, city.name)),
    ),
  ];
}

/**
 * A region's land: one broad stroke through its cities and the connections inside it.
 * @param {Scene} scene
 * @param {Region} region
 * @param {Look} look
 */
function tint({ spots, lines, spacing }, region, look) {
  const dots = spots.filter(({ city }) => city.region === region).map(({ at }) => `M${xy(at)}h0`);
  const inside = lines.filter(({ link }) => link.from.region === region && link.to.region === region);
  const d = [...dots, ...inside.map(({ a, b }) => `M${xy(a)}L${xy(b)}`)].join("");
  return h(
    "g",
    { class: look.classOf(region) },
    h("path", { d, stroke: region.color, "stroke-width": clamp(spacing * 1.1, 16, 84) }),
    h("path", { d: triangles(inside).join(""), fill: region.color }),
  );
}

/**
 * Outlines the triangles that lines enclose, all clockwise, so that the land has no holes.
 * @param {Line[]} lines
 */
function triangles(lines) {
  const ends = lines.flatMap(({ link, a, b }) => [
    { from: link.from, to: link.to, at: b },
    { from: link.to, to: link.from, at: a },
  ]);
  const around = Map.groupBy(ends, ({ from }) => from);
  return lines.flatMap(({ link, a, b }) => {
    const corners = around.get(link.from)?.filter(({ to }) => around.get(link.to)?.some((end) => end.to === to)) ?? [];
    const isClockwise = (/** @type {Point} */ c) => (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x);
    return corners.map(({ at }) => `M${(isClockwise(at) ? [a, b, at] : [b, a, at]).map(xy).join("L")}z`);
  });
}

/** @param {Line} line @param {Look} look */
function cost({ link, label }, look) {
  return (
    label &&
    h("g.cost", { class: look.classOf(link) }, h("rect", { ...rectOf(label), rx: 7.5 }), h("text", centreOf(label), link.cost))
  );
}

/** @param {Spot} spot @param {number} radius @param {Look} look */
function marker({ city, at }, radius, look) {
  const color = city.region?.color ?? NO_COLOR;
  return h(
    "g.city",
    { class: look.classOf(city), transform: `translate(${xy(at)})`, "data-id": city.id },
    h("circle.ring", { r: radius + 4 }),
    h("circle.dot", { r: radius, fill: color }),
    look.badge
      ? look.badge(city, radius)
      : radius >= 7 && h("text", { fill: inkOn(color), "font-size": radius * 1.05 }, city.region?.letter ?? "?"),
  );
}

/**
 * The line of a connection that is being drawn, with the cost that it would get.
 * @param {Point} from
 * @param {Point} to
 * @param {number} price
 */
export function drawRubberBand(from, to, price) {
  const middle = between(from, to);
  return h(
    "g.rubber-band",
    {},
    h("path", { d: `M${xy(from)}L${xy(to)}` }),
    h(
      "g.cost.selected",
      {},
      h("rect", { x: middle.x - 12, y: middle.y - 9, width: 24, height: 18, rx: 9 }),
      h("text", middle, price),
    ),
  );
}
