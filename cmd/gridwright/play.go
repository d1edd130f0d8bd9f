package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/level/play"
	"github.com/gridwright/gridwright/solver"
)

func playCommand(a *app) *cobra.Command {
	var sandbox, lines bool
	var timeout time.Duration
	var board boardPlay
	cmd := &cobra.Command{
		Use:     "play [MAP | REPLAY | LEVEL...]",
		GroupID: groupAuthor,
		Short:   "Play a map or the wire puzzle in the terminal",
		Long: `Play a map against bots, or take up a replay where it ends. Type "help" in the
game for what you can do. With --format jsonl a program plays: before each of its
decisions it gets a line of JSON with the legal "moves", and answers with one.

Or play levels, folders of levels or, with no argument, the built-in pack.
Without a terminal, or with --lines, moves are read from standard input, one to
a line: a row and a column counted from 0, or undo, restart, sandbox, next,
previous, show or quit.`,
		Example: `  gridwright play germany --players 3 --bot strong --save game.json
  gridwright play game.json --save game.json
  gridwright play
  gridwright play my-level.json
  gridwright play my-level.json --format json < moves.txt`,
		ValidArgsFunction: completeContent("level", "map"),
		// A replay may be saved over itself; keeper refuses any other kind of file.
		Annotations: map[string]string{inPlace: ""},
		RunE: func(cmd *cobra.Command, paths []string) error {
			if doc := boardDocument(paths); doc != nil {
				return a.playBoard(cmd, paths[0], doc.Kind(), board)
			}
			stages, err := a.loadStages(cmd, paths, timeout)
			if err != nil {
				return err
			}
			if err := refuseFlags(cmd, "is for a map, not for levels", slices.Concat(dealFlags, sittingFlags)...); err != nil {
				return err
			}
			if a.format == "jsonl" {
				return usageError(cmd, errors.New("--format jsonl is for a map; levels take --format json"))
			}
			ctx, session := cmd.Context(), play.NewSession(stages, sandbox)
			switch {
			case a.wantsJSON():
				if err := session.Lines(ctx, os.Stdin, io.Discard, false); err != nil {
					return err
				}
				return a.printJSON(map[string]any{"levels": session.Results()})
			case lines || !isTerminal(os.Stdin) || !isTerminal(a.stdout):
				err = session.Lines(ctx, os.Stdin, a.stdout, a.painter())
			default:
				err = session.Screen(ctx, os.Stdin, a.stdout, a.painter())
			}
			if err == nil {
				a.printf("%s\n", session.Summary())
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&sandbox, "sandbox", false, "start with unlimited wire")
	cmd.Flags().BoolVar(&lines, "lines", false, "type moves a line at a time, which suits a screen reader")
	proofTimeoutFlag(cmd, &timeout, "how long to look for each level's three-star mark")
	board.flags(cmd)
	a.formatFlag(cmd, "jsonl")
	return cmd
}

func (a *app) loadStages(cmd *cobra.Command, paths []string, timeout time.Duration) ([]play.Stage, error) {
	if len(paths) == 0 {
		paths = []string{content.BuiltinPack}
	}
	pack, err := gridwright.LoadLevels(gridwright.Options{}, paths...)
	if err != nil {
		return nil, err
	}
	meter := a.progress("proving", len(pack))
	defer meter.Stop()
	stages := make([]play.Stage, len(pack))
	for i, l := range pack {
		solution, err := budget.Solve(cmd.Context(), l, timeout, solver.Options{})
		if err := cmp.Or(cmd.Context().Err(), err); err != nil {
			return nil, err
		}
		stages[i] = play.Stage{Level: l, Solution: solution}
		meter.Add(1)
	}
	return stages, nil
}
