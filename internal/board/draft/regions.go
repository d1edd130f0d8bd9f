package draft

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gridwright/gridwright/internal/geom"
)

const (
	// RegionSize is the number of cities in a region of the base game.
	RegionSize = 7
	// FewestRegions is the least zone.
	FewestRegions = 3
)

// divide gives a region to each city that has none. It anneals several divisions and keeps the best.
func (b *board) divide(ctx context.Context) {
	const work, mostTries = 500, 12
	var free []int
	for city, region := range b.region {
		if region < 0 {
			free = append(free, city)
		}
	}
	if len(free) == 0 {
		return
	}
	b.regions = b.regionsWanted(len(free))
	random := rand.New(rand.NewPCG(1, 1))
	var best []int
	least := math.Inf(1)
	for try := 0; try < min(max(work/len(b.at), 2), mostTries) && ctx.Err() == nil; try++ {
		d := &division{board: b, next: b.neighbours(), owner: slices.Clone(b.region), free: free, random: random}
		d.grow()
		d.anneal()
		fault := d.fault()
		if best == nil || fault < least {
			best, least = d.owner, fault
		}
	}
	if best != nil {
		b.region = best
	}
}

// regionsWanted adds regions only if the draft has listed none to be filled, and its free cities are enough.
func (b *board) regionsWanted(free int) int {
	const mostRegions = 250
	sizes := make([]int, b.regions)
	for _, region := range b.region {
		if region >= 0 {
			sizes[region]++
		}
	}
	if b.regions >= FewestRegions && slices.Contains(sizes, 0) {
		return b.regions
	}
	size := slices.Max(append(sizes, RegionSize))
	wanted := min(max(len(b.at)/size, FewestRegions), b.regions+free, mostRegions)
	return max(wanted, b.regions)
}

// division is one way to share the cities among the regions.
type division struct {
	*board
	next    [][]int
	owner   []int
	members [][]int
	free    []int
	random  *rand.Rand
	// seen and stamp mark the cities of one search, and queue is its memory.
	seen, queue []int
	stamp       int
}

func (d *division) give(city, region int) {
	old := d.owner[city]
	if old >= 0 {
		i := slices.Index(d.members[old], city)
		d.members[old] = slices.Delete(d.members[old], i, i+1)
	}
	d.owner[city], d.members[region] = region, append(d.members[region], city)
}

// grow starts each empty region far from the others, and then lets the smallest take a neighbour in turn.
func (d *division) grow() {
	d.members, d.seen = make([][]int, d.regions), make([]int, len(d.at))
	var taken []int
	for city, region := range d.owner {
		if region >= 0 {
			d.members[region], taken = append(d.members[region], city), append(taken, city)
		}
	}
	left := slices.Clone(d.free)
	for region := range d.members {
		if len(d.members[region]) == 0 && len(left) > 0 {
			i := d.remotest(left, taken)
			d.give(left[i], region)
			taken, left = append(taken, left[i]), slices.Delete(left, i, i+1)
		}
	}
	for len(left) > 0 {
		// A city that no link reaches joins the first region.
		pick, into, least := 0, 0, math.Inf(1)
		for i, city := range left {
			for _, other := range d.next[city] {
				region := d.owner[other]
				if region < 0 {
					continue
				}
				objection := float64(len(d.members[region])) + d.at[city].Dist(d.at[d.members[region][0]])/d.spacing
				if objection < least {
					pick, into, least = i, region, objection
				}
			}
		}
		d.give(left[pick], into)
		left = slices.Delete(left, pick, pick+1)
	}
}

// remotest returns which of some cities is farthest from those taken, with some luck in it.
func (d *division) remotest(left, taken []int) int {
	best, most := 0, -1.0
	for i, city := range left {
		gap := math.MaxFloat32
		for _, other := range taken {
			gap = min(gap, d.at[city].Dist(d.at[other]))
		}
		gap *= 1 + d.random.Float64()
		if gap > most {
			best, most = i, gap
		}
	}
	return best
}

