package content

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Find expands paths into refs for [Read], in a stable order and without repeats.
// A folder gives the .json and .jsonc files beneath it, leaving out hidden ones
// and node_modules. Anything else is passed on as it is, so that a path which
// cannot be read fails on its own and does not stop the rest; that includes a
// folder that cannot be listed or holds no content. It is an error if nothing but
// such empty folders is named.
func (s Source) Find(paths []string) ([]string, error) {
	var refs []string
	seen := map[string]bool{}
	empty := 0
	for _, path := range paths {
		found := s.expand(path)
		if len(found) == 0 {
			found = []string{path}
			empty++
		}
		for _, ref := range found {
			if key, _ := filepath.Abs(ref); !seen[key] {
				seen[key] = true
				refs = append(refs, ref)
			}
		}
	}
	if empty > 0 && empty == len(paths) {
		return nil, fmt.Errorf("there are no .json files in %s", strings.Join(paths, ", "))
	}
	return refs, nil
}

func (s Source) expand(path string) []string {
	if !s.isDisk() {
		return []string{path}
	}
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return walk(path)
	}
	// Windows shells leave patterns to the program.
	if matches, _ := filepath.Glob(path); err != nil && len(matches) > 0 {
		return matches
	}
	return []string{path}
}

func walk(dir string) []string {
	var files []string
	// The separator makes WalkDir enter dir even if it is a symbolic link.
	root := filepath.Clean(dir) + string(filepath.Separator)
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			files = append(files, filepath.Clean(path))
		case path == root:
		case IsHidden(entry.Name()):
			if entry.IsDir() {
				return filepath.SkipDir
			}
		case IsDocumentName(path) && isPlain(path, entry):
			files = append(files, path)
		}
		return nil
	})
	return files
}

// IsHidden reports whether the search of a folder passes over a file or folder of this name.
func IsHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }

// isPlain leaves out pipes and devices, which could block for ever, and links to
// them. A broken link stays in, to be reported.
func isPlain(path string, entry fs.DirEntry) bool {
	if entry.Type() != fs.ModeSymlink {
		return entry.Type().IsRegular()
	}
	target, err := os.Stat(path)
	return err != nil || target.Mode().IsRegular()
}

// IsDocumentName reports whether a file found in a folder counts as content. A
// saved JSON Schema, named *.schema.json, does not.
func IsDocumentName(path string) bool {
	name := strings.ToLower(path)
	return strings.HasSuffix(name, ".jsonc") || strings.HasSuffix(name, ".json") && !strings.HasSuffix(name, ".schema.json")
}
