// The Level panel: the figures that follow each stroke, and the level's settings.

import { aboutSection } from "../app/about.js";
import { applyEdits, assign, isObject, valueAt } from "../app/json.js";
import {
  button,
  capitalise,
  checkbox,
  field,
  figures,
  hint,
  iconButton,
  numberInput,
  row,
  section,
  table,
  textInput,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { clamp } from "../ui/geometry.js";
import { tell } from "../ui/overlays.js";
import { drawSample } from "./draw.js";
import { cropped, MAX_SIDE, resize, widthOf } from "./grid.js";

/** @import {LevelEditor} from "./editor.js" */
/** @import {Ground} from "./grid.js" */

const SPARE_LETTERS = [..."sfmwtacdeghijklnoqruvxyz"];

/** @param {LevelEditor} editor */
export function levelPanel(editor) {
  return [
    figuresSection(editor),
    editor.improver.section(),
    budgetSection(editor),
    sizeSection(editor),
    terrainSection(editor),
    aboutSection(editor.session),
  ];
}

/** @param {LevelEditor} editor */
function figuresSection(editor) {
  const { level } = editor.session.report;
  const { difficulty } = level ?? {};
  const doubt = editor.proof.running ? "Proving…" : "Not proven in time.";
  const bounded = (/** @type {number | null | undefined} */ n) =>
    typeof n === "number" ? `${level?.proven ? "" : "≤ "}${n}` : "–";
  return section(
    "Figures",
    figures({
      Minimum: bounded(level?.minimum),
      Budget: bounded(level?.budget),
      Direct: level?.direct ?? "–",
      Difficulty: difficulty ? capitalise(difficulty.grade) : "–",
    }),
    hint(
      !level
        ? "The figures appear once the grid is free of errors."
        : level.proven
          ? "The minimum is proven. Direct is what separate lines from the plant would take."
          : `${doubt} No tree costs less than ${level.lower}.`,
    ),
    checkbox("Show a best tree", editor.showTree, (shown) => (editor.showTree = shown)),
    difficulty &&
      table(
        ["Way of playing", "Best", "Mean"],
        difficulty.plays.map((play) => [capitalise(play.strategy), play.best, play.mean.toFixed(1)]),
      ),
  );
}

/** @param {LevelEditor} editor */
function budgetSection({ session, proof }) {
  const { value, report } = session;
  const fair = report.level?.proven ? (report.level.budget ?? undefined) : undefined;
  const setBudget = (/** @type {number | undefined} */ budget, /** @type {boolean} */ follows) =>
    session.edit("changing the budget", assign(session.value, "/budget", budget), undefined, { follows });
  const setSandbox = (/** @type {boolean} */ on) => {
    const edits = assign(value, "/sandbox", on || undefined);
    const budget = on ? undefined : (value.budget ?? session.current.memo?.shelved);
    edits.push(...assign(applyEdits(value, edits), "/budget", budget));
    session.edit("changing the sandbox", edits, undefined, { shelved: value.budget });
  };
  return section(
    "Budget in the file",
    !value.sandbox && [
      row(
        numberInput(value.budget, (budget) => setBudget(budget, false), {
          min: 0,
          placeholder: "None yet",
          "aria-label": "Budget in the file",
        }),
        fair !== undefined && fair !== value.budget && button(`Use ${fair}`, () => setBudget(fair, true)),
      ),
      checkbox("Follow the minimum as I paint", proof.follows === true, (follows) => setBudget(value.budget, follows)),
      proof.follows !== false && proof.running && hint("The budget is compared with the minimum once that is proven."),
      proof.stuck && h("p.fault.warning", {}, "The minimum was not proven in time, so the budget has not followed."),
    ],
    checkbox("Sandbox, with unlimited wire", value.sandbox === true, setSandbox),
  );
}

/** @param {LevelEditor} editor */
function sizeSection({ session, sheet }) {
  const size = { Width: widthOf(sheet.cells), Height: sheet.cells.length };
  const side = (/** @type {"Width" | "Height"} */ name) => {
    const commit = (/** @type {number | undefined} */ n) => {
      size[name] = clamp(Math.round(n ?? size[name]), 1, MAX_SIDE);
      const [width, height] = [size.Width || 1, size.Height || 1];
      const lost = cropped(session.value, width, height);
      session.edit("resizing", resize(session.value, width, height));
      if (lost) tell(`The smaller size removed ${lost}. Undo brings everything back.`, true);
    };
    return numberInput(size[name], commit, { min: 1, max: MAX_SIDE, "aria-label": name });
  };
  return section("Size", field("Cells", row(side("Width"), "×", side("Height"))));
}

/** @param {LevelEditor} editor */
function terrainSection(editor) {
  const { session, sheet } = editor;
  const letter = SPARE_LETTERS.find((spare) => !sheet.grounds.some((ground) => ground.letter === spare));
  const add = () => {
    session.assign("adding terrain", `/terrain/${letter}`, { name: "swamp", cost: 3 });
    editor.brush = letter ?? editor.brush;
  };
  const own = sheet.grounds.flatMap((ground) => (ground.pointer ? terrainRow(editor, ground, ground.pointer) : []));
  return section(
    ["Terrain", letter && iconButton("plus", "Add a kind of terrain", add)],
    own.length > 0
      ? h("ul.terrain", {}, own)
      : hint("Open ground takes 1 wire, and a river or hill takes 2. Add kinds of your own."),
  );
}

/** @param {LevelEditor} editor @param {Ground} ground @param {string} pointer */
function terrainRow({ session }, ground, pointer) {
  const put = (/** @type {string} */ at, /** @type {unknown} */ value) => session.assign("changing terrain", at, value);
  const isLong = isObject(valueAt(session.value, pointer));
  return h(
    "li",
    { key: ground.letter },
    drawSample(ground),
    textInput(ground.name, (name) => (isLong ? put(`${pointer}/name`, name) : put(pointer, { name, cost: ground.cost })), {
      "aria-label": `Name of ${ground.letter}`,
    }),
    numberInput(ground.cost, (cost) => put(isLong ? `${pointer}/cost` : pointer, cost ?? 1), {
      min: 1,
      "aria-label": `Cost of ${ground.name}`,
    }),
    iconButton("trash", `Delete ${ground.name}`, () => put(pointer, undefined)),
  );
}
