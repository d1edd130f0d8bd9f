// Package draft gives an unfinished map the regions, connections and costs that it lacks.
// The same draft always gives the same result.
package draft

import (
	"context"
	"slices"

	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// Result is a filled map.
type Result struct {
	// Document is the whole file. It is the draft's own bytes if nothing was lacking.
	Document []byte
	// Regions and Connections count those that are new. Assigned counts the cities that were
	// given a region, Placed those given a position, and Priced the draft's connections given a cost.
	Regions, Connections, Assigned, Placed, Priced int
	// Players is the most that the board was limited to because it is small, or 0.
	Players int
}

// Changed reports whether the draft lacked anything.
func (r *Result) Changed() bool { return r.Regions+r.Connections+r.Assigned+r.Placed+r.Priced > 0 }

// board is a draft while it is being filled.
type board struct {
	m  *maps.Map
	at []geom.Point
	// links starts with the draft's own, in their order.
	links []link
	// region holds each city's, or -1, and regions counts them.
	region  []int
	regions int
	// spacing is the typical distance between neighbouring cities.
	spacing float64
	// land, abroad and lakes are nil without an outline.
	land, abroad, lakes *geom.Area
}

// link is a connection. Its cost is negative until it is known.
type link struct{ from, to, cost int }

// Fill completes a draft and keeps all that it has, comments included. Faults that
// are not mere gaps come back as a [schema.Invalid].
func Fill(ctx context.Context, doc *schema.Document, loader maps.Loader) (*Result, error) {
	whole, err := withLists(doc)
	if err != nil {
		return nil, err
	}
	m, diags := loader.Decode(whole)
	if err := schema.Refuse(append(diags, slices.DeleteFunc(whole.Check(), lacksCost(whole))...)); err != nil {
		return nil, err
	}
	b := newBoard(m)
	// Some rules let a board be in parts, and the validator knows which.
	b.connect(ctx, func() bool {
		found := validate.Document(ctx, whole, validate.Options{Loader: loader})
		return slices.ContainsFunc(found, func(d schema.Diagnostic) bool {
			return d.Severity == schema.Error || d.Rule == checkid.CutOff || d.Rule == checkid.IsolatedCity
		})
	})
	b.divide(ctx)
	b.joinRegions(ctx)
	b.price()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return b.write()
}

// withLists adds the lists that a draft may leave out. They go where the document
// ends, so that every fault keeps its place.
func withLists(doc *schema.Document) (*schema.Document, error) {
	var changes []schema.Change
	for _, list := range []string{"regions", "connections"} {
		if doc.Kind() == "map" && doc.Root.Get(list) == nil && doc.Root.Get("extends") == nil {
			changes = append(changes, schema.Change{Pointer: "/" + list, Value: []any{}})
		}
	}
	return doc.SetAll(changes)
}

// lacksCost recognises the one fault of shape that filling mends.
func lacksCost(doc *schema.Document) func(schema.Diagnostic) bool {
	bare := map[string]bool{}
	for _, n := range doc.Root.Get("connections").List() {
		bare[n.Pointer()] = n.Get("from") != nil && n.Get("to") != nil && n.Get("cost") == nil
	}
	return func(d schema.Diagnostic) bool { return d.Rule == checkid.MissingKey && bare[d.Pointer] }
}

func newBoard(m *maps.Map) *board {
	b := &board{m: m, regions: len(m.Regions)}
	for _, c := range m.Cities {
		b.region = append(b.region, c.Region)
	}
	for _, c := range m.Connections {
		if c.Node.Get("cost") == nil {
			c.Cost = -1
		}
		b.links = append(b.links, link{c.From, c.To, c.Cost})
	}
	b.at = layout.Positions(m)
	b.spacing = typicalGap(b.at)
	o := layout.OutlineOf(m)
	if o != nil {
		b.land, b.abroad, b.lakes = geom.NewArea(o.Land), geom.NewArea(o.Neighbours), geom.NewArea(o.Lakes)
	}
	return b
}

// typicalGap returns the median distance to the second nearest city, which twin cities do not shrink.
func typicalGap(at []geom.Point) float64 {
	var gaps []float64
	for i := range at {
		near := nearest(at, i, 2)
		if len(near) > 0 && at[i] != at[near[len(near)-1]] {
			gaps = append(gaps, at[i].Dist(at[near[len(near)-1]]))
		}
	}
	if len(gaps) == 0 {
		return 1
	}
	slices.Sort(gaps)
	return gaps[len(gaps)/2]
}

// nearest returns up to so many other cities, the nearest first.
func nearest(at []geom.Point, city, most int) []int {
	var near []int
	for other := range at {
		rank := len(near)
		for rank > 0 && at[city].Dist(at[other]) < at[city].Dist(at[near[rank-1]]) {
			rank--
		}
		if other != city && rank < most {
			near = slices.Insert(near, rank, other)
			near = near[:min(len(near), most)]
		}
	}
	return near
}

func (b *board) length(l link) float64 { return b.at[l.from].Dist(b.at[l.to]) }

// ground returns the shares of a link's length that lie over water, and over land that is not in play.
func (b *board) ground(l link) (water, abroad float64) {
	const samples = 24
	for i := 0.5; i < samples && b.land != nil; i++ {
		p := b.at[l.from].Lerp(b.at[l.to], i/samples)
		switch {
		case b.lakes.Holds(p):
			water++
		case b.land.Holds(p):
		case b.abroad.Holds(p):
			abroad++
		default:
			water++
		}
	}
	return water / samples, abroad / samples
}

// neighbours lists the cities that each is linked to.
func (b *board) neighbours() [][]int {
	next := make([][]int, len(b.at))
	for _, l := range b.links {
		next[l.from], next[l.to] = append(next[l.from], l.to), append(next[l.to], l.from)
	}
	return next
}
