package engine

import "github.com/gridwright/gridwright/schema"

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
)

// Notice is a moment inside a move that the states before and after it do not show.
type Notice struct {
	Kind                 NoticeKind
	Seat, Amount, Cities int
	Plant                PlantID
	// Rule is the id of a rule, and Node is where it is written.
	Rule string
	Node *schema.Node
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

// TieBreak returns what decides between equal scores: a seat's money, or what the rules put in its place.
func (s *State) TieBreak(seat int) int { return s.tieBreak(seat, asking) }

// EndCalled reports whether a rule has called the end of the game, whatever the size of the networks.
func (s *State) EndCalled() bool { return s.lastCall || s.cutShort }

// Slots returns how many house spaces a city has, open or not.
func (s *State) Slots(city int) int { return len(s.rs.cities[city].costs) }
