package assembly

import (
	"cmp"
	"slices"

	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/schema"
)

// entry is a city or region under all its names.
type entry struct {
	facts.Label
	index int
	// listed is false for one that was only ever referred to.
	listed bool
	// key is its id in the document.
	key string
}

// shown returns the name that people know it by.
func (e *entry) shown() string { return cmp.Or(e.Name, e.ID).Text }

// register finds cities or regions by id or name.
type register struct {
	entries []*entry
	byID    map[string]*entry
	// byName has everything that answers to an identity: ids first, then names.
	byLooseID, byName map[string][]*entry
}

func newRegister() *register {
	return &register{byID: map[string]*entry{}, byLooseID: map[string][]*entry{}, byName: map[string][]*entry{}}
}

// find returns what a reference may mean: nothing, one entry, or several that share a name.
func (g *register) find(ref string) []*entry {
	if e := g.byID[ref]; e != nil {
		return []*entry{e}
	}
	found := g.byLooseID[lex.Identity(ref)]
	if found != nil {
		return found
	}
	return g.byName[lex.Identity(ref)]
}

// declare returns the entry for a label, and whether it is new.
func (g *register) declare(l facts.Label) (*entry, bool) {
	var e *entry
	if l.ID == nil {
		found := g.find(l.Name.Text)
		if len(found) > 0 {
			return found[0], false
		}
	} else {
		e = g.byID[l.ID.Text]
	}
	if l.ID != nil && e == nil {
		// An id may arrive for a city that another table gave by name.
		for _, named := range append(g.byName[lex.Identity(l.ID.Text)], g.byName[lex.Identity(l.Name.Str())]...) {
			if named.ID == nil {
				e = named
			}
		}
	}
	isNew := e == nil
	if isNew {
		e = &entry{index: len(g.entries)}
		g.entries = append(g.entries, e)
	}
	if l.ID != nil && e.ID == nil {
		e.ID, g.byID[l.ID.Text] = l.ID, e
		g.byLooseID[lex.Identity(l.ID.Text)] = append(g.byLooseID[lex.Identity(l.ID.Text)], e)
	}
	if l.Name != nil && e.Name == nil {
		e.Name = l.Name
		g.byName[lex.Identity(l.Name.Text)] = append(g.byName[lex.Identity(l.Name.Text)], e)
	}
	return e, isNew
}

// assignKeys gives each entry its id in the document: its own, unless that is a mere
// serial number, or else one made from its name and not taken by another.
func (g *register) assignKeys() {
	taken := map[string]bool{}
	for _, e := range g.entries {
		own := e.ownKey()
		if own != "" && !taken[own] && utf8.RuneCountInString(own) <= lex.LongestID {
			e.key, taken[own] = own, true
		}
	}
	for _, e := range g.entries {
		base := cmp.Or(lex.EntryID(e.shown()), "unnamed")
		for n, key := 2, base; e.key == ""; n, key = n+1, fmt.Sprint(base, "-", n) {
			if !taken[key] {
				e.key, taken[key] = key, true
			}
		}
	}
}

var (
	serial  = lex.Pattern(`^(n|node)?\d+(\.0)?$`)
	plainID = lex.Pattern(`^[a-z0-9_-]+$`)
)

// ownKey returns the id that an entry brings along, or "" if one must be made of its name.
// An id such as "New York", with no other name beside it, is really a name.
func (e *entry) ownKey() string {
	id := e.ID.Str()
	switch {
	case id != "" && !serial().MatchString(id) && (plainID().MatchString(id) || lex.Identity(id) != lex.Identity(e.shown())):
		return id
	case plainID().MatchString(e.shown()):
		return e.shown()
	}
	return ""
}

// writtenName returns the name for the document, or "" if the id says it all.
func (e *entry) writtenName() string {
	if e.shown() == e.key {
		return ""
	}
	return e.shown()
}

func (e *entry) place() syntax.Place { return cmp.Or(e.Name, e.ID).Place }

// nearest returns the listed entry that an unlisted one is most likely meant to be, or nil.
func (g *register) nearest(e *entry) *entry {
	var names []string
	var listed []*entry
	for _, other := range g.entries {
		if other.listed {
			names, listed = append(names, other.shown(), other.key), append(listed, other, other)
		}
	}
	if near, found := schema.Nearest(e.shown(), names); found {
		return listed[slices.Index(names, near)]
	}
	own := schema.Fold(e.shown())
	for i, name := range names {
		name = schema.Fold(name)
		if min(len(name), len(own)) > 3 &&
			(strings.HasPrefix(name, own) || strings.HasPrefix(own, name)) {
			return listed[i]
		}
	}
	return nil
}

// isSlip reports whether two folded names differ by one letter or one swap. With no
// list to say that a name is wrong, anything looser would pair Duisburg with Augsburg.
func isSlip(a, b string) bool {
	const shortest = 5
	if max(len(a), len(b)) < shortest {
		return false
	}
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return (swapped || len(a) <= 1 && len(b) <= 1) && !strings.ContainsAny(a+b, "0123456789")
}

// foldName makes names equal that differ only in accents, spacing or punctuation.
func foldName(name string) string { return cmp.Or(schema.Fold(norm.NFKC.String(name)), name) }
