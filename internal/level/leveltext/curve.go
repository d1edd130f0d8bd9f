package leveltext

import (
	"fmt"
	"strings"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/internal/level/pack"
	"github.com/gridwright/gridwright/internal/term/text"
)

// Curve returns a line for each level of a gauged pack, with a bar for its challenge.
func Curve(p *pack.Pack, painter text.Painter) string {
	const longestBar = 20
	highest := 1
	for _, e := range p.Entries {
		if e.Challenge != nil {
			highest = max(highest, e.Challenge.Points)
		}
	}
	table := text.NewTable("place", "level", "chapter", "size", "buildings", "idea", "challenge", "")
	for i, e := range p.Entries {
		idea, points, bar := "", "none", ""
		c := e.Challenge
		if c != nil {
			idea, points = string(c.Idea), fmt.Sprint(c.Points)
			bar = strings.Repeat("█", (longestBar*c.Points+highest-1)/highest)
		}
		l := e.Level
		table.Add(i+1, l.ID, e.Chapter, fmt.Sprintf("%dx%d", l.Width, l.Height), len(l.Buildings), idea, points, bar)
	}
	return table.Render(painter)
}

func decisionsText(c *difficulty.Challenge) string {
	if c.Decisions == 0 {
		return "none; every obvious line is right"
	}
	return fmt.Sprintf("%d; a wrong one wastes %.1f wire", c.Decisions, c.MistakeCost)
}

func effortText(c *difficulty.Challenge) string {
	tries := func(n int) string {
		return english.Count(n, "try", "tries") + english.Pick(n < difficulty.MostTries, "", " or more")
	}
	return fmt.Sprintf("%s to clear, %s for three stars", tries(c.TriesToClear), tries(c.TriesToThreeStars))
}
