package layouts

import (
	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchRegionLines takes lines such as "north: Ash, Elm". With --cost they are a city and its neighbours.
func matchRegionLines(r *facts.Recorder, p piece) reading {
	if p.topic == lex.LinkTopic || r.Cost != nil || lex.Share(p.section.sample, isRegionLine) <= 0.5 {
		return nil
	}
	return byLine(r, p, func(line *syntax.Value) *syntax.Value { return headedLine(r, line, false) })
}

func isRegionLine(line string) bool {
	head, rest, found := strings.Cut(line, ":")
	return found && !strings.ContainsAny(head, ",;\t") && !lex.HasDigit(rest) && strings.Contains(rest, ",")
}
