package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/internal/board/narrate"
	"github.com/gridwright/gridwright/internal/board/table"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/schema"
)

// ReplayOutcome is what playing some replays has shown.
type ReplayOutcome struct {
	Diagnostics []schema.Diagnostic `json:"diagnostics"`
	// Games holds those that could be set up.
	Games []Replayed `json:"games"`
}

// Replayed is one game, as far as it could be played.
type Replayed struct {
	File    string `json:"file"`
	Map     string `json:"map"`
	Players int    `json:"players"`
	Rounds  int    `json:"rounds"`
	Exact   bool   `json:"exact"`
	// Winner counts from 1, and is 0 for a game that breaks off.
	Winner int      `json:"winner"`
	Log    []string `json:"log,omitempty"`
	// Story is the game in words.
	Story []narrate.Entry `json:"story,omitempty"`
}

// Replays plays the replays at some paths. With log set it keeps a line for each move, and the game in words.
func Replays(ctx context.Context, paths []string, log bool) (ReplayOutcome, error) {
	outcome := ReplayOutcome{Diagnostics: []schema.Diagnostic{}, Games: []Replayed{}}
	refs, err := content.Find(paths)
	if err != nil {
		return outcome, err
	}
	for _, ref := range refs {
		doc, diags, err := content.Read(ref, "replay")
		switch {
		case ctx.Err() != nil:
			return outcome, ctx.Err()
		case err != nil:
			diags = []schema.Diagnostic{unreadable(ref, err)}
		case doc == nil:
		case !doc.Supported() || doc.Kind() == "replay":
			diags = append(diags, doc.Check()...)
			if !schema.HasErrors(diags) {
				diags = append(diags, outcome.play(ctx, doc, log)...)
			}
		case slices.Contains(paths, ref):
			diags = []schema.Diagnostic{unreadable(ref, fmt.Errorf("%s is of kind %s, not replay; use \"gridwright check\" for it", ref, doc.Kind()))}
		}
		outcome.Diagnostics = append(outcome.Diagnostics, detached(schema.Sort(diags))...)
	}
	if len(outcome.Games)+len(outcome.Diagnostics) == 0 {
		return outcome, errors.New("there are no replays in " + strings.Join(paths, ", "))
	}
	return outcome, ctx.Err()
}

func (o *ReplayOutcome) play(ctx context.Context, doc *schema.Document, log bool) []schema.Diagnostic {
	game := Replayed{File: doc.Name}
	var options replay.Options
	if log {
		var mover int
		var place string
		options.Visit = func(move string, after *engine.State) {
			if move != "" {
				game.Log = append(game.Log, fmt.Sprintf("%s: %s (has %d)", place, move, after.Money(mover)))
			}
			mover, place = after.Turn(), fmt.Sprintf("round %d, Step %d, %s", after.Round(), after.Step(), after.Phase())
		}
	}
	end, diags := replay.Play(ctx, doc, options)
	if log && end != nil {
		told, _, err := table.Resume(ctx, doc, replay.Options{Variant: end.Ruleset().Rules().Variant})
		if err == nil { // else the diagnostics say why
			game.Story = told.Log()
		}
	}
	if end != nil {
		game.Map, game.Players = strings.Clone(end.Ruleset().Map().ID), end.Ruleset().Players()
		game.Rounds, game.Exact, game.Winner = end.Round(), len(diags) == 0, end.Winner()+1
		o.Games = append(o.Games, game)
	}
	return diags
}

// Summary gives a line for each game, after its log if there is one.
func (o *ReplayOutcome) Summary() string {
	var b strings.Builder
	for _, g := range o.Games {
		for _, line := range narrate.Lines(g.Story, 0) {
			fmt.Fprintln(&b, text.Safe(line))
		}
		verdict := fmt.Sprintf("goes wrong by round %d", g.Rounds)
		if g.Exact && g.Winner > 0 {
			verdict = fmt.Sprintf("replays exactly; player %d wins in round %d", g.Winner, g.Rounds)
		} else if g.Exact {
			verdict = fmt.Sprintf("replays exactly; it breaks off in round %d", g.Rounds)
		}
		fmt.Fprintln(&b, text.Safe(fmt.Sprintf("%s: %s, %d players: %s", g.File, g.Map, g.Players, verdict)))
	}
	return b.String()
}
