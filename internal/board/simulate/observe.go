package simulate

import (
	"context"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/sim"
)

// played is the games of one player count.
type played struct {
	rules  *engine.Ruleset
	config sim.Config
	result sim.Result
	// seen is set if they were observed.
	seen *observations
}

// play plays the games of some rules, and observes them if the job is a review.
func (j Job) play(ctx context.Context, rules *engine.Ruleset) (*played, error) {
	config, err := j.ConfigFor(ctx, rules)
	if err != nil {
		return nil, err
	}
	p := &played{rules: rules, config: config}
	var observers []*observer
	if j.Review {
		config.Watch = func() sim.Watcher {
			observers = append(observers, &observer{observations: newObservations(rules)})
			return observers[len(observers)-1]
		}
	}
	p.result, err = sim.Run(ctx, rules, config)
	if err != nil || !j.Review {
		return p, err
	}
	p.seen = newObservations(rules)
	for _, o := range observers {
		p.seen.add(o.observations)
	}
	return p, nil
}

// examples counts some games, and keeps what the first of them showed. The order of games cannot show in it.
type examples[T any] struct {
	games, first int
	shown        T
}

func (e *examples[T]) add(other examples[T]) {
	if other.games > 0 && (e.games == 0 || other.first < e.first) {
		e.first, e.shown = other.first, other.shown
	}
	e.games += other.games
}

// observations is what some games have shown.
type observations struct {
	// flawed is by flaw, and the others by expectation and by plant.
	flawed   [len(flaws)]examples[course]
	outcomes []outcomes
	plants   []availability
}

// outcomes is the games that bore an expectation out, and those that did not. Tried counts those that tested it.
type outcomes struct {
	held, failed examples[engine.Verdict]
	tried        int
}

// availability is the games in which a plant was on offer, and those in which a player was allowed to bid on it.
type availability struct {
	offered examples[struct{}]
	allowed int
}

func newObservations(rules *engine.Ruleset) *observations {
	return &observations{
		outcomes: make([]outcomes, len(rules.Rules().Expectations)), plants: make([]availability, len(rules.Plants())),
	}
}

func (o *observations) add(other *observations) {
	for i := range o.flawed {
		o.flawed[i].add(other.flawed[i])
	}
	for i, more := range other.outcomes {
		o.outcomes[i].held.add(more.held)
		o.outcomes[i].failed.add(more.failed)
		o.outcomes[i].tried += more.tried
	}
	for i, more := range other.plants {
		o.plants[i].offered.add(more.offered)
		o.plants[i].allowed += more.allowed
	}
}

// course is how one game went.
type course struct {
	rounds, step, end int
	// built has a bit for each Step that had a building phase.
	built uint8
	// The plant market held opening cards at the first auction, and at later ones from smallest to largest.
	// It grew and shrank so many times from one to the next. While the stack is empty it does not count.
	opening, smallest, largest, grew, shrank int
	// Of the deck's plants, entered were in the market during an auction, and left were still in the stack at the end.
	deck, entered, left int
	// supplied is the winner's cities.
	supplied int
}

// observer is the [sim.Watcher] of one worker.
type observer struct {
	*observations
	course
	game, phases, market int
	// These are by plant.
	inMarket, offered, allowed [1 << 8]bool
}

func (o *observer) Start(game int, _ *engine.State, _ []sim.Player) {
	*o = observer{observations: o.observations, game: game, phases: -1, market: -1}
}

func (o *observer) Move(s *engine.State, _ engine.Move) {
	if s.PhaseCount() != o.phases {
		o.phases = s.PhaseCount()
		o.beginPhase(s)
	}
	if s.Decision() != engine.DecideOffer {
		return
	}
	for _, plant := range s.Market() {
		o.inMarket[plant] = true
	}
	for _, plant := range s.Current() {
		for seat := 0; seat < s.Ruleset().Players() && !o.allowed[plant]; seat++ {
			o.offered[plant], o.allowed[plant] = true, s.MayOwn(seat, plant)
		}
	}
}

func (o *observer) beginPhase(s *engine.State) {
	if s.Phase() == engine.PhaseBuild {
		o.built |= 1 << s.Step()
	}
	size := len(s.Market())
	if s.Phase() != engine.PhaseAuction || s.StackSize() == 0 && size <= o.market {
		return
	}
	switch {
	case o.market < 0:
		o.opening, o.smallest, o.largest = size, size, size
	case size > o.market:
		o.grew++
	case size < o.market:
		o.shrank++
	}
	// The Step 3 card takes two places with it.
	const step3Loss = 2
	o.market, o.largest = size, max(o.largest, size)
	if s.Step() < 3 || size+step3Loss < o.smallest {
		o.smallest = min(o.smallest, size)
	}
}

func (o *observer) End(s *engine.State) {
	for i, v := range s.Verdicts() {
		one := examples[engine.Verdict]{1, o.game, v}
		switch {
		case !v.Counts:
			continue
		case v.Held:
			o.outcomes[i].held.add(one)
		default:
			o.outcomes[i].failed.add(one)
		}
		if v.Tried {
			o.outcomes[i].tried++
		}
	}
	if s.Winner() == engine.None {
		return
	}
	o.rounds, o.step, o.end = s.Round(), s.Step(), s.Limits().End
	o.supplied, o.left = s.Powered(s.Winner()), s.StackSize()
	o.countPlants(s.Ruleset())
	for i, f := range flaws {
		if f.shows(&o.course) {
			o.flawed[i].add(examples[course]{1, o.game, o.course})
		}
	}
}

// countPlants counts namesakes once, since mixed and regional decks play only one of them.
func (o *observer) countPlants(rules *engine.Ruleset) {
	plants := rules.Plants()[:rules.StepCard()]
	for from, to := 0, 0; from < len(plants); from = to {
		for to < len(plants) && plants[to].Number == plants[from].Number {
			to++
		}
		o.deck++
		if slices.Contains(o.inMarket[from:to], true) {
			o.entered++
		}
	}
	for id := range plants {
		if o.offered[id] {
			o.plants[id].offered.add(examples[struct{}]{games: 1, first: o.game})
		}
		if o.allowed[id] {
			o.plants[id].allowed++
		}
	}
}
