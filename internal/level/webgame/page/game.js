// The page around the board: the pack, the counters, the buttons and the messages.

/**
 * @typedef {Goal & {
 *   key: string, id: string, name: string, description: string, grade: string, chapter: string,
 *   budget: number, sandbox: boolean,
 * }} LevelData
 */

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} name */
const dialog = (name) => /** @type {HTMLDialogElement} */ (part(`${name}-dialog`));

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

/** Sides of a cell in pixels: too small to play, too small for a finger, zoomed, and the largest. */
const SIDES = { tiny: 14, small: 26, zoomed: 38, largest: 92 };

class Game {
  /**
   * @param {LevelData[]} pack
   * @param {PackData} about
   */
  constructor(pack, { id, chapters }) {
    this.pack = pack;
    this.id = id;
    this.chapters = chapters;
    this.saves = new Saves();
    this.packKey = `pack:${pack[0].key}:${pack.length}`;
    this.level = pack[0];
    /** The level's place in the pack, or -1 for one from a link. */
    this.index = 0;
    /** Whether the sandbox's board is in play in place of the level's own. */
    this.sketching = false;
    this.zoomed = false;
    /** The board in play as it was last stored or loaded, to tell when another tab has moved. */
    this.stored = "";
    this.attempt = new Attempt(this.level, new Puzzle(this.level, 0), () => {});
    this.board = new Board(part("board"), this.level);
  }

  get puzzle() {
    return this.attempt.puzzle;
  }

  /** The stars that the board earns as it stands. The sandbox's board earns none. */
  get stars() {
    return this.sketching ? 0 : this.attempt.stars;
  }

  /** The keys of the attempt, and those of the pack around it. */
  commands() {
    return [
      ...this.attempt.commands(),
      { label: "Sandbox", keys: ["S"], run: () => this.switchSandbox() },
      { label: "Next or previous level", keys: ["N", "P"], run: (/** @type {string} */ key) => this.turn(key === "N" ? 1 : -1) },
      { label: "All levels", keys: ["L"], run: () => part("levels").hidden || showLevels(this) },
      { label: "Help", keys: ["?"], run: () => this.showHelp() },
    ];
  }

  /**
   * Tells the page's own window, and any page that embeds it, what has happened.
   * @param {string} event
   * @param {object} facts
   */
  announce(event, facts) {
    const detail = { source: "gridwright", event, pack: this.id, ...facts };
    dispatchEvent(new CustomEvent("gridwright", { detail }));
    if (parent !== window) parent.postMessage(detail, "*");
  }

  /** Opens the level that the address holds or names, or else the one played last. */
  resume() {
    const { hash } = location;
    const shared = hash.startsWith(LINK_START) ? levelIn(hash) : undefined;
    const named = this.pack.findIndex((level) => (shared ? essence(level) === essence(shared) : `#${level.id}` === hash));
    const lastKey = this.saves.read(this.packKey);
    const progress = new Progress(this);
    const lock = named >= 0 ? progress.lock(named) : "";
    if (named >= 0 && !lock) return this.open(named);
    if (shared) return this.show(shared, -1);
    this.open(Math.max(this.pack.findIndex((level, i) => level.key === lastKey && !progress.lock(i)), 0));
    this.warn(shared === null ? "That link is damaged or cut short, so its level cannot be opened." : lock);
  }

  /** @param {string} warning */
  warn(warning) {
    this.attempt.warning = warning;
    this.refresh();
  }

  /** @param {1 | -1} step To the next level or the previous one. */
  turn(step) {
    const index = this.index + step;
    if (!this.pack[index]) return;
    const lock = new Progress(this).lock(index);
    if (lock) this.warn(lock);
    else this.open(index);
  }

  /** @param {number} index */
  open(index) {
    const level = this.pack[index];
    this.saves.write(this.packKey, level.key);
    if (location.hash && location.hash !== `#${level.id}`) history.replaceState(null, "", `#${level.id}`);
    this.show(level, index);
  }

