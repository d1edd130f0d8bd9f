// Turns mouse, touch and keys into moves.

/**
 * Lets a pointer tap cells, and drag to go on laying or lifting.
 * @param {Game} game
 * @param {HTMLElement} surface
 */
function listenToPointer(game, surface) {
  /**
   * The drag under way: where it is, whether it lifts, and the cells that it has laid.
   * @type {{pointer: number, at: number, lifting: boolean, laid: number[]} | null}
   */
  let drag = null;
  // On a zoomed board a finger must be free to scroll, so it only taps.
  /** @param {PointerEvent} event */
  const scrolls = (event) => event.pointerType !== "mouse" && game.zoomed;

  /** @param {number} cell */
  function dragInto(cell) {
    if (!drag) return;
    const { puzzle } = game;
    const from = drag.at;
    drag.at = cell;
    if (drag.lifting) {
      if (puzzle.wires.has(cell)) game.tap(cell);
    } else if (drag.laid.at(-1) === from && drag.laid.at(-2) === cell && puzzle.history.at(-1) === from) {
      drag.laid.pop(); // going back along the line takes it back
      game.undo();
    } else if (!puzzle.conducts(cell) && ["", "over-budget"].includes(puzzle.refusal(cell)) && game.tap(cell)) {
      drag.laid.push(cell);
    }
  }

  surface.addEventListener("pointerdown", (event) => {
    const cell = game.board.cellUnder(event);
    if (event.button !== 0 || !event.isPrimary || cell < 0 || scrolls(event)) return;
    surface.setPointerCapture(event.pointerId);
    drag = { pointer: event.pointerId, at: cell, lifting: game.puzzle.wires.has(cell), laid: [cell] };
    game.moveCursor(cell);
    // A drag may start on the plant or a building, so pressing one is no mistake.
    if (game.puzzle.costs[cell] !== 0) game.tap(cell);
  });

  surface.addEventListener("pointermove", (event) => {
    const cell = game.board.cellUnder(event);
    surface.classList.remove("keyboard");
    if (cell < 0) return;
    game.moveCursor(cell);
    // A quick drag skips cells, so walk through those between.
    while (drag && drag.pointer === event.pointerId && drag.at !== cell) {
      const { puzzle } = game;
      const [down, right] = [puzzle.row(cell) - puzzle.row(drag.at), puzzle.column(cell) - puzzle.column(drag.at)];
      dragInto(drag.at + (Math.abs(down) > Math.abs(right) ? Math.sign(down) * puzzle.width : Math.sign(right)));
    }
  });

  surface.addEventListener("pointerup", (event) => {
    const cell = game.board.cellUnder(event);
    if (scrolls(event) && event.isPrimary && cell >= 0) game.tap(cell);
    drag = null;
  });
  surface.addEventListener("pointercancel", () => (drag = null));
  surface.addEventListener("level", () => (drag = null));
}

/**
 * Lets the keyboard play. Letters and arrows work wherever the focus is, while
 * Space and Enter are left to a focused button.
 * @param {Game} game
 * @param {HTMLElement} surface
 */
function listenToKeys(game, surface) {
  /** @type {Record<string, [number, number]>} */
  const arrows = { arrowup: [-1, 0], arrowdown: [1, 0], arrowleft: [0, -1], arrowright: [0, 1] };
  /** @type {Record<string, () => void>} */
  const commands = {
    u: () => game.undo(),
    r: () => game.restart(),
    s: () => game.switchSandbox(),
    n: () => game.open(game.index + 1),
    p: () => game.open(game.index - 1),
    l: () => game.showLevels(),
    "?": () => game.showHelp(),
  };

  /**
   * @param {[number, number]} step
   * @param {boolean} laying
   */
  function move([down, right], laying) {
    const { puzzle } = game;
    const cell = puzzle.cellAt(puzzle.row(game.cursor) + down, puzzle.column(game.cursor) + right);
    surface.classList.add("keyboard");
    surface.focus({ preventScroll: true });
    if (cell < 0) return;
    game.moveCursor(cell);
    game.board.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (laying && !puzzle.conducts(cell)) game.tap(cell);
    game.describeCursor();
  }

  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const control = event.ctrlKey || event.metaKey;
    if (document.querySelector("dialog[open]") || event.altKey || (control && key !== "z")) return;
    if (control) game.undo();
    else if (Object.hasOwn(arrows, key)) move(arrows[key], event.shiftKey);
    else if (Object.hasOwn(commands, key)) commands[key]();
    else if ((key === " " || key === "enter") && !(event.target instanceof HTMLButtonElement)) game.tap(game.cursor);
    else return;
    event.preventDefault();
  });
}
