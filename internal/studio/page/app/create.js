// Making a new file: blank, from a built-in, or from an import.

import { field, withText } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openDialog } from "../ui/overlays.js";
import { runTask, writeFile } from "./api.js";
import { freeID, idsOf, knownIDs } from "./ids.js";

/** @import {Child} from "../ui/dom.js" */
/** @import {Item, Listing} from "./api.js" */

/** @param {string} path */
export function addressOf(path) {
  return `#${encodeURI(path)}`;
}

/** @param {string} kind @param {Listing} listing */
export function startBlank(kind, listing) {
  askName(`New ${kind}`, `My ${kind}`, { kind }, listing);
}

/** @param {Item} item @param {Listing} listing */
export function startFrom(item, listing) {
  askName(`Start from ${item.name}`, `My ${item.name}`, { builtin: item.id }, listing);
}

/**
 * Asks what to call the file, and then makes and opens it.
 * @param {string} title
 * @param {string} name
 * @param {object} origin What the "new" task starts from.
 * @param {Listing} listing
 * @param {Child} [notes]
 */
export function askName(title, name, origin, { files, builtins }, notes) {
  const taken = [...files, ...builtins].flatMap(({ id, path }) => [id, path.replace(/\.json$/, "")]);
  const idFrom = (/** @type {string} */ wanted) => freeID(wanted || "untitled", taken);
  /** @type {string | undefined} */
  let typedPath;
  let suggestedPath = "";
  const path = () => {
    const ids = knownIDs(name);
    if (ids) suggestedPath = `${idFrom(ids.document)}.json`;
    return typedPath ?? suggestedPath;
  };
  const mount = (/** @type {HTMLInputElement} */ input) => input.select();
  openDialog({
    title,
    action: "Create",
    body: () => [
      field(
        "Name",
        h("input", {
          type: "text",
          required: true,
          autofocus: true,
          mount,
          value: name,
          oninput: withText((text) => (name = text)),
        }),
      ),
      field(
        "File",
        h("input.code", { type: "text", value: path(), oninput: withText((text) => (typedPath = text)) }),
      ),
      notes,
    ],
    submit: async (signal) => {
      const id = idFrom((await idsOf(name)).document);
      const stem = typedPath || id;
      const file = /\.jsonc?$/i.test(stem) ? stem : `${stem}.json`;
      const { text } = await runTask("new", { ...origin, id, name: name.trim() }, { signal });
      await writeFile(file, text);
      location.hash = addressOf(file);
    },
  });
}
