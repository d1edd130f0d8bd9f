import { cellsWith, drawBuildings, drawGround } from "../level/draw.js";
import { BUILDING, cellsOf, groundsOf, PLANT, widthOf } from "../level/grid.js";
import { h } from "../ui/dom.js";
import { boxAround } from "../ui/geometry.js";
import { icon } from "../ui/icons.js";

/** A small picture of a file. @param {import("./api.js").Item} item */
export function thumbnail({ kind, sketch }) {
  if (sketch?.rows) {
    const cells = cellsOf({ grid: sketch.rows });
    return h(
      "svg",
      { viewBox: `0 0 ${widthOf(cells)} ${cells.length}` },
      drawGround(cells, groundsOf(sketch)),
      drawBuildings(cellsWith(cells, PLANT), cellsWith(cells, BUILDING), []),
    );
  }
  if (!sketch?.dots) return icon(kind === "" ? "error" : kind === "map" ? "map" : kind === "replay" ? "play" : "file");
  const { dots, lines = [] } = sketch;
  const { left, top, right, bottom } = boxAround(dots);
  const unit = Math.max((right - left) / 1.4, bottom - top) / 100 || 1;
  const d = lines.map(([a, b]) => `M${dots[a].x} ${dots[a].y}L${dots[b].x} ${dots[b].y}`).join("");
  return h(
    "svg",
    { viewBox: [left - 4 * unit, top - 4 * unit, right - left + 8 * unit, bottom - top + 8 * unit].join(" ") },
    h("path.sketch-lines", { d, "stroke-width": 0.8 * unit }),
    dots.map(({ x, y, color }) => h("circle", { cx: x, cy: y, r: 2.8 * unit, fill: color || "gray" })),
  );
}
