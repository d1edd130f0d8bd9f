// Reads as much of a JSON Schema as forms need. Checking a file is the server's job.

import { child, isObject, memberOf } from "../app/json.js";

/**
 * @typedef {Record<string, any>} Part A schema, or a part of one.
 * @typedef {Part & {names: string[]}} Shape A part with its references followed; names lists the definitions passed through.
 * @typedef {{shape: Shape, fits: (value: unknown) => boolean}} Choice One of the forms that a value may take.
 */

/** @param {unknown} value @param {string} type */
export function hasType(value, type) {
  if (type === "integer") return typeof value === "number";
  return type === (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
}

/** Whether a value passes an "if". @param {Part} test @param {any} value @returns {boolean} */
function passes(test, value) {
  return (
    (!test.type || [test.type].flat().some((type) => hasType(value, type))) &&
    (!("const" in test) || test.const === value) &&
    (test.required ?? []).every((/** @type {string} */ key) => memberOf(value, key) !== undefined) &&
    Object.entries(test.properties ?? {}).every(([key, part]) => memberOf(value, key) === undefined || passes(part, value[key]))
  );
}

/**
 * Lays one part over another. The outer one's description is the more specific.
 * @param {Part} outer
 * @param {Part} inner
 * @returns {Shape}
 */
function combine(outer, inner) {
  const both = (/** @type {string} */ key) => [...(outer[key] ?? []), ...(inner[key] ?? [])];
  /** @type {Shape} */
  const shape = {
    ...outer,
    ...inner,
    description: outer.description ?? inner.description,
    names: both("names"),
    required: both("required"),
  };
  if (outer.properties && inner.properties) shape.properties = { ...outer.properties, ...inner.properties, ...outer.properties };
  return shape;
}

/** The schema of one kind of document. */
export class Schema {
  /** @type {WeakMap<Part, Choice[]>} */
  #choices = new WeakMap();

  /** @param {Part} root */
  constructor(root) {
    this.root = root;
  }

  /** @param {string} name @returns {Part} */
  definition(name) {
    return this.root.$defs[name];
  }

  /**
   * Lists the forms that a part allows, in the order in which they are tested.
   * @param {Part} part
   * @returns {Choice[]}
   */
  choices(part) {
    if (!this.#choices.has(part)) this.#choices.set(part, this.#expand({ ...part, names: part.names ?? [] }));
    return this.#choices.get(part) ?? [];
  }

  /** @param {Shape} shape @returns {Choice[]} */
  #expand(shape) {
    const { $ref, if: test, then = {}, else: otherwise = {}, ...rest } = shape;
    if ($ref) {
      const name = $ref.split("/").at(-1);
      return this.#expand(combine({ ...rest, names: [...shape.names, name] }, this.definition(name)));
    }
    const given = (/** @type {Part} */ condition, /** @type {Choice[]} */ choices) =>
      choices.map((choice) => ({
        ...choice,
        fits: (/** @type {unknown} */ value) => passes(condition, value) && choice.fits(value),
      }));
    if (test)
      return [...given(test, this.#expand(combine(combine(rest, test), then))), ...this.#expand(combine(rest, otherwise))];
    if (Array.isArray(shape.type)) return shape.type.flatMap((type) => given({ type }, this.#expand({ ...shape, type })));
    return [{ shape, fits: () => true }];
  }

  /** The form that a value has taken. @param {Part} part @param {unknown} value @returns {Shape} */
  shapeOf(part, value) {
    const choices = this.choices(part);
    const { shape } = choices.find(({ fits }) => fits(value)) ?? choices[0];
    /** @type {Part[]} */
    const cases = shape.allOf ?? [];
    return cases
      .filter((entry) => entry.if && passes(entry.if, value))
      .reduce((/** @type {Shape} */ all, entry) => combine(all, entry.then), shape);
  }

  /** Whether an object here is laid over an inherited one key by key, and not replaced whole. @param {Part} part */
  merges(part) {
    return this.shapeOf(part, {}).mergesByKey === true;
  }

  /**
   * The part that describes a member of an object or list.
   * @param {Shape} shape
   * @param {string | number} key
   * @returns {Part}
   */
  member(shape, key) {
    const part = typeof key === "number" ? shape.items : (memberOf(shape.properties, key) ?? shape.additionalProperties);
    return isObject(part) ? part : {};
  }

  /** The form of the keys that an author may give an object. @param {Shape} shape */
  names(shape) {
    return this.shapeOf(shape.propertyNames ?? {}, "");
  }

  /**
   * Finds every value in a document that a definition describes.
   * @param {unknown} value
   * @param {string} name
   * @returns {{pointer: string, value: unknown}[]}
   */
  find(value, name, part = this.root, pointer = "") {
    const shape = this.shapeOf(part, value);
    if (shape.names.includes(name)) return [{ pointer, value }];
    const members = Array.isArray(value) ? [...value.entries()] : isObject(value) ? Object.entries(value) : [];
    return members.flatMap(([key, member]) => this.find(member, name, this.member(shape, key), child(pointer, key)));
  }
}
