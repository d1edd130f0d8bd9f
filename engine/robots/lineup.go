package robots

import (
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/sim"
)

// botName is what robots' wins are counted under.
const botName = "robot"

// drawn marks a slot of a hand that is filled anew for each game.
const drawn = -1

// Lineup seats a robot for each entry of named, and some bots in the other seats
// as [sim.Rotation] does. An entry lists the ids of the tiles that its robot must
// have; the rest are drawn for each game, and no two robots draw the same tile.
// Everyone moves on by one seat with each game.
func (set *Set) Lineup(named [][]string, botNames []string, players int) (sim.Lineup, error) {
	if len(named) >= players {
		return nil, fmt.Errorf("%d robots leave no seat for the players who run them in a game of %d", len(named), players)
	}
	l := &lineup{robots: make([]robot, len(named)), people: make([]sim.Player, players-len(named)), seats: make([]engine.Seat, players)}
	var err error
	l.rotation, err = sim.Rotation(botNames, len(l.people))
	if err != nil {
		return nil, err
	}
	l.tiles, err = set.decode()
	if err != nil {
		return nil, err
	}
	for slot, pile := range set.piles {
		for i := range pile {
			if slot != 0 || len(named) == 1 || !l.tiles.firstCity[i].Alone {
				l.piles[slot] = append(l.piles[slot], i)
			}
		}
	}
	for _, ids := range named {
		h, err := set.hand(ids, l.piles)
		if err != nil {
			return nil, err
		}
		l.fixed = append(l.fixed, h)
	}
	l.hands = slices.Clone(l.fixed)
	return l, nil
}

// hand reads the tiles named for one robot, which must be among those in the piles.
func (set *Set) hand(ids []string, piles [len(slots)][]int) (hand, error) {
	h := hand{drawn, drawn, drawn, drawn, drawn}
	for _, id := range ids {
		slot, index, err := set.find(id)
		switch {
		case err != nil:
			return h, err
		case h[slot] != drawn:
			return h, fmt.Errorf("a robot has one %s tile, and both %q and %q are such", slots[slot], set.piles[slot][h[slot]].id, id)
		case !slices.Contains(piles[slot], index):
			return h, fmt.Errorf("the tile %q is not used with two or more robots", id)
		}
		h[slot] = index
	}
	if len(piles[0]) == 0 {
		return h, fmt.Errorf("no %s tile is left for a game with two or more robots", slots[0])
	}
	return h, nil
}

type lineup struct {
	tiles decoded
	// piles holds the tiles that may be drawn.
	piles        [len(slots)][]int
	fixed, hands []hand
	robots       []robot
	rotation     sim.Lineup
	people       []sim.Player
	seats        []engine.Seat
	left         []int
}

func (l *lineup) Seat(game int, setup *engine.Setup, players []sim.Player) {
	// A stream of its own keeps the tiles unrelated to the deck, which has the same seed.
	l.draw(engine.Rand(sim.GameSeed(setup.Seed, 0)))
	l.rotation.Seat(game/len(players), setup, l.people)
	clear(l.seats)
	var table company
	for i, person := range l.people {
		seat := (len(l.robots) + i + game) % len(players)
		players[seat], table.people = person, table.people|1<<seat
		if person.Name == bots.Random {
			table.careless |= 1 << seat
		}
	}
	for i := range l.robots {
		seat, r := (i+game)%len(players), &l.robots[i]
		r.program, r.company = l.tiles.program(l.hands[i]), table
		players[seat], l.seats[seat] = sim.Player{Name: botName, Bot: r}, r.seat()
		l.seats[seat].Name = botName
	}
	setup.Seats = l.seats
}

// draw fills the open slots of every hand. Only a pile that runs out gives a tile twice.
func (l *lineup) draw(rng engine.Rand) {
	copy(l.hands, l.fixed)
	for slot, pile := range l.piles {
		for i := range l.hands {
			if l.hands[i][slot] != drawn {
				continue
			}
			l.left = slices.DeleteFunc(append(l.left[:0], pile...), func(index int) bool {
				return slices.ContainsFunc(l.hands, func(h hand) bool { return h[slot] == index })
			})
			if len(l.left) == 0 {
				l.left = append(l.left, pile...)
			}
			l.hands[i][slot] = l.left[rng.IntN(len(l.left))]
		}
	}
}
