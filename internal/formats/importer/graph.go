package importer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads the graph formats. They say what is a node and what an edge, so no attribute can.

func (r *reader) graph(root *syntax.Value, fault *syntax.Fault) {
	if r.fault(fault) || r.isOversized(root) {
		return
	}
	nodes, edges := root.Get("nodes").Items, root.Get("edges").Items
	if own := fieldsOf(root, r.role).label(); r.title == nil && r.titleID == nil {
		r.title, r.titleID = own.name, own.id
		r.title.Use()
		r.titleID.Use()
	}
	r.dropDefault(nodes, "color", func(m *syntax.Value) bool { return r.role(m.Key.Text).role == roleColor })
	for _, node := range nodes {
		f := fieldsOf(node.Only(syntax.Object), r.role)
		if l := f.label(); l.value() != nil {
			r.city(cityFact{label: l, literal: true}, node, f)
		} else {
			r.refuseRow(node, "this node has no id")
		}
	}
	r.dropLayoutHints(edges)
	for _, edge := range edges {
		r.edge(edge)
	}
	r.reportUnread(root)
}

func (r *reader) edge(edge *syntax.Value) {
	f := fieldsOf(edge.Only(syntax.Object), r.role)
	for end, key := range map[role]string{roleFrom: "source", roleTo: "target"} {
		if r.Fields[string(end)] == "" {
			f[end] = edge.Get(key)
		}
	}
	if f.scalar(roleFrom) == nil || f.scalar(roleTo) == nil || !r.link(edge, f, true) {
		r.refuseRow(edge, "this edge lacks a node at one end")
	}
}

// dropLayoutHints removes from edges what a program wrote for its own use, where they have a real cost too.
func (r *reader) dropLayoutHints(edges []*syntax.Value) {
	if r.Fields[string(roleCost)] != "" {
		return
	}
	isCost := func(m *syntax.Value) bool {
		found := r.role(m.Key.Text).role
		return found == roleCost && !m.Empty() || found == roleName && isNumber(m) && slices.Contains(words(m.Key.Text), "label")
	}
	// To Graphviz, "len" is how long to draw an edge.
	if hasRival(edges, "len", isCost) {
		removeAll(edges, "len")
	}
	r.dropDefault(edges, "weight", isCost)
	if len(edges) < 2 || !isUniform(edges, "weight") {
		return
	}
	weight := member(edges[0], "weight")
	if identity(weight.Text) == "1" && fieldsOf(edges[0], r.role)[roleCost] == weight {
		r.warnf(weight.Place, checkid.ImportGuess, "every weight is 1, which graph programs write when none is given").
			hint("name the real cost with --field cost=NAME, or confirm this one with --field cost=%s", weight.Key.Text)
	}
}

// dropDefault removes a member that is the same in all records, if a rival says more.
func (r *reader) dropDefault(records []*syntax.Value, key string, isRival func(*syntax.Value) bool) {
	for _, name := range r.Fields {
		if strings.EqualFold(name, key) {
			return
		}
	}
	if len(records) == 0 || !isUniform(records, key) || !hasRival(records, key, isRival) {
		return
	}
	// One record cannot show that a value is the default, unless it is Gephi's.
	if first := member(records[0], key); len(records) > 1 || identity(first.Text) == "1" {
		r.notef(first.Place, checkid.ImportSkipped, "left out %s, which is %s throughout", quote(first.Key.Text), quote(first.Text)).
			hint("to read it all the same, name it with --field")
		removeAll(records, key)
	}
}

func member(record *syntax.Value, key string) *syntax.Value {
	for _, m := range record.Only(syntax.Object).Items {
		if strings.EqualFold(m.Key.Text, key) {
			return m
		}
	}
	return nil
}

func isUniform(records []*syntax.Value, key string) bool {
	first := member(records[0], key).Str()
	return first != "" && share(records, func(v *syntax.Value) bool { return member(v, key).Str() == first }) == 1
}

// hasRival reports whether most records have another member that passes a test.
func hasRival(records []*syntax.Value, key string, isRival func(*syntax.Value) bool) bool {
	return share(records, func(v *syntax.Value) bool {
		return slices.ContainsFunc(v.Only(syntax.Object).Items, func(m *syntax.Value) bool {
			return !strings.EqualFold(m.Key.Text, key) && isRival(m)
		})
	}) > 0.5
}

func removeAll(records []*syntax.Value, key string) {
	for _, v := range records {
		if m := member(v, key); m != nil {
			v.Remove(m.Key.Text)
		}
	}
}

// geoJSON reads features: polygons as land, points as cities and lines as connections.
func (r *reader) geoJSON(root *syntax.Value) {
	if r.fault(syntax.CheckDegrees(root)) || r.takePolygons(root) {
		return
	}
	chosen := cmp.Or(r.Fields[string(roleX)], r.Fields[string(rolePosition)], r.Fields[string(roleLatitude)]) != ""
	r.tree(syntax.GeoJSON(root, func(key string) bool {
		return !chosen && oneOf(string(r.role(key).role), "x y latitude longitude")
	}), nil)
}
