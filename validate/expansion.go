package validate

import (
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// firstBoard is the map that an expansion is tried on first: the one that the
// rulebook gives for a first game.
const firstBoard = "germany"

// fitting is an expansion laid on one map.
type fitting struct {
	variant *maps.Variant
	rules   []*maps.Rules
	faults  []schema.Diagnostic
}

// checkExpansion judges an expansion on the first built-in map that it fits.
func (p *pass) checkExpansion() {
	e, diags := p.options.Loader.DecodeExpansion(p.doc)
	p.take(diags)
	if len(diags) > 0 {
		return
	}
	best := fit(firstBoard, e)
	for _, id := range maps.Builtin().IDs() {
		if len(best.faults) == 0 || p.ctx.Err() != nil {
			break
		}
		if other := fit(id, e); other.variant != nil && len(other.faults) < len(best.faults) {
			best = other
		}
	}
	p.takeRuleFaults(slices.DeleteFunc(slices.Clone(best.faults), namesPlace))
	if i := slices.IndexFunc(best.faults, namesPlace); i >= 0 {
		p.reportUnfitted(best.faults[i])
	}
	if len(best.faults) == 0 {
		p.silences.adopt(best.variant.Map, best.variant)
		p.checkGames(newBoard(p, best.variant.Map), best.rules)
	}
}

func fit(id string, e *maps.Expansion) (f fitting) {
	m, _ := maps.Decode(maps.Builtin().Get(id)) // tests hold built-in maps to have no faults
	f.variant, f.faults = m.With(e)
	if f.variant != nil {
		f.rules, f.faults = resolve(f.variant)
	}
	return f
}

// namesPlace reports whether a fault would vanish on a map with other places.
func namesPlace(d schema.Diagnostic) bool {
	return slices.Contains([]string{checkid.UnknownCity, checkid.UnknownRegion, checkid.UnknownCountry, checkid.UnknownTag}, d.Rule)
}

func (p *pass) reportUnfitted(fault schema.Diagnostic) {
	p.cutShort = true
	p.report(fault.Errorf(checkid.NoFittingMap, "no built-in map has every place that this expansion names, so it was not tried: on the closest, %s", fault.Message).
		WithHint("check the spelling, or try it on its own map with: gridwright check MAP --with %s", p.doc.Name).As(schema.Warning))
}
