package main

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/files/levelfiles"
	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/internal/level/leveltext"
	"github.com/gridwright/gridwright/internal/level/pack"
)

func packCommand(a *app) *cobra.Command {
	var out destination
	var title string
	var write bool
	var timeout time.Duration
	var jobs int
	cmd := &cobra.Command{
		Use:     "pack LEVEL...",
		GroupID: groupAuthor,
		Short:   "Show the curve of a pack, or order levels into one",
		Long: `Show how the challenge of some levels runs. LEVEL is a file, a built-in id, a
folder of levels, or a pack.

With -o, order the levels by challenge and write a new pack that lists them. With
--write, order the pack that is named first, and add the other levels to it.`,
		Example: `  gridwright pack frontier
  gridwright pack hand-made generated --title "River Country" -o pack.json
  gridwright pack pack.json new-level.json --write`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeContent("level", "pack"),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if out.path == "-" || title != "" && out.path == "" {
				return usageError(cmd, errors.New("name the new pack's file with -o"))
			}
			p, err := content.Source{}.Pack(paths)
			if err != nil {
				return err
			}
			if err := a.gauge(cmd.Context(), p, timeout, jobs); err != nil {
				return err
			}
			switch {
			case write:
				p, err = levelfiles.Reorder(p)
			case out.path != "":
				p, err = a.writePack(p, title, out)
			}
			if err != nil {
				return err
			}
			return a.printCurve(p)
		},
	}
	out.flags(cmd, "the file for a new pack")
	cmd.Flags().StringVar(&title, "title", "", "the new pack's title")
	cmd.Flags().BoolVar(&write, "write", false, "order the first pack in its own file, and add the other levels")
	cmd.MarkFlagsMutuallyExclusive("write", "output")
	proofTimeoutFlag(cmd, &timeout, "how long each level's proofs may take")
	jobsFlag(cmd, &jobs)
	a.formatFlag(cmd)
	return cmd
}

// gauge measures a pack, and fails if a level takes too long.
func (a *app) gauge(ctx context.Context, p *pack.Pack, timeout time.Duration, jobs int) error {
	late := p.Gauge(ctx, timeout, jobs)
	if len(late) == 0 || ctx.Err() != nil {
		return ctx.Err()
	}
	a.logf("gridwright: no proof in time for %s; raise --timeout", p.Entries[late[0]].Level.ID)
	return errFailed
}

func (a *app) writePack(p *pack.Pack, title string, out destination) (*pack.Pack, error) {
	made, err := levelfiles.Compose(p, out.path, title)
	if err != nil {
		return nil, err
	}
	return made, a.deliver(out, made.Doc.Bytes())
}

func (a *app) printCurve(p *pack.Pack) error {
	if !a.wantsJSON() {
		a.printf("%s", leveltext.Curve(p, a.painter()))
		return nil
	}
	type row struct {
		File      string                `json:"file"`
		ID        string                `json:"id"`
		Chapter   string                `json:"chapter"`
		Challenge *difficulty.Challenge `json:"challenge"`
	}
	rows := make([]row, len(p.Entries))
	for i, e := range p.Entries {
		rows[i] = row{e.Level.Doc.Name, e.Level.ID, e.Chapter, e.Challenge}
	}
	return a.printJSON(map[string]any{"levels": rows})
}
