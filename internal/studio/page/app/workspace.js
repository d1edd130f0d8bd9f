import { button, iconButton, listener } from "../ui/controls.js";
import { afterRedraw, classes, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { complain, tell } from "../ui/overlays.js";
import { commitTyping, isTyping } from "../ui/typing.js";
import { diskBanners, showUnsaved } from "./conflict.js";
import { Problems } from "./problems.js";
import { showShortcuts, spell } from "./shortcuts.js";
import { moveCaret, sourcePanel } from "./source.js";

/** @import {Child} from "../ui/dom.js" */
/** @import {Diagnostic} from "./api.js" */
/** @import {Disk} from "./disk.js" */
/** @import {Command} from "./shortcuts.js" */

/**
 * @typedef {{undo(): void, redo(): void, undoLabel: string | undefined, redoLabel: string | undefined}} History
 *
 * What one kind of document adds to the workspace.
 * @typedef {object} Editor
 * @property {string} tab The open panel.
 * @property {Record<string, () => Child>} panels By the name on their tab.
 * @property {() => Child} stage
 * @property {() => Command[]} commands
 * @property {(diagnostic: Diagnostic) => boolean} reveal Shows the spot, if it can.
 * @property {History} [history] What undo and redo work on just now, if that is not the document.
 * @property {() => void} [print]
 * @property {string} [firstStep] Stands in for the problems of a document that has not been begun.
 * @property {() => unknown} [look] Called each second, to notice changes outside the page.
 * @property {() => void} [close]
 */

const LOOK_EVERY_MS = 1000;
export const SOURCE = "Source";

/** The frame around an open document: title bar, stage, side panel and problems. */
export class Workspace {
  #problems = new Problems(
    (d) => this.#showSpot(d),
    (d) => this.#showLine(d),
    () => this.session,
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

  /** @param {Workspace} [next] It may go on with the same file. */
  async close(next) {
    this.#closed = true;
    if (next?.disk !== this.disk) await this.disk.close(); // a save that is under way may need the editor
    this.editor.close?.();
  }

  async #watch() {
    while (!this.#closed) {
      await new Promise((resolve) => setTimeout(resolve, LOOK_EVERY_MS));
      if (!this.#closed && !document.hidden) await Promise.all([this.disk.look(), this.editor.look?.()]);
    }
  }

  /** @returns {Command[]} */
  commands() {
    const { print } = this.editor;
    return [
      ...this.editor.commands(),
      { label: "Save", keys: ["Mod+S"], whileTyping: true, run: () => this.#save() },
      { label: "Undo", keys: ["Mod+Z"], whileTyping: true, run: () => this.#undo() },
      { label: "Redo", keys: ["Mod+Shift+Z", "Mod+Y"], whileTyping: true, run: () => this.#redo() },
      ...(print ? [{ label: "Print or export", keys: ["Mod+P"], whileTyping: true, run: print }] : []),
      { label: "Show or hide the problems", keys: ["Mod+J"], whileTyping: true, run: () => this.#problems.toggle() },
      { label: "These shortcuts", keys: ["?"], run: () => showShortcuts(this.commands()) },
    ];
  }

  /** @returns {History} */
  get #history() {
    return (document.activeElement?.closest(".source") ? undefined : this.editor.history) ?? this.session;
  }

  /** Text being typed is the newest step. It is made an edit first, so that redo brings it back. */
  #undo() {
    const [wasTyping, before] = [isTyping(), this.session.current];
    commitTyping();
    if (!wasTyping || this.session.current !== before) this.#history.undo();
  }

  #redo() {
    commitTyping();
    this.#history.redo();
  }

  #save() {
    commitTyping();
    this.disk.save().then(() => tell(`Saved ${this.session.path}`), complain);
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
      diskBanners(this.disk),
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
          this.#problems.view(session.report.diagnostics, broken ? undefined : editor.firstStep),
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
    const { print } = this.editor;
    const { redoLabel } = this.#history;
    const undoLabel = isTyping() ? "typing" : this.#history.undoLabel;
    const show = () => showUnsaved(disk).catch(complain);
    return h(
      "header.title-bar",
      {},
      h("a.brand", { href: "#", title: "All files" }, h("img", { src: "icon.svg", alt: "" }), "Files"),
      icon("forward"),
      h("h1", {}, session.path),
      disk.dirty
        ? h("button.status.unsaved", { type: "button", title: "Show the changes", onclick: show }, "Unsaved")
        : h("span.status", {}, "Saved"),
      h("span.spacer"),
      iconButton("undo", `Undo ${undoLabel ?? ""} (${spell("Mod+Z")})`, () => this.#undo(), { disabled: !undoLabel }),
      iconButton("redo", `Redo ${redoLabel ?? ""} (${spell("Mod+Shift+Z")})`, () => this.#redo(), { disabled: !redoLabel }),
      iconButton("help", "Keyboard shortcuts (?)", () => showShortcuts(this.commands())),
      print && button([icon("print"), "Print"], print),
      button("Save", () => this.#save(), { class: classes({ primary: disk.dirty }), title: spell("Mod+S") }),
    );
  }
}
