package validate

import (
	"slices"

	"github.com/gridwright/gridwright/maps"
)

// The limits of the published plants. A test holds them, and [outputs], to the built-in decks.
const mostInput, highestNumber, highestPlug = 3, 60, 16

// outputs bounds the cities that a published plant of some number supplies.
func outputs(number int, burns bool) span {
	least, most := max(1, number/9), 2+(number+1)/7
	if !burns {
		most = 1 + number/8
	}
	return span{least, (least + most + 1) / 2, most}
}

// farFrom reports whether an output is too far from the published ones to be merely a strong or a weak plant.
func farFrom(usual span, output int) bool { return output > usual.most+2 || output*2 < usual.least }

func (g *game) checkPlantFigures() {
	if !g.first || !g.sound("decks") {
		return
	}
	for _, deck := range g.Decks {
		plants := slices.DeleteFunc(cardsOf(deck), func(p *maps.Plant) bool { return p.Output == 0 || !g.editable(p.Node) })
		strange := slices.DeleteFunc(slices.Clone(plants), func(p *maps.Plant) bool {
			return !farFrom(outputs(p.Number, p.Input > 0), p.Output) && p.Input <= 2*mostInput && !wrongBack(p)
		})
		// A deck that is strange throughout has a scale of its own.
		if len(strange) >= 3 && len(strange)*3 >= len(plants) {
			continue
		}
		for _, p := range strange {
			g.reportPlant(p, plants)
		}
	}
}

// wrongBack reports whether a plant's number is far on the other side of the line between plugs and sockets.
func wrongBack(p *maps.Plant) bool {
	return p.Back == "plug" && p.Number >= 2*highestPlug || p.Back == "socket" && p.Number*2 < highestPlug
}

func (g *game) reportPlant(p *maps.Plant, deck []*maps.Plant) {
	if p.Input > 2*mostInput {
		g.odd(p.Node.Get("input"), span{1, 2, mostInput}, "plant %d burns %d tokens, and no published plant more than %d", p.Number, p.Input, mostInput)
		return
	}
	usual := outputs(p.Number, p.Input > 0)
	hint, at := slipHint(p.Output, usual, ""), p.Node.Get("output")
	for _, s := range slips(p.Number) {
		taken := slices.ContainsFunc(deck, func(other *maps.Plant) bool { return other.Number == s.meant })
		fits := s.meant <= highestNumber && (s.meant <= highestPlug || p.Back != "plug") && (s.meant >= highestPlug || p.Back == "plug")
		// The back tells whether the number itself can be right.
		doubtful := p.Number > highestNumber || (p.Number > highestPlug) == (p.Back == "plug") || hint == ""
		if doubtful && fits && !taken && outputs(s.meant, p.Input > 0).holds(p.Output) {
			hint, at = slipHint(p.Number, around(s.meant, 0), ""), p.Node.Get("number")
			break
		}
	}
	if !farFrom(usual, p.Output) {
		if at != p.Node.Get("number") {
			hint, at = `check its "number" and its "back"`, p.Node.Get("back")
		}
		g.oddly(at, hint, "plant %d has a %s on its back, but published plants have a plug up to about %d and a socket above", p.Number, p.Back, highestPlug)
		return
	}
	if hint == "" {
		hint = `check its "number" and "output"; if they are meant, say so under "silence"`
	}
	g.oddly(at, hint, "plant %d supplies %s, where published plants of such a number supply %s",
		p.Number, cityCount(p.Output), published{least: usual.least, most: usual.most})
}
