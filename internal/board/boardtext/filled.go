package boardtext

import (
	"fmt"

	"github.com/gridwright/gridwright/internal/board/draft"
	"github.com/gridwright/gridwright/internal/english"
)

// Filled says in one clause what filling gave a draft.
func Filled(r *draft.Result) string {
	if !r.Changed() {
		return "the map lacked nothing"
	}
	var parts []string
	add := func(count int, text string) {
		if count > 0 {
			parts = append(parts, text)
		}
	}
	add(r.Regions, english.Count(r.Regions, "region"))
	if r.Regions == 0 {
		add(r.Assigned, "a region for "+english.Count(r.Assigned, "city", "cities"))
	}
	add(r.Placed, english.Count(r.Placed, "position"))
	add(r.Connections, english.Count(r.Connections, "connection"))
	add(r.Priced, english.Count(r.Priced, "cost"))
	add(r.Players, fmt.Sprintf("rules that fit so small a board to at most %d players", r.Players))
	return "added " + english.Join(parts, "and")
}
