package layouts

import (
	"slices"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchCityRegions takes a file that maps each city to its region and holds nothing else.
func matchCityRegions(r *facts.Recorder, p piece) reading {
	members := p.root.Only(syntax.Object).Items
	isEntry := func(m *syntax.Value) bool {
		isField := len(m.Key.Text) > 1 && r.Role(m.Key.Text).Role != ""
		return m.Text != "" && !lex.HasDigit(m.Text) && !m.Key.Tag && !isField
	}
	if lex.Share(members, isEntry) < 1 || lex.Distinct(members) == len(members) || len(members) > facts.MostListed {
		return nil
	}
	keys := keySet(members)
	if slices.ContainsFunc(members, func(m *syntax.Value) bool { return keys[lex.Identity(m.Text)] }) {
		return nil // neighbours, perhaps
	}
	return func() {
		for _, m := range members {
			r.AddCity(facts.City{Label: facts.Label{Name: m.Key}}, m, facts.Fields{lex.RoleRegion: m})
		}
	}
}
