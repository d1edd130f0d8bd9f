package tabletext

import (
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/maps"
)

// SpecialRules words the rules that are not the base game's. It leaves out a campaign's cards,
// which lie face down until they come into play.
func SpecialRules(rs *engine.Ruleset) *rulesheet.Sheet {
	whole, _ := rulesheet.New(rs.Rules().Variant, rs.Players()) // these rules have compiled
	sheet := whole.ForPlayers().Special()
	isHidden := func(line rulesheet.Line) bool {
		return slices.ContainsFunc(rs.Rules().Cards, func(c maps.Card) bool { return c.Deck != "" && line.Key == "/cards/"+c.ID })
	}
	for i := range sheet.Sections {
		sheet.Sections[i].Lines = slices.DeleteFunc(sheet.Sections[i].Lines, isHidden)
	}
	return sheet
}
