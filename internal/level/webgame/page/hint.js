// Advises on the next move, from the wires that are laid.

/**
 * A level with its star marks and one network that meets the minimum.
 * @typedef {Ground & {minimum: number, twoStars: number, proven: boolean, solution: number[]}} Goal
 */

/**
 * @typedef {object} Hint
 * @property {number} cell
 * @property {boolean} lift Whether to lift the cell's wire, or else to lay one.
 * @property {number[]} rest The wires that complete the network as it stands.
 * @property {boolean} proven Whether no completion is cheaper.
 * @property {Set<number>} network The wires that were laid, and the rest.
 */

/**
 * Finds the cheapest wires to add to those laid.
 * @param {Goal} level
 * @param {Puzzle} puzzle
 * @param {Hint | null} earlier The last hint, which saves a proof, and keeps unproven hints to one plan.
 */
function completion(level, puzzle, earlier) {
  const { wires, costs } = puzzle;
  const solution = new Set(level.solution);
  /** @param {number[]} network */
  const missing = (network) => network.filter((cell) => !wires.has(cell));
  // A cheaper way to complete part of a best network would beat the minimum.
  if (level.proven && [...wires].every((cell) => solution.has(cell))) return { rest: missing(level.solution), proven: true };
  // In the same way, a cheapest completion stays so while it is being laid and spare wires are lifted.
  if (earlier?.proven && [...wires].every((cell) => earlier.network.has(cell))) {
    const rest = missing(earlier.rest);
    if (new Puzzle(level, Infinity).restore({ wires: [...wires, ...rest], history: [] }).cleared) return { rest, proven: true };
  }
  const prices = new Prices(puzzle, (cell) => (wires.has(cell) ? 0 : costs[cell]));
  const cheapest = prices.cheapest();
  if (cheapest) return { rest: cheapest, proven: true };
  const alongSolution = new Prices(puzzle, (cell) => (wires.has(cell) ? 0 : solution.has(cell) ? costs[cell] : Infinity));
  const plans = [missing([...(earlier?.network ?? solution)]), alongSolution.nearestFirst(), prices.nearestFirst()];
  return { rest: plans.sort((a, b) => puzzle.costOf(a) - puzzle.costOf(b))[0], proven: false };
}

/**
 * Lists the laid wires that a completed network can do without, loose ends first.
 * @param {Puzzle} puzzle
 * @param {number[]} rest
 */
function spareWires(puzzle, rest) {
  const added = new Set(rest);
  const prices = new Prices(puzzle, (cell) => (added.has(cell) ? 0 : puzzle.wires.has(cell) ? puzzle.costs[cell] : Infinity));
  return wiresOutside(puzzle, prices.nearestFirst());
}

/**
 * Lists the laid wires that the best network most like them lacks.
 * @param {Goal} level
 * @param {Puzzle} puzzle
 */
function strayWires(level, puzzle) {
  // The discounts for laid wires together are worth less than one wire.
  const scale = puzzle.wires.size + 1;
  const prices = new Prices(puzzle, (cell) => puzzle.costs[cell] * scale - Number(puzzle.wires.has(cell)));
  return wiresOutside(puzzle, prices.cheapest() ?? level.solution);
}

/**
 * Lists the laid wires that a network lacks. The cut-off ones come first, then the farthest from the plant.
 * @param {Puzzle} puzzle
 * @param {number[]} network
 */
function wiresOutside(puzzle, network) {
  const kept = new Set(network);
  const outwards = [...new Set([...puzzle.live.keys(), ...puzzle.wires])];
  return outwards.reverse().filter((cell) => puzzle.wires.has(cell) && !kept.has(cell));
}

/**
 * Returns the next cell of the cheapest completion if that stays within a limit, and else a
 * wire to lift. Following hints always ends in a clear: once they lay they only lay, and the
 * empty board can be completed.
 * @param {Goal} level
 * @param {Puzzle} puzzle A board that is not yet cleared within the limit.
 * @param {number} limit At least the level's minimum.
 * @param {Hint | null} earlier
 * @returns {Hint}
 */
function findHint(level, puzzle, limit, earlier) {
  const { rest, proven } = completion(level, puzzle, earlier);
  const network = new Set([...puzzle.wires, ...rest]);
  const excess = puzzle.used + puzzle.costOf(rest) - limit;
  if (excess > 0) {
    const spare = spareWires(puzzle, rest);
    const [cell] = puzzle.costOf(spare) >= excess ? spare : strayWires(level, puzzle);
    return { cell, lift: true, rest, proven, network };
  }
  const open = rest.filter((cell) => !puzzle.refusal(cell));
  const last = puzzle.history.at(-1) ?? [];
  const onward = open.find((cell) => puzzle.neighbors(cell).some((next) => last.includes(next)));
  return { cell: onward ?? open[0], lift: false, rest, proven, network };
}
