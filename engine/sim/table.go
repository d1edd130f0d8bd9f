package sim

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/schema"
)

// mostMovesInAPhase is far above what the dearest auction takes, and stops a
// bot and a rule that keep each other busy for ever.
const mostMovesInAPhase = 1 << 20

// Player is who sits in a seat.
type Player struct {
	// Name is what its wins are counted under.
	Name string
	Bot  bots.Bot
}

// Lineup seats the players of each game. Each worker has its own, so it need not
// be safe for concurrent use, but it must seat a game the same way whenever it is asked.
type Lineup interface {
	// Seat fills in players, which has an entry for each seat, for a game counted
	// from 0. It may add to the setup, which holds the game's seed.
	Seat(game int, setup *engine.Setup, players []Player)
}

// Rotation returns the lineup of some bots, of which the last fills the seats
// that are left. They move on by one seat with each game.
func Rotation(names []string, players int) (Lineup, error) {
	if len(names) > players {
		return nil, fmt.Errorf("%d bots do not fit in a game of %d players", len(names), players)
	}
	r := make(rotation, players)
	for i := range r {
		r[i].Name = bots.Greedy
		if len(names) > 0 {
			r[i].Name = names[min(i, len(names)-1)]
		}
		var err error
		r[i].Bot, err = bots.New(r[i].Name)
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

type rotation []Player

func (r rotation) Seat(game int, _ *engine.Setup, players []Player) {
	for i, p := range r {
		players[(i+game)%len(r)] = p
	}
}

// Watcher follows the games of one worker. It must not change or keep a state.
type Watcher interface {
	// Start is called before a game's first move.
	Start(game int, s *engine.State, players []Player)
	// Move is called just before a move is made.
	Move(s *engine.State, m engine.Move)
	// End is called when the game has stopped, at its end or not.
	End(s *engine.State)
}

// table is where one worker plays its games, one after another, without allocating.
type table struct {
	rules   *engine.Ruleset
	seed    uint64
	lineup  Lineup
	watcher Watcher
	players []Player
	setup   engine.Setup
	state   engine.State
}

func newTable(rules *engine.Ruleset, c Config) (*table, error) {
	t := &table{rules: rules, seed: c.Seed, players: make([]Player, rules.Players())}
	var err error
	if c.Lineup != nil {
		t.lineup, err = c.Lineup()
	} else {
		t.lineup, err = Rotation(c.Bots, rules.Players())
	}
	return t, err
}

// GameSeed returns the seed of a run's game, counted from 0.
func GameSeed(runSeed uint64, game int) uint64 {
	run := engine.Rand(runSeed)
	own := engine.Rand(run.Uint64() + uint64(game))
	return own.Uint64()
}

// seat readies the setup and the players of a game.
func (t *table) seat(game int) {
	t.setup = engine.Setup{Seed: GameSeed(t.seed, game)}
	t.lineup.Seat(game, &t.setup, t.players)
	// The bots' luck must not be the deck's.
	luck := engine.Rand(^t.setup.Seed)
	for _, p := range t.players {
		p.Bot.Start(luck.Uint64())
	}
}

// play plays a game as far as it goes, and returns why it did not reach its end.
func (t *table) play(game int) error {
	t.seat(game)
	if err := t.state.Reset(t.rules, t.setup); err != nil {
		return err
	}
	if t.watcher == nil {
		return t.drive(&t.state, nil)
	}
	t.watcher.Start(game, &t.state, t.players)
	defer t.watcher.End(&t.state)
	return t.drive(&t.state, func(m engine.Move) error {
		t.watcher.Move(&t.state, m)
		return t.state.Apply(m)
	})
}

// drive asks the bots for moves and checks the invariants after every phase. The
// moves go through apply if it is given.
func (t *table) drive(s *engine.State, apply func(engine.Move) error) (err error) {
	for err == nil && !s.Over() {
		if err := s.CheckInvariants(); err != nil {
			return err
		}
		err = t.playPhase(s, apply)
	}
	// A broken invariant is the likelier cause of whatever else went wrong.
	if broken := s.CheckInvariants(); broken != nil || err != nil {
		return cmp.Or(broken, err)
	}
	return s.Err()
}

// playPhase plays until another phase begins or the game stops.
func (t *table) playPhase(s *engine.State, apply func(engine.Move) error) (err error) {
	phase := s.PhaseCount()
	for range mostMovesInAPhase {
		if m := t.players[s.Turn()].Bot.Move(s); apply == nil {
			err = s.Apply(m)
		} else {
			err = apply(m)
		}
		if err != nil {
			return fmt.Errorf("the bot %s made an illegal move: %w", t.players[s.Turn()].Name, err)
		}
		if s.PhaseCount() != phase || s.Over() {
			return nil
		}
	}
	return fmt.Errorf("progress: the %s phase of round %d does not end", s.Phase(), s.Round())
}

// aimless reports whether a game was given up only because nobody was trying to end it.
func (t *table) aimless(err error) bool {
	_, stalled := errors.AsType[*engine.Stall](err)
	trying := slices.ContainsFunc(t.players, func(p Player) bool { return p.Name != bots.Random })
	return stalled && !trying && t.state.Round() >= engine.MaxRounds
}

// Record plays one game of a run again, counted from 0, and returns it written
// down as far as it goes.
func Record(rules *engine.Ruleset, c Config, game int, header replay.Header) ([]byte, error) {
	t, err := newTable(rules, c)
	if err != nil {
		return nil, err
	}
	t.seat(game)
	recorder, err := replay.NewRecorder(rules, t.setup)
	if err != nil {
		return nil, err
	}
	_ = t.drive(recorder.State(), recorder.Apply) // a game that fails is just what is wanted
	return recorder.Marshal(header)
}

// failure describes a game that went wrong.
func (t *table) failure(game int, err error) Failure {
	f := Failure{Game: game, Seed: t.setup.Seed, Round: t.state.Round(), Cause: err.Error()}
	if stall, ok := errors.AsType[*engine.Stall](err); ok {
		f.Stalled, f.Node = true, stall.Node
	}
	return f
}

// Failure is a game that broke an invariant, or that could not be brought to its end.
type Failure struct {
	// Game counts from 0, and Seed is that game's own.
	Game  int    `json:"game"`
	Seed  uint64 `json:"seed,string"`
	Round int    `json:"round"`
	Cause string `json:"cause"`
	// Stalled is set if the rules are at fault, and Node is then the one to look at, if it is known.
	Stalled bool         `json:"stalled"`
	Node    *schema.Node `json:"-"`
	// Replay is for whoever saves the game to say where; see [Record].
	Replay string `json:"replay,omitempty"`
}
