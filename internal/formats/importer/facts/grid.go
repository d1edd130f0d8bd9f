package facts

import (
	"cmp"

	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// Grid is a level, in Gridwright's own letters.
type Grid struct {
	At     syntax.Place
	Rows   []string
	Name   string
	Budget *int
}

// Fill takes the settings that g lacks.
func (g *Grid) Fill(other Grid) {
	g.Name, g.Budget = cmp.Or(g.Name, other.Name), cmp.Or(g.Budget, other.Budget)
}
