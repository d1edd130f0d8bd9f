package verdict

import (
	"cmp"
	"context"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

const (
	// UsualGames is the [Options.Games] that the published maps were measured with.
	UsualGames = 10_000
	// batches is how often the habits are brought up to date, in each stage of a trial.
	batches = 6
	// warmUpShare is the part of [Options.Games] that only teaches the first habits.
	warmUpShare = 0.15
)

// judges are the bots that must agree, each with its part of [Options.Games]. The slower one plays fewer.
var judges = [...]struct {
	name  string
	share float64
}{{bots.Greedy, 0.3}, {bots.Strong, 0.1}}

// Options says how a map is tried.
type Options struct {
	// Games scales the number of games at each player count; 0 means [UsualGames].
	Games int
	Seed  uint64
	// Zone and Jobs are as in a [simulate.Job].
	Zone []string
	Jobs int
	// Dear holds the ids of regions that are dear on purpose, which is then no flaw.
	Dear []string
	// Quick leaves out a bot once those before it have cleared the map. That loses notes, and never changes a verdict.
	Quick bool
	// Played, if set, is told of each few games, by any worker.
	Played func(games int)
}

// Planned returns how many games [Judge] plays, unless a reading lies so near its limit that it needs more.
func (o Options) Planned() int {
	games := float64(cmp.Or(o.Games, UsualGames))
	total := int(warmUpShare * games)
	for _, bot := range judges {
		total += int(bot.share * games)
	}
	return total
}

// trial is the games of one map at one player count.
type trial struct {
	Options
	rules *engine.Ruleset
	// free lets every player choose its start.
	free   bool
	habits [len(judges)]*Habits
	tally  [len(judges)]tally
	// runs counts each bot's batches, so that every one has its own seed.
	runs [len(judges)]int
}

func newTrial(v *maps.Variant, players int, o Options) (*trial, error) {
	rules, diags := engine.CompileFor(v, players)
	if rules == nil {
		return nil, schema.Invalid(diags)
	}
	o.Games = cmp.Or(o.Games, UsualGames)
	t := &trial{Options: o, rules: rules}
	for bot := range judges {
		t.habits[bot], t.tally[bot] = newHabits(v.Map), newTally(v.Map)
	}
	return t, nil
}

// Learn returns the habits that greedy bots come to in [Options.Games] games, with nobody sent anywhere.
func Learn(ctx context.Context, v *maps.Variant, players int, o Options) (*Habits, error) {
	t, err := newTrial(v, players, o)
	if err != nil {
		return nil, err
	}
	const stages = 4
	t.free = true
	for stage := 0; stage < stages && err == nil; stage++ {
		err = t.play(ctx, 0, 1.0/stages, t.tally[0])
	}
	return t.habits[0], err
}

// warmUp lets the quickest bot learn where to start, and hands its habits to the others.
func (t *trial) warmUp(ctx context.Context) error {
	err := t.play(ctx, 0, warmUpShare, newTally(t.rules.Map()))
	for _, h := range t.habits[1:] {
		copy(h.weights, t.habits[0].weights)
	}
	return err
}

// measure adds a stage of games to a bot's tally.
func (t *trial) measure(ctx context.Context, bot int) error {
	return t.play(ctx, bot, judges[bot].share, t.tally[bot])
}

// play goes on learning from batch to batch, so that a start is measured against players who answer it.
func (t *trial) play(ctx context.Context, bot int, share float64, total tally) error {
	habits, games := t.habits[bot], int(share*float64(t.Games))
	for batch := range batches {
		t.runs[bot]++
		job := simulate.Job{Variant: t.rules.Rules().Variant, Zone: t.Zone, Config: sim.Config{
			Games: games*(batch+1)/batches - games*batch/batches, Jobs: t.Jobs, Progress: t.Played,
			Seed: sim.GameSeed(t.Seed, -(t.runs[bot]*len(judges) + bot)),
			// A lineup of its own keeps robots out, whose privileges would pass for a seat's.
			Lineup: func() (sim.Lineup, error) {
				lineup, err := sim.Rotation([]string{judges[bot].name}, t.rules.Players())
				return &seating{Lineup: lineup, habits: habits, assigns: !t.free}, err
			},
		}}
		if job.Config.Games == 0 {
			continue
		}
		config, err := job.ConfigFor(ctx, t.rules)
		if err != nil {
			return err
		}
		var watchers []*watcher
		config.Watch = func() sim.Watcher {
			watchers = append(watchers, newWatcher(habits))
			return watchers[len(watchers)-1]
		}
		if _, err := sim.Run(ctx, t.rules, config); err != nil {
			return err
		}
		learned := newLesson(habits)
		for _, w := range watchers {
			total.add(w.tally)
			learned.add(w.lesson)
		}
		habits.learn(learned)
	}
	return nil
}

// readings returns what a bot's games have shown so far.
func (t *trial) readings(bot int) []Reading {
	var list []Reading
	for g, ratios := range t.tally[bot] {
		for i, r := range ratios {
			if r.whole == 0 {
				continue
			}
			reading := Reading{Subject: subjectOf(t.rules, Gauge(g), i), Games: int(r.games)}
			reading.Value, reading.Error = r.estimate()
			list = append(list, reading)
		}
	}
	return list
}
