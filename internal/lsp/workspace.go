package lsp

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gridwright/gridwright/internal/files/atomicfile"
	"github.com/gridwright/gridwright/internal/files/content"
	boards "github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// workspace is the files as the author sees them: the editor's buffers over the disk.
type workspace struct {
	mu      sync.Mutex
	buffers map[string]*buffer // by path
	folders []string
	// builtins is used by requests only, which come one at a time.
	builtins map[string]*outline
}

// buffer is a file that is open in the editor.
type buffer struct {
	*source
	uri     string
	version protocol.Integer
}

func (w *workspace) buffer(path string) *buffer {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.buffers[path]
}

// store opens or changes a buffer, or closes it if b is nil.
func (w *workspace) store(path string, b *buffer) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.buffers[path] = b
	if b == nil {
		delete(w.buffers, path)
	}
}

func (w *workspace) openPaths() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Sorted(maps.Keys(w.buffers))
}

func (w *workspace) readFile(path string) ([]byte, error) {
	b := w.buffer(path)
	if b != nil {
		return []byte(b.text), nil
	}
	return boards.ReadReferenced(path)
}

// source returns the text of a file or of something built in, or nil.
func (w *workspace) source(name string) *source {
	b := w.buffer(name)
	switch {
	case b != nil:
		return b.source
	case name == boards.Base().Name:
		return newSource(name, boards.Base().Text())
	case schema.IsBuiltin(name) && content.Builtin(name) != nil:
		return newSource(name, content.Builtin(name).Text())
	}
	data, err := boards.ReadReferenced(name)
	if err != nil {
		return nil
	}
	text, _ := schema.DecodeText(name, data)
	return newSource(name, text)
}

func (w *workspace) outline(name string) *outline {
	if w.builtins[name] != nil {
		return w.builtins[name]
	}
	s := w.source(name)
	if s == nil {
		return nil
	}
	file := readOutline(s, noCursor)
	if schema.IsBuiltin(name) {
		w.builtins[name] = file
	}
	return file
}

// target returns the name of the file that a reference leads to.
func target(from *outline, reference string) string {
	if !boards.IsPath(reference) {
		return content.BuiltinPrefix + reference
	}
	return filepath.Join(filepath.Dir(from.name), filepath.FromSlash(reference))
}

// references names the files that a document builds on.
func references(file *outline) (names []string) {
	for _, key := range []string{"extends", "map", "expansions", "with"} {
		value := file.node().Get(key)
		for _, ref := range append([]*schema.Node{value}, value.List()...) {
			if ref.Str() != "" {
				names = append(names, target(file, ref.Text))
			}
		}
	}
	return names
}

// family lists a file after all that it builds on, from the base game.
func (w *workspace) family(file *outline) []*outline {
	family := []*outline{w.outline(boards.Base().Name)}
	seen := map[string]bool{}
	var visit func(*outline)
	visit = func(file *outline) {
		seen[file.name] = true
		for _, name := range references(file) {
			if seen[name] {
				continue
			}
			parent := w.outline(name)
			if parent != nil {
				visit(parent)
			}
		}
		family = append(family, file)
	}
	visit(file)
	return family
}

// everyPath lists the open files, and the content in the workspace's folders and beside a file.
func (w *workspace) everyPath(beside string) []string {
	paths := w.openPaths()
	for _, folder := range append(slices.Clip(w.folders), filepath.Dir(beside)) {
		found, _ := content.Find([]string{folder}) // a folder without content adds nothing
		paths = append(paths, found...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// uri returns the address by which the editor can open a file. Built-in content has
// no file, so a copy goes into the user's cache.
func (w *workspace) uri(s *source) (string, error) {
	b := w.buffer(s.name)
	if b != nil {
		return b.uri, nil
	}
	if !schema.IsBuiltin(s.name) {
		return fileURI(s.name), nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	path := filepath.Join(cache, "gridwright", "built-in", strings.TrimPrefix(s.name, content.BuiltinPrefix)+".json")
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	return fileURI(path), atomicfile.Write(path, []byte(s.text))
}

// isContent tells Gridwright's files from the other JSON that an editor sends.
func isContent(file *outline) bool {
	_, nearKind := schema.Nearest(file.kind(), schema.Kinds())
	root := file.node()
	return nearKind || root.Get("version") != nil && (root.Get("grid") != nil || root.Get("cities") != nil)
}
