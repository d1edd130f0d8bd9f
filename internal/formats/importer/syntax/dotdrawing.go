package syntax

import (
	"slices"
	"strings"
)

// This file tells what a DOT file says of the board from what it says of the drawing.

// finish makes the nodes that only edges name, if they have attributes, and drops what only styles the drawing.
func (p *dotParser) finish() {
	styles := strings.Fields("shape style fontname fontsize fontcolor penwidth width height fixedsize dir arrowhead pin " +
		"lp xlp bb lheight lwidth rects key")
	for _, name := range p.named {
		says := func(a *Value) bool { return !slices.Contains(styles, a.Key.Text) && a.Text != `\N` }
		if p.known[name.Text] == nil && slices.ContainsFunc(p.born[name.Text], says) {
			p.declare(name, nil, nil)
		}
	}
	p.edges.Items = slices.DeleteFunc(p.edges.Items, func(edge *Value) bool {
		hidden := strings.Contains(edge.Get("style").Str(), "invis")
		if hidden {
			p.warn(edge.Place, "skipped this invisible edge", "remove style=invis if it is a connection")
		}
		edge.Remove("pos")
		return hidden
	})
	for _, record := range slices.Concat(p.nodes.Items, p.edges.Items) {
		record.Remove(styles...)
		settleLabel(record)
		splitPosition(record)
	}
	p.root.Remove(styles...)
}

// settleLabel fills in a node's name for \N, and takes the label outside a shape if there is none inside.
func settleLabel(record *Value) {
	label := record.Get("label")
	if label.Str() == `\N` || label.Empty() {
		record.Remove("label")
	} else {
		label.Text = strings.ReplaceAll(label.Text, `\N`, record.Get("id").Str())
	}
	outside := record.Get("xlabel")
	if outside != nil && record.Get("label") == nil {
		outside.Key = NewScalar(outside.Place, "label")
	}
}

func splitPosition(node *Value) {
	pos := node.Get("pos")
	x, y, found := strings.Cut(strings.TrimSuffix(pos.Str(), "!"), ",")
	if !found {
		return
	}
	y, _, _ = strings.Cut(y, ",") // a third figure is the height
	pos.Used = true
	node.Add("x", &Value{Place: pos.Place, Text: strings.TrimSpace(x), Typed: true})
	node.Add("y", &Value{Place: pos.Place, Text: negated(strings.TrimSpace(y)), Typed: true})
}
