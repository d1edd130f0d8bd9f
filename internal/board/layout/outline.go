package layout

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Outline is the ground under a board, as rings. Whatever none covers is sea.
type Outline struct {
	Land, Neighbours, Lakes [][]geom.Point
	Credit                  string
}

// Stated returns a key at the top of a map's file or, failing that, of the nearest file that it extends.
func Stated(m *maps.Map, key string) *schema.Node {
	for _, doc := range slices.Backward(append(slices.Clip(m.Parents), m.Doc)) {
		if doc != nil && doc.Root.Get(key) != nil {
			return doc.Root.Get(key)
		}
	}
	return nil
}

// OutlineOf returns a map's outline, or nil if it has none, or no position ties a city to it.
func OutlineOf(m *maps.Map) *Outline {
	n := Stated(m, "outline")
	rings := func(key string) (all [][]geom.Point) {
		for _, text := range n.Get(key).List() {
			ring := parsePoints(text.Str())
			if geom.Winding(ring) != 0 {
				all = append(all, ring)
			}
		}
		return all
	}
	o := &Outline{rings("land"), rings("neighbours"), rings("lakes"), n.Get("credit").Str()}
	if len(o.Land) == 0 || !slices.ContainsFunc(m.Cities, func(c maps.City) bool { return c.Placed }) {
		return nil
	}
	return o
}

// Bounds returns the least rectangle that holds the land.
func (o *Outline) Bounds() geom.Rect { return geom.Bounds(slices.Concat(o.Land...)...) }

// Moved returns the outline with every point moved.
func (o *Outline) Moved(move func(geom.Point) geom.Point) *Outline {
	moved := func(rings [][]geom.Point) (all [][]geom.Point) {
		for _, ring := range rings {
			all = append(all, mapped(ring, move))
		}
		return all
	}
	return &Outline{moved(o.Land), moved(o.Neighbours), moved(o.Lakes), o.Credit}
}

func mapped(points []geom.Point, move func(geom.Point) geom.Point) []geom.Point {
	moved := make([]geom.Point, len(points))
	for i, p := range points {
		moved[i] = move(p)
	}
	return moved
}

// Largest returns at most so many of the rings that enclose more than a speck, the largest first.
func Largest(rings [][]geom.Point, most int, speck float64) [][]geom.Point {
	size := func(ring []geom.Point) float64 { return math.Abs(geom.Winding(ring)) }
	rings = slices.DeleteFunc(slices.Clone(rings), func(ring []geom.Point) bool { return size(ring) <= speck })
	slices.SortStableFunc(rings, func(a, b []geom.Point) int { return cmp.Compare(size(b), size(a)) })
	return rings[:min(len(rings), most)]
}

// Written is an outline as a map's file holds it.
type Written struct {
	Credit     string   `json:"credit,omitempty"`
	Land       []string `json:"land"`
	Neighbours []string `json:"neighbours,omitempty"`
	Lakes      []string `json:"lakes,omitempty"`
}

// Written rounds the outline to so many decimals, ready to be encoded.
func (o *Outline) Written(decimals int) *Written {
	texts := func(rings [][]geom.Point) (all []string) {
		for _, ring := range rings {
			all = append(all, FormatPoints(ring, decimals))
		}
		return all
	}
	return &Written{o.Credit, texts(o.Land), texts(o.Neighbours), texts(o.Lakes)}
}

// FormatPoints writes points as "x,y x,y", rounded to so many decimals.
func FormatPoints(points []geom.Point, decimals int) string {
	unit := math.Pow10(decimals)
	number := func(f float64) string { return strconv.FormatFloat(math.Round(f*unit)/unit+0, 'f', -1, 64) }
	var words []string
	for _, p := range points {
		words = append(words, number(p.X)+","+number(p.Y))
	}
	return strings.Join(slices.Compact(words), " ")
}

// parsePoints reads "x,y x,y". It returns nothing for a text that the schema would refuse.
func parsePoints(text string) []geom.Point {
	const farthest = 1e7
	numbers := strings.Fields(strings.ReplaceAll(text, ",", " "))
	var points []geom.Point
	for i := 1; i < len(numbers); i += 2 {
		x, errX := strconv.ParseFloat(numbers[i-1], 64)
		y, errY := strconv.ParseFloat(numbers[i], 64)
		if errX != nil || errY != nil || !(max(math.Abs(x), math.Abs(y)) <= farthest) {
			return nil
		}
		points = append(points, geom.Pt(x, y))
	}
	return points
}

// Bends returns the points that a connection's line passes through, from its first city on.
func Bends(c maps.Connection) []geom.Point {
	via := c.Node.Get("via")
	points := parsePoints(via.Str())
	if len(points) < 2 {
		return points
	}
	// A map that inherits the bends may name the two cities the other way round.
	written := via.Document().Root.Find(strings.TrimSuffix(via.Pointer(), "via") + "from")
	if written.Str() != c.Node.Get("from").Str() {
		slices.Reverse(points)
	}
	return points
}

// Warp returns a bending of the plane, as of a rubber sheet, that takes some points to
// others. It fades out a few times reach from the nearest of them.
func Warp(from, to []geom.Point, reach float64) func(geom.Point) geom.Point {
	const mostStages = 12
	longest := 0.0
	for i := range from {
		longest = max(longest, from[i].Dist(to[i]))
	}
	// In one long pull the sheet would fold.
	stages := min(math.Ceil(longest/(reach/6)), mostStages)
	return func(p geom.Point) geom.Point {
		for stage := range int(stages) {
			var pull geom.Point
			total := 1.0 // the weight of staying put
			for i := range from {
				away := from[i].Lerp(to[i], float64(stage)/stages).Sub(p)
				near := reach * reach / (away.Dot(away) + reach*reach/50)
				weight := near * near
				pull, total = pull.Add(to[i].Sub(from[i]).Mul(weight)), total+weight
			}
			p = p.Add(pull.Mul(1 / total / stages))
		}
		return p
	}
}

// Contour returns the rings around where a height is above 0, sampled a step apart within an area.
func Contour(area geom.Rect, step float64, height func(geom.Point) float64) [][]geom.Point {
	f := newField(newGrid(area, step), 0)
	for i := range f.values {
		f.values[i] = -float32(height(f.point(i%f.w, i/f.w)))
	}
	return f.contour(0)
}
