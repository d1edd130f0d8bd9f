package bots_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
)

var thinkers = []string{bots.Greedy, bots.Strong, bots.Expert}

func withRules(tb testing.TB, rules string) *engine.Ruleset {
	return gametest.Compile(tb, gametest.Extending(tb, "germany", rules), 4)
}

// watch plays some games, fewer with experts, and shows each move before it is made. It returns their number.
func watch(t *testing.T, name string, rules *engine.Ruleset, games int, see func(*engine.State, engine.Move)) int {
	if name == bots.Expert {
		games = max(1, games/10)
	}
	seats := newTable(t, name, rules.Players())
	for seed := range uint64(games) {
		s, err := rules.NewGame(engine.Setup{Seed: seed})
		require.NoError(t, err)
		for seats.start(seed); !s.Over(); {
			move := seats.move(s)
			see(s, move)
			require.NoError(t, s.Apply(move), name)
		}
		require.NoError(t, s.Err(), name)
	}
	return games
}

// timesChosen returns how often a player makes the choice with an id in a game, on average.
func timesChosen(t *testing.T, name string, rules *engine.Ruleset, id string) float64 {
	made := 0
	games := watch(t, name, rules, 10, func(_ *engine.State, m engine.Move) {
		if m.Kind == engine.MoveChoose && rules.Choice(m.Choice()).ID == id {
			made++
		}
	})
	return ratio(made, games*rules.Players())
}

// loans lends 20 Elektro three times, and has each loan cost something at an event.
func loans(event string, cost int) string {
	return fmt.Sprintf(`{"counters": {"loans": {"for": "player"}},
		"choices": {"borrow": {"phase": "build", "atStart": true, "perGame": 3, "do": [
			{"action": "pay", "who": "player", "amount": 20}, {"action": "set", "counter": "loans", "add": 1}]}},
		%s}`, fmt.Sprintf(event, cost))
}

const (
	interest = `"triggers": {"interest": {"on": "income", "do": [
		{"action": "pay", "who": "player", "amount": {"counter": "loans", "times": -%d}}]}}`
	penalty = `"modifiers": {"penalty": {"of": "score", "add": {"counter": "loans", "times": -%d}}}`
)

func TestBotsTakeACheapLoanAndRefuseARuinousOne(t *testing.T) {
	cheap, dear, dearAtTheEnd := withRules(t, loans(interest, 1)), withRules(t, loans(interest, 25)), withRules(t, loans(penalty, 5))
	for _, name := range thinkers {
		assert.Greater(t, timesChosen(t, name, cheap, "borrow"), 2.5, name)
		// The last round has no payday, so a loan is free then.
		early := 0
		watch(t, name, dear, 10, func(s *engine.State, m engine.Move) {
			if m.Kind == engine.MoveChoose && 3*s.MostCities() < 2*s.Limits().End {
				early++
			}
		})
		assert.Zero(t, early, name)
		assert.Zero(t, timesChosen(t, name, dearAtTheEnd, "borrow"), name)
	}
}

func TestBotsBidMoreForABetterItem(t *testing.T) {
	for _, name := range thinkers[:2] {
		var means []float64
		for _, income := range []int{-5, 2, 10} {
			rules := withRules(t, fmt.Sprintf(`{"stackCards": {"lease": {"minBid": 5, "start": "top"}},
				"modifiers": {"rent": {"of": "income", "if": {"hasItem": "lease"}, "add": %d}}}`, income))
			total, highest := 0, 0
			games := watch(t, name, rules, 10, func(s *engine.State, m engine.Move) {
				if m.Kind == engine.MoveBid && rules.Plant(s.Auction().Plant).Item {
					highest = int(m.Amount)
				} else if s.Decision() != engine.DecideBid {
					total, highest = total+highest, 0
				}
			})
			means = append(means, ratio(total, games))
		}
		t.Log(name, means)
		assert.Zero(t, means[0], "%s leaves a harmful item alone", name)
		assert.Greater(t, means[1], 0.0, name)
		assert.Greater(t, means[2], means[1]+10, name)
	}
}

