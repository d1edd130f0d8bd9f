package layouts

import (
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads rows such as "1 2 3 4 5": a city's number, then each neighbour's and its cost.
// Since all are figures, only the way that they fit together shows which is which.

// matchNumberedNeighbours takes such rows with each neighbour before its cost.
func matchNumberedNeighbours(r *facts.Recorder, p piece) reading {
	return numberedReading(r, p, false, r.Layout == "numbered-neighbours")
}

// numberedReading returns the reading of such rows in one order, unless they show another and this one was not chosen.
// A name, a region and a position may follow the first number.
func numberedReading(r *facts.Recorder, p piece, costFirst, chosen bool) reading {
	rows, shapes := p.apart, p.shapes
	t := p.topic
	own := map[int][]string{0: {"id"}, 1: {"id", "name"},
		2: {"id", "name", "region"}}[strings.Count(shapes[len(shapes)-1], "T")]
	if own == nil || t == lex.CityTopic && len(own) == 1 || t == lex.RegionTopic || t == lex.PlantTopic {
		return nil
	}
	fits := func(shape string) bool {
		rest, found := strings.CutPrefix(shape, "NTT"[:len(own)])
		return found && len(rest)%2 == 0 && !strings.Contains(rest, "T")
	}
	first := slices.IndexFunc(shapes, func(shape string) bool { return fits(shape) && len(shape) > 1 })
	if first < 0 || lex.Share(shapes[first:], fits) < 0.8 ||
		lex.Share(shapes, func(shape string) bool { return len(shape) >= len(own)+4 }) <= 0.2 {
		return nil
	}
	body := rows[first:]
	if lex.Distinct(column(body, 0)) < len(body) {
		return nil
	}
	if hasPositions(body, len(own)) {
		own = append(own, "x", "y")
	}
	usual, turned, costless := fitOf(body, len(own), 0, 2), fitOf(body, len(own), 1, 2), fitOf(body, len(own), 0, 1)
	isEven := lex.Share(shapes[first:], func(shape string) bool { return len(shape) == len(shapes[first]) }) == 1
	isTurned := turned.mirrored && !usual.mirrored
	isOpen := usual.mirrored == turned.mirrored && turned.possible
	switch {
	case chosen:
	case costless.mirrored, !usual.mirrored && !turned.mirrored && (isEven || !usual.possible), !isOpen &&
		costFirst != isTurned:
		return nil
	}
	named := usual.named
	if costFirst {
		named = turned.named
	}
	return func() {
		skipLeading(r, rows[:first], body)
		numberedRows(r, body, own, costFirst, named)
		useAll(p.rows)
	}
}

// numberedRows reads rows that start with some columns of the city's own. named has the cities that are neighbours.
func numberedRows(r *facts.Recorder, body []*syntax.Value, own []string, costFirst bool, named map[string]bool) {
	r.Notef(body[0].Place, checkid.ImportGuess, "read each row as a city, and then its neighbours with their costs").
		Hint("if the columns are something else, name them with --columns")
	header := headerOf(body[0].Place, own...).Items
	for _, row := range body {
		cells := slices.Clone(cut(row, len(own), len(row.Items)).Items)
		for i := 0; costFirst && i+1 < len(cells); i += 2 {
			cells[i], cells[i+1] = cells[i+1], cells[i]
		}
		if len(own) > 1 || len(cells) == 0 && !named[lex.Identity(row.Items[0].Text)] {
			cityWithNeighbours(r, recordOf(r, header, cut(row, 0, len(own))), cells)
		} else {
			neighbourCells(r, row.Items[0], cells) // the number may count into a list of cities, so it declares none
		}
	}
}

// hasPositions reports whether the two figures at a column are no neighbour and its cost,
// since every row has them, and hardly any of them heads a row.
func hasPositions(rows []*syntax.Value, at int) bool {
	heads := map[string]bool{}
	for _, row := range rows {
		heads[lex.Identity(row.Items[0].Text)] = true
		if len(row.Items) < at+2 {
			return false
		}
	}
	return lex.Share(slices.Concat(column(rows, at), column(rows, at+1)),
		func(c *syntax.Value) bool { return heads[lex.Identity(c.Text)] }) < 0.25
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
		from := lex.Identity(row.Items[0].Text)
		heads[from] = true
		for group := range slices.Chunk(cut(row, own, len(row.Items)).Items, size) {
			if len(group) < size {
				break
			}
			link := [2]string{from, lex.Identity(group[offset].Text)}
			_, repeated := costs[link]
			costs[link] = ""
			if size > 1 {
				costs[link] = group[1-offset].Text
			}
			links, f.named[link[1]], f.possible = append(links, link), true, f.possible && !repeated && link[0] != link[1]
		}
	}
	f.possible = f.possible && lex.Share(links, func(link [2]string) bool { return heads[link[1]] }) > 0.5
	f.mirrored = lex.Share(links, func(link [2]string) bool {
		back, found := costs[[2]string{link[1], link[0]}]
		return found && back == costs[link] && link[0] != link[1]
	}) > 0.8
	return f
}
