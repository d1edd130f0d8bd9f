package site

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/simplify"

	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/geom"
)

// Invent returns a land that exists nowhere, with towns enough for so many cities.
func Invent(seed uint64, cities int) *Site {
	random := rand.New(rand.NewPCG(seed, 0x1a2d))
	frame := geom.XYWH(0, 0, extent, 0.64*extent)
	s := &Site{Name: inventName(random, "ia", "and", "mark", "ora", "ey"), Outline: &layout.Outline{}}
	for _, ring := range layout.Contour(frame, 7, terrain(random, frame)) {
		var line orb.Ring
		for _, p := range ring {
			line = append(line, orb.Point{p.X, p.Y})
		}
		s.Outline.Land = append(s.Outline.Land, points(simplify.DouglasPeucker(0.9).Ring(line)))
	}
	// Towns keep off the skerries, where a city would hide its island.
	large := slices.DeleteFunc(slices.Clone(s.Outline.Land), func(ring []geom.Point) bool {
		return math.Abs(geom.Winding(ring)) < extent*extent/400
	})
	land := geom.NewArea(large)
	for len(s.Towns) < 12*max(cities, 42) {
		at := geom.Pt(random.Float64()*frame.W(), random.Float64()*frame.H())
		if land.Holds(at) {
			name := inventName(random, "by", "ford", "ton", "wick", "holm", "stead", "burg", "field", "gate", "moor", "dale", "well")
			s.Towns = append(s.Towns, Town{Name: name, At: at, Weight: 1 / float64(len(s.Towns)+1)})
		}
	}
	return s
}

// terrain is waves of ever finer length on a dome, which keeps the land in one piece and off the frame.
func terrain(random *rand.Rand, frame geom.Rect) func(geom.Point) float64 {
	type wave struct {
		along         geom.Point
		phase, height float64
	}
	var waves []wave
	for length := 0.6 * extent; length > 25; length *= 0.9 {
		along := geom.Polar(2*math.Pi/length, 2*math.Pi*random.Float64())
		waves = append(waves, wave{along, 2 * math.Pi * random.Float64(), 0.17 * math.Pow(length/extent, 0.75)})
	}
	return func(p geom.Point) float64 {
		off := p.Sub(frame.Centre())
		out := geom.Pt(2*off.X/frame.W(), 2*off.Y/frame.H()).Len()
		height := 0.5 - 0.6*out*out - 8*math.Pow(max(out-0.88, 0), 1.5)
		for _, w := range waves {
			height += w.height * math.Sin(w.along.Dot(p)+w.phase)
		}
		return height
	}
}

func inventName(random *rand.Rand, endings ...string) string {
	one := func(of ...string) string { return of[random.IntN(len(of))] }
	start := one("b", "br", "d", "dr", "f", "g", "gl", "h", "k", "l", "m", "n", "r", "s", "st", "t", "th", "v", "w")
	return english.Capital(start + one("a", "e", "o", "ae", "ei", "ou") + one("l", "n", "r", "m", "ld", "rn", "sk", "ven", "lin") + one(endings...))
}
