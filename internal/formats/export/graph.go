package export

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/maps"
)

// DOT writes a board for Graphviz; "neato -n" draws it with the map's own positions.
func DOT(m *maps.Map) []byte {
	quote := func(text string) string {
		return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(oneLine(text)) + `"`
	}
	var b bytes.Buffer
	fmt.Fprintf(&b, "graph %s {\n  label=%s;\n  node [style=filled];\n", quote(m.ID), quote(m.Name))
	colors := layout.RegionColors(m)
	for _, c := range m.Cities {
		attributes := []string{"label=" + quote(c.Name)}
		for _, f := range cityFields(m, c) {
			if f.value != "" && f.name != "name" && f.name != "x" && f.name != "y" {
				attributes = append(attributes, f.name+"="+quote(f.value))
			}
		}
		if c.Region >= 0 {
			attributes = append(attributes, "fillcolor="+quote(colors[c.Region]))
		}
		if c.Placed { // Graphviz counts y upwards
			attributes = append(attributes, "pos="+quote(decimal(c.X)+","+decimal(0-c.Y)+"!"))
		}
		fmt.Fprintf(&b, "  %s [%s];\n", quote(c.ID), strings.Join(attributes, ", "))
	}
	for _, c := range m.Connections {
		// To Graphviz a "weight" pulls nodes together, which a high cost should not.
		fmt.Fprintf(&b, "  %s -- %s [cost=%d, label=%[3]d];\n", quote(m.Cities[c.From].ID), quote(m.Cities[c.To].ID), c.Cost)
	}
	b.WriteString("}\n")
	return b.Bytes()
}

// GraphML writes a board for graph tools, with each cost as the edge's "weight".
func GraphML(m *maps.Map) []byte {
	escape := func(text string) string {
		var escaped strings.Builder
		_ = xml.EscapeText(&escaped, []byte(oneLine(text))) // a Builder never fails
		return escaped.String()
	}
	var b bytes.Buffer
	b.WriteString(xml.Header + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">` + "\n")
	key := func(id, scope, name, kind string) {
		fmt.Fprintf(&b, "  <key id=%q for=%q attr.name=%q attr.type=%q/>\n", id, scope, name, kind)
	}
	key("map", "graph", "id", "string")
	key("title", "graph", "name", "string")
	for _, f := range usedFields(m) {
		key(f.name, "node", f.name, map[bool]string{true: "double", false: "string"}[f.numeric])
	}
	key("weight", "edge", "weight", "int")
	fmt.Fprintf(&b, "  <graph edgedefault=\"undirected\">\n    <data key=\"map\">%s</data>\n    <data key=\"title\">%s</data>\n", escape(m.ID), escape(m.Name))
	for _, c := range m.Cities {
		fmt.Fprintf(&b, "    <node id=\"%s\">\n", escape(c.ID))
		for _, f := range cityFields(m, c) {
			if f.value != "" {
				fmt.Fprintf(&b, "      <data key=%q>%s</data>\n", f.name, escape(f.value))
			}
		}
		b.WriteString("    </node>\n")
	}
	for _, c := range m.Connections {
		fmt.Fprintf(&b, "    <edge source=\"%s\" target=\"%s\"><data key=\"weight\">%d</data></edge>\n",
			escape(m.Cities[c.From].ID), escape(m.Cities[c.To].ID), c.Cost)
	}
	b.WriteString("  </graph>\n</graphml>\n")
	return b.Bytes()
}

// SteinLib writes the problem of joining some cities, given by index, as an .stp
// file. The format has no place for entry costs.
func SteinLib(m *maps.Map, terminals []int) []byte {
	plain := func(text string) string { return strings.ReplaceAll(oneLine(text), `"`, "'") }
	var b bytes.Buffer
	fmt.Fprintf(&b, "33D32945 STP File, STP Format Version 1.0\n\nSECTION Comment\nName \"%s\"\nCreator \"Gridwright\"\n", plain(m.Name))
	for i, c := range m.Cities {
		fmt.Fprintf(&b, "Remark \"node %d is %s\"\n", i+1, plain(c.ID))
	}
	fmt.Fprintf(&b, "END\n\nSECTION Graph\nNodes %d\nEdges %d\n", len(m.Cities), len(m.Connections))
	for _, c := range m.Connections {
		fmt.Fprintf(&b, "E %d %d %d\n", c.From+1, c.To+1, c.Cost)
	}
	fmt.Fprintf(&b, "END\n\nSECTION Terminals\nTerminals %d\n", len(terminals))
	for _, t := range terminals {
		fmt.Fprintf(&b, "T %d\n", t+1)
	}
	b.WriteString("END\n\nEOF\n")
	return b.Bytes()
}
