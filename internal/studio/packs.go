package studio

import (
	"context"
	"crypto/sha256"
	"runtime"
	"slices"
	"sync"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/internal/level/generate"
	"github.com/gridwright/gridwright/internal/level/pack"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// packFigures is what the page cannot tell from a pack's own text.
type packFigures struct {
	// Levels has those that could be loaded, by what the pack calls them.
	Levels map[string]packLevel `json:"levels"`
	// Sorted has the pack's entries in the order of their challenge.
	Sorted []string `json:"sorted"`
}

type packLevel struct {
	item
	Challenge *difficulty.Challenge `json:"challenge,omitempty"`
	Teaches   []string              `json:"teaches,omitempty"`
}

// challenges spares a pack's levels their proofs each time that one is moved.
type challenges struct {
	mu    sync.Mutex
	known map[[sha256.Size]byte]*difficulty.Challenge
}

// swap gives each entry its challenge if that is known, and notes those that they have.
func (c *challenges) swap(entries []pack.Entry) {
	const most = 100_000
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.known == nil || len(c.known) > most {
		c.known = map[[sha256.Size]byte]*difficulty.Challenge{}
	}
	for i, e := range entries {
		if e.Level == nil {
			continue
		}
		key := sha256.Sum256([]byte(e.Level.Doc.Text()))
		if e.Challenge != nil {
			c.known[key] = e.Challenge
		}
		entries[i].Challenge = c.known[key]
	}
}

// inspectPack fills in the report on a pack. It leaves each level's own warnings to that level's page.
func (s *Server) inspectPack(ctx context.Context, doc *schema.Document, r report) report {
	p, diags := content.DecodePack(doc, s.loader())
	s.challenges.swap(p.Entries)
	diags = append(diags, p.Curve(ctx, validate.DefaultTimeout, runtime.GOMAXPROCS(0))...)
	s.challenges.swap(p.Entries)
	own := validate.Document(ctx, doc, validate.Options{})
	r.Diagnostics = append(r.Diagnostics, schema.Sort(slices.Concat(own, validate.Silence(doc, diags)))...)
	r.Value, r.Pack = doc.Root, &packFigures{Levels: map[string]packLevel{}, Sorted: []string{}}
	p.Sort()
	for _, e := range p.Entries {
		r.Pack.Sorted = append(r.Pack.Sorted, e.Node.Str())
		if e.Level != nil {
			r.Pack.Levels[e.Node.Str()] = packLevel{s.itemOf(e.Level.Doc), e.Challenge, e.Teaches}
		}
	}
	return r
}

// amending makes a task of a search that changes a few cells of a level.
func amending(search func(context.Context, *levels.Level) (generate.Amendment, error)) task {
	return taking(func(ctx context.Context, from source, _ progressFunc) (any, error) {
		doc, err := from.open("level")
		if err != nil {
			return nil, err
		}
		l, diags := levels.Decode(doc)
		if err := schema.Refuse(diags); err != nil {
			return nil, err
		}
		return search(ctx, l)
	})
}
