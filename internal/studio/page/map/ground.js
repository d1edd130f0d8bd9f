// A map's geography: its outline, and the kinds and bends of its connections.

import { runTask } from "../app/api.js";
import { listOf, textOf } from "../app/json.js";
import { button, capitalise, field, select, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { boxAround, rectOf } from "../ui/geometry.js";
import { complain, tell } from "../ui/overlays.js";

/** @import {Box, Point} from "../ui/geometry.js" */
/** @import {Link} from "./board.js" */
/** @import {MapEditor} from "./editor.js" */
/** @import {Scene} from "./scene.js" */

const KINDS = ["land", "sea", "rail", "air"];

/** Reads "x,y x,y". A text that is half typed gives no points. @param {unknown} text @returns {Point[]} */
export function pointsOf(text) {
  const numbers = textOf(text).split(/[ ,]+/).filter(Boolean).map(Number);
  if (numbers.length % 2 === 1 || !numbers.every(Number.isFinite)) return [];
  return numbers.flatMap((x, i) => (i % 2 === 0 ? { x, y: numbers[i + 1] } : []));
}

/** The shapes of lists of rings, which are long and seldom change. @type {WeakMap<object, {d: string, box: Box}>} */
const shapes = new WeakMap();

/** @param {unknown} value */
function shapeOf(value) {
  const list = listOf(value);
  let shape = shapes.get(list);
  if (!shape) {
    const rings = list.map(pointsOf).filter((ring) => ring.length > 2);
    const d = rings.map((ring) => `M${ring.map(({ x, y }) => `${x} ${y}`).join(" ")}z`).join("");
    shapes.set(list, (shape = { d, box: boxAround(rings.flatMap(extremesOf)) }));
  }
  return shape;
}

/** @param {Point[]} ring */
function extremesOf(ring) {
  const bound = (/** @type {typeof Math.min} */ pick) => ring.reduce((a, b) => ({ x: pick(a.x, b.x), y: pick(a.y, b.y) }));
  return [bound(Math.min), bound(Math.max)];
}

/** The value of "clip-path" that keeps a drawing on the land, if there is any. @param {Scene} scene */
export function onLand({ outline }) {
  return shapeOf(outline?.land).d ? "url(#land)" : undefined;
}

/** The sea ends where the outline does, so that cut-off neighbours do not look like islands. @param {Scene} scene */
export function drawGround({ outline, transform }) {
  const land = shapeOf(outline?.land);
  if (!land.d) return null;
  const { left, top, right, bottom } = land.box;
  const margin = 0.17 * Math.max(right - left, bottom - top);
  const sea = { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
  return h(
    "g.ground",
    {},
    h("clipPath", { id: "land" }, h("path", { d: land.d, transform, "clip-rule": "evenodd" })),
    h(
      "g",
      { transform },
      h("rect.sea", rectOf(sea)),
      ["neighbours", "land", "lakes"].map((part) => h("path", { class: part, d: shapeOf(outline[part]).d })),
    ),
  );
}

/** The class that shows a connection's kind. @param {Link} link */
export function kindClass({ data }) {
  return KINDS.includes(data.kind) ? `by-${data.kind}` : "";
}

/** @param {MapEditor} editor @param {Link} link */
export function courseFields({ actions }, link) {
  const kinds = KINDS.map((kind) => /** @type {[string, string]} */ ([kind, capitalise(kind)]));
  const setKind = (/** @type {string} */ kind) =>
    actions.change("changing a connection's kind", [[link, { kind: kind === "land" && !link.inherited ? undefined : kind }]]);
  const bend = (/** @type {string} */ via) => actions.change("bending a connection", [[link, { via: via.trim() || undefined }]]);
  return [
    field("Drawn as", select(textOf(link.data.kind) || "land", kinds, setKind)),
    field("Bends at", textInput(textOf(link.data.via), bend, { placeholder: "x,y x,y" })),
  ];
}

/** @param {MapEditor} editor */
export function fillButton({ session, board }) {
  const fill = async () => {
    const from = await session.complete();
    const { text, summary } = await runTask("fill", from);
    if (session.current.text !== from.text) return tell("The map changed while it was being filled. Try again.", true);
    if (text !== from.text) session.replace("filling the map", { text });
    tell(`${capitalise(summary)}.`);
  };
  const title = "Adds the regions, connections and costs that the map lacks. Undo takes them away.";
  return board.cities.length > 1 && button("Fill in what is missing", () => fill().catch(complain), { title });
}
