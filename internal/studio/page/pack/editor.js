// Shows a pack as its curve and its levels, which a drag puts in another order.

import { aboutSection } from "../app/about.js";
import { addressOf } from "../app/create.js";
import { listOf, textOf } from "../app/json.js";
import { thumbnail } from "../app/thumbnail.js";
import { button, checkbox, count, field, hint, listener, numberInput, section, textInput } from "../ui/controls.js";
import { afterRedraw, classes, h } from "../ui/dom.js";
import { tell } from "../ui/overlays.js";
import { drawCurve } from "./curve.js";
import { dealt, listEdits, moved } from "./order.js";

/** @import {Diagnostic, Item} from "../app/api.js" */
/** @import {Command} from "../app/shortcuts.js" */
/** @import {Place} from "./order.js" */

/**
 * @typedef {Item & {challenge?: {points: number, idea: string}, teaches?: string[]}} PackLevel
 * @typedef {{levels: Record<string, PackLevel>, sorted: string[]}} PackFigures
 */

/** A hand wobbles by this many pixels in a click. */
const WOBBLE = 5;

export class PackEditor {
  tab = "Pack";
  /** The chosen level, as the pack calls it. */
  #chosen = "";
  /** @type {{from: Place, x: number, y: number, to?: Place} | undefined} */
  #drag;

  /** @param {import("../app/session.js").Session} session */
  constructor(session) {
    this.session = session;
    this.panels = { Pack: () => this.#panel() };
  }

  /** Each chapter's levels. @returns {string[][]} */
  get #lists() {
    return listOf(this.session.value.chapters).map((chapter) => listOf(chapter?.levels).map(textOf));
  }

