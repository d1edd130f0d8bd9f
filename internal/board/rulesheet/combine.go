package rulesheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gridwright/gridwright/maps"
)

// fact is one rule in words, before it is known where it comes from.
type fact struct {
	section, key string
	// also lists further pointers that the wording draws on.
	also              []string
	label, text, note string
	items             []string
	// tabled facts are shown as a table, and in words only where a card changes them.
	tabled bool
	// dormant marks a trigger that cannot run with this many players.
	dormant bool
}

func (f *fact) uses(paths ...string) *fact {
	f.also = append(f.also, paths...)
	return f
}

// inline returns the fact as running text.
func (f *fact) inline() string { return strings.Join(append([]string{f.text}, f.items...), " ") }

func (f *fact) lines() string { return strings.Join(append([]string{f.text}, f.items...), "\n") }

// variant is one wording of a fact, and the player counts for which it holds.
type variant struct {
	fact
	players []int
}

// combine words the rules of several player counts as one list.
func combine(all []*maps.Rules) []fact {
	var order []string
	wordings := map[string][]variant{}
	inSection := map[string][]int{}
	for _, r := range all {
		at := 0
		for _, f := range describe(r, len(all) > 1) {
			if i := slices.Index(order, f.key); i >= 0 {
				at = i + 1
			} else {
				order = slices.Insert(order, at, f.key)
				at++
			}
			wordings[f.key] = addVariant(wordings[f.key], f, r.Players)
			if !f.dormant && !slices.Contains(inSection[f.section], r.Players) {
				inSection[f.section] = append(inSection[f.section], r.Players)
			}
		}
	}
	var facts []fact
	for _, key := range order {
		variants := wordings[key]
		live := slices.DeleteFunc(slices.Clone(variants), func(v variant) bool { return v.dormant })
		if len(live) > 0 {
			variants = live
		}
		// The first line of the Trust's section says when it plays, so the others need not.
		expected := len(all)
		if variants[0].section == sectionTrust && key != "/trust/plays" && !variants[0].dormant {
			expected = len(inSection[sectionTrust])
		}
		facts = append(facts, join(variants, expected)...)
	}
	return facts
}

func addVariant(variants []variant, f fact, players int) []variant {
	for i := range variants {
		if variants[i].lines() == f.lines() {
			variants[i].players = append(variants[i].players, players)
			return variants
		}
	}
	return append(variants, variant{f, []int{players}})
}

// join writes the variants of a fact as one sentence with figures such as 7/6 if
// they differ only in figures, and as a sentence each if not.
func join(variants []variant, expected int) []fact {
	if len(variants) == 1 && len(variants[0].players) == expected {
		return []fact{variants[0].fact}
	}
	var groups, texts []string
	for _, v := range variants {
		groups, texts = append(groups, ranges(v.players)), append(texts, v.lines())
	}
	if merged, ok := mergeFigures(texts); ok {
		f := variants[0].fact
		if len(variants) > 1 {
			lines := strings.Split(merged, "\n")
			f.text, f.items = lines[0], lines[1:]
		}
		f.text = withPlayers(strings.Join(groups, "/"), f.text)
		return []fact{f}
	}
	var facts []fact
	for i, v := range variants {
		v.text = withPlayers(groups[i], v.text)
		facts = append(facts, v.fact)
	}
	return facts
}

func withPlayers(counts, sentence string) string {
	return fmt.Sprintf("With %s players, %s", counts, lowerFirst(sentence))
}

var tokenPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[0-9]+|\pL+|[^0-9\pL]+`) })

func mergeFigures(texts []string) (string, bool) {
	var split [][]string
	for _, text := range texts {
		split = append(split, tokenPattern().FindAllString(text, -1))
		if len(split[len(split)-1]) != len(split[0]) {
			return "", false
		}
	}
	var merged strings.Builder
	for i := range split[0] {
		var column []string
		for _, tokens := range split {
			column = append(column, tokens[i])
		}
		token, ok := mergeTokens(column)
		if !ok {
			return "", false
		}
		merged.WriteString(token)
	}
	return merged.String(), true
}

func mergeTokens(column []string) (string, bool) {
	longest := slices.MaxFunc(column, func(a, b string) int { return len(a) - len(b) })
	if !slices.ContainsFunc(column, func(t string) bool { return t != longest && plural(t) != longest }) {
		return longest, true
	}
	isWord := func(t string) bool { return t[0] < '0' || t[0] > '9' }
	return strings.Join(column, "/"), !slices.ContainsFunc(column, isWord)
}
