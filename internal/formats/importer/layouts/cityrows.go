package layouts

import (
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchCityRows takes rows such as "Ash,north,10,20".
func matchCityRows(r *facts.Recorder, p piece) reading {
	return plainRows(r, p, lex.CityTopic, guessCityColumns)
}

// guessCityColumns takes two numbers in a row for the position, a unique number
// before all else for the id, unique text for the name, and what repeats for the region.
func guessCityColumns(rows []*syntax.Value, shape string, t lex.Topic) []string {
	if t == lex.LinkTopic || t == lex.RegionTopic {
		return nil
	}
	columns := make([]string, len(shape))
	if at := strings.LastIndex(shape, "NN"); at >= 0 {
		if shape == "TNNN" && lex.Distinct(column(rows, 3)) < lex.Distinct(column(rows, 1)) {
			at = 1
		}
		columns[at], columns[at+1] = "x", "y"
	}
	free := func(name string) bool { return !slices.Contains(columns, name) }
	var names []*syntax.Value
	for i := range shape {
		cells := column(rows, i)
		switch unique := isUnique(cells); {
		case columns[i] != "":
		case shape[i] == 'N' && unique && free("id") && (i == 0 || t == lex.CityTopic && len(rows) > 2):
			columns[i] = "id"
		case shape[i] == 'T' && unique && free("name"):
			columns[i], names = "name", cells
		case shape[i] == 'T' && unique && free("id") && i > 0 && columns[i-1] == "name" && isIDOf(names, cells):
			columns[i-1], columns[i] = "id", "name"
		case free("region") && !lex.Overlap(names, cells) && (t == lex.CityTopic || len(shape) > 2 || !unique):
			columns[i] = "region"
		default:
			return nil
		}
	}
	if free("name") || t != lex.CityTopic && len(rows) < 2 {
		return nil
	}
	return columns
}

func isIDOf(ids, names []*syntax.Value) bool {
	same := 0
	for i := range ids {
		a, b := lex.Slug(ids[i].Text), lex.Slug(names[i].Text)
		if a != "" && b != "" && a[0] == b[0] {
			same++
		}
	}
	return same > len(ids)*3/4
}
