package balance

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"
)

const (
	// z95 is the half-width of a 95% interval, in standard errors.
	z95 = 1.959964
	// falseAlarms is the chance that luck alone raises any finding about a start,
	// or any difference between two maps.
	falseAlarms = 0.01
)

// wilson returns a share with Wilson's score interval, which holds up for small counts and near 0 and 1.
func wilson(hits, trials int) Estimate {
	if trials == 0 {
		return Estimate{High: 1}
	}
	n := float64(trials)
	p, zz := float64(hits)/n, z95*z95/n
	centre, half := (p+zz/2)/(1+zz), z95*math.Sqrt(p*(1-p)/n+zz/(4*n))/(1+zz)
	return Estimate{tidy(p), tidy(max(0, centre-half)), tidy(min(1, centre+half))}
}

// binomialP returns the two-sided chance of a count as far from what is expected
// as hits. Where the trials' chances differ, as they do from game to game, it
// errs on the high side (Hoeffding, 1956).
func binomialP(hits, trials int, expected float64) float64 {
	k, n := float64(hits), float64(trials)
	if math.Abs(k-expected) < 1 {
		return 1
	}
	p := min(max(expected/n, 0), 1)
	if k < expected {
		k, p = n-k, 1-p
	}
	return min(1, 2*mathext.RegIncBeta(k, n-k+1, p))
}

// normalP returns the two-sided chance of a gap this wide, given its variance.
func normalP(gap, variance float64) float64 {
	if variance <= 0 {
		return 1
	}
	return math.Erfc(math.Abs(gap) / math.Sqrt(2*variance))
}

// holm tells which tests of a family stand, so that the chance of any false alarm is at most alpha.
func holm(ps []float64, alpha float64) []bool {
	order := make([]int, len(ps))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ps[a], ps[b]) })
	stands := make([]bool, len(ps))
	for rank, i := range order {
		if ps[i] > alpha/float64(len(ps)-rank) {
			break
		}
		stands[i] = true
	}
	return stands
}

// ratio is a over b, and 0 if b is.
func ratio[T int | int64 | float64](a, b T) float64 {
	if b == 0 {
		return 0
	}
	return float64(a) / float64(b)
}

// tidy rounds to four decimals, which is finer than any run can measure.
func tidy(v float64) float64 {
	v = math.Round(v*1e4) / 1e4
	if v == 0 {
		return 0 // never minus zero
	}
	return v
}

// tidyP rounds a chance to three significant digits.
func tidyP(p float64) float64 {
	if p < 1e-100 {
		return 0
	}
	scale := math.Pow10(2 - int(math.Floor(math.Log10(p))))
	return math.Round(p*scale) / scale
}

func exact(v float64) Estimate { return Estimate{tidy(v), tidy(v), tidy(v)} }

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
