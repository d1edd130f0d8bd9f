package layouts

import (
	"slices"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchPlacedLines takes lines such as "Ash: 10, 20".
func matchPlacedLines(r *facts.Recorder, p piece) reading {
	sample := p.section.sample
	if p.topic == lex.LinkTopic || lex.Share(sample, placedCity().MatchString) <= 0.5 ||
		slices.ContainsFunc(sample, bracketedCost().MatchString) {
		return nil
	}
	return byLine(r, p, func(line *syntax.Value) *syntax.Value { return placedLine(r, line) })
}

// placedLine reads a city and its position.
func placedLine(r *facts.Recorder, line *syntax.Value) *syntax.Value {
	if m := placedCity().FindStringSubmatchIndex(line.Text); m != nil {
		r.AddCity(facts.City{Label: facts.Label{Name: lex.Unquote(line.Part(m[2], m[3]))}}, line,
			facts.Fields{lex.RolePosition: line.Part(max(m[4], m[6]), max(m[5], m[7]))})
	}
	return line
}
