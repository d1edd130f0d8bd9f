import { capitalise, count, listener } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { applyFix, fixOf } from "./fixes.js";
import { plain } from "./words.js";

/** @import {Diagnostic} from "./api.js" */
/** @import {Session} from "./session.js" */

const SEVERITIES = /** @type {const} */ (["error", "warning", "note"]);

/** The gravest of some diagnostics' severities. @param {Diagnostic[]} diagnostics */
export function gravest(diagnostics) {
  return SEVERITIES.find((severity) => diagnostics.some((d) => d.severity === severity));
}

/** A diagnostic as a paragraph, with its hint. @param {Diagnostic} d @param {string} [lead] */
export function fault(d, lead = "") {
  const hint = capitalise(plain(d.hint));
  return h("p.fault", { class: d.severity }, `${lead}${capitalise(plain(d.message))}.${hint && ` ${hint}`}`);
}

/** The list of diagnostics under the stage. */
export class Problems {
  /**
   * Undefined until the first problem opens the list. It then stays, or the board would jump with every edit.
   * @type {boolean | undefined}
   */
  open;

  /**
   * @param {(diagnostic: Diagnostic) => void} showSpot
   * @param {(diagnostic: Diagnostic) => void} showLine
   * @param {() => Session} session
   */
  constructor(showSpot, showLine, session) {
    this.session = session;
    this.showSpot = showSpot;
    this.showLine = showLine;
  }

  toggle() {
    this.open = !this.open;
  }

  /** @param {Diagnostic[]} diagnostics @param {string} [firstStep] */
  view(diagnostics, firstStep) {
    if (firstStep) return h("section.problems", {}, h("p.problems-head", {}, h("strong", {}, "First step"), firstStep));
    const groups = SEVERITIES.map((severity) => diagnostics.filter((d) => d.severity === severity)).filter(
      (group) => group.length > 0,
    );
    const tally = groups.map((group) =>
      h("span.tally", { class: group[0].severity }, icon(group[0].severity), count(group.length, group[0].severity)),
    );
    if (groups.length > 0) this.open ??= true;
    return h(
      "section.problems",
      { "aria-label": "Problems" },
      h(
        "button.problems-head",
        { type: "button", "aria-expanded": this.open === true, onclick: listener(() => this.toggle()) },
        h("strong", {}, "Problems"),
        tally.length > 0 ? tally : h("span.tally.fine", {}, icon("check"), "None"),
        icon("down"),
      ),
      this.open &&
        h(
          "ul",
          {},
          groups.flat().map((d) => this.#row(d)),
          groups.length === 0 && h("li.hint", {}, "Nothing is wrong."),
        ),
    );
  }

  /** @param {Diagnostic} d */
  #row(d) {
    const fix = fixOf(this.session(), d);
    return h(
      "li.problem",
      { class: d.severity, "data-rule": d.rule },
      h(
        "button.problem-text",
        { type: "button", onclick: listener(() => this.showSpot(d)) },
        icon(d.severity),
        h("span", {}, capitalise(plain(d.message)), h("span.problem-hint", {}, capitalise(plain(d.hint)))),
      ),
      fix && h("button.problem-fix", { type: "button", onclick: listener(() => applyFix(this.session(), d)) }, fix.title),
      h(
        "button.problem-line",
        { type: "button", title: "Show in the source", onclick: listener(() => this.showLine(d)) },
        `${d.rule} · line ${d.line}`,
      ),
    );
  }
}
