package rulesheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func (b *builder) addTables() {
	b.addTable(sectionFuel, b.refillTable())
	r := b.all[0]
	for _, d := range r.Decks {
		// Every player owns the base deck; any other is worth proofreading.
		if origin := b.origin("/decks/" + d.ID + "/plants"); origin.Special {
			b.addTable(sectionPlants, b.deckTable(d, origin))
		}
	}
}

func (b *builder) refillTable() Table {
	t := Table{Caption: "Refill in Steps 1/2/3", Columns: []string{"Fuel"}}
	for _, r := range b.all {
		t.Columns = append(t.Columns, count(r.Players, "player"))
	}
	first, takes := b.all[0], false
	for i, m := range first.Markets {
		for j, track := range m.Tracks {
			row := Row{Cells: []string{trackName(m, first, track)}, Origin: b.origin(trackKey(m, first, track) + "/refill")}
			for _, r := range b.all {
				refill := r.Markets[i].Tracks[j].Refill.Steps
				row.Cells = append(row.Cells, strings.Join(figures(refill[:]), "/"))
				takes = takes || slices.Min(refill[:]) < 0
			}
			t.Rows = append(t.Rows, row)
		}
	}
	t.Caption += when(takes, " (a negative number takes the cheapest tokens off)")
	return t
}

func (b *builder) deckTable(d maps.Deck, origin Origin) Table {
	t := Table{Caption: "The deck " + d.ID, Columns: []string{"Plant", "Back", "Burns", "Cities", "Tags"}}
	w := newWriter(b.all[0], false)
	for i, p := range d.Plants {
		used := func(r *maps.Rules) bool {
			deck := r.Decks[slices.IndexFunc(r.Decks, func(other maps.Deck) bool { return other.ID == d.ID })]
			return deck.Use == nil || deck.Use.Match(&deck.Plants[i])
		}
		if slices.ContainsFunc(b.all, used) {
			burns := choose(p.Input == 0, "nothing", fmt.Sprintf("%d %s", p.Input, or(mapped(p.Fuels, w.fuelName))))
			t.Rows = append(t.Rows, Row{[]string{strconv.Itoa(p.Number), p.Back, burns, strconv.Itoa(p.Output), strings.Join(p.Tags, ", ")}, origin})
		}
	}
	return t
}

// addBoard words what single cities say about building.
func (b *builder) addBoard() {
	r := b.all[0]
	b.addCities([]string{"houseCosts", "housesByStep"}, func(city int) string {
		costs := r.HouseCosts(city)
		open := []int{r.OpenSlots(city, 1), r.OpenSlots(city, 2), r.OpenSlots(city, 3)}
		if len(costs) == 1 && slices.Min(open) == 1 {
			return fmt.Sprintf("one house space, which costs %d", costs[0])
		}
		return fmt.Sprintf("%s at %s, of which %s are open in Steps 1, 2 and 3", count(len(costs), "house space"), and(figures(costs)), and(figures(open)))
	})
	b.addCities([]string{"entryCost"}, func(city int) string {
		cost := r.Map.Cities[city].EntryCost
		return when(cost > 0, fmt.Sprintf("an entry cost of %d", cost))
	})
}

// addCities adds a line for each group of cities that set one of some keys and have the same words.
func (b *builder) addCities(keys []string, word func(city int) string) {
	type group struct {
		words string
		from  *schema.Document
	}
	var groups []group
	names := map[group][]string{}
	cities := b.v.Map.Cities
	for i, c := range cities {
		at := slices.IndexFunc(keys, func(key string) bool { return c.Node.Get(key) != nil })
		if at < 0 || word(i) == "" {
			continue
		}
		g := group{word(i), c.Node.Get(keys[at]).Document()}
		if names[g] == nil {
			groups = append(groups, g)
		}
		names[g] = append(names[g], c.Name)
	}
	for _, g := range groups {
		subject := choose(len(names[g]) == len(cities), "Every city", and(names[g]))
		verb := choose(len(names[g]) == len(cities) || len(names[g]) == 1, "has", "each have")
		b.addLine(sectionBuilding, Line{Text: phrase(subject, verb, g.words) + ".", Origin: b.originOf(g.from)})
	}
}
