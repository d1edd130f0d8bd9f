package robots_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/robots"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
)

func compile(tb testing.TB, board string, players int) (*engine.Ruleset, *robots.Set) {
	tb.Helper()
	rules := gametest.Builtin(tb, board, players, "robots")
	return rules, robots.In(rules.Rules().Variant)
}

// scene is a moment of a 3-player game on the whole of Germany. The robot is player 1.
type scene struct {
	// tiles replace those of a plain robot.
	tiles       string
	round, step int
	phase       engine.Phase
	// order counts players from 1.
	order []int
	// holdings gives each player's money, then plants, fuel and cities, as words.
	holdings [3]string
	// market is the plant market; its four lowest are current.
	market string
	// script is the other players' moves. When it runs out, they pass.
	script []string
	seed   uint64
}

const plainRobot = "last-choice all-plants normal-production all-cities starts-with-100"

// tilesOf returns the plain robot's tiles, with those of the scene in their place.
func (c scene) tilesOf(set *robots.Set) (ids []string) {
	bySlot := map[string]string{}
	for _, id := range strings.Fields(plainRobot + " " + c.tiles) {
		i := slices.IndexFunc(set.Tiles(), func(t robots.Tile) bool { return t.ID == id })
		bySlot[set.Tiles()[i].Slot] = id
	}
	for _, id := range bySlot {
		ids = append(ids, id)
	}
	return ids
}

func plant(t *testing.T, rules *engine.Ruleset, word string) engine.PlantID {
	id, err := rules.ParsePlant(word, nil)
	require.NoError(t, err)
	return id
}

func holding(t *testing.T, rules *engine.Ruleset, words string) (h engine.Holding) {
	for i, word := range strings.Fields(words) {
		number, notNumber := strconv.Atoi(word)
		fuel := slices.IndexFunc(rules.Rules().Fuels, func(f maps.Fuel) bool { return f.ID == word })
		switch {
		case i == 0:
			h.Money = number
		case notNumber == nil:
			h.Plants = append(h.Plants, plant(t, rules, word))
		case fuel >= 0:
			h.Fuel[fuel]++
		default:
			require.GreaterOrEqual(t, rules.Map().CityIndex(word), 0, word)
			h.Cities = append(h.Cities, rules.Map().CityIndex(word))
		}
	}
	return h
}

// start sets the scene. Without a phase, it is the start of a game.
func (c scene) start(t *testing.T) (*engine.State, []sim.Player) {
	t.Helper()
	rules, set := compile(t, "germany", 3)
	lineup, err := set.Lineup([][]string{c.tilesOf(set)}, nil, 3)
	require.NoError(t, err)
	setup, players := engine.Setup{Seed: c.seed, Zone: &maps.Zone{}, Order: []int{0, 1, 2}}, make([]sim.Player, 3)
	lineup.Seat(0, &setup, players)
	for i := range rules.Map().Regions {
		setup.Zone.Regions = append(setup.Zone.Regions, i)
	}
	for i := range rules.Map().Cities {
		setup.Zone.Cities = append(setup.Zone.Cities, i)
	}
	for i, player := range c.order {
		setup.Order[i] = player - 1
	}
	for _, word := range strings.Fields(c.market) {
		setup.Market = append(setup.Market, plant(t, rules, word))
		setup.Stack = []engine.PlantID{plant(t, rules, "46"), plant(t, rules, "50"), plant(t, rules, "44"), rules.StepCard()}
	}
	if c.phase != engine.PhaseSetup {
		setup.Position = &engine.Position{Round: max(c.round, 2), Step: c.step, Phase: c.phase}
		for _, words := range c.holdings {
			setup.Position.Holdings = append(setup.Position.Holdings, holding(t, rules, words))
		}
	}
	s, err := rules.NewGame(setup)
	require.NoError(t, err)
	for _, p := range players {
		p.Bot.Start(c.seed)
	}
	return s, players
}

// play plays one phase, and returns the robot's moves but for passes.
func (c scene) play(t *testing.T) (string, *engine.State) {
	t.Helper()
	s, players := c.start(t)
	var moves []string
	for phase := s.PhaseCount(); !s.Over() && s.PhaseCount() == phase; {
		move := engine.Pass()
		if s.Turn() == 0 {
			move = players[0].Bot.Move(s)
			if move.Kind != engine.MovePass {
				moves = append(moves, strings.TrimPrefix(s.FormatMove(move), "1 "))
			}
		} else if len(c.script) > 0 && strings.HasPrefix(c.script[0], strconv.Itoa(s.Turn()+1)) {
			var err error
			_, move, err = s.ParseMove(c.script[0])
			require.NoError(t, err)
			c.script = c.script[1:]
		}
		require.NoError(t, s.Apply(move))
	}
	return strings.Join(moves, ", "), s
}
