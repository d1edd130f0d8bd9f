package check

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/levels"
)

// Find expands paths into refs for [Files]. No path means all the built-in content.
// The replays of failed games are not content, unless a path names them.
func (o Options) Find(paths []string) ([]string, error) {
	if len(paths) == 0 {
		return builtinRefs(content.BuiltinIDs()), nil
	}
	if i := slices.Index(paths, content.BuiltinPack); i >= 0 {
		paths = slices.Concat(paths[:i], builtinRefs(levels.Builtin().IDs()), paths[i+1:])
	}
	refs, err := o.Source.Find(o.Source.WithListed(paths))
	if err != nil {
		return nil, err
	}
	refs = slices.DeleteFunc(refs, o.isOutput(paths))
	if len(refs) == 0 {
		return nil, errors.New("there are no .json files here but the replays of failed games")
	}
	return refs, nil
}

func builtinRefs(ids []string) (refs []string) {
	for _, id := range ids {
		refs = append(refs, content.BuiltinPrefix+id)
	}
	return refs
}

// isOutput returns a test of whether a path is in the folder for failed games.
func (o Options) isOutput(asked []string) func(path string) bool {
	folder := cmp.Or(o.Failures, simulate.DefaultFolder)
	here, _ := filepath.Abs(".") // on failure the paths are compared as they stand
	absolute := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(here, path)
	}
	within := func(path string) bool {
		relative, err := filepath.Rel(absolute(folder), absolute(path))
		return err == nil && filepath.IsLocal(relative)
	}
	if slices.ContainsFunc(asked, within) {
		return func(string) bool { return false }
	}
	return within
}
