import { runTask } from "../app/api.js";
import { child, isObject, isWithin, keysOf, memberOf, parentOf, valueAt } from "../app/json.js";
import { fault, gravest } from "../app/problems.js";
import { knowSections, labelOf, labelOfPath } from "../app/words.js";
import { button, field, hint, iconButton, listener, section } from "../ui/controls.js";
import { afterRedraw, classes, h, redraw } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { Form } from "./form.js";
import { keyInput } from "./keys.js";
import { override } from "./overlay.js";
import { SparseTables } from "./sparse.js";

/** @import {Session} from "../app/session.js" */
/** @import {Board} from "../map/board.js" */
/** @import {Child} from "../ui/dom.js" */
/** @import {Part, Schema} from "./schema.js" */

/** @typedef {{pointer: string, part: Part, own: any, inherited: any}} Place A rule as the file has it, and as it would be otherwise. */

/** The Rules panel: every setting with its inherited value, and what the file changes. */
export class RulesPanel {
  /** The pointers of the groups that are unfolded. @type {Set<string>} */
  #open = new Set();
  /** @type {{inherited: unknown, robots?: unknown} | undefined} */
  #beneath;
  /** What the inherited rules depend on. */
  #asked = "";

  /** @param {Session} session @param {Schema} schema @param {() => Board | undefined} board */
  constructor(session, schema, board) {
    this.session = session;
    this.schema = schema;
    this.board = board;
    this.sparse = session.value.kind === "expansion" ? new SparseTables(schema) : undefined;
    knowSections(Object.keys(schema.definition("rules").properties));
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
    if (asked === this.#asked) this.#beneath = result;
    redraw();
  }

  view() {
    this.#fetchInherited();
    const form = new Form(this.schema, this.board());
    const { properties } = this.schema.root;
    const groups = (/** @type {string} */ key, /** @type {unknown} */ inherited) => {
      const place = { pointer: `/${key}`, part: properties[key], own: this.session.value[key], inherited };
      return h("div.groups", {}, this.#members(form, place));
    };
    const others = this.sparse ? " In a table, the player counts that you leave alone keep each map's own figures." : "";
    return [
      section("Rules", hint("Grey values are inherited. Change one, and the file holds just that difference.", others)),
      groups("rules", this.#beneath?.inherited),
      properties.robots && [section("Robots' tiles", hint(properties.robots.description)), groups("robots", this.#beneath?.robots)],
    ];
  }

  /** @param {Form} form @param {Place} place @returns {Child} */
  #members(form, { pointer, part, own, inherited }) {
    const shape = this.schema.shapeOf(part, {});
    const keys = Object.keys({ ...shape.properties, ...inherited, ...(isObject(own) ? own : {}) });
    const names = this.schema.names(shape);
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
      const isGroup = (pointer === "/robots" || this.schema.merges(place.part)) && typeof (place.own ?? {}) === "object";
      const isNamed = !shape.properties && place.inherited === undefined;
      const name = isNamed && field("Id", keyInput(names, keys, (next) => this.#rename(place.pointer, next), key));
      const label = shape.properties ? labelOf(key) : key;
      return isGroup ? this.#group(form, label, place, name) : this.#setting(form, key, place, name);
    });
    return [rows, !shape.properties && keyInput(names, keys, add)];
  }

  /** @param {string} pointer @param {string} key */
  #rename(pointer, key) {
    if (valueAt(this.session.value, pointer) === undefined) return;
    this.#open.add(child(parentOf(pointer), key));
    this.session.edit("renaming a rule", [{ op: "rename", pointer, value: key }]);
  }

  /** @param {Form} form @param {string} label @param {Place} place @param {Child} name The field that renames it. */
  #group(form, label, place, name) {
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
      open && h("div.group-body", {}, hint(this.schema.shapeOf(part, {}).description), name, this.#members(form, place)),
    );
  }

  /** @param {Form} form @param {string} key @param {Place} place @param {Child} name The field that renames it. */
  #setting(form, key, place, name) {
    const { pointer, part, own, inherited } = place;
    const value = this.sparse ? this.sparse.whole(place) : own === undefined ? inherited : own;
    const props = { key: pointer, "data-pointer": pointer, class: own === undefined ? "inherited" : "own" };
    const tools = this.#resetButton(place, labelOf(key));
    return [
      form.optional(key, part, value, (next) => this.#commit(place, next), { tools, props }),
      h("div", { key: `${pointer} notes` }, name, this.#faultsWithin(pointer).map((d) => fault(d))),
    ];
  }

  /** @param {Place} place @param {string} label */
  #resetButton(place, label) {
    const isInherited = place.inherited !== undefined;
    const title = isInherited ? `Go back to the inherited ${label}` : `Remove ${label}`;
    return place.own !== undefined && iconButton(isInherited ? "reset" : "close", title, () => this.#commit(place, undefined));
  }

  /** @param {Place} place @param {unknown} value */
  #commit(place, value) {
    const { pointer, inherited } = place;
    const said = this.sparse ? this.sparse.thin(place, value) : value;
    const edits = override(this.session.value, pointer, said, inherited);
    this.session.edit(`changing ${labelOfPath(keysOf(pointer).slice(1))}`, edits);
  }

  /** @param {string} pointer */
  #faultsWithin(pointer) {
    return this.session.report.diagnostics.filter((d) => d.file === this.session.path && isWithin(d.pointer, pointer));
  }
}
