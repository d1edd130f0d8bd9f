// A map's geography: its outline, and the kinds and bends of its connections.

import { runTask } from "../app/api.js";
import { listOf, textOf } from "../app/json.js";
import { button, capitalise, field, select, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { complain, tell } from "../ui/overlays.js";

/** @import {Point} from "../ui/geometry.js" */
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

/** The paths of lists of rings, which are long and seldom change. @type {WeakMap<object, string>} */
const paths = new WeakMap();

/** @param {unknown} rings */
function pathOf(rings) {
  const list = listOf(rings);
  if (!paths.has(list)) {
    const shapes = list.map(pointsOf).filter((ring) => ring.length > 2);
    paths.set(list, shapes.map((ring) => `M${ring.map(({ x, y }) => `${x} ${y}`).join(" ")}z`).join(""));
  }
  return paths.get(list);
}

/** @param {Scene} scene */
export function drawGround({ outline, transform }) {
  if (!pathOf(outline?.land)) return null;
  return h(
    "g.ground",
    {},
    h("rect.sea", { width: "100%", height: "100%" }),
    h(
      "g",
      { transform },
      ["neighbours", "land", "lakes"].map((part) => h("path", { class: part, d: pathOf(outline[part]) })),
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
