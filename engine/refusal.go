package engine

import (
	"fmt"

	"github.com/gridwright/gridwright/internal/setting"
)

// refusal is why a move is not legal. It is a number so that testing moves costs
// nothing; explain words it.
type refusal uint8

const (
	allowed refusal = iota
	gameOver
	noSuchThing
	wrongDecision
	tooDear
	notOnOffer
	barredPlant
	bidTooLow
	onlyMinimum
	mustBuy
	notScrappable
	fuelNotHeld
	fuelDoesNotFit
	fuelStillFits
	notOnSale
	otherMarket
	noRoom
	outsideZone
	alreadyThere
	cityFull
	cityReserved
	noHousesLeft
	notMarkedCity
	cityNotEmpty
	notStartingCity
	noFurtherNetwork
	tooEarly
	noRoute
	noDemand
	notRunnable
	wrongFuel
	mustSupply
	nothingToPay
	notPlaceable
	barredFuel
	barredCity
	barredRun
	mustChoose
	choiceClosed
	choiceTooLate
	choiceUsedUp
	choiceBarred
	wrongTarget
)

var plainRefusals = [...]string{
	gameOver:         "the game is over",
	noSuchThing:      "the move names something that this game does not have",
	onlyMinimum:      "with nobody to bid against, a plant goes for its minimum bid",
	mustBuy:          "every player must buy a plant in round 1",
	notScrappable:    "a player scraps one of their own plants, and not a mine or the one just bought",
	fuelNotHeld:      "the player does not hold that fuel",
	fuelDoesNotFit:   "the fuel that is kept does not fit the remaining plants",
	fuelStillFits:    "only fuel that fits no remaining plant is returned",
	notOnSale:        "no token of that fuel is on sale there",
	otherMarket:      "the player has bought from another market in this round",
	noRoom:           "the player's plants have no room for that fuel",
	outsideZone:      "the city is outside the zone",
	alreadyThere:     "the player already has a house there",
	cityFull:         "the city has no open house space left in this Step",
	cityReserved:     "another player has marked that city",
	noHousesLeft:     "the player has no houses left",
	notMarkedCity:    "the first house must go in the city that the player has marked",
	cityNotEmpty:     "too many others have built there for it to be a first city",
	notStartingCity:  "a network cannot start in that city",
	noFurtherNetwork: "the player cannot start a further network there",
	tooEarly:         "in this round a house can only start a network, and none can start there",
	noRoute:          "no route within the zone leads there from the player's network",
	noDemand:         "the market has no empty space to sell to",
	notRunnable:      "the player has no such plant that is still to run",
	nothingToPay:     "nobody pays for this choice",
	notPlaceable:     "the piece cannot go in that city",
	mustChoose:       "the player has to make one of the choices",
	choiceClosed:     "that choice is not open at this moment",
	choiceTooLate:    "that choice comes before the other moves of a turn",
	choiceUsedUp:     "the player has made that choice as often as is allowed",
	choiceBarred:     "the condition of that choice does not hold",
	wrongTarget:      "that is not among the things that the choice can pick",
}

var duties = [...]string{
	DecideOffer: "offer a plant or pass", DecideBid: "bid or pass", DecideScrap: "scrap a plant", DecideFuel: "buy fuel or pass",
	DecideBuild: "build or pass", DecideSell: "sell or pass", DecideRun: "run plants or pass",
	DecideMark: "mark a first city", DecidePlace: "place a piece", DecideChoice: "answer a question",
}

func (s *State) explain(why refusal, m Move) string {
	switch why {
	case wrongDecision:
		return fmt.Sprintf("player %d has to %s now", s.turn+1, duties[s.decision])
	case tooDear:
		payer, cost := s.costOf(m)
		return fmt.Sprintf("that takes %d Elektro, and player %d has %d", cost, payer+1, s.players[payer].money)
	case notOnOffer:
		return fmt.Sprintf("plant %s is not in the current market, which is %v", s.PlantName(m.Plant), s.plantNames(s.Current()))
	case barredPlant:
		rule := s.RefusingRule(m)
		if rule != "" {
			return fmt.Sprintf("the rule %q bars player %d from plant %s", rule, s.turn+1, s.PlantName(m.Plant))
		}
		if s.isBarredFrom(s.turn, m.Plant, asking) {
			return fmt.Sprintf("the rules let player %d buy no plant in this round", s.turn+1)
		}
		return "the player cannot hold another mine"
	case barredFuel, barredCity, barredRun:
		if s.RefusingRule(m) == "" {
			return "the rules leave that plant no fuel to burn"
		}
		return fmt.Sprintf("the rule %q forbids that for player %d", s.RefusingRule(m), s.turn+1)
	case bidTooLow:
		least := s.NextBid()
		if m.Kind == MoveOffer {
			least = s.MinBid(m.Plant)
		}
		return fmt.Sprintf("the bid must be at least %d", least)
	case wrongFuel:
		return fmt.Sprintf("a run of plant %s burns exactly %d of its own fuel", s.PlantName(m.Plant), s.NeedOf(s.turn, m.Plant))
	case mustSupply:
		return fmt.Sprintf("player %d can supply %d cities, and must", s.turn+1, s.duty)
	}
	return plainRefusals[why]
}

// RefusingRule returns the id of the plant rule, modifier or choice that forbids a move. It is empty if
// the move is legal, or is refused for any other reason; [State.Apply] words them all.
func (s *State) RefusingRule(m Move) string {
	about := subject{seat: s.turn, plant: m.Plant, city: m.City()}
	var ban *modifier
	switch s.check(m) {
	case barredPlant:
		ban = s.ban(setting.MayBid, about, asking)
	case barredFuel:
		ban = s.ban(setting.MayBuy, aboutFuel(s.turn, m.Market(), m.Fuel()), asking)
	case barredCity:
		ban = s.ban(setting.MayBuild, about, asking)
	case barredRun:
		ban = s.ban(setting.MayRun, about, asking)
	case choiceClosed, choiceTooLate, choiceUsedUp, choiceBarred, wrongTarget:
		return s.rs.Choice(m.Choice()).ID
	}
	if ban == nil {
		return ""
	}
	return ban.id
}

// costOf returns who would pay for a move, and how much.
func (s *State) costOf(m Move) (seat, cost int) {
	switch m.Kind {
	case MoveBuy:
		return s.turn, s.TokenPrice(s.turn, m.Market(), m.Fuel(), 0)
	case MoveBuild, MoveStart:
		cost, _ = s.quote(s.turn, m.City(), m.Kind == MoveStart, asking)
		return s.turn, cost
	case MoveChoose:
		return s.turn, s.ChoicePrice(m)
	case MoveMark:
		return m.Payer(), int(m.Amount)
	}
	return s.turn, int(m.Amount)
}
