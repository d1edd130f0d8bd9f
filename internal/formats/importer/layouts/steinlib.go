package layouts

import (
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

var nodeRemark = lex.Pattern(`^node (\d+) is (.+)$`)

// matchSteinLib takes an .stp or .gr file.
func matchSteinLib(r *facts.Recorder, p piece) reading {
	if p.format != "stp" {
		return nil
	}
	return func() { readSteinLib(r, p.file) }
}

// readSteinLib reads the graph of a SteinLib or PACE file, with the names that
// "gridwright export" leaves in its remarks. A map has no terminals.
func readSteinLib(r *facts.Recorder, f *syntax.File) {
	rows, fault := f.Rows(0, len(f.Text), syntax.Spaces)
	if r.Fault(fault) {
		return
	}
	var announced, nodes *syntax.Value
	named, skipped := map[string]bool{}, false
	section, edges := "", 0
	for _, row := range rows {
		cells := dropRemark(row.Items, syntax.Spaces)
		switch keyword := strings.ToLower(cells[0].Text); {
		case keyword == "section" && len(cells) > 1:
			section = steinLibSection(r, row)
		case keyword == "end":
			section = ""
		case keyword == "remark" && len(cells) == 2 && nodeRemark().MatchString(cells[1].Text):
			m := nodeRemark().FindStringSubmatchIndex(cells[1].Text)
			r.AddCity(facts.City{Label: facts.Label{ID: cells[1].Part(m[2], m[3]), Name: cells[1].Part(m[4], m[5])},
				Literal: true}, row, nil)
		case keyword == "name" && len(cells) > 1:
			r.Title = joinCells(cells[1:])
		case (keyword == "e" || keyword == "a") && (len(cells) == 3 || len(cells) == 4) && !lex.OneOf(section, "comment comments"):
			r.AddLink(facts.Link{From: cells[1], To: cells[2]}, append(cells, nil)[3])
			named[cells[1].Text], named[cells[2].Text] = true, true
			edges++
		case section != "" && !lex.OneOf(section, "graph coordinates"):
		case keyword == "dd" && len(cells) == 4:
			r.AddCity(facts.City{Label: facts.Label{ID: cells[1]}, Implied: true}, row,
				facts.Fields{lex.RoleX: cells[2], lex.RoleY: cells[3]})
		case strings.Trim(keyword, "d") == "" && len(cells) == len(keyword)+2:
			if !skipped {
				r.Notef(row.Place, checkid.ImportSkipped, "left out the coordinates with %s", english.Count(len(keyword), "dimension")).
					Hint(`only "DD node x y" places a city`)
			}
			skipped = true
		case keyword == "nodes" && len(cells) == 2:
			nodes = cells[1]
		case (keyword == "edges" || keyword == "arcs") && len(cells) == 2:
			announced = cells[1]
		case strings.IndexAny(keyword, "#%") != 0 && !lex.OneOf(keyword, "33d32945 eof c nodes"):
			r.BadRow(row.Place, "this is not a line of a SteinLib graph").Hint(`write an edge as "E from to cost"`)
		}
	}
	steinLibNodes(r, nodes, named)
	if count, ok := lex.WholeNumber(announced.Str()); ok && count != edges {
		r.Warnf(announced.Place, checkid.ImportValue, "the file announces %s but has %d", english.Count(count, "edge"), edges).
			Hint("the file may be cut short; if not, correct the count")
	}
}

// steinLibSection returns the name of the section that a row opens, and reports one that is left out.
func steinLibSection(r *facts.Recorder, row *syntax.Value) string {
	title := joinCells(row.Items[1:]).Text
	name := strings.ToLower(row.Items[1].Text)
	report := r.Notef
	if !lex.OneOf(name, "comment comments graph coordinates") {
		if name == "nodeweights" {
			report = r.Warnf // unlike the others, they change what a route costs
		}
		report(row.Place, checkid.ImportSkipped, "left out the section %s", lex.Quote(title)).
			Hint(`"gridwright steiner" solves the file as it is`)
	}
	return name
}

// steinLibNodes declares the nodes from 1 to a count, if there are some that no edge names.
func steinLibNodes(r *facts.Recorder, count *syntax.Value, named map[string]bool) {
	nodes, _ := lex.WholeNumber(count.Str())
	if nodes <= len(named) || named["0"] {
		return
	}
	for node := range min(nodes, facts.MostCities+1) {
		id := syntax.NewScalar(count.Place, strconv.Itoa(node+1))
		r.AddCity(facts.City{Label: facts.Label{ID: id}, Implied: true, Repeatable: true}, id, nil)
	}
}
