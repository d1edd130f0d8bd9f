import { listener, numberInput, textInput } from "../ui/controls.js";
import { dropTyping } from "../ui/typing.js";
import { anchorOf } from "./tools.js";

/** @import {MapEditor} from "./editor.js" */

/** A field on the board for a city's name or a connection's cost. Leaving it commits, and Escape does not. */
export class Prompt {
  /**
   * @param {MapEditor} editor
   * @param {string} key
   * @param {unknown} gesture Makes the answer one step of undo with what asked for it.
   */
  constructor(editor, key, gesture) {
    this.editor = editor;
    this.line = editor.actions.lineOf(key);
    this.gesture = gesture;
  }

  view() {
    const { editor, gesture } = this;
    const { viewport, board, actions } = editor;
    const entry = [...board.cities, ...board.links].find(({ key }) => actions.lineOf(key) === this.line);
    if (!entry) return null;
    const { x, y } = viewport.toScreen(anchorOf(entry));
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      event.preventDefault();
      if (event.key === "Escape") {
        dropTyping();
        /** @type {HTMLInputElement} */ (event.target).value = String("cost" in entry ? entry.cost : entry.name);
      }
      viewport.focus();
    };
    const mount = (/** @type {HTMLInputElement} */ input) => {
      input.focus({ preventScroll: true });
      input.select();
    };
    // It stays open through a look at another window, or the rest of the name would run as shortcuts.
    const onblur = listener((event) => {
      if (editor.prompt === this && document.activeElement !== event.target) editor.prompt = undefined;
    });
    const style = { left: `${x}px`, top: `${"cost" in entry ? y : y + 30}px` };
    const props = { key: this, class: "prompt", mount, onkeydown, onblur, style };
    if ("cost" in entry) {
      const commit = (/** @type {number | undefined} */ cost) => cost !== undefined && actions.setCost(entry, cost, gesture);
      return numberInput(entry.cost, commit, { ...props, min: 0, "aria-label": "Cost" });
    }
    return textInput(entry.name, (name) => name && actions.rename(entry, name, gesture), { ...props, "aria-label": "Name" });
  }
}
