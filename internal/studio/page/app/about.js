import { field, section, textInput, typed } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { textOf } from "./json.js";

/** The fields that every kind of document has. @param {import("./session.js").Session} session */
export function aboutSection(session) {
  const commit = (/** @type {string} */ key) => (/** @type {string} */ text) =>
    session.assign(`changing the ${key}`, `/${key}`, text.trim() || undefined);
  const long = (/** @type {string} */ key) =>
    h("textarea", { rows: 2, ...typed(textOf(session.value[key]), commit(key)) });
  return section(
    "About",
    field("Name", textInput(textOf(session.value.name), commit("name"))),
    field("Id", textInput(textOf(session.value.id), commit("id"), { class: "code" })),
    field("Description", long("description")),
    field("Source", long("source")),
  );
}
