package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// This file reads what Gephi and yEd add to GraphML.

// isGephi recognises the keys that Gephi declares in every file.
func (g *graphML) isGephi() bool {
	isFloat := func(id string) bool { return g.keys[id].Get("attr.type").Str() == "float" }
	return g.keys["edgelabel"] != nil || isFloat("x") && isFloat("y") && isFloat("size")
}

// fromGephi turns y downwards, and makes one colour of r, g and b.
func (g *graphML) fromGephi(node *Value) {
	y := node.Get("y")
	if y != nil {
		y.Text = negated(y.Text)
	}
	if node.Get("r") != nil && node.Get("g") != nil && node.Get("b") != nil {
		part := func(key string) uint8 { return uint8(figure(node.Get(key))) }
		g.fills[node] = NewScalar(node.Get("r").Place, fmt.Sprintf("#%02x%02x%02x", part("r"), part("g"), part("b")))
		node.Remove("r", "g", "b")
	}
	node.Remove("size", "z")
}

// fromYEd reads the label, the middle and the colour of a shape, as yEd or yEd Live writes them.
func (g *graphML) fromYEd(record, data *Value) {
	for _, label := range data.findAll("NodeLabel", "EdgeLabel", "Label") {
		text := cmp.Or(label.Content(), label.Get("Text"), label.Get("Label.Text").Content())
		if !text.Empty() {
			record.Add("label", &Value{Place: text.Place, Text: text.Text, Typed: true})
			break
		}
	}
	box := cmp.Or(data.Find("Geometry"), data.Find("RectD"))
	for _, axis := range [][4]string{{"x", "width", "X", "Width"}, {"y", "height", "Y", "Height"}} {
		corner := cmp.Or(box.Get(axis[0]), box.Get(axis[2]))
		if corner != nil {
			middle := &Value{Place: corner.Place, Text: corner.Text, Typed: true}
			if start, err := strconv.ParseFloat(corner.Text, 64); err == nil {
				size := figure(cmp.Or(box.Get(axis[1]), box.Get(axis[3])))
				middle.Text = strconv.FormatFloat(start+size/2, 'f', -1, 64)
			}
			record.Add(axis[0], middle)
		}
	}
	fill := data.Find("Fill").Get("color")
	if fill != nil {
		g.fills[record] = NewScalar(fill.Place, fill.Text)
	}
}

// addFills gives the nodes their colours, if those sort them into groups and are no mere decoration.
func (g *graphML) addFills() {
	colors := map[string]bool{}
	for _, node := range g.nodes.Items {
		colors[g.fills[node].Str()] = true
	}
	if len(colors) < 2 || len(colors) > len(g.nodes.Items)/2 {
		return
	}
	for _, node := range g.nodes.Items {
		fill := g.fills[node]
		if fill != nil && node.Get("color") == nil {
			node.Add("color", fill)
		}
	}
}

func (v *Value) findAll(keys ...string) (found []*Value) {
	for _, m := range v.All() {
		if m.Key.Tag && slices.Contains(keys, m.Key.Text) {
			found = append(found, m)
		}
		found = append(found, m.findAll(keys...)...)
	}
	return found
}

// figure returns a number, or 0.
func figure(v *Value) float64 {
	n, _ := strconv.ParseFloat(v.Str(), 64)
	return n
}

func negated(number string) string {
	rest, wasNegative := strings.CutPrefix(number, "-")
	if wasNegative {
		return rest
	}
	return "-" + number
}
