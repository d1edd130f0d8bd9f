package layouts

import (
	"cmp"
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// wordRows reads rows that were split at every space, so that a name may lie in several cells.
func wordRows(r *facts.Recorder, rows []*syntax.Value, t lex.Topic) {
	if len(rows) == 0 {
		return
	}
	width := len(usualShape(rows))
	even := lex.Share(rows, func(row *syntax.Value) bool { return len(row.Items) == width }) == 1
	if even && t != lex.RegionTopic || r.Columns != nil {
		readTable(r, rows, t)
		return
	}
	if offer(r, rowsPiece(spacedTable, rows, t)) {
		return
	}
	var start int
	block := func(end int) {
		switch part := rows[start:end]; {
		case r.AccountsFor(func() { wordBlock(r, part, t) }), len(part) == 0, len(part) == len(rows):
		case start == 0 && headerTopic(r, part[0], t) == lex.AnyTopic:
			skipLeading(r, part, rows[end:])
		case len(part) > 1:
			noLayout(r, part)
		}
	}
	for i, row := range rows {
		next := headerTopic(r, row, t)
		if next != lex.AnyTopic && len(row.Items) > 1 {
			block(i)
			start, t = i, next
		}
	}
	block(len(rows))
}

// wordBlock joins the words of each name, and reads the rows as a table.
func wordBlock(r *facts.Recorder, rows []*syntax.Value, t lex.Topic) {
	if len(rows) == 0 {
		return
	}
	hasHeader := headerTopic(r, rows[0], t) != lex.AnyTopic
	if hasHeader && lex.Share(rows, func(row *syntax.Value) bool { return len(row.Items) <= len(rows[0].Items) }) == 1 {
		readTable(r, rows, t)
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
	p := rowsPiece(spacedBlock, rows, t)
	p.joined = joined
	p.apart, p.shapes = costsApart(rows)
	if offer(r, p) {
		return
	}
	usual := usualShape(joined)
	switch {
	case t == lex.RegionTopic, usual == "T" && t != lex.CityTopic:
	case usual == "T" || usual == "NNT" || usual == "TNN" || usual == "NT" || usual == "NTNN":
		splitOffRegions(r, rows, joined, usual)
	}
	switch {
	case !hasHeader || t != lex.CityTopic:
		readTable(r, joined, t)
	case len(usualShape(joined)) == len(all[0].Items): // the header alone knows a latitude from an x
		readTable(r, append(all[:1:1], joined...), t)
	default:
		readTable(r, all, t)
	}
}

// joinWords makes one cell of each run of words that are neither numbers nor quoted.
func joinWords(row *syntax.Value) *syntax.Value {
	joined := &syntax.Value{Place: row.Place, Kind: syntax.List}
	isWord := func(c *syntax.Value) bool { return !c.Quoted && !lex.IsNumber(c) }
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

// splitOffRegions cuts "Santa Fe Southwest" in two, where last words repeat as only regions do.
func splitOffRegions(r *facts.Recorder, rows, joined []*syntax.Value, shape string) {
	at := strings.IndexByte(shape, 'T')
	var fitting, lastWords []*syntax.Value
	for _, row := range joined {
		if shapeOf(row.Items) == shape {
			name := row.Items[at]
			fitting, lastWords = append(fitting, row), append(lastWords,
				name.Part(strings.LastIndexByte(name.Text, ' ')+1, len(name.Text)))
		}
	}
	if len(fitting) < len(rows)/2 || lex.Distinct(lastWords) > max(len(lastWords)/2, len(r.Regions)) {
		return
	}
	for i, row := range fitting {
		name := row.Items[at]
		cutAt := len(name.Text) - len(lastWords[i].Text)
		for _, region := range r.Regions[:min(len(r.Regions), facts.MostRegions)] {
			known := cmp.Or(region.Name, region.ID).Text
			start := len(name.Text) - len(known)
			if start > 0 && strings.EqualFold(name.Text[start-1:], " "+known) {
				cutAt = min(cutAt, start)
			}
		}
		if cutAt > 0 {
			row.Items = slices.Replace(row.Items, at, at+1, name.Part(0, cutAt-1), name.Part(cutAt, len(name.Text)))
		}
	}
}
