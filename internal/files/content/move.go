package content

import (
	"cmp"
	"path/filepath"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// MovedTo returns a map as it must be written to another path, so that it still finds the files that it names.
func MovedTo(doc *schema.Document, path string) (*schema.Document, error) {
	from, fromErr := filepath.Abs(filepath.Dir(doc.Name))
	to, toErr := filepath.Abs(filepath.Dir(path))
	if err := cmp.Or(fromErr, toErr); err != nil || from == to {
		return doc, err
	}
	var changes []schema.Change
	for _, ref := range append([]*schema.Node{doc.Root.Get("extends")}, doc.Root.Get("expansions").List()...) {
		if !maps.IsPath(ref.Str()) {
			continue
		}
		moved, err := filepath.Rel(to, filepath.Join(from, filepath.FromSlash(ref.Str())))
		if err != nil {
			return nil, err
		}
		if !maps.IsPath(moved) {
			moved = "./" + moved
		}
		changes = append(changes, schema.Change{Pointer: ref.Pointer(), Value: filepath.ToSlash(moved)})
	}
	return doc.SetAll(changes)
}
