// The plant market and the fuel tracks. Each thing on them is a button for the move that names it.

import { capitalise, count, hint, listener, section } from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { cardFace, token } from "./pieces.js";

/** @import {View} from "./game.js" */
/** @import {Table} from "./table.js" */

/** More tokens than this on one price are shown as a number. */
const MOST_DRAWN = 4;

/** @param {Table} table @param {View} view */
export function plantMarket(table, view) {
  const card = (/** @type {import("./game.js").Plant} */ plant) => {
    const option = table.options.find(({ kind, plant: name }) => kind === "offer" && name === plant.name);
    const picked = plant.name === (view.auction?.plant ?? table.offer?.plant);
    return h(
      option ? "button.plant-card" : "span.plant-card",
      {
        key: plant.name,
        class: classes({ future: !plant.current, picked, refused: option?.refused }),
        title: option?.refused && capitalise(option.refused),
        onclick: option && listener(() => table.pick(option)),
      },
      cardFace(plant),
      plant.discounted && h("em", { title: "Its minimum bid is lowered" }, "discount"),
    );
  };
  const future = view.market.filter(({ current }) => !current);
  return section(
    ["Plants on offer", h("span.hint", {}, `${count(view.stack, "card")} in the stack`)],
    h("div.plants.market", {}, view.market.filter(({ current }) => current).map(card)),
    future.length > 0 && [hint("To come"), h("div.plants.market", {}, future.map(card))],
  );
}

/** @param {Table} table @param {View} view */
export function fuelMarket(table, view) {
  const severalMarkets = view.tracks.some(({ market }) => market !== view.tracks[0].market);
  const tracks = view.tracks.map(({ market, fuel, prices, capacity }) => {
    const option = table.options.find((other) => other.fuel === fuel && other.market === market);
    const spaces = [...Map.groupBy(prices, (price) => price)].map(([price, { length }]) =>
      h(
        "span.space",
        {},
        h("span", {}, length > MOST_DRAWN ? [token(fuel), length] : Array.from({ length }, () => token(fuel))),
        price,
      ),
    );
    return h(
      option ? "button.track" : "div.track",
      {
        class: classes({ refused: option?.refused }),
        title: option?.refused ? capitalise(option.refused) : `${prices.length} of ${capacity} on sale`,
        "aria-label": option && `${option.label} for ${option.cost}`,
        onclick: option && listener(() => table.pick(option)),
      },
      h("span.track-name", {}, capitalise(fuel), severalMarkets && h("small", {}, market)),
      h("span.spaces", {}, spaces.length > 0 ? spaces : "none on sale"),
    );
  });
  return section("Fuel and its prices", h("div.tracks", {}, tracks));
}
