import { checkbox, field, hint, select } from "../ui/controls.js";
import { download } from "../ui/files.js";
import { openDialog, tell } from "../ui/overlays.js";
import { runTask } from "./api.js";
import { draftsBeside } from "./drafts.js";

const FORMATS = {
  map: [
    ["pdf", "Print-and-play kit (PDF)"],
    ["png", "Picture (PNG)"],
    ["svg", "Drawing (SVG)"],
    ["html", "Page with the rules (HTML)"],
  ],
  level: [
    ["pdf", "Sheet (PDF)"],
    ["png", "Picture (PNG)"],
    ["svg", "Drawing (SVG)"],
    ["html", "Playable page (HTML)"],
  ],
};
const PAPERS = [
  ["a4", "A4"],
  ["letter", "Letter"],
  ["a3", "A3"],
  ["poster", "Poster, on one sheet"],
];

/** The last choices, which the next print starts from. */
const choices = {
  format: "pdf",
  paper: /-(US|CA)$/.test(navigator.language) ? "letter" : "a4",
  solution: false,
  saveInk: false,
};

/**
 * @param {import("./session.js").Session} session
 * @param {string[][]} [expansions] The reference and name of each that is chosen for playtests.
 */
export function showPrintDialog(session, expansions = []) {
  const wanted = new Set(expansions.map(([ref]) => ref));
  const isLevel = session.value.kind === "level";
  const formats = isLevel ? FORMATS.level : FORMATS.map;
  openDialog({
    title: "Print or export",
    action: "Download",
    body: () => [
      field(
        "Make",
        select(choices.format, formats, (format) => (choices.format = format)),
      ),
      choices.format === "pdf" &&
        field(
          "Paper",
          select(choices.paper, PAPERS, (paper) => (choices.paper = paper)),
        ),
      expansions.map(([ref, name]) => checkbox(`With ${name}`, wanted.has(ref), () => wanted.delete(ref) || wanted.add(ref))),
      !isLevel && checkbox("Save ink", choices.saveInk, (saving) => (choices.saveInk = saving)),
      isLevel &&
        choices.format !== "html" &&
        checkbox("Show the solution", choices.solution, (shown) => (choices.solution = shown)),
      !isLevel &&
        choices.format === "pdf" &&
        choices.paper !== "poster" &&
        hint("The board comes at real size, tiled with overlap and cut marks. Print it at 100%."),
    ],
    submit: async (signal) => {
      const order = { ...(await session.complete()), ...choices, with: [...wanted], drafts: draftsBeside(session.path) };
      const file = await runTask("render", order, { signal });
      download(file);
      if (file.diagnostics?.length > 0) tell(`Made ${file.name}, but ${file.diagnostics[0].message}.`, true);
    },
  });
}
