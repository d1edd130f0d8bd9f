package rulesheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

// whom words one of the words for players.
func whom(word string) string {
	return map[string]string{
		"": "the player", "player": "the player", "other": "the other player", "each": "each player",
		"rivals": "each of the player's rivals", "nobody": "nobody",
		"first": "the first player in player order", "last": "the last player in player order",
		"next": "the next player in player order", "previous": "the previous player in player order",
		maps.WhoPlantOwner: "the plant's owner", maps.WhoConnectionOwner: "the connection's owner",
	}[word]
}

// amount words an amount as a noun: "the player's money, divided by 5 (rounded down)".
func (w *writer) amount(a *maps.Amount) string {
	if a == nil {
		return "0"
	}
	parts := []string{w.source(a)}
	if a.Of != "" && a.Of != "player" {
		parts[0] += " (taking " + whom(a.Of) + " as the player)"
	}
	add := func(format string, by *maps.Amount) {
		if by != nil {
			parts = append(parts, fmt.Sprintf(format, w.term(by)))
		}
	}
	add("times %s", a.Times)
	add("divided by %s and rounded "+choose(a.RoundUp, "up", "down"), a.Divide)
	add("plus %s", a.Plus)
	add("minus %s", a.Minus)
	add("modulo %s", a.Modulo)
	if a.Table != nil {
		parts = append(parts, "looked up from 0 in the table "+strings.Join(figures(a.Table), "/"))
	}
	add("but at least %s", a.Min)
	add("but at most %s", a.Max)
	if a.If != nil {
		parts = append(parts, "if "+w.operand(a.If, "the player", true), "and else "+w.term(a.Else))
	}
	return strings.Join(parts, ", ")
}

// term brackets an amount that has steps of its own, so that the sentence has one reading.
func (w *writer) term(a *maps.Amount) string {
	words := w.amount(a)
	return choose(strings.Contains(words, ", "), "("+words+")", words)
}

func (w *writer) source(a *maps.Amount) string {
	switch a.Kind {
	case "byStep":
		return and(mapped(a.Parts, w.term)) + " in Steps 1, 2 and 3"
	case "amount":
		return w.term(a.Parts[0])
	case "quantity":
		if a.Name == "value" && w.value != "" {
			return w.value
		}
		return setting.Quantities[max(0, setting.Find(setting.Quantities[:], a.Name))].Says
	case "tokens":
		where := map[string]string{"player": "that the player holds", "supply": "in the supply", "markets": "on the fuel markets"}[a.In]
		if a.In == "market" {
			where = "on " + w.marketName(a.N)
		}
		return phrase("the number of", w.tokens(a.Fuels), where)
	case "counter":
		return w.counterName(a.N)
	case "count":
		members := w.group(a.Group)
		return "the number of " + choose(strings.HasPrefix(members, "the player's"), members, strings.TrimPrefix(members, "the "))
	case "sum", "highest", "lowest":
		members := w.group(a.Group)
		defer w.within(a.Group, "the number")()
		return fmt.Sprintf("the %s, over %s, of %s", a.Kind, members, w.term(a.Parts[0]))
	}
	return choose(a.N == maps.All, "all", strconv.Itoa(a.N))
}

func (w *writer) tokens(fuels maps.Fuels) string {
	if fuels.This {
		return "tokens of that fuel"
	}
	return phrase(choose(fuels.List == nil, "fuel", and(mapped(fuels.List, w.fuelName))), "tokens")
}

// counterName words the one value of a counter that is at hand: "the player's “loans”".
func (w *writer) counterName(counter int) string {
	if counter == maps.None {
		return "a counter"
	}
	c := w.r.Counters[counter]
	c.For = keptFor(c)
	name := "“" + c.Name + "”"
	switch len(c.For) {
	case 0:
		return name
	case 1:
		return "the " + c.For[0] + "'s " + name
	default:
		return "the " + c.For[0] + "'s " + name + " for the " + c.For[1]
	}
}

// group words a group as a plural noun.
func (w *writer) group(g *maps.Group) string {
	if g == nil {
		return "nothing"
	}
	words := phrase(w.members(g), nearness(g))
	limit := "one"
	if g.Limit != nil {
		limit = w.term(g.Limit)
	}
	defer w.within(g, "the number")()
	if g.Where != nil {
		words += " for which " + w.operand(g.Where, "the player", true)
	}
	switch {
	case g.Rank != nil:
		ties := map[string]string{"all": "all that tie count", "none": "none that tie counts", "first": "the first wins a tie"}[g.Ties]
		return fmt.Sprintf("%s (only the %s for which %s is %s; %s)", words, limit, w.term(g.Rank), choose(g.Fewest, "lowest", "highest"), ties)
	case g.Random:
		return fmt.Sprintf("%s (only %s, picked at random)", words, limit)
	case g.Limit != nil:
		return fmt.Sprintf("%s (only the first %s%s)", words, limit, when(g.Kind == "players" || g.Kind == "rivals", " in player order"))
	}
	return words
}

// calling gives "value" some words until the function that it returns is called.
func (w *writer) calling(value string) (restore func()) {
	before := w.value
	w.value = value
	return func() { w.value = before }
}

