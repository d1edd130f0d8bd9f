package content

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
)

// Level loads a level, from a file or built in, that is free of structural errors.
func Level(ref string) (*levels.Level, error) { return LevelRef{Ref: ref}.Load() }

// levelOf is [Level] for what [Read] has returned.
func levelOf(doc *schema.Document, diags []schema.Diagnostic) (*levels.Level, error) {
	switch err := Mismatch(doc, "level"); {
	case err != nil:
		return nil, err
	case doc == nil:
		return nil, schema.Refuse(diags)
	case !doc.Supported():
		return nil, schema.Refuse(append(diags, doc.Check()...))
	case !IsBuiltin(doc):
		diags = append(diags, doc.Check()...)
	}
	l, faults := levels.Decode(doc)
	if err := schema.Refuse(append(diags, faults...)); err != nil {
		return nil, err
	}
	return l, nil
}

// BuiltinPack stands for all the built-in levels wherever a folder of levels can.
const BuiltinPack = BuiltinPrefix + "pack"

// LevelRef is one document that a command line names or a folder holds.
type LevelRef struct {
	Ref string
	// Listed tells that the document was found in a folder, and may be of any kind.
	Listed bool
	// path numbers the argument that led to it.
	path int
	from Source
}

// Load is [Level], but a listed document of another kind gives neither a level nor an error.
func (r LevelRef) Load() (*levels.Level, error) {
	doc, diags, err := r.from.Read(r.Ref, "level")
	if err != nil || r.Listed && Mismatch(doc, "level") != nil {
		return nil, err
	}
	return levelOf(doc, diags)
}

// FindLevels is [Find] for commands that take levels, and knows [BuiltinPack].
func (s Source) FindLevels(paths []string) []LevelRef {
	var found []LevelRef
	seen := map[string]bool{}
	for i, path := range paths {
		var refs []string
		var err error
		if path == BuiltinPack {
			for _, id := range BuiltinIDs("level") {
				refs = append(refs, BuiltinPrefix+id)
			}
		} else if refs, err = s.Find([]string{path}); err != nil {
			refs = []string{path} // an empty folder fails when it is loaded, and does not stop the rest
		}
		for _, ref := range refs {
			if key, _ := filepath.Abs(ref); !seen[key] {
				seen[key] = true
				found = append(found, LevelRef{ref, ref != path, i, s})
			}
		}
	}
	return found
}

// NoLevels is the error for paths that hold only other kinds of content.
func NoLevels(paths []string) error {
	if len(paths) == 0 {
		return errors.New("there are no levels, since no path was given")
	}
	return fmt.Errorf("there are no levels in %s", strings.Join(paths, ", "))
}

// Levels loads the levels that paths name: files, built-in ids, and the levels in
// folders, each folder in the order of play. It fails if any is broken, with the
// faults of all.
func (s Source) Levels(paths []string) ([]*levels.Level, error) {
	byPath := make([][]*levels.Level, len(paths))
	var faults []schema.Diagnostic
	for _, ref := range s.FindLevels(paths) {
		l, err := ref.Load()
		if invalid, ok := errors.AsType[schema.Invalid](err); ok {
			faults = append(faults, invalid...)
		} else if err != nil {
			return nil, err
		} else if l != nil {
			byPath[ref.path] = append(byPath[ref.path], l)
		}
	}
	if err := schema.Refuse(faults); err != nil {
		return nil, err
	}
	for _, pack := range byPath {
		slices.SortStableFunc(pack, func(a, b *levels.Level) int {
			return cmp.Compare(cmp.Or(a.Order, math.MaxInt), cmp.Or(b.Order, math.MaxInt))
		})
	}
	if found := slices.Concat(byPath...); len(found) > 0 {
		return found, nil
	}
	return nil, NoLevels(paths)
}
