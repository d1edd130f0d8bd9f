package rulesheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
)

const stepCard = "the Step 3 card"

// kind is a noun with the words before and after it.
type kind struct {
	before []string
	noun   string
	after  []string
}

func (k kind) bare() bool   { return len(k.before)+len(k.after) == 0 }
func (k kind) one() string  { return k.around(k.noun) }
func (k kind) many() string { return k.around(plural(k.noun)) }

func (k kind) around(noun string) string {
	return phrase(strings.Join(k.before, " "), noun, strings.Join(k.after, " "))
}

func (w *writer) fuelName(fuel int) string { return w.r.Fuels[fuel].Name }

// plantKind words a filter as a kind of plant: "ecological plant in the future market".
func (w *writer) plantKind(f *maps.PlantFilter) kind {
	return remember(w.plantKinds, f, w.newPlantKind)
}

// remember words a filter only once. Each one asks several times for the words of
// those inside it, so the work would otherwise multiply with every level.
func remember[F comparable](kinds map[F]kind, f F, word func(F) kind) kind {
	k, known := kinds[f]
	if !known {
		k = word(f)
		kinds[f] = k
	}
	return k
}

func (w *writer) newPlantKind(f *maps.PlantFilter) kind {
	k := kind{noun: "plant"}
	if f == nil {
		return k
	}
	k.before = w.plantAdjectives(f)
	add := func(holds bool, format string, args ...any) {
		if holds {
			k.after = append(k.after, fmt.Sprintf(format, args...))
		}
	}
	add(f.Numbers != nil, "numbered %s", orNothing(figures(f.Numbers)))
	add(f.ByDeck != nil, "numbered %s", orNothing(w.deckNumbers(f, "", "or")))
	add(f.Min > 0 && f.Max > 0, "numbered %d to %d", f.Min, f.Max)
	add(f.Min > 0 && f.Max == 0, "numbered %d or more", f.Min)
	add(f.Min == 0 && f.Max > 0, "numbered up to %d", f.Max)
	add(f.Decks != nil, "of the deck %s", orNothing(f.Decks))
	add(f.Row != "", "in the %s market", f.Row)
	add(f.Hybrid.Node != nil && !f.Hybrid.V, "(hybrids aside)")
	add(f.Discounted.Node != nil && !f.Discounted.V, "without the discount token")
	add(f.Outgrown.Node != nil, "whose number is %s the size of the largest network", choose(f.Outgrown.V, "at most", "above"))
	if f.Any != nil {
		add(true, "among %s", and(mapped(f.Any, w.plants)))
	}
	if f.Not != nil {
		not := w.plantKind(f.Not)
		if len(not.before) == 1 && len(not.after) == 0 && !strings.Contains(not.before[0], " ") && !f.Not.StepCard && f.Not.Cards == nil {
			k.before = append(k.before, "non-"+not.before[0])
		} else {
			add(true, "other than %s", w.plants(f.Not))
		}
	}
	return k
}

func (w *writer) plantAdjectives(f *maps.PlantFilter) []string {
	adjectives := []string{when(f.Discounted.V, "discounted"), when(f.Back != "", f.Back+"-back")}
	if f.Tags != nil {
		adjectives = append(adjectives, orNothing(f.Tags))
	}
	adjectives = append(adjectives, when(f.Hybrid.V, "hybrid"))
	if f.Fuels != nil {
		adjectives = append(adjectives, orNothing(mapped(f.Fuels, w.fuelName)))
	}
	return slices.DeleteFunc(adjectives, func(s string) bool { return s == "" })
}

// orNothing words the list of a test, which matches nothing if it is empty.
func orNothing(words []string) string { return choose(len(words) == 0, "(none)", or(words)) }

// deckNumbers words byDeck for the decks in use, naming them only if there are several.
func (w *writer) deckNumbers(f *maps.PlantFilter, noun, conjunction string) []string {
	var parts []string
	for _, d := range f.ByDeck {
		if slices.Contains(w.decks, d.Deck) && len(d.Numbers) > 0 {
			parts = append(parts, phrase(numbered(d.Numbers, noun, conjunction), when(len(w.decks) > 1, "of the deck "+d.Deck)))
		}
	}
	return parts
}

