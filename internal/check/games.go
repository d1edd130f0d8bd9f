package check

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// playGames plays a map, or an expansion on the map that it was judged on.
func (o Options) playGames(ctx context.Context, file *File, doc *schema.Document, variant *maps.Variant, done *share) {
	if variant == nil || o.Games.Games == 0 {
		return
	}
	job := simulate.Job{Variant: variant, With: o.Validate.With, Config: o.Games, Folder: o.Failures}
	job.Review, job.Word = true, rulesheet.Expectation
	if doc != variant.Map.Doc {
		job.With = []*schema.Document{doc}
	}
	job.Config.Jobs = o.Jobs
	var err error
	job.Players, err = simulate.PlayerCounts(variant, 0, job.Seats())
	if err != nil {
		d := doc.Root.Get("id").Errorf(checkid.NotPlayed, "no games were played: %v", err).WithHint("name fewer bots")
		file.Diagnostics = append(file.Diagnostics, d.As(schema.Note))
		return
	}
	var played atomic.Int64
	planned := int64(job.Config.Games) * int64(len(job.Players))
	job.Config.Progress = func(games int) { done.reach(played.Add(int64(games)), planned) }
	if o.Status != nil {
		o.Status("playing " + doc.ID())
	}
	out, err := job.Run(ctx)
	if err != nil && ctx.Err() == nil {
		file.Diagnostics = append(file.Diagnostics, doc.Root.Get("id").Errorf(checkid.BrokenInvariant, "the games could not be played: %v", err).
			WithHint("validation should have found the cause; please report this with the file"))
	}
	for _, e := range job.With {
		file.With = append(file.With, strings.Clone(e.ID()))
	}
	for _, result := range out.Runs {
		file.Runs = append(file.Runs, withoutNodes(result))
	}
	// What validation has proven about a rule needs no games to confirm it.
	proven := func(d schema.Diagnostic) bool {
		same := func(other schema.Diagnostic) bool {
			return other.Rule == checkid.PlantCannotBeBought && other.Position == d.Position
		}
		return d.Rule == checkid.PlantNeverAllowed && slices.ContainsFunc(file.Diagnostics, same)
	}
	diags := folded(about(doc, variant, slices.DeleteFunc(out.Diagnostics, proven)))
	file.Diagnostics = append(file.Diagnostics, validate.Silence(doc, validate.SilenceIn(variant, diags))...)
}

// withoutNodes lets go of the document that a result came from.
func withoutNodes(r sim.Result) sim.Result {
	r.Map = strings.Clone(r.Map)
	for i := range r.Mechanics {
		r.Mechanics[i].Node = nil
	}
	for i := range r.Failures {
		r.Failures[i].Node = nil
	}
	return r
}

// about blames an expansion, not the map that it was tried on, for games that
// fail. That map's idle rules are none of its business.
func about(doc *schema.Document, variant *maps.Variant, diags []schema.Diagnostic) []schema.Diagnostic {
	board := variant.Map.Doc
	if doc == board {
		return diags
	}
	diags = slices.DeleteFunc(diags, func(d schema.Diagnostic) bool { return d.File == board.Name && d.Severity != schema.Error })
	for i, d := range diags {
		if d.File == board.Name {
			diags[i].Position = doc.Root.Get("id").Position()
		}
		diags[i].Message = fmt.Sprintf("on %s, %s", variant.Map.Name, d.Message)
	}
	return diags
}

// folded reports once a fault that spoils the games of several player counts.
func folded(diags []schema.Diagnostic) (kept []schema.Diagnostic) {
	repeats := map[int]int{}
	for _, d := range diags {
		i := slices.IndexFunc(kept, func(k schema.Diagnostic) bool { return k.Rule == d.Rule && k.Position == d.Position })
		if i < 0 || d.Severity != schema.Error {
			kept = append(kept, d)
		} else {
			repeats[i]++
		}
	}
	for i, n := range repeats {
		kept[i].Message += "; games failed with " + english.Count(n, "other player count") + " too"
	}
	return kept
}
