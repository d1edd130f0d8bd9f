package layouts

import (
	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchNeighbourBlocks takes a city on a row of its own, with a row below it for each neighbour.
func matchNeighbourBlocks(r *facts.Recorder, p piece) reading {
	rows := p.rows
	if p.stage == spacedBlock {
		rows = p.joined
	}
	cities, isNeighbour := map[string]bool{}, map[string]bool{}
	var neighbours []*syntax.Value
	for _, row := range rows {
		if cells := filled(withCostsApart(row)); len(cells) == 1 {
			cities[lex.Identity(strings.TrimSuffix(cells[0].Text, ":"))] = true
		} else if len(cells) == 2 && len(cities) > 0 {
			neighbours, isNeighbour[lex.Identity(cells[0].Text)] = append(neighbours, cells[0]), true
		} else {
			return nil
		}
	}
	if len(cities) < 2 || lex.Share(neighbours,
		func(n *syntax.Value) bool { return cities[lex.Identity(strings.TrimSuffix(n.Text, ":"))] }) <= 0.5 {
		return nil
	}
	return func() { neighbourBlocks(r, rows, cities, isNeighbour) }
}

func neighbourBlocks(r *facts.Recorder, rows []*syntax.Value, cities, isNeighbour map[string]bool) {
	var city *syntax.Value
	for _, row := range rows {
		cells := filled(withCostsApart(row))
		name := cells[0].Part(0, len(strings.TrimSuffix(cells[0].Text, ":")))
		lastSpace := max(0, strings.LastIndexByte(name.Text, ' '))
		row.Use()
		switch {
		case len(cells) == 1 && cities[lex.Identity(name.Text[:lastSpace])] && !isNeighbour[lex.Identity(name.Text)]:
			r.AddLink(facts.Link{Pair: name}, name.Part(lastSpace, len(name.Text))) // a neighbour whose cost is no number
		case len(cells) == 1:
			city = r.AddCity(facts.City{Label: facts.Label{Name: name}, Implied: true}, name, nil)
		case city != nil:
			r.AddLink(facts.Link{From: city, To: name, Sided: true}, cells[1])
		}
	}
}
