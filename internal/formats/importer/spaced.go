package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// wordRows reads rows that were split at every space, so that a name may lie in several cells.
func (r *reader) wordRows(rows []*syntax.Value, t topic) {
	if len(rows) == 0 {
		return
	}
	width := len(usualShape(rows))
	even := share(rows, func(row *syntax.Value) bool { return len(row.Items) == width }) == 1
	if even && t != regionTopic || r.Columns != nil || r.matrix(rows, t) {
		if !rows[len(rows)-1].Used {
			r.table(rows, t)
		}
		return
	}
	var start int
	block := func(end int) {
		switch part := rows[start:end]; {
		case r.accountsFor(func() { r.wordBlock(part, t) }), len(part) == 0, len(part) == len(rows):
		case start == 0 && r.headerTopic(part[0], t) == anyTopic:
			r.skipLeading(part, rows[end:])
		case len(part) > 1:
			r.noLayout(part)
		}
	}
	for i, row := range rows {
		if next := r.headerTopic(row, t); next != anyTopic && len(row.Items) > 1 {
			block(i)
			start, t = i, next
		}
	}
	block(len(rows))
}

// wordBlock joins the words of each name, and reads the rows as a table.
func (r *reader) wordBlock(rows []*syntax.Value, t topic) {
	if len(rows) == 0 {
		return
	}
	hasHeader := r.headerTopic(rows[0], t) != anyTopic
	if hasHeader && share(rows, func(row *syntax.Value) bool { return len(row.Items) <= len(rows[0].Items) }) == 1 {
		r.table(rows, t)
		return
	}
	all := rows
	if hasHeader {
		rows = rows[1:]
	}
	joined := make([]*syntax.Value, len(rows))
	for i, row := range rows {
		joined[i] = joinWords(row)
	}
	if r.adjacencyRows(rows, t) || r.adjacencyBlocks(joined) {
		return
	}
	usual := usualShape(joined)
	switch {
	case usual == "TN" && t != cityTopic, usual == "T" && t == linkTopic && len(rows[len(rows)-1].Items) > 1:
		r.wordLinks(rows, joined)
		return
	case t == regionTopic, usual == "T" && t != cityTopic:
	case usual == "T" || usual == "NNT" || usual == "TNN" || usual == "NT" || usual == "NTNN":
		r.splitOffRegions(rows, joined, usual)
	}
	switch {
	case !hasHeader || t != cityTopic:
		r.table(joined, t)
	case len(usualShape(joined)) == len(all[0].Items): // the header alone knows a latitude from an x
		r.table(append(all[:1:1], joined...), t)
	default:
		r.table(all, t)
	}
}

// joinWords makes one cell of each run of words that are neither numbers nor quoted.
func joinWords(row *syntax.Value) *syntax.Value {
	joined := &syntax.Value{Place: row.Place, Kind: syntax.List}
	isWord := func(c *syntax.Value) bool { return !c.Quoted && !isNumber(c) }
	for cells := row.Items; len(cells) > 0; {
		run := 1
		for isWord(cells[0]) && run < len(cells) && isWord(cells[run]) {
			run++
		}
		joined.Items, cells = append(joined.Items, joinCells(cells[:run])), cells[run:]
	}
	return joined
}

func joinCells(cells []*syntax.Value) *syntax.Value {
	if len(cells) == 1 {
		return cells[0]
	}
	texts := make([]string, len(cells))
	for i, c := range cells {
		texts[i] = c.Text
	}
	return syntax.NewScalar(cells[0].Through(cells[len(cells)-1].Place), strings.Join(texts, " "))
}

// wordLinks reads rows of "name name cost" whose names may hold spaces.
func (r *reader) wordLinks(rows, joined []*syntax.Value) {
	first := max(0, slices.IndexFunc(joined, func(row *syntax.Value) bool {
		shape := shapeOf(row.Items)
		return shape[0] == 'T' && strings.HasSuffix(shape, "N")
	}))
	if !r.otherTable(rows[:first], linkTopic) {
		r.skipLeading(rows[:first], rows[first:])
	}
	// In a file of "Ash-Birch 3", a third word is part of a name.
	paired := share(rows, func(row *syntax.Value) bool { return shapeOf(row.Items) == "TN" }) > 0.4
	for i := first; i < len(rows); i++ {
		cells := joined[i].Items
		if !paired && (len(rows[i].Items) == 3 || len(rows[i].Items) == 2 && !isNumber(rows[i].Items[1])) {
			cells = rows[i].Items
		}
		switch shape := shapeOf(cells); {
		case isTotal(cells):
			r.notef(rows[i].Place, checkid.ImportSkipped, "skipped this row as a total").hint("if it is a connection, name both its cities")
		case shape == "TN" || shape == "T":
			r.addLink(linkFact{pair: cells[0]}, append(cells, nil)[1])
		case len(cells) > 2 && shape != "TTN" && strings.HasSuffix(shape, "N"):
			last := len(rows[i].Items) - 1 // a name may hold a number
			r.addLink(linkFact{pair: joinCells(rows[i].Items[:last])}, rows[i].Items[last])
		case len(cells) == 2 || len(cells) == 3:
			r.addLink(linkFact{from: cells[0], to: cells[1]}, append(cells, nil)[2])
		default:
			r.badRow(rows[i].Place, "this row is not two names and a cost").hint("give it both cities, then the cost")
		}
	}
}

// splitOffRegions cuts "Santa Fe Southwest" in two, where last words repeat as only regions do.
func (r *reader) splitOffRegions(rows, joined []*syntax.Value, shape string) {
	at := strings.IndexByte(shape, 'T')
	var fitting, lastWords []*syntax.Value
	for _, row := range joined {
		if shapeOf(row.Items) == shape {
			name := row.Items[at]
			fitting, lastWords = append(fitting, row), append(lastWords, name.Part(strings.LastIndexByte(name.Text, ' ')+1, len(name.Text)))
		}
	}
	if len(fitting) < len(rows)/2 || distinct(lastWords) > max(len(lastWords)/2, len(r.regions)) {
		return
	}
	for i, row := range fitting {
		name := row.Items[at]
		cutAt := len(name.Text) - len(lastWords[i].Text)
		for _, region := range r.regions[:min(len(r.regions), mostRegions)] {
			known := cmp.Or(region.name, region.id).Text
			if start := len(name.Text) - len(known); start > 0 && strings.EqualFold(name.Text[start-1:], " "+known) {
				cutAt = min(cutAt, start)
			}
		}
		if cutAt > 0 {
			row.Items = slices.Replace(row.Items, at, at+1, name.Part(0, cutAt-1), name.Part(cutAt, len(name.Text)))
		}
	}
}
