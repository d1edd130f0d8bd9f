// The keys that an author makes up: names of rules, player counts and prices.

import { idsOf } from "../app/ids.js";
import { textInput } from "../ui/controls.js";
import { redraw } from "../ui/dom.js";
import { complain } from "../ui/overlays.js";

/** @import {Shape} from "./schema.js" */

/**
 * Turns what was typed into a key that the schema allows, or throws the reason why there is none.
 * @param {string} typed
 * @param {Shape} names The schema of the keys.
 * @param {string[]} taken
 */
async function keyFrom(typed, names, taken) {
  const fits = (/** @type {string} */ key) =>
    new RegExp(names.pattern ?? ".").test(key) && key.length <= (names.maxLength ?? Infinity);
  let key = typed.trim().replace(/\s*[-–]\s*/g, "-");
  if (!fits(key) && names.names.includes("id")) key = (await idsOf(key)).document;
  if (!fits(key)) throw new Error(`“${typed}” will not do. ${names.description ?? "Use a short name of letters and digits."}`);
  if (taken.includes(key)) throw new Error(`there is already an entry “${key}”.`);
  return key;
}

/**
 * A field for the key of a new entry, or for another key for an old one.
 * @param {Shape} names
 * @param {string[]} taken
 * @param {(key: string) => void} use
 * @param {string} [old]
 */
export function keyInput(names, taken, use, old) {
  const commit = (/** @type {string} */ typed) => typed.trim() && keyFrom(typed, names, taken).then(use, complain).then(redraw);
  const props = old ? { "aria-label": `Name of ${old}` } : { class: "new-key", "aria-label": "Add an entry" };
  return textInput(old, commit, { ...props, placeholder: "Add an entry…", title: names.description });
}
