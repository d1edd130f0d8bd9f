// Package unfinished keeps true the note that an import leaves in a draft's description.
package unfinished

import (
	"regexp"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
)

// note ends at the first full stop outside a quoted name. The author may have written more after it.
var note = regexp.MustCompile(`^A draft\. It still needs (?:"(?:[^"\\]|\\.)*"|[^".])*\.`)

// HasNote reports whether a description starts with an import's note.
func HasNote(description string) bool { return note.MatchString(description) }

// Description returns a map's description, in which an import's note names only what the map still lacks.
func Description(m *maps.Map) string {
	text := m.Doc.Root.Get("description").Str()
	old := note.FindString(text)
	if old == "" {
		return text
	}
	var needs []string
	if slices.ContainsFunc(m.Cities, func(c maps.City) bool { return c.Region < 0 }) {
		needs = append(needs, "regions")
	}
	if slices.ContainsFunc(m.Cities, func(c maps.City) bool { return !c.Placed }) {
		needs = append(needs, "positions")
	}
	if len(m.Connections) == 0 {
		needs = append(needs, "connections")
	}
	rest := text[len(old):]
	if len(needs) == 0 {
		return strings.TrimSpace(rest)
	}
	return "A draft. It still needs " + english.Join(needs, "and") + "." + rest
}
