package main

import (
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func rulesCommand(a *app) *cobra.Command {
	var (
		players         int
		with            []string
		special, merged bool
	)
	cmd := &cobra.Command{
		Use:     "rules MAP",
		GroupID: groupLookUp,
		Short:   "Print a map's setup and rules in plain English",
		Long: `Print a map's setup and rules in plain English. The sentences are made from the
data, not from its descriptions, so they show whether the file says what you meant.
A mark in the margin tells the map's own rules from inherited and dropped ones.`,
		Example: `  gridwright rules india --special
  gridwright rules my-map.json --players 2 --with plants-2-new
  gridwright rules china --merged`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeContent("map"),
		RunE: func(_ *cobra.Command, args []string) error {
			v, err := content.Variant(args[0], with)
			if err != nil {
				return err
			}
			sheet, diags := rulesheet.New(v, players)
			if err := schema.Refuse(diags); err != nil {
				return err
			}
			if merged {
				document, err := rulesheet.Merged(v, players)
				if err != nil {
					return err
				}
				return a.printDocument(document)
			}
			if special {
				sheet = sheet.Special()
			}
			if a.wantsJSON() {
				return a.printJSON(sheet)
			}
			a.printf("%s", sheet.Text(a.painter(), a.proseWidth()))
			return nil
		},
	}
	rangeFlag(cmd, &players, "players", 0, maps.MinPlayers, maps.MaxPlayers, "the rules for this many players; the default is every count")
	withFlag(cmd, &with)
	cmd.Flags().BoolVar(&special, "special", false, "leave out what the base game says")
	cmd.Flags().BoolVar(&merged, "merged", false, "print the rules as JSON, with every overlay applied")
	cmd.MarkFlagsMutuallyExclusive("special", "merged")
	a.formatFlag(cmd)
	return cmd
}

// proseWidth is the width to wrap sentences to: a readable one, or less on a narrow terminal.
func (a *app) proseWidth() int {
	const readable, least = 100, 40
	if f, ok := a.stdout.(*os.File); ok {
		if width, _, err := term.GetSize(int(f.Fd())); err == nil && width >= least {
			return min(width, readable)
		}
	}
	return readable
}
