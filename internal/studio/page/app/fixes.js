/** @import {Diagnostic} from "./api.js" */
/** @import {Session} from "./session.js" */

/**
 * The change that a diagnostic's hint asks for, where that is certain.
 * @typedef {object} Fix
 * @property {string} title
 * @property {{line: number, column: number, end_line: number, end_column: number, text: string}[]} edits
 */

/** A diagnostic's fix, unless it is for another file. @param {Session} session @param {Diagnostic & {fix?: Fix}} d */
export function fixOf(session, d) {
  return d.file === session.path ? d.fix : undefined;
}

/** Makes a fix as one step of undo. @param {Session} session @param {Diagnostic} d */
export async function applyFix(session, d) {
  await session.complete();
  const { text, diagnostics } = session.report;
  // The text may have moved on since the button was drawn, so the finding is looked up again.
  const same = diagnostics.filter((now) => now.pointer === d.pointer && now.message === d.message);
  const fix = same.length === 1 ? fixOf(session, same[0]) : undefined;
  if (fix) session.replace("the fix", { text: edited(text, fix) });
}

/** @param {string} text @param {Fix} fix */
function edited(text, fix) {
  const starts = [0, ...[...text.matchAll(/\r\n|\r|\n/g)].map((end) => end.index + end[0].length)];
  /** Columns count characters, not UTF-16 units. @param {number} line @param {number} column */
  const offset = (line, column) => {
    const before = [...text.slice(starts[line - 1], starts[line])].slice(0, column - 1);
    return starts[line - 1] + before.join("").length;
  };
  const lastFirst = [...fix.edits].sort((a, b) => b.line - a.line || b.column - a.column);
  return lastFirst.reduce(
    (now, e) => now.slice(0, offset(e.line, e.column)) + e.text + now.slice(offset(e.end_line, e.end_column)),
    text,
  );
}
