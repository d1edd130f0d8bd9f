package narrate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/english"
)

// ledger is what lies open on the table at one moment.
type ledger struct {
	round, step int
	order       []int
	seats       []holding
	market      []engine.PlantID
	onSale      engine.Tokens
	// houses has, for each city of the zone and each seat and then the blockers, how many pieces stand there.
	houses []int
	// cards holds the ids of those that are revealed and not retired.
	cards []string
	// extras holds counters, and the owners of items and connections, each under the words that tell its change.
	extras map[string]extra
}

type holding struct {
	money  int
	fuel   engine.Tokens
	plants []engine.PlantID
}

// extra is how to tell that something has got its value, and that it has lost it.
type extra struct {
	has, lost string
	// resets is set for a counter that starts anew with each round, and atStart while it stands there.
	resets, atStart bool
}

func ledgerOf(s *engine.State) ledger {
	rs, zone, seats := s.Ruleset(), s.Zone().Cities, len(s.Order())
	l := ledger{
		round: s.Round(), step: s.Step(), order: slices.Clone(s.Order()), market: slices.Clone(s.Market()),
		seats: make([]holding, seats), houses: make([]int, len(zone)*(seats+1)),
	}
	for seat := range l.seats {
		l.seats[seat] = holding{s.Money(seat), s.Fuel(seat), slices.Clone(s.Plants(seat))}
	}
	for f := range rs.Fuels() {
		l.onSale[f] = int16(s.OnSale(f))
	}
	for i, city := range zone {
		for slot := range s.Slots(city) {
			if owner := s.Owner(city, slot); owner != engine.None {
				l.houses[i*(seats+1)+min(owner, seats)]++
			}
		}
	}
	revealed, retired := s.Cards()
	l.cards = without(revealed, retired)
	if len(rs.Rules().Counters) > 0 || rs.HasItems() || rs.HasChoices() {
		l.extras = extrasOf(s)
	}
	return l
}

func extrasOf(s *engine.State) map[string]extra {
	view, extras := s.Snapshot(), map[string]extra{}
	starts, resets := map[string]int{}, map[string]bool{}
	for _, c := range s.Ruleset().Rules().Counters {
		starts[c.ID], resets[c.ID] = c.Start, c.Reset
	}
	for _, c := range view.Counters {
		name := Counter(s, c)
		extras["counter "+name] = extra{
			has: fmt.Sprintf("%s is now %d", name, c.Value), lost: fmt.Sprintf("%s is now %d", name, starts[c.ID]),
			resets: resets[c.ID], atStart: c.Value == starts[c.ID],
		}
	}
	for _, item := range view.Items {
		name := cmp.Or(item.Name, item.ID)
		has := Name(s, item.Player-1) + " has " + name + Lead("on plant", item.Plant)
		extras["item "+item.ID] = extra{has: has, lost: name + " leaves play"}
	}
	board := s.Ruleset().Map()
	for _, c := range view.Connections {
		name := "the connection " + City(s, board.CityIndex(c.From)) + "–" + City(s, board.CityIndex(c.To))
		extras[name] = extra{has: Name(s, c.Player-1) + " owns " + name, lost: "nobody owns " + name}
	}
	return extras
}

// Counter names one value of a counter, as in "Loans of player 2" or "Debt of player 2 with player 1".
func Counter(s *engine.State, c engine.CounterView) string {
	var things []string
	for _, kind := range slices.Sorted(maps.Keys(c.For)) {
		switch kind {
		case "other":
		case "city":
			things = append(things, City(s, s.Ruleset().Map().CityIndex(c.For[kind])))
		default:
			things = append(things, kind+" "+c.For[kind])
		}
	}
	return cmp.Or(c.Name, c.ID) + Lead("of", english.Join(things, "and")) + Lead("with player", c.For["other"])
}

func without[T comparable](list, others []T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return slices.Contains(others, item) })
}

// clauses collects the parts of a sentence.
type clauses []string

// add adds a clause about something, unless that is empty. The last verb of format is for it.
func (c *clauses) add(what, format string, args ...any) {
	if what != "" {
		*c = append(*c, fmt.Sprintf(format, append(args, what)...))
	}
}

