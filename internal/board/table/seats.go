package table

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/robots"
	"github.com/gridwright/gridwright/engine/sim"
)

// Who can sit in a seat, beside the bots of [bots.Names].
const (
	Person = "person"
	// Robot is for a seat that was dealt a robot's tiles.
	Robot = "robot"
)

// Seats says who plays each seat. It can change at any move.
type Seats []string

// Seated returns the seats of a game in which some players, from 1, are people. The robots keep their
// seats, and the named bots take the others in turn, the last of them all that are left.
func (g *Game) Seated(people []int, names []string) (Seats, error) {
	seats := make(Seats, g.rules.Players())
	for _, player := range people {
		if player < 1 || player > len(seats) {
			return nil, fmt.Errorf("there is no player %d in a game of %d", player, len(seats))
		}
		seats[player-1] = Person
	}
	next := 0
	for seat := range seats {
		_, isRobot := g.robots[seat]
		switch {
		case seats[seat] != "":
		case isRobot:
			seats[seat] = Robot
		default:
			seats[seat] = names[min(next, len(names)-1)]
			next++
		}
	}
	if len(names) > max(next, 1) {
		return nil, fmt.Errorf("%d bots are named, and the seats that are left take %d", len(names), next)
	}
	return seats, nil
}

// dealRobots draws the tiles of some players, and returns what those make of each seat.
func (g *Game) dealRobots(wanted []int) (map[int]sim.Player, []engine.Seat, error) {
	if len(wanted) == 0 {
		return nil, nil, nil
	}
	tiles := robots.In(g.rules.Rules().Variant)
	if tiles == nil {
		return nil, nil, errors.New("a robot needs its tiles; add the expansion Robots")
	}
	lineup, err := tiles.Lineup(make([][]string, len(wanted)), nil, g.rules.Players())
	if err != nil {
		return nil, nil, err
	}
	// A lineup moves its robots on by one seat with each game.
	for turn := range g.rules.Players() {
		setup, players := engine.Setup{Seed: g.setup.Seed}, make([]sim.Player, g.rules.Players())
		lineup.Seat(turn, &setup, players)
		seated := map[int]sim.Player{}
		for seat, player := range players {
			if player.Name == Robot && slices.Contains(wanted, seat+1) {
				seated[seat] = player
			}
		}
		if len(seated) == len(wanted) {
			return seated, setup.Seats, nil
		}
	}
	return nil, nil, errors.New("the robots must sit next to each other")
}

// findRobots gives a replay's robots their tiles again, if its seed draws tiles that fit their seats.
func (g *Game) findRobots() {
	var wanted []int
	for seat, about := range g.setup.Seats {
		if about.Name == Robot {
			wanted = append(wanted, seat+1)
		}
	}
	seated, seats, err := g.dealRobots(wanted)
	if err == nil && slices.Equal(seats, g.setup.Seats) {
		g.robots = seated
	}
}

// bot readies a player for a seat. Its luck depends on the deal and the number of moves, so undo repeats it.
func (g *Game) bot(name string, seat int) (bot bots.Bot, err error) {
	robot, dealt := g.robots[seat]
	switch {
	case name != Robot:
		bot, err = bots.New(name)
	case dealt:
		bot = robot.Bot
	default:
		err = fmt.Errorf("player %d was dealt no robot's tiles", seat+1)
	}
	if err == nil {
		bot.Start(sim.GameSeed(^g.setup.Seed, len(g.moves)*engine.MaxPlayers+seat))
	}
	return bot, err
}

// Advance lets the bots move until it is a person's turn or the game is over.
func (g *Game) Advance(ctx context.Context, seats Seats) (err error) {
	if len(seats) != g.rules.Players() {
		return fmt.Errorf("%d seats are named, and the game has %d", len(seats), g.rules.Players())
	}
	players := make([]bots.Bot, len(seats))
	for s := g.State(); !s.Over() && seats[s.Turn()] != Person && ctx.Err() == nil; {
		seat := s.Turn()
		if players[seat] == nil {
			if players[seat], err = g.bot(seats[seat], seat); err != nil {
				return err
			}
		}
		if err := g.apply(players[seat].Move(s)); err != nil {
			return fmt.Errorf("the bot %s cannot go on for player %d: %w", seats[seat], seat+1, err)
		}
	}
	return ctx.Err()
}

// Advise returns what a bot would do after some number of moves.
func (g *Game) Advise(name string, at int) (Option, error) {
	s, _ := g.after(at)
	if s.Over() {
		return Option{}, errors.New("the game is over")
	}
	bot, err := g.bot(name, s.Turn())
	if err != nil {
		return Option{}, err
	}
	return optionOf(s, bot.Move(s)), nil
}