// anneal moves cities across borders, at first freely and at last only for the better.
// It never splits a region. Uneven sizes weigh more as it goes on.
func (d *division) anneal() {
	const movesPerCity, hot, cold = 300, 6.0, 0.1
	moves := movesPerCity * len(d.free)
	for move := range moves {
		city := d.free[d.random.IntN(len(d.free))]
		if len(d.next[city]) == 0 {
			continue
		}
		from, to := d.owner[city], d.owner[d.next[city][d.random.IntN(len(d.next[city]))]]
		if from == to || len(d.members[from]) == 1 {
			continue
		}
		progress := float64(move) / float64(moves)
		evenness := 1 + 40*progress*progress*progress
		before, pieces := d.strain(from, evenness)+d.strain(to, evenness), d.piecesOf(from)
		d.give(city, to)
		worse := d.strain(from, evenness) + d.strain(to, evenness) - before
		if worse > hot*math.Pow(cold/hot, progress)*d.random.ExpFloat64() || d.piecesOf(from) > pieces {
			d.give(city, from)
		}
	}
}

// strain is how far a region is from being compact, of the usual size and in one country.
func (d *division) strain(region int, evenness float64) float64 {
	members := d.members[region]
	var centre geom.Point
	for _, city := range members {
		centre = centre.Add(d.at[city].Mul(1 / float64(len(members))))
	}
	excess := float64(len(members)) - float64(len(d.at))/float64(d.regions)
	strain := evenness * excess * excess
	for _, city := range members {
		strain += 2 * d.at[city].Dist(centre) / d.spacing
		for _, other := range d.next[city] {
			if d.owner[other] == region && d.m.Cities[other].Country != d.m.Cities[city].Country {
				strain += 0.3
			}
		}
	}
	return strain
}

// piecesOf counts the parts into which a region falls.
func (d *division) piecesOf(region int) (pieces int) {
	d.stamp++
	for _, first := range d.members[region] {
		if d.seen[first] == d.stamp {
			continue
		}
		pieces++
		d.seen[first], d.queue = d.stamp, append(d.queue[:0], first)
		for i := 0; i < len(d.queue); i++ {
			for _, other := range d.next[d.queue[i]] {
				if d.owner[other] == region && d.seen[other] != d.stamp {
					d.seen[other], d.queue = d.stamp, append(d.queue, other)
				}
			}
		}
	}
	return pieces
}

// fault judges a finished division. Beside strain, it counts regions that are split,
// that hang on one other region, or whose network is unusually long or short.
func (d *division) fault() (fault float64) {
	spans := d.spans(d.owner, d.length)
	for region, members := range d.members {
		var borders []int
		for _, city := range members {
			for _, other := range d.next[city] {
				if d.owner[other] != region && !slices.Contains(borders, d.owner[other]) {
					borders = append(borders, d.owner[other])
				}
			}
		}
		fault += d.strain(region, 1000) + 1e5*float64(d.piecesOf(region)) + 3*float64(max(2-len(borders), 0))
		if spans[region] > 0 {
			fault += 8 * math.Abs(math.Log(spans[region]/mean(spans)))
		}
	}
	return fault
}

// spans returns the mean weight of a link in the lightest tree within each region, or 0 if it has none.
func (b *board) spans(owner []int, weight func(link) float64) []float64 {
	spans, counts := make([]float64, b.regions), make([]float64, b.regions)
	p := b.pieces(func(link) bool { return false })
	lighter := func(x, y link) int { return cmp.Compare(weight(x), weight(y)) }
	for _, l := range slices.SortedStableFunc(slices.Values(b.links), lighter) {
		region := owner[l.from]
		if region >= 0 && region == owner[l.to] && p.join(l) {
			counts[region]++
			spans[region] += (weight(l) - spans[region]) / counts[region]
		}
	}
	return spans
}

// mean leaves out the values that are 0.
func mean(values []float64) float64 {
	sum, count := 0.0, 0.0
	for _, v := range values {
		if v > 0 {
			sum, count = sum+v, count+1
		}
	}
	return sum / max(count, 1)
}
