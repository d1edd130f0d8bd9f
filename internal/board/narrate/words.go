package narrate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
)

// Name returns what a seat is called at the start of a sentence.
func Name(s *engine.State, seat int) string {
	switch {
	case seat == s.Ruleset().Trust():
		return "The Trust"
	case s.Seat(seat).Name != "":
		return fmt.Sprintf("Player %d (%s)", seat+1, s.Seat(seat).Name)
	}
	return fmt.Sprintf("Player %d", seat+1)
}

// Card returns what a plant or another card of the stack is called.
func Card(s *engine.State, id engine.PlantID) string {
	rs := s.Ruleset()
	switch {
	case id == rs.StepCard():
		return "the Step 3 card"
	case rs.StackCard(id) != nil:
		return cmp.Or(rs.StackCard(id).Name, rs.StackCard(id).ID)
	case rs.Plant(id).Mine:
		return "mine " + s.PlantName(id)
	}
	return "plant " + s.PlantName(id)
}

// City returns a city's name.
func City(s *engine.State, city int) string {
	c := &s.Ruleset().Map().Cities[city]
	return cmp.Or(c.Name, c.ID)
}

// PhaseName returns what players call a phase.
func PhaseName(phase engine.Phase) string {
	names := map[engine.Phase]string{engine.PhaseBuild: "building", engine.PhaseSell: "selling"}
	return cmp.Or(names[phase], phase.String())
}

// NamesCity reports whether a move has a city.
func NamesCity(m engine.Move) bool {
	return m.Kind == engine.MoveBuild || m.Kind == engine.MoveStart || m.Kind == engine.MoveMark || m.Kind == engine.MovePlace
}

// Tokens words some fuel, as in "2 coal and 1 oil". It is empty for none.
func Tokens(s *engine.State, tokens engine.Tokens) string {
	var parts []string
	for f, fuel := range s.Ruleset().Rules().Fuels {
		if tokens[f] > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", tokens[f], fuel.ID))
		}
	}
	return english.Join(parts, "and")
}

// Lead puts a word before a phrase, and is empty if that is.
func Lead(word, phrase string) string { return english.Pick(phrase == "", "", " "+word+" "+phrase) }

// Shop names the market of a purchase, unless it is the only one.
func Shop(s *engine.State, market int) string {
	switch {
	case market == engine.Storage:
		return "the supply"
	case s.Ruleset().Markets() > 1:
		return "the " + s.Ruleset().Rules().Markets[market].ID + " market"
	}
	return ""
}

// Choice words a choice with what it picks.
func Choice(s *engine.State, m engine.Move) string {
	c := s.Ruleset().Choice(m.Choice())
	name := cmp.Or(c.Name, c.ID)
	_, target, picks := strings.Cut(s.FormatMove(m), " choose "+c.ID+" ")
	if !picks {
		return name
	}
	switch board := s.Ruleset().Map(); c.Target.Kind {
	case "cities":
		target = City(s, m.Target())
	case "players", "rivals":
		target = Name(s, m.Target())
	case "plants":
		target = Card(s, engine.PlantID(m.Target()))
	case "regions":
		target = cmp.Or(board.Regions[m.Target()].Name, target)
	case "connections":
		ends := &board.Connections[m.Target()]
		target = City(s, ends.From) + "–" + City(s, ends.To)
	}
	return name + ": " + target
}

// Price returns what the seat to move pays at once for a move, or [engine.None] if it has no price.
func Price(s *engine.State, m engine.Move) int {
	switch m.Kind {
	case engine.MoveBuy:
		return s.TokenPrice(s.Turn(), m.Market(), m.Fuel(), 0)
	case engine.MoveBuild:
		return s.BuildCost(s.Turn(), m.City())
	case engine.MoveStart:
		if s.StartCost(s.Turn(), m.City()) == engine.None && s.Legal(m) {
			return s.BuildCost(s.Turn(), m.City()) // where no route leads, the two are one move
		}
		return s.StartCost(s.Turn(), m.City())
	case engine.MoveChoose:
		return s.ChoicePrice(m)
	}
	return engine.None
}

