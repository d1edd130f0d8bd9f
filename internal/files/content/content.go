// Package content finds what a command line names: a file, a folder of files,
// or the id of something built in.
package content

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/gridwright/gridwright/internal/level/pack"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// BuiltinPrefix starts the name of a built-in document, and forces that reading
// of an id which is also the name of a file.
const BuiltinPrefix = schema.BuiltinPrefix

// shelf is the built-in content of one kind.
type shelf struct {
	kind    string
	catalog *schema.Catalog
}

// shelves returns the built-in content of some kinds, or of all if none is given.
func shelves(kinds []string) []shelf {
	all := []shelf{
		{"map", maps.Builtin()}, {"expansion", maps.BuiltinExpansions()},
		{"level", levels.Builtin()}, {"level", pack.BuiltinLevels()}, {"pack", pack.Builtin()},
	}
	return slices.DeleteFunc(all, func(s shelf) bool { return len(kinds) > 0 && !slices.Contains(kinds, s.kind) })
}

// BuiltinIDs lists the built-in content of some kinds, or of all if none is given.
func BuiltinIDs(kinds ...string) []string {
	var ids []string
	for _, s := range shelves(kinds) {
		ids = append(ids, s.catalog.IDs()...)
	}
	return ids
}

// Builtin returns the built-in document with an id, or nil.
func Builtin(id string) *schema.Document {
	for _, s := range shelves(nil) {
		if doc := s.catalog.Get(strings.TrimPrefix(id, BuiltinPrefix)); doc != nil {
			return doc
		}
	}
	return nil
}

// IsBuiltin reports whether a document ships with the program, and so has no file.
func IsBuiltin(doc *schema.Document) bool { return doc == Builtin(doc.Name) }

// Read parses the file at ref or, if there is none, returns the built-in document
// with that id. The document is nil if it is not JSON. The error is for a ref
// that names nothing readable; it suggests ids of the given kinds.
func (s Source) Read(ref string, kinds ...string) (*schema.Document, []schema.Diagnostic, error) {
	data, err := s.readFile(ref)
	if err == nil {
		doc, diags := schema.Parse(ref, data)
		return doc, diags, nil
	}
	if doc := Builtin(ref); doc != nil && (!s.isDisk() || !isFile(ref)) {
		return doc, nil, nil
	}
	return nil, nil, unreadable(ref, err, kinds)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func unreadable(ref string, err error, kinds []string) error {
	if errors.Is(err, syscall.EISDIR) && len(walk(ref)) == 0 {
		return fmt.Errorf("there are no .json files in %s", ref)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return ReadError(ref, err)
	}
	if near, ok := schema.Nearest(strings.TrimSuffix(ref, ".json"), BuiltinIDs(kinds...)); ok {
		return fmt.Errorf("there is no file or built-in id %q; did you mean the built-in %q?", ref, near)
	}
	return fmt.Errorf(`there is no file or built-in id %q; "gridwright list" shows the built-in content`, ref)
}

// ReadError words a failure to read path without the name of the system call.
func ReadError(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if errors.Is(err, syscall.EISDIR) {
		err = errors.New("it is a folder, not a file")
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}

// Open is [Read] for a command that needs a document of one of some kinds that
// fits its schema. Faults in it come back as [schema.Invalid].
func (s Source) Open(ref string, kinds ...string) (*schema.Document, error) {
	doc, diags, err := s.Read(ref, kinds...)
	if err != nil {
		return nil, err
	}
	return accept(doc, diags, kinds...)
}

// accept is [Open] for what [Read] has returned.
func accept(doc *schema.Document, diags []schema.Diagnostic, kinds ...string) (*schema.Document, error) {
	if err := Mismatch(doc, kinds...); err != nil {
		return nil, err
	}
	// Tests hold built-in content to its schema, so it is spared the cost.
	if doc != nil && !IsBuiltin(doc) {
		diags = append(diags, doc.Check()...)
	}
	if err := schema.Refuse(diags); err != nil {
		return nil, err
	}
	return doc, nil
}

// Mismatch returns an error for a document that is of a known kind, but none of these.
func Mismatch(doc *schema.Document, kinds ...string) error {
	if doc == nil || !doc.Supported() || len(kinds) == 0 || slices.Contains(kinds, doc.Kind()) {
		return nil
	}
	return WrongKind{strings.TrimPrefix(doc.Name, BuiltinPrefix), doc.Kind(), kinds}
}

// WrongKind is the error for a document that a command has no use for.
type WrongKind struct {
	Ref, Kind string
	Needed    []string
}

func (e WrongKind) Error() string {
	return fmt.Sprintf("%s is of kind %s, and this needs kind %s", e.Ref, e.Kind, strings.Join(e.Needed, " or "))
}

// MapOrLevel loads whichever of the two ref names, and leaves the other nil. It
// reads the file once, since a pipe cannot be read again.
func MapOrLevel(ref string) (m *maps.Map, l *levels.Level, err error) {
	doc, diags, err := Read(ref, "map", "level")
	err = cmp.Or(err, Mismatch(doc, "map", "level"))
	switch {
	case err != nil:
	case doc != nil && doc.Kind() == "map":
		m, err = mapOf(doc, diags)
	default:
		l, err = levelOf(doc, diags)
	}
	return m, l, err
}
