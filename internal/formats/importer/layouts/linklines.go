package layouts

import (
	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchLinkLines takes lines such as "Ash - Elm: 3".
func matchLinkLines(r *facts.Recorder, p piece) reading {
	if p.topic == lex.CityTopic || lex.Share(p.section.sample, isLinkSentence) <= 0.5 {
		return nil
	}
	return byLine(r, p, func(line *syntax.Value) *syntax.Value {
		if isLinkSentence(line.Text) || lex.HasDigit(line.Text) && costAtEnd().MatchString(line.Text) {
			linkPhrase(r, line)
		}
		return line
	})
}

// isLinkSentence recognises "a - b: 3" and its kin, but not rows of plain cells.
func isLinkSentence(line string) bool {
	if len(line) > lex.LongestPhrase || !sentenceMarks().MatchString(line) || strings.Count(line, ":") > 2 ||
		strings.Count(line, " - ") > 2 {
		return false
	}
	if costInArrow().MatchString(line) {
		return true
	}
	m := costAtEnd().FindStringSubmatch(line)
	return m != nil && strings.Count(m[1], ",")+strings.Count(m[1], ";")+strings.Count(m[1], "\t") < 2 &&
		!costAtEnd().MatchString(m[1])
}
