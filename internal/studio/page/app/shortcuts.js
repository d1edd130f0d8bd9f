import { h, redraw } from "../ui/dom.js";
import { isDialogOpen, openDialog } from "../ui/overlays.js";

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {string[]} keys Such as "V", "Mod+Z" or "Shift+ArrowUp". Mod is Ctrl, or Command on a Mac.
 * @property {(key: string) => unknown} run
 * @property {string} [shown] How the help spells the keys, where there are many.
 * @property {boolean} [whileTyping] Whether it also works inside a field.
 * @property {boolean} [off] Whether it is only listed just now.
 */

const MODIFIER = /Mac|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl+";

/** Spells a key for people. @param {string} key */
export function spell(key) {
  return key.replace("Mod+", MODIFIER);
}

/** @param {KeyboardEvent} event */
function keyOf(event) {
  // On a keyboard without Latin letters, a key goes by its place.
  const key = /^[^ -~]$/.test(event.key) ? event.code.replace(/^(Key|Digit)/, "") : event.key;
  const isCharacter = key.length === 1;
  const name = key === " " ? "Space" : isCharacter ? key.toUpperCase() : key;
  if (event.getModifierState("AltGraph")) return name;
  // Shift is already part of a sign such as "?".
  const shifted = event.shiftKey && (!isCharacter || /[a-z]/i.test(key));
  return `${event.ctrlKey || event.metaKey ? "Mod+" : ""}${event.altKey ? "Alt+" : ""}${shifted ? "Shift+" : ""}${name}`;
}

/** Whether the focused element has its own use for a key. @param {Element} target @param {string} key */
function isTaken(target, key) {
  if (target.matches("input[type=range], input[type=checkbox]")) return /^(Arrow|Space|Home|End)/.test(key);
  if (target.matches("select")) return !key.startsWith("Mod+");
  if (target.matches("input, textarea")) return true;
  return target.matches("button, a, summary") && (key === "Enter" || key === "Space");
}

/** Runs the command for a key, if there is one. @param {KeyboardEvent} event @param {Command[]} commands */
export function dispatchKey(event, commands) {
  if (isDialogOpen() || event.isComposing || event.defaultPrevented || !event.key) return;
  const key = keyOf(event);
  const command = commands.find(({ keys, off }) => !off && keys.includes(key));
  if (!command || (isTaken(/** @type {Element} */ (event.target), key) && !command.whileTyping)) return;
  event.preventDefault();
  command.run(key);
  redraw();
}

/** @param {Command[]} commands */
export function showShortcuts(commands) {
  const rows = commands.map(({ label, keys, shown }) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, h("kbd", {}, shown ?? spell(keys[0])))),
  );
  openDialog({ title: "Keyboard shortcuts", body: () => h("dl.shortcuts", {}, rows) });
}
