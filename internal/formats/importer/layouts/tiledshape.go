package layouts

import (
	"cmp"

	"github.com/paulmach/orb"

	"math"
	"strconv"
	"strings"

	"github.com/paulmach/orb/planar"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file finds the cells that an object of a Tiled map covers.

// figure returns a member as a number, or 0.
func figure(v *syntax.Value, key string) float64 {
	n, _ := strconv.ParseFloat(v.Get(key).Str(), 64)
	return n
}

func isHidden(v *syntax.Value) bool { return lex.OneOf(v.Get("visible").Str(), "false 0") }

// isMarked reports an empty element such as <ellipse/>, or its twin in JSON.
func isMarked(object *syntax.Value, shape string) bool {
	return object.Get(shape) != nil && object.Get(shape).Text != "false"
}

func (t *tiledMap) isIsometric() bool { return t.root.Get("orientation").Str() == "isometric" }

// cellSize is in the pixels that objects are measured in.
func (t *tiledMap) cellSize() orb.Point {
	width, height := max(1, figure(t.root, "tilewidth")), max(1, figure(t.root, "tileheight"))
	if t.isIsometric() {
		width = height
	}
	return orb.Point{width, height}
}

// object fills the cells whose middles an object covers, or those that a point or a line lies in.
func (t *tiledMap) object(object, layer *syntax.Value, offset orb.Point) {
	tile := uint32(min(max(figure(object, "gid"), 0), math.MaxUint32)) &^ tileFlags
	cell := cmp.Or(meaning(object), t.tiles[tile], lex.CellFor(layer.Get("name").Str()))
	switch {
	case isHidden(object):
		t.Warnf(object.Place, checkid.ImportSkipped, "skipped this hidden object").Hint("show it in Tiled to import it")
	case object.Get("text") != nil:
		t.Notef(object.Place, checkid.ImportSkipped, "skipped this text").Hint("only tiles and shapes stand for cells")
	case object.Get("template") != nil:
		t.BadRow(object.Place, "this object's shape is in a template file, which is not opened").
			Hint("detach it from its template in Tiled")
	case t.isIsometric() && figure(object, "rotation") != 0:
		t.BadRow(object.Place, "a turned object on an isometric map is not read").Hint("set its rotation to 0")
	case cell == 0:
		t.BadRow(object.Place, "this object stands for no known cell").
			Hint("give it a class such as plant, building, river, hill or blocked")
	default:
		t.paint(object, t.onGrid(object, t.corners(object, tile), offset), cell)
	}
}

// corners returns an object's outline in pixels from its own position, before it is turned.
func (t *tiledMap) corners(object *syntax.Value, tile uint32) orb.Ring {
	path := cmp.Or(object.Get("polygon"), object.Get("polyline"))
	if path != nil {
		return pathPoints(path)
	}
	width, height := figure(object, "width"), figure(object, "height")
	var ring orb.Ring
	if isMarked(object, "ellipse") {
		const sides = 64
		for i := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
			ring = append(ring, orb.Point{width * (1 + cos) / 2, height * (1 + sin) / 2})
		}
		return ring
	}
	var left, top float64
	size := t.cellSize()
	if tile != 0 {
		width, height = cmp.Or(width, size[0]), cmp.Or(height, size[1])
		anchor := t.anchor(tile)
		left, top = -anchor[0]*width, -anchor[1]*height
		if t.isIsometric() { // the picture stands upright on the lowest corner of one cell
			width, height, left, top = size[0], size[1], -anchor[1]*size[0], -anchor[1]*size[1]
		}
	}
	return orb.Ring{{left, top}, {left + width, top}, {left + width, top + height}, {left, top + height}}
}

// pathPoints reads points="0,0 8,0" in TMX, or a list of x and y in JSON.
func pathPoints(path *syntax.Value) (ring orb.Ring) {
	for _, p := range path.Only(syntax.List).Items {
		ring = append(ring, orb.Point{figure(p, "x"), figure(p, "y")})
	}
	for pair := range strings.FieldsSeq(path.Get("points").Str()) {
		across, down, _ := strings.Cut(pair, ",")
		x, _ := strconv.ParseFloat(across, 64)
		y, _ := strconv.ParseFloat(down, 64)
		ring = append(ring, orb.Point{x, y})
	}
	if ring == nil {
		return orb.Ring{{}}
	}
	return ring
}

