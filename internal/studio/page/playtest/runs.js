// The results of a simulation.

import { fault } from "../app/problems.js";
import { labelOfPath, plain } from "../app/words.js";
import { count, iconButton, row, section, table } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * @typedef {{game: number, cause: string}} Failure
 * @typedef {{id: string, games: number}} Use
 * @typedef {{players: number, games: number, finished: number, rounds_mean: number, failures: Failure[], mechanics: Use[] | null}} Run
 * @typedef {{runs: Run[], diagnostics: import("../app/api.js").Diagnostic[]}} Outcome
 */

/** Failures of one player count nearly always share a cause. */
const MOST_FAILURES_SHOWN = 2;

/** @param {Outcome} outcome @param {(which: {players: number, game: number}) => void} watch */
export function runsView({ runs, diagnostics }, watch) {
  const watchButton = (/** @type {Run} */ { players }, /** @type {number} */ game) =>
    iconButton("play", `Watch game ${game} with ${players} players`, () => watch({ players, game }));
  const rows = runs.map((run) => [
    run.players,
    `${run.finished} / ${run.games}`,
    run.finished > 0 ? run.rounds_mean.toFixed(1) : "–",
    watchButton(run, 0),
  ]);
  const failures = runs.flatMap((run) =>
    run.failures
      .slice(0, MOST_FAILURES_SHOWN)
      .map(({ game, cause }) =>
        row(
          h("p.fault.error.spacer", {}, `${count(run.players, "player")}, game ${game}: ${plain(cause)}`),
          watchButton(run, game),
        ),
      ),
  );
  // A failure has a row of its own.
  const remarks = diagnostics.filter((d) => d.severity !== "error" || failures.length === 0);
  const uses = ruleUses(runs);
  return [
    section(
      "Results",
      table(["Players", "Finished", "Mean rounds", "Watch"], rows),
      remarks.map((d) => fault(d)),
    ),
    failures.length > 0 && section("Games that failed", failures),
    uses.length > 0 && section("Special rules", table(["Rule", "Games that it touched"], uses)),
  ];
}

/** @param {Run[]} runs */
function ruleUses(runs) {
  const games = (/** @type {{games: number}[]} */ parts) => parts.reduce((sum, part) => sum + part.games, 0);
  const uses = runs.flatMap((run) => run.mechanics ?? []);
  const byName = Map.groupBy(uses, ({ id }) => labelOfPath(id.split(".")));
  return [...byName].map(([name, all]) => [name, `${Math.round((100 * games(all)) / games(runs))}%`]);
}
