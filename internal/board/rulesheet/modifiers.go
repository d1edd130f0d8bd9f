package rulesheet

import (
	"regexp"
	"strings"
	"sync"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

func (w *writer) modifiers() {
	for i := range w.r.Modifiers {
		m := &w.r.Modifiers[i]
		of := setting.Modified(max(0, setting.Find(setting.Modifiable[:], m.Of)))
		f := w.say(sectionOfFigure(of), "/modifiers/"+m.ID, "%s", w.modifier(m, of))
		f.label, f.note = m.ID, m.Description
	}
}

func sectionOfFigure(of setting.Modified) string {
	with := setting.Modifiable[of].With
	switch {
	case with.Has(setting.AFuel) || of == setting.ModStorage || of == setting.ModExtraStorage:
		return sectionFuel
	case with.Has(setting.APlant) || of == setting.ModPlantLimit || of == setting.ModPurchases || of == setting.ModCurrent:
		return sectionPlants
	case with&(setting.ACity|setting.AConnection) != 0 && of != setting.ModDemand:
		return sectionBuilding
	}
	return sectionRound
}

// atHand finds words that speak of the plant, city, connection or fuel at hand.
var atHand = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(the|that) (plant|city|region|connection|fuel)('s| is|,|\)|$)|\bthat (city|region|connection|fuel)\b|\bfor the (plant|city|region|connection|fuel)\b`)
})

func (w *writer) modifier(m *maps.Modifier, of setting.Modified) string {
	defer w.calling("the figure so far")()
	var opening string
	tests := conjuncts(m.If)
	if len(tests) > 0 {
		opening = "if " + w.clauses(tests, "the player") + ", "
	}
	says, thing, changes := setting.Modifiable[of].Says, w.modified(m, of), w.adjustments(m)
	// Else "if the city is…, the player may not build in any city" would say more than the rule does.
	if strings.Contains(says, "@") && atHand().MatchString(opening+changes) {
		opening, thing = "for "+thing+": "+opening, thatOne(of)
	}
	what := strings.Replace(says, "@", thing, 1)
	if m.Toward != nil {
		purposes := map[string]string{"order": "player order", "step2": "Step 2", "end": "the end", "supply": "supply"}
		what += " toward " + and(mapped(m.Toward, func(word string) string { return purposes[word] }))
	}
	if of.IsPermission() {
		return opening + phrase("the player may", choose(m.Allow, choose(of == setting.MayBurn, "also", "after all"), "not"), what)
	}
	return opening + what + " " + changes
}

// thatOne points back at what [writer.modified] has worded.
func thatOne(of setting.Modified) string {
	with := setting.Modifiable[of].With
	switch {
	case with.Has(setting.APlant):
		return when(with.Has(setting.AFuel), "that fuel in ") + "that plant"
	case with.Has(setting.AConnection):
		return "that connection"
	case with.Has(setting.ACity):
		return "that city"
	}
	return "that fuel"
}

// modified words the plant, city, connection or fuel that a modifier is for.
func (w *writer) modified(m *maps.Modifier, of setting.Modified) string {
	fuel := choose(m.Fuels == nil, "any fuel", orNothing(mapped(m.Fuels, w.fuelName)))
	with := setting.Modifiable[of].With
	switch {
	case with.Has(setting.APlant):
		return when(with.Has(setting.AFuel), fuel+" in ") + w.aPlant(m.Plants)
	case with.Has(setting.AConnection):
		return article(w.connectionKind(m.Connections).one()) + when(m.Cities != nil, " toward "+w.cities(m.Cities, "or"))
	case with.Has(setting.ACity):
		return w.cities(m.Cities, "or")
	}
	return fuel + when(m.Markets != nil, " on "+orNothing(mapped(m.Markets, w.marketName)))
}

func (w *writer) adjustments(m *maps.Modifier) string {
	var parts []string
	if m.Set != nil {
		parts = append(parts, "becomes "+w.term(m.Set))
	}
	steps, fixed := m.Add.Steps()
	switch {
	case m.Add == nil:
	case fixed && m.Add.Kind == "number" && steps[0] < 0:
		parts = append(parts, "is "+w.term(m.Add)[1:]+" less")
	case fixed && m.Add.Kind == "number":
		parts = append(parts, "is "+w.term(m.Add)+" more")
	case isNegated(m.Add):
		parts = append(parts, "falls by "+w.term(negated(m.Add)))
	default:
		parts = append(parts, "changes by "+w.term(m.Add))
	}
	if m.Min != nil {
		parts = append(parts, "is at least "+w.term(m.Min))
	}
	if m.Max != nil {
		parts = append(parts, "is at most "+w.term(m.Max))
	}
	return and(parts)
}
