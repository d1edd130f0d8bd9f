// The price tags on a game's board. None covers a name, a house or another tag.

import { classes, h } from "../ui/dom.js";
import { between, boxAt, centreOf, distance, overlaps, rectOf } from "../ui/geometry.js";

/** @import {Scene, Spot} from "../map/scene.js" */
/** @import {Box} from "../ui/geometry.js" */

/**
 * @typedef {{spot: Spot, cost: number, legal: boolean, isEmpty: boolean}} Price
 * @typedef {Price & {box?: Box}} Tag One without room has no box; zooming in brings it back.
 */

/** A tag fits in the room that a scene leaves for a city of this radius. */
export const LEAST_RADIUS = 9;
const WIDTH = 2 * LEAST_RADIUS;
const HEIGHT = 14;
/** Houses stand out over their city, to so many times its radius. */
const RIM = 1.15;
/** The twelve hours of a clock, with the quarters first. */
const HOURS = [0, 6, 3, 9, 1, 11, 5, 7, 2, 10, 4, 8];

/** The places that touch a city's houses. @param {Spot} spot @param {number} radius */
function boxesBeside({ at }, radius) {
  return HOURS.map((hour) => {
    const [across, down] = [Math.sin((hour * Math.PI) / 6), -Math.cos((hour * Math.PI) / 6)];
    const reach = RIM * radius + 2 + Math.abs(across * WIDTH) / 2 + Math.abs(down * HEIGHT) / 2;
    return boxAt({ x: at.x + across * reach, y: at.y + down * reach }, WIDTH, HEIGHT);
  });
}

/**
 * Lays a tag on an empty city, and beside one with houses. It keeps off a connection's cost where it can.
 * @param {Scene} scene
 * @param {Price[]} prices The earlier ones choose first.
 * @returns {Tag[]}
 */
export function placeTags({ spots, lines, radius }, prices) {
  const taken = spots.flatMap(({ at, label }) => [boxAt(at, 2 * radius, 2 * radius), label ?? []].flat());
  const costs = lines.flatMap(({ label }) => label ?? []);
  const isClear = (/** @type {Box} */ box, /** @type {Box[]} */ others) => !others.some((other) => overlaps(box, other));
  return prices.map((price) => {
    if (price.isEmpty) return { ...price, box: boxAt(price.spot.at, WIDTH, HEIGHT) };
    const free = boxesBeside(price.spot, radius).filter((box) => isClear(box, taken));
    const box = free.find((other) => isClear(other, costs)) ?? free.at(0);
    if (box) taken.push(box);
    return { ...price, box };
  });
}

/** A tag beside a city has a stem, since another city may be as near. @param {Tag} tag @param {number} radius */
export function drawTag({ spot, box, cost, legal, isEmpty }, radius) {
  if (!box) return null;
  const centre = centreOf(box);
  const rim = between(spot.at, centre, (RIM * radius) / distance(spot.at, centre));
  const squeezed = String(cost).length > 2 && { textLength: WIDTH - 2, lengthAdjust: "spacingAndGlyphs" };
  return h(
    "g.price",
    { class: classes({ legal }) },
    !isEmpty && h("path", { d: `M${rim.x} ${rim.y}L${centre.x} ${centre.y}` }),
    h("rect", { ...rectOf(box), rx: 3 }),
    h("text", { ...centre, ...squeezed }, cost),
  );
}
