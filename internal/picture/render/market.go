package render

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/maps"
)

// The measures of a fuel track, in millimetres. A slot takes a wooden token.
const (
	slotPitch  = 10
	slotsInRow = 3
	priceBand  = 9
	// mostSlots is the most that a space shows; a larger one states its number.
	mostSlots = 12
)

// fuelColor follows the usual tokens, and has spares for fuels that a map invents.
func fuelColor(r *maps.Rules, fuel int) draw.Color {
	usual := map[string]draw.Color{"coal": 0xff8a5a33, "oil": 0xff3b4048, "garbage": 0xffe6b92e, "uranium": 0xffd1493f}
	if color, ok := usual[r.Fuels[fuel].ID]; ok {
		return color
	}
	spare := [...]draw.Color{0xff3f7fc1, 0xff4f9d55, 0xff8461b5, 0xff2fa8ad}
	return spare[fuel%len(spare)]
}

// alike groups the player counts for whose rules a description comes out the same.
func alike(rules []*maps.Rules, describe func(*maps.Rules) string) [][]*maps.Rules {
	var groups [][]*maps.Rules
	for _, r := range rules {
		i := slices.IndexFunc(groups, func(g []*maps.Rules) bool { return describe(g[0]) == describe(r) })
		if i >= 0 {
			groups[i] = append(groups[i], r)
		} else {
			groups = append(groups, []*maps.Rules{r})
		}
	}
	return groups
}

// playerCounts writes "3", "2–5" or "2, 4".
func playerCounts(group []*maps.Rules) string {
	first, last := group[0].Players, group[len(group)-1].Players
	if len(group) > 1 && last-first == len(group)-1 {
		return fmt.Sprint(first, "–", last)
	}
	var counts []string
	for _, r := range group {
		counts = append(counts, strconv.Itoa(r.Players))
	}
	return strings.Join(counts, ", ")
}

// markets draws each market, once for each set of player counts that it differs between.
func (b *booklet) markets(rules []*maps.Rules) {
	groups := alike(rules, func(r *maps.Rules) string {
		var all strings.Builder
		for _, m := range r.Markets {
			for _, t := range m.Tracks {
				fmt.Fprint(&all, m.ID, t.Fuel, t.Spaces.Steps[:b.steps], t.Start.V, b.trackNote(r, &t))
			}
		}
		return all.String()
	})
	for _, group := range groups {
		r := group[0]
		for _, m := range r.Markets {
			title := "Fuel market"
			if len(r.Markets) > 1 {
				title += ": " + m.ID
			}
			if len(groups) > 1 {
				title += ", " + playerCounts(group) + " players"
			}
			b.market(r, m, title)
		}
	}
}

// market gives a page to the tracks at the start, and one more to each Step that changes any.
func (b *booklet) market(r *maps.Rules, m maps.Market, title string) {
	for step := range b.steps {
		changed := slices.ContainsFunc(m.Tracks, func(t maps.Track) bool {
			return step == 0 || !slices.Equal(t.Spaces.Steps[step], t.Spaces.Steps[step-1])
		})
		switch {
		case !changed:
			continue
		case step == 0:
			b.start(title, b.paper.sideways())
			advice := "At the start, put a token on every coloured slot."
			if slices.ContainsFunc(m.Tracks, func(t maps.Track) bool { return t.ForSale.V }) {
				advice += " Buy from the cheap end, and refill from the dear end."
			}
			b.paragraph(advice)
		default:
			b.start(fmt.Sprint(title, ", from Step ", step+1), b.paper.sideways())
			b.paragraph("When this Step begins, move the tokens here, filling from the dear end.")
		}
		for i := range m.Tracks {
			b.track(r, &m.Tracks[i], step)
		}
	}
}

