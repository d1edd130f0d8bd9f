import { redraw } from "../ui/dom.js";
import { isTyping } from "../ui/typing.js";
import * as api from "./api.js";
import { abandonedDrafts, discardDraft, DRAFTS, GAMES, Slot } from "./drafts.js";
import { mergeLines } from "./lines.js";
import { Session } from "./session.js";

/** @import {Stored} from "./api.js" */
/** @import {Draft, Found} from "./drafts.js" */

/** A file that is not there. Saving over it creates it. @type {Stored} */
const MISSING = { text: "", version: "" };
const FROM_DISK = "the change from disk";

/** @param {string} path @param {Stored} [known] @returns {Promise<Stored>} */
function read(path, known) {
  return api.readFile(path, known).catch((error) => (api.hasStatus(error, 404) ? MISSING : Promise.reject(error)));
}

/** Keeps a session and its file in step, and unsaved work safe. */
export class Disk {
  /** What the file has become, if that happened beside unsaved work. @type {Stored | undefined} */
  conflict;
  /** Why the file cannot be read just now. @type {unknown} */
  trouble;
  /** Other unsaved work under this name, from closed tabs or a deleted file. @type {Found[]} */
  leftovers = [];
  /**
   * Saves and looks at the file take turns, or a look could mistake a save for someone else's.
   * @type {Promise<unknown>}
   */
  #turn = Promise.resolve();

  /** @param {string} path @param {Slot<Draft>} slot @param {Session["gameSlot"]} gameSlot @param {Stored} saved */
  constructor(path, slot, gameSlot, saved) {
    this.slot = slot;
    /** The file that the session started from. */
    this.saved = saved;
    this.session = new Session(path, saved.text, gameSlot);
    this.session.onChange = () => this.#keepDraft();
    this.session.save = () => this.save();
  }

  /** Opens a file, with any unsaved work on it. @param {string} path */
  static async open(path) {
    const stored = await read(path);
    const [slot, gameSlot] = await Promise.all([DRAFTS, GAMES].map((shelf) => Slot.open(shelf, path, stored !== MISSING)));
    const disk = new Disk(path, slot, gameSlot, stored);
    try {
      if (stored === MISSING && !slot.work) throw new Error(`there is no file ${path}`);
      if (slot.work) await disk.#resume(slot.work);
      await disk.session.settle();
    } catch (error) {
      disk.close();
      throw error;
    }
    disk.leftovers = await abandonedDrafts(path);
    return disk;
  }

  /** Lets other tabs take the draft and the game, once a save that is under way has ended. */
  close() {
    return this.#inTurn(async () => {
      this.session.onChange = () => {};
      this.slot.release?.();
      this.session.gameSlot.release?.();
    });
  }

  /** Whether the page shows anything that the file lacks. */
  get dirty() {
    return this.#hasWork || this.conflict !== undefined;
  }

  get #hasWork() {
    return isTyping() || !this.#isAt(this.saved);
  }

  /** @param {Stored} stored */
  #isAt(stored) {
    const { text, edits } = this.session.current;
    return stored.version !== "" && stored.text === text && edits.length === 0;
  }

  /** Looks for a change to the file. Asking also works on network drives, where notifications do not. */
  look() {
    return this.#inTurn(async () => {
      const before = this.trouble;
      try {
        await this.#compare();
        this.trouble = undefined;
      } catch (error) {
        this.trouble = error;
      }
      if (before !== this.trouble) redraw();
    });
  }

  /** Saves, or throws the reason why the file does not hold the document. */
  save() {
    return this.#inTurn(async () => {
      const { path, text } = await this.session.complete();
      try {
        this.#startFrom({ text, version: await api.writeFile(path, text, this.saved.version) });
      } catch (error) {
        if (!api.hasStatus(error, 412)) throw error;
        await this.#compare();
        if (this.conflict) throw new Error("not saved: the file changed on disk. Choose what to keep first.");
        if (this.saved.text !== text) throw new Error("not saved: the file changed on disk, and is shown as it is now.");
      }
    });
  }

  /** Returns both sides' changes in one text, unless they touch the same lines. */
  merged() {
    const { conflict, saved, session } = this;
    return conflict?.version ? mergeLines(saved.text, session.current.text, conflict.text) : undefined;
  }

  /** Ends a conflict by going on with both sides' changes. */
  async merge() {
    await this.session.complete();
    const text = this.merged();
    if (text === undefined) throw new Error("both changed the same lines, so they cannot be merged.");
    this.keepMine();
    this.session.replace(FROM_DISK, { text });
  }

  /** Ends a conflict by going on with the session's text, which the next save puts over the file. */
  keepMine() {
    if (this.conflict) this.#startFrom(this.conflict);
  }

  /** Goes on with the file as it is on disk. Undo brings the work back. */
  discard() {
    if (this.conflict !== MISSING) this.keepMine();
    this.session.replace("discarding the changes", this.saved);
  }

  /** Goes on with a leftover, or else deletes it. @param {Found} draft @param {boolean} wanted */
  settleLeftover(draft, wanted) {
    this.leftovers = this.leftovers.filter((other) => other !== draft);
    return this.#inTurn(async () => {
      if (wanted) await this.#resume(draft);
      if (!wanted || this.slot.safe) discardDraft(draft.key);
    });
  }

  /** @param {Draft} draft */
  async #resume(draft) {
    this.saved = draft.saved;
    this.session.replace("the unsaved work", draft);
    await this.#compare();
  }

  async #compare() {
    const { session } = this;
    await session.settle();
    const stored = await read(session.path, this.conflict ?? this.saved);
    if (stored.version === this.saved.version && !this.conflict) return;
    if (stored.version === this.saved.version || this.#isAt(stored)) return this.#startFrom(stored);
    // Taking the file would put an end to redo, and so to work that was undone during the conflict.
    const isFree = () => stored !== MISSING && !this.#hasWork && !(this.conflict && session.redoLabel);
    // The text is read first, so that no edit can be aimed at the old document and land in the new one.
    const report = isFree() && (await api.edit(session.path, stored.text, []));
    if (report && isFree()) {
      Object.assign(this, { saved: stored, conflict: undefined });
      session.replace(FROM_DISK, { text: stored.text, report });
    } else if (stored !== this.conflict) {
      this.conflict = stored;
      this.#keepDraft();
    }
  }

  /** @param {Stored} stored */
  #startFrom(stored) {
    this.saved = stored;
    this.conflict = undefined;
    this.#keepDraft();
  }

  #keepDraft() {
    const { saved, session } = this;
    const { text, edits, memo } = session.current;
    const gone = (this.conflict ?? saved).version === "";
    this.slot.keep(this.#isAt(saved) ? undefined : { saved, text, edits, memo, gone, kind: session.value.kind });
    redraw();
  }

  /** @template T @param {() => Promise<T>} work */
  #inTurn(work) {
    const result = this.#turn.then(work);
    this.#turn = result.catch(() => {});
    return result;
  }
}
