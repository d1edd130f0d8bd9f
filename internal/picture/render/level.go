package render

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
)

// The colours of a level.
const (
	grass   draw.Color = 0xfff1efd9
	rock    draw.Color = 0xff4a5461
	powered draw.Color = 0xff1f9d58
)

// detailedCells is the size of grid up to which cells get pictures as well as colours.
const detailedCells = 10_000

// puzzle is a level on its way to a picture.
type puzzle struct {
	*levels.Level
	solution *levels.Solution
	// corner is the top left of the grid, and side that of a cell.
	corner geom.Point
	side   float64
}

// Level draws a level, with a solution's wires if it is given one. A nil face means the Go fonts.
func Level(l *levels.Level, solution *levels.Solution, face *draw.Typeface) (*Picture, error) {
	const margin, largestCell, smallestCell, comfortable = 12, 40, 5, 400
	face, err := faceOrDefault(face)
	if err != nil {
		return nil, err
	}
	p := puzzle{Level: l, solution: solution}
	p.side = float64(min(max(comfortable/max(l.Width, l.Height, 1), smallestCell), largestCell))
	f := &frame{face: face, title: l.Name, caption: p.caption(), credit: l.Description, legend: p.legend()}
	w, h := float64(l.Width)*p.side, float64(l.Height)*p.side
	c, area := f.canvas(w+2*margin, h+2*margin)
	grid := geom.Around(area.Centre(), w, h)
	p.corner = grid.Min
	c.Fill(draw.Box(area, 0), water.Mix(paper, 0.5))
	p.drawGround(c)
	c.Stroke(draw.Box(grid, 0), ink, 0.9)
	p.drawWires(c)
	for _, cell := range l.Buildings {
		drawBuilding(c, p.middle(cell), p.side, solution != nil)
	}
	drawPlant(c, p.middle(l.Plant), p.side)
	f.draw(c, area)
	picture := &Picture{Canvas: c}
	if l.Doc != nil {
		texts := []*schema.Node{l.Doc.Root.Get("name"), l.Doc.Root.Get("description")}
		for _, t := range l.Terrain {
			texts = append(texts, l.Doc.Root.Get("terrain").Get(string(t.Letter)).Get("name"))
		}
		picture.Warnings = missingGlyphs(face, texts)
	}
	return picture, nil
}

func (p *puzzle) caption() string {
	caption := english.Count(len(p.Buildings), "building")
	switch {
	case p.Sandbox:
		caption += " · unlimited wire"
	case p.HasBudget:
		caption += fmt.Sprint(" · budget ", p.Budget)
	}
	switch {
	case p.solution == nil:
		return caption
	case p.solution.Proven:
		return fmt.Sprint(caption, "\nMinimum ", p.solution.Minimum, ", proven")
	}
	return fmt.Sprint(caption, "\nBest found ", p.solution.Minimum, ", not proven")
}

func (p *puzzle) legend() []key {
	const icon = 10
	keys := []key{
		{"Plant", icon, func(c *draw.Canvas, at geom.Point) { drawPlant(c, at, 1.2*icon) }},
		{"Building", icon, func(c *draw.Canvas, at geom.Point) { drawBuilding(c, at, 1.3*icon, p.solution != nil) }},
	}
	if p.solution != nil {
		keys = append(keys, key{"Wire", icon, func(c *draw.Canvas, at geom.Point) { drawWire(c, draw.Line(sample(at, 7)...), 1.4*icon) }})
	}
	used := map[rune]bool{}
	for i := range p.Width * p.Height {
		used[p.At(p.CellAt(i))] = true
	}
	for _, t := range append(slices.Clone(p.Terrain), levels.Terrain{Letter: levels.Blocked}) {
		name := english.Capital(t.Name) + ": " + english.Count(t.Cost, "wire")
		if t.Letter == levels.Blocked {
			name = "Blocked"
		}
		if used[t.Letter] {
			keys = append(keys, key{name, icon, func(c *draw.Canvas, at geom.Point) {
				c.Draw(draw.Box(geom.Around(at, icon, icon), 0), draw.Style{Fill: p.groundColor(t.Letter), Stroke: ink, Width: 0.4})
				p.drawRelief(c, t.Letter, t.Cost, at, icon)
			}})
		}
	}
	return keys
}

func (p *puzzle) middle(cell levels.Cell) geom.Point {
	return p.corner.Add(geom.Pt(float64(cell.Col)+0.5, float64(cell.Row)+0.5).Mul(p.side))
}

func (p *puzzle) groundColor(letter rune) draw.Color {
	switch letter {
	case levels.Open, levels.Plant, levels.Building:
		return grass
	case levels.River:
		return 0xff9ccbe8
	case levels.Hill:
		return 0xffd9bb8a
	case levels.Blocked:
		return rock
	}
	own := [...]draw.Color{0xffb3d69c, 0xffd8b9e0, 0xfff2b8a8, 0xffa5d8cd, 0xfff0d878, 0xffc3c6d6}
	return own[max(slices.IndexFunc(p.Terrain, func(t levels.Terrain) bool { return t.Letter == letter })+3, 0)%len(own)]
}

