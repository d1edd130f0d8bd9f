package main

import (
	"cmp"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/term/text"
)

type listItem struct {
	Kind    string `json:"kind"`
	ID      string `json:"id"`
	Name    string `json:"name"`
	StandIn string `json:"stand_in,omitempty"`
}

func listCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:       "list [KIND...]",
		GroupID:   groupLookUp,
		Short:     "List the built-in maps, expansions, levels and packs",
		Example:   "  gridwright list map",
		Args:      cobra.OnlyValidArgs,
		ValidArgs: []string{"map", "expansion", "level", "pack"},
		RunE: func(_ *cobra.Command, kinds []string) error {
			var items []listItem
			for _, id := range content.BuiltinIDs(kinds...) {
				doc := content.Builtin(id)
				items = append(items, listItem{doc.Kind(), id, cmp.Or(doc.Root.Get("name").Str(), id), doc.Root.Get("standIn").Str()})
			}
			if a.wantsJSON() {
				return a.printJSON(map[string]any{"items": orEmpty(items)})
			}
			a.printList(items)
			return nil
		},
	}
	a.formatFlag(cmd)
	return cmd
}

func (a *app) printList(items []listItem) {
	table := text.NewTable("kind", "id", "name")
	for _, item := range items {
		if item.StandIn != "" {
			item.Name += " (has stand-ins)"
		}
		table.Add(item.Kind, item.ID, item.Name)
	}
	a.printf("%s", table.Render(a.painter()))
	if slices.ContainsFunc(items, func(item listItem) bool { return item.StandIn != "" }) {
		a.printf("\nA stand-in replaces a published figure that is not known. \"gridwright show ID\" says which.\n")
	}
}
