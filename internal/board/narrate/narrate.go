// Package narrate tells a game of the board game in words. It knows no rule: it reads prices from the
// engine, and tells what a rule did by comparing the table before and after. Its strings hold users'
// text as it was written.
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

// Entry is one move and all that followed from it. The first of a game is its setup, and has no move.
type Entry struct {
	Move string `json:"move"`
	// Player made the move, and counts from 1.
	Player int `json:"player"`
	// Round, Step and Phase are those in which the move was made.
	Round int    `json:"round"`
	Step  int    `json:"step"`
	Phase string `json:"phase"`
	// City is the id of the city that the move names.
	City string `json:"city,omitempty"`
	// Lines has a sentence for the move, then one for each consequence.
	Lines []string `json:"lines"`
}

// Narrator follows one game.
type Narrator struct {
	game *engine.State
	// told is the table as the lines so far leave it.
	told  ledger
	lines []string
	// mover is the seat whose own changes the last line has covered, or None, and city the one that it named.
	mover, city int
	// rules holds the name of each rule that is acting, from the outermost. It is empty for the base game's.
	rules []acting
	// deeds is what the rule that is acting has done since the last line.
	deeds []string
}

type acting struct {
	name string
	// from is how many lines there were when it began.
	from int
}

// Follow starts to tell a game from where it stands.
func Follow(game *engine.State) *Narrator {
	n := &Narrator{game: game, told: ledgerOf(game), mover: engine.None, city: engine.None}
	game.Witness(n.notice)
	return n
}

// Opening tells how a game that has had no move yet is set up.
func (n *Narrator) Opening() Entry {
	s := n.game
	board := s.Ruleset().Map()
	var regions []string
	for _, region := range s.Zone().Regions {
		regions = append(regions, cmp.Or(board.Regions[region].Name, board.Regions[region].ID))
	}
	entry := n.entry()
	n.say("The game is set up on %s for %d players", cmp.Or(board.Name, board.ID), s.Ruleset().Players())
	n.say("The zone has %s, in %s", cities(len(s.Zone().Cities)), english.Join(regions, "and"))
	for i, mechanic := range s.Ruleset().Mechanics() {
		id, isTrigger := strings.CutPrefix(mechanic.ID, "triggers.")
		if isTrigger && mechanic.Own && s.Fired(i) > 0 {
			n.say("The rule %q takes effect", id)
		}
	}
	n.told.houses, n.told.cards, n.told.order = make([]int, len(n.told.houses)), nil, nil
	n.catchUp()
	entry.Lines = slices.Concat(n.lines, Ending(s))
	return entry
}

// Tell makes a legal move through apply, and tells it.
func (n *Narrator) Tell(m engine.Move, apply func(engine.Move) error) (Entry, error) {
	s := n.game
	entry := n.entry()
	entry.Move, entry.Player = s.FormatMove(m), s.Turn()+1
	if deed := deedOf(s, m); deed != "" {
		n.say("%s %s", Name(s, s.Turn()), deed)
	}
	if m.Kind != engine.MovePass {
		n.mover = s.Turn()
	}
	if NamesCity(m) {
		n.city, entry.City = m.City(), s.Ruleset().Map().Cities[m.City()].ID
	}
	wasUp := unopened(s)
	err := apply(m)
	n.catchUp()
	if item := unopened(s); item != engine.NoPlant && item != wasUp {
		n.say("%s is up for auction", english.Capital(Card(s, item)))
	}
	entry.Lines = slices.Concat(n.lines, Ending(s))
	return entry, err
}

// unopened returns the item that is up for auction and has had no bid, or [engine.NoPlant].
func unopened(s *engine.State) engine.PlantID {
	if s.Decision() == engine.DecideBid && s.Auction().Leader == engine.None {
		return s.Auction().Plant
	}
	return engine.NoPlant
}

func (n *Narrator) entry() Entry {
	n.lines = nil
	return Entry{Round: n.game.Round(), Step: n.game.Step(), Phase: PhaseName(n.game.Phase())}
}

func (n *Narrator) say(format string, args ...any) {
	n.lines = append(n.lines, fmt.Sprintf(format, args...)+".")
}

func (n *Narrator) notice(notice engine.Notice) {
	s := n.game
	switch notice.Kind {
	case engine.NoticeSale:
		n.say("%s buys %s for %d", Name(s, notice.Seat), Card(s, notice.Plant), notice.Amount)
		n.told = ledgerOf(s)
		n.mover = engine.None
	case engine.NoticeIncome:
		n.say("%s supplies %s and is paid %d", Name(s, notice.Seat), cities(notice.Cities), notice.Amount)
		n.told.seats[notice.Seat].money += notice.Amount
	case engine.NoticeAction, engine.NoticeRoll, engine.NoticeMove:
		if n.cause() != "" {
			n.noteDeed(notice)
		}
	case engine.NoticeRule:
		n.catchUp()
		n.beginRule(notice)
	default:
		n.catchUp()
		rule := n.rules[len(n.rules)-1]
		n.rules = n.rules[:len(n.rules)-1]
		if notice.Kind == engine.NoticeRuleDone && rule.name != "" && rule.from == len(n.lines) {
			n.say("%s takes effect", rule.name)
		}
	}
}

