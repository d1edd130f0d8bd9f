import { redraw } from "../ui/dom.js";
import { complain, tell } from "../ui/overlays.js";
import { commitTyping } from "../ui/typing.js";
import * as api from "./api.js";
import { applyEdits, assign, isObject } from "./json.js";

/** @import {Report} from "./api.js" */
/** @import {Edit} from "./json.js" */

/**
 * A state of the document: a text and the edits that the server has yet to make
 * to it. Each stands alone, so undo never waits and a lost request loses nothing.
 * @typedef {object} Revision
 * @property {string} label What led to it.
 * @property {string} text
 * @property {Edit[]} edits
 * @property {any} value Undefined until new text has been read, and null if it is not JSON.
 * @property {Report} [report]
 * @property {unknown} [gesture]
 * @property {any} [memo] What the editor remembers beside the text, as JSON. Edits pass it on, and a new text starts without.
 */

const MOST_REVISIONS = 500;

/** A document being edited, and its history. */
export class Session {
  /** @type {Revision[]} */
  #revisions;
  #at = 0;
  /** @type {Promise<void> | undefined} */
  #request;
  /** The newest value that could be read, to show while the text is broken. @type {any} */
  value = {};
  /** The newest report, which may be a moment behind the value. @type {Report} */
  report = { text: "", value: null, diagnostics: [] };
  onChange = () => {};
  /** Writes the file, or throws the reason why not. */
  save = async () => {};
  /**
   * Edits that a report calls for, to be part of the revision that it is about.
   * @type {(report: Report, revision: Revision) => Edit[]}
   */
  amend = () => [];
  /** Waits for edits that earlier ones have set going, and returns whether there were any. */
  catchUp = async () => false;

  /**
   * @param {string} path
   * @param {string} text
   * @param {import("../table/game.js").GameSlot} gameSlot Keeps the game that is played on the document.
   */
  constructor(path, text, gameSlot) {
    this.path = path;
    this.gameSlot = gameSlot;
    this.#revisions = [{ label: "", text, edits: [], value: undefined }];
  }

  get current() {
    return this.#revisions[this.#at];
  }

  /** Whether the text is sound enough for edits by pointer. */
  get editable() {
    return isObject(this.current.value);
  }

  get undoLabel() {
    return this.#at > 0 ? this.current.label : undefined;
  }

  get redoLabel() {
    return this.#revisions.at(this.#at + 1)?.label;
  }

  /**
   * Makes one step of undo. The edits must come from `value` as it is now, so find the target by id after any wait.
   * @param {string} label Completes "Undo …".
   * @param {Edit[]} edits
   * @param {unknown} [gesture] Edits in a row with the same gesture are undone together.
   * @param {object} [remember] Joins the memo.
   */
  edit(label, edits, gesture, remember) {
    if (edits.length === 0 && !remember) return;
    if (!this.editable) return tell("Nothing was changed, because the text has not been read yet.", true);
    const { text, edits: earlier, value } = this.current;
    const memo = remember ? { ...this.current.memo, ...remember } : this.current.memo;
    this.#push({ label, gesture, memo, text, edits: [...earlier, ...edits], value: applyEdits(value, edits) });
  }

  /**
   * Sets one value, or removes it if it is undefined.
   * @param {string} label
   * @param {string} pointer
   * @param {unknown} value
   * @param {unknown} [gesture]
   */
  assign(label, pointer, value, gesture) {
    this.edit(label, assign(this.value, pointer, value), gesture);
  }

  /**
   * Makes a whole new text one step of undo.
   * @param {string} label
   * @param {{text: string, edits?: Edit[], memo?: unknown, report?: Report}} content
   * @param {unknown} [gesture]
   */
  replace(label, { text, edits = [], memo, report }, gesture) {
    this.#push({ label, gesture, memo, text, edits, report, value: report?.value });
    if (report) this.learn(this.current, report);
  }

  undo() {
    this.#go(Math.max(0, this.#at - 1));
  }

  redo() {
    this.#go(Math.min(this.#revisions.length - 1, this.#at + 1));
  }

  /** Waits for the server to catch up, and returns the document as tasks take it. */
  async settle() {
    while (!this.current.report) {
      await (this.#request ??= this.#check(this.current).finally(() => (this.#request = undefined)));
    }
    return { path: this.path, text: this.current.text };
  }

  /** Is `settle` with all that the author has done: text being typed, and what follows from the last edits. */
  async complete() {
    commitTyping();
    do await this.settle();
    while (await this.catchUp());
    return this.settle();
  }

  /** Takes in a report on a revision. @param {Revision} revision @param {Report} report */
  learn(revision, report) {
    const edits = this.amend(report, revision);
    if (edits.length === 0) {
      Object.assign(revision, { report, value: report.value });
      this.report = report;
    } else {
      // The report is about to be out of date, and its diagnostics would only flicker.
      Object.assign(revision, { report: undefined, edits, value: applyEdits(report.value, edits) });
      this.report = { ...report, diagnostics: this.report.diagnostics };
    }
    this.#go(this.#at);
  }

  /** @param {Revision} revision */
  #push(revision) {
    const continues = revision.gesture !== undefined && revision.gesture === this.current.gesture && !this.redoLabel;
    const kept = this.#revisions.slice(0, continues ? this.#at : this.#at + 1).slice(-MOST_REVISIONS);
    this.#revisions = [...kept, continues ? { ...revision, label: this.current.label } : revision];
    this.#go(kept.length);
  }

  /** @param {number} at */
  #go(at) {
    this.#at = at;
    this.#publish();
    // If the server is away, the workspace says so and tries again.
    this.settle().catch((error) => error instanceof api.Refusal && complain(error));
  }

  #publish() {
    const { value, report } = this.current;
    if (isObject(value)) this.value = value;
    if (report) this.report = report;
    this.onChange();
    redraw();
  }

  /** @param {Revision} revision */
  async #check(revision) {
    const { text, edits } = revision;
    const report = await api.edit(this.path, text, edits).catch((error) => {
      if (error instanceof api.Refusal) this.#drop(revision);
      throw error;
    });
    for (const later of this.#revisions) {
      if (!later.report && later.text === text && edits.every((edit, i) => later.edits[i] === edit)) {
        Object.assign(later, { text: report.text, edits: later.edits.slice(edits.length) });
      }
    }
    this.learn(revision, report);
  }

  /** Forgets a revision that the server refused, and those built on it. @param {Revision} revision */
  #drop(revision) {
    const index = this.#revisions.indexOf(revision);
    if (index < 1) return;
    this.#revisions.length = index;
    this.#at = Math.min(this.#at, index - 1);
    this.#publish();
  }
}
