package balance

import (
	"math"
	"slices"
	"strconv"
)

// axis is a linear scale, with ticks at each step from 0 if it has one.
type axis struct {
	low, high, step float64
	format          func(float64) string
}

// upTo returns an axis from 0 to a round number that is no less than top.
func upTo(top float64, format func(float64) string) axis {
	const mostSteps = 5
	top = max(top, 0.05)
	unit := math.Pow10(int(math.Floor(math.Log10(top / mostSteps))))
	multiples := []float64{1, 2, 5, 10, 20}
	step := unit * multiples[slices.IndexFunc(multiples, func(m float64) bool { return unit*m*mostSteps >= top })]
	return axis{high: step * math.Ceil(top/step-1e-9), step: step, format: format}
}

// around returns an axis that holds some values with a little room.
func around(values ...float64) axis {
	low, high := slices.Min(values), slices.Max(values)
	room := max((high-low)*0.03, 1e-6)
	return axis{low: low - room, high: high + room}
}

// at places a value from 0 to 100.
func (a axis) at(v float64) float64 { return 100 * min(max(ratio(v-a.low, a.high-a.low), 0), 1) }

func (a axis) ticks() []float64 {
	var ticks []float64
	for i := 0.0; a.step > 0 && i*a.step <= a.high*1.001; i++ {
		ticks = append(ticks, i*a.step)
	}
	return ticks
}

func plain(v float64) string { return strconv.FormatFloat(tidy(v), 'f', -1, 64) }

// strip is a chart one line high: a dot with its interval, over a band and beside a mark.
type strip struct {
	axis      axis
	value     Estimate
	mark      *float64
	published *Range
}

// strip draws in percentages, so that it stretches with its cell and the dot stays round.
func (p *page) strip(s *strip, flagged bool) {
	at := s.axis.at
	p.add(`<svg class="strip" aria-hidden="true">`)
	for _, tick := range s.axis.ticks() {
		p.add(`<line class="grid" x1="%.1f%%" x2="%.1[1]f%%" y2="100%%"/>`, at(tick))
	}
	if r := s.published; r != nil {
		p.add(`<rect class="band" x="%.1f%%" width="%.1f%%" y="7" height="14" rx="2">`, at(r.Least), at(r.Most)-at(r.Least))
		if r.LeastMap != "" {
			p.add(`<title>From %s to %s</title>`, r.LeastMap, r.MostMap)
		}
		p.add(`</rect>`)
		for _, v := range r.values {
			p.add(`<line class="other" x1="%.1f%%" x2="%.1[1]f%%" y1="7" y2="21"/>`, at(v))
		}
	}
	if s.mark != nil {
		p.add(`<line class="mark" x1="%.1f%%" x2="%.1[1]f%%" y1="2" y2="26"/>`, at(*s.mark))
	}
	p.add(`<line class="whisker" x1="%.1f%%" x2="%.1f%%" y1="14" y2="14"/>`, at(s.value.Low), at(s.value.High))
	if flagged {
		p.add(`<svg x="%.1f%%" y="14"><path class="dot" d="M0-7 7 0 0 7-7 0z"/></svg></svg>`, at(s.value.Value))
	} else {
		p.add(`<circle class="dot" cx="%.1f%%" cy="14" r="5"/></svg>`, at(s.value.Value))
	}
}

func (p *page) stripAxis(a *axis) {
	p.add(`<svg class="scale" aria-hidden="true">`)
	for _, tick := range a.ticks() {
		p.add(`<text x="%.1f%%" y="11" text-anchor="middle">%s</text>`, a.at(tick), a.format(tick))
	}
	p.add(`</svg>`)
}

// plot is a chart with a column for each of some labels.
type plot struct {
	*page
	axis          axis
	columns       int
	width, height float64
}

const plotLeft, plotTop, plotFoot = 38, 8, 22

// plot opens a chart and draws its axes.
func (p *page) plot(description string, width, height float64, labels []string, a axis) plot {
	const letter, gap = 6.5, 5
	c := plot{p, a, len(labels), width - plotLeft - gap, height - plotTop - plotFoot}
	p.add(`<svg class="plot" viewBox="0 0 %.0f %.0f" role="img" aria-label="%s">`, width, height, description)
	for _, tick := range a.ticks() {
		p.add(`<path class="grid" d="M%d %.1fh%.1f"/><text x="%d" y="%.1f" text-anchor="end">%s</text>`,
			plotLeft, c.y(tick), c.width, plotLeft-gap, c.y(tick)+4, a.format(tick))
	}
	widest := slices.Max(each(labels, func(label string) int { return len(label) }))
	every := int(math.Ceil((float64(widest)*letter + gap) / c.column()))
	for i := 0; i < len(labels); i += every {
		p.add(`<text x="%.1f" y="%.0f" text-anchor="middle">%s</text>`, c.x(i), height-6, labels[i])
	}
	return c
}

func (c plot) column() float64     { return c.width / float64(c.columns) }
func (c plot) x(i int) float64     { return plotLeft + (float64(i)+0.5)*c.column() }
func (c plot) y(v float64) float64 { return plotTop + c.height*(1-c.axis.at(v)/100) }
func (c plot) close()              { c.add(`</svg>`) }

// bar fills a part of a column's width between two values.
func (c plot) bar(class string, i int, part, from, to float64, tip string) {
	width := c.column() * part
	c.add(`<rect class="%s" x="%.1f" y="%.1f" width="%.1f" height="%.1f"><title>%s</title></rect>`, class, c.x(i)-width/2, c.y(to), width, c.y(from)-c.y(to), tip)
}

func (c plot) dot(i int, v float64, tip string) {
	c.add(`<circle class="dot" cx="%.1f" cy="%.1f" r="%.1f"><title>%s</title></circle>`, c.x(i), c.y(v), min(4, max(1.5, c.column()/3)), tip)
}

// join draws a line from the column before i.
func (c plot) join(i int, from, to float64) {
	c.add(`<path class="whisker" d="M%.1f %.1fL%.1f %.1f"/>`, c.x(i-1), c.y(from), c.x(i), c.y(to))
}
