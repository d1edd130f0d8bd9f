// Starting a whole map from the name of a place.

import { field, hint, withText } from "../ui/controls.js";
import { h, redraw } from "../ui/dom.js";
import { complain, openDialog } from "../ui/overlays.js";
import { runTask } from "./api.js";
import { askName } from "./create.js";

/** @import {Listing} from "./api.js" */

/** @type {{names: string[], credit: string}} */
let atlas = { names: [], credit: "" };

/** @param {Listing} listing */
export function startFromPlace(listing) {
  let place = "";
  let cities = "42";
  const learn = (/** @type {typeof atlas} */ answer) => {
    atlas = answer;
    redraw();
  };
  if (atlas.names.length === 0) runTask("places", {}).then(learn, complain);
  openDialog({
    title: "Map of a place",
    action: "Make the board",
    body: () => [
      field(
        "Place",
        h("input", {
          type: "text",
          autofocus: true,
          mount: (/** @type {HTMLInputElement} */ input) => input.setAttribute("list", "places"),
          value: place,
          oninput: withText((text) => (place = text)),
        }),
      ),
      h(
        "datalist",
        { id: "places" },
        atlas.names.toSorted().map((value) => h("option", { value })),
      ),
      field(
        "Cities",
        h("input", { type: "number", required: true, value: cities, oninput: withText((text) => (cities = text)) }),
      ),
      hint("Give a country, several with commas between them, or a box as south, west, north, east in degrees."),
      hint("Leave it empty for an invented land."),
      hint(atlas.credit),
    ],
    submit: async (signal) => {
      const seed = Math.floor(Math.random() * 2 ** 32);
      const { text, name, notes } = await runTask("place", { place, cities: Number(cities), seed }, { signal });
      const said = (notes ?? []).map((/** @type {string} */ note) => hint(`Note: ${note}.`));
      askName(`Map of ${name}`, name, { text }, listing, said);
    },
  });
}
