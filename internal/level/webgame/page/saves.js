// Keeps progress in the browser. Where storage is off or full, it lasts for the visit.

/** @typedef {{stars: number, wires: number[]}} Save */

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
      wires: Array.isArray(saved?.wires) ? saved.wires.filter(Number.isInteger) : [],
    };
  }

  /**
   * Stores a level's wires, and its stars if they are its best.
   * @param {LevelData} level
   * @param {Save} save
   */
  keep(level, save) {
    this.write(level.key, { stars: Math.max(save.stars, this.of(level).stars), wires: save.wires });
  }
}
