import { button, capitalise, checkbox, field, hint, numberInput, select, textInput } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { toBase64 } from "../ui/files.js";
import { complain, openDialog } from "../ui/overlays.js";
import { runTask } from "./api.js";
import { askName } from "./create.js";
import { fault } from "./problems.js";
import { IMPORT_LABELS } from "./words.js";

/** @import {View} from "../ui/dom.js" */
/** @import {Diagnostic, Listing} from "./api.js" */

/** @typedef {{text: string, name: string, summary: string, formats: string[], diagnostics: Diagnostic[]}} Imported */

/**
 * Imports files as one document, and asks for options if they leave something open.
 * @param {File[]} picked
 * @param {Listing} listing
 */
export async function importFiles(picked, listing) {
  /** @type {Record<string, unknown>} */
  const options = {};
  /** @param {AbortSignal} [signal] */
  const attempt = async (signal) => {
    const files = await Promise.all(picked.map(async (file) => ({ name: file.name, data: await toBase64(file) })));
    /** @type {Imported} */
    const { text, name, summary, formats, diagnostics } = await runTask("import", { files, ...options }, { signal });
    const notes = diagnostics.filter((d) => text || d.severity === "error").map((d) => fault(d, `${d.file}, line ${d.line}: `));
    const ask = (/** @type {string} */ title) =>
      openDialog({ title, action: "Try again", submit: attempt, body: () => [notes, optionFields(options, formats)] });
    if (!text) return ask("That could not be imported yet");
    const change = button("Options…", () => ask("Import options"));
    askName("Import", name, { text }, listing, [hint(capitalise(summary)), notes, change]);
  };
  await attempt().catch(complain);
}

/**
 * Each option goes by its flag, since the messages do.
 * @param {Record<string, any>} options
 * @param {string[]} formats
 */
function optionFields(options, formats) {
  const now = (/** @type {string} */ flag) => options[flag.replace("-", "_")];
  const put = (/** @type {string} */ flag) => (/** @type {unknown} */ value) => (options[flag.replace("-", "_")] = value);
  /** @type {(flag: string, placeholder: string, shown?: unknown, read?: (typed: string) => unknown) => View} */
  const text = (flag, placeholder, shown = now(flag), read = String) =>
    field(IMPORT_LABELS[flag], textInput(shown, (typed) => put(flag)(typed ? read(typed) : undefined), { placeholder }));
  const list = (/** @type {string} */ typed) => typed.split(",").map((part) => part.trim());
  const pair = (/** @type {string} */ part) => [part.replace(/(?<=.)\s*=.*/, ""), /(?<=.)=\s*(.*)/.exec(part)?.[1] ?? ""];
  const pairs = (/** @type {string} */ flag, /** @type {string} */ placeholder) => {
    const shown = Object.entries(now(flag) ?? {}).map((entry) => entry.join("="));
    return text(flag, placeholder, shown.join(","), (typed) => Object.fromEntries(list(typed).map(pair)));
  };
  const number = (/** @type {string} */ flag) => field(IMPORT_LABELS[flag], numberInput(now(flag), put(flag), { min: 0 }));
  const choice = (/** @type {string} */ flag, /** @type {string[]} */ words) =>
    field(IMPORT_LABELS[flag], select(now(flag) ?? "", ["", ...words], put(flag)));
  return h(
    "div.options",
    {},
    choice("from", formats),
    text("layout", "link-rows"),
    text("columns", "from,to,cost", now("columns"), list),
    pairs("field", "cost=Toll"),
    pairs("legend", "S=plant,w=river"),
    text("separator", ";"),
    text("encoding", "windows-1250"),
    text("only", "a sheet's name"),
    choice("decimal", ["point", "comma"]),
    choice("zero", ["free", "none"]),
    choice("first-index", ["0", "1"]),
    number("cost"),
    number("skip"),
    checkbox(IMPORT_LABELS["keep-going"], now("keep-going") === true, put("keep-going")),
  );
}
