package importer

import (
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

var nodeRemark = pattern(`^node (\d+) is (.+)$`)

// steinLib reads the graph of a SteinLib or PACE file, with the names that
// "gridwright export" leaves in its remarks. A map has no terminals.
func (r *reader) steinLib(f *syntax.File) {
	rows, fault := f.Rows(0, len(f.Text), syntax.Spaces)
	if r.fault(fault) {
		return
	}
	var announced, nodes *syntax.Value
	named, skipped := map[string]bool{}, false
	section, edges := "", 0
	for _, row := range rows {
		cells := dropRemark(row.Items, syntax.Spaces)
		switch keyword := strings.ToLower(cells[0].Text); {
		case keyword == "section" && len(cells) > 1:
			section = r.steinLibSection(row)
		case keyword == "end":
			section = ""
		case keyword == "remark" && len(cells) == 2 && nodeRemark().MatchString(cells[1].Text):
			m := nodeRemark().FindStringSubmatchIndex(cells[1].Text)
			r.city(cityFact{label: label{cells[1].Part(m[2], m[3]), cells[1].Part(m[4], m[5])}, literal: true}, row, nil)
		case keyword == "name" && len(cells) > 1:
			r.title = joinCells(cells[1:])
		case (keyword == "e" || keyword == "a") && (len(cells) == 3 || len(cells) == 4) && !oneOf(section, "comment comments"):
			r.addLink(linkFact{from: cells[1], to: cells[2]}, append(cells, nil)[3])
			named[cells[1].Text], named[cells[2].Text] = true, true
			edges++
		case section != "" && !oneOf(section, "graph coordinates"):
		case keyword == "dd" && len(cells) == 4:
			r.city(cityFact{label: label{id: cells[1]}, implied: true}, row, fields{roleX: cells[2], roleY: cells[3]})
		case strings.Trim(keyword, "d") == "" && len(cells) == len(keyword)+2:
			if !skipped {
				r.notef(row.Place, checkid.ImportSkipped, "left out the coordinates with %s", english.Count(len(keyword), "dimension")).
					hint(`only "DD node x y" places a city`)
			}
			skipped = true
		case keyword == "nodes" && len(cells) == 2:
			nodes = cells[1]
		case (keyword == "edges" || keyword == "arcs") && len(cells) == 2:
			announced = cells[1]
		case strings.IndexAny(keyword, "#%") != 0 && !oneOf(keyword, "33d32945 eof c nodes"):
			r.badRow(row.Place, "this is not a line of a SteinLib graph").hint(`write an edge as "E from to cost"`)
		}
	}
	r.steinLibNodes(nodes, named)
	if count, ok := wholeNumber(announced.Str()); ok && count != edges {
		r.warnf(announced.Place, checkid.ImportValue, "the file announces %s but has %d", english.Count(count, "edge"), edges).
			hint("the file may be cut short; if not, correct the count")
	}
}

// steinLibSection returns the name of the section that a row opens, and reports one that is left out.
func (r *reader) steinLibSection(row *syntax.Value) string {
	title := joinCells(row.Items[1:]).Text
	name := strings.ToLower(row.Items[1].Text)
	if report := r.notef; !oneOf(name, "comment comments graph coordinates") {
		if name == "nodeweights" {
			report = r.warnf // unlike the others, they change what a route costs
		}
		report(row.Place, checkid.ImportSkipped, "left out the section %s", quote(title)).hint(`"gridwright steiner" solves the file as it is`)
	}
	return name
}

// steinLibNodes declares the nodes from 1 to a count, if there are some that no edge names.
func (r *reader) steinLibNodes(count *syntax.Value, named map[string]bool) {
	nodes, _ := wholeNumber(count.Str())
	if nodes <= len(named) || named["0"] {
		return
	}
	for node := range min(nodes, mostCities+1) {
		id := syntax.NewScalar(count.Place, strconv.Itoa(node+1))
		r.city(cityFact{label: label{id: id}, implied: true, repeatable: true}, id, nil)
	}
}
