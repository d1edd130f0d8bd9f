package engine

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

const (
	stepCardName = "step3"
	storageName  = "storage"
	paidBy       = " paid-by "
)

// PlantName returns a card's name in moves and replays: its number, "step3", the id of a stack card,
// or deck and number, as in "set-1/46", if another card of this game has that number.
func (s *State) PlantName(id PlantID) string { return s.rs.plantName(id, s.arena.cards) }

func (rs *Ruleset) plantName(id PlantID, inGame plantSet) string {
	switch {
	case id == rs.stepCard:
		return stepCardName
	case id > rs.lastCard:
		return "none"
	case id > rs.stepCard:
		return rs.StackCard(id).ID
	}
	p := &rs.plants[id]
	if twins := p.twins.and(inGame); !twins.empty() {
		name := fmt.Sprintf("%s/%d", p.Card.Deck, p.Number)
		// One deck may even hold a number several times.
		copies := 0
		for _, twin := range twins.list(nil) {
			if twin < id && rs.plants[twin].Card.Deck == p.Card.Deck {
				copies++
			}
		}
		return name + strings.Repeat("'", copies)
	}
	return strconv.Itoa(p.Number)
}

func (s *State) plantNames(ids []PlantID) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = s.PlantName(id)
	}
	return names
}

// ParsePlant returns the card that has a name in a game with some regions; see [State.PlantName].
func (rs *Ruleset) ParsePlant(name string, regions []int) (PlantID, error) {
	if name == stepCardName {
		return rs.stepCard, nil
	}
	card := rs.cardNamed(name)
	if card != NoPlant {
		return card, nil
	}
	inGame := rs.deal.cardsFor(regions)
	number, _ := strconv.Atoi(strings.TrimRight(name[strings.LastIndexByte(name, '/')+1:], "'"))
	var namesakes []string
	for _, id := range inGame.list(nil) {
		if p := &rs.plants[id]; p.Number == number {
			full := rs.plantName(id, inGame)
			if name == full || name == p.Card.Deck+"/"+full {
				return id, nil
			}
			namesakes = append(namesakes, full)
		}
	}
	if len(namesakes) > 0 {
		return NoPlant, fmt.Errorf("plant %q could be %s", name, strings.Join(namesakes, " or "))
	}
	return NoPlant, fmt.Errorf("this game has no plant %q", name)
}

// FormatMove returns a move of the seat to move as text, such as "1 offer 10 12".
func (s *State) FormatMove(m Move) string {
	if m.Kind >= moveKinds {
		return "?"
	}
	words := []string{strconv.Itoa(s.turn + 1), m.Kind.String()}
	r := s.rs.rules
	switch m.Kind {
	case MoveOffer:
		words = append(words, s.PlantName(m.Plant), strconv.Itoa(int(m.Amount)))
	case MoveBid:
		words = append(words, strconv.Itoa(int(m.Amount)))
	case MoveScrap, MoveRun:
		words = append(words, s.PlantName(m.Plant))
		for f, fuel := range r.Fuels {
			words = append(words, slices.Repeat([]string{fuel.ID}, max(0, int(m.Tokens()[f])))...)
		}
	case MoveBuy:
		words = append(words, nameAt(s.rs.fuelIDs(), m.Fuel()))
		if m.Market() == Storage || s.rs.severalShops() {
			words = append(words, nameAt(s.rs.marketIDs(), m.Market()))
		}
	case MoveChoose:
		words = append(words, s.choiceWords(m)...)
	case MoveBuild, MoveStart, MoveMark, MovePlace:
		if !s.rs.onBoard([]int{m.City()}) {
			return strings.Join(append(words, "?"), " ")
		}
		words = append(words, r.Map.Cities[m.City()].ID)
	}
	text := strings.Join(words, " ")
	if m.Kind == MoveMark && m.Amount != 0 {
		text += fmt.Sprintf("%s%d %d", paidBy, m.Payer()+1, m.Amount)
	}
	return text
}

func (s *State) choiceWords(m Move) []string {
	if m.Choice() >= len(s.rs.choices) {
		return []string{"?"}
	}
	c := &s.rs.choices[m.Choice()]
	if c.target == nil {
		return []string{c.source.ID}
	}
	return []string{c.source.ID, s.thingName(c.target.of, m.Target())}
}

func nameAt(names []string, i int) string {
	if i >= len(names) || names[i] == "" {
		return "?"
	}
	return names[i]
}

func (rs *Ruleset) fuelIDs() []string {
	ids := make([]string, rs.fuels)
	for f := range ids {
		ids[f] = rs.rules.Fuels[f].ID
	}
	return ids
}

// marketIDs returns the name of each market number, which is empty for those not in use.
func (rs *Ruleset) marketIDs() []string {
	ids := make([]string, Storage+1)
	for m, market := range rs.rules.Markets {
		ids[m] = market.ID
	}
	ids[Storage] = storageName
	return ids
}

// ParseMove reads the text form of a move, and returns the seat that it names. It
// does not ask whether the move is legal.
func (s *State) ParseMove(text string) (seat int, m Move, err error) {
	who, rest := firstWord(text)
	verb, rest := firstWord(rest)
	p := moveParser{s: s}
	seat = p.player(who)
	if kind := MoveKind(p.lookup("move", verb, verbs[:])); p.err == nil {
		m = p.move(kind, strings.TrimSpace(rest))
	}
	return seat, m, p.err
}

// firstWord splits text at its first white space. A city's id, which comes last, may hold more.
func firstWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

