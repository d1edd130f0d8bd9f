// Package table holds a game of the board game that people play: its deal, its moves and their story,
// with undo, and bots for any seat. The terminal and the studio are two fronts on it.
package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/board/narrate"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// MostMoves is the length at which a game is refused further moves. It is enough for one that the engine gives up.
const MostMoves = 50_000

// Deal says how a new game starts.
type Deal struct {
	// Players is 0 for the count nearest to four that the map and the zone allow.
	Players int `json:"players"`
	// Seed deals what the first game of a simulation with that seed is dealt.
	Seed uint64 `json:"seed"`
	// Zone names regions. If it is empty they are drawn.
	Zone []string `json:"zone"`
	// Robots lists the players, from 1, that are robots with drawn tiles.
	Robots []int `json:"robots"`
	Carried
}

// Carried is the cards that a campaign takes from one game to the next.
type Carried struct {
	Revealed []string `json:"revealed"`
	Retired  []string `json:"retired"`
}

// Game is a game with its past. It is not safe for concurrent use.
type Game struct {
	rules *engine.Ruleset
	setup engine.Setup
	// robots has the player of each seat that was dealt a robot's tiles.
	robots   map[int]sim.Player
	recorder *replay.Recorder
	narrator *narrate.Narrator
	moves    []engine.Move
	// log has the setup, then an entry for each move.
	log []narrate.Entry
}

// New deals a game.
func New(v *maps.Variant, deal Deal) (*Game, error) {
	counts, err := simulate.Job{Variant: v, Zone: deal.Zone}.Counts(deal.Players)
	if err != nil {
		return nil, err
	}
	rules, diags := engine.CompileFor(v, simulate.UsualCount(counts))
	if rules == nil {
		return nil, schema.Invalid(diags)
	}
	g := &Game{rules: rules}
	g.setup = engine.Setup{Seed: sim.GameSeed(deal.Seed, 0), Revealed: deal.Revealed, Retired: deal.Retired}
	if len(deal.Zone) > 0 {
		zone, err := simulate.ZoneOf(rules.Rules(), deal.Zone)
		if err != nil {
			return nil, err
		}
		g.setup.Zone = &zone
	}
	if g.robots, g.setup.Seats, err = g.dealRobots(deal.Robots); err != nil {
		return nil, err
	}
	return g, g.begin()
}

// Resume takes up a replay, which must fit its schema, as far as it plays. The diagnostics say why that is
// not to its end. The game draws what the replay drew for as long as it can, and then goes on by luck.
func Resume(ctx context.Context, doc *schema.Document, opts replay.Options) (*Game, []schema.Diagnostic, error) {
	g := &Game{}
	var moves []string
	opts.Dealt = func(setup engine.Setup) { g.setup = setup }
	opts.Visit = func(move string, _ *engine.State) { moves = append(moves, move) }
	end, diags := replay.Play(ctx, doc, opts)
	if end == nil || ctx.Err() != nil {
		return nil, diags, cmp.Or[error](ctx.Err(), schema.Invalid(diags))
	}
	g.rules, g.setup.Follow.Loose = end.Ruleset(), true
	g.setup.Seed, _ = strconv.ParseUint(doc.Root.Get("seed").Str(), 10, 64) // without one, any luck will do
	g.findRobots()
	if err := g.begin(); err != nil {
		return nil, diags, err
	}
	return g, diags, g.Follow(moves[1:])
}

func (g *Game) begin() error {
	if err := g.rebuild(); err != nil {
		return err
	}
	g.log = []narrate.Entry{g.narrator.Opening()}
	return nil
}

// rebuild plays the moves again from the deal.
func (g *Game) rebuild() (err error) {
	if g.recorder, err = replay.NewRecorder(g.rules, g.setup); err != nil {
		return err
	}
	for _, m := range g.moves {
		if err := g.recorder.Apply(m); err != nil {
			return err
		}
	}
	g.narrator = narrate.Follow(g.State())
	return nil
}

// State returns the game as it stands. Make its moves through [Game.Play].
func (g *Game) State() *engine.State { return g.recorder.State() }

// Moves returns how many have been made.
func (g *Game) Moves() int { return len(g.moves) }

// Log returns the story so far: the setup, then an entry for each move.
func (g *Game) Log() []narrate.Entry { return g.log }

// Rewind takes back all but the first few moves.
func (g *Game) Rewind(keep int) {
	if keep < len(g.moves) {
		g.moves, g.log = g.moves[:keep], slices.Clip(g.log[:keep+1])
		_ = g.rebuild() // it has played these moves from this deal before
	}
}

// Follow makes the game's moves the given ones, up to the first that is refused.
func (g *Game) Follow(moves []string) error {
	same := 0
	for same < min(len(moves), len(g.moves)) && moves[same] == g.log[same+1].Move {
		same++
	}
	g.Rewind(same)
	for _, move := range moves[same:] {
		if err := g.Play(move); err != nil {
			return fmt.Errorf("move %d, %q, is refused: %w", len(g.moves)+1, move, err)
		}
	}
	return nil
}

// Play makes a move that is written as in a replay. The player's number may be left out.
// A move that is refused changes nothing.
func (g *Game) Play(text string) error {
	s := g.State()
	text = strings.TrimSpace(text)
	switch {
	case s.Over():
		return errors.New("the game is over")
	case text == "":
		return errors.New("the line is empty, and a move was expected")
	case text[0] < '0' || text[0] > '9':
		text = fmt.Sprintf("%d %s", s.Turn()+1, text)
	}
	seat, m, err := s.ParseMove(text)
	if err != nil {
		return err
	}
	if seat != s.Turn() {
		return fmt.Errorf("it is player %d's turn", s.Turn()+1)
	}
	return g.apply(m)
}

func (g *Game) apply(m engine.Move) error {
	if why := refusal(g.State(), m); why != "" {
		return errors.New(why)
	}
	if len(g.moves) >= MostMoves {
		return fmt.Errorf("the game has had %d moves, which is the most that a table holds", MostMoves)
	}
	entry, err := g.narrator.Tell(m, g.recorder.Apply)
	if err == nil {
		g.moves, g.log = append(g.moves, m), append(g.log, entry)
	}
	return err
}

// refusal says why a move is not legal, with the author's own words for a rule that forbids it. It is empty for a legal one.
func refusal(s *engine.State, m engine.Move) string {
	if s.Legal(m) {
		return ""
	}
	why, id := s.Apply(m).Error(), s.RefusingRule(m) // an illegal move changes nothing
	if id != "" && m.Kind == engine.MoveChoose {
		return fmt.Sprintf("%s (the rule %q)", why, id)
	}
	for _, rule := range s.Ruleset().Rules().Modifiers {
		if rule.ID == id && rule.Description != "" {
			return why + ": " + strings.TrimSuffix(rule.Description, ".")
		}
	}
	return why
}

// Replay writes the game so far as a replay that is to be saved in a folder, and returns its id too.
// Unlike a [View], it holds the order of the stack.
func (g *Game) Replay(folder string) (id string, document []byte, err error) {
	v := g.rules.Rules().Variant
	job := simulate.Job{Variant: v, With: simulate.AskedFor(v), Folder: folder}
	header := job.Header(g.rules.Players(), g.setup.Seed)
	document, err = g.recorder.Marshal(header)
	return header.ID, document, err
}
