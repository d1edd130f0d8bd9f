package validate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// plantFilters returns every choice of plants in the rules, with those nested in
// it, apart from the decks' own "use".
func (g *game) plantFilters() []*maps.PlantFilter {
	s := g.Setup
	filters := []*maps.PlantFilter{s.Box, s.Aside, s.Top, s.Open, s.DealFrom, s.Keep}
	tested := func(c *maps.Condition) bool {
		filters = append(filters, c.Plants)
		return false
	}
	for _, band := range s.Stack {
		filters = append(filters, band.Plants)
	}
	for _, deck := range g.Decks {
		filters = append(filters, deck.Replaces)
	}
	for _, c := range g.Cards {
		c.Reveal.If.Mentions(tested)
		c.Until.If.Mentions(tested)
	}
	for _, r := range g.withCards() {
		filters = append(filters, r.Offer.Also)
		for _, rule := range r.PlantRules {
			filters = append(filters, rule.Plants)
			rule.BidIf.Mentions(tested)
		}
		for _, price := range r.Prices {
			price.If.Mentions(tested)
		}
		for _, t := range r.Triggers {
			t.If.Mentions(tested)
		}
	}
	for _, a := range g.Actions {
		filters = append(filters, a.Plants)
	}
	return flatten(append(filters, g.OtherPlantFilters...)...)
}

func flatten(filters ...*maps.PlantFilter) (all []*maps.PlantFilter) {
	for _, f := range filters {
		if f != nil {
			all = append(append(append(all, f), flatten(f.Any...)...), flatten(f.Not)...)
		}
	}
	return all
}

// namedPlant is a plant number as a rule writes it. Deck is empty if any will do.
type namedPlant struct {
	deck   string
	number int
	node   *schema.Node
}

func (n namedPlant) is(p *maps.Plant) bool {
	return p.Number == n.number && (n.deck == "" || n.deck == p.Deck)
}

// namedBy returns the numbers that a filter lists itself.
func namedBy(f *maps.PlantFilter) (named []namedPlant) {
	if f == nil {
		return nil
	}
	for i, number := range f.Numbers {
		named = append(named, namedPlant{"", number, cmp.Or(f.Node.At(i), f.Node.Get("number").At(i), f.Node)})
	}
	for _, deck := range f.ByDeck {
		for i, number := range deck.Numbers {
			named = append(named, namedPlant{deck.Deck, number, cmp.Or(deck.Node.At(i), f.Node)})
		}
	}
	return named
}

func cardsOf(decks ...maps.Deck) (plants []*maps.Plant) {
	for _, deck := range decks {
		for i := range deck.Plants {
			plants = append(plants, &deck.Plants[i])
		}
	}
	return plants
}

func (g *game) checkPlantsExist() {
	if !g.sound("decks", "setup", "triggers", "cards", "plantRules", "offer", "prices") {
		return
	}
	printed, used := cardsOf(g.Decks...), g.Plants()
	for _, f := range g.plantFilters() {
		for _, n := range namedBy(f) {
			// A number for one deck may name a card that this game leaves out.
			if n.deck != "" {
				g.requirePlant(n, printed)
			} else {
				g.requirePlant(n, used)
			}
		}
		g.checkPlantWords(f, printed)
	}
	for _, deck := range g.Decks {
		for _, f := range flatten(deck.Use) {
			for _, n := range namedBy(f) {
				g.requirePlant(namedPlant{deck.ID, n.number, n.node}, printed)
			}
		}
	}
}

func (g *game) requirePlant(n namedPlant, plants []*maps.Plant) {
	if slices.ContainsFunc(plants, n.is) {
		return
	}
	where, near := "the game", []int{}
	if n.deck != "" {
		where = "the deck " + quoted(n.deck)
	}
	for _, p := range plants {
		if n.deck == "" || n.deck == p.Deck {
			near = append(near, p.Number)
		}
	}
	slices.Sort(near)
	near = slices.Compact(near)
	i, _ := slices.BinarySearch(near, n.number)
	hint := `name a plant that exists, or list the numbers of each deck under "byDeck"`
	near = near[max(0, i-1):min(len(near), i+1)]
	if len(near) > 0 {
		hint = fmt.Sprintf(`the nearest number is %s; "byDeck" lists numbers for each deck`, joined(numerals(near), "or"))
	}
	g.fail(n.node.Position().String(), g.at(n.node, "%s has no plant %d", where, n.number).WithHint("%s", hint))
}

// checkPlantWords finds a tag or deck that is a slip for one in the game. Others
// may belong to an expansion that is not in use.
func (g *game) checkPlantWords(f *maps.PlantFilter, printed []*maps.Plant) {
	if len(f.Tags)+len(f.Decks) == 0 && f.ByDeck == nil {
		return
	}
	var tags, decks []string
	for _, p := range printed {
		tags, decks = append(tags, p.Tags...), append(decks, p.Deck)
	}
	slip := func(what string, word *schema.Node, known []string) {
		if !word.Is(schema.String) || slices.Contains(known, word.Text) {
			return
		}
		if meant, ok := schema.Nearest(word.Text, slices.Compact(known)); ok && !spell(word.Text).isTwinOf(spell(meant)) {
			g.fail(word.Position().String(), g.at(word, "no plant has the %s %q", what, word.Text).WithHint("did you mean %q?", meant))
		}
	}
	for _, n := range append([]*schema.Node{f.Node.Get("tag")}, f.Node.Get("tag").List()...) {
		slip("tag", n, slices.Clone(tags))
	}
	words := append([]*schema.Node{f.Node.Get("deck")}, f.Node.Get("deck").List()...)
	for _, m := range f.Node.Get("byDeck").Entries() {
		words = append(words, m.Key)
	}
	for _, n := range words {
		slip("deck", n, slices.Clone(decks))
	}
}

func (g *game) checkDuplicatePlants() {
	for _, deck := range g.Decks {
		first := map[int]*schema.Node{}
		for _, p := range deck.Plants {
			number := p.Node.Get("number")
			if first[p.Number] == nil {
				first[p.Number] = number
			} else if !g.faulty(p.Node) {
				g.fail(number.Pointer(), g.at(number, "the deck %q has two plants numbered %d", deck.ID, p.Number).
					WithHint("correct one number, or put the second card in a deck of its own").WithRelated(first[p.Number], "the other one"))
			}
		}
	}
}

// checkSetupTwice compares the lists of one file. A map may well box a plant that
// an edition beneath it puts on top.
func (g *game) checkSetupTwice() {
	s := g.Setup
	named := slices.Concat(namedBy(s.Box), namedBy(s.Aside), namedBy(s.Top), namedBy(s.Open))
	for i, n := range named[:min(len(named), mostPerRule)] {
		j := slices.IndexFunc(named[:i], func(m namedPlant) bool {
			return m.number == n.number && (m.deck == n.deck || m.deck == "" || n.deck == "") && m.node.Document() == n.node.Document()
		})
		if j >= 0 && g.sound("setup") {
			g.fail(n.node.Pointer(), g.at(n.node, "setup moves plant %d twice", n.number).
				WithHint("a card can go to only one place: correct or delete one of the two").WithRelated(named[j].node, "it is also named here"))
		}
	}
}
