// The only file that talks to the server. docs/studio.md lists the routes.

import { plain } from "./words.js";

/** @import {Edit} from "./json.js" */

/**
 * @typedef {object} Diagnostic
 * @property {string} file
 * @property {number} line
 * @property {number} column
 * @property {string} pointer
 * @property {"error" | "warning" | "note"} severity
 * @property {string} rule
 * @property {string} message
 * @property {string} hint
 * @property {{file: string, pointer: string}[]} [related]
 *
 * @typedef {object} Report What the server makes of a text.
 * @property {string} text
 * @property {any} value Null if the text is not JSON.
 * @property {Diagnostic[]} diagnostics
 * @property {string[]} [colors] One for each region.
 * @property {Record<string, object[]>} [inherited] The regions, cities and connections of the map that this one extends.
 * @property {Record<string, [number, number]>} [places] Where to draw cities that have no coordinates.
 * @property {LevelFigures} [level] Set if the grid is sound.
 * @property {import("../pack/editor.js").PackFigures} [pack]
 *
 * @typedef {object} LevelFigures
 * @property {number} minimum
 * @property {number} lower
 * @property {boolean} proven
 * @property {number} direct
 * @property {[number, number][]} wires
 * @property {number | null} budget The default one; null in a sandbox.
 * @property {number | null} stated_budget
 * @property {number} two_stars The most wire that earns two stars.
 * @property {{grade: string, plays: {strategy: string, best: number, mean: number}[]}} [difficulty]
 *
 * @typedef {{rows?: string[], terrain?: unknown, dots?: {x: number, y: number, color: string}[], lines?: [number, number][]}} Sketch
 * @typedef {{path: string, kind: string, id: string, name: string, sketch?: Sketch}} Item
 * @typedef {{folder: string, files: Item[], pictures: string[], builtins: Item[], bots: string[], complete: boolean}} Listing
 * @typedef {{text: string, version: string}} Stored
 * @typedef {{done: number, total: number}} Progress
 */

/** The server's answer when it will not do something. */
export class Refusal extends Error {
  /** @param {number} status @param {{error: string, diagnostics?: Diagnostic[]}} body */
  constructor(status, { error, diagnostics = [] }) {
    const first = diagnostics.find((d) => d.severity === "error");
    const hint = plain(first?.hint ?? "");
    super(first ? `${plain(first.message)} (${first.file}, line ${first.line})${hint && `: ${hint}`}` : plain(error) || error);
    this.status = status;
  }
}

/** @param {unknown} error @param {number} status */
export function hasStatus(error, status) {
  return error instanceof Refusal && error.status === status;
}

/** @param {string} url @param {RequestInit} [init] */
async function request(url, init) {
  const response = await fetch(url, init).catch((error) => {
    throw init?.signal?.aborted ? error : new Error("the studio does not answer; is it still running?");
  });
  if (response.ok || response.status === 304) return response;
  throw new Refusal(response.status, await response.json().catch(() => ({ error: "the studio could not do that" })));
}

/** @param {unknown} body @returns {RequestInit} */
function post(body) {
  return { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
}

/** @param {string} path */
export function fileURL(path) {
  return `/api/files/${path.split("/").map(encodeURIComponent).join("/")}`;
}

/** @returns {Promise<Listing>} */
export async function listFiles() {
  return (await request("/api/files")).json();
}

/**
 * @param {string} path
 * @param {Stored} [known] Comes back itself if the file has not changed.
 * @returns {Promise<Stored>}
 */
export async function readFile(path, known) {
  const response = await request(fileURL(path), {
    cache: "no-store",
    headers: known?.version ? { "If-None-Match": known.version } : {},
  });
  if (known && response.status === 304) return known;
  return { text: await response.text(), version: response.headers.get("ETag") ?? "" };
}

/**
 * Replaces one version of a file or, without a version, creates it. Returns the new version.
 * @param {string} path
 * @param {string | Blob} body
 * @param {string} [version]
 */
export async function writeFile(path, body, version) {
  // The browser would resolve these in the address, and the server would never see the name.
  if (path.split("/").some((part) => /^\.{0,2}$/.test(part))) throw new Error(`${path} is not a name inside the studio's folder`);
  const response = await request(fileURL(path), { method: "PUT", body, headers: version ? { "If-Match": version } : {} });
  return response.headers.get("ETag") ?? "";
}

/**
 * Creates a file under the first of some numbered names that is free or holds the same, and returns the name.
 * @param {(suffix: string) => Promise<{path: string, body: string | Blob}>} make The suffix is "", then "-2", and so on.
 */
export async function createFile(make) {
  for (let n = 1; ; n++) {
    const { path, body } = await make(n > 1 ? `-${n}` : "");
    try {
      await writeFile(path, body);
      return path;
    } catch (error) {
      if (!hasStatus(error, 412)) throw error;
      if (typeof body === "string" && (await readFile(path)).text === body) return path;
    }
  }
}

/** @param {string} kind */
export async function readSchema(kind) {
  return (await request(`/api/schemas/${kind}`)).json();
}

/** @param {string} path @param {string} text @param {Edit[]} edits @returns {Promise<Report>} */
export async function edit(path, text, edits) {
  return (await request("/api/edit", post({ path, text, edits }))).json();
}

/**
 * Runs a task on the server. Aborting the signal stops it there too.
 * @param {string} name
 * @param {object} input
 * @param {{signal?: AbortSignal, onProgress?: (progress: Progress) => void}} [options]
 * @returns {Promise<any>}
 */
export async function runTask(name, input, { signal, onProgress } = {}) {
  const response = await request(`/api/tasks/${name}`, { ...post(input), signal });
  for await (const line of linesOf(response)) {
    const message = JSON.parse(line);
    if ("result" in message) return message.result;
    if ("error" in message) throw new Refusal(422, message);
    onProgress?.(message.progress);
  }
  throw new Error("the studio stopped before the work was done");
}

/** @param {Response} response */
async function* linesOf(response) {
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = decoder.decode(chunk.value, { stream: true }).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
  }
}
