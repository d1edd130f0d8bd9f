package diff

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/board/route"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Routes says what the changes do to the cheapest route between each two cities that both maps have.
type Routes struct {
	Pairs int `json:"pairs"`
	// Cheaper includes the pairs that are newly joined, and Dearer those no longer joined.
	Cheaper int `json:"cheaper"`
	Dearer  int `json:"dearer"`
	// Largest lists the routes whose cost changes most.
	Largest []Route `json:"largest"`
}

// Route is the cheapest way between two cities on both maps. A nil cost is no route.
type Route struct {
	From    string   `json:"from"`
	To      string   `json:"to"`
	Old     *int64   `json:"old"`
	New     *int64   `json:"new"`
	OldPath []string `json:"old_path"`
	NewPath []string `json:"new_path"`
}

// plainMap returns a map that has nothing of its own, and so plays by the base game.
func plainMap() *maps.Map {
	doc, _ := schema.Parse("the base game", []byte(`{"kind": "map", "version": 1, "id": "plain"}`))
	return &maps.Map{ID: "plain", Doc: doc, Regions: []maps.Region{{ID: "all"}}}
}

// network prices a map by its own rules, or else by the base game's, which also suits a draft.
func network(m *maps.Map, ownRules, entryCosts bool) (*route.Network, error) {
	if v, _ := m.With(); v != nil && ownRules && entryCosts {
		if n, err := route.New(v, 0, nil); err == nil {
			return n, nil
		}
	}
	plain := plainMap()
	plain.Connections = m.Connections
	for _, c := range m.Cities {
		c.Region = 0
		if !entryCosts {
			c.EntryCost = 0
		}
		plain.Cities = append(plain.Cities, c)
	}
	v, _ := plain.With()
	return route.New(v, 0, nil)
}

// priced is a board with the cost between each two of its cities.
type priced struct {
	*route.Network
	costs [][]int64
}

func (d boards) compareRoutes(ctx context.Context, ownRules bool, most int) error {
	var both [2]priced
	for side, m := range []*maps.Map{d.old, d.now} {
		n, err := network(m, ownRules, !slices.Contains(d.NotCompared, "entry cost"))
		if err != nil {
			return err
		}
		table, err := n.Table(ctx)
		if err != nil {
			return err
		}
		both[side] = priced{n, table.Costs}
	}
	d.Routes = &Routes{Largest: []Route{}}
	shifts := d.shifts(both)
	slices.SortStableFunc(shifts, func(a, b shift) int { return cmp.Compare(b.size(), a.size()) })
	for _, s := range shifts[:min(len(shifts), most)] {
		changed := Route{From: d.now.Cities[s.from].Name, To: d.now.Cities[s.to].Name}
		changed.Old, changed.OldPath = both[0].path(d.cities.back[s.from], d.cities.back[s.to])
		changed.New, changed.NewPath = both[1].path(s.from, s.to)
		d.Routes.Largest = append(d.Routes.Largest, changed)
	}
	return nil
}

// shift is how much dearer a route between two cities of the new map has become.
type shift struct {
	from, to int
	by       int64
}

func (s shift) size() int64 { return max(s.by, -s.by) }

// shifts counts and returns the changed routes. Entry costs can make the two
// directions differ, and then the one that changes more stands for the pair.
func (d boards) shifts(both [2]priced) []shift {
	between := func(from, to int) shift {
		return shift{from, to, both[1].cost(from, to) - both[0].cost(d.cities.back[from], d.cities.back[to])}
	}
	var all []shift
	for from := range d.now.Cities {
		for to := from + 1; to < len(d.now.Cities) && d.cities.back[from] >= 0; to++ {
			if d.cities.back[to] < 0 {
				continue
			}
			s := between(from, to)
			if back := between(to, from); back.size() > s.size() {
				s = back
			}
			d.Routes.Pairs++
			switch {
			case s.by == 0:
				continue
			case s.by < 0:
				d.Routes.Cheaper++
			default:
				d.Routes.Dearer++
			}
			all = append(all, s)
		}
	}
	return all
}

// cost counts no route as dearer than any.
func (p priced) cost(from, to int) int64 {
	if p.costs[from][to] == route.NoRoute {
		return math.MaxInt32
	}
	return p.costs[from][to]
}

func (p priced) path(from, to int) (*int64, []string) {
	names := []string{}
	plan, err := p.Route(from, to)
	if err != nil {
		return nil, names
	}
	for _, city := range plan.Cities() {
		names = append(names, p.Map.Cities[city].Name)
	}
	return &plan.Cost, names
}
