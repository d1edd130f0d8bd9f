package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/check/report"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// The longest tables of a summary. Past them it gives only totals; the JSON has every row.
const mostMaps, mostLevels = 40, 12

// Verdict returns one line that says what was checked and what was found.
func (o Outcome) Verdict(failed bool, p text.Painter) string {
	kinds := map[string]int{}
	for _, f := range o.Files {
		kinds[f.Kind]++
	}
	var parts []string
	for _, kind := range []string{"map", "expansion", "level", "replay", "campaign"} {
		if kinds[kind] > 0 {
			parts = append(parts, english.Count(kinds[kind], kind))
		}
	}
	if len(parts) == 0 {
		parts = []string{english.Count(kinds[""], "file")}
	} else if kinds[""] > 0 {
		parts = append(parts, english.Count(kinds[""], "other file"))
	}
	diags, word, style := o.Diagnostics(), "ok", text.Green
	if failed {
		word, style = "FAILED", text.Red
	} else if slices.ContainsFunc(diags, func(d schema.Diagnostic) bool { return d.Severity == schema.Warning }) {
		style = text.Yellow
	}
	return fmt.Sprintf("%s: %s in %s\n", p.Paint(style, word), report.Summary(diags), english.Join(parts, "and"))
}

// Summary returns what was played and proven: a table of each, and a total.
func (o Outcome) Summary(p text.Painter) string {
	var b strings.Builder
	for _, section := range []string{o.gamesSummary(p), o.levelsSummary(p)} {
		if section != "" {
			b.WriteString(section + "\n")
		}
	}
	return b.String()
}

func (o Outcome) levelsSummary(p text.Painter) string {
	reports, proven := o.Levels(), 0
	if len(reports) == 0 {
		return ""
	}
	table := text.NewTable("level", "minimum", "budget", "direct")
	for _, r := range reports {
		minimum, budget := fmt.Sprintf("%d to %d", r.Lower, r.Minimum), "-"
		if r.Proven {
			minimum, proven = fmt.Sprint(r.Minimum), proven+1
		}
		if r.StatedBudget != nil {
			budget = fmt.Sprint(*r.StatedBudget)
		}
		table.Add(r.ID, minimum, budget, r.Direct)
	}
	total := fmt.Sprintf("%d of %s proven, and each tree laid in the puzzle\n", proven, english.Count(len(reports), "minimum"))
	if len(reports) > mostLevels {
		return total
	}
	return table.Render(p) + total
}

// gamesSummary has a row for each file, and a column for each player count.
func (o Outcome) gamesSummary(p text.Painter) string {
	table := text.NewTable("played", "games", "finished", "rounds: 2p", "3p", "4p", "5p", "6p")
	var rows, allGames, allFinished int
	for _, f := range o.Files {
		if len(f.Runs) == 0 {
			continue
		}
		games, finished, rounds := 0, 0, []any{"-", "-", "-", "-", "-"}
		for _, r := range f.Runs {
			if games, finished = games+r.Games, finished+r.Finished; r.Finished > 0 {
				rounds[r.Players-maps.MinPlayers] = fmt.Sprintf("%.1f", r.RoundsMean)
			}
		}
		name := strings.Join(append([]string{f.Runs[0].Map}, f.Runs[0].With...), " + ")
		table.Add(append([]any{name, games, finished}, rounds...)...)
		rows, allGames, allFinished = rows+1, allGames+games, allFinished+finished
	}
	total := fmt.Sprintf("%d of %s played to the end\n", allFinished, english.Count(allGames, "game"))
	switch {
	case rows == 0:
		return ""
	case rows > mostMaps:
		return total
	}
	return table.Render(p) + total
}