// anchor returns the point of a tile's picture that stands at its object's position, from 0 to 1 on each side.
func (t *tiledMap) anchor(tile uint32) orb.Point {
	alignment := ""
	for _, set := range t.sets {
		if figure(set, "firstgid") <= float64(tile) {
			alignment = set.Get("objectalignment").Str()
		}
	}
	if alignment == "" || alignment == "unspecified" {
		alignment = "bottomleft"
	}
	along := func(start, end string) float64 {
		switch {
		case strings.Contains(alignment, start):
			return 0
		case strings.Contains(alignment, end):
			return 1
		}
		return 0.5
	}
	return orb.Point{along("left", "right"), along("top", "bottom")}
}

// onGrid turns an outline about its object's position, and measures it in cells.
func (t *tiledMap) onGrid(object *syntax.Value, ring orb.Ring, offset orb.Point) orb.Ring {
	sin, cos := math.Sincos(figure(object, "rotation") * math.Pi / 180)
	x, y, size := figure(object, "x")+offset[0], figure(object, "y")+offset[1], t.cellSize()
	exact := func(n float64) float64 { return math.Round(n*1e6) / 1e6 } // a right angle must leave no remainder
	for i, p := range ring {
		ring[i] = orb.Point{exact((x + p[0]*cos - p[1]*sin) / size[0]), exact((y + p[0]*sin + p[1]*cos) / size[1])}
	}
	return ring
}

func (t *tiledMap) paint(object *syntax.Value, ring orb.Ring, cell rune) {
	box := ring.Bound()
	left, right, okX := span(box.Min[0], box.Max[0]-box.Min[0], t.width)
	top, bottom, okY := span(box.Min[1], box.Max[1]-box.Min[1], t.height)
	if !okX || !okY {
		t.BadRow(object.Place, "this object lies outside the map").Hint("move it onto a cell")
		return
	}
	if t.Fault(t.root.File.Spend((right-left)*(bottom-top)*(1+len(ring)/8)/8, object.Place)) {
		return
	}
	if object.Get("polyline") != nil {
		t.paintLine(ring, cell)
		return
	}
	// An upright rectangle fills its span, even where it is too thin to cover a cell's middle.
	isBox := len(ring) == 4 && lex.Share(ring, func(p orb.Point) bool {
		return (p[0] == box.Min[0] || p[0] == box.Max[0]) && (p[1] == box.Min[1] || p[1] == box.Max[1])
	}) == 1
	ring = append(ring, ring[0])
	painted := false
	for row := top; row < bottom; row++ {
		for column := left; column < right; column++ {
			if isBox || planar.RingContains(ring, orb.Point{float64(column) + 0.5, float64(row) + 0.5}) {
				t.cells[row*t.width+column], painted = cell, true
			}
		}
	}
	if !painted {
		t.cells[(top+bottom)/2*t.width+(left+right)/2] = cell
	}
}

// paintLine fills the cells that a line runs through, but not one whose edge it only ends on.
func (t *tiledMap) paintLine(line orb.Ring, cell rune) {
	const stepsPerCell = 4
	for i := 1; i < len(line); i++ {
		from, to := line[i-1], line[i]
		steps := math.Ceil(stepsPerCell * planar.Distance(from, to))
		for step := 0.5; step < steps; step++ {
			column := min(max(int(from[0]+(to[0]-from[0])*step/steps), 0), t.width-1)
			row := min(max(int(from[1]+(to[1]-from[1])*step/steps), 0), t.height-1)
			t.cells[row*t.width+column] = cell
		}
	}
}

// span returns the cells that a length covers along one side, and whether they are on the map.
func span(start, length float64, side int) (from, to int, ok bool) {
	first, last := math.Round(start), math.Round(start+length)
	if last-first <= 1 {
		first = math.Floor(start + length/2)
		last = first + 1
	}
	if !(first >= 0 && last <= float64(side)) { // also refuses NaN
		return 0, 0, false
	}
	return int(first), int(last), true
}