// within gives "value" its words for as long as a member of a group is at hand.
func (w *writer) within(g *maps.Group, number string) (restore func()) {
	return w.calling(choose(g != nil && g.Kind == "numbers", number, w.value))
}

func (w *writer) members(g *maps.Group) string {
	var things string
	switch g.Kind {
	case "players":
		return "the players"
	case "rivals":
		return "the player's rivals"
	case "regions":
		return "the regions in the zone" + when(g.Indexes != nil, " among "+and(mapped(g.Indexes, w.regionName)))
	case "fuels":
		return phrase("the fuels", and(mapped(g.Indexes, w.fuelName)))
	case "numbers":
		return fmt.Sprintf("the numbers from %s to %s%s", choose(g.Min == nil, "1", w.term(g.Min)), w.term(g.Max),
			when(g.Every != nil, " in steps of "+w.term(g.Every)))
	case "plants":
		things = w.plantKind(g.Plants).many()
		names, _ := w.named(g.Plants, "or")
		if g.Plants != nil && (g.Plants.StepCard || g.Plants.Cards != nil) {
			things = "cards that are " + names
		}
	case "cities":
		things = w.cityKind(g.Cities).many()
	default:
		things = w.connectionKind(g.Connections).many()
	}
	switch g.In {
	case "player":
		return "the " + things + " that the player has"
	case "zone":
		return "the " + things + " in the zone"
	case "hands":
		return "the " + things + " that any player has"
	}
	if g.In == maps.PileMarket && g.Plants != nil && g.Plants.Row != "" {
		return "the " + things // the row names the market
	}
	return phrase("the", things, choose(g.In == maps.PileAside, "among", "in"), pileName(g.In))
}

func nearness(g *maps.Group) string {
	place := map[string]string{"city": "in that city", "region": "in that region", "connection": "at an end of that connection"}[g.Near]
	switch {
	case place == "":
		return ""
	case g.Kind == "cities":
		return choose(g.Near == "city", "next to that city", place)
	case g.Kind == "connections":
		return "that end " + place
	}
	return "with a house " + place
}

// connectionKind words a filter as a kind of connection: "sea connection tagged ferry".
func (w *writer) connectionKind(f *maps.ConnectionFilter) kind {
	k := kind{noun: "connection"}
	if f == nil {
		return k
	}
	add := func(holds bool, words string) {
		if holds {
			k.after = append(k.after, words)
		}
	}
	if f.Kinds != nil {
		k.before = []string{or(f.Kinds)}
	}
	add(f.IDs != nil, "called "+orNothing(f.IDs))
	add(f.Tags != nil, "tagged "+orNothing(f.Tags))
	add(f.Touches != nil, "to "+w.cities(f.Touches, "or"))
	if f.Between != nil {
		add(true, "between "+w.cities(f.Between[0], "or")+" and "+w.cities(f.Between[1], "or"))
	}
	add(f.Min > 0, fmt.Sprintf("costing at least %d", f.Min))
	add(f.Max != maps.Unbounded, fmt.Sprintf("costing at most %d", f.Max))
	many := func(g *maps.ConnectionFilter) string { return w.connectionKind(g).many() }
	if f.Any != nil {
		add(true, "among "+and(mapped(f.Any, many)))
	}
	if f.Not != nil {
		add(true, "other than "+many(f.Not))
	}
	return k
}

// comparison words a test of an amount.
func (w *writer) comparison(c *maps.Condition) string {
	var bounds []string
	for _, by := range c.Comparisons {
		words := map[string]string{"is": "", "min": "at least", "max": "at most", "above": "more than", "below": "less than"}[by.Key]
		if by.Key == "every" {
			words = "a multiple of"
			least := slices.IndexFunc(c.Comparisons, func(by maps.Comparison) bool { return by.Key == "min" })
			if least >= 0 {
				words = w.term(c.Comparisons[least].With) + " plus " + words
			}
		}
		bounds = append(bounds, phrase(words, w.term(by.With)))
	}
	return w.term(c.Amount) + " is " + strings.Join(bounds, " and ")
}

// possession words the tests of what is at hand, and of who owns it, or their denial.
func (w *writer) possession(c *maps.Condition, who string, denied bool) string {
	is, has := choose(denied, "is not", "is"), choose(denied, "does not have", "has")
	switch c.Kind {
	case "connection":
		return phrase("the connection", is, article(w.connectionKind(c.Connections).one()))
	case "fuel":
		return phrase("the fuel", is, orNothing(mapped(c.Fuels, w.fuelName)))
	case "hasItem":
		return phrase(who, has, w.stackCardName(c.Name))
	case "attached":
		return phrase(w.stackCardName(c.Name), is, "attached to the plant")
	case "owner":
		owner := map[string]string{"nobody": "nobody", "player": who, "rival": "a rival of " + who}[c.Name]
		return phrase("the", choose(c.Owner == maps.WhoPlantOwner, "plant", "connection"), is, "owned by", owner)
	case "among":
		return phrase(memberName(c.Group, who), is, "among", w.group(c.Group))
	}
	return ""
}

// memberName names the member of a group that is at hand.
func memberName(g *maps.Group, who string) string {
	if g == nil || g.Kind == "players" || g.Kind == "rivals" {
		return who
	}
	return "the " + choose(g.Kind == "cities", "city", strings.TrimSuffix(g.Kind, "s"))
}
