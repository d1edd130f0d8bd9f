package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/internal/board/table"
	"github.com/gridwright/gridwright/internal/board/tabletext"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/files/atomicfile"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/schema"
)

// boardPlay holds the flags of "play" that are for the board game.
type boardPlay struct {
	deal       table.Deal
	with, bots []string
	people     []int
	from       int
	save       string
}

// dealFlags are those that a replay has settled already, and sittingFlags the others.
var (
	dealFlags    = []string{"players", "seed", "zone", "with", "robot"}
	sittingFlags = []string{"bot", "seat", "from", "save"}
)

func (b *boardPlay) flags(cmd *cobra.Command) {
	rangeFlag(cmd, &b.deal.Players, "players", 0, 2, engine.MaxPlayers, "how many play a map; by default the nearest to 4")
	seedFlag(cmd, &b.deal.Seed, "the seed of the deal")
	zoneFlag(cmd, &b.deal.Zone)
	withFlag(cmd, &b.with)
	b.bots = []string{bots.Greedy}
	cmd.Flags().Var(&botList{names: &b.bots}, "bot", "the bots in the other seats: "+english.Join(bots.Names(), "or"))
	cmd.Flags().IntSliceVar(&b.people, "seat", []int{1}, "the `players` whose moves come from standard input")
	cmd.Flags().IntSliceVar(&b.deal.Robots, "robot", nil, "the `players` that are robots, given --with robots")
	rangeFlag(cmd, &b.from, "from", -1, 0, table.MostMoves, `take a replay up after this many moves, as "replay --log" counts`)
	cmd.Flags().Lookup("from").DefValue = "all"
	cmd.Flags().StringVar(&b.save, "save", "", "the `file` in which to keep the game as a replay, finished or not")
}

// boardDocument returns the map or the replay that the arguments name, or nil if they name neither.
func boardDocument(paths []string) *schema.Document {
	if len(paths) != 1 {
		return nil
	}
	if info, err := os.Stat(paths[0]); err == nil && !info.Mode().IsRegular() {
		return nil // a pipe can be read only once
	}
	doc, _, _ := content.Read(paths[0], "level", "pack", "map") // loading it as a level says what is wrong
	if doc == nil || doc.Kind() != "map" && doc.Kind() != "replay" {
		return nil
	}
	return doc
}

// refuseFlags refuses the first of some flags that was given.
func refuseFlags(cmd *cobra.Command, why string, names ...string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return usageError(cmd, fmt.Errorf("--%s %s", name, why))
		}
	}
	return nil
}

func (a *app) playBoard(cmd *cobra.Command, ref, kind string, b boardPlay) error {
	if a.wantsJSON() {
		return usageError(cmd, fmt.Errorf("%s is played a line at a time; use --format jsonl", ref))
	}
	if err := refuseFlags(cmd, "is for levels, not for a map", "sandbox", "timeout"); err != nil {
		return err
	}
	game, err := a.openGame(cmd, ref, kind, b)
	if err != nil {
		return err
	}
	sitting := tabletext.Sitting{Game: game, In: os.Stdin, Out: a}
	if sitting.Seats, err = game.Seated(b.people, b.bots); err != nil {
		return usageError(cmd, err)
	}
	if b.save != "" {
		if sitting.Keep, err = keeper(game, b.save); err != nil {
			return err
		}
	}
	if a.format == "jsonl" {
		err = sitting.JSONLines(cmd.Context())
	} else {
		err = sitting.Words(cmd.Context(), a.painter())
	}
	if stall, ok := errors.AsType[*engine.Stall](err); ok {
		at := game.State().Ruleset().Map().Doc.Root
		return schema.Invalid{cmp.Or(stall.Node, at).Errorf(checkid.GameStalled, "the game is given up: %v", stall)}
	}
	if err == nil && b.save != "" {
		a.logf("saved the game in %s", b.save)
	}
	return err
}

func (a *app) openGame(cmd *cobra.Command, ref, kind string, b boardPlay) (*table.Game, error) {
	if kind == "replay" {
		if err := refuseFlags(cmd, "cannot change a game that has begun", dealFlags...); err != nil {
			return nil, err
		}
		return a.resume(cmd.Context(), ref, b.from)
	}
	if err := refuseFlags(cmd, "is for a replay", "from"); err != nil {
		return nil, err
	}
	v, err := gridwright.LoadMap(cmd.Context(), gridwright.Options{With: b.with}, ref)
	if err != nil {
		return nil, err
	}
	return table.New(v, b.deal)
}

func (a *app) resume(ctx context.Context, path string, from int) (*table.Game, error) {
	doc, err := content.Open(path, "replay")
	if err != nil {
		return nil, err
	}
	game, diags, err := table.Resume(ctx, doc, replay.Options{})
	if err != nil {
		return nil, err
	}
	a.logDiagnostics(diags)
	if from > game.Moves() {
		return nil, fmt.Errorf("%s plays for %s, so it cannot be taken up after %d", path, english.Count(game.Moves(), "move"), from)
	}
	if from >= 0 {
		game.Rewind(from)
	}
	return game, nil
}

// keeper returns a function that saves a game. It replaces no file but a replay.
func keeper(game *table.Game, path string) (func() error, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 {
		if doc, _, _ := content.Read(path); doc == nil || doc.Kind() != "replay" {
			return nil, fmt.Errorf("%s exists and is not a replay; choose another name for --save", path)
		}
	}
	return func() error {
		_, document, err := game.Replay(filepath.Dir(path))
		if err != nil {
			return err
		}
		return atomicfile.Write(path, document)
	}, nil
}
