import { TOOLS } from "./tools.js";

/** @import {Command} from "../app/shortcuts.js" */
/** @import {MapEditor, ToolName} from "./editor.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The keys of the map editor. @param {MapEditor} editor @returns {Command[]} */
export function mapCommands(editor) {
  const { actions, board } = editor;
  const selected = [...editor.selectedCities, ...editor.selectedLinks];
  const arrows = Object.keys(ARROWS).flatMap((key) => [key, `Shift+${key}`]);
  const tools = Object.entries(TOOLS).map(([name, { label, key }]) => ({
    label,
    keys: [key],
    run: () => editor.pickTool(/** @type {ToolName} */ (name)),
  }));
  /** @type {Command[]} */
  const onBoard = [
    {
      label: "Pick a region, and paint the selection",
      keys: [..."123456789"],
      shown: "1 – 9",
      run: (key) => pickRegion(editor, Number(key) - 1),
    },
    { label: "Add a region", keys: ["N"], run: () => actions.addRegion() },
    { label: "Change the name or cost", keys: ["Enter", "F2"], run: () => selected.length === 1 && editor.ask(selected[0].key) },
    { label: "Delete the selection", keys: ["Delete", "Backspace"], run: () => actions.erase(selected) },
    { label: "Move the selection (farther with Shift)", keys: arrows, shown: "← ↑ → ↓", run: (key) => nudge(editor, key) },
    {
      label: "Select the next or previous city",
      keys: ["]", "["],
      shown: "] [",
      run: (key) => step(editor, key === "]" ? 1 : -1),
    },
    { label: "Select every city", keys: ["Mod+A"], run: () => editor.select(board.cities.map(({ key }) => key)) },
    { label: "Cancel, or select nothing", keys: ["Escape"], run: () => backOut(editor) },
  ];
  // A key that is pressed in another panel is not meant for the selection.
  const off = editor.tab !== "Board" && !editor.viewport.focused;
  return [...tools, ...onBoard.map((command) => ({ ...command, off }))];
}

/**
 * While cities are being added, the selection is the last one, which is not meant.
 * @param {MapEditor} editor
 * @param {number} index
 */
function pickRegion(editor, index) {
  if (index >= editor.board.regions.length) return;
  editor.brushKey = editor.board.regions[index].key;
  if (editor.tool === "select") editor.actions.paint(editor.selectedCities, editor.brush);
}

/** @param {MapEditor} editor @param {string} key */
function nudge(editor, key) {
  const { viewport, selectedCities, actions } = editor;
  const [x, y] = ARROWS[key.replace("Shift+", "")];
  const length = (key.startsWith("Shift+") ? 12 : 2) / viewport.scale;
  // Presses are one step of undo until the selection changes.
  if (selectedCities.length > 0)
    editor.session.edit("moving", actions.moves(selectedCities, { x: x * length, y: y * length }), editor.selection);
}

/** @param {MapEditor} editor @param {number} by */
function step(editor, by) {
  const { cities } = editor.board;
  const now = cities.indexOf(editor.selectedCities[0]);
  const city = cities.at((now < 0 ? Math.min(by, 0) : now + by) % cities.length);
  if (!city) return;
  editor.select([city.key]);
  editor.viewport.reveal(city);
}

/** @param {MapEditor} editor */
function backOut(editor) {
  if (editor.viewport.cancel()) return;
  if (editor.connecting) editor.connecting = undefined;
  else if (editor.selection.size > 0) editor.select([]);
  else editor.pickTool("select");
}