func TestBotsAnswerAQuestionWithTheBetterChoice(t *testing.T) {
	rules := withRules(t, `{"triggers": {"offer": {"on": "income", "do": [{"action": "ask", "who": "player", "must": true, "choices": {
		"little": {"do": [{"action": "pay", "who": "player", "amount": 1}]},
		"much": {"do": [{"action": "pay", "who": "player", "amount": 15}]},
		"less": {"do": [{"action": "pay", "who": "player", "amount": -5}]}}}]}}}`)
	for _, name := range thinkers {
		assert.Greater(t, timesChosen(t, name, rules, "much"), 6.0, name)
	}
}

func TestBotsMakeAChoiceThatOnlyOpensAnother(t *testing.T) {
	rules := withRules(t, `{"counters": {"permit": {"for": "player"}}, "choices": {
		"apply": {"phase": "fuel", "perGame": 1, "price": 5, "do": [{"action": "set", "counter": "permit", "to": 1}]},
		"collect": {"phase": "build", "if": {"compare": {"amount": {"counter": "permit"}, "min": 1}},
			"do": [{"action": "pay", "who": "player", "amount": 10}]}}}`)
	for _, name := range thinkers[:2] {
		assert.InDelta(t, 1, timesChosen(t, name, rules, "apply"), 0.1, name)
		assert.Greater(t, timesChosen(t, name, rules, "collect"), 5.0, name)
	}
}

func TestBotsHeedAPriceThatChanges(t *testing.T) {
	rules := withRules(t, `{"choices": {"swap": {"phase": "build", "price": {"count": "round", "times": 5},
		"do": [{"action": "pay", "who": "player", "amount": 22}]}}}`)
	for _, name := range thinkers[:2] {
		made := 0
		watch(t, name, rules, 10, func(s *engine.State, m engine.Move) {
			if m.Kind == engine.MoveChoose {
				made++
				assert.Less(t, s.ChoicePrice(m), 35, name)
			}
		})
		assert.Greater(t, made, 100, name)
	}
}

func TestWhatBotsLearnDoesNotDependOnTheWorkers(t *testing.T) {
	play := func(jobs, games int, rules *engine.Ruleset) sim.Result {
		r, err := sim.Run(t.Context(), rules, sim.Config{Games: games, Seed: 3, Jobs: jobs, Bots: thinkers[:2]})
		require.NoError(t, err)
		for i := range r.Mechanics {
			r.Mechanics[i].Node = nil
		}
		return r
	}
	used := withRules(t, loans(interest, 4))
	play(1, 3, used)
	assert.Equal(t, play(1, 48, used), play(4, 48, withRules(t, loans(interest, 4))))
}

func TestBotsHeedAModifierAsTheyWouldThePrintedFigure(t *testing.T) {
	for modifier, printed := range map[string]string{
		`{"of": "plantLimit", "add": 1}`: `{"limits": {"plants": 4}}`,
		`{"of": "income", "set": 70}`:    `{"limits": {"income": [70]}}`,
	} {
		modified := withRules(t, `{"modifiers": {"m": `+modifier+`}}`)
		assert.True(t, assert.ObjectsAreEqual(movesOf(t, bots.Strong, modified), movesOf(t, bots.Strong, withRules(t, printed))), modifier)
	}
}

func TestBotsPreferThePlantsThatModifiersFavour(t *testing.T) {
	const oil = 1
	offers := func(name string, rules *engine.Ruleset) (n int) {
		watch(t, name, rules, 30, func(_ *engine.State, m engine.Move) {
			if m.Kind == engine.MoveOffer && rules.Plant(m.Plant).Fuels == 1<<oil {
				n++
			}
		})
		return n
	}
	for _, name := range thinkers[:2] {
		usual := offers(name, withRules(t, `{}`))
		for _, change := range []string{`"of": "output", "add": -3`, `"of": "input", "add": 3`, `"of": "minBid", "add": 40`, `"of": "mayRun", "allow": false`} {
			rules := withRules(t, `{"modifiers": {"m": {"plants": {"fuel": "oil"}, "if": {"myMoney": {"min": 0}}, `+change+`}}}`)
			assert.Less(t, 3*offers(name, rules), 2*usual, "%s with %s", name, change)
		}
	}
}

// BenchmarkStudy learns what a loan is worth, as a run does once, and plays one game.
func BenchmarkStudy(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		rules, seats := withRules(b, loans(interest, 25)), newTable(b, bots.Greedy, 4)
		b.StartTimer()
		seats.play(b, new(engine.State), rules, 1, unfinished)
	}
}
