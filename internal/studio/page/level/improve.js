import { runTask } from "../app/api.js";
import { assign, set } from "../app/json.js";
import { button, count, hint, row, section } from "../ui/controls.js";
import { redraw } from "../ui/dom.js";
import { complain, tell } from "../ui/overlays.js";

/** @import {Session} from "../app/session.js" */

/** Has the server change a few cells, to make a level harder or leave it one best tree. */
export class Improver {
  /** @type {AbortController | undefined} */
  #running;
  /** @type {{grid: string, cells: import("./grid.js").Cell[]}} */
  #last = { grid: "", cells: [] };

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** The cells that the last search changed, until the grid changes again. */
  get changed() {
    return this.#last.grid === String(this.session.value.grid) ? this.#last.cells : [];
  }

  stop() {
    this.#running?.abort();
  }

  /** @param {"harder" | "unique"} task */
  async #run(task) {
    const { session } = this;
    const { signal } = (this.#running = new AbortController());
    try {
      const from = await session.complete();
      const { grid, changed, budget, before, after } = await runTask(task, from, { signal });
      if (session.current.text !== from.text) return tell("The level was edited during the search, so it is left as it is.", true);
      const { value } = session;
      const rows = /** @type {string[]} */ (grid).flatMap((text, i) => (text === value.grid[i] ? [] : set(`/grid/${i}`, text)));
      session.edit(`making it ${task}`, [...rows, ...(value.budget === undefined ? [] : assign(value, "/budget", budget))]);
      this.#last = { grid: String(grid), cells: changed };
      tell(`Changed ${count(changed.length, "cell")}. The challenge went from ${before.points} to ${after.points} points.`);
    } catch (error) {
      if (!signal.aborted) complain(error);
    } finally {
      this.#running = undefined;
      redraw();
    }
  }

  section() {
    const disabled = !this.session.report.level;
    return section(
      "Improve",
      this.#running
        ? row(hint("Searching…"), button("Stop", () => this.stop()))
        : row(
            button("Make harder", () => this.#run("harder"), { disabled }),
            button("Make unique", () => this.#run("unique"), { disabled, title: "Leave exactly one best tree" }),
          ),
    );
  }
}
