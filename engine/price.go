package engine

import (
	"math/bits"

	"github.com/gridwright/gridwright/internal/setting"
)

// ware is what a price rule is about.
type ware uint8

const (
	wareFuel ware = iota
	wareHouse
	wareRoute
)

var wareNames = [...]string{"fuel", "house", "route"}

// priceRule is one version of a compiled [maps.Price].
type priceRule struct {
	id string
	of ware
	// applies says which fuels or cities it is for, or is nil for all.
	applies []bool
	when    *condition
	// figures is by Step, counted from 0.
	figures [3][len(setting.OfPrice)]int
	counter counter
}

// adjust applies the price rules to the price of a fuel or of building in a city.
// It counts their use if the price is being paid.
func (s *State) adjust(price int, of ware, which, seat int, paying bool) int {
	if s.set.prices == 0 {
		return price
	}
	return s.applyPrices(price, of, which, seat, paying)
}

func (s *State) applyPrices(price int, of ware, which, seat int, paying bool) int {
	for rules := s.set.prices; rules != 0; rules &= rules - 1 {
		rule := &s.rs.prices[bits.TrailingZeros64(rules)]
		if rule.of != of || rule.applies != nil && !rule.applies[which] || !s.holds(rule.when, subject{seat: seat}) {
			continue
		}
		figures := &rule.figures[s.step-1]
		adjusted := max(price+figures[setting.Add], min(price, figures[setting.MinPrice]))
		if paying && adjusted != price {
			s.count(rule.counter)
		}
		price = adjusted
	}
	return price
}
