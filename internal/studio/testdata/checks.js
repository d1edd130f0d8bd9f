// Checks of the page's logic that need no clicks. browser_test.go runs each export, which returns its failures.

import { edit, listFiles, readSchema, runTask } from "../page/app/api.js";
import { applyEdits, isObject } from "../page/app/json.js";
import { diffLines, mergeLines } from "../page/app/lines.js";
import { cellsBetween, paint } from "../page/level/grid.js";
import { boardOf } from "../page/map/board.js";
import { suggestCost } from "../page/map/cost.js";
import { change, changeID, erase } from "../page/map/edits.js";
import { balanceView } from "../page/playtest/balance.js";
import { Form } from "../page/rules/form.js";
import { override } from "../page/rules/overlay.js";
import { Schema } from "../page/rules/schema.js";

/** @import {Edit} from "../page/app/json.js" */

/** JSON with its keys in order. @param {unknown} value */
function canonical(value) {
  return JSON.stringify(value, (_, part) => (isObject(part) ? Object.fromEntries(Object.entries(part).sort()) : part));
}

/** @param {string} what @param {unknown} got @param {unknown} want */
function same(what, got, want) {
  return canonical(got) === canonical(want) ? [] : [`${what}: got ${canonical(got)}, want ${canonical(want)}`];
}

/** @param {unknown} value @param {Edit[]} [edits] */
function open(value, edits = []) {
  return edit("check.json", JSON.stringify(value), edits);
}

/** @param {string} kind */
async function builtins(kind) {
  const items = (await listFiles()).builtins.filter((item) => item.kind === kind);
  return Promise.all(
    items.map(async ({ id }) => edit("check.json", (await runTask("new", { builtin: id, id: `my-${id}`, name: id })).text, [])),
  );
}

export function textsMerge() {
  const base = "a\nb\nc\nd\n";
  return [
    same("apart", mergeLines(base, "A\nb\nc\nd\n", "a\nb\nd\ne\n"), "A\nb\nd\ne\n"),
    same("adjacent", mergeLines(base, "a\nB\nc\nd\n", "a\nb\nC\nd\n"), "a\nB\nC\nd\n"),
    same("alike", mergeLines(base, "a\nB\nc\nd\n", "a\nB\nc\nD\n"), "a\nB\nc\nD\n"),
    same("one line", mergeLines(base, "a\nB\nc\nd\n", "a\nX\nc\nd\n"), undefined),
    same("one gap", mergeLines(base, "a\nx\nb\nc\nd\n", "a\ny\nb\nc\nd\n"), undefined),
    same("inside a deletion", mergeLines(base, "a\nd\n", "a\nb\nC\nd\n"), undefined),
    same("no change", diffLines(base, base), []),
  ].flat();
}

export function smallParts() {
  const cities = [0, 100, 200, 300].map((x) => ({ id: `c${x}`, x, y: 0 }));
  const connections = [
    { from: "c0", to: "c100", cost: 0 },
    { from: "c100", to: "c200", cost: 5 },
  ];
  const board = boardOf({ cities, connections }, {});
  return [
    same("a cost at the board's rate", suggestCost(board, cities[0], cities[3]), 15),
    same("a quick stroke", cellsBetween([0, 0], [1, -2]), [
      [0, 0],
      [0, -1],
      [1, -1],
      [1, -2],
    ]),
    same("moving the plant", applyEdits({ grid: ["P.", ".B"] }, paint({ grid: ["P.", ".B"] }, [[1, 0]], "P")).grid, ["..", "PB"]),
  ].flat();
}

/** Gives every city and region that the rules name a new id, which must leave the map as sound as it was. */
export async function renamesFollowThrough() {
  const schema = new Schema(await readSchema("map"));
  const failures = [];
  let renamed = 0;
  for (const report of await builtins("map")) {
    const { cities, regions } = boardOf(report.value, report);
    const mentions = JSON.stringify([report.value.rules, report.value.with, report.value.silence]);
    const named = [...cities, ...regions].filter(({ id, inherited }) => !inherited && mentions.includes(`"${id}"`));
    let { value } = report;
    const edits = named.flatMap((entry) => {
      const step = changeID(value, schema, { ...boardOf(value, report), cities, regions }, entry, `new-${entry.id}`);
      value = applyEdits(value, step);
      return step;
    });
    const after = await edit("check.json", report.text, edits);
    renamed += named.length;
    failures.push(
      ...same(
        report.value.id,
        after.diagnostics.map((d) => d.rule),
        report.diagnostics.map((d) => d.rule),
      ),
    );
    failures.push(...same(`${report.value.id} here and on the server`, value, after.value));
  }
  return [...failures, ...same("whether any rule names a city", renamed > 10, true)];
}

