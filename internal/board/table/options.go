package table

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/narrate"
	"github.com/gridwright/gridwright/internal/english"
)

// Option is a move with all that a front needs to offer it.
type Option struct {
	Move  string `json:"move"`
	Kind  string `json:"kind"`
	Label string `json:"label"`
	// Note is the author's description of a choice.
	Note string `json:"note,omitempty"`
	// Refused says why the move is not legal.
	Refused string `json:"refused,omitempty"`
	// Cost is what it takes at once, or the amount of an offer or a bid.
	Cost int `json:"cost"`
	// Most is the highest amount that may stand in place of the last word of an offer or a bid.
	Most int `json:"most,omitempty"`
	// Plant, City, Fuel and Market name what it is about, as a snapshot does.
	Plant  string `json:"plant,omitempty"`
	City   string `json:"city,omitempty"`
	Fuel   string `json:"fuel,omitempty"`
	Market string `json:"market,omitempty"`
}

// optionsOf lists the legal moves, then the refused ones that name something on the table.
func optionsOf(s *engine.State) (options []Option) {
	for _, m := range s.LegalMoves(nil) {
		options = append(options, optionOf(s, m))
	}
	for _, m := range append(temptations(s), engine.Pass()) {
		if !s.Legal(m) {
			options = append(options, optionOf(s, m))
		}
	}
	return options
}

// temptations lists a move for each thing that the decision is about, legal or not.
func temptations(s *engine.State) (moves []engine.Move) {
	rs := s.Ruleset()
	inCity := map[engine.Decision]func(int) engine.Move{
		engine.DecideBuild: engine.Build, engine.DecideMark: engine.Mark, engine.DecidePlace: engine.Place,
	}
	switch decision := s.Decision(); decision {
	case engine.DecideOffer:
		for _, plant := range s.Market() {
			if plant != rs.StepCard() {
				moves = append(moves, engine.Offer(plant, s.MinBid(plant)))
			}
		}
	case engine.DecideFuel:
		for m, market := range rs.Rules().Markets {
			for _, track := range market.Tracks {
				moves = append(moves, engine.Buy(m, track.Fuel))
			}
		}
	case engine.DecideBuild, engine.DecideMark, engine.DecidePlace:
		for _, city := range s.Zone().Cities {
			moves = append(moves, inCity[decision](city))
		}
	}
	for i := range rs.Choices() {
		c := rs.Choice(i)
		if c.Target == nil && s.Decision() != engine.DecideBid && slices.Contains(c.Phases, s.Phase().String()) {
			moves = append(moves, engine.Choose(i, 0))
		}
	}
	return moves
}

func optionOf(s *engine.State, m engine.Move) Option {
	rs := s.Ruleset()
	o := Option{Move: s.FormatMove(m), Kind: m.Kind.String(), Refused: refusal(s, m)}
	if o.Refused == "" || m.Kind != engine.MoveChoose {
		o.Cost = max(0, narrate.Price(s, m))
	}
	if narrate.NamesCity(m) {
		o.City = rs.Map().Cities[m.City()].ID
	}
	switch m.Kind {
	case engine.MoveOffer:
		o.Plant, o.Label = s.PlantName(m.Plant), "Offer "+narrate.Card(s, m.Plant)
		o.Cost, o.Most = int(m.Amount), highest(s, m)
	case engine.MoveBid:
		o.Plant, o.Label = s.PlantName(s.Auction().Plant), "Bid on "+narrate.Card(s, s.Auction().Plant)
		o.Cost, o.Most = int(m.Amount), highest(s, m)
	case engine.MoveScrap:
		o.Plant = s.PlantName(m.Plant)
		o.Label = "Scrap " + narrate.Card(s, m.Plant) + narrate.Lead("and return", narrate.Tokens(s, m.Tokens()))
	case engine.MoveRun:
		o.Plant = s.PlantName(m.Plant)
		o.Label = "Run " + narrate.Card(s, m.Plant) + narrate.Lead("on", narrate.Tokens(s, m.Tokens()))
	case engine.MoveBuy:
		o.Fuel = rs.Rules().Fuels[m.Fuel()].ID
		o.Label = "Buy " + o.Fuel + narrate.Lead("from", narrate.Shop(s, m.Market()))
		if m.Market() != engine.Storage {
			o.Market = rs.Rules().Markets[m.Market()].ID
		}
	case engine.MoveBuild:
		o.Label = "Build in " + narrate.City(s, m.City())
	case engine.MoveStart:
		o.Label = "Start a network in " + narrate.City(s, m.City())
	case engine.MoveMark:
		o.Label = "Mark " + narrate.City(s, m.City())
	case engine.MovePlace:
		o.Label = "Place it in " + narrate.City(s, m.City())
	case engine.MoveSell:
		o.Label = fmt.Sprintf("Sell what the mines yield, and get %d", s.SaleValue(s.Turn()))
	case engine.MoveChoose:
		o.Label, o.Note = narrate.Choice(s, m), rs.Choice(m.Choice()).Description
		if target := rs.Choice(m.Choice()).Target; target != nil && target.Kind == "cities" {
			o.City = rs.Map().Cities[m.Target()].ID
		}
	case engine.MovePass:
		o.Label = passLabel(s)
	}
	return o
}

