package assembly

import (
	"cmp"

	"fmt"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/levels"
)

func buildLevel(r *facts.Recorder, head header) Result {
	pick := 1
	if n, err := strconv.Atoi(r.Only); err == nil && n >= 1 && n <= len(r.Grids) {
		pick = n
	} else if len(r.Grids) > 1 || r.Only != "" {
		r.Errorf(r.Grids[len(r.Grids)-1].At, checkid.ImportAmbiguous, "found %s, and a file holds one level",
			english.Count(len(r.Grids), "grid")).
			Hint("pick one with --only and a number from 1 to %d, or remove a blank line that splits a grid", len(r.Grids))
	}
	g := r.Grids[pick-1]
	head.Kind, head.Name = "level", cmp.Or(r.Name, lex.Shorten(g.Name, lex.LongestName-1))
	head.ID = cmp.Or(r.ID, lex.DocumentID(g.Name), head.ID)
	all := strings.Join(g.Rows, "")
	plants, buildings := strings.Count(all, string(levels.Plant)), strings.Count(all, string(levels.Building))
	if (plants != 1 || buildings == 0) && r.Errors == 0 {
		r.Warnf(g.At, checkid.ImportValue, "the grid has %s and %s", english.Count(plants, "plant"),
			english.Count(buildings, "building")).
			Hint("a level needs exactly one P and at least one B; --legend says which symbols those are")
	}
	result := Result{Kind: head.Kind, Summary: fmt.Sprintf("a grid of %d by %d with %s", len(g.Rows[0]), len(g.Rows),
		english.Count(buildings, "building"))}
	if g.Budget == nil {
		result.Needs = []string{"a budget"}
		r.Notef(g.At, checkid.ImportDraft, "the level is a draft: it still needs a budget").
			Hint(`"gridwright budget --write" proves the minimum and adds one`)
	}
	result.Document = marshal(struct {
		header
		Grid   []string `json:"grid"`
		Budget *int     `json:"budget,omitempty"`
	}{head, g.Rows, g.Budget})
	return result
}
