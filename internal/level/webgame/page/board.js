// Draws a puzzle as SVG. Each kind of thing is one path, so a large grid stays light.

/** The side of a cell in SVG units, and the rim around the grid. */
const CELL = 40;
const RIM = 6;

/**
 * Adds an SVG element to a parent.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function draw(parent, tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return parent.appendChild(element);
}

/**
 * Returns the outline of all the cells with a letter, merged and with round corners.
 * @param {Puzzle} puzzle
 * @param {string} letter
 * @param {number} inset The gap to other ground.
 * @param {number} radius
 */
function outline(puzzle, letter, inset, radius) {
  // Each cell is four quarters. A quarter reaches out on the sides where the
  // ground goes on, and is round where it goes on neither way.
  const half = CELL / 2;
  let path = "";
  puzzle.letters.forEach((own, cell) => {
    if (own !== letter) return;
    const [r, c] = [puzzle.row(cell), puzzle.column(cell)];
    /** @type {(down: number, right: number) => boolean} A river flows on beyond the grid. */
    const same = (down, right) => (puzzle.letters[puzzle.cellAt(r + down, c + right)] ?? "~") === letter;
    const [x, y] = [c * CELL + half, r * CELL + half];
    for (const [dx, dy] of [[1, 1], [-1, 1], [1, -1], [-1, -1]]) {
      const [across, along] = [same(0, dx), same(dy, 0)];
      const [w, h] = [across ? half : half - inset, along ? half : half - inset];
      const round = across || along ? 0 : radius;
      const notch = across && along && !same(dy, dx) ? inset : 0;
      const bend = notch ? `q${-dx * notch} 0 ${-dx * notch} ${dy * notch}` : `q0 ${dy * round} ${-dx * round} ${dy * round}`;
      path += `M${x} ${y}h${dx * w}v${dy * (h - round - notch)}${bend}H${x}z`;
    }
  });
  return path;
}

/** @type {Record<string, {look: string, radius: number}>} */
const STANDARD_GROUND = {
  "~": { look: "river", radius: 14 },
  "^": { look: "hill", radius: 16 },
  "#": { look: "wall", radius: 4 },
};

/**
 * Names the CSS class for a letter's ground. A level's own kinds take turns at a few colours.
 * @param {Ground} level
 * @param {string} letter
 */
function lookOf(level, letter) {
  const own = Object.keys(level.terrain).filter((other) => other !== "." && !STANDARD_GROUND[other]);
  return STANDARD_GROUND[letter]?.look ?? (letter === "." ? "open" : `own own-${own.indexOf(letter) % 4}`);
}

/**
 * Draws what one cell of ground shows: a symbol, and its cost unless that is 1.
 * @param {Element} parent
 * @param {Ground} level
 * @param {string} letter
 */
function drawMarks(parent, level, letter) {
  const marks = draw(parent, "g", { class: `marks ${lookOf(level, letter)}` });
  if (STANDARD_GROUND[letter]) draw(marks, "use", { href: `#${STANDARD_GROUND[letter].look}` });
  else if (letter !== ".") draw(marks, "text", { class: "letter", x: 17, y: 24 }).textContent = letter;
  if (letter !== "#") draw(marks, "rect", { class: "edge", width: CELL, height: CELL });
  const cost = level.terrain[letter]?.cost ?? 1;
  if (cost > 1) draw(marks, "text", { class: "cost", x: 34, y: 35 }).textContent = String(cost);
}

/**
 * Draws a small picture of a level, for the list of levels.
 * @param {Element} parent
 * @param {Ground} level
 */
