package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/diff"
	"github.com/gridwright/gridwright/internal/diff/review"
	"github.com/gridwright/gridwright/internal/files/atomicfile"
	"github.com/gridwright/gridwright/internal/formats/importer"
)

// comparison is one run of "diff".
type comparison struct {
	*app
	options  diff.Options
	reading  importer.Options
	base     string
	output   string
	exitCode bool
	weigh    bool
}

func diffCommand(a *app) *cobra.Command {
	c := &comparison{app: a}
	cmd := &cobra.Command{
		Use:     "diff {OLD NEW | --base REF PATH}",
		GroupID: groupAuthor,
		Short:   "Compare maps, levels or expansions in the game's terms",
		Long: `Say which cities, connections, costs, cells and rules differ, and which cheapest
routes and minimums change with them. Cities are matched across spellings and
renames, and rules are compared with all that they inherit.

Each side is a file, a built-in id, "base-game", or anything that "import" reads,
with the same flags. Join the files of one board with "+". One side may be "-",
for standard input.

With --base, PATH is a file or a folder, and is compared with its state at a git
revision. Each side then inherits from the files of its own time.`,
		Example: `  gridwright diff germany my-germany.json
  gridwright diff --base main content --format markdown
  gridwright diff --base HEAD~1 my-map.json -o changes.html
  gridwright diff usa-2004 cities.csv+connections.csv
  gridwright diff base-game plants.csv`,
		Args: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("base") {
				return cobra.ExactArgs(1)(cmd, args)
			}
			return cobra.ExactArgs(2)(cmd, args)
		},
		ValidArgsFunction: completeContent(),
	}
	finishOptions := importFlags(cmd, &c.reading)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := errors.Join(finishOptions(), c.settleFormat(cmd.Flags().Changed("format"))); err != nil {
			return usageError(cmd, err)
		}
		if len(args) == 1 {
			return c.since(cmd.Context(), args[0])
		}
		if c.weigh {
			return usageError(cmd, errors.New(`--balance goes with --base; "gridwright balance OLD NEW" compares two files`))
		}
		if args[0] == "-" && args[1] == "-" {
			return usageError(cmd, errors.New("only one side can be standard input"))
		}
		return c.between(cmd, args)
	}
	flags := cmd.Flags()
	flags.StringVar(&c.base, "base", "", "compare PATH with its state at this git revision")
	flags.StringVarP(&c.output, "output", "o", "", "write a .html page, or a .md file with its pictures beside it")
	rangeFlag(cmd, &c.options.Routes, "routes", 10, 0, 10_000, "how many of the changed routes to list")
	proofTimeoutFlag(cmd, &c.options.Timeout, "the most time for each level's proof")
	flags.BoolVar(&c.weigh, "balance", false, "with --base, play both sides of each changed map and say how its balance shifts")
	flags.BoolVar(&c.exitCode, "exit-code", false, "exit with 1 if there is a difference")
	a.formatFlag(cmd, "markdown", "html")
	return cmd
}

// settleFormat lets the output file's name choose the format. Those names keep it from replacing content.
func (c *comparison) settleFormat(given bool) error {
	if c.output == "" {
		return nil
	}
	named := map[string]string{".md": "markdown", ".html": "html"}[strings.ToLower(filepath.Ext(c.output))]
	if named == "" || given && named != c.format {
		return errors.New("-o writes Markdown to a .md file or a page to a .html file; redirect any other output")
	}
	c.format = named
	return nil
}

func (c *comparison) between(cmd *cobra.Command, refs []string) error {
	var sides [2]diff.Side
	for i, ref := range refs {
		side, warnings, err := diff.Load(ref, cmd.InOrStdin(), c.reading)
		if err != nil {
			return err
		}
		sides[i] = side
		c.logDiagnostics(warnings)
	}
	report, err := diff.Compare(cmd.Context(), sides[0], sides[1], c.options)
	if err != nil {
		return err
	}
	return c.show(cmd.Context(), review.Of(report, sides[0], sides[1]), report, report.Text(c.painter()))
}

func (c *comparison) since(ctx context.Context, path string) error {
	r, err := review.Since(ctx, c.base, path, c.options)
	if err != nil {
		return err
	}
	if c.weigh {
		meter := c.progress("playing both sides", 0)
		err = r.Weigh(ctx, balance.Options{Seed: 1, Progress: meter.Set})
		meter.Stop()
	}
	if err != nil {
		return err
	}
	return c.show(ctx, r, r, r.Text(c.painter()))
}

func (c *comparison) show(ctx context.Context, r *review.Review, asJSON any, asText string) (err error) {
	switch {
	case c.wantsJSON():
		err = c.printJSON(asJSON)
	case c.format == "text":
		c.printf("%s", asText)
	case c.format == "markdown" && c.output == "":
		c.printf("%s", r.Markdown(nil, nil))
	default:
		err = c.illustrate(ctx, r)
	}
	if err == nil && (c.exitCode && !r.Same || !r.Settled()) {
		return errFailed
	}
	return err
}

func (c *comparison) illustrate(ctx context.Context, r *review.Review) error {
	pictures, err := r.Draw(ctx, c.options)
	if err != nil {
		return err
	}
	if c.format == "markdown" {
		return c.writeMarkdown(r, pictures)
	}
	page, err := r.Page(pictures)
	if err != nil {
		return err
	}
	if c.output == "" {
		return c.printDocument(page)
	}
	return atomicfile.Write(c.output, page)
}

// writeMarkdown puts the pictures of changes.md beside it, as changes.md-1.svg and so on.
func (c *comparison) writeMarkdown(r *review.Review, pictures [][]review.Picture) error {
	links := make([][]string, len(pictures))
	count := 0
	for i := range pictures {
		for _, picture := range pictures[i] {
			count++
			path := fmt.Sprintf("%s-%d.svg", c.output, count)
			if err := atomicfile.Write(path, picture.SVG); err != nil {
				return err
			}
			links[i] = append(links[i], filepath.Base(path))
		}
	}
	return atomicfile.Write(c.output, []byte(r.Markdown(pictures, links)))
}
