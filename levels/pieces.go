package levels

import (
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// checkPieces reports a wrong number of plants or buildings, and buildings that
// no wire can reach. If a row is missing, so may be the pieces on it.
func (g *gridReader) checkPieces(cells [][]rune, rowMissing bool) {
	plants, buildings := find(cells, Plant), find(cells, Building)
	if len(plants) == 0 && !rowMissing {
		g.reportAbsent(Plant, g.node.Errorf(checkid.NoPlant, "the grid has no plant").WithHint(`write "P" in the cell where the power comes from`))
	}
	if len(plants) > 1 {
		d := g.Position(plants[1]).Errorf(checkid.ExtraPlant, "this is a second plant, but a level has exactly one")
		if len(plants) > 2 {
			d.Message = fmt.Sprintf("this is the second of %d plants, but a level has exactly one", len(plants))
		}
		d.Related = []schema.Related{{Position: g.Position(plants[0]), Message: "the first plant"}}
		g.diags = append(g.diags, d.WithHint(`keep one "P"; a building is "B"`))
	}
	switch {
	case len(buildings) == 0 && !rowMissing && len(plants) <= 1:
		g.reportAbsent(Building, g.node.Errorf(checkid.NoBuilding, "the grid has no building").WithHint(`write "B" in each cell that needs power`))
	case len(buildings) > MaxBuildings:
		g.diags = append(g.diags, g.node.Errorf(checkid.TooManyBuildings, "the grid has %d buildings, but may have at most %d", len(buildings), MaxBuildings).
			WithHint("split it into several levels"))
	case len(plants) > 0:
		g.checkReach(plants)
	}
}

func find(cells [][]rune, wanted rune) []Cell {
	var found []Cell
	for r, row := range cells {
		for c, letter := range row {
			if letter == wanted {
				found = append(found, Cell{r, c})
			}
		}
	}
	return found
}

// reportAbsent reports a missing piece, unless the grid's only unknown letter
// could stand for it: that is one fault, and is reported at the letter.
func (g *gridReader) reportAbsent(piece rune, d schema.Diagnostic) {
	if len(g.strangers) == 1 {
		s := &g.strangers[0]
		if s.piece == 0 && lookalike(s.letter) == "" && !invisible(s.letter) && (piece == Building || s.count == 1) {
			s.piece = piece
			return
		}
	}
	g.diags = append(g.diags, d)
}

// checkReach reports each walled-off pocket that holds buildings, once.
func (g *gridReader) checkReach(plants []Cell) {
	seen := make([]bool, len(g.letters))
	var powered []Cell
	for _, plant := range plants {
		if !g.Contains(plant) {
			return // it is in the excess of a ragged row
		}
		powered = append(powered, g.flood(plant, seen)...)
	}
	var pockets [][]Cell
	darkCells, darkBuildings := 0, 0
	for _, b := range g.Buildings {
		if pocket := g.flood(b, seen); pocket != nil {
			pockets = append(pockets, pocket)
			darkCells += len(pocket)
			darkBuildings += g.countBuildings(pocket)
		}
	}
	if darkBuildings == len(g.Buildings) && darkBuildings > 1 && len(powered) < darkCells {
		g.reportPocket(powered, fmt.Sprintf("the plant is walled in, so none of the %d buildings can be reached", darkBuildings))
		return
	}
	const mostReported = 50
	for _, pocket := range pockets[:min(len(pockets), mostReported)] {
		message := "no wire can reach this building from the plant"
		if n := g.countBuildings(pocket); n > 1 {
			message = fmt.Sprintf("no wire can reach this building from the plant; %d buildings are walled off together", n)
		}
		g.reportPocket(pocket, message)
	}
}

// flood marks and returns the unseen cells that a wire could reach from start,
// start first. A doubtful row counts as open, since its walls may be misplaced.
func (g *gridReader) flood(start Cell, seen []bool) []Cell {
	if seen[g.Index(start)] {
		return nil
	}
	seen[g.Index(start)] = true
	region := []Cell{start}
	for i := 0; i < len(region); i++ {
		for _, next := range region[i].Neighbors() {
			if g.Contains(next) && !seen[g.Index(next)] && (g.Cost(next) >= 0 || g.doubtful[next.Row]) {
				seen[g.Index(next)] = true
				region = append(region, next)
			}
		}
	}
	return region
}

func (g *gridReader) countBuildings(region []Cell) int {
	n := 0
	for _, c := range region {
		if g.At(c) == Building {
			n++
		}
	}
	return n
}

func (g *gridReader) reportPocket(pocket []Cell, message string) {
	hint := `open a gap in the "#" cells around it, or move it`
	if g.leaksDiagonally(pocket) {
		hint = `current never flows diagonally; ` + hint
	}
	g.diags = append(g.diags, g.Position(pocket[0]).Errorf(checkid.UnreachableBuilding, "%s", message).WithHint("%s", hint))
}

// leaksDiagonally reports whether a pocket touches other ground at a corner,
// which authors take for a way out.
func (g *gridReader) leaksDiagonally(pocket []Cell) bool {
	inside := make(map[Cell]bool, len(pocket))
	for _, c := range pocket {
		inside[c] = true
	}
	return slices.ContainsFunc(pocket, func(c Cell) bool {
		corners := []Cell{{c.Row - 1, c.Col - 1}, {c.Row - 1, c.Col + 1}, {c.Row + 1, c.Col - 1}, {c.Row + 1, c.Col + 1}}
		return slices.ContainsFunc(corners, func(corner Cell) bool { return g.Cost(corner) >= 0 && !inside[corner] })
	})
}
