// Unsaved work, kept in the browser so that it survives a reload, a closed tab or a crash.
// Each tab has a slot of its own for a file on each shelf, and holds a lock on it while the file is open.

/**
 * @typedef {object} Draft
 * @property {import("./api.js").Stored} saved The file that the work started from.
 * @property {string} text
 * @property {import("./json.js").Edit[]} edits
 * @property {any} [memo]
 * @property {string} [kind]
 * @property {number} [time]
 * @property {boolean} [gone] The file was deleted, so one of that name is now another file.
 *
 * @typedef {Draft & {key: string, path: string}} Found
 */

/** How long a page that is being reloaded may take to let go of its slot. */
const HANDOVER_MS = 2000;

/** The shelves, for edits and for games at the table. Their keys start with these words. */
export const DRAFTS = "gridwright";
export const GAMES = "gridwright-game";

let folder = "";
/** What the browser had no room for. It lasts only as long as the page. @type {Map<string, object>} */
const unstored = new Map();

/** Storage throws if it is full or switched off. @template T @param {() => T} use */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} key @returns {any} */
function read(key) {
  return unstored.get(key) ?? attempt(() => JSON.parse(localStorage.getItem(key) ?? ""));
}

/** @param {string} key @param {object} work */
function write(key, work) {
  unstored.set(key, work);
  attempt(() => {
    localStorage.setItem(key, JSON.stringify(work));
    unstored.delete(key);
  });
}

/** @param {string} key */
export function discardDraft(key) {
  unstored.delete(key);
  attempt(() => localStorage.removeItem(key));
}

/** @param {string} shelf */
function prefixOf(shelf) {
  return `${shelf}:${folder}/`;
}

/** The folder's work on a shelf, the newest first. A key is a path, and may go on with a line feed and a slot. @param {string} shelf */
function allOn(shelf) {
  const prefix = prefixOf(shelf);
  const keys = new Set([...unstored.keys(), ...(attempt(() => Object.keys(localStorage)) ?? [])]);
  const found = [...keys].flatMap((key) => {
    const work = key.startsWith(prefix) ? read(key) : undefined;
    const isSound = shelf === DRAFTS ? work?.saved : work?.origin;
    return isSound ? { ...work, key, path: key.slice(prefix.length).split("\n")[0] } : [];
  });
  return found.sort((a, b) => (b.time ?? 0) - (a.time ?? 0));
}

/** @returns {Found[]} */
export function allDrafts() {
  return allOn(DRAFTS);
}

/** The unsaved work on the files that one may refer to, as tasks take it. @param {string} own */
export function draftsBeside(own) {
  const wanted = allDrafts().filter(({ path, gone, kind }) => path !== own && !gone && kind !== "level");
  return wanted.map(({ path, text, edits }) => ({ path, text, edits }));
}

/** Whether closing the page would lose work. */
export function isWorkAtRisk() {
  return unstored.size > 0;
}

/** Keeps the work on deleted files from passing to new ones. @param {(path: string) => boolean} isDeleted */
export function markDeleted(isDeleted) {
  for (const work of [DRAFTS, GAMES].flatMap(allOn)) {
    if (!work.gone && isDeleted(work.path)) write(work.key, { ...work, gone: true });
  }
}

/** @param {import("./api.js").Listing} listing */
export function useFolder(listing) {
  folder = listing.folder;
  if (listing.complete) markDeleted((path) => !listing.files.some((file) => file.path === path));
}

/**
 * Resolves to the function that lets go, or to nothing if another tab has the lock.
 * @param {string} key
 * @param {LockOptions} options
 * @returns {Promise<(() => void) | undefined>}
 */
function lock(key, options) {
  return new Promise((resolve) => {
    const hold = () => new Promise((release) => resolve(() => release(undefined)));
    navigator.locks.request(key, options, (held) => held && hold()).catch(() => {}).finally(() => resolve(undefined));
  });
}

/** The drafts of a file that no open tab is working on. @param {string} path */
export async function abandonedDrafts(path) {
  const { held = [] } = await navigator.locks.query();
  return allDrafts().filter((draft) => draft.path === path && !held.some(({ name }) => name === draft.key));
}

/** Where one tab keeps its work on one file. @template {object} Work */
export class Slot {
  /** @param {string} key @param {(() => void) | undefined} release @param {Work} [work] What it holds. */
  constructor(key, release, work) {
    this.key = key;
    this.release = release;
    this.work = work;
    attempt(() => sessionStorage.setItem(key.split("\n")[0], key));
  }

  /**
   * Takes the slot that this tab had before, or else the newest abandoned one, or else an empty one.
   * @param {string} shelf
   * @param {string} path
   * @param {boolean} exists Whether there is such a file.
   * @returns {Promise<Slot<any>>}
   */
  static async open(shelf, path, exists) {
    const name = prefixOf(shelf) + path;
    const ownKey = attempt(() => sessionStorage.getItem(name));
    const found = allOn(shelf).filter((work) => work.path === path && !(work.gone && exists));
    const own = found.find(({ key }) => key === ownKey);
    for (const { key } of own ? [own] : found) {
      const release = await lock(key, own ? { signal: AbortSignal.timeout(HANDOVER_MS) } : { ifAvailable: true });
      if (release) return new Slot(key, release, read(key));
    }
    // A duplicated tab remembers the slot of the first, and goes on with a copy.
    const key = `${name}\n${crypto.randomUUID()}`;
    return new Slot(key, await lock(key, {}), own);
  }

  /** Whether the work would outlast the page. */
  get safe() {
    return !unstored.has(this.key);
  }

  /** @param {Work | undefined} work */
  keep(work) {
    this.work = work;
    if (work) write(this.key, { ...work, time: Date.now() });
    else discardDraft(this.key);
  }
}
