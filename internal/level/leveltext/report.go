package leveltext

import (
	"fmt"
	"strings"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/levels"
)

const (
	indent = "  "
	// pageWidth is the most columns that two drawings side by side may take.
	pageWidth = 80
	longer    = "a longer --timeout or more --max-memory may settle it"
)

// Report returns a report for a terminal, with its tree drawn.
func Report(r budget.Report, p text.Painter) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s  %s\n\n", p.Paint(text.Bold, text.Safe(r.Level.Name)), p.Paint(text.Faint, text.Safe(r.File)))
	for _, line := range drawing(r, p) {
		b.WriteString(indent + line + "\n")
	}
	b.WriteString("\n")
	fact := func(name, value string) { fmt.Fprintf(&b, "%s%-11s %s\n", indent, name, value) }
	if r.Proven {
		fact("minimum", fmt.Sprintf("%d, proven", r.Minimum))
	} else {
		fact("minimum", fmt.Sprintf("between %d and %d, %s; %s", r.Lower, r.Minimum, p.Paint(text.Red, "not proven"), longer))
	}
	fact("direct", fmt.Sprint(r.Direct))
	fact("budget", budgetText(r, p))
	if r.Proven && r.Budget != nil {
		fact("stars", starsText(r))
	}
	if r.Proven && r.Analysis != nil {
		fact("best tree", analysisText(r))
	}
	if r.Difficulty != nil {
		fact("difficulty", fmt.Sprintf("%s, score %d", r.Difficulty.Grade, r.Difficulty.Score))
		c := r.Challenge
		if c != nil {
			fact("challenge", english.Count(c.Points, "point"))
			fact("decisions", decisionsText(c))
			fact("effort", effortText(c))
			fact("idea", c.Idea.Phrase())
		}
		b.WriteString("\n")
		for line := range strings.Lines(playsTable(r).Render(p)) {
			b.WriteString(indent + line)
		}
	}
	return b.String()
}

// drawing shows the tree and, where there is one and it fits, a second beside it.
func drawing(r budget.Report, p text.Painter) []string {
	const gap = "     "
	var a levels.Analysis
	if r.Analysis != nil {
		a = *r.Analysis
	}
	lines := Tree(r.Level, r.Wires, a.Essential, p)
	if a.Other == nil || 4*r.Level.Width+len(gap) > pageWidth {
		return lines
	}
	for i, other := range Tree(r.Level, a.Other, a.Essential, p) {
		between := gap
		if i == (len(lines)-1)/2 {
			between = p.Paint(text.Faint, "  or ")
		}
		lines[i] += between + " " + other
	}
	return lines
}

func budgetText(r budget.Report, p text.Painter) string {
	if r.Budget == nil {
		return "none, in a sandbox"
	}
	var note string
	switch {
	case r.Written && r.StatedBudget != nil:
		note = fmt.Sprintf("written in place of %d", *r.StatedBudget)
	case r.Written:
		note = "written"
	case !r.Proven:
		note = "from the best tree found; only --write with --unproven stores it"
	case r.StatedBudget == nil:
		note = "not in the file; --write stores it"
	case *r.StatedBudget == *r.Budget:
		note = "as in the file"
	case *r.StatedBudget < r.Minimum:
		note = p.Paint(text.Red, fmt.Sprintf("but the file has %d, which cannot clear the level", *r.StatedBudget)) + "; --write changes it"
	default:
		note = fmt.Sprintf("but the file has %d; --write changes it", *r.StatedBudget)
	}
	return fmt.Sprintf("%d, %s", *r.Budget, note)
}

func starsText(r budget.Report) string {
	marks := []string{fmt.Sprintf("three at %d", r.Minimum)}
	if two := levels.TwoStarMark(r.Minimum, *r.Budget); two > r.Minimum {
		marks = append(marks, fmt.Sprintf("two up to %d", two))
	}
	return strings.Join(append(marks, fmt.Sprintf("one up to %d", *r.Budget)), ", ")
}

func analysisText(r budget.Report) string {
	more := "--analyze always works it out"
	if budget.Analyzed(r) {
		more = longer
	}
	switch {
	case r.Unique == nil:
		return "not known to be unique; " + more
	case *r.Unique:
		return "unique"
	case r.Essential == nil:
		return "one of several; which cells all of them use is not known, and " + more
	case len(r.Essential) == 0:
		return "one of several, and no cell is in all of them"
	}
	return fmt.Sprintf("one of several; all of them use the %s drawn heavy", english.Count(len(r.Essential), "cell"))
}

func playsTable(r budget.Report) *text.Table {
	table := text.NewTable("way of playing", "best", "mean", "worst", "three stars")
	for _, play := range r.Difficulty.Plays {
		table.Add(play.Strategy, play.Best, fmt.Sprintf("%.1f", play.Mean), play.Worst,
			fmt.Sprintf("%d of %d plays", play.ThreeStars, r.Difficulty.Tries))
	}
	return table
}

// Table returns one line for each report.
func Table(reports []budget.Report, p text.Painter) string {
	table := text.NewTable("level", "size", "buildings", "minimum", "direct", "budget", "in file", "difficulty", "unique")
	for _, r := range reports {
		minimum, grade, unique, stated := fmt.Sprint(r.Minimum), "unknown", "unknown", optional(r.StatedBudget)
		if !r.Proven {
			minimum = fmt.Sprintf("%d to %d, not proven", r.Lower, r.Minimum)
		}
		if r.Difficulty != nil {
			grade = fmt.Sprintf("%s %d", r.Difficulty.Grade, r.Difficulty.Score)
		}
		if r.Analysis != nil && r.Unique != nil {
			unique = map[bool]string{true: "yes", false: "no"}[*r.Unique]
		}
		if r.Written {
			stated = "written"
		}
		table.Add(r.ID, fmt.Sprintf("%dx%d", r.Level.Width, r.Level.Height), len(r.Level.Buildings),
			minimum, r.Direct, optional(r.Budget), stated, grade, unique)
	}
	return table.Render(p)
}

func optional(n *int) string {
	if n == nil {
		return "none"
	}
	return fmt.Sprint(*n)
}
