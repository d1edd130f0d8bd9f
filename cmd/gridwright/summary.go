package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/internal/check/report"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// The longest tables of a summary. Past them it gives only totals; the JSON has every row.
const mostMaps, mostLevels = 40, 12

// verdict returns one line that says what was checked and what was found.
func verdict(found gridwright.Report, failed bool, p text.Painter) string {
	kinds := map[string]int{}
	for _, f := range found.Files {
		kinds[f.Kind]++
	}
	var parts []string
	for _, kind := range []string{"map", "expansion", "level", "pack", "replay", "campaign"} {
		if kinds[kind] > 0 {
			parts = append(parts, english.Count(kinds[kind], kind))
		}
	}
	if len(parts) == 0 {
		parts = []string{english.Count(kinds[""], "file")}
	} else if kinds[""] > 0 {
		parts = append(parts, english.Count(kinds[""], "other file"))
	}
	diags, word, style := found.Diagnostics, "ok", text.Green
	if failed {
		word, style = "FAILED", text.Red
	} else if slices.ContainsFunc(diags, func(d schema.Diagnostic) bool { return d.Severity == schema.Warning }) {
		style = text.Yellow
	}
	return fmt.Sprintf("%s: %s in %s\n", p.Paint(style, word), report.Summary(diags), english.Join(parts, "and"))
}

// summary returns what was played and proven: a table of each, and a total.
func summary(found gridwright.Report, p text.Painter) string {
	var b strings.Builder
	for _, section := range []string{gamesSummary(found.Runs, p), levelsSummary(found.Levels, p)} {
		if section != "" {
			b.WriteString(section + "\n")
		}
	}
	return b.String()
}

func levelsSummary(reports []gridwright.Proof, p text.Painter) string {
	proven := 0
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
func gamesSummary(runs []gridwright.Run, p text.Painter) string {
	table := text.NewTable("played", "games", "finished", "rounds: 2p", "3p", "4p", "5p", "6p")
	var rows, allGames, allFinished int
	for _, runs := range byFile(runs) {
		games, finished, rounds := 0, 0, []any{"-", "-", "-", "-", "-"}
		for _, r := range runs {
			games, finished = games+r.Games, finished+r.Finished
			if r.Finished > 0 {
				rounds[r.Players-maps.MinPlayers] = fmt.Sprintf("%.1f", r.RoundsMean)
			}
		}
		name := strings.Join(append([]string{runs[0].Map}, runs[0].With...), " + ")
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

// byFile splits runs where their file changes.
func byFile(runs []gridwright.Run) (groups [][]gridwright.Run) {
	for i, r := range runs {
		if i == 0 || r.File != runs[i-1].File {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], r)
	}
	return groups
}