// trackNote states what a track's spaces do not show.
func (b *booklet) trackNote(r *maps.Rules, t *maps.Track) string {
	fuel := r.Fuels[t.Fuel]
	notes := []string{english.Count(fuel.Tokens.V, "token") + " in the game"}
	if !t.ForSale.V {
		notes = append(notes, "not for sale")
	}
	byStep := func(format string, values []int) {
		if values[0] != maps.None && slices.Min(values) == slices.Max(values) {
			notes = append(notes, fmt.Sprintf(format, values[0]))
			return
		}
		for step, v := range values {
			if v != maps.None {
				notes = append(notes, fmt.Sprintf(format+" in Step %d", v, step+1))
			}
		}
	}
	byStep("on sale up to %d", t.MaxPrice.Steps[:b.steps])
	byStep("the supply sells at %d", fuel.SupplyPrice.Steps[:b.steps])
	return strings.Join(notes, " · ")
}

func (b *booklet) track(r *maps.Rules, t *maps.Track, step int) {
	const narrow, pad, mostSpread = 20.5, 2, 1.6
	spaces, color := t.Spaces.Steps[step], fuelColor(r, t.Fuel)
	var widths []float64
	rows, total := 1.0, 0.0
	for i, s := range spaces {
		widths = append(widths, max(float64(min(s.Tokens, slotsInRow))*slotPitch+pad, narrow))
		rows, total = max(rows, math.Ceil(float64(min(s.Tokens, mostSlots))/slotsInRow)), total+widths[i]
	}
	for i := range widths { // a track that fits on one row is spread across the page
		widths[i] *= min(max(b.free.W()/total, 1), mostSpread)
	}
	height := priceBand + rows*slotPitch + 2*pad
	b.skip(2)
	b.heading(english.Capital(r.Fuels[t.Fuel].Name), height+1)
	note := draw.Pen{Size: bodyPen.Size, Color: faint, Align: draw.Right}
	used := b.face.Width(english.Capital(r.Fuels[t.Fuel].Name), headingPen)
	if room := b.free.W() - used - 6; room > 0 {
		fitText(b.page, b.trackNote(r, t), geom.Pt(b.free.Max.X, b.free.Min.Y-4), note, room)
	}
	b.boxes(widths, height, func(i int, box geom.Rect) {
		b.space(box, spaces[i], color, step == 0 && t.Start.V != maps.None && spaces[i].Price >= t.Start.V)
	})
}

func (b *booklet) space(box geom.Rect, s maps.Space, color draw.Color, filled bool) {
	c := b.page
	c.Draw(draw.Box(box, 2), draw.Style{Fill: b.or(paper, draw.White), Stroke: color, Width: 0.4})
	band := geom.XYWH(box.Min.X, box.Min.Y, box.W(), priceBand)
	pen := draw.Pen{Size: 6.4, Bold: true, Color: b.panel(c, draw.Box(band, 2), color), Align: draw.Centre}
	fitText(c, strconv.Itoa(s.Price), band.Centre(), pen, band.W()-2)
	slot := draw.Style{Fill: draw.White, Stroke: color.Mix(ink, 0.3), Width: 0.3}
	if filled {
		slot.Fill = b.or(color.Mix(draw.White, 0.45), color.Mix(draw.White, 0.75))
	}
	if s.Tokens > mostSlots {
		heap := geom.Rect{Min: geom.Pt(box.Min.X, band.Max.Y), Max: box.Max}.Grow(-2)
		c.Draw(draw.Box(heap, 2), slot)
		fitText(c, english.Count(s.Tokens, "token"), heap.Centre(), draw.Pen{Size: 4, Color: ink, Align: draw.Centre}, heap.W()-2)
		return
	}
	across := min(s.Tokens, slotsInRow)
	for i := range s.Tokens {
		at := geom.Pt(box.Centre().X+slotPitch*(float64(i%slotsInRow)-float64(across-1)/2), band.Max.Y+2+slotPitch*(float64(i/slotsInRow)+0.5))
		c.Draw(draw.Circle(at, 4.4), slot)
	}
}
