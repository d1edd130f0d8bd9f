package maps

import (
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// board is the entries of a map's three lists, as nodes.
type board struct{ regions, cities, connections []*schema.Node }

// inherit lays one file's lists on those of the files that it extends. An entry
// with an inherited id, or between the same cities, changes that entry.
func (d *decoder) inherit(b board, root *schema.Node) board {
	without := root.Get("without")
	for _, ref := range without.Get("regions").List() {
		b.regions = d.drop(b.regions, "region", ref, ref.Str(), entryID)
		for _, city := range b.cities {
			if city.Get("region").Str() == ref.Str() {
				b.connections = disconnect(b.connections, entryID(city))
			}
		}
		b.cities = slices.DeleteFunc(b.cities, func(n *schema.Node) bool { return n.Get("region").Str() == ref.Str() })
	}
	for _, ref := range without.Get("cities").List() {
		b.cities = d.drop(b.cities, "city", ref, ref.Str(), entryID)
		b.connections = disconnect(b.connections, ref.Str())
	}
	for _, ref := range without.Get("connections").List() {
		b.connections = d.drop(b.connections, "connection", ref, entryEnds(ref), entryEnds)
	}
	return board{
		amend(b.regions, root.Get("regions").List(), entryID),
		amend(b.cities, root.Get("cities").List(), entryID),
		amend(b.connections, root.Get("connections").List(), entryEnds),
	}
}

func entryID(n *schema.Node) string { return n.Get("id").Str() }

func entryEnds(n *schema.Node) string {
	from, to := n.Get("from").Str(), n.Get("to").Str()
	return min(from, to) + " – " + max(from, to)
}

func disconnect(connections []*schema.Node, city string) []*schema.Node {
	return slices.DeleteFunc(connections, func(n *schema.Node) bool { return n.Get("from").Str() == city || n.Get("to").Str() == city })
}

func (d *decoder) drop(list []*schema.Node, what string, ref *schema.Node, name string, nameOf func(*schema.Node) string) []*schema.Node {
	before := len(list)
	list = slices.DeleteFunc(list, func(n *schema.Node) bool { return nameOf(n) == name })
	if len(list) == before && len(d.diags) < mostSuggestions {
		names := each(&schema.Node{Kind: schema.Array, Items: list}, nameOf)
		d.diags = append(d.diags, ref.Errorf(checkid.NothingToRemove, "the map inherits no %s %q", what, name).WithHint("%s", choices(name, what, names)))
	}
	return list
}

// amend returns the inherited entries with the file's own merged in or added.
func amend(inherited, own []*schema.Node, nameOf func(*schema.Node) string) []*schema.Node {
	index := make(map[string]int, len(inherited))
	for i, n := range inherited {
		index[nameOf(n)] = i
	}
	for _, n := range own {
		i, ok := index[nameOf(n)]
		if !ok {
			inherited = append(inherited, n)
			continue
		}
		// A second mention in one file is a repeat, for the decoder to report.
		delete(index, nameOf(n))
		merged := *n
		merged.Members = slices.Clone(n.Members)
		for _, m := range inherited[i].Entries() {
			if n.Get(m.Key.Text) == nil {
				merged.Members = append(merged.Members, m)
			}
		}
		inherited[i] = &merged
	}
	return inherited
}
