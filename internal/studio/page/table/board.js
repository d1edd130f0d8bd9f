// The board of a game: its houses, what each city costs, and the route to the one that is pointed at.

import { drawBoard, inkOn } from "../map/draw.js";
import { cityAt, insistOnLabels, sceneOf } from "../map/scene.js";
import { capitalise } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { Viewport } from "../ui/viewport.js";
import { PERSON, colorOf } from "./game.js";

/** @import {Board, City, Entry} from "../map/board.js" */
/** @import {Scene} from "../map/scene.js" */
/** @import {View} from "./game.js" */
/** @import {Table} from "./table.js" */

export class GameBoard {
  /** Placing labels is slow, so a scene is kept while the view stays. @type {{key: string, scene: Scene} | undefined} */
  #placed;

  /** @param {Table} table @param {Board} board @param {View} view */
  constructor(table, board, view) {
    this.table = table;
    const zone = new Set(view.cities.map(({ id }) => id));
    const cities = board.cities.filter(({ id }) => zone.has(id));
    const links = board.links.filter(({ from, to }) => zone.has(from.id) && zone.has(to.id));
    this.board = { ...board, cities, links };
    this.viewport = new Viewport({
      extent: () => cities,
      press: (at, { pointerType }) => ({ click: () => this.#click(at, pointerType) }),
      sides: 44,
      bars: 22,
    });
  }

  get #scene() {
    const { viewport } = this;
    const key = [viewport.transform, viewport.width, viewport.height].join();
    if (this.#placed?.key !== key) this.#placed = { key, scene: sceneOf(this.board, viewport, 9) };
    return this.#placed.scene;
  }

  /** A finger cannot hover, so its first tap only shows the price. @param {import("../ui/geometry.js").Point} at @param {string} pointer */
  #click(at, pointer) {
    const { table } = this;
    const [city, before] = [cityAt(this.#scene, at), table.pointed];
    table.pointed = city?.id;
    const option = city && table.options.find((other) => other.city === city.id);
    if (option && (pointer !== "touch" || before === city.id)) table.pick(option);
  }

  /** @param {View} view */
  view(view) {
    const { table, viewport } = this;
    const { game } = table;
    const placed = this.#scene;
    const scene = { ...placed, spots: placed.spots.map((spot) => ({ ...spot })), lines: placed.lines.map((line) => ({ ...line })) };
    const pointed = (viewport.pointer && cityAt(scene, viewport.pointer)?.id) ?? table.pointed ?? game.advice?.city;
    const sites = new Map((game.isMine ? view.sites : []).map((site) => [site.city, site]));
    const route = sites.get(pointed ?? "")?.route ?? [];
    const isStep = (/** @type {City[]} */ ...ends) => {
      const [a, b] = ends.map(({ id }) => route.indexOf(id));
      return Math.min(a, b) >= 0 && Math.abs(a - b) === 1;
    };
    const steps = this.board.links.filter(({ from, to }) => isStep(from, to));
    const selected = new Set([...steps, ...this.board.cities.filter(({ id }) => id === pointed)].map(({ key }) => key));
    insistOnLabels(scene, (key) => selected.has(key));
    const fresh = this.#fresh(view);
    const classOf = (/** @type {Entry} */ entry) =>
      classes({ selected: selected.has(entry.key), hovered: entry.list === "cities" && fresh.has(entry.data.id) });
    const legal = new Set(table.options.flatMap(({ city, refused }) => (refused ? [] : city)));
    const badge = (/** @type {City} */ city, /** @type {number} */ radius) => houses(view, city, radius);
    const taken = new Set(view.cities.filter(({ houses }) => houses.some(Boolean)).map(({ id }) => id));
    const prices = scene.spots.map((spot) => {
      const { id } = spot.city;
      return price(spot, sites.get(id)?.cost, legal.has(id), taken.has(id) ? scene.radius + 7 : 0);
    });
    const drawing = drawBoard(scene, this.board.regions, { classOf, badge });
    return [
      viewport.view({ "aria-label": "The board", class: "game" }, drawing, h("g", {}, prices)),
      this.#aboutCity(pointed, sites.get(pointed ?? "")),
    ];
  }

  /** The cities of the last move, and of the bots' moves that led to it. @param {View} view */
  #fresh(view) {
    const { log, seats } = this.table.game;
    const own = log.findLastIndex(({ player }, i) => i <= view.at && seats[player - 1] === PERSON);
    return new Set(log.slice(own < 0 ? view.at : own, view.at + 1).map(({ city }) => city));
  }

  /** @param {string | undefined} id @param {import("./game.js").Site | undefined} site */
  #aboutCity(id, site) {
    const city = this.board.cities.find((other) => other.id === id);
    const refused = this.table.options.find((option) => option.city === id)?.refused;
    const parts = [site && `It costs ${site.cost}${site.way && `,${site.way}`}.`, refused && `${capitalise(refused)}.`];
    return city && h("div.stage-hint.about-city", {}, h("strong", {}, `${city.name}.`), " ", parts.filter(Boolean).join(" "));
  }
}

/** A city's house spaces, in a ring. @param {View} view @param {City} city @param {number} radius */
function houses(view, city, radius) {
  const { houses = [], open = 0, marked_by } = view.cities.find(({ id }) => id === city.id) ?? {};
  const size = Math.max(radius * 0.62, 5.5);
  const spaces = houses.map((player, slot) => {
    const [turn, reach] = [(2 * Math.PI * slot) / houses.length, houses.length > 1 ? size * 1.1 : 0];
    const [x, y, color] = [Math.sin(turn) * reach, -Math.cos(turn) * reach, colorOf(view, player)];
    if (player === 0) return slot < open && h("circle.free-space", { cx: x, cy: y, r: size * 0.5 });
    const mark = player < 0 ? "×" : view.players[player - 1]?.trust ? "T" : player;
    return h(
      "g.house",
      {},
      h("circle", { cx: x, cy: y, r: size, fill: color }),
      h("text", { x, y, fill: inkOn(color), "font-size": size * 1.35 }, mark),
    );
  });
  return [marked_by !== undefined && h("circle.marked", { r: radius + 2, stroke: colorOf(view, marked_by) }), spaces];
}

/**
 * A city's price. It lies on an empty city, and else clear of the houses and of the name.
 * @param {import("../map/scene.js").Spot} spot
 * @param {number | undefined} cost
 * @param {boolean} legal
 * @param {number} aside
 */
function price({ at, label }, cost, legal, aside) {
  if (cost === undefined) return legal && h("circle.open-city", { cx: at.x, cy: at.y, r: 15 });
  const width = 8 + 6.5 * String(cost).length;
  const y = label && label.bottom < at.y ? at.y + aside : at.y - aside * 1.15;
  return h(
    "g.price",
    { class: classes({ legal }), transform: `translate(${at.x} ${y})` },
    h("rect", { x: -width / 2, y: -7.5, width, height: 15, rx: 3 }),
    h("text", {}, cost),
  );
}
