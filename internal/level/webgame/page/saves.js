// Keeps progress in the browser. Where storage is off or full, it lasts for the visit.

/**
 * A level's best stars and its board. The sandbox has a board of its own in sketch,
 * and sketching tells that the sandbox is switched on.
 * @typedef {Position & {stars: number, sketch: Position, sketching: boolean}} Save
 */

/**
 * @param {any} saved
 * @returns {Position} As much of it as makes sense.
 */
function positionOf(saved) {
  /** @param {unknown} move */
  const isMove = (move) => Array.isArray(move) && move.every(Number.isInteger);
  return {
    wires: Array.isArray(saved?.wires) ? saved.wires.filter(Number.isInteger) : [],
    history: Array.isArray(saved?.history) && saved.history.every(isMove) ? saved.history : [],
  };
}

class Saves {
  constructor() {
    /** @type {Map<string, unknown>} */
    this.unstored = new Map();
  }

  /**
   * @param {string} key
   * @returns {any} Whatever is there, which need not be what was written.
   */
  read(key) {
    try {
      return this.unstored.get(key) ?? JSON.parse(localStorage.getItem(`gridwright:${key}`) ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  write(key, value) {
    try {
      localStorage.setItem(`gridwright:${key}`, JSON.stringify(value));
      this.unstored.delete(key);
    } catch {
      this.unstored.set(key, value);
    }
  }

  /**
   * @param {LevelData} level
   * @returns {Save}
   */
  of(level) {
    const saved = this.read(level.key);
    return {
      stars: [1, 2, 3].includes(saved?.stars) ? saved.stars : 0,
      ...positionOf(saved),
      sketch: positionOf(saved?.sketch),
      sketching: saved?.sketching === true,
    };
  }

  /**
   * Stores what has changed in a level, and leaves the rest as any tab last stored it. Stars never fall.
   * @param {LevelData} level
   * @param {Partial<Save>} change
   */
  keep(level, change) {
    const saved = this.of(level);
    this.write(level.key, { ...saved, ...change, stars: Math.max(change.stars ?? 0, saved.stars) });
  }
}