// Route returns the cities of the route by which a seat would build in one, from its network outward.
// It is empty if the house would take no route.
func Route(s *engine.State, seat, city int) []int {
	var route []int
	if s.BuildCost(seat, city) <= s.HouseCost(seat, city) && s.Reach(seat, city) > 0 {
		return nil
	}
	for _, crossed := range slices.Backward(s.Crossed(seat, city, nil)) {
		c := &s.Ruleset().Map().Connections[crossed]
		if route == nil {
			route = []int{city}
		}
		city = c.From + c.To - city
		route = append(route, city)
	}
	slices.Reverse(route)
	return route
}

// Way words a [Route], as in " from Essen by way of Münster".
func Way(s *engine.State, route []int) string {
	if len(route) == 0 {
		return ""
	}
	var through []string
	for _, city := range route[1 : len(route)-1] {
		through = append(through, City(s, city))
	}
	return " from " + City(s, route[0]) + Lead("by way of", english.Join(through, "and"))
}

// moved words the move of a card between two piles. A plant that goes between the stack and the box stays unnamed.
func moved(s *engine.State, notice engine.Notice) string {
	faceDown := func(pile string) bool { return pile == maps.PileStack || pile == maps.PileBox }
	name := func(pile string) string { return english.Pick(faceDown(pile), "the "+pile, "the pile "+pile) }
	card := Card(s, notice.Plant)
	if faceDown(notice.From) && faceDown(notice.To) && notice.Plant < s.Ruleset().StepCard() {
		card = "a plant"
	}
	if notice.From == notice.To {
		return card + " gets a new place in the stack"
	}
	return fmt.Sprintf("%s goes from %s to %s", card, name(notice.From), name(notice.To))
}

func cities(n int) string { return english.Count(n, "city", "cities") }

// deedOf says what the seat to move does with a legal move. It is empty where a notice will say it better.
func deedOf(s *engine.State, m engine.Move) string {
	price := Price(s, m)
	switch m.Kind {
	case engine.MoveOffer:
		return fmt.Sprintf("offers %s at %d", Card(s, m.Plant), m.Amount)
	case engine.MoveBid:
		return fmt.Sprintf("bids %d for %s", m.Amount, Card(s, s.Auction().Plant))
	case engine.MoveScrap:
		return "scraps " + Card(s, m.Plant) + Lead("and returns", Tokens(s, m.Tokens()))
	case engine.MoveBuy:
		fuel := s.Ruleset().Rules().Fuels[m.Fuel()].ID
		return fmt.Sprintf("buys %s%s for %d", fuel, Lead("from", Shop(s, m.Market())), price)
	case engine.MoveBuild:
		way := Way(s, Route(s, s.Turn(), m.City()))
		return fmt.Sprintf("builds in %s for %d%s", City(s, m.City()), price, english.Pick(way == "", "", ","+way))
	case engine.MoveStart:
		return fmt.Sprintf("starts a network in %s for %d", City(s, m.City()), price)
	case engine.MoveSell:
		return fmt.Sprintf("sells what the mines yield for %d", s.SaleValue(s.Turn()))
	case engine.MoveRun:
		return "runs " + Card(s, m.Plant) + Lead("on", Tokens(s, m.Tokens()))
	case engine.MoveMark:
		paid := english.Pick(m.Amount > 0, fmt.Sprintf(", for which %s pays %d", Name(s, m.Payer()), m.Amount), "")
		return fmt.Sprintf("marks %s as a first city%s", City(s, m.City()), paid)
	case engine.MovePlace:
		return "picks " + City(s, m.City())
	case engine.MoveChoose:
		return "chooses " + Choice(s, m) + english.Pick(price > 0, fmt.Sprintf(", for %d", price), "")
	}
	return passOf(s)
}

func passOf(s *engine.State) string {
	switch idle := s.ThisTurn() == 0; s.Decision() {
	case engine.DecideOffer:
		return "offers no plant"
	case engine.DecideBid:
		return "drops out of the bidding"
	case engine.DecideFuel:
		return fmt.Sprintf("%s, with %d Elektro left", english.Pick(idle, "buys no fuel", "stops buying"), s.Money(s.Turn()))
	case engine.DecideBuild:
		return fmt.Sprintf("%s, with %s", english.Pick(idle, "builds nothing", "stops building"), cities(s.Cities(s.Turn())))
	case engine.DecideSell:
		return "sells nothing"
	case engine.DecideRun:
		return ""
	}
	return "declines"
}