function drawThumbnail(parent, level) {
  const puzzle = new Puzzle(level, 0);
  const svg = draw(parent, "svg", { class: "thumbnail", viewBox: `0 0 ${puzzle.width} ${puzzle.height}`, "aria-hidden": "true" });
  draw(svg, "rect", { class: "ground open", width: puzzle.width, height: puzzle.height });
  for (const letter of new Set(puzzle.letters)) {
    const look = { P: "spot-plant", B: "spot-building" }[letter] ?? `ground ${lookOf(level, letter)}`;
    const squares = puzzle.letters.map((own, cell) => (own === letter ? `M${puzzle.column(cell)} ${puzzle.row(cell)}h1v1h-1z` : ""));
    if (letter !== ".") draw(svg, "path", { class: look, d: squares.join("") });
  }
}

class Board {
  /**
   * @param {Element} svg
   * @param {Ground} level
   */
  constructor(svg, level) {
    this.svg = svg;
    this.shape = new Puzzle(level, 0);
    const [width, height] = [this.shape.width * CELL, this.shape.height * CELL];
    svg.replaceChildren();
    svg.setAttribute("viewBox", `${-RIM} ${-RIM} ${width + 2 * RIM} ${height + 2 * RIM}`);
    draw(svg, "rect", { fill: "url(#tile)", width, height });
    [...new Set(this.shape.letters)].forEach((letter, i) => this.drawGround(level, letter, `marks-${i}`));
    /** @param {string} look */
    const layer = (look) => draw(svg, "path", { class: look });
    this.layers = {
      offers: layer("offers"), casing: layer("casing"), dead: layer("dead"), deadJoints: layer("dead-joints"),
      solution: layer("solution"), glow: layer("glow"), wire: layer("wire"), joints: layer("joints"), current: layer("current"),
    };
    this.houses = this.shape.buildings.map((cell) => draw(this.place(cell), "use", { class: "house", href: "#house-dark" }));
    draw(this.place(this.shape.plant), "use", { href: "#plant" });
    this.hint = draw(svg, "use", { class: "hint" });
    this.cursor = draw(svg, "rect", { class: "cursor", width: CELL - 2, height: CELL - 2, rx: 8 });
  }

  /**
   * @param {Ground} level
   * @param {string} letter
   * @param {string} id A name for the pattern of its marks.
   */
  drawGround(level, letter, id) {
    if (letter === "P" || letter === "B" || (letter === "." && level.terrain["."].cost === 1)) return;
    const d = outline(this.shape, letter, 1.5, STANDARD_GROUND[letter]?.radius ?? 10);
    drawMarks(draw(this.svg, "pattern", { id, width: CELL, height: CELL, patternUnits: "userSpaceOnUse" }), level, letter);
    if (letter !== ".") draw(this.svg, "path", { class: `ground ${lookOf(level, letter)}`, d });
    draw(this.svg, "path", { fill: `url(#${id})`, d });
  }

  /** @param {number} cell */
  centre(cell) {
    return `${(this.shape.column(cell) + 0.5) * CELL} ${(this.shape.row(cell) + 0.5) * CELL}`;
  }

  /**
   * Adds a group whose origin is the centre of a cell.
   * @param {number} cell
   */
  place(cell) {
    return draw(this.svg, "g", { transform: `translate(${this.centre(cell)})` });
  }

