package schema

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
)

// BuiltinPrefix starts the name of each document of a [Catalog].
const BuiltinPrefix = "built-in:"

// IsBuiltin reports whether a name is that of a document of a [Catalog].
func IsBuiltin(name string) bool { return strings.HasPrefix(name, BuiltinPrefix) }

// Catalog is a folder of documents that ship inside a program, each in a file
// named for its id. It parses a document when it is first asked for, and is safe
// for concurrent use.
type Catalog struct {
	ids  []string
	open map[string]func() *Document
}

// NewCatalog lists the .json files in dir. They must parse: embedded content is
// checked by tests, and opening a broken one panics.
func NewCatalog(files fs.FS, dir string) *Catalog {
	c := &Catalog{open: map[string]func() *Document{}}
	paths, _ := fs.Glob(files, path.Join(dir, "*.json")) // the pattern is well formed
	for _, file := range paths {
		id := strings.TrimSuffix(path.Base(file), ".json")
		c.ids = append(c.ids, id)
		c.open[id] = sync.OnceValue(func() *Document {
			data, err := fs.ReadFile(files, file)
			doc, diags := Parse(BuiltinPrefix+id, data)
			if doc == nil {
				panic(fmt.Sprint("built-in content: ", err, diags))
			}
			return doc
		})
	}
	slices.Sort(c.ids)
	return c
}

// IDs lists the documents in alphabetical order.
func (c *Catalog) IDs() []string { return slices.Clone(c.ids) }

// Get returns the document with an id, or nil. Its name is "built-in:" and the id.
func (c *Catalog) Get(id string) *Document {
	if open := c.open[id]; open != nil {
		return open()
	}
	return nil
}
