package tune

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gridwright/gridwright/internal/board/verdict"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// rulesByCount returns the rules in force at each of the map's player counts that has any.
func (s *search) rulesByCount() []*maps.Rules {
	var all []*maps.Rules
	for _, players := range s.now.PlayerCounts() {
		rules, _ := s.now.Rules(players)
		if rules != nil {
			all = append(all, rules)
		}
	}
	return all
}

// fuelFigures lists a step for each refill and starting price that bears on a flaw.
func (s *search) fuelFigures(f verdict.Flaw) []Figure {
	rules, _ := s.now.Rules(f.Players)
	if rules == nil || !slices.Contains([]verdict.Gauge{verdict.FuelPrice, verdict.FuelBill, verdict.Length}, f.Gauge) {
		return nil
	}
	all := s.rulesByCount()
	var list []Figure
	for _, market := range rules.Markets {
		for _, track := range market.Tracks {
			fuel := rules.Fuels[track.Fuel].ID
			if f.Gauge == verdict.FuelPrice && fuel != f.ID {
				continue
			}
			pointer := "/rules/markets/" + market.ID + "/" + fuel
			if refill, ok := refillFigure(all, market.ID, fuel, f); ok {
				refill.Pointer = pointer + "/refill"
				list = append(list, refill)
			}
			if start, ok := nextStart(track, f.High); ok {
				name := "the starting price of " + fuel
				list = append(list, Figure{Pointer: pointer + "/start", Name: name, Old: track.Start.V, New: start})
			}
		}
	}
	return list
}

// refillFigure adds a token to each Step of a track's refill at the flaw's player count, or takes one away.
func refillFigure(all []*maps.Rules, market, fuel string, f verdict.Flaw) (Figure, bool) {
	before, after := map[string][3]int{}, map[string][3]int{}
	for _, rules := range all {
		for _, m := range rules.Markets {
			i := slices.IndexFunc(m.Tracks, func(t maps.Track) bool { return rules.Fuels[t.Fuel].ID == fuel })
			if m.ID == market && i >= 0 {
				key := strconv.Itoa(rules.Players)
				before[key], after[key] = m.Tracks[i].Refill.Steps, m.Tracks[i].Refill.Steps
			}
		}
	}
	for _, row := range before {
		if slices.Min(row[:]) < 0 || slices.Max(row[:]) >= maps.All {
			return Figure{}, false // it is no plain table
		}
	}
	key := strconv.Itoa(f.Players)
	row := after[key]
	for step, tokens := range row {
		if f.High {
			row[step]++
		} else if tokens > 1 {
			row[step]--
		}
	}
	after[key] = row
	says := fmt.Sprintf("Change the refill of %s for %d players from %v to %v", fuel, f.Players, before[key], row)
	return Figure{Name: "the refill of " + fuel, Old: before, New: after, says: says}, row != before[key]
}

// nextStart returns the price of the space beside a track's start.
func nextStart(track maps.Track, cheaper bool) (int, bool) {
	spaces := track.Spaces.Steps[0]
	i := slices.IndexFunc(spaces, func(s maps.Space) bool { return s.Price == track.Start.V })
	next := i + 1 - 2*oneIf(cheaper)
	if i < 0 || next < 0 || next >= len(spaces) || !track.Node.Get("start").Is(schema.Number) {
		return 0, false
	}
	return spaces[next].Price, true
}

// endFigure moves the end of the game by two cities, at the flaw's player count.
func (s *search) endFigure(f verdict.Flaw) []Figure {
	if f.Gauge != verdict.Length {
		return nil
	}
	before, after := map[string]int{}, map[string]int{}
	for _, rules := range s.rulesByCount() {
		key := strconv.Itoa(rules.Players)
		before[key], after[key] = rules.Limits.End.Steps[2], rules.Limits.End.Steps[2]
	}
	key := strconv.Itoa(f.Players)
	after[key] += 2 - 4*oneIf(f.High)
	return []Figure{{
		Pointer: "/rules/limits/end", Name: "the end of the game",
		Old: map[string]any{"byPlayers": before}, New: map[string]any{"byPlayers": after},
		says: fmt.Sprintf("End the game for %d players at %d cities, not %d", f.Players, after[key], before[key]),
	}}
}

// houseFigure gives the usual house prices to the flaw's cities that have their own.
func (s *search) houseFigure(f verdict.Flaw) []Figure {
	rules, _ := s.now.Rules(f.Players)
	cities := slices.DeleteFunc(slices.Clone(f.Cities), func(i int) bool { return s.now.Map.Cities[i].HouseCosts == nil })
	if rules == nil || len(cities) == 0 || f.Region == "" {
		return nil
	}
	var ids []string
	for _, city := range cities {
		ids = append(ids, s.now.Map.Cities[city].ID)
	}
	return []Figure{{
		Pointer: "/cities", Name: `"houseCosts" in ` + english.Join(ids, "and"), cities: cities,
		Old: s.now.Map.Cities[cities[0]].HouseCosts, New: rules.Building.HouseCosts.V,
	}}
}

// ownFigures lists the ways to take back something that the map's own rules set: an inherited
// value returns, and a payment or surcharge of the map's own drops to nothing.
func (s *search) ownFigures() []Figure {
	var list []Figure
	var visit func(n, inherited *schema.Node, pointer, shape string)
	visit = func(n, inherited *schema.Node, pointer, shape string) {
		amount, isNumber := n.Int()
		key := n.Key().Text
		switch {
		case inherited != nil && (!n.Is(schema.Object) || !setting.Merges(shape)):
			list = append(list, Figure{Pointer: pointer, Name: pointer, Old: n, New: inherited})
			return
		case isNumber && amount != 0 && (key == "add" || key == "amount"):
			list = append(list, Figure{Pointer: pointer, Name: pointer, Old: amount, New: 0})
		}
		for _, m := range n.Entries() {
			visit(m.Value, inherited.Get(m.Key.Text), pointer+"/"+m.Key.Text, setting.Child(shape, m.Key.Text))
		}
		for i, item := range n.List() {
			visit(item, nil, pointer+"/"+strconv.Itoa(i), shape)
		}
	}
	rules := s.draft.base.Map.Doc.Root.Get("rules")
	if rules != nil {
		visit(rules, s.draft.base.Beneath, "/rules", "")
	}
	return slices.DeleteFunc(list, func(f Figure) bool {
		return slices.ContainsFunc(s.draft.figures, func(made Figure) bool { return made.Pointer == f.Pointer })
	})
}
