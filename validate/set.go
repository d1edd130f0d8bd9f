package validate

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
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
	// orders is by folder and place, since a folder is a pack.
	orders map[string]schema.Position
}

// Add reports how a document clashes with those added before it.
func (s *Set) Add(doc *schema.Document) []schema.Diagnostic {
	if !doc.Supported() {
		return nil
	}
	if s.ids == nil {
		s.ids, s.grids = map[string]schema.Position{}, map[[sha256.Size]byte]schema.Position{}
		s.orders = map[string]schema.Position{}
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
		diags = slices.Concat(diags, s.addGrid(doc), s.addOrder(doc))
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

func (s *Set) addOrder(doc *schema.Document) []schema.Diagnostic {
	order := doc.Root.Get("order")
	place, given := order.Int()
	if !given {
		return nil
	}
	first, taken := claim(s.orders, fmt.Sprint(schema.IsBuiltin(doc.Name), place, " ", filepath.Dir(doc.Name)), order)
	if !taken {
		return nil
	}
	d := order.Errorf(checkid.DuplicateOrder, "%s has the order %d too", first.File, place).
		WithHint("give each level of a folder an order of its own").As(schema.Warning)
	d.Related = []schema.Related{{Position: first, Message: "the other level"}}
	return []schema.Diagnostic{d}
}

// claim returns the place where a key was first seen, or records n as that place.
func claim[K comparable](seen map[K]schema.Position, key K, n *schema.Node) (first schema.Position, taken bool) {
	const longestKept = 200
	first, taken = seen[key]
	if !taken {
		at := n.Position()
		if len(at.Source) > longestKept {
			at.Source = ""
		}
		at.Source = strings.Clone(at.Source) // or it would keep the whole file in memory
		seen[key] = at
	}
	return first, taken
}
