// Package importer turns boards, decks and levels as other people wrote them down
// into Gridwright documents.
//
// Package syntax parses each file into a tree or rows. Package layouts recognises what
// those hold, and records it in package facts: cities, regions, links, plants and grids.
// Package assembly joins the facts of all files into one document. Package lex knows
// the words and numbers that all of them meet.
//
// Every value that a layout takes is marked, and whatever is left unmarked is
// reported, so that nothing can be dropped in silence.
package importer

import (
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/assembly"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/schema"
)

// File is one file to import. Its name is shown in findings, and hints at its format.
type File struct {
	Name string
	Data []byte
}

// Options settles what a file leaves open. The zero value works it all out.
type Options = facts.Options

// Result is what came of an import.
type Result = assembly.Result

// DocumentID reduces a name to what a document's id may hold, which can be nothing.
func DocumentID(name string) string { return lex.DocumentID(name) }

// EntryID makes the id of a city or region from its name, and leaves room for a number. It can be empty.
func EntryID(name string) string { return lex.EntryID(name) }

// Import joins files into one document. The options must have passed [Options.Check].
func Import(files []File, opts Options) Result {
	doc, diags, found := Native(files)
	if found && (doc == nil || lex.OneOf(doc.Kind(), "map level expansion")) {
		return passOn(doc, diags, opts)
	}
	return Convert(files, opts)
}

// Convert is [Import] for files that [Native] has already found to be of other formats.
func Convert(files []File, opts Options) Result {
	r := facts.New(opts)
	r.Alone = len(files) == 1
	for _, f := range files {
		readFile(r, f)
	}
	var result Result
	if len(files) > 0 && !r.Fatal {
		start := facts.StartOf(syntax.NewFile(files[0].Name, ""))
		checkOptionsUsed(r, start)
		result = assembly.Build(r, files[0].Name)
		if len(result.Document) > schema.MaxFileSize {
			r.Errorf(start, checkid.Limit, "the result would be larger than %d MiB, and so could not be opened",
				schema.MaxFileSize>>20).
				Hint("shorten the names, or give the cities short ids")
		}
	}
	result.Layouts, result.Diagnostics = r.Readings, r.Diagnostics(opts.KeepGoing)
	if schema.HasErrors(result.Diagnostics) {
		// There is no draft to speak of, and a row that was refused may hold what it seems to lack.
		result.Document = nil
		result.Diagnostics = slices.DeleteFunc(result.Diagnostics, func(d schema.Diagnostic) bool {
			return d.Rule == checkid.ImportDraft
		})
	}
	return result
}
