// Controls for any value, chosen by its schema. A new rule needs no change here.

import { isObject, isSame, memberOf } from "../app/json.js";
import { labelOf } from "../app/words.js";
import { button, checkbox, iconButton, numberInput, select, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { tell } from "../ui/overlays.js";
import { keyInput } from "./keys.js";
import { countsOf, isPlayerTable, layRows, rowFor } from "./players.js";
import { nameOfForm, referents, tableKey, Values } from "./values.js";

/** @import {Board} from "../map/board.js" */
/** @import {Child, Props} from "../ui/dom.js" */
/** @import {Part, Schema, Shape} from "./schema.js" */

/** @typedef {(value: any) => void} Commit */

/**
 * The forms that the last switched setting has had, so that switching back loses nothing.
 * @type {{part: Part, label: string, made: unknown, earlier: Map<number, unknown>} | undefined}
 */
let switched;

/** The numbers and words in a value. @param {unknown} value @returns {unknown[]} */
function leavesOf(value) {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(leavesOf) : [value];
}

/** Describes values as controls. Each control commits a whole new value. */
export class Form {
  /**
   * @param {Schema} schema
   * @param {Board} [board] Offers its cities and regions where the schema asks for one.
   */
  constructor(schema, board) {
    this.schema = schema;
    this.board = board;
    this.values = new Values(schema, board);
  }

  /**
   * A labelled setting that may be absent.
   * @param {string} key
   * @param {Part} part
   * @param {unknown} value
   * @param {Commit} commit
   * @param {{tools?: Child, props?: Props}} [options] The tools replace the button that removes the setting.
   */
  optional(key, part, value, commit, { tools, props } = {}) {
    const label = labelOf(key);
    const absent = value === undefined;
    return h(
      "div.setting",
      { role: "group", "aria-label": label, ...props },
      h(
        "div.setting-head",
        {},
        h("span.setting-name", {}, label),
        absent
          ? button("Set", () => commit(this.values.blank(part)), { class: "quiet" })
          : this.#formPicker(part, value, commit, label),
        tools ?? (!absent && iconButton("close", `Remove ${label}`, () => commit(undefined))),
      ),
      h("p.hint", {}, this.schema.choices(part)[0].shape.description),
      !absent && this.#control(part, value, commit, label),
    );
  }

  /** @param {Part} part @param {unknown} value @param {Commit} commit @param {string} label */
  #formPicker(part, value, commit, label) {
    const choices = this.schema.choices(part);
    if (choices.length < 2) return null;
    const options = choices.map(({ shape }, i) => [String(i), nameOfForm(shape)]).reverse();
    const now = Math.max(0, choices.findIndex(({ fits }) => fits(value)));
    const pick = (/** @type {string} */ index) => {
      const goesOn = switched?.part === part && switched.label === label && isSame(switched.made, value);
      const earlier = (goesOn && switched ? switched.earlier : new Map()).set(now, value);
      const made = earlier.get(Number(index)) ?? this.values.convert(part, value, choices[Number(index)].shape);
      switched = { part, label, made, earlier };
      const kept = leavesOf(made);
      const lost = new Set(leavesOf(value).filter((leaf) => leaf !== null && !kept.includes(leaf)));
      if (lost.size > 0) tell(`This form has no room for ${[...lost].join(", ")}. Switch back, or undo, to have all again.`);
      commit(made);
    };
    return select(String(now), options, pick, { class: "form-picker", "aria-label": "Form" });
  }

  /** @param {Part} part @param {any} value @param {Commit} commit @param {string} label @returns {Child} */
  #control(part, value, commit, label) {
    const shape = this.schema.shapeOf(part, value);
    const props = { "aria-label": label };
    const known = referents(shape, this.board);
    if (shape.enum) {
      const options = shape.enum.map((/** @type {unknown} */ option) => [JSON.stringify(option), String(option ?? "none")]);
      return select(JSON.stringify(value), options, (json) => commit(JSON.parse(json)), props);
    }
    if (value === null && shape.type === "null") return null;
    if (typeof value === "boolean") return checkbox(value ? "Yes" : "No", value, commit);
    if (typeof value === "string" && known)
      return select(
        value,
        known.map(({ id, name }) => [id, name]),
        commit,
        props,
      );
    if (typeof value === "string" && shape.type === "string") return textInput(value, commit, props);
    if (typeof value === "number" && shape.type !== "string") {
      return numberInput(value, (n) => n !== undefined && commit(n), { ...props, min: shape.minimum, max: shape.maximum });
    }
    if (Array.isArray(value) && shape.type === "array") return this.#list(shape, value, commit, label);
    if (isObject(value) && shape.type === "object") return this.#object(part, shape, value, commit);
    return rawInput(value, commit, label);
  }

  /**
   * A member of a list or table, with its caption.
   * @param {Child} caption
   * @param {Part} part
   * @param {unknown} value
   * @param {Commit} commit
   * @param {string} label
   * @param {boolean} removable
   * @param {Child} [tool]
   */
  #cell(caption, part, value, commit, label, removable, tool) {
    const control = this.#control(part, value, commit, label);
    return h(
      "div.cell",
      { key: caption || undefined, class: typeof value === "object" && value !== null && (isObject(value) ? "block" : "line") },
      h("span.caption", {}, caption),
      // A record in a list, such as a plant of a deck, folds to one line.
      isObject(value) && !caption
        ? h("details", {}, h("summary", {}, JSON.stringify(value, null, 1).replace(/^{|}$|"/g, "") || "empty"), control)
        : control,
      h(
        "span.cell-tools",
        {},
        tool,
        this.#formPicker(part, value, commit, label),
        removable && iconButton("close", `Remove ${label}`, () => commit(undefined)),
      ),
    );
  }

  /** @param {Shape} shape @param {unknown[]} items @param {Commit} commit @param {string} label */
  #list(shape, items, commit, label) {
    const part = this.schema.member(shape, 0);
    const isByStep = shape.minItems === 3 && shape.maxItems === 3;
    const cells = items.map((item, i) => {
      const put = (/** @type {unknown} */ value) => commit(value === undefined ? items.toSpliced(i, 1) : items.with(i, value));
      return this.#cell(isByStep && `Step ${i + 1}`, part, item, put, `${label} ${i + 1}`, items.length > (shape.minItems ?? 0));
    });
    const add = () => commit([...items, typeof items.at(-1) === "number" ? items.at(-1) : this.values.blank(part)]);
    return h("div.cells", {}, cells, items.length < (shape.maxItems ?? Infinity) && iconButton("plus", `Add to ${label}`, add));
  }

  /**
   * @param {Part} part
   * @param {Shape} shape
   * @param {Record<string, unknown>} object
   * @param {Commit} commit
   * @returns {Child}
   */
  #object(part, shape, object, commit) {
    const put = (/** @type {string} */ key) => (/** @type {unknown} */ value) => {
      const next =
        value === undefined
          ? Object.fromEntries(Object.entries(object).filter(([other]) => other !== key))
          : { ...object, [key]: value };
      commit(shape.allOf ? this.values.completed(part, next) : next);
    };
    const member = (/** @type {string} */ key) => this.schema.member(shape, key);
    const keys = Object.keys(object);
    const table = tableKey(shape);
    if (table) return this.#control(member(table), object[table], put(table), labelOf(table));
    if (!shape.properties) return this.#table(shape, object, put, commit);
    const unused = Object.keys(shape.properties).filter((key) => memberOf(object, key) === undefined);
    const options = [["", "Add…"], ...unused.map((key) => [key, labelOf(key)])];
    return h(
      "div.fields",
      {},
      keys.map((key) =>
        this.optional(key, member(key), object[key], put(key), {
          tools: shape.required?.includes(key) ? "" : undefined,
          props: { key },
        }),
      ),
      unused.length > 0 &&
        select("", options, (key) => put(key)(this.values.blank(member(key))), { class: "adder", "aria-label": "Add a field" }),
    );
  }

  /**
   * An object whose keys are the author's.
   * @param {Shape} shape
   * @param {Record<string, unknown>} rows
   * @param {(key: string) => Commit} put
   * @param {Commit} commit
   */
  #table(shape, rows, put, commit) {
    const keys = Object.keys(rows).toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }));
    const byPlayers = isPlayerTable(shape);
    const part = this.schema.member(shape, "");
    const cell = (/** @type {string} */ key) => {
      const counts = byPlayers ? countsOf(key) : [];
      const split = () => commit(layRows(rows, Object.fromEntries(counts.map((count) => [count, rows[key]]))));
      const tool = counts.length > 1 && button("Split", split, { class: "quiet", "aria-label": `Split ${key}` });
      return this.#cell(byPlayers ? `${key} players` : key, part, rows[key], put(key), key, true, tool);
    };
    const add = (/** @type {string} */ key) => {
      const value = (byPlayers ? rowFor(rows, key[0]) : undefined) ?? rows[keys.at(-1) ?? ""] ?? this.values.blank(part);
      if (byPlayers && countsOf(key).length === 0) return tell("A range goes from the smaller count to the larger.", true);
      commit(byPlayers ? layRows(rows, { [key]: value }) : { ...rows, [key]: value });
    };
    return h("div.cells", {}, keys.map(cell), keyInput(this.schema.names(shape), keys, add));
  }
}

/**
 * For a value that fits no form: its JSON, to be mended by hand.
 * @param {unknown} value
 * @param {Commit} commit
 * @param {string} label
 */
function rawInput(value, commit, label) {
  const read = (/** @type {string} */ text) => {
    try {
      commit(JSON.parse(text));
    } catch {
      tell("That is not JSON. Text needs double quotes.", true);
    }
  };
  return textInput(JSON.stringify(value), read, { class: "code", "aria-label": label });
}
