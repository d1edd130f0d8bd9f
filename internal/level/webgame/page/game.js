// The page around the board: the pack, the counters, the buttons and the messages.

/**
 * @typedef {Ground & {
 *   key: string, id: string, name: string, description: string, grade: string,
 *   budget: number, sandbox: boolean, minimum: number, twoStars: number, proven: boolean,
 * }} LevelData
 */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(n: number, noun: string) => string} */
const counted = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/**
 * Adds an element with some text to a parent.
 * @param {Element} parent
 * @param {string} tag
 * @param {string} look
 * @param {string} [text]
 */
function add(parent, tag, look, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className: look, textContent: text }));
}

/**
 * Fills an element with three stars: solid ones earned, the rest hollow.
 * @param {Element} holder
 * @param {number} earned
 */
function showStars(holder, earned) {
  const label = `${earned} of 3 stars`;
  if (holder.getAttribute("aria-label") === label) return;
  holder.replaceChildren();
  holder.setAttribute("role", "img");
  holder.setAttribute("aria-label", label);
  for (const n of [1, 2, 3]) draw(draw(holder, "svg", { class: n <= earned ? "star earned" : "star", viewBox: "0 0 24 24" }), "use", { href: "#star" });
}

/** @type {Record<Refusal, string>} */
const REFUSALS = {
  blocked: "That cell is blocked.",
  conducts: "The plant and buildings conduct without a wire.",
  "not-beside": "A wire must touch the live network. Start from an outlined cell.",
  "over-budget": "Not enough wire left. Tap a wire to lift it and get it back.",
};

/** Sides of a cell in pixels: too small to play, too small for a finger, zoomed, and the largest. */
const SIDES = { tiny: 14, small: 26, zoomed: 38, largest: 92 };

class Game {
  /** @param {LevelData[]} pack */
  constructor(pack) {
    this.pack = pack;
    this.saves = new Saves();
    this.packKey = `pack:${pack[0].key}:${pack.length}`;
    this.index = 0;
    this.cursor = 0;
    this.sandbox = false;
    this.zoomed = false;
    this.puzzle = new Puzzle(pack[0], 0);
    this.board = new Board(part("board"), pack[0]);
    /**
     * The board before the last restart, which undo brings back.
     * @type {Puzzle | null}
     */
    this.abandoned = null;
  }

  get level() {
    return this.pack[this.index];
  }

  /** The stars that the board earns as it stands. A budget switched off earns none. */
  get stars() {
    const { level, puzzle } = this;
    if (!puzzle.cleared || (this.sandbox && !level.sandbox)) return 0;
    return puzzle.used <= level.minimum ? 3 : puzzle.used <= level.twoStars ? 2 : 1;
  }

  /** Opens the level that the address names, or else the one played last. */
  resume() {
    const named = this.pack.findIndex((level) => `#${level.id}` === location.hash);
    const last = this.pack.findIndex((level) => level.key === this.saves.read(this.packKey));
    this.open(named >= 0 ? named : Math.max(last, 0));
  }

  /** @param {number} index */
  open(index) {
    if (!this.pack[index]) return;
    this.index = index;
    const { level } = this;
    this.sandbox = level.sandbox;
    this.abandoned = null;
    this.puzzle = this.newPuzzle(this.saves.of(level).wires);
    this.board = new Board(part("board"), level);
    this.saves.write(this.packKey, level.key);
    if (location.hash && location.hash !== `#${level.id}`) history.replaceState(null, "", `#${level.id}`);
    part("surface").dispatchEvent(new Event("level"));
    part("name").textContent = level.name;
    part("place").textContent = [this.pack.length > 1 && `Level ${index + 1} of ${this.pack.length}`, level.sandbox ? "sandbox" : level.grade].filter(Boolean).join(" · ");
    part("description").textContent = level.description;
    part("sandbox").toggleAttribute("disabled", level.sandbox);
    this.showLegend();
    this.moveCursor(this.puzzle.plant);
    this.refresh();
    this.zoomed = this.fittingSide() < SIDES.tiny;
    this.layOut();
    if (this.zoomed) this.board.cursor.scrollIntoView({ block: "center", inline: "center" });
  }

  /** @param {Iterable<number>} wires */
  newPuzzle(wires) {
    return new Puzzle(this.level, this.sandbox ? Infinity : this.level.budget).restore(wires);
  }

