// The server's messages are those of the commands. Here their flags and paths become the studio's own words.

/** The import dialog's label for each flag of the command. @type {Record<string, string>} */
export const IMPORT_LABELS = {
  from: "Format",
  layout: "Layout",
  columns: "Columns",
  field: "Named columns",
  legend: "Legend",
  separator: "Separator",
  encoding: "Encoding",
  only: "Sheet or grid",
  decimal: "Decimal mark",
  zero: "Zero means",
  "first-index": "First index",
  cost: "Missing cost",
  skip: "Skip rows",
  "keep-going": "Leave out bad rows",
};

/** @type {[RegExp, string][]} */
const COMMANDS = [
  [/"gridwright budget --write"/g, "the Level panel"],
  [/"gridwright studio"/g, "the studio"],
  [/"gridwright rules"/g, "the Rules panel"],
  [/ with: gridwright check \S+ --with \S+/g, ", under Playtest"],
  [/leave out --players/g, "choose “Every count”"],
];
const FLAG = /(?<=^|\s)--([a-z][a-z-]+)/g;
const PATH = /("?)(?<![\w./-])([a-z]\w*(?:\.[\w-]+)+)\1/g;

/** The sections of the rules, which tell a path from a file's name or a city's. @type {string[]} */
let sections = [];

/** @param {string[]} names */
export function knowSections(names) {
  sections = names;
}

/** Spells a key for people: "houseCosts" gives "House costs". @param {string} key */
export function labelOf(key) {
  const words = key.replace(/(?<=[a-z])(?=[A-Z0-9])/g, " ").toLowerCase();
  return words.replace(/^.|\bs(?=tep)/g, (letter) => letter.toUpperCase());
}

/** Spells a path in the rules as the Rules panel shows it. @param {string[]} keys */
export function labelOfPath(keys) {
  return keys.map(labelOf).join(" › ");
}

/** @param {string} path */
function isRule(path) {
  return sections.includes(path.split(".")[0]) && !/\.jsonc?$/.test(path);
}

/** The pointers of the rules that a message names. @param {string} text */
export function rulesNamedIn(text) {
  return [...text.matchAll(PATH)].flatMap(([, , path]) => (isRule(path) ? `/rules/${path.replaceAll(".", "/")}` : []));
}

/** Rewords a message, and leaves out advice that only the command line can follow. @param {string} message */
export function plain(message) {
  const text = COMMANDS.reduce((now, [command, words]) => now.replace(command, words), message)
    .replace(FLAG, (flag, name) => (Object.hasOwn(IMPORT_LABELS, name) ? `“${IMPORT_LABELS[name]}”` : flag))
    .replace(PATH, (whole, _, path) => (isRule(path) ? labelOfPath(path.split(".")) : whole))
    .replace(/\bin "rules"/g, "under Rules");
  const clauses = text.split(/(?=; |, or )/).filter((clause) => clause.search(FLAG) < 0);
  return clauses.join("").replace(/^(;|, or) /, "");
}
