// Package robots plays the Robots: extra players that are put together from five
// tiles and follow them to the letter. The tiles are data, under the "robots" key
// of an expansion.
package robots

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// slots are the keys of the five piles, from a robot's head to its feet.
var slots = [...]string{"firstCity", "auction", "fuel", "build", "ability"}

type tile struct {
	id   string
	node *schema.Node
}

// Set is the five piles of tiles.
type Set struct {
	piles [len(slots)][]tile
}

// In returns the tiles that the expansions of a variant bring, or nil if there are
// none. A later file adds tiles, and replaces those of the same pile and id.
func In(v *maps.Variant) *Set {
	var set Set
	// A file that two expansions extend is read once, or it would undo the first one's changes.
	read := map[[2]string]bool{}
	for _, e := range v.Expansions {
		for _, doc := range append(slices.Clip(e.Parents), e.Doc) {
			if file := [2]string{doc.Name, doc.ID()}; !read[file] {
				read[file] = true
				set.add(doc.Root.Get("robots"))
			}
		}
	}
	if len(slices.Concat(set.piles[:]...)) == 0 {
		return nil
	}
	return &set
}

func (set *Set) add(piles *schema.Node) {
	for slot, key := range slots {
		for _, m := range piles.Get(key).Entries() {
			pile := slices.DeleteFunc(set.piles[slot], func(t tile) bool { return t.id == m.Key.Text })
			set.piles[slot] = append(pile, tile{m.Key.Text, m.Value})
		}
	}
}

// find returns the pile of a tile, and its place there.
func (set *Set) find(id string) (slot, index int, err error) {
	var ids, holders []string
	for s, pile := range set.piles {
		for i, t := range pile {
			ids = append(ids, t.id)
			if t.id == id {
				slot, index, holders = s, i, append(holders, slots[s])
			}
		}
	}
	if len(holders) == 1 {
		return slot, index, nil
	}
	if len(holders) > 1 {
		return 0, 0, fmt.Errorf("the piles %s and %s both have a robot tile %q; rename one", holders[0], holders[1], id)
	}
	if near, ok := schema.Nearest(id, ids); ok {
		return 0, 0, fmt.Errorf("there is no robot tile %q; did you mean %q?", id, near)
	}
	return 0, 0, fmt.Errorf("there is no robot tile %q; the tiles are %s", id, strings.Join(ids, ", "))
}

// program is what a robot's tiles say. Its fields are the tiles' keys, which the schema describes.
type program struct {
	firstCity firstCityTile
	auction   auctionTile
	fuel      fuelTile
	build     buildTile
	ability   engine.Seat
}

type firstCityTile struct {
	ChosenBy, When string
	Alone          bool
}

type auctionTile struct {
	Wants               string
	Raise, RaisePerCity int
	Unopposed           bool
}

type fuelTile struct {
	Fill, When string
	MaxPrice   *int
}

type buildTile struct {
	SuppliedOnly, Steered      bool
	MostCities, Lead, PerRound [3]*int
}

// decoded holds each pile's tiles, read once so that drawing a robot costs nothing.
type decoded struct {
	firstCity []firstCityTile
	auction   []auctionTile
	fuel      []fuelTile
	build     []buildTile
	ability   []engine.Seat
}

func (set *Set) decode() (d decoded, err error) {
	for slot, target := range []any{&d.firstCity, &d.auction, &d.fuel, &d.build, &d.ability} {
		if len(set.piles[slot]) == 0 {
			return d, fmt.Errorf(`the robots have no %s tile; add one, or "extends": "robots"`, slots[slot])
		}
		pile := &schema.Node{Kind: schema.Array}
		for _, t := range set.piles[slot] {
			pile.Items = append(pile.Items, t.node)
		}
		if err := pile.Decode(target); err != nil {
			return d, fmt.Errorf("the %s tiles do not fit the schema: %w", slots[slot], err)
		}
	}
	return d, nil
}

// hand is a tile from each pile, by its place there.
type hand [len(slots)]int

func (d *decoded) program(h hand) program {
	return program{d.firstCity[h[0]], d.auction[h[1]], d.fuel[h[2]], d.build[h[3]], d.ability[h[4]]}
}

// seat returns the part of a program that the engine has to enforce.
func (p *program) seat() engine.Seat {
	seat := p.ability
	seat.Unopposed, seat.FirstCity = p.auction.Unopposed, engine.FirstCity(p.firstCity.When)
	if by := p.firstCity.ChosenBy; seat.FirstCity == "" && by != "" && by != "robot" {
		seat.FirstCity = engine.FirstCityNamed
	}
	return seat
}