func numbered(numbers []int, noun, conjunction string) string {
	if noun != "" && conjunction == "and" && len(numbers) > 1 {
		noun = plural(noun)
	}
	return phrase(noun, english.Join(figures(numbers), conjunction))
}

// named words a filter that only lists plants, and reports whether it is one. It
// has no words if it lists none.
func (w *writer) named(f *maps.PlantFilter, conjunction string) (string, bool) {
	switch k := w.plantKind(f); {
	case f == nil:
	case f.StepCard:
		return stepCard, true
	case f.Cards != nil:
		return english.Join(mapped(f.Cards, w.stackCardName), conjunction), true
	case len(k.before) > 0 || len(k.after) != 1:
	case f.Numbers != nil:
		return when(len(f.Numbers) > 0, numbered(f.Numbers, "plant", conjunction)), true
	case f.ByDeck != nil:
		return english.Join(w.deckNumbers(f, "plant", conjunction), conjunction), true
	}
	return "", false
}

// namesNone reports whether a filter of the setup is absent or an empty list.
func (w *writer) namesNone(f *maps.PlantFilter) bool {
	names, ok := w.named(f, "and")
	return f == nil || ok && names == ""
}

// plants words everything that a filter matches: "plants 3 and 4", "coal plants".
func (w *writer) plants(f *maps.PlantFilter) string {
	if names, ok := w.named(f, "and"); ok {
		return choose(names == "", "no plants", names)
	}
	k := w.plantKind(f)
	if f != nil && f.Any != nil && len(k.before) == 0 && len(k.after) == 1 {
		return cmp.Or(and(mapped(slices.DeleteFunc(slices.Clone(f.Any), w.namesNone), w.plants)), "no plants")
	}
	return phrase(when(k.bare(), "all"), k.many())
}

// aPlant words any one match of a filter: "plant 3 or 4", "a coal plant".
func (w *writer) aPlant(f *maps.PlantFilter) string {
	if names, ok := w.named(f, "or"); ok {
		return choose(names == "", "a plant from an empty list", names)
	}
	return article(w.plantKind(f).one())
}

func (w *writer) cityName(city int) string { return w.r.Map.Cities[city].Name }

func (w *writer) regionName(region int) string {
	if r := w.r.Map.Regions[region]; r.Name != "" && !strings.EqualFold(r.Name, r.ID) {
		return "the region " + r.Name
	}
	return "the " + w.r.Map.Regions[region].ID + " region"
}

// cityKind words a filter as a kind of city: "city outside Portugal".
func (w *writer) cityKind(f *maps.CityFilter) kind { return remember(w.cityKinds, f, w.newCityKind) }

func (w *writer) newCityKind(f *maps.CityFilter) kind {
	k := kind{noun: "city"}
	if f == nil {
		return k
	}
	add := func(holds bool, words string) {
		if holds {
			k.after = append(k.after, words)
		}
	}
	add(f.Cities != nil, "called "+orNothing(mapped(f.Cities, w.cityName)))
	add(f.Regions != nil, "in "+orNothing(mapped(f.Regions, w.regionName)))
	add(f.Countries != nil, "in "+orNothing(f.Countries))
	add(f.Tags != nil, "tagged "+orNothing(f.Tags))
	add(f.Price != maps.None, fmt.Sprintf("where the first house costs %d", f.Price))
	if f.Any != nil {
		add(true, "among "+and(mapped(f.Any, func(g *maps.CityFilter) string { return w.cities(g, "and") })))
	}
	if f.Not != nil {
		if not := w.cityKind(f.Not); len(not.after) == 1 && strings.HasPrefix(not.after[0], "in ") {
			add(true, "outside "+strings.TrimPrefix(not.after[0], "in "))
		} else {
			add(true, "other than "+w.cities(f.Not, "and"))
		}
	}
	return k
}

// cities words a filter as all of its matches with "and", or as any one with "or".
func (w *writer) cities(f *maps.CityFilter, conjunction string) string {
	switch k := w.cityKind(f); {
	case len(k.after) == 1 && len(f.Cities) > 0:
		return english.Join(mapped(f.Cities, w.cityName), conjunction)
	case conjunction == "or":
		return phrase(choose(k.bare(), "any", "a"), k.one())
	default:
		return phrase(when(k.bare(), "all"), k.many())
	}
}