// highest returns the most that the engine takes for an offer or a bid.
func highest(s *engine.State, m engine.Move) int {
	least := int(m.Amount)
	if m.Amount = int32(s.Money(s.Turn())); s.Legal(m) {
		return int(m.Amount)
	}
	return least
}

func passLabel(s *engine.State) string {
	label := map[engine.Decision]string{
		engine.DecideOffer: "Buy no plant", engine.DecideBid: "Drop out", engine.DecideFuel: "Done buying",
		engine.DecideBuild: "Done building", engine.DecideSell: "Sell nothing", engine.DecideRun: "Get paid",
		engine.DecideChoice: "Decline",
	}[s.Decision()]
	if s.Decision() == engine.DecideRun && s.Legal(engine.Pass()) {
		ahead := s.Clone()
		ahead.Witness(func(n engine.Notice) {
			if n.Kind == engine.NoticeIncome {
				label = fmt.Sprintf("Get paid %d for %s", n.Amount, english.Count(n.Cities, "city", "cities"))
			}
		})
		ahead.ApplyUnchecked(engine.Pass())
	}
	return cmp.Or(label, "Pass")
}

// questionOf says what the seat to move has to decide, given its options.
func questionOf(s *engine.State, options []Option) string {
	isChoice := func(o Option) bool { return o.Refused == "" && o.Kind != engine.MovePass.String() }
	none := map[engine.Decision]string{
		engine.DecideOffer: "There is no plant that you can offer.",
		engine.DecideFuel:  "There is no more fuel that you can store and pay for.",
		engine.DecideBuild: "There is no city that you can build in and pay for.",
		engine.DecideRun:   "You have no plant left that can run.",
	}[s.Decision()]
	if none != "" && !slices.ContainsFunc(options, isChoice) {
		return none
	}
	switch s.Decision() {
	case engine.DecideOffer:
		return "Pick a plant to put up for auction."
	case engine.DecideBid:
		sale := s.Auction()
		card := narrate.Card(s, sale.Plant)
		var about string
		if item := s.Ruleset().StackCard(sale.Plant); item != nil && item.Description != "" {
			about = " " + item.Description
		}
		if sale.Leader == engine.None {
			return fmt.Sprintf("Nobody has bid on %s yet.%s", card, about)
		}
		return fmt.Sprintf("%s has bid %d on %s.%s", narrate.Name(s, sale.Leader), sale.Bid, card, about)
	case engine.DecideScrap:
		return "You hold a plant too many. Pick one to scrap."
	case engine.DecideFuel:
		return "Buy fuel for your plants, a token at a time."
	case engine.DecideBuild:
		return fmt.Sprintf("Pick cities to build in. You have %d, and plants for %d.", s.Cities(s.Turn()), s.Capacity(s.Turn()))
	case engine.DecideSell:
		return "Sell what your mines yield, or keep it."
	case engine.DecideRun:
		return fmt.Sprintf("Run plants to supply your %s.", english.Count(s.Cities(s.Turn()), "city", "cities"))
	case engine.DecideMark:
		return "Mark the city of your first house."
	case engine.DecidePlace:
		return "Pick a city for " + pieceToPlace(s) + "."
	}
	return "A rule asks you to choose."
}

// pieceToPlace finds out by trying, since the engine only asks for a city.
func pieceToPlace(s *engine.State) string {
	trust, ahead := s.Ruleset().Trust(), s.Clone()
	ahead.ApplyUnchecked(s.LegalMoves(nil)[0])
	if trust != engine.None && ahead.Cities(trust) > s.Cities(trust) {
		return "a house of the Trust"
	}
	return "a piece that belongs to no player"
}