func (p *puzzle) drawGround(c *draw.Canvas) {
	w, h := float64(p.Width)*p.side, float64(p.Height)*p.side
	c.Fill(draw.Box(geom.XYWH(p.corner.X, p.corner.Y, w, h), 0), grass)
	for row := range p.Height {
		for col, run := 0, 0; col < p.Width; col += run {
			first := levels.Cell{Row: row, Col: col}
			for run = 1; col+run < p.Width && p.At(levels.Cell{Row: row, Col: col + run}) == p.At(first); {
				run++
			}
			if color, at := p.groundColor(p.At(first)), p.middle(first); color != grass {
				c.Fill(draw.Box(geom.XYWH(at.X-p.side/2, at.Y-p.side/2, float64(run)*p.side, p.side), 0), color)
			}
		}
	}
	var rules draw.Path
	for row := 1.0; row < float64(p.Height); row++ {
		rules = append(rules, draw.Line(p.corner.Add(geom.Pt(0, row*p.side)), p.corner.Add(geom.Pt(w, row*p.side)))...)
	}
	for col := 1.0; col < float64(p.Width); col++ {
		rules = append(rules, draw.Line(p.corner.Add(geom.Pt(col*p.side, 0)), p.corner.Add(geom.Pt(col*p.side, h)))...)
	}
	c.Stroke(rules, grass.Mix(ink, 0.3), p.side/70)
	for i := 0; i < p.Width*p.Height && p.Width*p.Height <= detailedCells; i++ {
		cell := p.CellAt(i)
		p.drawRelief(c, p.At(cell), p.Cost(cell), p.middle(cell), p.side)
	}
}

// drawRelief marks a kind of ground, so that it is not known by colour alone.
func (p *puzzle) drawRelief(c *draw.Canvas, letter rune, cost int, at geom.Point, side float64) {
	color := p.groundColor(letter).Mix(ink, 0.45)
	stroke := func(xy ...float64) {
		var points []geom.Point
		for i := 0; i < len(xy); i += 2 {
			points = append(points, at.Add(geom.Pt(xy[i], xy[i+1]).Mul(side)))
		}
		c.Stroke(draw.Line(points...), color, side/24)
	}
	switch letter {
	case levels.Open, levels.Plant, levels.Building:
	case levels.River:
		for _, y := range []float64{-0.1, 0.12} {
			stroke(-0.3, y+0.04, -0.15, y-0.04, 0, y+0.04, 0.15, y-0.04, 0.3, y+0.04)
		}
	case levels.Hill:
		stroke(-0.32, 0.18, -0.1, -0.2, 0.06, 0.06, 0.16, -0.06, 0.32, 0.18)
	case levels.Blocked:
		color = rock.Mix(draw.White, 0.3)
		stroke(-0.2, -0.2, 0.2, 0.2)
		stroke(-0.2, 0.2, 0.2, -0.2)
	default: // in a corner, where a wire does not cover it
		c.Text(strconv.Itoa(cost), at.Add(geom.Pt(-0.3, -0.31).Mul(side)), draw.Pen{Size: 0.28 * side, Bold: true, Color: color.Mix(ink, 0.5), Align: draw.Centre})
	}
}

func (p *puzzle) drawWires(c *draw.Canvas) {
	if p.solution == nil {
		return
	}
	live := slices.Concat([]levels.Cell{p.Plant}, p.Buildings, p.solution.Wires)
	conducts := map[levels.Cell]bool{}
	for _, cell := range live {
		conducts[cell] = true
	}
	var wires draw.Path
	for _, cell := range live {
		for _, next := range cell.Neighbors() {
			if conducts[next] && cell.Compare(next) < 0 {
				wires = append(wires, draw.Line(p.middle(cell), p.middle(next))...)
			}
		}
	}
	drawWire(c, wires, p.side)
	for _, cell := range p.solution.Wires {
		c.Draw(draw.Circle(p.middle(cell), 0.12*p.side), draw.Style{Fill: draw.White, Stroke: powered.Mix(ink, 0.5), Width: p.side / 25})
	}
}

func drawWire(c *draw.Canvas, wires draw.Path, side float64) {
	c.Stroke(wires, powered.Mix(ink, 0.5), 0.22*side)
	c.Stroke(wires, powered.Mix(draw.White, 0.2), 0.14*side)
}

func drawPlant(c *draw.Canvas, at geom.Point, side float64) {
	c.Draw(draw.Circle(at, 0.39*side), draw.Style{Fill: gold, Stroke: ink, Width: side / 25})
	c.Fill(bolt(at, 0.28*side), ink)
}

func drawBuilding(c *draw.Canvas, at geom.Point, side float64, lit bool) {
	fill, icon := draw.White, ink
	if lit {
		fill, icon = powered, draw.White
	}
	c.Draw(draw.Box(geom.Around(at, 0.72*side, 0.72*side), 0.1*side), draw.Style{Fill: fill, Stroke: ink, Width: side / 25})
	c.Fill(house(at, 0.24*side), icon)
}
