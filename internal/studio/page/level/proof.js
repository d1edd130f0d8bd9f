import { runTask } from "../app/api.js";
import { assign } from "../app/json.js";
import { redraw } from "../ui/dom.js";
import { tell } from "../ui/overlays.js";

/** @import {Report} from "../app/api.js" */
/** @import {Revision, Session} from "../app/session.js" */

/**
 * What a revision remembers of the budget, so that undo and a reload bring it back.
 * @typedef {object} Memo
 * @property {boolean} [follows] The author's choice. Without one, it follows if it was the default in the origin.
 * @property {any} [origin] The level as it was last opened or typed.
 * @property {number} [shelved] The budget that the sandbox took away.
 */

/** All that a level's figures depend on. @param {any} value */
export function puzzleOf(value) {
  return JSON.stringify([value?.grid, value?.terrain, value?.sandbox]);
}

/**
 * Keeps a level's figures and budget up to date. Each edit brings them if the proof is quick;
 * a slower one goes on here, until the next edit makes it pointless.
 */
export class Proof {
  /** @type {{text: string, stop: AbortController, done: Promise<void>} | undefined} */
  #attempt;
  /** The default budget by puzzle, or null if there is none to be had. @type {Map<string, number | null>} */
  #fair = new Map();
  /** The reports that more time would not improve. @type {WeakSet<Report>} */
  #final = new WeakSet();

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    session.amend = (report, revision) => this.#budgetEdits(report, revision);
    session.catchUp = () => this.#catchUp();
    if (session.current.report) session.learn(session.current, session.current.report);
  }

  get running() {
    return this.#attempt !== undefined;
  }

  /** Whether the file's budget moves with the default one; undefined until the origin is proven. */
  get follows() {
    return this.#follows(this.session.current.memo);
  }

  /** Whether the budget should have followed, but the minimum could not be proven. */
  get stuck() {
    const { value, report } = this.session;
    return this.follows === true && report.level?.proven === false && this.#fair.get(puzzleOf(value)) === null;
  }

  /** @param {Memo} [memo] */
  #follows({ follows, origin } = {}) {
    if (follows !== undefined || typeof origin?.budget !== "number") return follows ?? false;
    const fair = this.#fair.get(puzzleOf(origin));
    return fair === undefined ? undefined : fair === origin.budget;
  }

  /** Starts or stops the slow proof, to match the document as it is now. */
  follow() {
    const { session } = this;
    const revision = session.current;
    const { report, memo } = revision;
    const unproven = report?.level?.proven === false && !this.#final.has(report);
    // Strokes do not stop the proof of the origin, which says whether the budget follows them.
    const text = this.follows === undefined ? JSON.stringify(memo.origin) : unproven ? revision.text : undefined;
    if (text === this.#attempt?.text) return;
    this.stop();
    if (text === undefined) return;
    const stop = new AbortController();
    const take = (/** @type {Report} */ proved) => {
      this.#final.add(proved);
      this.#note(proved);
      const now = session.current;
      if (now.report) session.learn(now, now.text === text ? proved : now.report);
    };
    const giveUp = () => {
      const level = this.follows === undefined ? memo.origin : revision.value;
      this.#fair.set(puzzleOf(level), this.#fair.get(puzzleOf(level)) ?? null);
      if (report) this.#final.add(report);
    };
    const done = runTask("prove", { path: session.path, text }, { signal: stop.signal })
      .then(take, () => stop.signal.aborted || giveUp())
      .then(() => {
        if (this.#attempt?.stop === stop) this.#attempt = undefined;
        redraw();
      });
    this.#attempt = { text, stop, done };
  }

  stop() {
    this.#attempt?.stop.abort();
    this.#attempt = undefined;
  }

  /** Waits for a proof that the budget depends on, and returns whether there was one. */
  async #catchUp() {
    const { value, memo } = this.session.current;
    const isUntouched = memo?.follows === undefined && puzzleOf(value) === puzzleOf(memo?.origin);
    if (isUntouched || this.follows === false || (this.follows && this.#fair.has(puzzleOf(value)))) return false;
    this.follow();
    if (!this.#attempt) return false;
    tell("Proving the minimum first, so that the budget can follow…");
    await this.#attempt.done;
    return true;
  }

  /** @param {Report} report */
  #note(report) {
    const { level, value } = report;
    const puzzle = puzzleOf(value);
    if (level?.proven) this.#fair.set(puzzle, level.budget);
    else if (this.#final.has(report) && !this.#fair.has(puzzle)) this.#fair.set(puzzle, null);
  }

  /** @param {Report} report @param {Revision} revision */
  #budgetEdits(report, revision) {
    revision.memo ??= { origin: report.value };
    this.#note(report);
    const fair = this.#fair.get(puzzleOf(report.value));
    return this.#follows(revision.memo) && typeof fair === "number" ? assign(report.value, "/budget", fair) : [];
  }
}
