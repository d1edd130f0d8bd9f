package layouts

import (
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads tables without a header in which each city is followed by its neighbours.

var neighbourCell = lex.Pattern(`^(.*?\S)\s*[:=(]\s*(` + costForm + `)\)?$`)

// withCostsApart turns each cell such as "Birch:3" into two.
func withCostsApart(row *syntax.Value) *syntax.Value {
	apart := &syntax.Value{Place: row.Place, Kind: syntax.List}
	for _, cell := range row.Items {
		if strings.ContainsAny(cell.Text, ":=(") && len(cell.Text) < lex.LongestPhrase {
			if m := neighbourCell().FindStringSubmatchIndex(cell.Text); m != nil {
				apart.Items = append(apart.Items, cell.Part(m[2], m[3]), cell.Part(m[4], m[5]))
				continue
			}
		}
		apart.Items = append(apart.Items, cell)
	}
	return apart
}

// costsApart returns rows with their costs in cells of their own, and the shape of each.
func costsApart(original []*syntax.Value) (rows []*syntax.Value, shapes []string) {
	for _, row := range original {
		apart := withCostsApart(row)
		rows, shapes = append(rows, apart), append(shapes, shapeOf(apart.Items))
	}
	return rows, shapes
}

// matchNeighbourRows takes rows of a city, perhaps its region and position, and then neighbour, cost, neighbour, cost.
func matchNeighbourRows(r *facts.Recorder, p piece) reading {
	rows, shapes := p.apart, p.shapes
	for _, start := range [][2]string{
		{"T", "name"}, {"TT", "name region"}, {"TN", "name region"}, {"TNN", "name x y"}, {"TTNN", "name region x y"}, {"TNNT",
			"name x y region"},
	} {
		fits := func(shape string) bool {
			rest, found := strings.CutPrefix(shape, start[0])
			return found && rest == strings.Repeat("TN", len(rest)/2)
		}
		several := func(shape string) bool { return fits(shape) && len(shape) >= len(start[0])+4 }
		if lex.Share(shapes, fits) <= 0.7 || lex.Share(shapes, several) <= 0.2 || !neighboursAreCities(rows, len(start[0])) {
			continue
		}
		return func() {
			first := slices.IndexFunc(shapes, func(shape string) bool { return strings.Contains(shape, "N") })
			skipLeading(r, rows[:first], rows[first:])
			header := headerOf(rows[first].Place, strings.Fields(start[1])...).Items
			for _, row := range rows[first:] {
				cityWithNeighbours(r, recordOf(r, header, cut(row, 0, len(header))), cut(row, len(header), len(row.Items)).Items)
			}
			useAll(p.rows)
		}
	}
	return nil
}

// neighboursAreCities reports whether many of the first neighbours head rows of their own.
func neighboursAreCities(rows []*syntax.Value, firstNeighbour int) bool {
	cities := map[string]bool{}
	for _, row := range rows {
		cities[lex.Identity(row.Items[0].Text)] = true
	}
	return len(cities) > len(rows)*3/4 && lex.Share(rows, func(row *syntax.Value) bool {
		return len(row.Items) <= firstNeighbour || cities[lex.Identity(row.Items[firstNeighbour].Text)]
	}) > 0.5
}

// cityWithNeighbours reads a city's own record, and cells of neighbour, cost, neighbour, cost.
func cityWithNeighbours(r *facts.Recorder, own *syntax.Value, cells []*syntax.Value) {
	f := facts.FieldsOf(own, r.Role)
	l := f.Label()
	if l.Value() == nil {
		l.Name = f.Scalar(lex.RoleFrom)
	}
	if l.Value() == nil {
		useAll(cells)
		refuseRow(r, own, "this row has no name")
		return
	}
	neighbourCells(r, r.AddCity(facts.City{Label: l, Implied: len(own.Items) == 1}, own, f), cells)
}

// neighbourCells reads cells of neighbour, cost, neighbour, cost. A nil city has been refused already.
func neighbourCells(r *facts.Recorder, city *syntax.Value, cells []*syntax.Value) {
	for pair := range slices.Chunk(cells, 2) {
		pair = append(pair, nil)
		if city == nil || isUnfilled(pair[0]) && isUnfilled(pair[1]) {
			useAll(pair)
		} else {
			r.AddLink(facts.Link{From: city, To: pair[0], Sided: true}, pair[1])
		}
	}
}

func isUnfilled(cell *syntax.Value) bool {
	return cell.Empty() || lex.OneOf(strings.ToLower(cell.Text), "- – — n/a")
}