  /**
   * @param {LevelData} level
   * @param {number} index
   */
  show(level, index) {
    this.level = level;
    this.index = index;
    this.sketching = !level.sandbox && this.saves.of(level).sketching;
    this.board = new Board(part("board"), level);
    const place = index < 0 ? "Shared level" : this.pack.length > 1 && `Level ${index + 1} of ${this.pack.length}`;
    part("name").textContent = level.name;
    part("place").textContent = [place, level.sandbox ? "sandbox" : level.grade].filter(Boolean).join(" · ");
    part("description").textContent = level.description;
    part("sandbox").toggleAttribute("disabled", level.sandbox);
    part("levels").hidden = index >= 0 && this.pack.length < 2;
    this.load();
    this.showLegend();
    this.showMarks();
    this.zoomed = this.fittingSide() < SIDES.tiny;
    this.layOut();
    if (this.zoomed) this.board.cursor.scrollIntoView({ block: "center", inline: "center" });
    this.announce("open", { level: level.id, index });
  }

  /** @returns {Position} The board in play, as it is stored. */
  saved() {
    const save = this.saves.of(this.level);
    return positionOf(this.sketching ? save.sketch : save);
  }

  /** Starts an attempt from what is stored. */
  load() {
    const { level } = this;
    const position = this.saved();
    const puzzle = new Puzzle(level, this.sketching || level.sandbox ? Infinity : level.budget).restore(position);
    this.stored = JSON.stringify(position);
    this.attempt = new Attempt(level, puzzle, (what, cell) => this.follow(what, cell));
    // A board can be cleared without a move, if every building touches the plant.
    if (this.stars > this.saves.of(level).stars) this.saves.keep(level, { stars: this.stars });
    this.refresh();
  }

  /** Takes over what another tab has played in this level. */
  catchUp() {
    if (JSON.stringify(this.saved()) !== this.stored) this.load();
  }

  /**
   * @param {Happening} what
   * @param {number} cell
   */
  follow(what, cell) {
    const { hint, showsSolution } = this.attempt;
    const level = this.level.id;
    if (what === "move") this.record();
    if (what === "refused") this.board.refuse(cell);
    if (what === "solution" && showsSolution) this.announce("solution", { level });
    if (what === "hint") {
      this.announce("hint", { level, cell: [this.puzzle.row(cell), this.puzzle.column(cell)], lift: hint?.lift, proven: hint?.proven });
    }
    if (what !== "cursor") this.refresh();
    if (what === "cursor" || what === "hint") this.showCursor();
  }

  /** Stores the board after a move, and announces what the move has achieved. */
  record() {
    const { level, puzzle, stars } = this;
    const { position, used, powered } = puzzle;
    const isFirstClear = stars > 0 && this.saves.of(level).stars === 0;
    this.saves.keep(level, this.sketching ? { sketch: position } : { ...position, stars });
    this.stored = JSON.stringify(position);
    this.announce("move", { level: level.id, used, powered, sandbox: this.sketching });
    if (stars === 0) return;
    const wires = position.wires.map((cell) => [puzzle.row(cell), puzzle.column(cell)]);
    this.announce("clear", { level: level.id, used, stars, wires });
    const progress = isFirstClear && this.index >= 0 && new Progress(this);
    if (progress && !progress.stars.includes(0)) this.announce("complete", { stars: progress.total });
  }

  /** The sandbox keeps what was done in it. While it holds nothing, it starts from the level's own board. */
  switchSandbox() {
    const { level, sketching } = this;
    if (level.sandbox) return;
    const save = this.saves.of(level);
    let { sketch } = save;
    if (!sketching && sketch.wires.length === 0) sketch = positionOf(save);
    if (sketching && String(sketch.wires) === String(save.wires)) sketch = positionOf(null);
    this.sketching = !sketching;
    this.saves.keep(level, { sketch, sketching: this.sketching });
    this.load();
  }

  /** Moves the sandbox's wires to the level's own board, as a move that undo takes back. */
  keepSketch() {
    const { wires } = this.puzzle;
    this.switchSandbox();
    this.attempt.replace(wires);
    part("surface").focus();
  }

  focusBoard() {
    part("surface").classList.add("keyboard");
    part("surface").focus({ preventScroll: true });
  }

