import { button, hint } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { complain, messageOf, openDialog } from "../ui/overlays.js";
import { diffLines } from "./lines.js";

/** @import {Child} from "../ui/dom.js" */
/** @import {Disk} from "./disk.js" */

/** The bars that say when the file and the studio have parted ways, or work is at risk. @param {Disk} disk */
export function diskBanners(disk) {
  const atRisk = "The browser has no room to keep your unsaved work. Save before you close or reload this page.";
  return h("div", {}, !disk.slot.safe && banner(atRisk), fileBanner(disk));
}

/** @param {Disk} disk */
function fileBanner(disk) {
  const { conflict, trouble, session } = disk;
  if (trouble) return banner(`${messageOf(trouble)} ${disk.dirty && disk.slot.safe ? "Your work is kept in this browser." : ""}`);
  if (!conflict) return !disk.dirty && disk.leftovers.length > 0 && leftoverBanner(disk, disk.leftovers[0]);
  if (conflict.version === "") {
    return banner(`${session.path} was deleted or moved.`, button("Keep it open", () => disk.keepMine()));
  }
  return banner(
    `${session.path} changed on disk, and you have unsaved changes.`,
    button("Compare", () => compare(disk).catch(complain)),
    button("Take the file", () => disk.discard()),
    button("Keep mine", () => disk.keepMine()),
    disk.merged() !== undefined && button("Merge both", () => disk.merge().catch(complain), { class: "primary" }),
  );
}

/** @param {Disk} disk @param {import("./drafts.js").Found} draft */
function leftoverBanner(disk, draft) {
  const show = () => openDialog({ title: "That work", body: () => changeList(draft.saved.text, draft.text) });
  return banner(
    `This browser also holds unsaved work ${draft.gone ? "on a deleted file of this name" : "on this file from a closed tab"}.`,
    button("Show it", show),
    button("Go on with it", () => disk.settleLeftover(draft, true).catch(complain)),
    button("Delete it", () => disk.settleLeftover(draft, false)),
  );
}

/** @param {string} text @param {Child[]} actions */
function banner(text, ...actions) {
  return h("div.banner", { role: "alert" }, icon("warning"), h("span", {}, text), actions);
}

/** @param {Disk} disk */
async function compare({ session, saved, conflict = saved }) {
  const { text } = await session.settle();
  const side = (/** @type {string} */ title, /** @type {string} */ after) => [h("h2", {}, title), changeList(saved.text, after)];
  const body = [side("Changed on disk", conflict.text), side("Changed here", text)];
  openDialog({ title: "Both sets of changes", body: () => body });
}

/** Shows the lines that saving would change. @param {Disk} disk */
export async function showUnsaved(disk) {
  const body = changeList(disk.saved.text, (await disk.session.settle()).text);
  const action = disk.saved.version ? "Discard them" : undefined;
  openDialog({ title: "Unsaved changes", body: () => body, action, submit: () => disk.discard() });
}

/** @param {string} before @param {string} after */
function changeList(before, after) {
  const changes = diffLines(before, after).map(({ start, removed, added }) => [
    h("span.line-number", {}, `line ${start + 1}`),
    removed.map((line) => h("del", {}, `- ${line.trimEnd()}`)),
    added.map((line) => h("ins", {}, `+ ${line.trimEnd()}`)),
  ]);
  return changes.length > 0 ? h("pre.changes", {}, changes) : hint("No line differs.");
}
