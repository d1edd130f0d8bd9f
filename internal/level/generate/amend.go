package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/levels"
)

// Amendment is an author's level with a few cells changed.
type Amendment struct {
	Grid    []string      `json:"grid"`
	Changed []levels.Cell `json:"changed"`
	// Budget is the default one for the new grid.
	Budget int `json:"budget"`
	// Before and After are the challenge of each grid with its default budget.
	Before difficulty.Challenge `json:"before"`
	After  difficulty.Challenge `json:"after"`
}

// version is a level with its best trees.
type version struct {
	*levels.Level
	difficulty.Trees
}

// MakeUnique changes a few cells of a sound level, until it is proven to have one best tree.
func MakeUnique(ctx context.Context, l *levels.Level) (Amendment, error) {
	const mostChanges, tries = 40, 48
	start, err := versionOf(ctx, l)
	if err != nil {
		return Amendment{}, err
	}
	if start.unique(ctx) {
		return Amendment{}, errors.New("the level has one best tree already")
	}
	now, rng := start, rand.New(rand.NewPCG(1, 1))
	for changes := 0; changes < mostChanges && len(now.Loose) > 0 && ctx.Err() == nil; changes++ {
		options := now.neighbors(ctx, now.Loose, tries, rng)
		if len(options) == 0 {
			break
		}
		now = slices.MinFunc(options, func(a, b version) int { return len(a.Loose) - len(b.Loose) })
	}
	if !now.unique(ctx) {
		return Amendment{}, cmp.Or(ctx.Err(), errors.New("no few changes leave one best tree; add some walls or hills first"))
	}
	// A later change can make an earlier one needless.
	for _, c := range changedCells(l, now.Level) {
		if fewer, ok := now.with(ctx, change{c, l.At(c)}); ok && fewer.unique(ctx) {
			now = fewer
		}
	}
	return amend(ctx, start, now)
}

// MakeHarder changes up to three cells of a sound level, or moves as many buildings
// by a step, to raise its challenge. A level with one best tree still has one.
func MakeHarder(ctx context.Context, l *levels.Level) (Amendment, error) {
	const mostChanges, rounds, tries, leastGain = 3, 6, 24, 6
	start, err := versionOf(ctx, l)
	if err != nil {
		return Amendment{}, err
	}
	first, err := start.gauge(ctx)
	if err != nil {
		return Amendment{}, err
	}
	wasUnique, enough := start.unique(ctx), first.Points+max(leastGain, first.Points/5)
	now, points, rng := start, first.Points, rand.New(rand.NewPCG(1, 2))
	for round, changes := 0, 0; round < rounds && changes < mostChanges && points < enough; round++ {
		before := points
		for _, next := range now.neighbors(ctx, now.nearWires(), tries, rng) {
			if wasUnique && len(next.Loose) > 0 {
				continue
			}
			if c, err := next.gauge(ctx); err == nil && c.Points > points && (!wasUnique || next.unique(ctx)) {
				now, points = next, c.Points
			}
		}
		if points > before {
			changes++
		}
	}
	if points == first.Points {
		return Amendment{}, cmp.Or(ctx.Err(), errors.New("no small change makes the level harder; add a building or more room"))
	}
	return amend(ctx, start, now)
}

func versionOf(ctx context.Context, l *levels.Level) (version, error) {
	if !difficulty.Gaugeable(l) {
		return version{}, fmt.Errorf("this is for levels of at most %d buildings and %d cells",
			difficulty.MostGaugedBuildings, difficulty.MostGaugedCells)
	}
	trees, err := difficulty.BestTrees(ctx, l, true)
	return version{l, trees}, err
}

func (v version) unique(ctx context.Context) bool {
	return len(v.Loose) == 0 && difficulty.Unique(ctx, v.Level, v.Solution)
}

func (v version) gauge(ctx context.Context) (difficulty.Challenge, error) {
	return difficulty.Gauge(ctx, v.Level, v.Solution.Budget(levels.DefaultMargin))
}

func amend(ctx context.Context, from, to version) (Amendment, error) {
	before, errBefore := from.gauge(ctx)
	after, errAfter := to.gauge(ctx)
	budget := to.Solution.Budget(levels.DefaultMargin)
	return Amendment{to.Rows(), changedCells(from.Level, to.Level), budget, before, after}, cmp.Or(errBefore, errAfter)
}

func changedCells(from, to *levels.Level) (cells []levels.Cell) {
	for i := range from.Width * from.Height {
		c := from.CellAt(i)
		if from.At(c) != to.At(c) {
			cells = append(cells, c)
		}
	}
	return cells
}

// nearWires lists the cells on and beside the best tree.
func (v version) nearWires() (cells []levels.Cell) {
	for _, c := range slices.Concat(v.Wires, v.Buildings) {
		around := c.Neighbors()
		cells = append(append(cells, c), around[:]...)
	}
	slices.SortFunc(cells, levels.Cell.Compare)
	return slices.Compact(cells)
}

// change is a new letter for a cell.
type change struct {
	levels.Cell
	letter rune
}

// neighbors tries some of the single changes at some cells. It paints only terrain that
// the level has, or walls if it has none, so that nothing comes before its lesson.
func (v version) neighbors(ctx context.Context, cells []levels.Cell, most int, rng *rand.Rand) (found []version) {
	letters := []rune(strings.NewReplacer("P", "", "B", "").Replace(strings.Join(v.Rows(), "")))
	slices.Sort(letters)
	letters = slices.Compact(letters)
	if len(letters) < 2 {
		letters = append(letters, levels.Blocked)
	}
	var options [][]change
	for _, c := range cells {
		for _, letter := range letters {
			if v.Contains(c) && v.Cost(c) != 0 && v.At(c) != letter {
				options = append(options, []change{{c, letter}})
			}
		}
		for _, to := range c.Neighbors() {
			if v.At(c) == levels.Building && v.At(to) == levels.Open {
				options = append(options, []change{{c, levels.Open}, {to, levels.Building}})
			}
		}
	}
	for _, i := range rng.Perm(len(options))[:min(most, len(options))] {
		if next, ok := v.with(ctx, options[i]...); ok {
			found = append(found, next)
		}
	}
	return found
}

// with returns the level after some changes, unless they break it or stop it from rewarding sharing.
func (v version) with(ctx context.Context, changes ...change) (version, bool) {
	rows := v.Rows()
	for _, c := range changes {
		row := []rune(rows[c.Row])
		row[c.Col] = c.letter
		rows[c.Row] = string(row)
	}
	l, err := levels.New(v.ID, rows, v.Terrain...)
	if err != nil || ctx.Err() != nil {
		return version{}, false
	}
	next, err := versionOf(ctx, l)
	return next, err == nil && (next.RewardsSharing() || !v.RewardsSharing())
}
