package layout

import (
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/geom"
)

// grid is a lattice of w by h sample points.
type grid struct {
	origin geom.Point
	step   float64
	w, h   int
}

// newGrid covers an area, with a few cells to spare so that no outline meets the edge.
func newGrid(area geom.Rect, step float64) grid {
	area = area.Grow(4 * step)
	return grid{area.Min, step, int(area.W()/step) + 1, int(area.H()/step) + 1}
}

func (g grid) point(x, y int) geom.Point {
	return g.origin.Add(geom.Pt(float64(x), float64(y)).Mul(g.step))
}

// span returns the first and last cells that cover r.
func (g grid) span(r geom.Rect) (x0, y0, x1, y1 int) {
	cell := func(offset float64, cells int) int { return min(max(int(math.Round(offset/g.step)), 0), cells-1) }
	r = r.Move(g.origin.Mul(-1))
	return cell(r.Min.X, g.w), cell(r.Min.Y, g.h), cell(r.Max.X, g.w), cell(r.Max.Y, g.h)
}

// field is a value at each point of a grid.
type field struct {
	grid
	values []float32
}

func newField(g grid, value float32) field {
	return field{g, slices.Repeat([]float32{value}, g.w*g.h)}
}

// distanceFrom returns roughly how far each point is from the nearest that passes a test.
func (g grid) distanceFrom(test func(int) bool) field {
	f := newField(g, 1e6)
	for i := range f.values {
		if test(i) {
			f.values[i] = 0
		}
	}
	straight, slant := float32(g.step), float32(g.step*math.Sqrt2)
	for range 2 { // once from the top left, and once, reversed, from the bottom right
		v := f.values
		for i := g.w + 1; i < len(v); i++ {
			v[i] = min(v[i], v[i-1]+straight, v[i-g.w]+straight, v[i-g.w-1]+slant, v[i-g.w+1]+slant)
		}
		slices.Reverse(v)
	}
	return f
}

// blur smooths the field over about a cell and a half.
func (f field) blur() {
	const passes = 4
	before := make([]float32, len(f.values))
	for range passes {
		for _, stride := range []int{1, f.w} {
			copy(before, f.values)
			for i := stride; i < len(before)-stride; i++ {
				f.values[i] = (before[i-stride] + 2*before[i] + before[i+stride]) / 4
			}
		}
	}
}

// contour returns the loops around where the field is below a level. Those around
// holes wind the other way.
func (f field) contour(level float32) [][]geom.Point {
	// Edge 2i leads right from point i, and edge 2i+1 down.
	next := map[int]int{}
	var starts []int
	below := func(x, y int) bool { return x > 0 && y > 0 && x < f.w-1 && y < f.h-1 && f.values[y*f.w+x] < level }
	for y := range f.h - 1 {
		for x := range f.w - 1 {
			i := y*f.w + x
			corners := [4]bool{below(x, y), below(x+1, y), below(x+1, y+1), below(x, y+1)}
			edges := [4]int{2 * i, 2*(i+1) + 1, 2 * (i + f.w), 2*i + 1}
			for k := range 4 {
				if corners[k] || !corners[(k+1)%4] {
					continue
				}
				out := k + 1
				for corners[(out+1)%4] {
					out++
				}
				next[edges[k]], starts = edges[out%4], append(starts, edges[k])
			}
		}
	}
	var loops [][]geom.Point
	for _, edge := range starts {
		var loop []geom.Point
		for to, ok := next[edge]; ok; to, ok = next[edge] {
			loop = append(loop, f.crossing(edge, level))
			delete(next, edge)
			edge = to
		}
		const speck = 14 // points
		if len(loop) > speck {
			loops = append(loops, thin(loop))
		}
	}
	return loops
}

// crossing returns where on an edge the field has a level.
func (f field) crossing(edge int, level float32) geom.Point {
	from, to := edge/2, edge/2+1
	if edge%2 == 1 {
		to = from + f.w
	}
	t := 0.5
	if rise := f.values[to] - f.values[from]; rise != 0 {
		t = min(max(float64((level-f.values[from])/rise), 0), 1)
	}
	return f.point(from%f.w, from/f.w).Lerp(f.point(to%f.w, to/f.w), t)
}

// thin drops the points of a loop that lie in line with their neighbours.
func thin(loop []geom.Point) []geom.Point {
	const tolerance = 0.06
	kept := []geom.Point{loop[0]}
	for i := 1; i < len(loop); i++ {
		if p := loop[i]; p.Dist(p.Nearest(kept[len(kept)-1], loop[(i+1)%len(loop)])) > tolerance {
			kept = append(kept, p)
		}
	}
	return kept
}
