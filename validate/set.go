package validate

import (
	"crypto/sha256"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
)

// Set applies the rules that compare documents with each other. It keeps a few
// words about each document, not the document. The zero value is an empty set.
type Set struct {
	ids   map[string]schema.Position
	grids map[[sha256.Size]byte]schema.Position
}

// Add reports how a document clashes with those added before it.
func (s *Set) Add(doc *schema.Document) []schema.Diagnostic {
	if !doc.Supported() {
		return nil
	}
	if s.ids == nil {
		s.ids, s.grids = map[string]schema.Position{}, map[[sha256.Size]byte]schema.Position{}
	}
	var diags []schema.Diagnostic
	if id := doc.Root.Get("id"); doc.ID() != "" {
		if first, taken := claim(s.ids, doc.Kind()+" "+doc.ID(), id); taken {
			d := id.Errorf(checkid.DuplicateID, "another %s has the id %q", doc.Kind(), doc.ID()).
				WithHint("give each file an id of its own, or delete the copy")
			d.Related = []schema.Related{{Position: first, Message: "first used here"}}
			diags = append(diags, d)
		}
	}
	if doc.Kind() == "level" {
		diags = append(diags, s.addGrid(doc)...)
	}
	return schema.Sort(Silence(doc, diags))
}

func (s *Set) addGrid(doc *schema.Document) []schema.Diagnostic {
	l, _ := levels.Decode(doc)
	if !l.Sound() || l.Sandbox {
		return nil
	}
	grid := doc.Root.Get("grid").Key()
	first, taken := claim(s.grids, sha256.Sum256([]byte(l.Canonical())), grid)
	if !taken {
		return nil
	}
	d := grid.Errorf(checkid.DuplicateLevel, "this is the same puzzle as %s, perhaps turned or mirrored", first.File).
		WithHint("delete one of the two, or change its grid").As(schema.Warning)
	d.Related = []schema.Related{{Position: first, Message: "the other grid"}}
	return []schema.Diagnostic{d}
}

// claim returns the place where a key was first seen, or records n as that place.
func claim[K comparable](seen map[K]schema.Position, key K, n *schema.Node) (first schema.Position, taken bool) {
	const longestKept = 200
	if first, taken = seen[key]; !taken {
		at := n.Position()
		if len(at.Source) > longestKept {
			at.Source = ""
		}
		at.Source = strings.Clone(at.Source) // or it would keep the whole file in memory
		seen[key] = at
	}
	return first, taken
}
