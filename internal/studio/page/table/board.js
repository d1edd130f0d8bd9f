// The board of a game: its houses, what each city costs, and the route to the one that is pointed at.

import { drawBoard, inkOn } from "../map/draw.js";
import { cityAt, insistOnLabels, sceneOf } from "../map/scene.js";
import { capitalise } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { contains, overlaps } from "../ui/geometry.js";
import { Memo } from "../ui/memo.js";
import { Viewport } from "../ui/viewport.js";
import { PERSON, colorOf } from "./game.js";
import { LEAST_RADIUS, drawTag, placeTags } from "./prices.js";

/** @import {Board, City, Entry} from "../map/board.js" */
/** @import {Scene} from "../map/scene.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Point} from "../ui/geometry.js" */
/** @import {View} from "./game.js" */
/** @import {Tag} from "./prices.js" */
/** @import {Table} from "./table.js" */

export class GameBoard {
  // Placing labels and drawing are slow, and the page is redrawn at each move of the pointer.
  /** @type {Memo<Scene>} */
  #keptScene = new Memo();
  /** @type {Memo<Tag[]>} */
  #keptTags = new Memo();
  /** @type {Memo<Child>} */
  #keptDrawing = new Memo();
  /** The city that one more tap would pick. @type {string | undefined} */
  #tapped;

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
    const { viewport, board } = this;
    return this.#keptScene.of([viewport.transform, viewport.width, viewport.height], () => sceneOf(board, viewport, LEAST_RADIUS));
  }

  /** What the person to move would pay, from the cheapest. */
  get #sites() {
    const { game } = this.table;
    return (game.isMine && game.view?.sites) || [];
  }

  /** The ids of the cities that a legal move names. */
  get #legal() {
    return new Set(this.table.options.flatMap(({ city, refused }) => (refused ? [] : city)));
  }

  get #tags() {
    const scene = this.#scene;
    const { view, isMine } = this.table.game;
    return this.#keptTags.of([scene, view, isMine], () => {
      const legal = this.#legal;
      const spots = new Map(scene.spots.map((spot) => [spot.city.id, spot]));
      const settled = new Set(view?.cities.flatMap(({ id, houses }) => (houses.some(Boolean) ? id : [])));
      const prices = this.#sites.flatMap(({ city, cost }) => {
        const spot = spots.get(city);
        return spot ? { spot, cost, legal: legal.has(city), isEmpty: !settled.has(city) } : [];
      });
      return placeTags(scene, prices);
    });
  }

  /** The id of the city whose tag, houses or name lie at a point. @param {Point} at */
  #cityAt(at) {
    const tag = this.#tags.find(({ box }) => box && contains(box, at));
    return (tag?.spot.city ?? cityAt(this.#scene, at))?.id;
  }

  /** The id of the city whose route is shown. */
  get #pointed() {
    const { table, viewport } = this;
    return (viewport.pointer && this.#cityAt(viewport.pointer)) ?? table.pointed ?? table.game.advice?.city;
  }

  /** A finger cannot hover, so its first tap only shows the price. @param {Point} at @param {string} pointer */
  #click(at, pointer) {
    const { table } = this;
    const city = this.#cityAt(at);
    const isFirstTap = pointer === "touch" && table.pointed !== city;
    table.pointed = city;
    this.#tapped = isFirstTap ? city : undefined;
    const option = city && table.options.find((other) => other.city === city);
    if (option && !isFirstTap) table.pick(option);
  }

  /** @param {View} view */
  view(view) {
    const { viewport } = this;
    const pointed = this.#pointed;
    const drawing = viewport.width > 0 && this.#keptDrawing.of([this.#tags, pointed], () => this.#draw(view, pointed));
    return viewport.view({ "aria-label": "The board", class: "game" }, drawing);
  }

  /** @param {View} view @param {string | undefined} pointed */
  #draw(view, pointed) {
    const { cities, links, regions } = this.board;
    const route = this.#sites.find(({ city }) => city === pointed)?.route ?? [];
    const isStep = (/** @type {City[]} */ ...ends) => {
      const [a, b] = ends.map(({ id }) => route.indexOf(id));
      return Math.min(a, b) >= 0 && Math.abs(a - b) === 1;
    };
    const steps = new Set(links.flatMap(({ from, to, key }) => (isStep(from, to) ? key : [])));
    const selected = new Set([...steps, cities.find(({ id }) => id === pointed)?.key]);
    const fresh = this.#fresh(view);
    const classOf = (/** @type {Entry} */ entry) =>
      classes({ selected: selected.has(entry.key), hovered: entry.list === "cities" && fresh.has(entry.data.id) });
    const badge = (/** @type {City} */ city, /** @type {number} */ radius) => houses(view, city, radius);

    // A city that can be picked is ringed unless its tag says so.
    const scene = this.#sceneWith(steps);
    const legal = this.#legal;
    const tagged = new Set(this.#tags.flatMap(({ spot, box }) => (box ? spot : [])));
    const rings = scene.spots
      .filter((spot) => legal.has(spot.city.id) && !tagged.has(spot))
      .map(({ at }) => h("circle.open-city", { cx: at.x, cy: at.y, r: scene.radius + 4 }));
    const tags = this.#tags.map((tag) => drawTag(tag, scene.radius));
    return h("g", {}, drawBoard(scene, regions, { classOf, badge }), h("g", {}, rings), h("g", {}, tags));
  }

  /**
   * The scene with the costs of a route, and without those that lie under a tag.
   * Where every connection is free, their costs would only crowd the board.
   * @param {Set<string>} steps The keys of the route's connections.
   */
  #sceneWith(steps) {
    const boxes = this.#tags.flatMap(({ box }) => box ?? []);
    const isFree = this.board.links.every(({ cost }) => cost === 0);
    const lines = this.#scene.lines.map(({ label, ...line }) => {
      const isShown = label && !isFree && !boxes.some((box) => overlaps(box, label));
      return { ...line, label: isShown ? label : undefined };
    });
    const scene = { ...this.#scene, lines };
    if (!isFree) insistOnLabels(scene, (key) => steps.has(key));
    return scene;
  }

  /** The cities of the last move, and of the bots' moves that led to it. @param {View} view */
  #fresh(view) {
    const { log, seats } = this.table.game;
    const own = log.findLastIndex(({ player }, i) => i <= view.at && seats[player - 1] === PERSON);
    return new Set(log.slice(own < 0 ? view.at : own, view.at + 1).map(({ city }) => city));
  }

  /** Says what there is to know of the city that is pointed at, if any is. */
  aboutCity() {
    const id = this.#pointed;
    const city = this.board.cities.find((other) => other.id === id);
    if (!city) return undefined;
    const site = this.#sites.find((other) => other.city === id);
    const option = this.table.options.find((other) => other.city === id);
    const parts = [
      site && `It costs ${site.cost}${site.way && `,${site.way}`}.`,
      option?.refused && `${capitalise(option.refused)}.`,
      option && !option.refused && this.#tapped === id && "Tap again to pick it.",
    ];
    return h("p.about-city", {}, h("strong", {}, `${city.name}.`), " ", parts.filter(Boolean).join(" "));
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
