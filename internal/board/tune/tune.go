// Package tune mends the flaws that package verdict finds, by a few small changes whose effect it measures.
package tune

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/board/route"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/internal/board/verdict"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

const (
	// UsualShare is the percentage of a map's connections that may change, unless the author allows more.
	UsualShare = 35
	// MostAdvice is how many things [Advise] suggests.
	MostAdvice = 5
	// mostPasses is how often the warnings of a fresh trial are mended.
	mostPasses = 4
	// confirmations is how many trials in a row must find the result sound, each on new seeds.
	confirmations = 2
	// tuningTrials and adviceTrials limit the readings that take games.
	tuningTrials, adviceTrials = 90, 20
	// roundsWithin is how near a game must come to the length that was asked for.
	roundsWithin = 0.2
)

// Options says what may change. Dear may name its regions in any way that [route.Regions] knows.
type Options struct {
	verdict.Options
	// Players is the one count to mend, or 0 for all.
	Players int
	// Lock holds connections that keep their cost, as "CITY:CITY", or "CITY" for all of that city's.
	Lock []string
	// Rounds, if not 0, is the mean length to aim at, with four players or the nearest count.
	Rounds float64
	// Fuel lets the refill table and the starting prices change too.
	Fuel bool
	// Share is the percentage of connections that may change; 0 means [UsualShare].
	Share int
	// Status, if set, hears what the work is.
	Status func(doing string)
}

// Result is a tuned map.
type Result struct {
	// After is the verdict on seeds that no change was chosen on.
	Before  verdict.Verdict `json:"before"`
	After   verdict.Verdict `json:"after"`
	Changes []Change        `json:"changes"`
	Figures []Figure        `json:"figures"`
	// Warnings are those that remain, and Advice is what tuning may not do about them itself.
	Warnings []string `json:"warnings"`
	Advice   []Step   `json:"advice"`
	// Rounds is the mean length of a game, if one was aimed at.
	Rounds float64 `json:"rounds,omitempty"`
	// Summary says how it went.
	Summary string `json:"summary"`

	Document *schema.Document `json:"-"`
}

func newSearch(v *maps.Variant, o Options) (*search, error) {
	s := &search{Options: o, draft: draft{base: v}, now: v, trials: tuningTrials}
	s.mostChanges, s.Quick = len(v.Map.Connections)*cmp.Or(o.Share, UsualShare)/100, true
	if s.Status == nil {
		s.Status = func(string) {}
	}
	var err error
	s.Dear, err = RegionIDs(v.Map, o.Dear)
	if err != nil {
		return nil, err
	}
	s.locked, err = lockedConnections(v.Map, o.Lock)
	return s, err
}

// RegionIDs returns the ids of some regions, which may be given by name.
func RegionIDs(board *maps.Map, names []string) ([]string, error) {
	regions, err := route.Regions(board, names)
	var ids []string
	for _, i := range regions {
		ids = append(ids, board.Regions[i].ID)
	}
	return ids, err
}

func lockedConnections(board *maps.Map, locks []string) ([]int, error) {
	var locked []int
	for _, lock := range locks {
		cities, err := route.Cities(board, strings.SplitN(lock, ":", 2))
		if err != nil {
			return nil, fmt.Errorf("cannot lock %q, which should be CITY:CITY or CITY: %w", lock, err)
		}
		before := len(locked)
		for i, c := range board.Connections {
			if !slices.ContainsFunc(cities, func(city int) bool { return city != c.From && city != c.To }) {
				locked = append(locked, i)
			}
		}
		if len(locked) == before {
			return nil, fmt.Errorf("cannot lock %q: %s has no such connection", lock, board.ID)
		}
	}
	return locked, nil
}

// Advise returns the first few things to do about some warnings. Each is measured with those before it done.
func Advise(ctx context.Context, v *maps.Variant, warnings []verdict.Flaw, o verdict.Options) ([]Step, error) {
	s, err := newSearch(v, Options{Options: o, Share: 100})
	if err != nil {
		return nil, err
	}
	return s.advise(ctx, warnings)
}

func (s *search) advise(ctx context.Context, warnings []verdict.Flaw) ([]Step, error) {
	s.advising, s.trials = true, adviceTrials
	steps := []Step{}
	goals := goalsFor(warnings)
	for len(goals) > 0 && len(steps) < MostAdvice {
		g := goals[0]
		step, err := s.advance(ctx, g)
		goals = goals[1:]
		if err != nil {
			return nil, err
		}
		if step == nil {
			continue
		}
		// The goals take turns, but those of play wait for those of the board.
		next := slices.IndexFunc(goals, func(o *goal) bool { return o.Gauge.Played() && !g.Gauge.Played() })
		if next < 0 {
			next = len(goals)
		}
		steps, goals = append(steps, *step), slices.Insert(goals, next, g)
	}
	return steps, nil
}

// outcome is the verdict at all the counts that are tuned.
type outcome struct {
	verdict  verdict.Verdict
	warnings []verdict.Flaw
}

func (s *search) judge(ctx context.Context, counts []int, doing string) (outcome, error) {
	out := outcome{verdict: verdict.Sound}
	for _, players := range counts {
		s.Status(fmt.Sprintf("%s, with %d players", doing, players))
		j, err := verdict.Judge(ctx, s.now, players, s.Options.Options)
		if err != nil {
			return out, err
		}
		out.verdict, out.warnings = verdict.Worse(out.verdict, j.Verdict), append(out.warnings, j.Warnings()...)
	}
	return out, nil
}

