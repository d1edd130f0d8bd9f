// Hands the page's mouse, touch and keys to the attempt under way.

/**
 * @param {Game} game
 * @param {HTMLElement} surface
 */
function listenToPointer(game, surface) {
  // On a zoomed board a finger must be free to scroll, so it only taps.
  /** @param {PointerEvent} event */
  const scrolls = (event) => event.pointerType !== "mouse" && game.zoomed;

  surface.addEventListener("pointerdown", (event) => {
    const cell = game.board.cellUnder(event);
    if (event.button !== 0 || !event.isPrimary || cell < 0 || scrolls(event)) return;
    surface.setPointerCapture(event.pointerId);
    game.attempt.press(cell, event.shiftKey);
    game.board.point(cell);
  });

  surface.addEventListener("pointermove", (event) => {
    const cell = game.board.cellUnder(event);
    surface.classList.remove("keyboard");
    if (cell < 0 || !event.isPrimary) return;
    game.attempt.dragTo(cell);
    game.board.point(cell);
  });

  surface.addEventListener("pointerup", (event) => {
    const cell = game.board.cellUnder(event);
    if (!event.isPrimary) return;
    if (scrolls(event) && cell >= 0) game.attempt.tap(cell);
    game.attempt.release();
  });
  surface.addEventListener("pointercancel", () => game.attempt.cancel());
}

/**
 * Names a key as the commands do. Shift is left out where it only types the character.
 * @param {KeyboardEvent} event
 */
function keyName(event) {
  const mod = event.ctrlKey || event.metaKey;
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  const shift = event.shiftKey && (mod || key.startsWith("Arrow"));
  return `${mod ? "Mod+" : ""}${shift ? "Shift+" : ""}${key}`;
}

/**
 * Lets the keyboard play. Letters and arrows work wherever the focus is, while
 * Space and Enter are left to a focused button.
 * @param {Game} game
 */
function listenToKeys(game) {
  document.addEventListener("keydown", (event) => {
    const key = keyName(event);
    const presses = ["Space", "Enter"].includes(key) && event.target instanceof HTMLButtonElement;
    const command = game.commands().find(({ keys }) => keys.includes(key));
    if (!command || presses || event.altKey || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    command.run(key);
    // After a key for a hint or a move, Space is meant for the board.
    if (key === "H" || key.includes("Arrow")) game.focusBoard();
  });
}