  /**
   * Taps a cell, and says whether that was allowed.
   * @param {number} cell
   */
  tap(cell) {
    const refusal = this.puzzle.tap(cell);
    if (refusal) this.board.refuse(cell);
    this.refresh(refusal && REFUSALS[refusal]);
    return !refusal;
  }

  undo() {
    if (!this.puzzle.undo() && this.abandoned) [this.puzzle, this.abandoned] = [this.abandoned, null];
    this.refresh();
  }

  restart() {
    if (this.puzzle.wires.size === 0) return;
    [this.puzzle, this.abandoned] = [this.newPuzzle([]), this.puzzle];
    this.refresh();
  }

  /** Leaving the sandbox keeps its wires if the budget covers them, and else goes back to those from before. */
  switchSandbox() {
    if (this.level.sandbox) return;
    this.sandbox = !this.sandbox;
    const fits = this.sandbox || this.puzzle.used <= this.level.budget;
    this.puzzle = this.newPuzzle(fits ? this.puzzle.wires : this.saves.of(this.level).wires);
    this.abandoned = null;
    this.refresh(fits ? "" : "That was over the budget, so your earlier wires are back.");
  }

  /** @param {number} cell */
  moveCursor(cell) {
    this.cursor = cell;
    this.board.point(cell);
  }

  /** Tells a screen reader what is under the cursor. */
  describeCursor() {
    const { puzzle, cursor } = this;
    const letter = puzzle.letters[cursor];
    const terrain = this.level.terrain[letter];
    const ground = terrain ? `${terrain.name}, costs ${terrain.cost}` : { P: "plant", B: "building" }[letter] ?? "blocked";
    const state = puzzle.conducts(cursor) ? `${puzzle.wires.has(cursor) ? ", wire" : ""}, ${puzzle.live.has(cursor) ? "live" : "dark"}` : "";
    part("spoken").textContent = `Row ${puzzle.row(cursor) + 1}, column ${puzzle.column(cursor) + 1}: ${ground}${state}`;
  }

  /**
   * Saves the board and shows it.
   * @param {string} [warning] What to say instead of the usual advice.
   */
  refresh(warning = "") {
    const { level, puzzle, stars } = this;
    if (this.sandbox === level.sandbox) this.saves.keep(level, { stars, wires: [...puzzle.wires] });
    this.board.update(puzzle);
    part("wire-count").textContent = String(this.sandbox ? puzzle.used : level.budget - puzzle.used);
    part("wire-label").textContent = this.sandbox ? "wire used, no limit" : `of ${level.budget} wire left`;
    part("meter").style.setProperty("--left", String(this.sandbox ? 1 : 1 - puzzle.used / Math.max(level.budget, 1)));
    part("meter").style.setProperty("--parts", String(this.sandbox || level.budget > 48 ? 1 : Math.max(level.budget, 1)));
    part("powered").textContent = String(puzzle.powered);
    part("powered-label").textContent = `of ${puzzle.buildings.length} powered`;
    part("sandbox").setAttribute("aria-checked", String(this.sandbox));
    part("undo").setAttribute("aria-disabled", String(puzzle.history.length === 0 && !this.abandoned));
    part("restart").setAttribute("aria-disabled", String(puzzle.wires.size === 0));
    showStars(part("best"), this.saves.of(level).stars);
    showStars(part("earned"), stars);
    part("earned").hidden = stars === 0;
    part("next").hidden = !puzzle.cleared || this.index + 1 === this.pack.length;
    const [mood, message] = warning ? ["warning", warning] : this.advice();
    part("status").dataset.mood = mood;
    if (part("message").textContent !== message) part("message").textContent = message;
  }