// moveParser keeps the first fault that it meets.
type moveParser struct {
	s   *State
	err error
}

func (p *moveParser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
}

var usages = [moveKinds]struct {
	form        string
	least, most int
}{
	MoveOffer: {" PLANT BID", 2, 2}, MoveBid: {" BID", 1, 1}, MoveBuy: {" FUEL [MARKET]", 1, 2},
	MoveScrap: {" PLANT [FUEL...]", 1, maps.All}, MoveRun: {" PLANT [FUEL...]", 1, maps.All},
	MoveBuild: {" CITY", 1, maps.All}, MoveStart: {" CITY", 1, maps.All}, MovePlace: {" CITY", 1, maps.All},
	MoveMark: {" CITY [paid-by PLAYER AMOUNT]", 1, maps.All}, MoveChoose: {" CHOICE [TARGET]", 1, maps.All},
}

func (p *moveParser) move(kind MoveKind, text string) Move {
	words, usage := strings.Fields(text), usages[kind]
	if len(words) < usage.least || len(words) > usage.most {
		p.fail(fmt.Errorf("this move is written PLAYER %s%s", kind, usage.form))
		return Pass()
	}
	switch kind {
	case MoveOffer:
		return Offer(p.plant(words[0]), p.amount(words[1]))
	case MoveBid:
		return Bid(p.amount(words[0]))
	case MoveScrap:
		return Scrap(p.plant(words[0]), p.tokens(words[1:]))
	case MoveRun:
		return Run(p.plant(words[0]), p.tokens(words[1:]))
	case MoveBuy:
		fuel := p.lookup("fuel", words[0], p.s.rs.fuelIDs())
		return Buy(p.market(words[1:]), fuel)
	case MoveMark:
		if city, payment, paid := strings.Cut(text, paidBy); paid && p.s.rs.Map().CityIndex(text) < 0 {
			payer, amount, _ := strings.Cut(payment, " ")
			return PaidMark(p.city(city), p.player(payer), p.amount(amount))
		}
		return Mark(p.city(text))
	case MoveChoose:
		return p.choice(firstWord(text))
	case MoveBuild, MoveStart, MovePlace:
		return cityMove(kind, p.city(text))
	}
	return Move{Kind: kind}
}

func (p *moveParser) choice(id, target string) Move {
	rs, target := p.s.rs, strings.TrimSpace(target)
	ids := make([]string, len(rs.choices))
	for i := range ids {
		ids[i] = rs.Choice(i).ID
	}
	index := p.lookup("choice", id, ids)
	if p.err != nil {
		return Pass()
	}
	g := rs.choices[index].target
	switch {
	case g == nil && target != "":
		p.fail(fmt.Errorf("the choice %q picks nothing, so nothing follows it", id))
	case g == nil:
	case target == "":
		p.fail(fmt.Errorf("the choice %q picks a %s, so name one after it", id, thingNames[g.of]))
	case g.of == thingNumber:
		n, err := strconv.ParseInt(target, 10, 32)
		if err != nil {
			p.fail(fmt.Errorf("the choice %q picks a whole number, and %q is none", id, target))
		}
		return Choose(index, int(n))
	case g.of == thingPlant:
		return Choose(index, int(p.plant(target)))
	default:
		names := make([]string, rs.numberOf(g.of))
		for i := range names {
			names[i] = p.s.thingName(g.of, i)
		}
		return Choose(index, p.lookup(thingNames[g.of], target, names))
	}
	return Choose(index, 0)
}

func (p *moveParser) tokens(words []string) (tokens Tokens) {
	ids := p.s.rs.fuelIDs()
	for _, word := range words {
		fuel := p.lookup("fuel", word, ids)
		tokens[fuel] = min(tokens[fuel]+1, mostTokens) // so that no length of line wraps round to a legal count
	}
	return tokens
}

func (p *moveParser) player(word string) int {
	n, err := strconv.Atoi(word)
	if err != nil || n < 1 || n > p.s.rs.players {
		p.fail(fmt.Errorf("%q is not a player; they are numbered 1 to %d", word, p.s.rs.players))
		return 0
	}
	return n - 1
}

func (p *moveParser) amount(word string) int {
	n, err := strconv.ParseUint(word, 10, 30)
	if err != nil {
		p.fail(fmt.Errorf("%q is not an amount of Elektro", word))
	}
	return int(n)
}

func (p *moveParser) plant(name string) PlantID {
	id, err := p.s.rs.ParsePlant(name, p.s.arena.zone.Regions)
	p.fail(err)
	return id
}

func (p *moveParser) market(words []string) int {
	if len(words) > 0 {
		return p.lookup("market", words[0], p.s.rs.marketIDs())
	}
	if p.s.rs.severalShops() {
		p.fail(errors.New("this map has several markets, so name one after the fuel"))
	}
	return bits.TrailingZeros8(p.s.rs.shops) % 8
}

func (p *moveParser) city(id string) int {
	board := p.s.rs.Map()
	if city := board.CityIndex(id); city >= 0 {
		return city
	}
	ids := make([]string, len(board.Cities))
	for i := range ids {
		ids[i] = board.Cities[i].ID
	}
	return p.lookup("city", id, ids)
}

func (p *moveParser) lookup(what, word string, names []string) int {
	if i := slices.Index(names, word); i >= 0 && word != "" {
		return i
	}
	if near, ok := schema.Nearest(word, names); ok {
		p.fail(fmt.Errorf("there is no %s %q; did you mean %q?", what, word, near))
	}
	p.fail(fmt.Errorf("there is no %s %q", what, word))
	return 0
}
