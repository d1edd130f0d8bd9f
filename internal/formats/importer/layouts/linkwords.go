package layouts

import (
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchLinkWords takes rows of "name name cost" whose names may hold spaces.
func matchLinkWords(r *facts.Recorder, p piece) reading {
	usual := usualShape(p.joined)
	hasCosts := usual == "TN" && p.topic != lex.CityTopic
	isAnnounced := usual == "T" && p.topic == lex.LinkTopic && len(p.rows[len(p.rows)-1].Items) > 1
	if !hasCosts && !isAnnounced {
		return nil
	}
	return func() { wordLinks(r, p.rows, p.joined) }
}

func wordLinks(r *facts.Recorder, rows, joined []*syntax.Value) {
	first := max(0, slices.IndexFunc(joined, func(row *syntax.Value) bool {
		shape := shapeOf(row.Items)
		return shape[0] == 'T' && strings.HasSuffix(shape, "N")
	}))
	if !otherTable(r, rows[:first], lex.LinkTopic) {
		skipLeading(r, rows[:first], rows[first:])
	}
	// In a file of "Ash-Birch 3", a third word is part of a name.
	paired := lex.Share(rows, func(row *syntax.Value) bool { return shapeOf(row.Items) == "TN" }) > 0.4
	for i := first; i < len(rows); i++ {
		cells := joined[i].Items
		if !paired && (len(rows[i].Items) == 3 || len(rows[i].Items) == 2 && !lex.IsNumber(rows[i].Items[1])) {
			cells = rows[i].Items
		}
		switch shape := shapeOf(cells); {
		case isTotal(cells):
			r.Notef(rows[i].Place, checkid.ImportSkipped, "skipped this row as a total").
				Hint("if it is a connection, name both its cities")
		case shape == "TN" || shape == "T":
			r.AddLink(facts.Link{Pair: cells[0]}, append(cells, nil)[1])
		case len(cells) > 2 && shape != "TTN" && strings.HasSuffix(shape, "N"):
			last := len(rows[i].Items) - 1 // a name may hold a number
			r.AddLink(facts.Link{Pair: joinCells(rows[i].Items[:last])}, rows[i].Items[last])
		case len(cells) == 2 || len(cells) == 3:
			r.AddLink(facts.Link{From: cells[0], To: cells[1]}, append(cells, nil)[2])
		default:
			r.BadRow(rows[i].Place, "this row is not two names and a cost").Hint("give it both cities, then the cost")
		}
	}
}
