import { listener } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { anchorOf } from "./tools.js";

/** @import {MapEditor} from "./editor.js" */

/** A field on the board for a city's name or a connection's cost. Leaving it commits, and Escape does not. */
export class Prompt {
  #cancelled = false;

  /**
   * @param {MapEditor} editor
   * @param {string} key
   * @param {unknown} gesture Makes the answer one step of undo with what asked for it.
   */
  constructor(editor, key, gesture) {
    this.editor = editor;
    this.key = key;
    this.gesture = gesture;
  }

  get #entry() {
    const { cities, links } = this.editor.board;
    return [...cities, ...links].find(({ key }) => key === this.key);
  }

  view() {
    const entry = this.#entry;
    if (!entry) return null;
    const { viewport } = this.editor;
    const { x, y } = viewport.toScreen(anchorOf(entry));
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      event.preventDefault();
      this.#cancelled = event.key === "Escape";
      viewport.focus();
    };
    const mount = (/** @type {HTMLInputElement} */ input) => {
      input.focus({ preventScroll: true });
      input.select();
    };
    return h("input.prompt", {
      key: this,
      mount,
      onkeydown,
      spellcheck: "false",
      onblur: listener((event) => this.#close(/** @type {HTMLInputElement} */ (event.target))),
      style: { left: `${x}px`, top: `${"cost" in entry ? y : y + 30}px` },
      ...("cost" in entry
        ? { type: "number", min: 0, "aria-label": "Cost", value: entry.cost }
        : { "aria-label": "Name", value: entry.name }),
    });
  }

  /** @param {HTMLInputElement} input */
  #close({ value, valueAsNumber }) {
    const { editor } = this;
    const entry = this.#entry;
    if (editor.prompt === this) editor.prompt = undefined;
    if (!entry || this.#cancelled || value === "") return;
    if ("cost" in entry) editor.actions.setCost(entry, valueAsNumber, this.gesture);
    else if (value !== entry.name) editor.actions.rename(entry, value, this.gesture);
  }
}
