import { runTask } from "../app/api.js";
import { child, isObject, isWithin, keysOf, memberOf, parentOf } from "../app/json.js";
import { gravest } from "../app/problems.js";
import { button, capitalise, hint, iconButton, listener, section } from "../ui/controls.js";
import { afterRedraw, classes, h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { Form, keyInput, labelOf } from "./form.js";
import { override } from "./overlay.js";

/** @import {Session} from "../app/session.js" */
/** @import {Board} from "../map/board.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Part, Schema} from "./schema.js" */

/** @typedef {{pointer: string, part: Part, own: any, inherited: any}} Place A rule as the file has it, and as it would be otherwise. */

/** The Rules panel: every setting with its inherited value, and what the file changes. */
export class RulesPanel {
  /** The pointers of the groups that are unfolded. @type {Set<string>} */
  #open = new Set();
  /** @type {unknown} */
  #inherited;
  /** What the inherited rules depend on. */
  #asked = "";

  /** @param {Session} session @param {Schema} schema @param {() => Board | undefined} board */
  constructor(session, schema, board) {
    this.session = session;
    this.schema = schema;
    this.board = board;
  }

  /** Unfolds the groups around a place and scrolls to it. @param {string} pointer */
  reveal(pointer) {
    for (let at = pointer; at !== ""; at = parentOf(at)) this.#open.add(at);
    afterRedraw(() => {
      const around = [...document.querySelectorAll("[data-pointer]")].filter((element) =>
        isWithin(pointer, element.getAttribute("data-pointer") ?? ""),
      );
      around.at(-1)?.scrollIntoView({ block: "center" });
    });
    return true;
  }

  async #fetchInherited() {
    const { value } = this.session;
    const asked = JSON.stringify([value.extends, value.expansions, value.layer]);
    if (asked === this.#asked || !this.session.current.report) return;
    this.#asked = asked;
    // A broken reference is among the problems already; the form then shows the file's own rules alone.
    const result = await runTask("rules", await this.session.settle()).catch(() => undefined);
    if (asked === this.#asked) this.#inherited = result?.inherited;
    redraw();
  }

  view() {
    this.#fetchInherited();
    const form = new Form(this.schema, this.board());
    const rules = {
      pointer: "/rules",
      part: this.schema.root.properties.rules,
      own: this.session.value.rules,
      inherited: this.#inherited,
    };
    return [
      section("Rules", hint("Grey values are inherited. Change one, and the file holds just that difference.")),
      h("div.groups", {}, this.#members(form, rules)),
    ];
  }

  /** @param {Form} form @param {Place} place @returns {Child} */
  #members(form, { pointer, part, own, inherited }) {
    const shape = this.schema.shapeOf(part, {});
    const keys = Object.keys({ ...shape.properties, ...inherited, ...(isObject(own) ? own : {}) });
    const placeOf = (/** @type {string} */ key) => ({
      pointer: child(pointer, key),
      part: this.schema.member(shape, key),
      own: memberOf(own, key),
      inherited: memberOf(inherited, key),
    });
    const add = (/** @type {string} */ key) => {
      this.#open.add(child(pointer, key));
      this.#commit(placeOf(key), {});
    };
    const rows = keys.map((key) => {
      const place = placeOf(key);
      const isGroup = this.schema.merges(place.part) && typeof (place.own ?? {}) === "object";
      return isGroup ? this.#group(form, shape.properties ? labelOf(key) : key, place) : this.#setting(form, key, place);
    });
    return [rows, !shape.properties && keyInput(keys, add, shape)];
  }

  /** @param {Form} form @param {string} label @param {Place} place */
  #group(form, label, place) {
    const { pointer, part, own, inherited } = place;
    const open = this.#open.has(pointer) && own !== null;
    const toggle = listener(() => this.#open.delete(pointer) || this.#open.add(pointer));
    const canLift =
      inherited !== undefined && own !== null && this.schema.choices(part).some(({ shape }) => shape.type === "null");
    const severity = gravest(this.#faultsWithin(pointer));
    return h(
      "div.group",
      { key: pointer, "data-pointer": pointer, class: classes({ own: own !== undefined, lifted: own === null }) },
      h(
        "div.group-head",
        {},
        h("button", { type: "button", "aria-expanded": open, onclick: toggle }, icon("forward"), h("span", {}, label)),
        severity && h("span.tally", { class: severity }, icon(severity)),
        canLift && open && button("Switch off", () => this.#commit(place, null), { class: "quiet" }),
        this.#resetButton(place, label),
      ),
      open && h("div.group-body", {}, hint(this.schema.shapeOf(part, {}).description), this.#members(form, place)),
    );
  }

  /** @param {Form} form @param {string} key @param {Place} place */
  #setting(form, key, place) {
    const { pointer, part, own, inherited } = place;
    const faults = this.#faultsWithin(pointer);
    const props = { key: pointer, "data-pointer": pointer, class: own === undefined ? "inherited" : "own" };
    return [
      form.optional(key, part, own === undefined ? inherited : own, (value) => this.#commit(place, value), {
        tools: this.#resetButton(place, labelOf(key)),
        props,
      }),
      h(
        "div",
        {},
        faults.map((d) => h("p.fault", { class: d.severity }, capitalise(d.message))),
      ),
    ];
  }

  /** @param {Place} place @param {string} label */
  #resetButton(place, label) {
    const isInherited = place.inherited !== undefined;
    const title = isInherited ? `Go back to the inherited ${label}` : `Remove ${label}`;
    return place.own !== undefined && iconButton(isInherited ? "reset" : "close", title, () => this.#commit(place, undefined));
  }

  /** @param {Place} place @param {unknown} value */
  #commit({ pointer, inherited }, value) {
    this.session.edit(`changing ${keysOf(pointer).slice(1).join(" ")}`, override(this.session.value, pointer, value, inherited));
  }

  /** @param {string} pointer */
  #faultsWithin(pointer) {
    return this.session.report.diagnostics.filter((d) => d.file === this.session.path && isWithin(d.pointer, pointer));
  }
}