  /** @param {string} ref @returns {PackLevel | undefined} */
  #level(ref) {
    const { levels = {} } = this.session.report.pack ?? {};
    return Object.hasOwn(levels, ref) ? levels[ref] : undefined;
  }

  /** What is wrong with each level, by what the pack calls it. */
  get #faults() {
    const { diagnostics, value } = this.session.report;
    return new Map(diagnostics.map((d) => [this.#refAt(d, value), d.message]));
  }

  /** @param {Diagnostic} diagnostic @param {any} value */
  #refAt({ pointer, file }, value) {
    const [, chapter, index] = /^\/chapters\/(\d+)\/levels\/(\d+)$/.exec(pointer) ?? [];
    return file === this.session.path ? textOf(value?.chapters?.[chapter]?.levels?.[index]) : "";
  }

  /** @returns {Command[]} */
  commands() {
    const run = (/** @type {string} */ key) => this.#nudge(key.endsWith("Left") ? -1 : 1);
    return [{ label: "Move the chosen level", keys: ["Shift+ArrowLeft", "Shift+ArrowRight"], shown: "Shift+← →", run }];
  }

  /** @param {Diagnostic} diagnostic */
  reveal(diagnostic) {
    this.#choose(this.#refAt(diagnostic, this.session.report.value));
    return this.#chosen !== "";
  }

  /** @param {string} ref */
  #choose(ref) {
    this.#chosen = ref;
    afterRedraw(() => /** @type {HTMLElement | null} */ (document.querySelector(".pack-card.chosen"))?.focus());
  }

  /** @param {number} step */
  #nudge(step) {
    const lists = this.#lists;
    const chapter = lists.findIndex((list) => list.includes(this.#chosen));
    if (chapter < 0) return;
    const index = lists[chapter].indexOf(this.#chosen);
    const beyond = lists[chapter + step];
    if (lists[chapter][index + step] !== undefined) this.#move([chapter, index], [chapter, index + (step > 0 ? 2 : -1)]);
    else if (beyond) this.#move([chapter, index], [chapter + step, step > 0 ? 0 : beyond.length]);
    this.#choose(this.#chosen);
  }

  /** @param {Place} from @param {Place} to */
  #move(from, to) {
    const lists = this.#lists;
    if (from[0] !== to[0] && lists[from[0]].length === 1) tell("A chapter needs at least one level.", true);
    else this.session.edit("moving a level", listEdits(lists, moved(lists, from, to)));
  }

  /** @param {PointerEvent} event */
  #follow({ clientX, clientY }) {
    const drag = this.#drag;
    if (!drag || (!drag.to && Math.hypot(clientX - drag.x, clientY - drag.y) < WOBBLE)) return;
    const card = document.elementFromPoint(clientX, clientY)?.closest(".pack-card");
    if (!card) return;
    const [chapter, index] = (card.getAttribute("data-place") ?? "").split(",").map(Number);
    const { left, width } = card.getBoundingClientRect();
    drag.to = [chapter, index + Number(clientX > left + width / 2)];
  }

  #drop() {
    const drag = this.#drag;
    this.#drag = undefined;
    if (drag?.to) this.#move(drag.from, drag.to);
  }

  stage() {
    const [lists, faults] = [this.#lists, this.#faults];
    const bars = lists.map((list) =>
      list.map((ref) => ({
        label: this.#level(ref)?.name || ref,
        points: this.#level(ref)?.challenge?.points,
        look: classes({ faulty: faults.has(ref), chosen: ref === this.#chosen }),
        choose: () => this.#choose(ref),
      })),
    );
    let number = 0;
    const chapters = lists.map((list, chapter) => {
      const { name, id } = this.session.value.chapters[chapter] ?? {};
      const cards = list.map((ref, index) => this.#card(ref, [chapter, index], ++number, faults.get(ref)));
      return [h("h2", {}, textOf(name) || textOf(id)), h("div.pack-cards", {}, cards)];
    });
    return h("div.pack", {}, drawCurve(bars), h("div.pack-chapters", {}, chapters));
  }

  /** @param {string} ref @param {Place} place @param {number} number @param {string} [fault] */
  #card(ref, place, number, fault) {
    const level = this.#level(ref);
    const { from, to } = this.#drag ?? {};
    const press = (/** @type {PointerEvent} */ event) => {
      if (event.button !== 0) return;
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      this.#drag = { from: place, x: event.clientX, y: event.clientY };
    };
    return h(
      "button.pack-card",
      {
        type: "button",
        title: fault ?? ref,
        "data-place": String(place),
        class: classes({
          chosen: ref === this.#chosen,
          faulty: fault !== undefined,
          lifted: to !== undefined && String(from) === String(place),
          before: String(to) === String(place),
          after: String(to) === String([place[0], place[1] + 1]),
        }),
        onfocus: listener(() => (this.#chosen = ref)),
        onpointerdown: listener(press),
        onpointermove: (/** @type {PointerEvent} */ event) => this.#drag && listener(() => this.#follow(event))(event),
        onpointerup: listener(() => this.#drop()),
        onpointercancel: listener(() => (this.#drag = undefined)),
        ondblclick: () => level && !level.path.startsWith("built-in:") && (location.hash = addressOf(level.path)),
      },
      h("span.thumbnail", {}, level && thumbnail(level)),
      h("strong", {}, `${number}. ${level?.name || ref}`),
      h("span", {}, fault && "⚠ ", level?.challenge ? count(level.challenge.points, "point") : "not measured"),
      level?.challenge && h("span", {}, `idea: ${level.challenge.idea}`),
      level?.teaches && h("span", {}, `teaches ${level.teaches.join(", ")}`),
    );
  }

  #panel() {
    const { session } = this;
    const lists = this.#lists;
    const { sorted = [] } = session.report.pack ?? {};
    const sortable = sorted.length === lists.flat().length && String(sorted) !== String(lists.flat());
    const sort = () => session.edit("ordering by challenge", listEdits(lists, dealt(sorted, lists)));
    return [
      section(
        "Order",
        hint(`${count(lists.flat().length, "level")}. Drag one to move it, or double-click to open it.`),
        button("Order by challenge", sort, { disabled: !sortable }),
      ),
      aboutSection(session),
      lists.map((_, chapter) => this.#chapterSection(chapter)),
    ];
  }

  /** @param {number} index */
  #chapterSection(index) {
    const { session } = this;
    const { chapters } = session.value;
    const { name, id, unlock, inOrder } = chapters[index] ?? {};
    const put = (/** @type {string} */ key, /** @type {unknown} */ value) =>
      session.assign("changing a chapter", `/chapters/${index}/${key}`, value);
    const after = unlock?.after ?? chapters[index - 1]?.id;
    const lock = (/** @type {object} */ change) => {
      const rules = Object.entries({ ...unlock, ...change }).filter(([, value]) => value !== undefined);
      put("unlock", rules.length > 0 ? Object.fromEntries(rules) : undefined);
    };
    const setClears = (/** @type {number | undefined} */ clears) => lock({ after: clears ? after : undefined, clears });
    const earlier = listOf(chapters).find((chapter) => chapter?.id === after);
    const earlierName = textOf(earlier?.name) || textOf(after);
    return section(
      textOf(name) || textOf(id),
      field("Name", textInput(name, (text) => put("name", text || undefined))),
      index > 0 && [
        field("Clears", numberInput(unlock?.clears, setClears, { min: 1, placeholder: unlock?.after ? "All" : "None" })),
        field("Stars", numberInput(unlock?.stars, (stars) => lock({ stars }), { min: 1, placeholder: "None" })),
        hint(`It opens after so many levels are cleared in ${earlierName}, and so many stars won in all.`),
      ],
      checkbox("Its levels open one by one", inOrder === true, (on) => put("inOrder", on || undefined)),
    );
  }
}
