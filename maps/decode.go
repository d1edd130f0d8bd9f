package maps

import (
	"cmp"
	"fmt"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// Decode is [Loader.Decode] with files read from disk.
func Decode(doc *schema.Document) (*Map, []schema.Diagnostic) { return Loader{}.Decode(doc) }

// Decode reads a map's board, with what it extends, and reports repeated ids
// and references that lead nowhere.
// It leaves faults of shape to [schema.Document.Check] and reads around
// them, so that one run finds everything. The map is never nil and its indexes
// are always in range; where an id is an evident slip, it holds what was meant,
// so that later checks do not report the same fault again. A nil document, as an
// unknown id gives, is an error and an empty map.
//
// To play a map, use LoadMap in the root package, which runs every check.
func (l Loader) Decode(doc *schema.Document) (*Map, []schema.Diagnostic) {
	if doc == nil {
		return &Map{Doc: &schema.Document{}}, doc.Check()
	}
	root := doc.Root
	d := decoder{
		m:       &Map{ID: doc.ID(), Name: cmp.Or(root.Get("name").Str(), doc.ID()), Doc: doc},
		regions: names{what: "region", list: "regions"},
		cities:  names{what: "city", list: "cities"},
		links:   names{what: "connection", list: "connections"},
	}
	d.m.Parents, d.diags = l.parents(doc, "map")
	if len(d.diags) > 0 {
		return d.m, d.diags
	}
	var b board
	var always *schema.Node
	for _, file := range d.m.files() {
		b = d.inherit(b, file.Root)
		always = firstNode(file.Root.Get("expansions"), always)
	}
	for _, n := range b.regions {
		d.region(n)
	}
	for _, n := range b.cities {
		d.city(n)
	}
	for _, n := range b.connections {
		d.connection(n)
	}
	for _, ref := range always.List()[:min(len(always.List()), mostExpansions)] {
		d.expansion(l, ref)
	}
	return d.m, d.diags
}

type decoder struct {
	m                      *Map
	regions, cities, links names
	diags                  []schema.Diagnostic
}

// mostExpansions is the schema's limit on "expansions".
const mostExpansions = 16

func (d *decoder) expansion(l Loader, ref *schema.Node) {
	doc, diags := l.Follow(ref, "expansion")
	if doc != nil {
		var e *Expansion
		e, diags = l.DecodeExpansion(doc)
		d.m.Expansions = append(d.m.Expansions, e)
	}
	d.diags = append(d.diags, diags...)
}

func (d *decoder) region(n *schema.Node) {
	if id, ok := d.declare(&d.regions, n); ok {
		d.m.Regions = append(d.m.Regions, Region{ID: id, Name: cmp.Or(n.Get("name").Str(), id), Color: n.Get("color").Str(), Node: n})
	}
}

func (d *decoder) city(n *schema.Node) {
	id, ok := d.declare(&d.cities, n)
	if !ok {
		return
	}
	c := City{
		ID: id, Name: cmp.Or(n.Get("name").Str(), id), Country: n.Get("country").Str(), Tags: words(n.Get("tags")), Node: n,
		Region:     d.resolve(&d.regions, n.Get("region")),
		HouseCosts: wholeNumbers(n.Get("houseCosts")), HousesByStep: wholeNumbers(n.Get("housesByStep")),
		EntryCost: price(n.Get("entryCost")),
	}
	x, hasX := n.Get("x").Float()
	y, hasY := n.Get("y").Float()
	c.X, c.Y, c.Placed = x, y, hasX && hasY
	d.m.Cities = append(d.m.Cities, c)
}

func (d *decoder) connection(n *schema.Node) {
	d.declare(&d.links, n)
	from, to := d.resolve(&d.cities, n.Get("from")), d.resolve(&d.cities, n.Get("to"))
	switch {
	case from < 0 || to < 0:
	case from != to:
		d.m.Connections = append(d.m.Connections, Connection{From: from, To: to, Cost: price(n.Get("cost")), Node: n})
	case n.Get("from").Str() == n.Get("to").Str():
		d.diags = append(d.diags, n.Get("to").Errorf(checkid.SelfConnection, "this connection joins %q to itself", d.m.Cities[to].ID).
			WithHint("name the city at the other end, or delete the connection"))
	}
}

// names is the ids of one list, in order.
type names struct {
	what, list string
	ids        []string
	nodes      []*schema.Node
	index      map[string]int
	misses     int
}

// mostSuggestions bounds the search for near names, which is slow beside a
// lookup, on a file where thousands of references are wrong.
const mostSuggestions = 200

func (d *decoder) declare(set *names, entry *schema.Node) (string, bool) {
	id := entry.Get("id")
	if id.Str() == "" {
		return "", false
	}
	if first, taken := set.index[id.Text]; taken {
		d.diags = append(d.diags, id.Errorf("duplicate-"+set.what, "the %s %q is listed twice", set.what, id.Text).
			WithHint("delete one, or give it another id if they are different %s", set.list).
			WithRelated(set.nodes[first], "first listed here"))
		return "", false
	}
	if set.index == nil {
		set.index = map[string]int{}
	}
	set.index[id.Text] = len(set.ids)
	set.ids, set.nodes = append(set.ids, id.Text), append(set.nodes, id)
	return id.Text, true
}

// resolve returns the index that a reference stands for, or -1.
func (d *decoder) resolve(set *names, ref *schema.Node) int {
	if i, ok := set.index[ref.Str()]; ok {
		return i
	}
	set.misses++
	if ref.Str() == "" || len(set.ids) == 0 || set.misses > mostSuggestions {
		return -1
	}
	meant, hint := -1, fmt.Sprintf("add it to %q, or use an id that is there", set.list)
	if near, ok := schema.Nearest(ref.Text, set.ids); ok {
		meant, hint = set.index[near], fmt.Sprintf("did you mean %q?", near)
	}
	fault := ref.Errorf("unknown-"+set.what, "there is no %s %q", set.what, ref.Text)
	d.diags = append(d.diags, fault.WithHint("%s", hint).WithFix(ref.Respell(set.ids)))
	return meant
}

// price reads a cost that the schema may have refused as one that is safe to compute with.
func price(n *schema.Node) int {
	const dearest = 1 << 20
	f, _ := n.Float()
	return int(min(max(f, -f), dearest))
}

func wholeNumbers(list *schema.Node) []int {
	var numbers []int
	for _, n := range list.List() {
		numbers = append(numbers, price(n))
	}
	return numbers
}
