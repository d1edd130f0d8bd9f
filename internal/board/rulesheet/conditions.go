package rulesheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

const denial = "it is not so that "

// conjuncts lists the tests that must all hold.
func conjuncts(c *maps.Condition) []*maps.Condition {
	if c == nil {
		return nil
	}
	if c.Kind != "all" {
		return []*maps.Condition{c}
	}
	var tests []*maps.Condition
	for _, part := range c.Parts {
		tests = append(tests, conjuncts(part)...)
	}
	return tests
}

// unsettled drops the tests that the player count decides, and reports whether they all hold.
func (w *writer) unsettled(tests []*maps.Condition) (rest []*maps.Condition, possible bool) {
	possible = true
	for _, c := range tests {
		switch {
		case c.Kind == "trust":
			possible = possible && c.Flag == w.r.Trust.Plays.V
		case c.Kind == "players" && c.Min.Limit == "" && c.Max.Limit == "":
			possible = possible && c.Min.N <= w.r.Players && w.r.Players <= c.Max.N
		default:
			rest = append(rest, c)
		}
	}
	return rest, possible
}

// clauses words tests that must all hold. Who is the player that they ask about.
func (w *writer) clauses(tests []*maps.Condition, who string) string {
	return strings.Join(mapped(tests, func(c *maps.Condition) string { return w.operand(c, who, len(tests) > 1) }), " and ")
}

// operand brackets a compound test that stands among others, so that the sentence has one reading.
func (w *writer) operand(c *maps.Condition, who string, amongOthers bool) string {
	words := w.clause(c, who)
	if amongOthers && (len(c.Parts) > 1 || len(c.Comparisons) > 1 || strings.HasPrefix(words, denial) || strings.HasPrefix(words, "for ")) {
		return "(" + words + ")"
	}
	return words
}

func (w *writer) clause(c *maps.Condition, who string) string {
	switch c.Kind {
	case "all":
		return choose(len(conjuncts(c)) == 0, "the empty test holds (it always does)", w.clauses(conjuncts(c), who))
	case "any":
		return strings.Join(mapped(c.Parts, func(p *maps.Condition) string { return w.operand(p, who, len(c.Parts) > 1) }), " or ")
	case "not":
		if statement := w.statement(c.Parts[0], who, true); statement != "" {
			return statement
		}
		return denial + w.operand(c.Parts[0], who, true)
	case "somePlayer", "everyPlayer":
		return w.quantified(c.Parts[0], choose(c.Kind == "somePlayer", "some player", "every player"))
	}
	if statement := w.statement(c, who, false); statement != "" {
		return statement
	}
	return w.counter(c, who)
}

// quantified words a test of some or of every player: "some player has this and that" where it can.
func (w *writer) quantified(c *maps.Condition, quantifier string) string {
	var things []string
	tests := conjuncts(c)
	for _, test := range tests {
		if len(test.Parts) > 0 {
			break
		}
		if thing, ok := strings.CutPrefix(w.clause(test, quantifier), quantifier+" has "); ok {
			things = append(things, thing)
		}
	}
	if len(tests) == 0 || len(things) < len(tests) {
		return fmt.Sprintf("for %s, %s", quantifier, w.operand(c, "that player", true))
	}
	return phrase(quantifier, "has", when(len(things) == 2, "both"), and(things))
}

// statement words a test that is true or false, or its denial. It has no words for other tests.
func (w *writer) statement(c *maps.Condition, who string, denied bool) string {
	is, has := choose(denied, "is not", "is"), choose(denied, "does not have", "has")
	switch c.Kind {
	case "phase":
		return phrase("it", is, phaseName(c.Name))
	case "plant":
		return phrase("the plant", is, w.aPlant(c.Plants))
	case "city":
		return phrase("the city", is, w.cities(c.Cities, "or"))
	case "market":
		return phrase("the plant market", choose(denied, "does not hold", "holds"), w.aPlant(c.Plants))
	case "owns":
		return phrase(who, has, "a house in", w.cities(c.Cities, "or"))
	case "ownsPlant":
		return phrase(who, has, w.aPlant(c.Plants))
	case "regionInPlay":
		return phrase(w.regionName(w.r.Map.RegionIndex(c.Name)), is, "in the zone")
	case "cardActive":
		return phrase(w.cardName(c.Name), is, "in play")
	case "fired":
		return fmt.Sprintf("the rule %s has %s this round", c.Name, choose(denied, "changed nothing", "changed something"))
	case "trust":
		return choose(c.Flag != denied, "the Trust plays", "the Trust does not play")
	}
	return w.possession(c, who, denied)
}

func (w *writer) counter(c *maps.Condition, who string) string {
	switch c.Kind {
	case "compare":
		return w.comparison(c)
	case "step":
		if steps := stepsOf(c); len(steps) > 0 {
			return "it is Step " + or(figures(steps))
		}
		return "the number of the Step is " + span(c, "")
	case "round":
		return "the number of the round is " + span(c, "")
	case "players":
		return "the game has " + span(c, "player")
	case "fuelOnSale":
		name := c.Name
		if i := slices.IndexFunc(w.r.Fuels, func(f maps.Fuel) bool { return f.ID == c.Name }); i >= 0 {
			name = w.fuelName(i)
		}
		return "the fuel markets hold " + span(c, name+" token")
	case "myCities":
		return who + " has " + span(c, "city")
	case "myMoney":
		return who + " has " + span(c, "") + " Elektro"
	case "myCapacity":
		return who + " has plants for " + span(c, "city")
	case "mostCities":
		return "the largest network has " + span(c, "city")
	case "openSlots":
		return "the zone has " + span(c, "open house space") + " left"
	case "housesHere":
		return "the city holds " + span(c, "house")
	case "plantsSold":
		return "the players have bought " + span(c, "plant") + " this round"
	case "housesBuilt":
		return "the players have built " + span(c, "house") + " this round"
	}
	return c.Kind + " is " + span(c, "")
}