// Run tunes a map. It reads no file, and knows nothing of the costs in a map that this one extends.
func Run(ctx context.Context, v *maps.Variant, o Options) (*Result, error) {
	s, err := newSearch(v, o)
	if err != nil {
		return nil, err
	}
	counts, err := simulate.Job{Variant: v, Zone: o.Zone}.Counts(o.Players)
	if err != nil {
		return nil, err
	}
	before, err := s.judge(ctx, counts, "judging the map")
	if err != nil {
		return nil, err
	}
	length := s.lengthGoal(counts)
	after, err := s.improve(ctx, counts, before, length)
	if err != nil {
		return nil, err
	}
	// Changes that mend nothing are not worth making.
	if length == nil && after.verdict == verdict.Flawed && gravity(after) >= gravity(before) {
		s.draft, s.now, after = draft{base: v}, v, before
	}
	return s.result(ctx, before, after, length)
}

func gravity(o outcome) float64 {
	total := 0.0
	for _, g := range goalsFor(o.warnings) {
		total += g.Gravity()
	}
	return total
}

func (s *search) lengthGoal(counts []int) *goal {
	if s.Rounds == 0 {
		return nil
	}
	g := newGoal(verdict.Flaw{Players: simulate.UsualCount(counts)})
	g.Gauge, g.Aim, g.Value, g.within = verdict.Length, s.Rounds, s.Rounds, roundsWithin
	return g
}

// improve mends and judges in turn, each time on new seeds, until the map stays sound or nothing more helps.
func (s *search) improve(ctx context.Context, counts []int, now outcome, length *goal) (outcome, error) {
	for range mostPasses {
		steps := s.steps
		if err := s.mend(ctx, now.warnings, length); err != nil || s.steps == steps {
			return now, err
		}
		for range confirmations {
			s.Seed = sim.GameSeed(s.Seed, 0)
			var err error
			now, err = s.judge(ctx, counts, "confirming on new seeds")
			if err != nil {
				return now, err
			}
			if now.verdict != verdict.Sound {
				break
			}
		}
		if now.verdict == verdict.Sound {
			break
		}
	}
	return now, nil
}

// canMend reports whether anything that may change bears on a flaw.
func (s *search) canMend(f verdict.Flaw) bool {
	_, _, byCosts := costLever(f)
	return byCosts || s.Fuel && (f.Gauge == verdict.FuelPrice || f.Gauge == verdict.FuelBill)
}

func (s *search) mend(ctx context.Context, warnings []verdict.Flaw, length *goal) error {
	goals := goalsFor(warnings)
	// What games show may follow from a flaw that is out of reach, and costs would only paper over it.
	if slices.ContainsFunc(warnings, func(f verdict.Flaw) bool { return !s.canMend(f) && f.Gauge != verdict.Gate }) {
		goals = slices.DeleteFunc(goals, func(g *goal) bool { return g.Gauge.Played() && g.Gauge != verdict.FuelPrice })
	}
	goals = slices.DeleteFunc(goals, func(g *goal) bool { return !s.canMend(g.Flaw) })
	if length != nil {
		goals = append(goals, length)
	}
	for _, g := range goals {
		s.Status("mending " + g.Label())
		for step := new(Step); step != nil; {
			var err error
			step, err = s.advance(ctx, g)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *search) result(ctx context.Context, before, after outcome, length *goal) (*Result, error) {
	r := &Result{
		Before: before.verdict, After: after.verdict, Warnings: []string{},
		Changes: append([]Change{}, s.draft.changes...), Figures: append([]Figure{}, s.draft.figures...),
	}
	for _, g := range goalsFor(after.warnings) {
		r.Warnings = append(r.Warnings, g.Message())
	}
	var err error
	r.Document, err = s.draft.document()
	if err != nil {
		return nil, err
	}
	r.Summary = s.summary(before, after)
	if length != nil {
		reading, err := s.read(ctx, s.now, length)
		if err != nil {
			return nil, err
		}
		r.Rounds = math.Round(reading.Value*100) / 100
		r.Summary += fmt.Sprintf(" A game of %d players lasts %.1f rounds.", length.Players, r.Rounds)
		if math.Abs(r.Rounds-s.Rounds) > 2*roundsWithin {
			r.Summary += fmt.Sprintf(" The changes that are allowed bring it no nearer to %g.", s.Rounds)
		}
	}
	s.Status("looking for other remedies")
	r.Advice, err = s.advise(ctx, after.warnings)
	return r, err
}

func (s *search) summary(before, after outcome) string {
	made := fmt.Sprintf("Changed %d of %s", len(s.draft.changes), english.Count(len(s.now.Map.Connections), "connection"))
	n := len(s.draft.figures)
	if n > 0 {
		made += " and " + english.Count(n, "figure") + " of the fuel market"
	}
	changed := len(s.draft.changes)+len(s.draft.figures) > 0
	switch {
	case after.verdict == verdict.Unsure:
		return english.Pick(changed, made+". ", "") + "The games are too few to say whether the map is sound."
	case !changed && after.verdict == verdict.Sound:
		return "The map is sound already, so nothing was changed."
	case after.verdict == verdict.Sound:
		return fmt.Sprintf("%s. The map was %s, and is sound on seeds that it was not tuned on.", made, before.verdict)
	case slices.ContainsFunc(after.warnings, func(f verdict.Flaw) bool { return !s.canMend(f) }):
		return english.Pick(changed, made+". ", "") + "The map is still flawed, and no change of connection costs will help."
	default:
		return english.Pick(changed, made+". ", "") + fmt.Sprintf(
			"The map is still flawed: no plausible change to at most %d of its unlocked connections mends it.", s.mostChanges)
	}
}
