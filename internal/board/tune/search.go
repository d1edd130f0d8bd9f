package tune

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/board/verdict"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
)

// Step is one thing to do about a flaw, and what it was measured to do.
type Step struct {
	// Action says what to change and by how much, and Effect what that does.
	Action  string   `json:"action"`
	Effect  string   `json:"effect"`
	Changes []Change `json:"changes"`
	Figures []Figure `json:"figures"`
	// Gauge is the id of what Before and After measure, at a number of Players. Error is the
	// standard error of their difference, which is 0 for a gauge of the board.
	Gauge   string  `json:"gauge"`
	Players int     `json:"players"`
	Before  float64 `json:"before"`
	After   float64 `json:"after"`
	Error   float64 `json:"error"`

	after verdict.Reading
}

// goal is a flaw on its way to being mended.
type goal struct {
	verdict.Flaw
	// within, if not 0, asks for a value that near to Aim, on either side.
	within float64
	// now is the latest reading, which holds as long as the search has made that many steps.
	now   verdict.Reading
	steps int
	// batch is how many connections one step changes, and misses counts the steps that did nothing.
	batch, misses int
}

func newGoal(f verdict.Flaw) *goal {
	// Games cannot show what one connection does, so several change at once.
	const forRegion, forBoard = 3, 8
	g := &goal{Flaw: f, steps: -1, batch: forRegion}
	if len(f.Cities) == 0 {
		g.batch = forBoard
	}
	if f.Gauge.Played() {
		g.Aim = f.Edge // the margin beyond it is room enough for luck
	}
	return g
}

// left returns how far a value is from the goal.
func (g *goal) left(value float64) float64 {
	if g.within > 0 {
		return max(0, math.Abs(value-g.Aim)-g.within)
	}
	return max(0, g.Past(value, g.Aim))
}

// search changes a map step by step.
type search struct {
	Options
	draft draft
	now   *maps.Variant
	// locked indexes the connections that keep their cost.
	locked      []int
	mostChanges int
	// advising lets a step change any of the rules, since the author will decide on it.
	advising bool
	// steps have been made, and trials is how many more readings may take games.
	steps, trials int
}

func (s *search) read(ctx context.Context, v *maps.Variant, g *goal) (verdict.Reading, error) {
	s.trials -= oneIf(g.Gauge.Played())
	return verdict.Read(ctx, v, g.Players, g.Subject, s.Options.Options)
}

// advance makes the best step towards a goal. It returns nil if the goal is met, or nothing helps.
func (s *search) advance(ctx context.Context, g *goal) (*Step, error) {
	const mostMisses = 3
	for g.misses < mostMisses && (s.trials > 0 || !g.Gauge.Played()) {
		if g.steps != s.steps {
			now, err := s.read(ctx, s.now, g)
			if err != nil {
				return nil, err
			}
			g.now, g.steps = now, s.steps
		}
		// A short list of advice has no room for finishing touches.
		nearEnough := s.advising && g.Past(g.now.Value, (g.Edge+g.Limit)/2) <= 0
		if nearEnough || g.left(g.now.Value) == 0 {
			return nil, nil
		}
		if g.within > 0 {
			g.High = g.now.Value > g.Aim
		}
		step := s.best(ctx, g)
		if step != nil {
			return step, s.take(g, step)
		}
		if !g.Gauge.Played() {
			break
		}
		// A batch may have been too small to show, or so large that it overshot.
		g.misses++
		if g.within > 0 && g.left(g.now.Value) < 2*g.within {
			g.batch = max(1, g.batch/2)
		} else {
			g.batch *= 2
		}
	}
	g.misses = mostMisses
	return nil, ctx.Err()
}

func (s *search) take(g *goal, step *Step) (err error) {
	s.draft = s.draft.with(*step)
	s.steps++
	g.now, g.steps = step.after, s.steps
	s.now, err = s.draft.variant()
	return err
}

// candidates lists the steps worth measuring.
func (s *search) candidates(g *goal) []Step {
	const mostLinks, mostFigures = 16, 8
	var steps []Step
	changes := s.costChanges(g.Flaw)
	if !g.Gauge.Played() {
		for _, c := range changes[:min(len(changes), mostLinks)] {
			steps = append(steps, Step{Changes: []Change{c}})
		}
	} else if batch := s.withinLimit(changes, g.batch); len(batch) > 0 {
		steps = append(steps, Step{Changes: batch})
	}
	var figures []Figure
	if s.advising {
		figures = slices.Concat(s.houseFigure(g.Flaw), s.endFigure(g.Flaw), s.ownFigures())
	}
	if s.advising || s.Fuel {
		figures = append(figures, s.fuelFigures(g.Flaw)...)
	}
	if g.misses > 0 {
		return steps // the figures have been tried
	}
	for _, f := range figures[:min(len(figures), mostFigures)] {
		f.Reason = g.Message()
		steps = append(steps, Step{Figures: []Figure{f}})
	}
	return steps
}