// stepsOf lists the Steps that a test of the Step allows.
func stepsOf(c *maps.Condition) []int {
	if c.Min.Limit != "" || c.Max.Limit != "" {
		return nil
	}
	return slices.DeleteFunc([]int{1, 2, 3}, func(step int) bool { return step < c.Min.N || step > c.Max.N })
}

// span words a range of some noun: "at least 3 cities". The noun may be empty.
func span(c *maps.Condition, noun string) string {
	bound := func(b maps.Bound, noun string) string {
		switch {
		case b.Limit != "":
			return phrase("as many", when(noun != "", plural(noun)), "as", choose(b.Limit == "end", "the end of the game needs", "Step 2 needs"))
		case noun == "":
			return strconv.Itoa(b.N)
		}
		return count(b.N, noun)
	}
	noLeast, noMost := c.Min == maps.Bound{}, c.Max == maps.Bound{N: maps.Unbounded}
	switch {
	case c.Max == maps.Bound{} && noLeast && noun != "":
		return "no " + plural(noun)
	case c.Min == c.Max:
		return "exactly " + bound(c.Min, noun)
	case noMost:
		return "at least " + bound(c.Min, noun)
	case noLeast:
		return "at most " + bound(c.Max, noun)
	}
	return "from " + bound(c.Min, "") + " to " + bound(c.Max, noun)
}

// moment words an event with its condition, as the opening of a sentence. Tests
// that read better as part of the event are moved there.
func (w *writer) moment(on string, tests []*maps.Condition) string {
	take := func(kind string, fits func(*maps.Condition) bool) *maps.Condition {
		i := slices.IndexFunc(tests, func(c *maps.Condition) bool { return c.Kind == kind && (fits == nil || fits(c)) })
		if i < 0 {
			return nil
		}
		c := tests[i]
		tests = slices.Delete(slices.Clone(tests), i, i+1)
		return c
	}
	hasSteps := func(c *maps.Condition) bool { return len(stepsOf(c)) > 0 }
	var subject *maps.Condition
	switch on {
	case "phaseStart", "phaseEnd":
		subject = take("phase", nil)
	case "stepStart":
		subject = take("step", hasSteps)
	case "drawn", "bought":
		subject = take("plant", nil)
	case "built", "marked":
		subject = take("city", nil)
	}
	var parts []string
	if c := take("step", hasSteps); c != nil {
		parts = append(parts, "in "+stepNames(stepsOf(c)))
	}
	if c := take("round", func(c *maps.Condition) bool { return rounds(c) != "" }); c != nil {
		parts = append(parts, rounds(c))
	}
	event := w.event(on, subject)
	if on == "roundStart" && len(parts) > 0 {
		event = "at the start of the round"
	}
	parts = append(parts, event)
	if len(tests) > 0 {
		parts = append(parts, "if "+w.clauses(tests, "the player"))
	}
	return strings.Join(parts, ", ")
}

func rounds(c *maps.Condition) string {
	switch {
	case c.Min.Limit != "" || c.Max.Limit != "":
		return ""
	case c.Min == c.Max:
		return fmt.Sprintf("in round %d", c.Min.N)
	case c.Max.N == maps.Unbounded:
		return fmt.Sprintf("from round %d", max(1, c.Min.N))
	}
	return fmt.Sprintf("in rounds %d to %d", max(1, c.Min.N), c.Max.N)
}

// event words an event, narrowed to the phase, Step, plant or city of subject if there is one.
func (w *writer) event(on string, subject *maps.Condition) string {
	if subject == nil {
		subject = &maps.Condition{}
	}
	switch on {
	case "setup":
		return "after the deal"
	case "phaseStart", "phaseEnd":
		return phrase("at the", choose(on == "phaseEnd", "end", "start"), "of", choose(subject.Name == "", "each phase", phaseName(subject.Name)))
	case "stepStart":
		return phrase("when", choose(subject.Kind == "", "a Step", "Step "+or(figures(stepsOf(subject)))), "starts")
	case "drawn":
		return "when " + choose(subject.Plants == nil, "a card", w.aPlant(subject.Plants)) + " is drawn"
	case "stepCard":
		return "when the Step 3 card takes effect (at once, or after the auction phase in which it is drawn)"
	case "stackEmpty":
		return "when the stack runs out"
	case "bought":
		return "when a player buys " + w.aPlant(subject.Plants)
	case "passed":
		return "when a player passes instead of offering a plant"
	case "auctionTurnEnd":
		return "after a player buys a plant or passes"
	case "built":
		return "when a player builds a house" + when(subject.Cities != nil, " in "+w.cities(subject.Cities, "or"))
	case "marked":
		return "when a player marks " + choose(subject.Cities == nil, "a", w.cities(subject.Cities, "or")+" as a") + " starting city"
	case "update":
		return "when Bureaucracy updates the plant market"
	case "settle":
		return "at any time, and as often as it applies"
	}
	i := setting.Find(setting.Events, on)
	if i != setting.None {
		return setting.Events[i].Says
	}
	return "on the event " + on
}
