package studio

import (
	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// sketch is a thumbnail's data: a level's rows and terrain, or a board's cities and the pairs that are joined.
type sketch struct {
	Rows    []string     `json:"rows,omitempty"`
	Terrain *schema.Node `json:"terrain,omitempty"`
	Dots    []dot        `json:"dots,omitempty"`
	Lines   [][2]int     `json:"lines,omitempty"`
}

type dot struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Color string  `json:"color"`
}

// sketchOf returns nil where a thumbnail would slow the listing down: for a
// large file, and for a board that would have to be laid out first.
func sketchOf(doc *schema.Document, loader maps.Loader) *sketch {
	const largest = 192 << 10
	if len(doc.Text()) > largest {
		return nil
	}
	s := sketch{Terrain: doc.Root.Get("terrain")}
	for _, row := range doc.Root.Get("grid").List() {
		s.Rows = append(s.Rows, row.Str())
	}
	if doc.Kind() != "map" {
		return &s
	}
	m, _ := loader.Decode(doc)
	if hasUnplaced(m) {
		return nil
	}
	colors := append([]string{""}, layout.RegionColors(m)...) // a city without a region has -1
	for _, city := range m.Cities {
		s.Dots = append(s.Dots, dot{city.X, city.Y, colors[city.Region+1]})
	}
	for _, connection := range m.Connections {
		s.Lines = append(s.Lines, [2]int{connection.From, connection.To})
	}
	return &s
}
