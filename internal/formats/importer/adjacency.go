package importer

import (
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads tables without a header in which each city is followed by its neighbours.

var neighbourCell = pattern(`^(.*?\S)\s*[:=(]\s*(` + costForm + `)\)?$`)

// withCostsApart turns each cell such as "Birch:3" into two.
func withCostsApart(row *syntax.Value) *syntax.Value {
	apart := &syntax.Value{Place: row.Place, Kind: syntax.List}
	for _, cell := range row.Items {
		if strings.ContainsAny(cell.Text, ":=(") && len(cell.Text) < longestPhrase {
			if m := neighbourCell().FindStringSubmatchIndex(cell.Text); m != nil {
				apart.Items = append(apart.Items, cell.Part(m[2], m[3]), cell.Part(m[4], m[5]))
				continue
			}
		}
		apart.Items = append(apart.Items, cell)
	}
	return apart
}

// adjacencyRows reads rows of a city, perhaps its region and position, and then
// neighbour, cost, neighbour, cost and so on, if that is what the rows are.
func (r *reader) adjacencyRows(original []*syntax.Value, t topic) bool {
	rows, shapes := make([]*syntax.Value, len(original)), make([]string, len(original))
	for i, row := range original {
		rows[i] = withCostsApart(row)
		shapes[i] = shapeOf(rows[i].Items)
	}
	if r.numericRows(rows, shapes, t) {
		useAll(original)
		return true
	}
	for _, start := range [][2]string{
		{"T", "name"}, {"TT", "name region"}, {"TN", "name region"}, {"TNN", "name x y"}, {"TTNN", "name region x y"}, {"TNNT", "name x y region"},
	} {
		fits := func(shape string) bool {
			rest, found := strings.CutPrefix(shape, start[0])
			return found && rest == strings.Repeat("TN", len(rest)/2)
		}
		several := func(shape string) bool { return fits(shape) && len(shape) >= len(start[0])+4 }
		if share(shapes, fits) > 0.7 && share(shapes, several) > 0.2 && neighboursAreCities(rows, len(start[0])) {
			first := slices.IndexFunc(shapes, func(shape string) bool { return strings.Contains(shape, "N") })
			r.skipLeading(rows[:first], rows[first:])
			header := headerOf(rows[first].Place, strings.Fields(start[1])...).Items
			for _, row := range rows[first:] {
				r.cityWithNeighbours(r.record(header, cut(row, 0, len(header))), cut(row, len(header), len(row.Items)).Items)
			}
			useAll(original)
			return true
		}
	}
	return false
}

// neighboursAreCities reports whether many of the first neighbours head rows of their own.
func neighboursAreCities(rows []*syntax.Value, firstNeighbour int) bool {
	cities := map[string]bool{}
	for _, row := range rows {
		cities[identity(row.Items[0].Text)] = true
	}
	return len(cities) > len(rows)*3/4 && share(rows, func(row *syntax.Value) bool {
		return len(row.Items) <= firstNeighbour || cities[identity(row.Items[firstNeighbour].Text)]
	}) > 0.5
}

// cityWithNeighbours reads a city's own record, and cells of neighbour, cost, neighbour, cost.
func (r *reader) cityWithNeighbours(own *syntax.Value, cells []*syntax.Value) {
	f := fieldsOf(own, r.role)
	l := f.label()
	if l.value() == nil {
		l.name = f.scalar(roleFrom)
	}
	if l.value() == nil {
		useAll(cells)
		r.refuseRow(own, "this row has no name")
		return
	}
	r.neighbourCells(r.city(cityFact{label: l, implied: len(own.Items) == 1}, own, f), cells)
}

// neighbourCells reads cells of neighbour, cost, neighbour, cost. A nil city has been refused already.
func (r *reader) neighbourCells(city *syntax.Value, cells []*syntax.Value) {
	for pair := range slices.Chunk(cells, 2) {
		if pair = append(pair, nil); city == nil || isUnfilled(pair[0]) && isUnfilled(pair[1]) {
			useAll(pair)
		} else {
			r.addLink(linkFact{from: city, to: pair[0], sided: true}, pair[1])
		}
	}
}

func isUnfilled(cell *syntax.Value) bool {
	return cell.Empty() || oneOf(strings.ToLower(cell.Text), "- – — n/a")
}

// adjacencyBlocks reads a city on a row of its own, with a row below it for each neighbour.
func (r *reader) adjacencyBlocks(rows []*syntax.Value) bool {
	cities, isNeighbour := map[string]bool{}, map[string]bool{}
	var neighbours []*syntax.Value
	for _, row := range rows {
		if cells := filled(withCostsApart(row)); len(cells) == 1 {
			cities[identity(strings.TrimSuffix(cells[0].Text, ":"))] = true
		} else if len(cells) == 2 && len(cities) > 0 {
			neighbours, isNeighbour[identity(cells[0].Text)] = append(neighbours, cells[0]), true
		} else {
			return false
		}
	}
	if len(cities) < 2 || share(neighbours, func(n *syntax.Value) bool { return cities[identity(strings.TrimSuffix(n.Text, ":"))] }) <= 0.5 {
		return false
	}
	var city *syntax.Value
	for _, row := range rows {
		cells := filled(withCostsApart(row))
		name := cells[0].Part(0, len(strings.TrimSuffix(cells[0].Text, ":")))
		lastSpace := max(0, strings.LastIndexByte(name.Text, ' '))
		if row.Use(); len(cells) == 1 && cities[identity(name.Text[:lastSpace])] && !isNeighbour[identity(name.Text)] {
			r.addLink(linkFact{pair: name}, name.Part(lastSpace, len(name.Text))) // a neighbour whose cost is no number
		} else if len(cells) == 1 {
			city = r.city(cityFact{label: label{name: name}, implied: true}, name, nil)
		} else if city != nil {
			r.addLink(linkFact{from: city, to: name, sided: true}, cells[1])
		}
	}
	return true
}
