// The gist of a balance report. The full one, with its charts, is a page to download.

import { plain } from "../app/words.js";
import { button, capitalise, count, hint, section, table } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { download } from "../ui/files.js";
import { icon } from "../ui/icons.js";

/**
 * @typedef {{value: number, low: number, high: number, expected: number, starts: number, flagged: boolean}} Rate
 * @typedef {{group: string, label: string, unit: string, value: number, published: {least: number, most: number} | null, outside?: string}} Figure
 * @typedef {{action: string, effect: string}} Step
 * @typedef {{severity: string, message: string, hint: string, players: number[], depends_on?: string}} Finding
 *
 * @typedef {object} Balance
 * @property {{name: string, data: string}} page
 * @property {{verdict: string, summary: string, advice: Step[], findings: Finding[]}} outcome For all the counts that were played.
 * @property {object} report
 * @property {number} report.players
 * @property {number} report.games
 * @property {number} report.finished
 * @property {Figure[] | null} report.figures
 * @property {{name: string, win: Rate}[] | null} report.regions
 * @property {string[] | null} report.caveats
 */

/** @param {number} value @param {string} unit */
function format(value, unit) {
  if (unit === "share") return `${Math.round(100 * value)}%`;
  if (unit === "points") return `${(100 * value).toFixed(1)} pts`;
  if (unit === "times") return `${value.toFixed(2)}×`;
  return value.toFixed(unit === "count" ? 0 : 1);
}

/** @param {Figure} figure */
function figureRow({ label, unit, value, published, outside }) {
  return [
    label,
    h(outside ? "strong.fault.warning" : "span", {}, format(value, unit)),
    published ? `${format(published.least, unit)} – ${format(published.most, unit)}` : "–",
  ];
}

/** @param {{name: string, win: Rate}} region */
function regionRow({ name, win }) {
  const [value, low, high] = [win.value, win.low, win.high].map((share) => format(share, "share"));
  return [name, h(win.flagged ? "strong.fault.warning" : "span", {}, value), `${low} – ${high}`];
}

/** @param {string} verdict @param {string} summary */
export function verdictView(verdict, summary) {
  const tone = verdict === "sound" ? "fine" : verdict === "flawed" ? "error" : "warning";
  return h("div.verdict", {}, h("strong", { class: tone, style: { color: "var(--tone)" } }, capitalise(verdict)), hint(plain(summary)));
}

/** @param {Step[]} advice */
export function adviceView(advice) {
  const steps = advice.map(({ action, effect }, i) => h("div", {}, `${i + 1}. ${plain(action)}`, hint(plain(effect))));
  return steps.length > 0 && section("What to do", steps);
}

/** @param {Finding} finding */
function findingView(finding) {
  const scope = `Players: ${finding.players.join(", ")}.${finding.depends_on ? ` It depends on ${finding.depends_on}.` : ""}`;
  return h("div", {}, capitalise(plain(finding.message)), hint(`${capitalise(plain(finding.hint))} ${scope}`));
}

/** @param {Balance} balance */
export function balanceView({ report, page, outcome }) {
  const graded = (/** @type {string} */ severity) => outcome.findings.filter((f) => f.severity === severity).map(findingView);
  const [warnings, notes] = [graded("warning"), graded("note")];
  const started = (report.regions ?? []).filter(({ win }) => win.starts > 0);
  const groups = Map.groupBy(report.figures ?? [], ({ group }) => group);
  return [
    section(
      "Balance",
      verdictView(outcome.verdict, outcome.summary),
      button([icon("file"), "Download the full report"], () => download(page)),
    ),
    adviceView(outcome.advice),
    warnings.length > 0 && section("Warnings", warnings),
    notes.length > 0 && section("Notes", h("details", {}, h("summary", {}, `Show ${notes.length}, which need no action`), notes)),
    section(
      `With ${report.players} players`,
      hint(`${report.finished.toLocaleString("en")} of ${count(report.games, "game")} finished.`),
    ),
    started.length > 0 && section("Wins by first region", table(["", "Won", "95% interval"], started.map(regionRow))),
    [...groups].map(([group, figures]) => section(group, table(["", "This map", "Published"], figures.map(figureRow)))),
    section(
      "Bear in mind",
      report.caveats?.map((caveat) => hint(capitalise(plain(caveat)))),
    ),
  ];
}
