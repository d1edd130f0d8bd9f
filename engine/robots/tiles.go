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
// none. A later file adds tiles, and replaces those whose ids it repeats.
func In(v *maps.Variant) *Set {
	var set Set
	for _, e := range v.Expansions {
		for _, doc := range append(slices.Clip(e.Parents), e.Doc) {
			for slot, key := range slots {
				for _, m := range doc.Root.Get("robots").Get(key).Entries() {
					pile := slices.DeleteFunc(set.piles[slot], func(t tile) bool { return t.id == m.Key.Text })
					set.piles[slot] = append(pile, tile{m.Key.Text, m.Value})
				}
			}
		}
	}
	if len(slices.Concat(set.piles[:]...)) == 0 {
		return nil
	}
	return &set
}

// find returns the pile of a tile, and its place there.
func (set *Set) find(id string) (slot, index int, err error) {
	var ids []string
	for slot, pile := range set.piles {
		for index, t := range pile {
			if t.id == id {
				return slot, index, nil
			}
			ids = append(ids, t.id)
		}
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
