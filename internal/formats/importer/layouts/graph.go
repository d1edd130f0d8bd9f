package layouts

import (
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads the graph formats. They say what is a node and what an edge, so no attribute can.

func readGraph(r *facts.Recorder, root *syntax.Value, fault *syntax.Fault) {
	if r.Fault(fault) || isOversized(r, root) {
		return
	}
	nodes, edges := root.Get("nodes").Items, root.Get("edges").Items
	own := facts.FieldsOf(root, r.Role).Label()
	if r.Title == nil && r.TitleID == nil {
		r.Title, r.TitleID = own.Name, own.ID
		r.Title.Use()
		r.TitleID.Use()
	}
	dropDefault(r, nodes, "color", func(m *syntax.Value) bool { return r.Role(m.Key.Text).Role == lex.RoleColor })
	for _, node := range nodes {
		f := facts.FieldsOf(node.Only(syntax.Object), r.Role)
		l := f.Label()
		if l.Value() != nil {
			r.AddCity(facts.City{Label: l, Literal: true}, node, f)
		} else {
			refuseRow(r, node, "this node has no id")
		}
	}
	dropLayoutHints(r, edges)
	for _, edge := range edges {
		readEdge(r, edge)
	}
	reportUnread(r, root)
}

func readEdge(r *facts.Recorder, edge *syntax.Value) {
	f := facts.FieldsOf(edge.Only(syntax.Object), r.Role)
	for end, key := range map[lex.Role]string{lex.RoleFrom: "source", lex.RoleTo: "target"} {
		if r.Fields[string(end)] == "" {
			f[end] = edge.Get(key)
		}
	}
	if f.Scalar(lex.RoleFrom) == nil || f.Scalar(lex.RoleTo) == nil || !readLink(r, edge, f, true) {
		refuseRow(r, edge, "this edge lacks a node at one end")
	}
}
