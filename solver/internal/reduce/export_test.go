package reduce

import "context"

// Tests names each test of [Problem.Tightened], to be run alone.
var Tests = map[string]func(*Problem, context.Context) *Problem{
	"long edges":  func(p *Problem, ctx context.Context) *Problem { return p.after(ctx, longEdges) },
	"short links": func(p *Problem, ctx context.Context) *Problem { return p.after(ctx, shortLinks) },
	"junctions":   func(p *Problem, ctx context.Context) *Problem { return p.after(ctx, junctions) },
	"together":    (*Problem).Tightened,
}

// Plain returns the nodes that the terminals reach, with no parallel edges and no other change.
func (p *Problem) Plain() *Problem {
	d := newDraft(p, nil)
	d.keepConnected()
	for v := range d.pinned {
		d.pinned[v] = true
	}
	next, _ := d.build()
	return next
}
