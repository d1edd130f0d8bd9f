// The Board panel: what is selected, or else the map as a whole.

import { aboutSection } from "../app/about.js";
import { knownIDs } from "../app/ids.js";
import { Form } from "../rules/form.js";
import {
  button,
  count,
  field,
  figures,
  hint,
  iconButton,
  listener,
  numberInput,
  row,
  section,
  select,
  textInput,
  withText,
} from "../ui/controls.js";
import { classes, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { complain } from "../ui/overlays.js";
import { linksAt } from "./board.js";
import { suggestCost } from "./cost.js";
import { inkOn } from "./draw.js";
import { courseFields, fillButton } from "./ground.js";

/** @import {City, Link, Region} from "./board.js" */
/** @import {MapEditor} from "./editor.js" */

/** The fields of a city that have controls of their own; the schema supplies the rest. */
const PLAIN_FIELDS = ["id", "name", "region", "x", "y"];

/** @param {MapEditor} editor */
export function inspector(editor) {
  const { selectedCities: cities, selectedLinks: links } = editor;
  const keyed = (/** @type {unknown} */ key, /** @type {import("../ui/dom.js").Child} */ view) => h("div", { key }, view);
  if (editor.tool === "picture") return keyed("picture", editor.backdrop.panel());
  if (cities.length + links.length > 1) return keyed("several", severalPanel(editor, cities, links));
  if (cities.length === 1) return keyed(editor.actions.lineOf(cities[0].key), cityPanel(editor, cities[0]));
  if (links.length === 1) return keyed(links[0].key, linkPanel(editor, links[0]));
  return keyed("map", [summary(editor), regionList(editor), editor.backdrop.panel(), aboutSection(editor.session)]);
}

/** @param {Region} region */
export function regionChip({ color, letter }) {
  return h("span.chip", { style: { background: color, color: inkOn(color) } }, letter);
}

/** @param {MapEditor} editor */
function summary(editor) {
  const { board, actions } = editor;
  const { cities, links } = board;
  const meanCost = links.reduce((sum, link) => sum + link.cost, 0) / links.length;
  return section(
    "Board",
    figures({ Cities: cities.length, Connections: links.length, "Mean cost": links.length > 0 ? meanCost.toFixed(1) : "–" }),
    fillButton(editor),
    links.length > 0 &&
      button("Arrange from the connections", () => actions.arrange().catch(complain), {
        title: "Moves every city. Undo brings them back.",
      }),
  );
}

/** @param {MapEditor} editor */
function regionList(editor) {
  const { board, actions } = editor;
  const rows = board.regions.map((region) => {
    const cities = board.cities.filter((city) => city.region === region);
    const recolor = withText((color) => actions.change("changing a colour", [[region, { color }]], region.key));
    return h(
      "li.region",
      {
        key: actions.lineOf(region.key),
        class: classes({ current: region === editor.brush }),
        onclick: listener(() => (editor.brushKey = region.key)),
      },
      h(
        "label.swatch",
        { title: "Change the colour" },
        regionChip(region),
        h("input", { type: "color", "aria-label": "Colour", value: region.color, oninput: recolor }),
      ),
      textInput(region.name, (name) => actions.rename(region, name), { "aria-label": `Name of region ${region.letter}` }),
      button(count(cities.length, "city", "cities"), () => editor.select(cities.map(({ key }) => key)), {
        class: "quiet",
        title: "Select them",
      }),
      iconButton("trash", `Delete ${region.name}`, () => actions.erase([region])),
    );
  });
  const { brush } = editor;
  return section(
    ["Regions", iconButton("plus", "Add a region (N)", () => actions.addRegion())],
    h("ul.regions", {}, rows),
    brush
      ? idField(editor, brush, `Id of region ${brush.letter}`)
      : hint("Players choose their zone from the regions. Most boards have six, of seven cities each."),
  );
}

/** @param {MapEditor} editor @param {City | Region} entry @param {string} label */
function idField({ actions }, entry, label) {
  const title = entry.inherited ? "It comes from the map that this one extends." : "Connections and rules follow a change.";
  const suggested = knownIDs(entry.name)?.entry ?? "";
  return field(
    label,
    row(
      textInput(entry.id, (id) => actions.setID(entry, id.trim()), {
        key: actions.lineOf(entry.key),
        class: "code",
        title,
        disabled: entry.inherited !== undefined,
        "aria-label": label,
      }),
      !entry.inherited &&
        suggested !== "" &&
        suggested !== entry.id &&
        iconButton("reset", `Use "${suggested}"`, () => actions.setID(entry, suggested)),
    ),
  );
}

/** @param {MapEditor} editor @param {City[]} cities */
function regionField({ board, actions }, cities) {
  const ids = new Set(cities.map((city) => city.data.region ?? ""));
  const options = [["", "None"], ...board.regions.map(({ id, name, letter }) => [id, `${letter} · ${name}`])];
  const paint = (/** @type {string} */ id) => actions.paint(cities, board.regions.find((region) => region.id === id));
  return field("Region", select(ids.size === 1 ? String([...ids][0]) : "Several", options, paint));
}

/** @param {MapEditor} editor @param {Link} link */
function costInput({ actions }, link) {
  const commit = (/** @type {number | undefined} */ cost) => cost !== undefined && actions.setCost(link, cost);
  return numberInput(link.data.cost, commit, { min: 0, "aria-label": `Cost from ${link.from.name} to ${link.to.name}` });
}

/** @param {MapEditor} editor @param {string} title */
function heading(editor, title) {
  const erase = () => editor.actions.erase([...editor.selectedCities, ...editor.selectedLinks]);
  return [
    title,
    iconButton("trash", "Delete (Delete)", erase),
    iconButton("close", "Back to the whole map (Escape)", () => editor.select([])),
  ];
}

/** @param {MapEditor} editor @param {City} city */
function cityPanel(editor, city) {
  const { board, actions, schema } = editor;
  const place = (/** @type {"x" | "y"} */ axis) => {
    const commit = (/** @type {number | undefined} */ n) =>
      n !== undefined && actions.place(city, { x: city.x, y: city.y, [axis]: n });
    return numberInput(city.data[axis], commit, { step: "any", placeholder: "automatic", "aria-label": axis });
  };
  const links = linksAt(board, city);
  const far = (/** @type {Link} */ link) => (link.from === city ? link.to : link.from);
  const strangers = board.cities.filter((other) => other.id !== city.id && !links.some((link) => far(link) === other));
  const form = new Form(schema, board);
  const extras = Object.entries(schema.definition("city").properties).filter(([key]) => !PLAIN_FIELDS.includes(key));
  return [
    section(
      heading(editor, "City"),
      field(
        "Name",
        textInput(city.name, (name) => actions.rename(city, name)),
      ),
      idField(editor, city, "Id"),
      regionField(editor, [city]),
      field("Position", row(place("x"), place("y"))),
    ),
    section(
      "Connections",
      h(
        "ul.links",
        {},
        links.map((link) =>
          h(
            "li",
            { key: link.key },
            button(far(link).name, () => editor.select([far(link).key]), { class: "quiet" }),
            costInput(editor, link),
            iconButton("trash", `Delete the connection to ${far(link).name}`, () => actions.erase([link])),
          ),
        ),
      ),
      select(
        "",
        [["", "Connect to…"], ...strangers.map((other) => [other.key, other.name])],
        (key) => strangers.filter((other) => other.key === key).forEach((other) => actions.connect(city, other, undefined)),
        { "aria-label": "Connect to" },
      ),
    ),
    section(
      "Special",
      extras.map(([key, part]) =>
        form.optional(key, part, city.data[key], (value) => actions.change("changing a city", [[city, { [key]: value }]])),
      ),
    ),
  ];
}

/** @param {MapEditor} editor @param {Link} link */
function linkPanel(editor, link) {
  const others = { ...editor.board, links: editor.board.links.filter((other) => other !== link) };
  const suggested = suggestCost(others, link.from, link.to);
  const end = (/** @type {City} */ city) => button(city.name, () => editor.select([city.key]));
  return section(
    heading(editor, "Connection"),
    row(end(link.from), icon("connect"), end(link.to)),
    field("Cost", costInput(editor, link)),
    hint(`At the rate of the other connections, this length costs ${suggested}.`),
    suggested !== link.cost && button(`Use ${suggested}`, () => editor.actions.setCost(link, suggested)),
    courseFields(editor, link),
  );
}

/** @param {MapEditor} editor @param {City[]} cities @param {Link[]} links */
function severalPanel(editor, cities, links) {
  const parts = [
    cities.length > 0 && count(cities.length, "city", "cities"),
    links.length > 0 && count(links.length, "connection"),
  ];
  return section(
    heading(editor, parts.filter(Boolean).join(" and ")),
    cities.length > 0 && regionField(editor, cities),
    cities.length === 2 && button("Connect them", () => editor.ask(editor.actions.connect(cities[0], cities[1], undefined))),
    hint(cities.map((city) => city.name).join(", ")),
  );
}
