package rulesheet

import (
	"slices"

	"github.com/gridwright/gridwright/maps"
)

// Scope is the Steps and the fuel that the games of a map can have. It errs toward keeping them.
type Scope struct {
	// LastStep is the highest Step that some rule starts.
	LastStep int
	// stocked holds the key of each track that can ever hold a token.
	stocked map[string]bool
}

// ScopeOf surveys a map's rules for each player count.
func ScopeOf(all []*maps.Rules) Scope {
	s := Scope{LastStep: 1, stocked: map[string]bool{}}
	for _, r := range all {
		s.LastStep = max(s.LastStep, r.LastStep())
	}
	for _, r := range all {
		s.addTracks(r)
		for _, c := range r.Cards {
			s.addTracks(c.Rules)
		}
	}
	return s
}

func (s Scope) addTracks(r *maps.Rules) {
	for i, m := range r.Markets {
		for _, t := range m.Tracks {
			key := trackKey(m, r, t)
			s.stocked[key] = s.stocked[key] || t.StartTokens() > 0 || slices.Max(t.Refill.Steps[:s.LastStep]) > 0 ||
				filledByRule(r, i, t.Fuel)
		}
	}
}

// filledByRule reports whether a mine, a modifier or an action may put tokens on a track.
func filledByRule(r *maps.Rules, market, fuel int) bool {
	filled := slices.ContainsFunc(r.PlantRules, func(p maps.PlantRule) bool { return p.SellsTo == market })
	for _, m := range r.Modifiers {
		filled = filled || m.Of == "refill" && (m.Fuels == nil || slices.Contains(m.Fuels, fuel))
	}
	for _, a := range r.Actions {
		filled = filled || (a.Kind == "restock" || a.Kind == "giveFuel") && (a.ThisFuel || a.Fuel == fuel)
	}
	return filled
}

// Markets returns the markets of some rules without the tracks that never hold a token.
func (s Scope) Markets(r *maps.Rules) []maps.Market {
	markets := slices.Clone(r.Markets)
	for i, m := range markets {
		bare := func(t maps.Track) bool { return !s.stocked[trackKey(m, r, t)] }
		markets[i].Tracks = slices.DeleteFunc(slices.Clone(m.Tracks), bare)
	}
	return slices.DeleteFunc(markets, func(m maps.Market) bool { return len(m.Tracks) == 0 })
}
