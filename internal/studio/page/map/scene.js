// Where everything on a board lies on the screen, for drawing it and for finding what is under the pointer.

import { between, boxAround, boxAt, clamp, contains, distance, distanceToSegment, overlaps } from "../ui/geometry.js";
import { pointsOf } from "./ground.js";

/** @import {Box, Point} from "../ui/geometry.js" */
/** @import {Viewport} from "../ui/viewport.js" */
/** @import {Board, City, Link} from "./board.js" */

/**
 * A label without room has no box; zooming in brings it back.
 * @typedef {{city: City, at: Point, label?: Box}} Spot
 * @typedef {{link: Link, a: Point, b: Point, course: Point[], label?: Box}} Line
 * @typedef {{spots: Spot[], lines: Line[], radius: number, spacing: number, outline: any, transform: string}} Scene
 */

const NAME_HEIGHT = 14;
const COST_HEIGHT = 15;
/** Past this many things in view, labels would be neither readable nor quick. */
const MOST_LABELLED = 700;
const SIDES = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [0.75, 0.75],
  [-0.75, 0.75],
  [0.75, -0.75],
  [-0.75, -0.75],
];

const ruler = document.createElement("canvas").getContext("2d");
/** @type {Map<string, number>} */
const widths = new Map();

/** @param {string} name */
function widthOf(name) {
  if (ruler && !widths.has(name)) {
    ruler.font = `600 11.5px ${getComputedStyle(document.body).fontFamily}`;
    widths.set(name, ruler.measureText(name).width + 2);
  }
  return widths.get(name) ?? 0;
}

/** @param {Board} board @param {Viewport} viewport @param {number} [least] The smallest radius of a city. @returns {Scene} */
export function sceneOf(board, viewport, least = 4) {
  const spacing = board.spacing === undefined ? 80 : board.spacing * viewport.scale;
  const radius = clamp(spacing * 0.19, least, 12);
  const view = boxAt({ x: viewport.width / 2, y: viewport.height / 2 }, viewport.width + 200, viewport.height + 200);
  const spots = board.cities.map((city) => ({ city, at: viewport.toScreen(city) })).filter(({ at }) => contains(view, at));
  const lines = board.links
    .map((link) => {
      const course = [link.from, ...pointsOf(link.data.via), link.to].map((p) => viewport.toScreen(p));
      return { link, a: course[0], b: course[course.length - 1], course };
    })
    .filter(({ course }) => overlaps(view, boxAround(course)));
  const scene = { spots, lines, radius, spacing, outline: board.outline, transform: viewport.transform };
  if (spots.length + lines.length <= MOST_LABELLED) placeLabels(scene, Math.max(1.7 * radius, 2 * least), viewport.screen);
  return scene;
}

/** @param {Spot} spot @param {number} radius */
function nameBoxes({ city, at }, radius) {
  const width = widthOf(city.name);
  const [across, down] = [radius + 2 + width / 2, radius + 2 + NAME_HEIGHT / 2];
  return SIDES.map(([x, y]) => boxAt({ x: at.x + x * across, y: at.y + y * down }, width, NAME_HEIGHT));
}

/** @param {Line} line @param {number[]} shares */
function costBoxes({ link, course }, shares) {
  const [a, b] = course.slice(Math.floor(course.length / 2) - 1);
  return shares.map((share) => boxAt(between(a, b, share), Math.max(COST_HEIGHT, 6 + 6 * String(link.cost).length), COST_HEIGHT));
}

/**
 * Gives each label the first of its possible places that is still free.
 * @param {Scene} scene
 * @param {number} room The side of the square that is left for each city.
 * @param {Box} screen
 */
function placeLabels({ spots, lines, radius }, room, screen) {
  const taken = spots.map(({ at }) => boxAt(at, room, room));
  const claim = (/** @type {Box[]} */ choices) => {
    const free = choices.find((box) => !taken.some((other) => overlaps(box, other)));
    if (free) taken.push(free);
    return free;
  };

  // Names come first, but keep off the screen's sides and the middle of the connections where they can.
  const middles = lines.flatMap((line) => costBoxes(line, [0.5]));
  for (const spot of spots) {
    const reach = boxAt(spot.at, 2 * (radius + 2 + widthOf(spot.city.name)), 2 * (radius + 2 + NAME_HEIGHT));
    const near = middles.filter((middle) => overlaps(reach, middle));
    const covered = (/** @type {Box} */ box) => near.filter((middle) => overlaps(box, middle)).length;
    const isCut = (/** @type {Box} */ box) => contains(screen, spot.at) && (box.left < screen.left || box.right > screen.right);
    spot.label = claim(
      nameBoxes(spot, radius)
        .map((box) => ({ box, harm: isCut(box) ? middles.length + 1 : covered(box) }))
        .sort((a, b) => a.harm - b.harm)
        .map(({ box }) => box),
    );
  }
  for (const line of lines) line.label = claim(costBoxes(line, [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74]));
}

/**
 * Gives labels to the entries that matter most just now, even on top of others.
 * @param {Scene} scene
 * @param {(key: string) => boolean} matters
 */
export function insistOnLabels({ spots, lines, radius }, matters) {
  for (const spot of spots) if (matters(spot.city.key)) spot.label ??= nameBoxes(spot, radius)[0];
  for (const line of lines) if (matters(line.link.key)) line.label ??= costBoxes(line, [0.5])[0];
}

/** @param {Scene} scene @param {Point} p */
export function cityAt({ spots, radius }, p) {
  const near = spots.filter(({ at }) => distance(at, p) <= Math.max(radius + 3, 9));
  const spot =
    near.sort((a, b) => distance(a.at, p) - distance(b.at, p))[0] ?? spots.find(({ label }) => label && contains(label, p));
  return /** @type {City | undefined} */ (spot?.city);
}

/** @param {Scene} scene @param {Point} p */
export function linkAt({ lines }, p) {
  const line =
    lines.find(({ label }) => label && contains(label, p)) ??
    lines.find(({ course }) => course.slice(1).some((to, i) => distanceToSegment(p, course[i], to) <= 5));
  return line?.link;
}
