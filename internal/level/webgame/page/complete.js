// Finds the cheapest wires that power every building, at any prices for the cells.

/** A grid with a price on each cell: Infinity where no wire may go, and 0 for what conducts already. */
class Prices {
  /**
   * @param {Puzzle} puzzle
   * @param {(cell: number) => number} priceOf For the cells that take a wire.
   */
  constructor(puzzle, priceOf) {
    this.puzzle = puzzle;
    this.price = Float64Array.from(puzzle.costs, (cost, cell) => (cost < 0 ? Infinity : cost && priceOf(cell)));
    this.around = puzzle.costs.map((_, cell) => puzzle.neighbors(cell).filter((next) => this.price[next] < Infinity));
  }

  /**
   * Lowers each cell's total to what a line from any other gives, and notes that line's
   * last step in from. A total leaves out the cell's own price.
   * @param {Float64Array} total
   * @param {Int32Array} from
   */
  spread(total, from) {
    const waiting = new Uint8Array(total.length);
    let wave = [];
    for (let cell = 0; cell < total.length; cell++) if (total[cell] < Infinity) wave.push(cell);
    while (wave.length > 0) {
      const nextWave = [];
      for (const cell of wave) {
        const offer = total[cell] + this.price[cell];
        waiting[cell] = 0;
        for (const next of this.around[cell]) {
          if (offer >= total[next]) continue;
          total[next] = offer;
          from[next] = cell;
          if (!waiting[next]) nextWave.push(next);
          waiting[next] = 1;
        }
      }
      wave = nextWave;
    }
  }

  /** Returns one building of each group that is joined for free, but for the plant's group. */
  groups() {
    const seen = new Set();
    const firsts = [this.puzzle.plant, ...this.puzzle.buildings].filter((first) => {
      if (seen.has(first)) return false;
      const group = new Set([first]);
      for (const cell of group) {
        seen.add(cell);
        for (const next of this.around[cell]) if (this.price[next] === 0) group.add(next);
      }
      return true;
    });
    return firsts.slice(1);
  }

  /**
   * Proves the cheapest network by Dreyfus and Wagner's method: for every set of groups
   * and every cell, it finds the cheapest tree that joins them.
   * @returns {number[] | null} The cells to pay for, or null if that would take more than a moment.
   */
  cheapest() {
    const [mostSteps, mostTotals] = [7e8, 3.5e6];
    const [groups, cells] = [this.groups(), this.price.length];
    if (3 ** groups.length * cells > mostSteps || 2 ** groups.length * cells > mostTotals) return null;
    const totals = [new Float64Array(cells)];
    const froms = [new Int32Array(cells).fill(-1)];
    for (let set = 1; set < 1 << groups.length; set++) {
      const total = new Float64Array(cells).fill(Infinity);
      const others = set & (set - 1);
      if (others === 0) total[groups[31 - Math.clz32(set)]] = 0;
      for (let some = others; some > 0; some = (some - 1) & others) {
        const [a, b] = [totals[some], totals[set ^ some]];
        for (let cell = 0; cell < cells; cell++) if (a[cell] + b[cell] < total[cell]) total[cell] = a[cell] + b[cell];
      }
      totals.push(total);
      froms.push(new Int32Array(cells).fill(-1));
      this.spread(total, froms[set]);
    }
    /** @type {Set<number>} */
    const network = new Set();
    /** @type {(set: number, cell: number) => void} */
    const follow = (set, cell) => {
      while (froms[set][cell] >= 0) network.add((cell = froms[set][cell]));
      const others = set & (set - 1);
      let some = others;
      while (some > 0 && totals[some][cell] + totals[set ^ some][cell] !== totals[set][cell]) some = (some - 1) & others;
      if (some > 0) [some, set ^ some].forEach((half) => follow(half, cell));
    };
    follow(totals.length - 1, this.puzzle.plant);
    return [...network].filter((cell) => this.price[cell] > 0);
  }

  /**
   * Finds a good network without any proof, by joining the nearest buildings first. On a
   * large level it joins many at a time. The prices of its cells fall to 0.
   * @returns {number[]} The cells to pay for.
   */
  nearestFirst() {
    const mostWork = 1e6;
    const cells = this.price.length;
    const dark = this.groups();
    const atOnce = Math.ceil((dark.length * cells) / mostWork);
    const network = [];
    while (dark.length > 0) {
      const [total, from] = [new Float64Array(cells).fill(Infinity), new Int32Array(cells).fill(-1)];
      total[this.puzzle.plant] = 0;
      this.spread(total, from);
      for (let cell of dark.sort((a, b) => total[a] - total[b]).splice(0, atOnce)) {
        while (cell >= 0) {
          if (this.price[cell] > 0) network.push(cell);
          this.price[cell] = 0;
          const back = from[cell];
          from[cell] = -1; // the next line stops here
          cell = back;
        }
      }
    }
    return network;
  }
}
