package verdict

import (
	"fmt"
	"strings"

	"github.com/gridwright/gridwright/internal/english"
)

// Gauge is one of the things that a verdict rests on.
type Gauge int

// The gauges. Those up to RegionLinks are read from games, and the rest from the board.
const (
	// SeatEdge and StartWorth are standings: the share of its rivals that a player finishes ahead of.
	// A standing says more for each game than a win does, and is even at a half for any player count.
	SeatEdge Gauge = iota
	StartWorth
	RegionUse
	Length
	HouseBill
	FuelBill
	FuelPrice
	Unfinished
	RegionLinks
	RegionRoutes
	RegionHouses
	Wall
	Remoteness
	Gate

	playedGauges = RegionLinks
)

// Played reports whether a gauge is read from games.
func (g Gauge) Played() bool { return g < playedGauges }

// String returns the gauge's id.
func (g Gauge) String() string { return gauges[g].id }

// Format writes a value of the gauge.
func (g Gauge) Format(v float64) string { return gauges[g].format(v) }

// Label says what a subject's value is.
func (s Subject) Label() string { return strings.ReplaceAll(gauges[s.Gauge].label, "{}", s.Name) }

// side is a way in which a gauge can be off. Its limit is the most extreme published value,
// moved outwards by a factor and then by an amount.
type side struct {
	kind           string
	factor, amount float64
	// says is the finding, with {} for the subject, {v} for the value and {price} and {usual} for its two sides.
	says, hint string
	// dear is set for what a region that is dear on purpose brings with it.
	dear bool
}

func times(v float64) string    { return fmt.Sprintf("%.2f times", v) }
func tenths(v float64) string   { return fmt.Sprintf("%.1f", v) }
func whole(v float64) string    { return fmt.Sprintf("%.0f", v) }
func permille(v float64) string { return fmt.Sprintf("%.1f%%", 100*v) }

