// The first page: ways to start, the folder's files, and the built-in content.

import { capitalise, hint, listener } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { dropTarget, pickFiles } from "../ui/files.js";
import { icon } from "../ui/icons.js";
import { addressOf, startBlank, startFrom, startOver } from "./create.js";
import { allDrafts, isWorkAtRisk } from "./drafts.js";
import { importFiles } from "./import.js";
import { startFromPlace } from "./place.js";
import { thumbnail } from "./thumbnail.js";

/** @import {IconName} from "../ui/icons.js" */
/** @import {Item, Listing} from "./api.js" */

const SHELVES = { map: "Maps", level: "Levels", pack: "Packs", expansion: "Expansions" };
let shelf = "map";

/** @param {Listing} listing */
export function home(listing) {
  const { folder, files, builtins, complete } = listing;
  const shelves = Object.entries(SHELVES).map(([kind, label]) =>
    h("button", { type: "button", role: "tab", "aria-selected": kind === shelf, onclick: listener(() => (shelf = kind)) }, label),
  );
  const unsaved = new Set(allDrafts().flatMap(({ path, gone }) => (gone ? [] : path)));
  const take = (/** @type {File[]} */ given) =>
    given.every(({ type }) => type.startsWith("image/")) ? startOver(given[0], listing) : importFiles(given, listing);
  return h(
    "div.home",
    dropTarget(take),
    h("header", {}, h("img", { src: "icon.svg", alt: "" }), h("div", {}, h("h1", {}, "Gridwright studio"), h("p", {}, folder))),
    h(
      "div.starts",
      {},
      start("city", "Map of a place", "A whole board from a country's name", () => startFromPlace(listing)),
      start("map", "New map", "A blank board, or trace a picture", () => startBlank("map", listing)),
      start("grid", "New level", "A wire puzzle to paint", () => startBlank("level", listing)),
      start("file", "New expansion", "Rules for any map", () => startBlank("expansion", listing)),
      start("upload", "Import", "A spreadsheet, edge list or graph", () => pickFiles({ multiple: true }).then(take)),
    ),
    h("h2", {}, "In this folder"),
    files.length === 0 && hint("Nothing yet. Start above, or copy something built in."),
    isWorkAtRisk() && h("p.fault.warning", { role: "alert" }, "The browser has no room for your unsaved work. Save it soon."),
    !complete && hint("The folder is too large to list in full. Start the studio in a smaller one."),
    h(
      "div.cards",
      {},
      files.map((file) =>
        h(
          "a.card",
          { href: addressOf(file.path) },
          cardFace(file, file.path),
          unsaved.has(file.path) && h("span.status.unsaved", {}, "Unsaved"),
        ),
      ),
    ),
    h("div.shelves", {}, h("h2", {}, "Start from a built-in"), h("nav.tabs", { role: "tablist" }, shelves)),
    h(
      "div.cards",
      {},
      builtins
        .filter(({ kind }) => kind === shelf)
        .map((item) => h("button.card", { type: "button", onclick: () => startFrom(item, listing) }, cardFace(item, item.id))),
    ),
  );
}

/** @param {IconName} name @param {string} title @param {string} detail @param {() => unknown} run */
function start(name, title, detail, run) {
  return h("button.start", { type: "button", onclick: run }, icon(name), h("strong", {}, title), h("span", {}, detail));
}

/** @param {Item} item @param {string} detail */
function cardFace(item, detail) {
  return [
    h("span.thumbnail", {}, thumbnail(item)),
    h("strong", {}, item.name || capitalise(item.kind || "unreadable")),
    h("span", {}, detail),
  ];
}
