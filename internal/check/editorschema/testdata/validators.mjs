// Holds the printed schemas to Ajv and to VS Code's JSON service. "make schemas" runs it
// in a folder that has both, KIND.schema.json for each kind, and starter files.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import service from "vscode-json-languageservice";

const read = (name) => readFileSync(name, "utf8");
const kinds = readdirSync(".").filter((name) => name.endsWith(".schema.json")).map((name) => name.split(".")[0]);
assert.ok(kinds.includes("map"));

async function findings(kind, text) {
  const json = service.getLanguageService({ schemaRequestService: async () => read(`${kind}.schema.json`) });
  json.configure({ schemas: [{ uri: "file:///kind.schema.json", fileMatch: ["*"] }] });
  const file = service.TextDocument.create("file:///a.json", "json", 1, text);
  const asPlainJSON = { comments: "error", trailingCommas: "error" };
  return (await json.doValidation(file, json.parseJSONDocument(file), asPlainJSON)).map((d) => d.message);
}

for (const kind of kinds) {
  const fits = new Ajv({ logger: false }).compile(JSON.parse(read(`${kind}.schema.json`)));
  assert.ok(!fits({ kind, version: 1, id: "No Id" }), kind);
}
for (const kind of ["map", "level", "expansion"]) {
  const starter = read(`${kind}.json`);
  assert.match(starter, /\/\//);
  assert.deepEqual(await findings(kind, starter), [], kind);
  assert.deepEqual(await findings(kind, starter.replace(/,?\s*}\s*$/, ', "source": "",}')), [], kind);
  assert.equal((await findings(kind, starter.replace('"version"', '"verison": 1, "version"'))).length, 1, kind);
}
console.log(`Ajv and VS Code's JSON service accept the schemas of ${kinds.join(", ")}.`);
