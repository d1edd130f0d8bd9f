package content

import (
	"errors"
	"fmt"
	"path/filepath"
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

// BuiltinPack stands for the first built-in pack, the levels of [levels.Builtin],
// wherever a folder of levels can.
const BuiltinPack = BuiltinPrefix + "pack"

// LevelRef is one document that a command line names or a folder holds.
type LevelRef struct {
	Ref string
	// Listed tells that the document was found in a folder, and may be of any kind.
	Listed bool
	// fault is why the pack at Ref cannot be followed.
	fault error
	from  Source
}

// Load is [Level], but a listed document of another kind gives neither a level nor an error.
func (r LevelRef) Load() (*levels.Level, error) {
	l, _, err := r.load()
	return l, err
}

// load is [LevelRef.Load] that also returns the document.
func (r LevelRef) load() (*levels.Level, *schema.Document, error) {
	if r.fault != nil {
		return nil, nil, r.fault
	}
	doc, diags, err := r.from.Read(r.Ref, "level")
	if err != nil || r.Listed && Mismatch(doc, "level") != nil {
		return nil, doc, err
	}
	l, err := levelOf(doc, diags)
	return l, doc, err
}

// FindLevels is [Find] for commands that take levels, and knows packs and [BuiltinPack].
func (s Source) FindLevels(paths []string) []LevelRef {
	var found []LevelRef
	seen := map[string]bool{}
	for _, path := range paths {
		refs, err := s.levelRefs(path)
		if err != nil {
			found = append(found, LevelRef{Ref: path, fault: err})
		}
		for _, ref := range refs {
			if key, _ := filepath.Abs(ref); !seen[key] {
				seen[key] = true
				found = append(found, LevelRef{Ref: ref, Listed: ref != path, from: s})
			}
		}
	}
	return found
}

func (s Source) levelRefs(path string) (refs []string, err error) {
	if path == BuiltinPack {
		for _, id := range levels.Builtin().IDs() {
			refs = append(refs, BuiltinPrefix+id)
		}
		return refs, nil
	}
	doc := s.packAt(path)
	if doc != nil {
		p, err := s.packOf(doc)
		for _, l := range p.Levels() {
			refs = append(refs, l.Doc.Name)
		}
		return refs, err
	}
	refs, err = s.Find([]string{path})
	if err != nil {
		refs = []string{path} // an empty folder fails when it is loaded, and does not stop the rest
	}
	return refs, nil
}

// NoLevels is the error for paths that hold only other kinds of content.
func NoLevels(paths []string) error {
	if len(paths) == 0 {
		return errors.New("there are no levels, since no path was given")
	}
	return fmt.Errorf("there are no levels in %s", strings.Join(paths, ", "))
}

// Levels returns the levels of [Source.Pack].
func (s Source) Levels(paths []string) ([]*levels.Level, error) {
	p, err := s.Pack(paths)
	if err != nil {
		return nil, err
	}
	return p.Levels(), nil
}
