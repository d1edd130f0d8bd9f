package sim

import (
	"math"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/schema"
)

// mostFailures is how many failures a result describes; it counts them all.
const mostFailures = 3

// Result sums up a run.
type Result struct {
	Map     string `json:"map"`
	Players int    `json:"players"`
	// Games were played, and Finished of them ended by the map's own end condition.
	Games    int `json:"games"`
	Finished int `json:"finished"`
	// RoundsMean is the mean length of the finished games, to two decimals.
	RoundsMean float64        `json:"rounds_mean"`
	WinsByBot  map[string]int `json:"wins_by_bot"`
	// Failed counts the games that went wrong, and Failures describes the first few.
	// A game of random bots alone that merely runs out of rounds is not among them.
	Failed   int       `json:"failed"`
	Failures []Failure `json:"failures"`
	// Mechanics lists the rules that are not the base game's.
	Mechanics []MechanicUse `json:"mechanics"`
}

// MechanicUse says how often a rule had an effect, and in how many games.
type MechanicUse struct {
	ID    string       `json:"id"`
	Fired int          `json:"fired"`
	Games int          `json:"games"`
	Node  *schema.Node `json:"-"`
}

// tally holds only sums and a smallest few, so the order of games cannot show in it.
type tally struct {
	games, finished, rounds, failed int
	wins                            map[string]int
	failures                        []Failure
	// own indexes the ruleset's mechanics that uses counts.
	own  []int
	uses []MechanicUse
}

func newTally(rules *engine.Ruleset) *tally {
	t := &tally{wins: map[string]int{}, failures: []Failure{}, uses: []MechanicUse{}}
	for i, m := range rules.Mechanics() {
		if m.Own {
			t.own, t.uses = append(t.own, i), append(t.uses, MechanicUse{ID: m.ID, Node: m.Node})
		}
	}
	return t
}

func (t *tally) count(s *engine.State, players []Player) {
	t.games++
	if s.Ruleset() == nil {
		return // the setup was refused
	}
	winner := s.Winner()
	if winner != engine.None {
		t.finished++
		t.rounds += s.Round()
	}
	for seat, p := range players {
		t.wins[p.Name] += oneIf(seat == winner) // a bot that never wins is listed too
	}
	for i, mechanic := range t.own {
		fired := s.Fired(mechanic)
		t.uses[i].Fired += fired
		t.uses[i].Games += oneIf(fired > 0)
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// fail relies on each worker meeting its games in rising order.
func (t *tally) fail(f Failure) {
	t.failed++
	if len(t.failures) < mostFailures {
		t.failures = append(t.failures, f)
	}
}

func (t *tally) add(other *tally) {
	t.games += other.games
	t.finished += other.finished
	t.rounds += other.rounds
	t.failed += other.failed
	for name, wins := range other.wins {
		t.wins[name] += wins
	}
	for i, use := range other.uses {
		t.uses[i].Fired += use.Fired
		t.uses[i].Games += use.Games
	}
	t.failures = append(t.failures, other.failures...)
	slices.SortFunc(t.failures, func(a, b Failure) int { return a.Game - b.Game })
	t.failures = t.failures[:min(len(t.failures), mostFailures)]
}

func (t *tally) result(rules *engine.Ruleset) Result {
	return Result{
		Map: rules.Map().ID, Players: rules.Players(), Games: t.games, Finished: t.finished,
		RoundsMean: math.Round(100*float64(t.rounds)/float64(max(1, t.finished))) / 100,
		WinsByBot:  t.wins, Failed: t.failed, Failures: t.failures, Mechanics: t.uses,
	}
}
