package validate

import (
	"cmp"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func (p *pass) checkMap() {
	m, diags := p.options.Loader.Decode(p.doc)
	p.markFaults(diags)
	p.take(sharpenReferences(m, diags))
	if p.doc.Root.Get("extends") != nil && len(m.Parents) == 0 || p.tooLarge(m) {
		return
	}
	variant, faults := m.With(p.expansions()...)
	p.takeRuleFaults(faults)
	p.silences.adopt(m, variant)

	b := newBoard(p, m)
	b.allowsIslands = variant == nil || providesForIslands(variant)
	run(p, func(r *Rule) func(*board) { return r.onBoard }, b)
	if variant == nil || len(m.Cities) == 0 || b.needsRegions() {
		p.cutShort = true
		return
	}
	rules, faults := resolve(variant)
	p.takeRuleFaults(faults)
	p.checkGames(b, rules)
}

// tooLarge refuses a board past the limits, on which the rules would take long.
// The schema has refused it already, unless it is only with what it extends.
func (p *pass) tooLarge(m *maps.Map) bool {
	const mostConnections = 10_000
	large := len(m.Regions) > mostRegions || len(m.Cities) > engine.MaxCities || len(m.Connections) > mostConnections
	if large && !schema.HasErrors(p.result.Diagnostics) {
		p.report(cmp.Or(p.doc.Root.Get("extends"), p.doc.Root).Errorf(checkid.Limit, "with all that it inherits, the map has more than %d regions, %d cities or %d connections", mostRegions, engine.MaxCities, mostConnections).
			WithHint(`leave some out with "without"`))
	}
	return large
}

// expansions reads those of the options, leaving out any that has errors.
func (p *pass) expansions() []*maps.Expansion {
	var expansions []*maps.Expansion
	for _, doc := range p.options.With {
		e, diags := p.options.Loader.DecodeExpansion(doc)
		p.take(diags)
		if !schema.HasErrors(diags) {
			expansions = append(expansions, e)
		}
	}
	return expansions
}

func providesForIslands(v *maps.Variant) bool {
	given := func(n *schema.Node) bool { return n != nil && !n.Is(schema.Null) }
	return given(v.Tree.Find("/building/routeCap")) || given(v.Tree.Find("/building/further"))
}

// resolve returns the rules for each player count that has no faults, and the faults of the others.
func resolve(v *maps.Variant) (all []*maps.Rules, faults []schema.Diagnostic) {
	counts := v.PlayerCounts()
	if len(counts) == 0 {
		counts = []int{maps.MinPlayers} // to hear why there are none
	}
	for _, players := range counts {
		r, diags := v.Rules(players)
		faults = append(faults, diags...)
		if r != nil {
			all = append(all, r)
		}
	}
	return all, schema.Sort(faults)
}

// takeRuleFaults leaves out the faults of values that the schema has refused already.
func (p *pass) takeRuleFaults(diags []schema.Diagnostic) {
	p.cutShort = p.cutShort || len(diags) > 0
	p.take(slices.DeleteFunc(diags, func(d schema.Diagnostic) bool { return p.faults[place{d.File, d.Pointer}] }))
}
