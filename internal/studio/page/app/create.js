// Making a new file: blank, from a built-in, or from an import.

import { DEFAULTS, copyPicture } from "../map/backdrop.js";
import { field, withText } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { openDialog } from "../ui/overlays.js";
import { edit, runTask, writeFile } from "./api.js";
import { markDeleted } from "./drafts.js";
import { freeID, idsOf, knownIDs } from "./ids.js";
import { set } from "./json.js";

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

/** Starts a map that is to be traced over a picture. @param {File} picture @param {Listing} listing */
export function startOver(picture, listing) {
  askName("New map over this picture", picture.name.replace(/\.\w+$/, ""), { kind: "map", picture }, listing);
}

/**
 * Asks what to call the file, and then makes and opens it.
 * @param {string} title
 * @param {string} name
 * @param {{picture?: File, [key: string]: unknown}} origin What the "new" task starts from, and a picture to trace.
 * @param {Listing} listing
 * @param {Child} [notes]
 */
export function askName(title, name, { picture, ...origin }, { files, builtins }, notes) {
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
      let { text } = await runTask("new", { ...origin, id, name: name.trim() }, { signal });
      if (picture) ({ text } = await edit(file, text, [set("/backdrop", { file: await copyPicture(picture, file), ...DEFAULTS })]));
      await writeFile(file, text);
      markDeleted((other) => other === file);
      location.hash = addressOf(file);
    },
  });
}
