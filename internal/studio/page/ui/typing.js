// Text that has been typed into a field, but is not yet an edit. A field takes part by
// having `onchange` and no `oninput`; it is then called on Enter, on leaving, and by `commitTyping`.

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/** @type {Field | undefined} */
let field;
/** Whether a key is stepping through a closed list just now, which the browser reports as a choice. */
let stepping = false;

/** @param {Element} element */
export function isTypingIn(element) {
  return element === field;
}

/** Whether typed text is on its way into the document. Dialogs and `data-options` hold other settings. */
export function isTyping() {
  return field !== undefined && field.isConnected && !field.closest("dialog, [data-options]");
}

export function commitTyping() {
  const typed = field;
  field = undefined;
  if (typed?.isConnected) typed.dispatchEvent(new Event("change"));
}

/** Lets the next drawing put the field's value back. */
export function dropTyping() {
  field = undefined;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const isList = event.target instanceof HTMLSelectElement;
  if (event.key === "Enter" && !event.isComposing && !(event.target instanceof HTMLTextAreaElement)) {
    if (isList && (field || event.type === "keypress")) event.preventDefault(); // or the list would open
    commitTyping();
  } else if (isList && event.key === "Escape") {
    dropTyping();
  } else if (isList && event.key !== "Tab") {
    stepping = true;
    setTimeout(() => (stepping = false));
  }
}

/**
 * Starts to follow the keys.
 * @param {() => void} redraw Shows that there is unsaved work.
 */
export function watchTyping(redraw) {
  /** @type {<K extends keyof WindowEventMap>(type: K, run: (event: WindowEventMap[K]) => void) => void} */
  const first = (type, run) => {
    addEventListener(type, run, true);
    addEventListener(type, redraw, true);
  };
  first("keydown", onKey);
  first("keypress", onKey);
  first("focusout", commitTyping);
  first("input", (event) => {
    const target = /** @type {Field} */ (event.target);
    if (target.onchange && !target.oninput) field = target;
  });
  first("change", (event) => {
    const target = /** @type {Field} */ (event.target);
    // The browser reports a change of its own even after `commitTyping` has made the edit.
    const isRepeat = target !== field && !target.oninput;
    if (event.isTrusted && (target instanceof HTMLSelectElement ? stepping : isRepeat)) event.stopPropagation();
    else field = undefined;
  });
}
