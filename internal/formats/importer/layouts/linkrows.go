package layouts

import (
	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchLinkRows takes rows such as "Ash,Elm,3".
func matchLinkRows(r *facts.Recorder, p piece) reading {
	return plainRows(r, p, lex.LinkTopic, guessLinkColumns)
}

func guessLinkColumns(rows []*syntax.Value, shape string, t lex.Topic) []string {
	if t == lex.CityTopic || t == lex.RegionTopic {
		return nil
	}
	first := strings.IndexByte(shape, 'T')
	// Names of cities never repeat, and never turn up as regions.
	isCities := func() bool {
		a, b := column(rows, first), column(rows, first+1)
		return t != lex.LinkTopic && isUnique(a) && !lex.Overlap(a, b) && (len(rows) > 3 && !isUnique(b) || shape != "TTN")
	}
	switch shape {
	case "NNN":
		return []string{"from", "to", "cost"}
	case "TNT":
		if t == lex.LinkTopic || len(rows) < 3 || lex.Overlap(column(rows, 0), column(rows, 2)) || !isUnique(column(rows, 0)) {
			return []string{"from", "cost", "to"}
		}
	case "TN":
		if t == lex.LinkTopic || lex.Share(column(rows, 0), func(c *syntax.Value) bool { return len(lex.Splits(c)) > 0 }) > 0.9 {
			return []string{"pair", "cost"}
		}
	case "NT":
		if t == lex.LinkTopic || arePairs(column(rows, 1)) {
			return []string{"cost", "pair"}
		}
	case "NN":
		if t == lex.LinkTopic {
			return []string{"from", "to"}
		}
	case "TTN", "TT", "NTT", "TTNT", "NTTN":
		if !isCities() || shape == "TTN" && lex.Distinct(column(rows, 2)) < len(rows) {
			return map[string][]string{
				"TTN": {"from", "to", "cost"}, "TT": {"from", "to"}, "NTT": {"cost", "from", "to"},
				"TTNT": {"from", "to", "cost", "the last column"}, "NTTN": {"-", "from", "to", "cost"},
			}[shape]
		}
	}
	return nil
}

// arePairs recognises texts such as "Ash - Birch" by names that stand at either end.
func arePairs(cells []*syntax.Value) bool {
	var from, to []*syntax.Value
	for _, c := range cells {
		ways := lex.Splits(c)
		if len(ways) == 1 {
			from, to = append(from, ways[0][0]), append(to, ways[0][1])
		}
	}
	return len(from) > len(cells)*3/4 && lex.Overlap(from, to)
}
