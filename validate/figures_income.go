package validate

import (
	"slices"

	"github.com/gridwright/gridwright/schema"
)

// checkIncome finds the entries that stick out of a smooth table. A table may bend, level off or fall: those
// leave a kink, which no change of one entry irons out.
func (g *game) checkIncome(table *schema.Node) {
	const shortest, mostSlips = 4, 5
	pay := wholeNumbers(table.List())
	if len(pay) < shortest || !g.editable(table) || g.checkIncomeCopy(table, pay) {
		return
	}
	usual := baseIncome()
	for range mostSlips {
		i, fair := worstSpike(pay)
		if i < 0 {
			break
		}
		if i < len(usual) && fair.holds(usual[i]) {
			fair.best = usual[i]
		}
		g.odd(table.At(i), fair, "the income for %s is %d, where the rest of the table leads to about %d", cityCount(i), pay[i], fair.best)
		pay[i] = fair.best
	}
	cities := min(len(pay), len(usual)) - 1
	ratio := float64(pay[cities]) / float64(usual[cities]) / g.priceLevel()
	if ratio >= farOff || ratio*farOff <= 1 {
		g.oddly(table, "check the table, or scale the starting money and the house prices with it",
			"the income for %s is %d, far outside the %d of the published maps", cityCount(cities), pay[cities], usual[cities])
	}
}

// checkIncomeCopy finds the published table with an entry left out or written twice, which shifts all that follow.
func (g *game) checkIncomeCopy(table *schema.Node, pay []int) bool {
	const hint = `the entries are for 0, 1, 2 and more cities; if the shift is meant, say so under "silence"`
	usual := baseIncome()
	for i := 1; i < len(usual)-1; i++ {
		switch {
		case slices.Equal(pay, slices.Delete(slices.Clone(usual), i, i+1)):
			g.oddly(table.At(i), hint, "this is the published income table without its %d for %s", usual[i], cityCount(i))
		case slices.Equal(pay, slices.Insert(slices.Clone(usual), i, usual[i])):
			g.oddly(table.At(i+1), hint, "this is the published income table with %d written twice", usual[i])
		default:
			continue
		}
		return true
	}
	return false
}

// worstSpike returns the entry whose correction smooths a table most, and what it should be near. It is -1 if none is a slip.
func worstSpike(pay []int) (worst int, fair span) {
	worst = -1
	most := 0
	for i, written := range pay {
		expected := trend(pay, i)
		before := roughness(pay, i)
		pay[i] = expected.best
		after := roughness(pay, i)
		pay[i] = written
		gain := before - after
		if gain > most && after*3 <= before && looksSlipped(pay, i, expected) {
			worst, fair, most = i, expected, gain
		}
	}
	return worst, fair
}

// trend is where the two nearest other entries put one.
func trend(pay []int, i int) span {
	var best, step int
	last := len(pay) - 1
	switch i {
	case 0:
		best, step = 2*pay[1]-pay[2], distance(pay[1], pay[2])
	case last:
		best, step = 2*pay[i-1]-pay[i-2], distance(pay[i-1], pay[i-2])
	default:
		best, step = (pay[i-1]+pay[i+1]+1)/2, distance(pay[i-1], pay[i+1])/2
	}
	return around(max(best, 0), max(2, step/4))
}

// roughness adds up how much the table bends at and beside an entry.
func roughness(pay []int, i int) (sum int) {
	for j := max(1, i-1); j <= min(len(pay)-2, i+1); j++ {
		sum += distance(pay[j+1]-pay[j], pay[j]-pay[j-1])
	}
	return sum
}

func looksSlipped(pay []int, i int, expected span) bool {
	const noticeable = 4
	v, last := pay[i], len(pay)-1
	if distance(v, expected.best) < noticeable || expected.holds(v) || i == 0 && v == 0 {
		return false
	}
	if expected.explains(v) {
		return true
	}
	// An end may well be special, as a bonus for the largest network is.
	switch i {
	case 0:
		return v > 2*pay[1]
	case last:
		return v > 3*pay[i-1] || v*2 < pay[i-1]
	}
	return v < min(pay[i-1], pay[i+1]) || v > max(pay[i-1], pay[i+1])
}