// changes words the difference between two moments.
func (n *Narrator) changes(old, now *ledger) []string {
	s := n.game
	var c clauses
	gone, traded := without(old.market, now.market), false
	n.tellPayment(&c, old, now)
	for seat := range now.seats {
		gone = without(gone, now.seats[seat].plants)
		traded = traded || now.seats[seat].fuel.Sum() > old.seats[seat].fuel.Sum()
		if seat != n.mover {
			n.tellSeat(&c, Name(s, seat), &old.seats[seat], &now.seats[seat])
		}
	}
	n.tellHouses(&c, old, now)
	c.add(n.cards(gone), "the market loses %s")
	c.add(n.cards(without(now.market, old.market)), "the market gets %s")
	c.add(Tokens(s, excess(now.onSale, old.onSale)), "the fuel market gets %s")
	if !traded {
		c.add(Tokens(s, excess(old.onSale, now.onSale)), "the fuel market loses %s")
	}
	tellExtras(&c, old.extras, now.extras, now.round != old.round)
	for _, id := range without(old.cards, now.cards) {
		c.add(CardNamed(s, id).Name, "the card %s leaves play")
	}
	for _, id := range without(now.cards, old.cards) {
		c.add(CardNamed(s, id).Name, "the card %s is revealed")
	}
	for step := old.step + 1; step <= now.step; step++ {
		c.add(fmt.Sprint(step), "Step %s begins")
	}
	if now.round != old.round {
		c.add(fmt.Sprint(now.round), "round %s begins")
	}
	if !slices.Equal(old.order, now.order) {
		var names []string
		for _, seat := range now.order {
			names = append(names, english.Pick(seat == s.Ruleset().Trust(), "the Trust", fmt.Sprint(seat+1)))
		}
		c.add(strings.Join(names, ", "), "the player order is %s")
	}
	return c
}

// tellExtras leaves out the counters that a new round has reset, which goes without saying.
func tellExtras(c *clauses, old, now map[string]extra, newRound bool) {
	for _, key := range slices.Sorted(maps.Keys(now)) {
		reset := newRound && now[key].resets && now[key].atStart
		if now[key] != old[key] && !reset {
			c.add(now[key].has, "%s")
		}
	}
	for _, key := range slices.Sorted(maps.Keys(old)) {
		_, stays := now[key]
		reset := newRound && old[key].resets
		if !stays && !reset {
			c.add(old[key].lost, "%s")
		}
	}
}

// tellPayment tells money that has gone from one player to another, and enters it in the older ledger.
func (n *Narrator) tellPayment(c *clauses, old, now *ledger) {
	var seats []int
	for seat := range now.seats {
		if seat != n.mover && now.seats[seat].money != old.seats[seat].money {
			seats = append(seats, seat)
		}
	}
	if len(seats) != 2 {
		return
	}
	gain := func(seat int) int { return now.seats[seat].money - old.seats[seat].money }
	slices.SortFunc(seats, func(a, b int) int { return gain(a) - gain(b) })
	payer, payee, amount := seats[0], seats[1], gain(seats[1])
	if gain(payer) == -amount {
		c.add(Name(n.game, payee), "%s pays %d to %s", Name(n.game, payer), amount)
		old.seats[payer].money -= amount
		old.seats[payee].money += amount
	}
}

func (n *Narrator) tellSeat(c *clauses, name string, old, now *holding) {
	c.add(n.cards(without(now.plants, old.plants)), "%s takes %s", name)
	c.add(n.cards(without(old.plants, now.plants)), "%s gives up %s", name)
	c.add(Tokens(n.game, excess(now.fuel, old.fuel)), "%s takes %s", name)
	c.add(Tokens(n.game, excess(old.fuel, now.fuel)), "%s gives up %s", name)
	if gain := now.money - old.money; gain != 0 {
		c.add(fmt.Sprint(max(gain, -gain)), "%s %s %s", name, english.Pick(gain > 0, "gets", "pays"))
	}
}

func (n *Narrator) tellHouses(c *clauses, old, now *ledger) {
	if slices.Equal(old.houses, now.houses) {
		return
	}
	s, seats := n.game, len(now.seats)
	for owner := range seats + 1 {
		var gained, lost []string
		for i, city := range s.Zone().Cities {
			switch at := i*(seats+1) + owner; {
			case owner == n.mover && city == n.city:
			case now.houses[at] > old.houses[at]:
				gained = append(gained, City(s, city))
			case now.houses[at] < old.houses[at]:
				lost = append(lost, City(s, city))
			}
		}
		if owner == seats {
			c.add(english.Join(gained, "and"), "a space is blocked in %s")
			c.add(english.Join(lost, "and"), "a space is freed in %s")
			continue
		}
		c.add(english.Join(gained, "and"), "%s gets a house in %s", Name(s, owner))
		c.add(english.Join(lost, "and"), "%s loses a house in %s", Name(s, owner))
	}
}

func (n *Narrator) cards(ids []engine.PlantID) string {
	var names []string
	for _, id := range ids {
		names = append(names, Card(n.game, id))
	}
	return english.Join(names, "and")
}

// excess returns the tokens that a has beyond b.
func excess(a, b engine.Tokens) engine.Tokens {
	for f := range a {
		a[f] = max(0, a[f]-b[f])
	}
	return a
}
