import { button, iconButton, listener } from "../ui/controls.js";
import { afterRedraw, classes, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { complain, tell } from "../ui/overlays.js";
import { diskBanner, showUnsaved } from "./conflict.js";
import { showPrintDialog } from "./print.js";
import { Problems } from "./problems.js";
import { showShortcuts, spell } from "./shortcuts.js";
import { moveCaret, sourcePanel } from "./source.js";

/** @import {Child} from "../ui/dom.js" */
/** @import {Diagnostic} from "./api.js" */
/** @import {Disk} from "./disk.js" */
/** @import {Command} from "./shortcuts.js" */

/**
 * What one kind of document adds to the workspace.
 * @typedef {object} Editor
 * @property {string} tab The open panel.
 * @property {Record<string, () => Child>} panels By the name on their tab.
 * @property {() => Child} stage
 * @property {() => Command[]} commands
 * @property {(diagnostic: Diagnostic) => boolean} reveal Shows the spot, if it can.
 * @property {boolean} [printable]
 * @property {() => void} [close]
 */

const LOOK_EVERY_MS = 1000;
export const SOURCE = "Source";

/** Makes an edit of what is being typed, which a field otherwise does only when it loses the focus. */
export function commitField() {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.matches("input, textarea:not([data-undo])")) focused.blur();
}

/** The frame around an open document: title bar, stage, side panel and problems. */
export class Workspace {
  #problems = new Problems(
    (d) => this.#showSpot(d),
    (d) => this.#showLine(d),
  );
  #closed = false;

  /** @param {Disk} disk @param {Editor} editor */
  constructor(disk, editor) {
    this.disk = disk;
    this.session = disk.session;
    this.editor = editor;
    /** @type {Editor["panels"]} */
    this.panels = { ...editor.panels, [SOURCE]: () => sourcePanel(this.session) };
    this.#watch();
  }

  close() {
    this.#closed = true;
    this.editor.close?.();
  }

  async #watch() {
    while (!this.#closed) {
      await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
      if (!this.#closed && !document.hidden) await this.disk.look();
    }
  }

  /** @returns {Command[]} */
  commands() {
    return [
      ...this.editor.commands(),
      { label: "Save", keys: ["Mod+S"], whileTyping: true, run: () => this.#save() },
      { label: "Undo", keys: ["Mod+Z"], run: () => this.session.undo() },
      { label: "Redo", keys: ["Mod+Shift+Z", "Mod+Y"], run: () => this.session.redo() },
      ...(this.editor.printable ? [{ label: "Print or export", keys: ["Mod+P"], run: () => showPrintDialog(this.session) }] : []),
      { label: "Show or hide the problems", keys: ["Mod+J"], whileTyping: true, run: () => this.#problems.toggle() },
      { label: "These shortcuts", keys: ["?"], run: () => showShortcuts(this.commands()) },
    ];
  }

  async #save() {
    commitField();
    try {
      if (await this.disk.save()) tell(`Saved ${this.session.path}`);
      else tell("Not saved: the file changed on disk. Choose what to keep first.", true);
    } catch (error) {
      complain(error);
    }
  }

  /** @param {Diagnostic} diagnostic */
  #showSpot(diagnostic) {
    const wasInSource = this.editor.tab === SOURCE;
    const shown = this.session.editable && diagnostic.file === this.session.path && this.editor.reveal(diagnostic);
    if (!shown || wasInSource) this.#showLine(diagnostic);
  }

  /** @param {Diagnostic} diagnostic */
  #showLine(diagnostic) {
    if (diagnostic.file !== this.session.path) return tell(`That line is in ${diagnostic.file}.`);
    this.editor.tab = SOURCE;
    afterRedraw(() => moveCaret(diagnostic));
  }

  view() {
    const { session, panels, editor } = this;
    const { tab } = editor;
    const broken = session.report.value === null || (session.current.report !== undefined && !session.editable);
    const tabs = Object.keys(panels).map((name) =>
      h(
        "button",
        { type: "button", role: "tab", "aria-selected": name === tab, onclick: listener(() => (editor.tab = name)) },
        name,
      ),
    );
    return h(
      "div.workspace",
      { key: this.disk, "data-tab": tab, "aria-busy": !session.current.report },
      this.#titleBar(),
      diskBanner(this.disk),
      h(
        "main",
        {},
        h(
          "div.middle",
          {},
          h(
            "div.stage",
            {},
            h("div.stage-content", { key: editor }, editor.stage()),
            broken && h("div.veil", {}, h("p", {}, "The text cannot be read. Mend it under Source, or undo.")),
          ),
          this.#problems.view(session.report.diagnostics),
        ),
        h(
          "aside",
          {},
          h("nav.tabs", { role: "tablist" }, tabs),
          h("div.panel", { key: tab, role: "tabpanel", inert: broken && tab !== SOURCE }, panels[tab]()),
        ),
      ),
    );
  }

  #titleBar() {
    const { session, disk } = this;
    const { undoLabel, redoLabel } = session;
    return h(
      "header.title-bar",
      {},
      h("a.brand", { href: "#", title: "All files" }, h("img", { src: "icon.svg", alt: "" }), "Files"),
      icon("forward"),
      h("h1", {}, session.path),
      disk.dirty
        ? h("button.status.unsaved", { type: "button", title: "Show the changes", onclick: () => showUnsaved(disk) }, "Unsaved")
        : h("span.status", {}, "Saved"),
      h("span.spacer"),
      iconButton("undo", `Undo ${undoLabel ?? ""} (${spell("Mod+Z")})`, () => session.undo(), { disabled: !undoLabel }),
      iconButton("redo", `Redo ${redoLabel ?? ""} (${spell("Mod+Shift+Z")})`, () => session.redo(), { disabled: !redoLabel }),
      iconButton("help", "Keyboard shortcuts (?)", () => showShortcuts(this.commands())),
      this.editor.printable && button([icon("print"), "Print"], () => showPrintDialog(session)),
      button("Save", () => this.#save(), { class: classes({ primary: disk.dirty }), title: spell("Mod+S") }),
    );
  }
}
