package lex

import (
	"slices"

	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// Joiners stand between two names. Those of one group are tried together, and the
// first group that occurs decides, since the later ones also occur inside names.
var Joiners = [][]string{
	{"<->", "<=>", "↔"}, {"-->"}, {"->", "=>", "→"}, {"--", "__", "::"}, {"|", ";"}, {" - ", " – ", " — ", " / "},
	{",", ":"}, {"–", "—", "/", "~", "+", "&", ">"}, {" to ", "_to_", "-to-"}, {"-", "_", " ", "."},
}

// Splits returns each way to read a text as two names.
func Splits(pair *syntax.Value) [][2]*syntax.Value {
	if len(pair.Text) > LongestPhrase {
		return nil
	}
	pair = Unquote(pair)
	for _, group := range Joiners {
		found := SplitsAt(pair, group)
		if len(found) > 0 {
			return found
		}
	}
	return camelSplits(pair)
}

// SplitsAt returns each way to cut a text in two at one of some joiners.
func SplitsAt(pair *syntax.Value, joiners []string) (found [][2]*syntax.Value) {
	for _, joiner := range joiners {
		for i := 1; i+len(joiner) < len(pair.Text); i++ {
			if strings.HasPrefix(pair.Text[i:], joiner) {
				found = append(found, [2]*syntax.Value{Unquote(pair.Part(0, i)), Unquote(pair.Part(i+len(joiner), len(pair.Text)))})
			}
		}
	}
	return slices.DeleteFunc(found, func(s [2]*syntax.Value) bool { return s[0].Text == "" || s[1].Text == "" })
}

// camelSplits cuts "AshBirch" before each capital that follows a small letter.
func camelSplits(pair *syntax.Value) (found [][2]*syntax.Value) {
	if first, _ := utf8.DecodeRuneInString(pair.Text); !unicode.IsUpper(first) {
		return nil // "maxPlayers" is a setting
	}
	previous := ' '
	for i, r := range pair.Text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			found = append(found, [2]*syntax.Value{pair.Part(0, i), pair.Part(i, len(pair.Text))})
		}
		previous = r
	}
	return found
}
