// Package check runs content through every test that it can be put to: it
// validates files, proves levels and plays maps, on all cores and in a fixed order.
package check

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// Options says what to do with each file.
type Options struct {
	Source   content.Source
	Validate validate.Options
	// Play adds what "check" does beyond "validate".
	Play bool
	// Games is for each map and player count.
	Games sim.Config
	// Failures is the folder where the replays of failed games are saved, if any.
	Failures string
	// Jobs is how many files are worked on at once, at least 1.
	Jobs int
	// Shard, counted from 1, is the part to take of so many Shards. With none, all files are taken.
	Shard, Shards int
	// Progress and Status, if set, hear how much is done and what is being done.
	Progress func(done, total int)
	Status   func(string)
	// Memory, if set, spares the next run the files that have not changed.
	Memory *Memory
}

// takes deals files out to the shards in turn, so that a folder of slow ones is shared.
func (o Options) takes(file int) bool { return o.Shards == 0 || file%o.Shards == o.Shard-1 }

// File is the outcome for one file.
type File struct {
	Name string
	// Kind is empty if the file is not a document of a known kind.
	Kind        string
	Diagnostics []schema.Diagnostic
	// Level and Runs are set only with [Options.Play].
	Level *budget.Report
	Runs  []sim.Result
	// With lists the expansions in those runs, apart from the map's own.
	With []string
}

// Files checks what some refs name, as [Options.Find] returns them. The outcome
// is the same for any number of jobs. If ctx ends, it holds the files done so far.
func Files(ctx context.Context, refs []string, o Options) ([]File, error) {
	type checked struct {
		File
		doc *schema.Document
	}
	// One file may use all the jobs for its proof; many files take one each.
	o.Validate.Solver.Jobs = (o.Jobs + len(refs) - 1) / max(len(refs), 1)
	progress := &tally{files: len(refs), tell: o.Progress}
	var files []File
	var set validate.Set
	seen := map[string]bool{}
	inOrder(ctx, len(refs), o.Jobs, func(i int) checked {
		done := &share{tally: progress}
		defer done.reach(1, 1)
		doc, diags, err := o.Source.Read(refs[i])
		switch {
		case !o.takes(i):
			return checked{doc: doc} // read only to be compared with the files of this shard
		case err != nil:
			return checked{File: File{Name: refs[i], Diagnostics: []schema.Diagnostic{unreadable(refs[i], err)}}}
		case doc == nil:
			return checked{File: File{Name: refs[i], Diagnostics: diags}}
		}
		file := o.Memory.recall(ctx, doc, func() File { return o.document(ctx, doc, done) })
		file.Diagnostics = slices.Concat(diags, file.Diagnostics)
		return checked{file, doc}
	}, func(i int, c checked) {
		if c.doc != nil {
			c.Diagnostics = append(c.Diagnostics, set.Add(c.doc)...)
		}
		if o.takes(i) {
			c.Diagnostics = detached(unseen(schema.Sort(c.Diagnostics), seen))
			files = append(files, c.File)
		}
	})
	return files, ctx.Err()
}

func (o Options) document(ctx context.Context, doc *schema.Document, done *share) File {
	result := validate.Inspect(ctx, doc, o.Validate)
	file := File{Name: doc.Name, Diagnostics: result.Diagnostics}
	if doc.Supported() {
		file.Kind = strings.Clone(doc.Kind())
	}
	o.checkPack(ctx, &file, doc)
	if o.Play {
		o.proveLevel(ctx, &file, result)
		o.playGames(ctx, &file, doc, result.Variant, done)
	}
	return file
}

func unreadable(ref string, err error) schema.Diagnostic {
	message, hint, split := strings.Cut(err.Error(), "; ")
	if !split {
		hint = "check the path, and that you may read it"
	}
	return schema.Position{File: ref, Line: 1, Column: 1}.Errorf(checkid.Unreadable, "%s", message).WithHint("%s", hint)
}

// unseen drops the findings that an earlier file gave, as one does that extends
// another of the same run.
func unseen(diags []schema.Diagnostic, seen map[string]bool) []schema.Diagnostic {
	return slices.DeleteFunc(diags, func(d schema.Diagnostic) bool {
		key := d.String()
		defer func() { seen[key] = true }()
		return seen[key]
	})
}

// detached copies the source lines of diagnostics, each of which would otherwise
// keep its whole file in memory.
func detached(diags []schema.Diagnostic) []schema.Diagnostic {
	copies := map[string]string{}
	detach := func(at *schema.Position) {
		line := fmt.Sprint(at.File, ":", at.Line)
		if _, copied := copies[line]; !copied {
			copies[line] = strings.Clone(at.Source)
		}
		at.Source = copies[line]
	}
	for i := range diags {
		detach(&diags[i].Position)
		diags[i].Related = slices.Clone(diags[i].Related)
		for j := range diags[i].Related {
			detach(&diags[i].Related[j].Position)
		}
	}
	return diags
}
