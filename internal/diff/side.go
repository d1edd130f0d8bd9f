package diff

import (
	"io"
	"os"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/files/foreign"
	"github.com/gridwright/gridwright/internal/formats/importer"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Side is one of the two documents.
type Side struct {
	Doc *schema.Document
	// Imported marks a file of another format, which says nothing by what it leaves out.
	Imported bool
	// Loader reads the files that it extends.
	Loader maps.Loader
}

// Check returns the faults that keep a document that fits its schema from being compared.
func (s Side) Check() error {
	if !s.hasRules() && s.Doc.Kind() != "level" {
		return nil
	}
	if s.Doc.Kind() == "level" {
		_, faults := levels.Decode(s.Doc)
		return schema.Refuse(faults)
	}
	_, _, err := s.rules()
	return err
}

// CanCompare reports whether two documents are of kinds that [Compare] takes.
func CanCompare(a, b Side) bool {
	kind := a.Doc.Kind()
	return a.hasRules() && b.hasRules() || kind == b.Doc.Kind() && (kind == "level" || kind == "pack")
}

func (s Side) hasRules() bool { return s.Doc.Kind() == "map" || s.Doc.Kind() == "expansion" }

// Load reads a file, a built-in id, "base-game", or any files that can be
// imported, joined with "+"; "-" is stdin. It also returns the import's warnings.
func Load(ref string, stdin io.Reader, opts importer.Options) (Side, []schema.Diagnostic, error) {
	files, err := foreign.ReadFiles(paths(ref), stdin)
	if err != nil {
		if strings.TrimPrefix(ref, content.BuiltinPrefix) == maps.Base().ID() {
			return Side{Doc: maps.Base()}, nil, nil
		} else if strings.Contains(ref, "+") {
			return Side{}, nil, err
		}
		doc, _, err := content.Read(ref) // a built-in, or else the words for what is wrong
		return Side{Doc: doc}, nil, err
	}
	if doc, diags, found := importer.Native(files); found {
		return Side{Doc: doc}, nil, schema.Refuse(diags)
	}
	result := importer.Convert(files, opts)
	if result.Document == nil {
		return Side{}, nil, schema.Invalid(result.Diagnostics)
	}
	doc, diags := schema.Parse(ref, result.Document)
	if doc == nil {
		return Side{}, nil, schema.Invalid(diags)
	}
	warnings := slices.DeleteFunc(result.Diagnostics, func(d schema.Diagnostic) bool { return d.Severity == schema.Note })
	return Side{Doc: doc, Imported: true}, warnings, nil
}

// paths returns the file named ref or, if there is none, those that it joins with "+".
func paths(ref string) []string {
	if _, err := os.Stat(ref); err != nil {
		return strings.Split(ref, "+")
	}
	return []string{ref}
}
