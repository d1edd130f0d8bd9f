import { redraw } from "../ui/dom.js";
import { runTask } from "./api.js";

/** @typedef {{entry: string, document: string}} IDs For a city or region, and for a document. Either can be empty. */

/**
 * Asks the server what ids a name makes, so that they are those of the commands.
 * @param {string} name
 * @returns {Promise<IDs>}
 */
export function idsOf(name) {
  return runTask("ids", { name });
}

/** @type {Map<string, IDs | undefined>} */
const known = new Map();

/** Is idsOf for a view: undefined at first, and the page is redrawn when the answer comes. @param {string} name */
export function knownIDs(name) {
  if (!known.has(name)) {
    known.set(name, undefined);
    const learn = (/** @type {IDs} */ ids) => {
      known.set(name, ids);
      redraw();
    };
    // If the server is away, the next drawing asks again.
    idsOf(name).then(learn, () => known.delete(name));
  }
  return known.get(name);
}

/** Adds a number to an id if it is taken. @param {string} wanted @param {string[]} taken */
export function freeID(wanted, taken) {
  let id = wanted;
  for (let n = 2; taken.includes(id); n++) id = `${wanted}-${n}`;
  return id;
}