// Each margin is about the least difference that players would notice, and several times the error of a reading.
var gauges = [...]struct {
	id, label string
	format    func(float64) string
	low, high side
}{
	SeatEdge: {
		"seat", "the share of rivals that the {} seat finishes ahead of", english.Percent,
		side{kind: "seat", amount: 0.04, hint: "Look at the starting money and the opening plant market.",
			says: "The {} seat in round 1 is at a disadvantage: it finishes ahead of {v} of its rivals."},
		side{kind: "seat", amount: 0.04, hint: "Look at the starting money and the opening plant market.",
			says: "The {} seat in round 1 has an advantage: it finishes ahead of {v} of its rivals."},
	},
	StartWorth: {
		"start-worth", "the share of rivals that a start in {} finishes ahead of", english.Percent,
		side{kind: "region-weak", amount: 0.08, dear: true, hint: "Cheaper connections in it, or out of it, would help.",
			says: "The region {} is a trap: a player sent to start there finishes ahead of {v} of its rivals."},
		side{kind: "region-strong", amount: 0.06, hint: "Dearer connections in it would weaken it.",
			says: "The region {} stays a bargain: a player sent to start there finishes ahead of {v} of its rivals."},
	},
	RegionUse: {
		"region-use", "the part of its fair share of houses that {} gets", english.Percent,
		side{kind: "region-dead", amount: 0.1, dear: true, hint: "Cheaper ways in, or cheaper houses, would bring it into play.",
			says: "Players avoid the region {}: it gets {v} of the houses that its size would give it."},
		side{},
	},
	Length: {
		"rounds", "the rounds in a game", tenths,
		side{kind: "game-short", amount: 0.5, hint: "Dearer building, less income or a later end would add to its length.",
			says: "The game is too short: it lasts {v} rounds."},
		side{kind: "game-long", amount: 0.5, hint: "Cheaper building, more income or an earlier end would cut its length.",
			says: "The game is too long: it lasts {v} rounds."},
	},
	HouseBill: {
		"house-bill", "the cost of a house with its route", tenths,
		side{kind: "building-cheap", factor: 1.15, hint: "Where to build hardly matters at such prices.",
			says: "Building is too cheap: a house with its connections costs {v} on average."},
		side{kind: "building-dear", factor: 1.08, hint: "Look at the connections and at the prices of houses.",
			says: "Building is too dear: a house with its connections costs {v} on average."},
	},
	FuelBill: {
		"fuel-bill", "what a player spends on fuel in a round", tenths,
		side{kind: "fuel-cheap", factor: 1.25, hint: "Look at the refill table and the starting prices.",
			says: "Fuel is too cheap: a player spends {v} on it in a round."},
		side{kind: "fuel-dear", factor: 1.2, hint: "Look at the refill table and the starting prices.",
			says: "Fuel is too dear: a player spends {v} on it in a round."},
	},
	FuelPrice: {
		"fuel-price", "the price of {}", tenths,
		side{},
		side{kind: "fuel-dear", factor: 1.1, amount: 1.5, hint: "Look at its refill and its starting price.",
			says: "The fuel {} is too dear or too scarce: its cheapest token costs {v} on average."},
	},
	Unfinished: {
		"unfinished", "the games that do not end", permille,
		side{},
		side{kind: "unfinished-games", amount: 0.005, hint: `"gridwright simulate" finds such a game, and says why it stalls.`,
			says: "The game can go on too long: {v} of games never end."},
	},
	RegionLinks: {
		"region-links", "the relative cost of connections in {}", times,
		side{kind: "region-cheap", factor: 1.5, hint: "Raise its connection costs, or expect a scramble for it.",
			says: "The region {} is nearly free: its connections cost {price}, against {usual} in a typical other region."},
		side{kind: "region-dear", factor: 1.15, dear: true, hint: "Lower its connection costs.",
			says: "The region {} is too dear: its connections cost {price}, against {usual} in a typical other region."},
	},
	RegionRoutes: {
		"region-routes", "the mean cost of a route within {}", tenths,
		side{kind: "region-cheap", factor: 1.2, hint: "Raise its connection costs, or expect a scramble for it.",
			says: "The region {} is nearly free: a route within it costs {price}, against {usual} in a typical other region."},
		side{},
	},
	RegionHouses: {
		"region-houses", "the relative cost of houses in {}", times,
		side{kind: "region-cheap", factor: 1.25, hint: "Look at its house prices, and at any rule that changes them.",
			says: "Houses in the region {} are too cheap: the first costs {price}, against {usual} in a typical other region."},
		side{kind: "region-dear", factor: 1.25, dear: true, hint: "Look at its house prices, and at any surcharge.",
			says: "Houses in the region {} are too dear: the first costs {price}, against {usual} in a typical other region."},
	},
	Wall: {
		"wall", "the cheapest way into {}", whole,
		side{},
		side{kind: "walled-off", factor: 1.1, dear: true, hint: "Whoever starts there is shut in, or left alone.",
			says: "Part of the board is walled off: the cheapest way into {} costs {v}."},
	},
	Remoteness: {
		"remoteness", "the cheapest way to {}", whole,
		side{},
		side{kind: "city-remote", factor: 1.3, dear: true, hint: "Hardly anyone will build there.",
			says: "A corner is out of reach: the cheapest way to {} costs {v}."},
	},
	Gate: {
		"gate", "the cities behind one city", english.Percent,
		side{},
		side{kind: "bottleneck", amount: 0.08, hint: "Add a connection that leads round it.",
			says: "The board has a bottleneck at {through}: every route to {}, {v} of the cities, passes through it."},
	},
}

func (g Gauge) side(high bool) side {
	if high {
		return gauges[g].high
	}
	return gauges[g].low
}

// limit returns the value at which a flaw begins, given the most extreme published one.
func (s side) limit(edge float64, high bool) float64 {
	if high {
		return edge*max(s.factor, 1) + s.amount
	}
	return edge/max(s.factor, 1) - s.amount
}

func (s side) sentence(r Reading) string {
	return strings.NewReplacer(
		"{}", r.Name, "{v}", r.Gauge.Format(r.Value), "{price}", tenths(r.Price), "{usual}", tenths(r.Usual),
		"{through}", r.Through,
	).Replace(s.says)
}
