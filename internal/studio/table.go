package studio

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"net/http"
	"path"
	"slices"
	"sync"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/board/narrate"
	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/internal/board/table"
	"github.com/gridwright/gridwright/internal/board/tabletext"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// outset is what a game at the table starts from: a map and a deal, a replay, or a replay on a given map.
type outset struct {
	setup
	Deal   table.Deal `json:"deal"`
	Replay *source    `json:"replay"`
	// Stamp is the page's name for the sitting. A new one reads the files anew.
	Stamp string `json:"stamp"`
}

// turn is a game as the page holds it, and what is to happen in it.
type turn struct {
	Origin outset `json:"origin"`
	// Moves is null for those of the replay.
	Moves []string `json:"moves"`
	// At is how many of them to show, or null for all. Play and Seats drop the rest.
	At *int `json:"at"`
	// Known is how many entries of the log the page has.
	Known int `json:"known"`

	// Play holds moves to make.
	Play []string `json:"play"`
	// Seats, if given, lets the bots among them move.
	Seats table.Seats `json:"seats"`
	// Advise names a bot to ask.
	Advise string `json:"advise"`
	// Save asks for the replay, which alone shows the stack.
	Save bool `json:"save"`
}

// tableReply is the table after a turn.
type tableReply struct {
	View table.View `json:"view"`
	// Log replaces the page's entries from From on.
	From int             `json:"from"`
	Log  []narrate.Entry `json:"log"`
	// Refused says why not all that was asked for was done.
	Refused string        `json:"refused,omitempty"`
	Advice  *table.Option `json:"advice,omitempty"`
	Replay  *source       `json:"replay,omitempty"`
	// Fixtures is sent to a page that knows nothing yet.
	Fixtures *fixtures `json:"fixtures,omitempty"`
}

// fixtures is what stays the same through a game.
type fixtures struct {
	Board   board        `json:"board"`
	Outline *schema.Node `json:"outline,omitempty"`
	// Rules holds those that are not the base game's.
	Rules *rulesheet.Sheet `json:"rules"`
	// Diagnostics say why a replay ends early.
	Diagnostics []schema.Diagnostic `json:"diagnostics"`
}

// sitting is a game that is kept between requests, only so that a move need not load the map again.
type sitting struct {
	key   [sha256.Size]byte
	game  *table.Game
	diags []schema.Diagnostic
	// recorded holds the moves of its replay.
	recorded []string
}

// sittings holds the games that were played last. One that is in use is taken out.
type sittings struct {
	mu   sync.Mutex
	idle []*sitting
}

func (c *sittings) take(key [sha256.Size]byte) *sitting {
	c.mu.Lock()
	defer c.mu.Unlock()
	i := slices.IndexFunc(c.idle, func(s *sitting) bool { return s.key == key })
	if i < 0 {
		return nil
	}
	found := c.idle[i]
	c.idle = slices.Delete(c.idle, i, i+1)
	return found
}

func (c *sittings) put(s *sitting) {
	const most = 8
	c.mu.Lock()
	defer c.mu.Unlock()
	c.idle = append(c.idle[max(0, len(c.idle)+1-most):], s)
}

func (s *Server) sit(ctx context.Context, from outset) (*sitting, error) {
	text, _ := json.Marshal(from) // it came as JSON
	key := sha256.Sum256(text)
	if kept := s.sittings.take(key); kept != nil {
		return kept, nil
	}
	var variant *maps.Variant
	if from.Path != "" || from.Replay == nil {
		o, err := s.optionsWith(ctx, from.setup)
		if err != nil {
			return nil, err
		}
		if variant, err = gridwright.LoadMap(ctx, o, from.Path); err != nil {
			return nil, err
		}
	}
	if from.Replay == nil {
		game, err := table.New(variant, from.Deal)
		return &sitting{key: key, game: game}, err
	}
	doc, err := from.Replay.open("replay")
	if err != nil {
		return nil, err
	}
	game, diags, err := table.Resume(ctx, doc, replay.Options{Loader: s.loader(), Variant: variant})
	if err != nil {
		return nil, err
	}
	sat := &sitting{key: key, game: game, diags: diags}
	for _, entry := range game.Log()[1:] {
		sat.recorded = append(sat.recorded, entry.Move)
	}
	return sat, nil
}

// playTurn is the one task of the table.
func (s *Server) playTurn(ctx context.Context, t turn, _ progressFunc) (any, error) {
	if t.Known < 0 || t.At != nil && *t.At < 0 {
		return nil, refuse(http.StatusBadRequest, "moves count from 0")
	}
	sat, err := s.sit(ctx, t.Origin)
	if err != nil {
		return nil, err
	}
	defer s.sittings.put(sat)
	if t.Moves == nil {
		t.Moves = sat.recorded
	}
	game := sat.game
	refused := game.Follow(t.Moves)
	at, reply := game.Moves(), tableReply{From: min(t.Known, len(game.Log()))}
	if t.At != nil {
		at = min(at, *t.At)
	}
	if refused == nil && (t.Play != nil || t.Seats != nil) {
		reply.From = min(reply.From, at+1)
		at, refused = t.playOn(ctx, game, at)
	}
	if refused == nil && t.Advise != "" {
		advice, err := game.Advise(t.Advise, at)
		if err != nil {
			return nil, err
		}
		reply.Advice = &advice
	}
	if refused != nil {
		reply.Refused = refused.Error()
	}
	reply.View, reply.Log = game.View(at), game.Log()[reply.From:]
	if t.Known == 0 {
		reply.Fixtures = sat.fixtures()
	}
	if t.Save {
		reply.Replay, err = t.Origin.replayOf(game)
	}
	return reply, err
}

// playOn makes a turn's moves after some of the game's, and returns how many to show.
// If the first is refused, the game keeps its later moves.
func (t turn) playOn(ctx context.Context, game *table.Game, at int) (shown int, refused error) {
	game.Rewind(at)
	for i, move := range t.Play {
		switch err := game.Play(move); {
		case err != nil && i == 0:
			return at, cmp.Or(game.Follow(t.Moves), err)
		case err != nil:
			return game.Moves(), err
		}
	}
	if t.Seats != nil {
		refused = game.Advance(ctx, t.Seats)
	}
	return game.Moves(), refused
}

// replayOf writes a game down as a file beside the one that it started from.
func (o outset) replayOf(game *table.Game) (*source, error) {
	folder := path.Dir(o.Path)
	if o.Replay != nil {
		folder = path.Dir(o.Replay.Path)
	}
	id, document, err := game.Replay(folder)
	return &source{path.Join(folder, id+".json"), string(document)}, err
}

func (s *sitting) fixtures() *fixtures {
	rules := s.game.State().Ruleset()
	m := rules.Map()
	return &fixtures{
		Board:   board{layout.RegionColors(m), placesOf(m, layout.Positions(m)), listsOf(m)},
		Outline: m.Doc.Root.Get("outline"), Rules: tabletext.SpecialRules(rules),
		Diagnostics: append([]schema.Diagnostic{}, s.diags...),
	}
}