func (n *Narrator) beginRule(notice engine.Notice) {
	rs := n.game.Ruleset()
	rule := acting{from: len(n.lines)}
	if rs.Rules().Variant.Own(notice.Node) {
		rule.name = fmt.Sprintf("The rule %q", notice.Rule)
	}
	for i := range rs.Choices() {
		if c := rs.Choice(i); c.Node == notice.Node {
			rule = acting{cmp.Or(c.Name, c.ID), engine.None}
		}
	}
	for id := rs.StepCard() + 1; rs.StackCard(id) != nil; id++ {
		if c := rs.StackCard(id); c.Node == notice.Node {
			rule = acting{cmp.Or(c.Name, c.ID), engine.None}
			if !rs.Plant(id).Item {
				n.say("The card %s is drawn", rule.name)
			}
		}
	}
	n.rules = append(n.rules, rule)
}

// noteDeed keeps what one action has done, so that a rule is told in the order in which it acts.
func (n *Narrator) noteDeed(notice engine.Notice) {
	changes := n.news()
	switch notice.Kind {
	case engine.NoticeRoll:
		changes = []string{fmt.Sprintf("chance sets %s to %d", Counter(n.game, notice.Counter), notice.Counter.Value)}
	case engine.NoticeMove:
		changes = append(changes, moved(n.game, notice))
	}
	n.deeds = append(n.deeds, changes...)
}

// news returns what has changed since it was last called.
func (n *Narrator) news() []string {
	now := ledgerOf(n.game)
	changes := n.changes(&n.told, &now)
	n.told, n.mover, n.city = now, engine.None, engine.None
	return changes
}

// cause names the innermost of the map's own rules that is acting, if any is.
func (n *Narrator) cause() (name string) {
	for _, rule := range n.rules {
		name = cmp.Or(rule.name, name)
	}
	return name
}

// catchUp tells what has changed since the last line, in the name of the rule that is acting.
func (n *Narrator) catchUp() {
	changes := slices.Concat(n.deeds, n.news())
	n.deeds = nil
	if n.cause() != "" && len(changes) > 0 {
		n.say("%s: %s", n.cause(), strings.Join(changes, "; "))
		return
	}
	for _, change := range changes {
		n.say("%s", english.Capital(change))
	}
}

// Ending says why a game ended, who won and what broke a tie. It is empty for a game that goes on.
func Ending(s *engine.State) []string {
	switch {
	case !s.Over():
		return nil
	case s.Err() != nil:
		return []string{fmt.Sprintf("The game is given up: %v.", s.Err())}
	}
	winner := s.Winner()
	var scores []string
	var tied []int
	for seat := range s.Ruleset().Players() {
		score := fmt.Sprintf("%s supplies %d", Name(s, seat), s.Powered(seat))
		if s.Score(seat) != s.Powered(seat) {
			score += fmt.Sprintf(" and scores %d", s.Score(seat))
		}
		scores = append(scores, score)
		if seat != winner && s.Score(seat) == s.Score(winner) {
			tied = append(tied, seat)
		}
	}
	wins := fmt.Sprintf("%s wins with %s supplied", Name(s, winner), cities(s.Powered(winner)))
	if s.Score(winner) != s.Powered(winner) {
		wins = fmt.Sprintf("%s wins with a score of %d", Name(s, winner), s.Score(winner))
	}
	return []string{whyEnded(s), strings.Join(scores, "; ") + ".", wins + tieBreak(s, winner, tied) + "."}
}

func whyEnded(s *engine.State) string {
	if s.EndCaller() != "" {
		return fmt.Sprintf("The game ends, because the rule %q has called its end.", s.EndCaller())
	}
	var enders []string
	for seat := range s.Ruleset().Players() {
		if s.Cities(seat) >= s.Limits().End {
			enders = append(enders, Name(s, seat))
		}
	}
	// The rules may count a network as larger than it is.
	who := cmp.Or(english.Join(enders, "and"), "a network")
	return fmt.Sprintf("The game ends, because %s reached %s.", who, cities(s.Limits().End))
}

// tieBreak says what set the winner apart from the closest of those with the same score.
func tieBreak(s *engine.State, winner int, tied []int) string {
	if len(tied) == 0 {
		return ""
	}
	rival := slices.MaxFunc(tied, func(a, b int) int {
		return cmp.Or(s.TieBreak(a)-s.TieBreak(b), s.Cities(a)-s.Cities(b))
	})
	by := "the player order"
	switch own, other := s.TieBreak(winner), s.TieBreak(rival); {
	case own != other && own == s.Money(winner) && other == s.Money(rival):
		by = fmt.Sprintf("money, %d to %d", own, other)
	case own != other:
		by = fmt.Sprintf("the map's own measure, %d to %d", own, other)
	case s.Cities(winner) != s.Cities(rival):
		by = fmt.Sprintf("cities built, %d to %d", s.Cities(winner), s.Cities(rival))
	}
	return fmt.Sprintf("; the tie with %s is broken by %s", Name(s, rival), by)
}

// Lines lays out the entries of a log from some index on, under a heading for each phase.
// Each move has its number, by which a game can be taken up there.
func Lines(log []Entry, from int) (lines []string) {
	for i := from; i < len(log); i++ {
		entry := log[i]
		if i == 1 || i > 1 && (entry.Round != log[i-1].Round || entry.Phase != log[i-1].Phase) {
			lines = append(lines, "", fmt.Sprintf("Round %d, Step %d: %s", entry.Round, entry.Step, entry.Phase))
		}
		number := english.Pick(i == 0, "", fmt.Sprint(i))
		for _, line := range entry.Lines {
			lines, number = append(lines, fmt.Sprintf("%5s  %s", number, line)), ""
		}
	}
	return lines
}

// CardNamed returns the rules' card that has an id.
func CardNamed(s *engine.State, id string) maps.Card {
	cards := s.Ruleset().Rules().Cards
	card := cards[slices.IndexFunc(cards, func(c maps.Card) bool { return c.ID == id })]
	card.Name = cmp.Or(card.Name, card.ID)
	return card
}
