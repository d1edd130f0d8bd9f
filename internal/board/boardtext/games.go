package boardtext

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/internal/term/text"
)

// Runs shows runs on a terminal: a row for each, and how often each of the map's own rules fired.
func Runs(runs []sim.Result, p text.Painter) string {
	table, games := text.NewTable("map", "players", "games", "finished", "failed", "rounds", "wins"), 0
	for _, r := range runs {
		table.Add(r.Map, r.Players, r.Games, r.Finished, r.Failed, fmt.Sprintf("%.1f", r.RoundsMean), winShares(r))
		games += r.Games
	}
	uses := simulate.Mechanics(runs)
	if len(uses) == 0 {
		return table.Render(p)
	}
	rules := text.NewTable("special rule", "times", "games", "share")
	for _, use := range uses {
		rules.Add(use.ID, use.Fired, use.Games, percent(use.Games, games))
	}
	return table.Render(p) + "\n" + rules.Render(p)
}

func winShares(r sim.Result) string {
	var shares []string
	for _, name := range slices.Sorted(maps.Keys(r.WinsByBot)) {
		shares = append(shares, name+" "+percent(r.WinsByBot[name], r.Finished))
	}
	return strings.Join(shares, ", ")
}

func percent(part, whole int) string {
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(1, whole)))
}
