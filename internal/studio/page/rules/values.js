// First values for new fields, and conversions between the forms of a setting.

import { isObject } from "../app/json.js";
import { labelOf } from "../app/words.js";
import { isPlayerTable, PLAYER_COUNTS } from "./players.js";
import { hasType } from "./schema.js";

/** @import {Board} from "../map/board.js" */
/** @import {Part, Schema, Shape} from "./schema.js" */

/** A first value stops here, since a form may require another of its own kind. */
const DEEPEST_BLANK = 6;

/** The key of a table that varies a setting, if that is what a shape is. @param {Shape} shape */
export function tableKey(shape) {
  return ["byPlayers", "byStep"].find((key) => shape.required?.includes(key));
}

/** What to call a form in a list of them. @param {Shape} shape */
export function nameOfForm(shape) {
  /** @type {Record<string, string>} */
  const names = {
    byPlayers: "By players",
    byStep: "By Step",
    null: "None",
    array: "List",
    integer: "Number",
    number: "Number",
    boolean: "Yes or no",
  };
  if (shape.enum) return shape.enum.length === 1 ? `"${shape.enum[0]}"` : "Word";
  if (isPlayerTable(shape)) return names.byPlayers;
  const ofObject = shape.properties ? labelOf(shape.required?.[0] ?? "fields") : "Table";
  return names[tableKey(shape) ?? shape.type] ?? (shape.type === "object" ? ofObject : "One");
}

/**
 * The cities or regions that a shape picks from, if it is a reference to one.
 * @param {Shape} shape
 * @param {Board | undefined} board
 */
export function referents(shape, board) {
  if (shape.names.includes("cityId")) return board?.cities;
  return shape.names.includes("regionId") ? board?.regions : undefined;
}

/** Makes values for one schema and board. */
export class Values {
  #depth = 0;

  /** @param {Schema} schema @param {Board | undefined} board */
  constructor(schema, board) {
    this.schema = schema;
    this.board = board;
  }

  /** A first value, in the plainest form that a part allows. @param {Part} part @returns {unknown} */
  blank(part) {
    const shapes = this.schema.choices(part).map(({ shape }) => shape);
    if (this.#depth === DEEPEST_BLANK) return 0;
    this.#depth++;
    const value = this.#blankOf(shapes.findLast((shape) => shape.type !== "null") ?? shapes[0]);
    this.#depth--;
    return value;
  }

  /** @param {Shape} shape @returns {unknown} */
  #blankOf(shape) {
    if ("const" in shape) return shape.const;
    if (shape.enum) return shape.enum[0];
    switch (shape.type) {
      case "null":
        return null;
      case "boolean":
        return true;
      case "integer":
      case "number":
        return Math.max(0, shape.minimum ?? 0);
      case "array":
        return Array.from({ length: shape.minItems ?? 0 }, () => this.blank(shape.items ?? {}));
      case "object":
        return this.completed(shape, {});
      default:
        return referents(shape, this.board)?.[0]?.id ?? "";
    }
  }

  /**
   * Gives an object the keys that its form requires, and drops those that it no longer allows.
   * @param {Part} part
   * @param {Record<string, unknown>} object
   * @returns {Record<string, unknown>}
   */
  completed(part, object) {
    const shape = this.schema.shapeOf(part, object);
    const missing = shape.required?.find((/** @type {string} */ key) => !(key in object));
    if (missing) return this.completed(part, { ...object, [missing]: this.blank(this.schema.member(shape, missing)) });
    return Object.fromEntries(
      Object.entries(object).filter(([key]) => shape.additionalProperties !== false || key in shape.properties),
    );
  }

  /**
   * Puts a value into another of its part's forms, and keeps all that the form has room for.
   * @param {Part} part
   * @param {any} value
   * @param {Shape} shape
   * @returns {unknown}
   */
  convert(part, value, shape) {
    const table = tableKey(shape);
    const forms = partsOf(value, this.schema.shapeOf(part, value));
    const inner = table ? this.schema.shapeOf(this.schema.member(shape, table), table === "byStep" ? [] : {}) : shape;
    /** The fullest form that a member may have. @param {string | number} key */
    const member = (key) => {
      const wanted = this.schema.member(inner, key);
      return forms.find((form) => this.#fits(this.schema.shapeOf(wanted, form), form)) ?? this.blank(wanted);
    };
    if (table === "byStep") return { byStep: Array(3).fill(member(0)) };
    const rows = () => Object.fromEntries(PLAYER_COUNTS.map((count) => [count, member(count)]));
    if (table === "byPlayers") return { byPlayers: rows() };
    if (isPlayerTable(shape)) return rows();
    const choices = this.schema.choices(part);
    const kept = forms.find((form) => choices.find(({ fits }) => fits(form))?.shape === shape && this.#fits(shape, form));
    if (kept !== undefined) return kept;
    return shape.type === "array" ? Array(shape.minItems || 1).fill(member(0)) : this.#blankOf(shape);
  }

  /** Whether a value has a form's type and required keys. @param {Shape} shape @param {any} value */
  #fits(shape, value) {
    if (shape.enum) return shape.enum.includes(value);
    const lacks = (/** @type {string} */ key) => isObject(value) && !(key in value);
    return hasType(value, shape.type) && !shape.required?.some(lacks);
  }
}

/**
 * A value, then the first entry of its table or list, then the first of that, and so on.
 * @param {any} value
 * @param {Shape} [shape]
 * @returns {unknown[]}
 */
function partsOf(value, shape) {
  const isTable = Array.isArray(value) || (shape && isPlayerTable(shape));
  const entries = value?.byPlayers ?? value?.byStep ?? (isTable ? value : {});
  const [first] = Object.keys(entries ?? {}).sort();
  return first === undefined ? [value] : [value, ...partsOf(entries[first])];
}
