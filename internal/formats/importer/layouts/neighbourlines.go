package layouts

import (
	"slices"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchNeighbourLines takes lines such as "Ash: Elm 3, Fir 4".
func matchNeighbourLines(r *facts.Recorder, p piece) reading {
	sample := p.section.sample
	if lex.Share(sample, isNeighboursLine) <= 0.5 || !slices.ContainsFunc(sample, hasSeveralCosts) {
		return nil
	}
	return byLine(r, p, func(line *syntax.Value) *syntax.Value { return headedLine(r, line, true) })
}

func isNeighboursLine(line string) bool {
	m := cityHeading().FindStringSubmatch(line)
	return m != nil && nameAndCost().MatchString(m[2])
}

func hasSeveralCosts(line string) bool {
	m := cityHeading().FindStringSubmatch(line)
	return m != nil && nameAndCost().MatchString(m[2]) && nameAndCost().MatchString(m[2][len(nameAndCost().FindString(m[2])):])
}
