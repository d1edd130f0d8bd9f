// Starts the game, and connects it to the page's controls.

const game = new Game(JSON.parse(part("pack").textContent ?? ""), JSON.parse(part("chapters").textContent ?? ""));

/** Copies the link, or leaves it selected where the browser allows no more. */
async function copyLink() {
  const field = /** @type {HTMLInputElement} */ (part("link"));
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    part("copy").textContent = "Copied";
  } catch {
    part("copy").textContent = "Copy the selected link";
  }
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  undo: () => game.attempt.undo(),
  restart: () => game.attempt.restart(),
  hint: () => game.attempt.askHint(),
  solution: () => game.attempt.switchSolution(),
  sandbox: () => game.switchSandbox(),
  keep: () => game.keepSketch(),
  zoom: () => game.switchZoom(),
  levels: () => showLevels(game),
  share: () => game.share(),
  copy: copyLink,
  help: () => game.showHelp(),
  next: () => {
    part("surface").focus();
    game.turn(1);
  },
};
for (const [id, action] of Object.entries(BUTTONS)) part(id).addEventListener("click", action);
for (const sheet of document.querySelectorAll("dialog")) {
  sheet.addEventListener("click", (event) => {
    if (event.target === sheet || /** @type {Element} */ (event.target).closest(".close")) sheet.close();
  });
}
listenToPointer(game, part("surface"));
listenToKeys(game);
addEventListener("hashchange", () => game.resume());
// A tab that the browser had put to sleep has missed the news of other tabs' moves.
for (const type of ["storage", "pageshow", "pointerdown", "keydown"]) addEventListener(type, () => game.catchUp(), true);
game.announce("ready", { levels: game.pack.map((level) => level.id), stars: new Progress(game).stars });
game.resume();
new ResizeObserver(() => game.layOut()).observe(part("stage"));
