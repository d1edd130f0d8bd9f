package importer

import (
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/schema"
)

var (
	ownKind    = lex.Pattern(`"kind"\s*:\s*"(map|level|expansion)"`)
	ownVersion = lex.Pattern(`"version"\s*:\s*\d`)
)

// Native reports whether files are just one Gridwright document, and returns it with
// its faults, but for those that an import leaves for its author to mend. One that does
// not parse is found all the same, and is nil: the looser readers would drop its rules.
func Native(files []File) (doc *schema.Document, diags []schema.Diagnostic, found bool) {
	if len(files) != 1 || hasTooManyLines(files[0].Data) {
		return nil, nil, false
	}
	f := files[0]
	doc, diags = schema.Parse(f.Name, f.Data)
	if doc == nil {
		return nil, diags, ownKind().Match(f.Data) && ownVersion().Match(f.Data)
	}
	if !slices.Contains(schema.Kinds(), doc.Kind()) || doc.Root.Get("version") == nil {
		return nil, nil, false
	}
	return doc, append(diags, slices.DeleteFunc(doc.Check(), func(d schema.Diagnostic) bool {
		return strings.HasPrefix(d.Pointer, "/connections/") && strings.HasSuffix(d.Pointer, "/cost") &&
			d.Rule != checkid.MissingKey
	})...), true
}

// passOn hands back a Gridwright document as it is, rules and comments included.
func passOn(doc *schema.Document, diags []schema.Diagnostic, opts Options) Result {
	if schema.HasErrors(diags) {
		return Result{Diagnostics: diags}
	}
	for _, change := range [][2]string{{"/id", opts.ID}, {"/name", lex.Shorten(opts.Name, lex.LongestName-1)}} {
		if changed, err := doc.Set(change[0], change[1]); err == nil && change[1] != "" {
			doc = changed
		}
	}
	return Result{Kind: doc.Kind(), Document: doc.Format(), Summary: "a Gridwright " + doc.Kind() + " as it was",
		Diagnostics: diags}
}
