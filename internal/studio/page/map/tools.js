// What a press on the board does with each tool.

import { between, boxAround, contains, distance, distanceToSegment } from "../ui/geometry.js";
import { cityAt, linkAt } from "./scene.js";

/** @import {Point} from "../ui/geometry.js" */
/** @import {IconName} from "../ui/icons.js" */
/** @import {Gesture} from "../ui/viewport.js" */
/** @import {City} from "./board.js" */
/** @import {MapEditor} from "./editor.js" */

/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {IconName} icon
 * @property {string} key
 * @property {string} hint
 * @property {(editor: MapEditor, at: Point, event: PointerEvent) => Gesture | undefined} press
 */

/** @satisfies {Record<string, Tool>} */
export const TOOLS = {
  select: {
    label: "Select and move",
    icon: "select",
    key: "V",
    press: select,
    hint: "Drag a city to move it. Double-click a name or cost to change it. Shift selects several.",
  },
  city: {
    label: "Add cities",
    icon: "city",
    key: "C",
    press: addCity,
    hint: "Click to place a city, and type its name.",
  },
  connect: {
    label: "Connect cities",
    icon: "connect",
    key: "L",
    press: connect,
    hint: "Drag from one city to another, then take the suggested cost or type your own.",
  },
  paint: {
    label: "Paint regions",
    icon: "paint",
    key: "R",
    press: paint,
    hint: "Click or sweep over cities. The keys 1 to 9 pick the region.",
  },
  picture: {
    label: "Place the picture",
    icon: "picture",
    key: "B",
    press: (editor, at, event) => editor.backdrop.press(at, event),
    hint: "Drag the picture to move it, a corner to scale it, or the round handle to turn it.",
  },
};

/** @type {Tool["press"]} */
function select(editor, at, { shiftKey }) {
  const { scene, selection } = editor;
  const city = cityAt(scene, at);
  const hit = city ?? linkAt(scene, at);
  if (!hit) return shiftKey ? lasso(editor, at) : { click: () => editor.select([]) };
  if (shiftKey) return { click: () => selection.delete(hit.key) || selection.add(hit.key) };
  const click = () => editor.select([hit.key]);
  return city ? { ...move(editor, city, at), click } : { click };
}

/** @param {MapEditor} editor @param {City} city @param {Point} start @returns {Gesture} */
function move(editor, city, start) {
  if (!editor.selection.has(city.key)) editor.select([city.key]);
  const edits = (/** @type {Point} */ at) => {
    const { scale } = editor.viewport;
    return editor.actions.moves(editor.selectedCities, { x: (at.x - start.x) / scale, y: (at.y - start.y) / scale });
  };
  const cancel = () => (editor.preview = undefined);
  return {
    cancel,
    drag: (at) => (editor.preview = () => edits(at)),
    drop: (at) => {
      cancel();
      editor.session.edit("moving", edits(at));
    },
  };
}

/** @param {MapEditor} editor @param {Point} start @returns {Gesture} */
function lasso(editor, start) {
  const before = [...editor.selection];
  const drop = () => (editor.lasso = undefined);
  const drag = (/** @type {Point} */ at) => {
    const box = (editor.lasso = boxAround([start, at]));
    editor.select([...before, ...editor.scene.spots.filter((spot) => contains(box, spot.at)).map((spot) => spot.city.key)]);
  };
  return { drag, drop, cancel: drop };
}

/** @type {Tool["press"]} */
function addCity(editor, at) {
  // Only the dot counts, or a name would stand in the way of the next city.
  const spot = editor.scene.spots.find((other) => distance(other.at, at) <= editor.scene.radius + 2);
  if (spot) return move(editor, spot.city, at);
  const gesture = {};
  return { click: () => editor.ask(editor.actions.addCity(editor.viewport.toPlane(at), gesture), gesture) };
}

/** Joins two cities by a drag, or by a click on each. @type {Tool["press"]} */
function connect(editor, start) {
  const [earlier, city] = [editor.connecting, cityAt(editor.scene, start)];
  const cancel = () => (editor.connecting = undefined);
  const finish = (/** @type {Point} */ at) => {
    const [from, to] = [editor.board.cities.find(({ key }) => key === editor.connecting), cityAt(editor.scene, at)];
    const gesture = {};
    cancel();
    if (from && to && from.id !== to.id) editor.ask(editor.actions.connect(from, to, gesture), gesture);
  };
  if (!city) {
    const link = linkAt(editor.scene, start);
    return { click: () => (link && !earlier ? editor.ask(link.key) : cancel()) };
  }
  editor.connecting = earlier ?? city.key;
  return { drag: () => (editor.connecting = city.key), drop: finish, click: (at) => earlier && finish(at), cancel };
}

/** @type {Tool["press"]} */
function paint(editor, start) {
  if (!editor.brush) editor.actions.addRegion();
  const stroke = {};
  let last = start;
  const drag = (/** @type {Point} */ at) => {
    const { spots, radius } = editor.scene;
    const touched = spots.filter((spot) => distanceToSegment(spot.at, last, at) <= radius + 6).map((spot) => spot.city);
    editor.actions.paint(touched, editor.brush, stroke);
    last = at;
  };
  drag(start);
  return { drag };
}

/**
 * Where the field for a city's name or a connection's cost goes.
 * @param {City | import("./board.js").Link} entry
 */
export function anchorOf(entry) {
  return "from" in entry ? between(entry.from, entry.to) : entry;
}
