package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/files/atomicfile"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/picture/render"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func renderCommand(a *app) *cobra.Command {
	var r renderFlags
	var output string
	cmd := &cobra.Command{
		Use:     "render MAP|LEVEL... -o OUT.svg|.png|.pdf|.html",
		GroupID: groupAuthor,
		Short:   "Draw a map or a level, or make it ready to print or play",
		Long: `Draw a map or a level. The ending of OUT picks what is made:

  .svg, .png  a picture of one map or level
  .pdf        a map as a print-and-play kit at real size, or a page for each level
  .html       one offline page: a map with its rules, or a game of the levels

Cities without x and y are laid out automatically. LEVEL may also be a folder of
levels, or built-in:pack. "-o -" writes an SVG to standard output.`,
		Example: `  gridwright render germany -o germany.png
  gridwright render my-map.json --paper letter -o my-map.pdf
  gridwright render usa --connect seattle,miami,boston -o tree.svg
  gridwright render first-light --solution -o answer.png
  gridwright render my-levels -o game.html`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeContent("map", "level"),
		RunE: func(cmd *cobra.Command, refs []string) (err error) {
			r.Type, err = a.renderType(cmd, output)
			if err != nil {
				return usageError(cmd, err)
			}
			r.ReadPicture = content.ReadPicture
			result, err := r.draw(cmd.Context(), refs)
			if err != nil {
				return a.failToJoin(err, map[string]any{"file": nil, "diagnostics": []string{}})
			}
			return a.saveRendering(output, result)
		},
	}
	const widest, finest = 50_000, 1200
	flags := cmd.Flags()
	flags.StringVarP(&output, "output", "o", "", "the file to write")
	rangeFlag(cmd, &r.Width, "width", 0, 16, widest, "a picture's width in pixels")
	rangeFlag(cmd, &r.DPI, "dpi", 0, 10, finest, "a picture's pixels for each inch of the real board (default 60)")
	choiceFlag(cmd, flags, &r.Paper, "paper", "the paper of a PDF (poster is the board on one sheet)", render.PaperNames()...)
	flags.BoolVar(&r.SaveInk, "save-ink", false, "leave a map's sea, land and frame white, for a home printer")
	flags.StringVar(&r.font, "font", "", "a .ttf, .otf or .ttc file to set the text in")
	flags.StringVar(&r.Title, "title", "", "a title in place of the name in the file")
	withFlag(cmd, &r.with)
	rangeFlag(cmd, &r.Players, "players", 0, maps.MinPlayers, maps.MaxPlayers, "show a map's rules for this many players only")
	flags.StringSliceVar(&r.Zone, "zone", nil, "the regions in play, such as red,yellow,blue; the rest are greyed")
	flags.StringSliceVar(&r.Route, "route", nil, "show the cheapest route FROM,TO")
	flags.StringSliceVar(&r.Connect, "connect", nil, "show the cheapest tree that joins the cities A,B,C")
	flags.BoolVar(&r.Relayout, "relayout", false, "ignore a map's positions and lay it out automatically")
	flags.BoolVar(&r.Solution, "solution", false, "draw a level with a best tree of wires")
	proofTimeoutFlag(cmd, &r.Timeout, "how long each proof may take")
	a.formatFlag(cmd)
	cmd.MarkFlagsMutuallyExclusive("width", "dpi")
	cmd.MarkFlagsMutuallyExclusive("route", "connect")
	return cmd
}

// renderType reads the kind of file from its name, and refuses flags that would do nothing for it.
func (a *app) renderType(cmd *cobra.Command, output string) (string, error) {
	kind := strings.ToLower(strings.TrimPrefix(filepath.Ext(output), "."))
	switch {
	case output == "":
		return "", errors.New("name the file to write with -o")
	case output == "-" && a.wantsJSON():
		return "", errors.New("standard output cannot take both the picture and --format json")
	case output == "-":
		kind = render.SVG
	case !slices.Contains([]string{render.SVG, render.PNG, render.PDF, render.HTML}, kind):
		return "", fmt.Errorf("%s does not end in .svg, .png, .pdf or .html", output)
	}
	switch given := cmd.Flags().Changed; {
	case given("paper") && kind != render.PDF:
		return "", errors.New("--paper is for a .pdf")
	case (given("width") || given("dpi")) && kind != render.SVG && kind != render.PNG:
		return "", errors.New("--width and --dpi are for a .png or an .svg")
	case given("solution") && kind == render.HTML:
		return "", errors.New("--solution is for a .png, an .svg or a .pdf")
	}
	return kind, nil
}

func (a *app) saveRendering(output string, result *render.Result) (err error) {
	if output == "-" {
		err = a.printDocument(result.Data)
	} else {
		err = atomicfile.Write(output, result.Data)
	}
	if err != nil {
		return err
	}
	warnings := schema.Sort(result.Warnings)
	if a.wantsJSON() {
		err = a.printJSON(map[string]any{
			"file": output, "bytes": len(result.Data), "proven": len(result.Unproven) == 0, "diagnostics": orEmpty(warnings),
		})
	} else {
		a.logDiagnostics(warnings)
		if output != "-" {
			a.printf("wrote %s: %s\n", text.Safe(output), result.Summary)
		}
	}
	if err == nil && len(result.Unproven) > 0 {
		a.logf("gridwright: no proof in time for %s, so the best tree found is shown; raise --timeout", english.Join(result.Unproven, "and"))
		return errFailed
	}
	return err
}