  /** @returns {[string, string]} A mood and a message for the board as it stands. */
  advice() {
    const { level, puzzle, stars } = this;
    if (puzzle.cleared) {
      const lead = `Cleared with ${counted(puzzle.used, "wire")}.`;
      if (stars === 0) return ["cleared", `${lead} Switch the sandbox off to play for stars.`];
      if (stars < 3) return ["cleared", `${lead} Three stars take ${level.minimum}.`];
      return ["cleared", `${lead} ${level.proven ? "No network uses less." : "No better network is known."}`];
    }
    if (!this.sandbox && level.proven && level.budget < level.minimum) {
      return ["warning", `This level needs ${counted(level.minimum, "wire")}, which is more than its budget. Try the sandbox.`];
    }
    const dark = counted(puzzle.buildings.length - puzzle.powered, "building");
    const stuck = ![...puzzle.live.keys()].some((cell) => puzzle.neighbors(cell).some((n) => !puzzle.wires.has(n) && !puzzle.refusal(n)));
    if (stuck) return ["warning", `Out of wire with ${dark} still dark. Lift some, and let lines share a trunk.`];
    if ([...puzzle.wires].some((cell) => !puzzle.live.has(cell))) return ["plain", "Wires marked × are cut off. Join them again, or lift them to get them back."];
    return ["plain", puzzle.wires.size ? `${dark} still dark.` : "Tap or drag from the plant to lay wire."];
  }

  fittingSide() {
    const { width, height } = part("surface").getBoundingClientRect();
    return this.board.fittingSide(width - 1, height - 1);
  }

  layOut() {
    const side = this.fittingSide();
    this.zoomed &&= side < SIDES.small;
    part("zoom").hidden = side >= SIDES.small;
    part("zoom").setAttribute("aria-checked", String(this.zoomed));
    part("surface").classList.toggle("zoomed", this.zoomed);
    this.board.resize(this.zoomed ? SIDES.zoomed : Math.min(Math.max(side, 0), SIDES.largest));
  }

  switchZoom() {
    this.zoomed = !this.zoomed;
    this.layOut();
    this.board.cursor.scrollIntoView({ block: "center", inline: "center" });
  }

  showLegend() {
    part("legend").replaceChildren();
    for (const letter of [...new Set(this.puzzle.letters)].sort()) {
      const terrain = this.level.terrain[letter];
      if (letter !== "#" && (!terrain || (letter === "." && terrain.cost === 1))) continue;
      const item = add(part("legend"), "li", "");
      const swatch = draw(item, "svg", { viewBox: `0 0 ${CELL} ${CELL}`, "aria-hidden": "true" });
      draw(swatch, "rect", { class: `ground ${lookOf(this.level, letter)}`, width: CELL, height: CELL, rx: 8 });
      drawMarks(swatch, this.level, letter);
      item.append(terrain ? `${terrain.name}: ${counted(terrain.cost, "wire")}` : "blocked");
    }
  }

  showLevels() {
    if (this.pack.length < 2) return;
    const dialog = /** @type {HTMLDialogElement} */ (part("levels-dialog"));
    part("cards").replaceChildren();
    let total = 0;
    const cards = this.pack.map((level, i) => {
      const card = add(add(part("cards"), "li", ""), "button", "card");
      const { stars } = this.saves.of(level);
      total += stars;
      drawThumbnail(card, level);
      add(card, "span", "card-name", `${i + 1}. ${level.name}`);
      showStars(add(card, "span", "stars"), stars);
      card.setAttribute("aria-current", String(i === this.index));
      card.addEventListener("click", () => {
        dialog.close();
        this.open(i);
        part("surface").focus();
      });
      return card;
    });
    part("total").textContent = `${total} of ${3 * this.pack.length} stars`;
    dialog.showModal();
    cards[this.index].focus();
  }

  showHelp() {
    /** @type {HTMLDialogElement} */ (part("help-dialog")).showModal();
  }
}

const game = new Game(JSON.parse(part("pack").textContent ?? ""));
/** @type {Record<string, () => void>} */
const BUTTONS = {
  undo: () => game.undo(),
  restart: () => game.restart(),
  sandbox: () => game.switchSandbox(),
  zoom: () => game.switchZoom(),
  levels: () => game.showLevels(),
  help: () => game.showHelp(),
  next: () => {
    game.open(game.index + 1);
    part("surface").focus();
  },
};
for (const [id, action] of Object.entries(BUTTONS)) part(id).addEventListener("click", action);
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog || /** @type {Element} */ (event.target).closest(".close")) dialog.close();
  });
}
part("levels").hidden = game.pack.length < 2;
listenToPointer(game, part("surface"));
listenToKeys(game, part("surface"));
addEventListener("hashchange", () => game.resume());
game.resume();
new ResizeObserver(() => game.layOut()).observe(part("stage"));
