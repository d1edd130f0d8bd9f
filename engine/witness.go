package engine

import (
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// NoticeKind says what a [Notice] is about.
type NoticeKind uint8

// The kinds of notice.
const (
	// NoticeSale follows an auction, in which Seat has won Plant, or an item, and paid Amount.
	NoticeSale NoticeKind = iota
	// NoticeIncome follows the payment of Amount to Seat for Cities.
	NoticeIncome
	// NoticeRule comes before the actions of a trigger, a choice or a stack card. Rules can nest.
	NoticeRule
	// NoticeRuleDone comes after them, and NoticeRuleIdle in its place if they changed nothing.
	NoticeRuleDone
	NoticeRuleIdle
	// NoticeAction follows each action of a rule that has changed something.
	NoticeAction
	// NoticeRoll follows a roll of Counter, even if that has kept its value.
	NoticeRoll
	// NoticeMove follows the move of Plant between two piles, From and To, of which neither is the market.
	NoticeMove
)

// Notice is a moment inside a move that the states before and after it do not show.
type Notice struct {
	Kind                 NoticeKind
	Seat, Amount, Cities int
	Plant                PlantID
	// Rule is the id of a rule, and Node is where it is written.
	Rule     string
	Node     *schema.Node
	Counter  CounterView
	From, To string
}

// Witness has a function called at each [Notice] of this game, though not of its copies.
// The function may look at the game, and must not change it.
func (s *State) Witness(see func(Notice)) { s.witness = see }

// performWitnessed is [State.perform] between its notices.
func (s *State) performWitnessed(t *trigger, about subject) bool {
	notice := Notice{Kind: NoticeRule, Rule: t.source.ID, Node: t.source.Node}
	s.witness(notice)
	s.nesting++
	changed := s.actAll(t, t.do, about)
	s.nesting--
	notice.Kind = NoticeRuleIdle
	if changed {
		notice.Kind = NoticeRuleDone
	}
	s.witness(notice)
	return changed
}

func (s *State) witnessRoll(t *tally, about subject) {
	if s.witness != nil && !t.source.Quiet {
		s.witness(Notice{Kind: NoticeRoll, Counter: s.counterView(t, t.cell(s.rs, about)-t.first)})
	}
}

func (s *State) witnessMove(card PlantID, from, to pile) {
	if s.witness == nil || from == pileMarket || to == pileMarket {
		return
	}
	name := func(p pile) string {
		if p == pileStack {
			return maps.PileStack
		}
		return s.rs.pileNames[p]
	}
	s.witness(Notice{Kind: NoticeMove, Plant: card, From: name(from), To: name(to)})
}

// TieBreak returns what decides between equal scores: a seat's money, or what the rules put in its place.
func (s *State) TieBreak(seat int) int { return s.tieBreak(seat, asking) }

// EndCaller returns the id of the rule that has called the end of the game, whatever the size of the networks.
// It is empty if none has.
func (s *State) EndCaller() string {
	if s.ender == nil {
		return ""
	}
	return s.ender.source.ID
}

// Slots returns how many house spaces a city has, open or not.
func (s *State) Slots(city int) int { return len(s.rs.cities[city].costs) }
