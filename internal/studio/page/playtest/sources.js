// The files that a game is played from, and the replay, which needs them on disk.

import { createFile, runTask } from "../app/api.js";
import { openDialog, tell } from "../ui/overlays.js";

/** @typedef {{path: string, version: string, unsaved: boolean}} Source */

/** Lists the map of an order and every file that it draws on. @param {object} order @returns {Promise<Source[]>} */
export function sourcesOf(order) {
  return runTask("sources", order);
}

/** Whether two lists are of the same texts, saved or not. @param {Source[]} a @param {Source[]} b */
export function sameTexts(a, b) {
  return a.length === b.length && a.every(({ version }, i) => version === b[i].version);
}

/** Writes a replay under its own name, or a numbered one if that is taken. @param {{path: string, text: string}} file */
export async function writeReplay(file) {
  const path = await createFile(async (suffix) => {
    const stem = file.path.replace(/\.json$/, suffix);
    const id = stem.replace(/^.*\//, "");
    const { text } = suffix ? await runTask("new", { text: file.text, id, name: id }) : file;
    return { path: `${stem}.json`, body: text };
  });
  tell(`Saved ${path}`);
}

/**
 * Writes a game's replay beside the map, once the files on disk are those that it was played from.
 * @param {import("../app/session.js").Session} session
 * @param {{path: string, text: string}} file
 * @param {import("./panel.js").Order} order
 * @param {() => unknown} saved
 */
export async function keepReplay(session, file, order, saved) {
  const write = async () => {
    await writeReplay(file);
    saved();
  };
  const now = await sourcesOf(order);
  const unsaved = now.filter((source) => source.unsaved);
  const other = unsaved.find(({ path }) => path !== session.path);
  if (!sameTexts(now, order.sources) || (unsaved.length > 0 && !other && session.current.text !== order.text)) {
    throw new Error("the replay would not play, because the map or an expansion has changed since. Deal again on the map as it stands.");
  }
  if (other) throw new Error(`the replay would not play without the unsaved edits of ${other.path}. Save that file first.`);
  if (unsaved.length === 0) return write();
  openDialog({
    title: "Save the map too?",
    body: () => `A replay plays on the map as it is saved, and this game used the unsaved edits of ${session.path}.`,
    action: "Save both",
    submit: () => session.save().then(write),
  });
}
