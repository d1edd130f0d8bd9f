// Writes a whole level into an address, and reads it back. webgame.Link writes the same.

const LINK_START = "#level=";

/** @param {LevelData} level */
function linkTo({ name, grid, terrain, budget, sandbox, solution }) {
  const bytes = new TextEncoder().encode(JSON.stringify({ name, grid, terrain, budget, sandbox, solution }));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return location.href.split("#")[0] + LINK_START + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * Spells all that makes two levels play alike.
 * @param {Ground & {budget: number, sandbox: boolean}} level
 */
function essence({ grid, terrain, budget, sandbox }) {
  return JSON.stringify([grid, Object.keys(terrain).sort().map((letter) => [letter, terrain[letter].cost]), budget, sandbox]);
}

/**
 * Says whether something is a grid with its terrain, as a level's file may have them.
 * @param {any} shared
 */
function isGround({ grid, terrain }) {
  const [mostSide, mostCost] = [500, 99];
  /** @param {[string, any]} entry */
  const isTerrain = ([letter, { name, cost }]) =>
    !"PB#".includes(letter) && typeof name === "string" && Number.isInteger(cost) && cost >= 1 && cost <= mostCost;
  if (!Array.isArray(grid) || !grid.every((row) => typeof row === "string") || !terrain["."]) return false;
  const rows = grid.map((row) => [...row]);
  const letters = rows.flat();
  return (
    Object.entries(terrain).every(isTerrain) &&
    rows.length <= mostSide &&
    rows.every((row) => row.length === rows[0].length && row.length <= mostSide) &&
    letters.every((letter) => "PB#".includes(letter) || Object.hasOwn(terrain, letter)) &&
    letters.filter((letter) => letter === "P").length === 1 &&
    letters.includes("B")
  );
}

/**
 * Reads the level in an address. It trusts none of it: the minimum is proven afresh,
 * or else is what the link's own solution takes.
 * @param {string} hash
 * @returns {LevelData | null} Null if the link is damaged.
 */
function levelIn(hash) {
  try {
    const base64 = decodeURIComponent(hash.slice(LINK_START.length)).replaceAll("-", "+").replaceAll("_", "/");
    const shared = JSON.parse(new TextDecoder().decode(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))));
    if (!isGround(shared) || !Number.isInteger(shared.budget) || shared.budget < 0) return null;
    const solved = new Puzzle(shared, Infinity).restore(positionOf({ wires: shared.solution }));
    if (!solved.cleared) return null;
    const best = new Prices(solved, (cell) => solved.costs[cell]).cheapest();
    const solution = best ?? [...solved.wires];
    const minimum = solved.costOf(solution);
    const level = { grid: shared.grid, terrain: shared.terrain, budget: shared.budget, sandbox: shared.sandbox === true };
    return {
      ...level, key: `link:${essence(level)}`, id: "shared", name: String(shared.name ?? "A shared level").slice(0, 200),
      description: "", grade: "", chapter: "", solution, minimum, proven: best !== null,
      twoStars: minimum + Math.floor(Math.max(level.budget - minimum, 0) / 2),
    };
  } catch {
    return null;
  }
}