  /**
   * Shows the wires and what they power. Live wire is solid with round joints, and
   * dead wire is dashed with crosses, so neither needs its colour.
   * @param {Attempt} attempt
   */
  update({ puzzle, hint, shownSolution }) {
    this.hint.setAttribute("href", hint ? `#hint-${hint.lift ? "lift" : "lay"}` : "#none");
    if (hint) this.hint.setAttribute("transform", `translate(${this.centre(hint.cell)})`);
    const paths = { solution: this.links(shownSolution), offers: "", dead: "", deadJoints: "", wire: "", joints: "", current: "" };
    /** @type {Set<number>} */
    const offers = new Set();
    for (const cell of [puzzle.plant, ...puzzle.buildings, ...puzzle.wires]) {
      const from = `M${this.centre(cell)}`;
      const feeder = puzzle.live.get(cell);
      const live = feeder !== undefined;
      for (const next of puzzle.neighbors(cell)) {
        if (puzzle.conducts(next) && next > cell) paths[live ? "wire" : "dead"] += `${from}L${this.centre(next)}`;
        if (live && !puzzle.conducts(next) && !puzzle.refusal(next)) offers.add(next);
      }
      if (live && feeder !== cell) paths.current += `M${this.centre(feeder)}L${this.centre(cell)}`;
      if (live && puzzle.wires.has(cell)) paths.joints += `${from}h0`;
      if (!live && puzzle.wires.has(cell)) paths.deadJoints += `${from}m-4.5 -4.5l9 9m0 -9l-9 9`;
    }
    for (const cell of puzzle.cleared ? [] : offers) {
      paths.offers += `M${this.centre(cell)}m-9 -16h18q7 0 7 7v18q0 7 -7 7h-18q-7 0 -7 -7v-18q0 -7 7 -7z`;
    }
    const all = { ...paths, glow: paths.wire, casing: paths.wire + paths.dead };
    for (const [name, layer] of Object.entries(this.layers)) layer.setAttribute("d", all[/** @type {keyof all} */ (name)]);
    this.spark();
    this.houses.forEach((house, i) => {
      const lit = puzzle.live.has(puzzle.buildings[i]);
      if (lit === house.classList.contains("lit")) return;
      house.classList.toggle("lit", lit);
      house.setAttribute("href", lit ? "#house-lit" : "#house-dark");
    });
  }

  /**
   * Returns the path that joins some wires to each other and to the pieces beside them.
   * @param {number[]} wires
   */
  links(wires) {
    const joined = new Set(wires.length > 0 ? [...wires, this.shape.plant, ...this.shape.buildings] : []);
    /** @param {number} cell */
    const from = (cell) => this.shape.neighbors(cell).filter((next) => next > cell && joined.has(next));
    return [...joined].flatMap((cell) => from(cell).map((next) => `M${this.centre(cell)}L${this.centre(next)}`)).join("");
  }

  /** Sends sparks along the live wires for a while. They stop, so that an idle page draws nothing. */
  spark() {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const running of this.layers.current.getAnimations()) running.cancel();
    this.layers.current.animate({ strokeDashoffset: ["0", "-200"], opacity: [1, 1, 1, 1, 0] }, 7000);
  }

  /** @param {number} cell */
  point(cell) {
    this.cursor.setAttribute("x", String(this.shape.column(cell) * CELL + 1));
    this.cursor.setAttribute("y", String(this.shape.row(cell) * CELL + 1));
  }

  /**
   * Marks for a moment a cell where a tap was refused.
   * @param {number} cell
   */
  refuse(cell) {
    const mark = this.place(cell);
    draw(mark, "use", { class: "refused", href: "#no-entry" });
    setTimeout(() => mark.remove(), 600);
  }

  /**
   * Returns the cell under a pointer, or -1.
   * @param {MouseEvent} event
   */
  cellUnder(event) {
    const box = this.svg.getBoundingClientRect();
    const scale = (this.shape.width * CELL + 2 * RIM) / box.width;
    /** @param {number} pixels */
    const count = (pixels) => Math.floor((pixels * scale - RIM) / CELL);
    return this.shape.cellAt(count(event.clientY - box.top), count(event.clientX - box.left));
  }

  /**
   * Returns the side, in pixels, of the largest cells with which the board fits a space.
   * @param {number} width
   * @param {number} height
   */
  fittingSide(width, height) {
    const rims = (2 * RIM) / CELL;
    return Math.min(width / (this.shape.width + rims), height / (this.shape.height + rims));
  }

  /** @param {number} side Pixels to a cell. */
  resize(side) {
    const rims = (2 * RIM) / CELL;
    this.svg.setAttribute("width", String(side * (this.shape.width + rims)));
    this.svg.setAttribute("height", String(side * (this.shape.height + rims)));
  }
}
