package simulate

import (
	"context"
	"errors"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/robots"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/maps"
)

// sampleCampaigns is how many campaigns are played ahead of a run, to give its games their cards.
const sampleCampaigns = 32

// ErrNoRobotTiles is the error for a job that seats robots, though no expansion brings their tiles.
var ErrNoRobotTiles = errors.New("there are no robot tiles in play")

// ConfigFor returns the job's configuration for one player count, with what the
// expansions add to a table. Robots take their seats. Under a campaign's rules
// the games are its first, second and third in turn, so that cards which only
// later games uncover are played too.
func (j Job) ConfigFor(ctx context.Context, rules *engine.Ruleset) (sim.Config, error) {
	c, err := j.seated(rules)
	length := rules.Rules().Campaign.Games
	if err != nil || rules.Rules().Campaign.Deck == "" || length < 2 {
		return c, err
	}
	var starts []cards
	var table cards
	for game := range min(c.Games, sampleCampaigns*length) {
		if game%length == 0 {
			table = cards{}
		}
		starts = append(starts, table)
		if (game+1)%length == 0 {
			continue // no game starts from what the last one leaves
		}
		end, _, err := playOne(ctx, rules, startingWith(c, ^game, table))
		if err != nil {
			return c, err
		}
		table = end.cards
	}
	return withCards(c, starts), nil
}

// seated returns the job's configuration with a lineup.
func (j Job) seated(rules *engine.Ruleset) (sim.Config, error) {
	c, tiles, named := j.Config, robots.In(rules.Rules().Variant), j.Robots
	switch {
	case c.Lineup != nil:
	case tiles == nil && len(named) > 0:
		return c, ErrNoRobotTiles
	case tiles == nil:
		c.Lineup = func() (sim.Lineup, error) { return sim.Rotation(c.Bots, rules.Players()) }
	default:
		if len(named) == 0 {
			named = [][]string{nil}
		}
		c.Lineup = func() (sim.Lineup, error) { return tiles.Lineup(named, c.Bots, rules.Players()) }
	}
	return j.arranged(c, rules)
}

// Seats returns how many seats the job's bots and robots take at the least.
func (j Job) Seats() int {
	seats := max(1, len(j.Config.Bots))
	if robots.In(j.Variant) != nil {
		seats += max(1, len(j.Robots))
	}
	return seats
}

// cards is what a campaign carries from one game to the next.
type cards struct{ revealed, retired []string }

// withCards starts the games of c with each of starts in turn.
func withCards(c sim.Config, starts []cards) sim.Config {
	inner := c.Lineup
	c.Lineup = func() (sim.Lineup, error) {
		lineup, err := inner()
		return carriedOver{lineup, starts}, err
	}
	return c
}

type carriedOver struct {
	sim.Lineup
	starts []cards
}

func (l carriedOver) Seat(game int, setup *engine.Setup, players []sim.Player) {
	l.Lineup.Seat(game, setup, players)
	start := l.starts[game%len(l.starts)]
	setup.Revealed, setup.Retired = start.revealed, start.retired
}

// startingWith returns the configuration of a single game with some cards, whose luck a number sets apart.
func startingWith(c sim.Config, number int, start cards) sim.Config {
	return withCards(sim.Config{Games: 1, Seed: sim.GameSeed(c.Seed, number), Lineup: c.Lineup}, []cards{start})
}

// ending is a [sim.Watcher] that keeps how a game ended.
type ending struct {
	cards
	rounds, winner int
}

func (*ending) Start(int, *engine.State, []sim.Player) {}
func (*ending) Move(*engine.State, engine.Move)        {}

func (e *ending) End(s *engine.State) {
	all := s.Ruleset().Rules().Cards
	passing := func(id string) bool {
		return slices.ContainsFunc(all, func(c maps.Card) bool { return c.ID == id && c.Deck == "" })
	}
	revealed, retired := s.Cards()
	*e = ending{cards{slices.DeleteFunc(revealed, passing), slices.DeleteFunc(retired, passing)}, s.Round(), s.Winner()}
}

func playOne(ctx context.Context, rules *engine.Ruleset, c sim.Config) (ending, sim.Result, error) {
	var end ending
	c.Watch = func() sim.Watcher { return &end }
	result, err := sim.Run(ctx, rules, c)
	return end, result, err
}
