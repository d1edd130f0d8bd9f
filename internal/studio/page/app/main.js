// Shows the folder's files, or the one that the address names after its "#".

import { LevelEditor } from "../level/editor.js";
import { MapEditor } from "../map/editor.js";
import { PackEditor } from "../pack/editor.js";
import { ReplayEditor } from "../playtest/replay-editor.js";
import { ExpansionEditor } from "../rules/expansion-editor.js";
import { Schema } from "../rules/schema.js";
import { h, redraw, show } from "../ui/dom.js";
import { complain, overlays } from "../ui/overlays.js";
import { commitTyping, watchTyping } from "../ui/typing.js";
import * as api from "./api.js";
import { addressOf } from "./create.js";
import { Disk } from "./disk.js";
import { isWorkAtRisk, useFolder } from "./drafts.js";
import { home } from "./home.js";
import { dispatchKey } from "./shortcuts.js";
import { SOURCE, Workspace } from "./workspace.js";

/** @import {Listing} from "./api.js" */
/** @import {Session} from "./session.js" */
/** @import {Editor} from "./workspace.js" */

/** @type {Map<unknown, new (session: Session, schema: Schema, listing: Listing) => Editor>} */
const EDITORS = new Map(
  Object.entries({ map: MapEditor, level: LevelEditor, pack: PackEditor, expansion: ExpansionEditor, replay: ReplayEditor }),
);

/** For a file whose kind is not known, perhaps because it is broken. @type {Editor} */
const TEXT_ONLY = { tab: SOURCE, panels: {}, stage: () => null, commands: () => [], reveal: () => false };

/** @type {Listing | undefined} */
let listing;
/** @type {Workspace | undefined} */
let workspace;
/** The kind that the workspace was made for. @type {unknown} */
let kind;

/** @param {Disk} disk @param {Listing} files */
async function makeWorkspace(disk, files) {
  kind = disk.session.value.kind;
  const Kind = EDITORS.get(kind);
  Object.assign(disk.session, { amend: () => [], catchUp: async () => false }); // they were the last editor's
  return new Workspace(disk, Kind ? new Kind(disk.session, new Schema(await api.readSchema(String(kind))), files) : TEXT_ONLY);
}

/** @param {Workspace | undefined} next */
function switchTo(next) {
  workspace?.close(next);
  workspace = next;
  document.title = [next?.session.path, "Gridwright studio"].filter(Boolean).join(" · ");
  redraw();
}

async function followAddress() {
  const { hash } = location;
  commitTyping();
  try {
    const files = (listing = await api.listFiles());
    useFolder(files);
    const path = decodeURIComponent(hash.slice(1));
    const next = path ? await makeWorkspace(await Disk.open(path), files) : undefined;
    if (location.hash === hash) switchTo(next);
    else next?.close();
  } catch (error) {
    complain(error);
    if (hash) location.replace("#");
  }
}

/** Changes editors when typing has changed the kind, or made the text readable. */
async function followKind() {
  const old = workspace;
  if (!old || !listing || old.session.value.kind === kind || !EDITORS.has(old.session.value.kind)) return;
  const next = await makeWorkspace(old.disk, listing);
  next.editor.tab = SOURCE;
  if (workspace === old) switchTo(next);
  else next.close(old);
}

watchTyping(redraw);
addEventListener("hashchange", followAddress);
addEventListener("focus", () => location.hash || followAddress());
addEventListener("keydown", (event) => dispatchKey(event, workspace?.commands() ?? []));
addEventListener("pagehide", commitTyping);
addEventListener("beforeunload", (event) => {
  commitTyping();
  if (isWorkAtRisk()) event.preventDefault();
});

show(document.getElementById("app") ?? document.body, () => {
  if (workspace && location.hash === addressOf(workspace.session.path)) followKind().catch(complain);
  return [workspace?.view() ?? (listing ? home(listing) : h("div")), overlays()];
});
followAddress();
