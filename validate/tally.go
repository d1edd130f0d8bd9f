package validate

import (
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/schema"
)

// tally merges what is wrong with several player counts into one finding each.
type tally struct {
	entries []*tallied
	byKey   map[string]*tallied
}

type tallied struct {
	schema.Diagnostic
	// players had this very message, and others had one with other figures.
	players, others []int
}

func (t *tally) add(key string, players int, d schema.Diagnostic) {
	switch entry := t.byKey[key]; {
	case entry == nil:
		if t.byKey == nil {
			t.byKey = map[string]*tallied{}
		}
		t.byKey[key] = &tallied{Diagnostic: d, players: []int{players}}
		t.entries = append(t.entries, t.byKey[key])
	case slices.Contains(entry.players, players) || slices.Contains(entry.others, players):
	case entry.Message == d.Message:
		entry.players = append(entry.players, players)
	default:
		entry.others = append(entry.others, players)
	}
}

// addForAll records a finding that is not about any player count.
func (t *tally) addForAll(d schema.Diagnostic) {
	t.entries = append(t.entries, &tallied{Diagnostic: d})
}

// pointsAt reports whether any rule has spoken about a place.
func (t *tally) pointsAt(at schema.Position) bool {
	return slices.ContainsFunc(t.entries, func(e *tallied) bool { return e.File == at.File && e.Pointer == at.Pointer })
}

// has reports whether a rule has spoken about any player count.
func (t *tally) has(rule string) bool {
	return slices.ContainsFunc(t.entries, func(e *tallied) bool { return e.Rule == rule })
}

func (t *tally) merged(counts int) []schema.Diagnostic {
	var diags []schema.Diagnostic
	for _, e := range t.entries {
		if len(e.players) > 0 && len(e.players) < counts {
			e.Message = fmt.Sprintf("with %s, %s", playerCounts(e.players), e.Message)
		}
		if len(e.others) > 0 {
			e.Message += "; likewise with " + playerCounts(e.others)
		}
		diags = append(diags, e.Diagnostic)
	}
	return diags
}

func playerCounts(counts []int) string { return joined(numerals(counts), "or") + " players" }

func numerals(numbers []int) []string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = fmt.Sprint(n)
	}
	return words
}
