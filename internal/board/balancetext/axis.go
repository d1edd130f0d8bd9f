package balancetext

import (
	"math"
	"slices"
	"strconv"

	"github.com/gridwright/gridwright/internal/board/balance"
)

// Axis is a linear scale, with ticks at each Step from 0 if it has one.
type Axis struct {
	Low, High, Step float64
	Format          func(float64) string
}

// UpTo returns an axis from 0 to a round number that is no less than top.
func UpTo(top float64, format func(float64) string) Axis {
	const mostSteps = 5
	top = max(top, 0.05)
	unit := math.Pow10(int(math.Floor(math.Log10(top / mostSteps))))
	multiples := []float64{1, 2, 5, 10, 20}
	step := unit * multiples[slices.IndexFunc(multiples, func(m float64) bool { return unit*m*mostSteps >= top })]
	return Axis{High: step * math.Ceil(top/step-1e-9), Step: step, Format: format}
}

// around returns an axis that holds some values with a little room.
func around(values ...float64) Axis {
	low, high := slices.Min(values), slices.Max(values)
	room := max((high-low)*0.03, 1e-6)
	return Axis{Low: low - room, High: high + room}
}

// At places a value from 0 to 100.
func (a Axis) At(v float64) float64 {
	if a.High == a.Low {
		return 0
	}
	return 100 * min(max((v-a.Low)/(a.High-a.Low), 0), 1)
}

// Width is the distance between two values, from 0 to 100.
func (a Axis) Width(from, to float64) float64 { return a.At(to) - a.At(from) }

// Ticks returns the values to label.
func (a Axis) Ticks() []float64 {
	var ticks []float64
	for i := 0.0; a.Step > 0 && i*a.Step <= a.High*1.001; i++ {
		ticks = append(ticks, i*a.Step)
	}
	return ticks
}

// Plain writes a number with as few decimals as it needs, and at most four.
func Plain(v float64) string { return strconv.FormatFloat(math.Round(v*1e4)/1e4, 'f', -1, 64) }

// Strip is a chart one line high: a dot with its interval, over a band and beside a mark.
type Strip struct {
	Axis      Axis
	Value     balance.Estimate
	Mark      *float64
	Published *balance.Range
	// Usual keeps the dot plain in a row that stands out for something other than this value.
	Usual bool
}
