// Package layout decides where the parts of a board go: positions for cities that
// have none, room between crowded ones, a spot for each cost, and the shapes and
// colours of regions. The same map always gives the same result.
package layout

import (
	"math"
	"math/rand/v2"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/solver"
)

// extent is the longer side of a layout that no placed city gives a scale to.
const extent = 1000

// Positions returns a position for each city, in the map's own units. Placed
// cities keep theirs, and the others are fitted in among them so that distances
// follow the connections and their costs. A map with none spans 0 to 1000.
func Positions(m *maps.Map) []geom.Point {
	given, pinned := make([]geom.Point, len(m.Cities)), make([]bool, len(m.Cities))
	for i, c := range m.Cities {
		const farthest = 1e9 // far past what the schema allows, and safe to square
		given[i], pinned[i] = geom.Pt(c.X, c.Y), c.Placed && math.Abs(c.X)+math.Abs(c.Y) < farthest
	}
	return complete(m, given, pinned)
}

// Fresh is [Positions] as if no city were placed.
func Fresh(m *maps.Map) []geom.Point {
	return complete(m, make([]geom.Point, len(m.Cities)), make([]bool, len(m.Cities)))
}

func complete(m *maps.Map, given []geom.Point, pinned []bool) []geom.Point {
	var anchors []int
	for i, is := range pinned {
		if is {
			anchors = append(anchors, i)
		}
	}
	if len(anchors) == len(given) {
		return given
	}
	s := stress{links: m.Connections, pinned: pinned, start: make([]geom.Point, len(given))}
	s.springs = springs(m)
	unit := s.unit(given)
	for _, i := range anchors {
		s.start[i] = given[i].Sub(given[anchors[0]]).Mul(1 / unit)
	}
	at := s.best()
	if len(anchors) == 0 {
		return normalise(at)
	}
	for i := range at {
		if !pinned[i] {
			given[i] = at[i].Mul(unit).Add(given[anchors[0]])
		}
	}
	return given
}

// spring is the distance that two cities would like, in typical connections.
type spring struct {
	a, b   int32
	length float32
}

// springs returns one for every pair of cities.
func springs(m *maps.Map) []spring {
	const resolution = 1000
	n := len(m.Cities)
	mean := 1e-9
	for _, c := range m.Connections {
		mean += float64(c.Cost) / float64(len(m.Connections))
	}
	g := solver.NewGraph(n)
	for _, c := range m.Connections {
		// A free connection still needs room, and a very dear one must not tear the board.
		g.AddEdge(c.From, c.To, int64(resolution*(0.6+0.4*min(float64(c.Cost)/mean, 3))))
	}
	all := make([]spring, 0, n*(n-1)/2)
	for a := range n {
		paths := g.ShortestPaths(a)
		for b := a + 1; b < n; b++ {
			length := 1 + 0.7*math.Sqrt(float64(n)) // islands lie beside each other
			if cost, ok := paths.Cost(b); ok {
				length = float64(cost) / resolution
			} else if m.Cities[a].Region == m.Cities[b].Region {
				length /= 2
			}
			all = append(all, spring{int32(a), int32(b), float32(length)})
		}
	}
	return all
}

// stress lays cities out by relaxing one spring at a time, in random order and
// ever more gently, which untangles a graph better than moving all at once.
type stress struct {
	links   []maps.Connection
	springs []spring
	pinned  []bool
	start   []geom.Point
}

// unit returns how long a typical connection is among the placed cities.
func (s *stress) unit(given []geom.Point) float64 {
	var drawn, wanted float64
	for _, sp := range s.springs {
		if s.pinned[sp.a] && s.pinned[sp.b] {
			weight := 1 / float64(sp.length*sp.length)
			drawn += weight * given[sp.a].Dist(given[sp.b])
			wanted += weight * float64(sp.length)
		}
	}
	if drawn == 0 {
		return extent / 10
	}
	return drawn / wanted
}

// best returns the least tangled of several tries; a big map gets only one.
func (s *stress) best() []geom.Point {
	const work, mostTries = 30_000, 16
	var best []geom.Point
	fewest := math.MaxInt
	tries := min(max(work/(len(s.springs)+len(s.links)*len(s.links)/50+1), 1), mostTries)
	for try := range tries {
		at := s.relax(rand.New(rand.NewPCG(uint64(try), 1)))
		if tries == 1 {
			return at
		}
		if faults := untangle(at, s.pinned, s.links); faults < fewest {
			best, fewest = at, faults
		}
		if fewest == 0 {
			break
		}
	}
	return best
}

func (s *stress) relax(random *rand.Rand) []geom.Point {
	const rounds, lastStep = 30, 0.03
	at := make([]geom.Point, len(s.start))
	for i := range at {
		at[i] = s.start[i]
		if !s.pinned[i] {
			at[i] = geom.Pt(random.Float64(), random.Float64())
		}
	}
	longest := 1.0
	for _, sp := range s.springs {
		longest = max(longest, float64(sp.length))
	}
	for round := range rounds {
		if round == 0 || len(s.springs) < 20_000 {
			random.Shuffle(len(s.springs), func(i, j int) { s.springs[i], s.springs[j] = s.springs[j], s.springs[i] })
		}
		step := longest * longest * math.Pow(lastStep/(longest*longest), float64(round)/(rounds-1))
		for _, sp := range s.springs {
			length, apart := float64(sp.length), at[sp.a].Sub(at[sp.b])
			pull := apart.Sub(apart.Unit().Mul(length)).Mul(min(step/(length*length), 1) / 2)
			if !s.pinned[sp.a] {
				at[sp.a] = at[sp.a].Sub(pull)
			}
			if !s.pinned[sp.b] {
				at[sp.b] = at[sp.b].Add(pull)
			}
		}
	}
	return at
}

// normalise turns a layout to lie lengthwise and gives it whole coordinates up to [extent].
func normalise(at []geom.Point) []geom.Point {
	var mean geom.Point
	for _, p := range at {
		mean = mean.Add(p.Mul(1 / float64(len(at))))
	}
	var spread, skew float64
	for _, p := range at {
		d := p.Sub(mean)
		spread, skew = spread+d.X*d.X-d.Y*d.Y, skew+2*d.X*d.Y
	}
	axis := geom.Polar(1, math.Atan2(skew, spread)/2)
	for i, p := range at {
		at[i] = geom.Pt(p.Dot(axis), p.Dot(axis.Perp()))
	}
	box := geom.Bounds(at...)
	for i, p := range at {
		p = p.Sub(box.Min).Mul(extent / max(box.W(), box.H(), 1))
		at[i] = geom.Pt(math.Round(p.X), math.Round(p.Y))
	}
	return at
}
