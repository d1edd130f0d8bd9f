package balancepage

import (
	"math"

	"github.com/gridwright/gridwright/internal/board/balancetext"
)

// The margins of a plot, and the gap beside a label.
const plotLeft, plotTop, plotFoot, labelGap = 38, 8, 22, 5

// plot is a chart with a column for each of some labels, worked out in the units of its SVG.
type plot struct {
	Description   string
	Width, Height float64
	Rules         []rule
	Labels        []label
	// Marks are drawn in order.
	Marks []mark

	axis    balancetext.Axis
	columns int
}

type label struct {
	X, Y float64
	Text string
}

// rule is a line across the plot, at a tick of its axis.
type rule struct {
	X, Y, Length float64
	Label        label
}

// mark is a "bar" of W by H, a "dot" of radius R, or a "line" to ToX and ToY.
type mark struct {
	Shape, Class, Tip       string
	X, Y, W, H, R, ToX, ToY float64
}

func newPlot(description string, width, height float64, labels []string, a balancetext.Axis) *plot {
	const letter = 6.5
	p := &plot{Description: description, Width: width, Height: height, axis: a, columns: len(labels)}
	for _, tick := range a.Ticks() {
		y := p.y(tick)
		p.Rules = append(p.Rules, rule{plotLeft, y, p.inner(), label{plotLeft - labelGap, y + 4, a.Format(tick)}})
	}
	widest := 0
	for _, s := range labels {
		widest = max(widest, len(s))
	}
	every := int(math.Ceil((float64(widest)*letter + labelGap) / p.column()))
	for i := 0; i < len(labels); i += every {
		p.Labels = append(p.Labels, label{p.x(i), height - 6, labels[i]})
	}
	return p
}

func (p *plot) inner() float64  { return p.Width - plotLeft - labelGap }
func (p *plot) column() float64 { return p.inner() / float64(p.columns) }
func (p *plot) x(i int) float64 { return plotLeft + (float64(i)+0.5)*p.column() }

func (p *plot) y(v float64) float64 {
	return plotTop + (p.Height-plotTop-plotFoot)*(1-p.axis.At(v)/100)
}

// bar fills a part of a column's width between two values.
func (p *plot) bar(class string, i int, part, from, to float64, tip string) {
	width, top := p.column()*part, p.y(to)
	bar := mark{Shape: "bar", Class: class, Tip: tip, X: p.x(i) - width/2, Y: top, W: width, H: p.y(from) - top}
	p.Marks = append(p.Marks, bar)
}

func (p *plot) dot(i int, v float64, tip string) {
	p.Marks = append(p.Marks, mark{Shape: "dot", Tip: tip, X: p.x(i), Y: p.y(v), R: min(4, max(1.5, p.column()/3))})
}

// join draws a line from the column before i.
func (p *plot) join(i int, from, to float64) {
	p.Marks = append(p.Marks, mark{Shape: "line", X: p.x(i - 1), Y: p.y(from), ToX: p.x(i), ToY: p.y(to)})
}
