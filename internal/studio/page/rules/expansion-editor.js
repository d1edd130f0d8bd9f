import { aboutSection } from "../app/about.js";
import { isWithin } from "../app/json.js";
import { section } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { Form } from "./form.js";
import { RulesPanel } from "./panel.js";

/** An expansion has no board, so its rules take the stage. */
export class ExpansionEditor {
  tab = "Expansion";

  /** @param {import("../app/session.js").Session} session @param {import("./schema.js").Schema} schema */
  constructor(session, schema) {
    this.rules = new RulesPanel(session, schema, () => undefined);
    const form = new Form(schema);
    const setting = (/** @type {string} */ key) =>
      form.optional(key, schema.root.properties[key], session.value[key], (value) =>
        session.assign(`changing ${key}`, `/${key}`, value),
      );
    this.panels = { Expansion: () => [aboutSection(session), section("Use", ["layer", "extends", "refuses"].map(setting))] };
  }

  stage() {
    return h("div.sheet", {}, h("div", {}, this.rules.view()));
  }

  commands() {
    return [];
  }

  /** @param {import("../app/api.js").Diagnostic} diagnostic */
  reveal({ pointer }) {
    return (isWithin(pointer, "/rules") || isWithin(pointer, "/robots")) && this.rules.reveal(pointer);
  }
}
