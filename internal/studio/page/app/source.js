// The document as text, for comments and anything else that the forms do not reach.

import { withText } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { gravest } from "./problems.js";

/** @import {Session} from "./session.js" */

/** Typing without a pause this long is one step of undo. */
const PAUSE_MS = 1000;
let burst = { last: 0 };

/** @param {Session} session @param {string} typed */
function type(session, typed) {
  if (Date.now() - burst.last > PAUSE_MS) burst = { last: 0 };
  burst.last = Date.now();
  // A text area knows only line feeds.
  const newline = /\r\n?|\n/.exec(session.current.text)?.[0] ?? "\n";
  session.replace("typing", { text: typed.replaceAll("\n", newline) }, burst);
}

/** @param {Session} session */
export function sourcePanel(session) {
  const text = session.current.text.replaceAll(/\r\n?/g, "\n");
  const lines = text.split("\n");
  const here = session.report.diagnostics.filter((d) => d.file === session.path);
  const marks = here.map(({ line }) =>
    h("div.source-mark", { class: gravest(here.filter((d) => d.line === line)), style: { "--row": String(line - 1) } }),
  );
  const widest = lines.reduce((most, line) => Math.max(most, line.length), 0);
  return h(
    "div.source",
    {},
    h(
      "div.source-sheet",
      {},
      h("div", {}, marks),
      h("pre.source-numbers", { "aria-hidden": true }, lines.map((_, i) => i + 1).join("\n")),
      h("textarea", {
        "aria-label": "The file's text",
        spellcheck: "false",
        wrap: "off",
        rows: lines.length + 1,
        cols: widest + 4,
        readonly: session.current.edits.length > 0,
        value: text,
        oninput: withText((typed) => type(session, typed)),
      }),
    ),
  );
}

/** Puts the caret at a place in the open panel. @param {{line: number, column: number}} place */
export function moveCaret({ line, column }) {
  const [scroller, area] = [document.querySelector(".source"), document.querySelector(".source textarea")];
  if (!scroller || !(area instanceof HTMLTextAreaElement)) return;
  const lines = area.value.split("\n");
  const before = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")].join("\n");
  const word = /^("[^"\n]*"|[^\s,\]}]+)/.exec(area.value.slice(before.length))?.[0] ?? "";
  area.focus({ preventScroll: true });
  area.setSelectionRange(before.length, before.length + word.length);
  scroller.scrollTo({
    top: (line / area.rows) * area.offsetHeight - scroller.clientHeight / 2,
    left: (column / area.cols) * area.offsetWidth - scroller.clientWidth / 2,
  });
}