  /** Brings the cursor into view, and tells a screen reader what is under it. */
  showCursor() {
    const { puzzle, cursor } = this.attempt;
    this.board.point(cursor);
    this.board.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    const letter = puzzle.letters[cursor];
    const terrain = this.level.terrain[letter];
    const ground = terrain ? `${terrain.name}, costs ${terrain.cost}` : { P: "plant", B: "building" }[letter] ?? "blocked";
    const state = puzzle.conducts(cursor) ? `${puzzle.wires.has(cursor) ? ", wire" : ""}, ${puzzle.live.has(cursor) ? "live" : "dark"}` : "";
    const inSolution = this.attempt.shownSolution.includes(cursor) ? ", in the solution" : "";
    part("spoken").textContent = `Row ${puzzle.row(cursor) + 1}, column ${puzzle.column(cursor) + 1}: ${ground}${state}${inSolution}`;
  }

  /** Shows the board and all around it. */
  refresh() {
    const { level, puzzle, stars, attempt } = this;
    const unlimited = puzzle.budget === Infinity;
    this.board.update(attempt);
    this.board.point(attempt.cursor);
    part("wire-count").textContent = String(unlimited ? puzzle.used : level.budget - puzzle.used);
    part("wire-label").textContent = unlimited ? "wire used, no limit" : `of ${level.budget} wire left`;
    part("meter").style.setProperty("--left", String(unlimited ? 1 : 1 - puzzle.used / Math.max(level.budget, 1)));
    part("meter").style.setProperty("--parts", String(unlimited || level.budget > 48 ? 1 : Math.max(level.budget, 1)));
    part("powered").textContent = String(puzzle.powered);
    part("powered-label").textContent = `of ${puzzle.buildings.length} powered`;
    part("sandbox").setAttribute("aria-checked", String(unlimited));
    part("solution").setAttribute("aria-checked", String(attempt.showsSolution));
    part("undo").setAttribute("aria-disabled", String(puzzle.history.length === 0));
    part("restart").setAttribute("aria-disabled", String(puzzle.wires.size === 0));
    part("hint").setAttribute("aria-disabled", String(attempt.stars === 3 || puzzle.budget < level.minimum));
    showStars(part("best"), this.saves.of(level).stars);
    showStars(part("earned"), stars);
    part("earned").hidden = stars === 0;
    part("keep").hidden = !(this.sketching && puzzle.cleared && puzzle.used <= level.budget);
    part("next").hidden = stars === 0 || this.index + 1 === this.pack.length;
    const [mood, message] = this.advice();
    part("status").dataset.mood = mood;
    if (part("message").textContent !== message) part("message").textContent = message;
  }

  /** @returns {[string, string]} The attempt's advice, with what only the page knows. */
  advice() {
    const [mood, message] = this.attempt.advice();
    if (mood === "start" && part("description").offsetParent === null) return [mood, this.level.description || message];
    if (mood !== "cleared" || !this.sketching) return [mood, message];
    const outcome = part("keep").hidden ? `The budget is ${this.level.budget}.` : "Keep them to earn stars.";
    return [mood, `Cleared with ${counted(this.puzzle.used, "wire")} in the sandbox. ${outcome}`];
  }

  /** Shows the most wire that earns each number of stars. */
  showMarks() {
    const { minimum, twoStars, budget, sandbox } = this.level;
    part("marks").replaceChildren();
    /** @type {[number, string | false][]} */
    const marks = [
      [3, counted(minimum, "wire")],
      [2, twoStars > minimum && `up to ${twoStars}`],
      [1, sandbox ? "any" : budget > twoStars && `up to ${budget}`],
    ];
    for (const [stars, wire] of marks) {
      if (!wire) continue;
      const mark = add(part("marks"), "span", "");
      showStars(add(mark, "span", "stars"), stars);
      mark.append(wire);
    }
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

  showHelp() {
    const legend = [...part("legend").children].map((item) => item.lastChild?.textContent).join("; ");
    part("about").replaceChildren();
    if (part("description").offsetParent === null) {
      for (const line of [this.level.description, legend]) if (line) add(part("about"), "p", "", line);
    }
    part("keys").replaceChildren();
    for (const command of this.commands()) {
      add(part("keys"), "dt", "", ("shown" in command && command.shown) || command.keys.join(", ").replaceAll("Mod", "Ctrl"));
      add(part("keys"), "dd", "", command.label);
    }
    dialog("help").showModal();
  }

  share() {
    const field = /** @type {HTMLInputElement} */ (part("link"));
    field.value = linkTo(this.level);
    part("copy").textContent = "Copy";
    dialog("share").showModal();
    field.select();
  }
}