export async function inheritedPartsAreEditedByDifference() {
  const report = await open({ kind: "map", version: 1, id: "heir", extends: "germany" });
  const board = boardOf(report.value, report);
  const [kiel, essen] = ["kiel", "essen"].map((id) => board.cities.filter((city) => city.id === id));
  const ferry = board.links.filter(({ data }) => [data.from, data.to].includes("passau")).slice(0, 1);
  const edits = change(report.value, [[kiel[0], { name: "Kiel Hafen" }]]);
  const after = await open(report.value, [...edits, ...erase(applyEdits(report.value, edits), board, [...essen, ...ferry])]);
  return [
    same("own cities", after.value.cities, [{ id: "kiel", name: "Kiel Hafen" }]),
    same("left out", after.value.without, {
      cities: ["essen"],
      connections: [{ from: ferry[0].data.from, to: ferry[0].data.to }],
    }),
    same("cities shown", boardOf(after.value, after).cities.length, board.cities.length - 1),
  ].flat();
}

/** The format leaves a region out with its cities, whatever the file itself says of them. */
export async function anInheritedRegionGoesWithoutATrace() {
  const [moved, repainted] = [
    { id: "kiel", x: 1, y: 2 },
    { id: "bremen", region: "red" },
  ];
  const ferry = { from: "kiel", to: "essen", cost: 9 };
  const report = await open({ kind: "map", version: 1, id: "heir", extends: "germany", cities: [moved, repainted], connections: [ferry] });
  const before = boardOf(report.value, report);
  const green = before.regions.filter(({ id }) => id === "green");
  const after = await open(report.value, erase(report.value, before, green));
  const parts = (/** @type {typeof before} */ { cities, links }) => ({
    cities: Object.fromEntries(cities.filter(({ data }) => data.region !== "green").map(({ id, data }) => [id, data])),
    links: Object.fromEntries(
      links.filter(({ from, to }) => from.data.region !== "green" && to.data.region !== "green").map(({ key, cost }) => [key, cost]),
    ),
  });
  const left = boardOf(after.value, after);
  return [
    same("the rest", parts(left), parts(before)),
    same("cities gone", before.cities.length - left.cities.length, 6),
    same("loose ends", left.connections.length - left.links.length, 0),
  ].flat();
}

export function onlyFiguresBeyondNoiseStandOut() {
  const figure = { group: "Length", label: "", unit: "times", published: { least: 1, most: 2 } };
  const figures = [
    { ...figure, value: 2.1 },
    { ...figure, value: 5, outside: "above" },
  ];
  const report = { players: 4, games: 1, finished: 1, findings: [], regions: [], caveats: [], figures };
  const outcome = { verdict: "sound", summary: "", advice: [], findings: [] };
  const view = JSON.stringify(balanceView({ report, page: { name: "", data: "" }, outcome }));
  return same("marked", view.match(/(?<=fault warning"},"children":\[")[^"]*/g), ["5.00×"]);
}

export async function everyBuiltinRuleHasAForm() {
  const schema = new Schema(await readSchema("map"));
  const base = await runTask("rules", { path: "check.json", text: "{}" });
  const documents = [...(await builtins("map")), ...(await builtins("expansion"))].map(({ value }) => value);
  return [{ id: "base", rules: base.inherited }, ...documents].flatMap(({ id, rules }) => {
    const view = JSON.stringify(new Form(schema).optional("rules", schema.definition("rules"), rules, () => {}));
    return same(`${id}: fields left as raw JSON`, view.match(/"value":"(\\.|[^"])*","class":"code"/g), null);
  });
}

/** The forms must lay a file's rules over the inherited ones just as the maps package does. */
export async function overlaysAgreeWithTheServer() {
  const rulesUnder = async (/** @type {object} */ value) =>
    (await runTask("rules", { path: "check.json", text: JSON.stringify(value) })).inherited;
  const schema = new Schema(await readSchema("map"));
  /** @type {(under: any, over: any, part: Record<string, any>) => unknown} */
  const lay = (under, over, part) => {
    if (!schema.merges(part) || !isObject(over)) return over ?? undefined;
    const member = (/** @type {string} */ key) => schema.member(schema.shapeOf(part, {}), key);
    return {
      ...under,
      ...Object.fromEntries(Object.keys(over).map((key) => [key, lay(under?.[key], over[key], member(key))])),
    };
  };
  const failures = [];
  for (const { value } of await builtins("map")) {
    if (value.with && value.expansions) continue; // its patches lie on top
    const whole = await rulesUnder({ kind: "map", id: "heir", extends: value.id.replace("my-", "") });
    failures.push(...same(value.id, lay(await rulesUnder(value), value.rules ?? {}, schema.definition("rules")), whole));
  }
  const root = { rules: { limits: { money: 60 } } };
  return [
    ...failures,
    ...same("going back to the inherited value", applyEdits(root, override(root, "/rules/limits/money", 50, 50)), { rules: {} }),
  ];
}