// best measures each candidate on the same seeds, and returns the one that gains most, if any surely gains.
func (s *search) best(ctx context.Context, g *goal) *Step {
	var best *Step
	most := 0.0
	for _, step := range s.candidates(g) {
		if !s.measure(ctx, g, &step) {
			continue
		}
		gain := g.left(step.Before) - g.left(step.After)
		// Costs move the way that is known to help. A figure is a guess, so it must prove itself.
		doubt := step.Error * float64(1+2*len(step.Figures))
		if gain > most && math.Abs(step.After-step.Before) > doubt {
			best, most = &step, gain
		}
	}
	if best != nil {
		s.trim(ctx, g, best)
		best.describe(g)
	}
	return best
}

// measure fills in a step's effect. It returns false if the changed map cannot be played.
func (s *search) measure(ctx context.Context, g *goal, step *Step) bool {
	v, err := s.draft.with(*step).variant()
	if err != nil {
		return false
	}
	step.after, err = s.read(ctx, v, g)
	step.Gauge, step.Players, step.Before, step.After = g.Gauge.String(), g.Players, g.now.Value, step.after.Value
	step.Error = math.Hypot(g.now.Error, step.after.Error)
	return err == nil && (step.after.Games > 0 || !g.Gauge.Played())
}

// trim makes a change no larger than it takes to meet a goal of the board, as long as the cost stays plausible.
func (s *search) trim(ctx context.Context, g *goal, step *Step) {
	if g.Gauge.Played() || len(step.Changes) != 1 || g.left(step.After) > 0 {
		return
	}
	fair := fairCosts(s.now.Map)[step.Changes[0].index]
	for {
		c := step.Changes[0]
		c.New += cmp.Compare(c.Old, c.New)
		smaller := Step{Changes: []Change{c}}
		plausible := float64(c.New) >= leastPlausible*fair && float64(c.New) <= mostPlausible*fair
		if c.New == c.Old || !plausible || !s.measure(ctx, g, &smaller) || g.left(smaller.After) > 0 {
			return
		}
		*step = smaller
	}
}

func (s *Step) describe(g *goal) {
	var parts []string
	for _, c := range s.Changes {
		parts = append(parts, fmt.Sprintf("%s from %d to %d", c.Name, c.Old, c.New))
	}
	if len(parts) > 0 {
		s.Action = english.Pick(s.Changes[0].New > s.Changes[0].Old, "Raise ", "Lower ") + english.Join(parts, "and") + "."
	}
	for _, f := range s.Figures {
		s.Action = cmp.Or(f.says, fmt.Sprintf("Change %s from %s to %s", f.Name, brief(f.Old), brief(f.New))) + "."
	}
	s.Effect = fmt.Sprintf("That takes %s from %s to %s", g.Label(), g.Gauge.Format(s.Before), g.Gauge.Format(s.After))
	if g.Gauge.Played() {
		s.Effect += fmt.Sprintf(", give or take %s, with %d players", g.Gauge.Format(2*s.Error), s.Players)
	}
	s.Effect += fmt.Sprintf("; a warning begins at %s.", g.Gauge.Format(g.Limit))
	s.Changes, s.Figures = append([]Change{}, s.Changes...), append([]Figure{}, s.Figures...)
	for _, value := range []*float64{&s.Before, &s.After, &s.Error} {
		*value = math.Round(*value*1e4) / 1e4
	}
}

// brief writes a value as JSON, cut short if it is long.
func brief(value any) string {
	const most = 70
	data, _ := json.Marshal(value) // it holds numbers and nodes only
	text := []rune(strings.NewReplacer(",", ", ", ":", ": ").Replace(string(data)))
	if len(text) > most {
		return string(text[:most]) + "…"
	}
	return string(text)
}

// goalsFor returns a goal for each flaw, at the player count where it is gravest. Those of the
// board come first: they cost no games, and are often the cause of the others.
func goalsFor(warnings []verdict.Flaw) []*goal {
	warnings = slices.Clone(warnings)
	slices.SortStableFunc(warnings, func(a, b verdict.Flaw) int {
		return cmp.Or(oneIf(a.Gauge.Played())-oneIf(b.Gauge.Played()), cmp.Compare(b.Gravity(), a.Gravity()))
	})
	var goals []*goal
	for _, f := range warnings {
		if !slices.ContainsFunc(goals, func(g *goal) bool { return g.Same(f) }) {
			goals = append(goals, newGoal(f))
		}
	}
	return goals
}
