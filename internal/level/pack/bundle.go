package pack

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/gridwright/gridwright/engine/puzzle"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

// Bundle is a pack with all that another game needs to play it.
type Bundle struct {
	Format      string `json:"format"`
	Version     int    `json:"version"`
	ID          string `json:"id"`
	Title       string `json:"title"`
	Description string `json:"description"`
	// Chapters list their levels by id.
	Chapters []Chapter     `json:"chapters"`
	Levels   []BundleLevel `json:"levels"`
}

// BundleLevel is a level with its figures and a solution.
type BundleLevel struct {
	ID          string            `json:"id"`
	Name        string            `json:"name"`
	Description string            `json:"description"`
	Chapter     string            `json:"chapter,omitempty"`
	Grid        []string          `json:"grid"`
	Terrain     map[string]Ground `json:"terrain"`
	// Budget is nil in a sandbox.
	Budget  *int  `json:"budget"`
	Minimum int   `json:"minimum"`
	Proven  bool  `json:"proven"`
	Stars   Stars `json:"stars"`
	// Solution is a best tree, in an order in which it can be laid.
	Solution  []levels.Cell         `json:"solution"`
	Grade     difficulty.Grade      `json:"grade,omitempty"`
	Challenge *difficulty.Challenge `json:"challenge,omitempty"`
	Teaches   []string              `json:"teaches,omitempty"`
}

// Ground is a kind of terrain.
type Ground struct {
	Name string `json:"name"`
	Cost int    `json:"cost"`
}

// Stars has the most wire that earns each number of stars.
type Stars struct {
	Three int `json:"three"`
	Two   int `json:"two"`
	One   int `json:"one"`
}

// Bundle solves each level, within a time-out unless that is 0. The puzzle's own
// rules confirm each solution.
func (p *Pack) Bundle(ctx context.Context, timeout time.Duration) (Bundle, error) {
	b := Bundle{Format: "gridwright-bundle", Version: 1, ID: p.ID, Title: p.Name, Description: p.Description}
	members := map[string][]string{}
	for _, e := range p.Entries {
		s, err := budget.Solve(ctx, e.Level, timeout, solver.Options{})
		err = cmp.Or(ctx.Err(), err)
		if err == nil {
			err = puzzle.Verify(e.Level, s)
		}
		if err != nil {
			return Bundle{}, fmt.Errorf("%s: %w", e.Level.ID, err)
		}
		b.Levels = append(b.Levels, e.bundled(s))
		members[e.Chapter] = append(members[e.Chapter], e.Level.ID)
	}
	b.Chapters = make([]Chapter, len(p.Chapters))
	for i, c := range p.Chapters {
		c.Levels = members[c.ID]
		b.Chapters[i] = c
	}
	return b, nil
}

func (e Entry) bundled(s levels.Solution) BundleLevel {
	l := e.Level
	wire := budget.InPlay(l, s)
	b := BundleLevel{
		ID: l.ID, Name: l.Name, Description: l.Description, Chapter: e.Chapter, Grid: l.Rows(),
		Terrain: map[string]Ground{}, Minimum: s.Minimum, Proven: s.Proven, Challenge: e.Challenge, Teaches: e.Teaches,
		Stars:    Stars{s.Minimum, levels.TwoStarMark(s.Minimum, wire), wire},
		Solution: append([]levels.Cell{}, puzzle.Order(l, s.Wires)...),
	}
	if !l.Sandbox {
		b.Budget = &wire
	}
	if s.Proven {
		b.Grade = difficulty.Rate(l, s).Grade
	}
	for _, t := range l.Terrain {
		b.Terrain[string(t.Letter)] = Ground{t.Name, t.Cost}
	}
	return b
}
