package importer

import (
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads rows such as "1 2 3 4 5": a city's number, then each neighbour's and its cost.
// Since all are figures, only the way that they fit together shows which is which.

// numericRows reads such rows, if that is what they are. A name, a region and a position may follow the first number.
func (r *reader) numericRows(rows []*syntax.Value, shapes []string, t topic) bool {
	own := map[int][]string{0: {"id"}, 1: {"id", "name"}, 2: {"id", "name", "region"}}[strings.Count(shapes[len(shapes)-1], "T")]
	if own == nil || t == cityTopic && len(own) == 1 || t == regionTopic || t == plantTopic {
		return false
	}
	fits := func(shape string) bool {
		rest, found := strings.CutPrefix(shape, "NTT"[:len(own)])
		return found && len(rest)%2 == 0 && !strings.Contains(rest, "T")
	}
	first := slices.IndexFunc(shapes, func(shape string) bool { return fits(shape) && len(shape) > 1 })
	if first < 0 || share(shapes[first:], fits) < 0.8 || share(shapes, func(shape string) bool { return len(shape) >= len(own)+4 }) <= 0.2 {
		return false
	}
	body := rows[first:]
	if distinct(column(body, 0)) < len(body) {
		return false
	}
	if hasPositions(body, len(own)) {
		own = append(own, "x", "y")
	}
	usual, turned, costless := fitOf(body, len(own), 0, 2), fitOf(body, len(own), 1, 2), fitOf(body, len(own), 0, 1)
	isEven := share(shapes[first:], func(shape string) bool { return len(shape) == len(shapes[first]) }) == 1
	switch {
	case costless.mirrored, !usual.mirrored && !turned.mirrored && (isEven || !usual.possible):
		return false
	case usual.mirrored == turned.mirrored && turned.possible:
		r.errorf(body[0].Place, checkid.ImportAmbiguous, "in these rows each neighbour may come before its cost, or after it").
			hint(`write each row as in "1: 2 (10), 3 (7)", with the costs in brackets`)
		return true
	}
	r.skipLeading(rows[:first], body)
	r.notef(body[0].Place, checkid.ImportGuess, "read each row as a city, and then its neighbours with their costs").
		hint("if the columns are something else, name them with --columns")
	header := headerOf(body[0].Place, own...).Items
	for _, row := range body {
		cells := slices.Clone(cut(row, len(own), len(row.Items)).Items)
		for i := 0; turned.mirrored && !usual.mirrored && i+1 < len(cells); i += 2 {
			cells[i], cells[i+1] = cells[i+1], cells[i]
		}
		if len(own) > 1 || len(cells) == 0 && !usual.named[identity(row.Items[0].Text)] {
			r.cityWithNeighbours(r.record(header, cut(row, 0, len(own))), cells)
		} else {
			r.neighbourCells(row.Items[0], cells) // the number may count into a list of cities, so it declares none
		}
	}
	return true
}

// hasPositions reports whether the two figures at a column are no neighbour and its cost,
// since every row has them, and hardly any of them heads a row.
func hasPositions(rows []*syntax.Value, at int) bool {
	heads := map[string]bool{}
	for _, row := range rows {
		if heads[identity(row.Items[0].Text)] = true; len(row.Items) < at+2 {
			return false
		}
	}
	return share(slices.Concat(column(rows, at), column(rows, at+1)), func(c *syntax.Value) bool { return heads[identity(c.Text)] }) < 0.25
}

// fit says how well some cells of each row would do as its neighbours.
type fit struct {
	named map[string]bool
	// possible holds if most head rows of their own, and no row names itself or one twice.
	// mirrored holds if nearly all connections are also listed from the other end, at the same cost.
	possible, mirrored bool
}

// fitOf judges the cell at an offset in each group of size cells, after a row's own.
func fitOf(rows []*syntax.Value, own, offset, size int) fit {
	f := fit{named: map[string]bool{}, possible: true}
	heads, costs := map[string]bool{}, map[[2]string]string{}
	var links [][2]string
	for _, row := range rows {
		from := identity(row.Items[0].Text)
		heads[from] = true
		for group := range slices.Chunk(cut(row, own, len(row.Items)).Items, size) {
			if len(group) < size {
				break
			}
			link := [2]string{from, identity(group[offset].Text)}
			_, repeated := costs[link]
			if costs[link] = ""; size > 1 {
				costs[link] = group[1-offset].Text
			}
			links, f.named[link[1]], f.possible = append(links, link), true, f.possible && !repeated && link[0] != link[1]
		}
	}
	f.possible = f.possible && share(links, func(link [2]string) bool { return heads[link[1]] }) > 0.5
	f.mirrored = share(links, func(link [2]string) bool {
		back, found := costs[[2]string{link[1], link[0]}]
		return found && back == costs[link] && link[0] != link[1]
	}) > 0.8
	return f
}
