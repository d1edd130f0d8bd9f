// Starts "gridwright lsp" for JSON files. All the work is the server's.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const CONTENT = /"kind"\s*:\s*"(map|expansion|level|pack|replay|campaign)"/;

/** VS Code flags each comment in plain JSON, so content opens as JSON with Comments. @param {vscode.TextDocument} file */
function allowComments(file) {
  if (file.languageId === "json" && CONTENT.test(file.getText())) vscode.languages.setTextDocumentLanguage(file, "jsonc");
}

/** @param {vscode.ExtensionContext} context */
exports.activate = async (context) => {
  const command = vscode.workspace.getConfiguration("gridwright").get("path", "gridwright");
  const documentSelector = ["json", "jsonc"].map((language) => ({ scheme: "file", language }));
  const client = new LanguageClient("gridwright", "Gridwright", { command, args: ["lsp"] }, { documentSelector });
  context.subscriptions.push(client, vscode.workspace.onDidOpenTextDocument(allowComments));
  vscode.workspace.textDocuments.forEach(allowComments);
  await client.start();
};
