package replay

import (
	"errors"
	"slices"
	"strconv"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/schema"
)

// Recorder plays a game and keeps what is needed to write it down.
type Recorder struct {
	setup  engine.Setup
	game   *engine.State
	record engine.Record
	rounds []round
	// passes are those since the last other move. A reader infers passes from the
	// move that follows, so they are only written if the record breaks off, or that move
	// could also have come sooner.
	passes []string
}

// Header is what a replay says about itself. Map and With are each a built-in
// id, or a path that ends in .json, relative to where the replay will be saved.
type Header struct {
	ID          string   `json:"id"`
	Description string   `json:"description,omitempty"`
	Map         string   `json:"map"`
	With        []string `json:"with,omitempty"`
}

type document struct {
	Kind    string `json:"kind"`
	Version int    `json:"version"`
	Header
	// Fingerprint tells later whether the map is still the same.
	Fingerprint string `json:"fingerprint"`

	Players  int           `json:"players"`
	Seed     string        `json:"seed"`
	Zone     []string      `json:"zone"`
	Cities   []string      `json:"cities,omitempty"`
	Order    []int         `json:"order"`
	Seats    []engine.Seat `json:"seats,omitempty"`
	Revealed []string      `json:"revealed,omitempty"`
	Retired  []string      `json:"retired,omitempty"`
	Market   []any         `json:"market"`
	Stack    []any         `json:"stack"`
	Draws    []any         `json:"draws"`
	Placed   []string      `json:"placed,omitempty"`
	Rolls    []int         `json:"rolls,omitempty"`
	Rounds   []round       `json:"rounds"`
	Result   *result       `json:"result,omitempty"`
}

type round struct {
	Moves []string `json:"moves"`
	After *figures `json:"after,omitempty"`
}

type figures struct {
	Step   int            `json:"step"`
	Money  []int          `json:"money"`
	Market []any          `json:"market"`
	Fuel   map[string]int `json:"fuel"`
}

type result struct {
	Powered []int `json:"powered"`
	Money   []int `json:"money"`
	Winner  int   `json:"winner"`
}

// NewRecorder starts a game. It is the same game that [engine.Ruleset.NewGame] starts.
func NewRecorder(rules *engine.Ruleset, setup engine.Setup) (*Recorder, error) {
	if setup.Position != nil {
		return nil, errors.New("a replay cannot start in the middle of a game")
	}
	r := &Recorder{setup: setup, rounds: []round{{Moves: []string{}}}}
	setup.Record = &r.record
	var err error
	r.game, err = rules.NewGame(setup)
	if err != nil {
		return nil, err
	}
	return r, nil
}

// State returns the game. Make its moves through [Recorder.Apply].
func (r *Recorder) State() *engine.State { return r.game }

// Apply makes a move and records it. An illegal move changes nothing.
func (r *Recorder) Apply(move engine.Move) error {
	text := r.game.FormatMove(move)
	forItem := move.Kind == engine.MoveBid && r.game.Ruleset().Plant(r.game.Auction().Plant).Item
	if err := r.game.Apply(move); err != nil {
		return err
	}
	last := &r.rounds[len(r.rounds)-1]
	switch {
	case move.Kind == engine.MovePass:
		r.passes = append(r.passes, text)
	case move.Kind == engine.MoveChoose || forItem:
		last.Moves, r.passes = append(append(last.Moves, r.passes...), text), nil
	default:
		last.Moves, r.passes = append(last.Moves, text), nil
	}
	if r.game.Round() > len(r.rounds) {
		last.After = &figures{r.game.Step(), r.each(r.game.Money), r.cards(r.game.Market()), map[string]int{}}
		for f, fuel := range r.game.Ruleset().Rules().Fuels {
			last.After.Fuel[fuel.ID] = r.game.OnSale(f)
		}
		r.rounds, r.passes = append(r.rounds, round{Moves: []string{}}), nil
	}
	return nil
}

// Marshal returns the replay of the game so far.
func (r *Recorder) Marshal(header Header) ([]byte, error) {
	rules, zone := r.game.Ruleset(), r.game.Zone()
	board := rules.Map()
	doc := document{
		Kind: "replay", Version: schema.Version, Header: header, Players: rules.Players(), Seed: strconv.FormatUint(r.setup.Seed, 10),
		Zone: []string{}, Order: r.each(func(place int) int { return r.record.Order[place] + 1 }),
		Seats: r.setup.Seats, Revealed: r.setup.Revealed, Retired: r.setup.Retired,
		Market: r.cards(r.record.Market), Stack: r.cards(r.record.Stack), Draws: r.cards(r.record.Draws), Rounds: slices.Clone(r.rounds),
		Rolls: r.record.Rolls,
	}
	doc.Fingerprint = fingerprint(rules.Rules().Variant)
	for _, region := range zone.Regions {
		doc.Zone = append(doc.Zone, board.Regions[region].ID)
	}
	for _, city := range zone.Cities {
		if !slices.Contains(zone.Regions, board.Cities[city].Region) {
			doc.Cities = append(doc.Cities, board.Cities[city].ID)
		}
	}
	for _, city := range r.record.Placed {
		doc.Placed = append(doc.Placed, board.Cities[city].ID)
	}
	if winner := r.game.Winner(); winner != engine.None {
		doc.Result = &result{r.each(r.game.Powered), r.each(r.game.Money), winner + 1}
	} else if len(r.passes) > 0 {
		last := &doc.Rounds[len(doc.Rounds)-1]
		last.Moves = slices.Concat(last.Moves, r.passes)
	}
	return schema.Marshal(doc)
}

func (r *Recorder) each(figure func(seat int) int) []int {
	list := make([]int, r.game.Ruleset().Players())
	for seat := range list {
		list[seat] = figure(seat)
	}
	return list
}

// cards names some cards, with plain numbers as numbers.
func (r *Recorder) cards(ids []engine.PlantID) []any {
	names := make([]any, len(ids))
	for i, id := range ids {
		names[i] = r.game.PlantName(id)
		if number, err := strconv.Atoi(r.game.PlantName(id)); err == nil {
			names[i] = number
		}
	}
	return names
}
