package balance

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/board/route"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/internal/board/verdict"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// study is the games of one map, and the report that is drawn from them.
type study struct {
	// whole prices the whole board as a game begins.
	whole *route.Network
	rules *engine.Ruleset
	board *maps.Map
	// games is by number, and finished points at those that count.
	games    []game
	finished []*game
	sums
	report *Report
	// judgement is nil for a published map.
	judgement *verdict.Judgement
}

func newStudy(ctx context.Context, v *maps.Variant, o Options, played func(int)) (*study, error) {
	rules, diags := engine.CompileFor(v, o.Players)
	if rules == nil {
		return nil, schema.Invalid(diags)
	}
	whole, err := route.New(v, o.Players, nil)
	if err != nil {
		return nil, err
	}
	o, err = o.schooled(ctx, v)
	if err != nil {
		return nil, err
	}
	s := &study{rules: rules, whole: whole, board: v.Map, sums: newSums(v.Map)}
	result, err := s.play(ctx, o, played)
	if err != nil {
		return nil, err
	}
	failures := []schema.Diagnostic{}
	if result.Failed > 0 {
		failures, err = explainFailures(ctx, o.job(v))
		if err != nil {
			return nil, err
		}
	}
	if len(s.finished) == 0 {
		return nil, cmp.Or(schema.Refuse(failures), fmt.Errorf("no game of %s reached its end, so there is nothing to measure; seat a bot that plays to win", v.Map.ID))
	}
	s.report = &Report{Board: v.Map, Building: rules.Rules().Building, Diagnostics: failures, Caveats: caveats(), Setting: Setting{
		Map: v.Map.ID, Name: cmp.Or(v.Map.Name, v.Map.ID), With: []string{}, Players: o.Players, Bots: o.Bots, Seed: o.Seed,
		Zone: append([]string{}, o.Zone...), Games: result.Games, Finished: len(s.finished),
	}}
	for _, e := range v.Expansions {
		s.report.With = append(s.report.With, e.ID)
	}
	s.rateStarts()
	s.countRounds()
	s.traceFuels()
	s.countPlants()
	if err := s.readGraph(ctx); err != nil {
		return nil, err
	}
	s.report.Figures = s.figures()
	return s, ctx.Err()
}

func (s *study) play(ctx context.Context, o Options, played func(int)) (sim.Result, error) {
	config, err := o.job(s.rules.Rules().Variant).ConfigFor(ctx, s.rules)
	if err != nil {
		return sim.Result{}, err
	}
	config.Progress, s.games = played, make([]game, o.Games)
	var watchers []*watcher
	config.Watch = func() sim.Watcher {
		w := &watcher{sums: newSums(s.board), games: s.games, bots: o.Bots, zones: map[string]*maps.Zone{}}
		watchers = append(watchers, w)
		return w
	}
	result, err := sim.Run(ctx, s.rules, config)
	if err != nil {
		return result, err
	}
	for _, w := range watchers {
		s.add(&w.sums)
	}
	for i := range s.games {
		if s.games[i].rounds > 0 {
			s.finished = append(s.finished, &s.games[i])
		}
	}
	return result, nil
}

// explainFailures plays a run again as simulate does, which points at the cause and saves a replay.
func explainFailures(ctx context.Context, job simulate.Job) ([]schema.Diagnostic, error) {
	out, err := job.Run(ctx)
	return slices.DeleteFunc(out.Diagnostics, func(d schema.Diagnostic) bool { return d.Severity != schema.Error }), err
}

func (s *study) countRounds() {
	var rounds []Round
	for _, g := range s.finished {
		for len(rounds) < int(g.rounds) {
			rounds = append(rounds, Round{Round: len(rounds) + 1})
		}
		rounds[g.rounds-1].End++
		if g.step2 > 0 {
			rounds[g.step2-1].Step2++
		}
		if g.step3 > 0 {
			rounds[g.step3-1].Step3++
		}
	}
	s.report.Rounds = rounds
}

// traded lists the fuels that were on sale at some time.
func (s *study) traded() []int {
	var fuels []int
	for fuel := range s.rules.Fuels() {
		if slices.ContainsFunc(s.fuel[:], func(round [maps.MaxFuels]fuelSum) bool { return round[fuel].priced > 0 }) {
			fuels = append(fuels, fuel)
		}
	}
	return fuels
}

func (s *study) traceFuels() {
	s.report.Fuels = []Fuel{}
	for _, i := range s.traded() {
		kind := s.rules.Rules().Fuels[i]
		fuel := Fuel{ID: kind.ID, Name: cmp.Or(kind.Name, kind.ID)}
		for round := range s.fuel {
			sum := s.fuel[round][i]
			if sum.rounds == 0 {
				continue
			}
			entry := FuelRound{Round: round, Games: int(sum.rounds), SoldOut: tidy(ratio(sum.soldOut, sum.rounds))}
			if sum.priced > 0 {
				entry.Price = new(tidy(ratio(sum.price, sum.priced)))
			}
			fuel.Rounds = append(fuel.Rounds, entry)
		}
		s.report.Fuels = append(s.report.Fuels, fuel)
	}
}

// dealtPlants lists the cards that came into the market.
func (s *study) dealtPlants() []int {
	var ids []int
	for id, p := range s.rules.Plants() {
		if p.Card != nil && s.seen.has(id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// plantName is a card's number, after its deck if another card that was dealt has that number.
func (s *study) plantName(id int) string {
	all := s.rules.Plants()
	name := strconv.Itoa(all[id].Number)
	if slices.ContainsFunc(s.dealtPlants(), func(other int) bool { return other != id && all[other].Number == all[id].Number }) {
		return all[id].Card.Deck + "/" + name
	}
	return name
}

func (s *study) countPlants() {
	s.report.Plants = []Plant{}
	for _, id := range s.dealtPlants() {
		card := s.rules.Plants()[id].Card
		p := Plant{Name: s.plantName(id), Fuels: []string{}, Input: card.Input, Output: card.Output}
		for _, fuel := range card.Fuels {
			p.Fuels = append(p.Fuels, s.rules.Rules().Fuels[fuel].ID)
		}
		for _, g := range s.finished {
			p.Offered += count(g.offered.has(id))
			p.Bought += count(g.bought.has(id))
		}
		p.Share = wilson(p.Bought, p.Offered)
		s.report.Plants = append(s.report.Plants, p)
	}
}

func caveats() []string {
	return []string{
		"Bots do not bluff, bargain, hold grudges or gang up on the leader. People do, which can even out an edge.",
		"Bots learn where to start on this map, but nothing else about it. People also learn its plants, its fuels and each other.",
		"A start's win rate also reflects when bots pick it. What it is worth to a player who is sent there does not.",
		"A plant that bots pass over may suit a plan that they do not have, and people may hoard a fuel that bots leave on the market.",
		"Players choose their zone. Unless you name one, it is dealt at random here.",
		"Rounds are not minutes, and no figure says whether a map is fun. Use the findings to choose what to watch for at the table.",
	}
}
