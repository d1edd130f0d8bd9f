package engine

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

// holder is an object of the rules whose figures the settings hold: the game, a fuel or a track.
type holder struct {
	pointer string
	rows    []setting.Row
	// in finds its figures in some settings.
	in func(*settings) []int16
}

// holders lists the objects of the rules that have figures. No card can add or remove one.
func (c *compiler) holders() []holder {
	r := c.rules
	list := []holder{{"", setting.OfGame[:], func(s *settings) []int16 { return s.figures[:] }}}
	for f, fuel := range r.Fuels {
		in := func(s *settings) []int16 { return s.fuels[f][:] }
		list = append(list, holder{"/fuels/" + fuel.ID, setting.OfFuel[:], in})
	}
	for m, market := range r.Markets {
		for _, t := range market.Tracks {
			in := func(s *settings) []int16 { return s.tracks[m][t.Fuel].figures[:] }
			list = append(list, holder{trackPointer(r, m, t.Fuel), setting.OfTrack[:], in})
		}
	}
	return list
}

func trackPointer(r *maps.Rules, market, fuel int) string {
	return "/markets/" + r.Markets[market].ID + "/" + r.Fuels[fuel].ID
}

// eachFigure reads the figures of the object at a pointer, and passes on each value in each Step, counted from 0.
func eachFigure(r *maps.Rules, pointer string, rows []setting.Row, put func(id, step, value int)) {
	for id := range rows {
		for step, value := range r.Figure(pointer + rows[id].Key).Steps {
			put(id, step, value)
		}
	}
}

// compileFigures fills in the figures of each Step.
func (c *compiler) compileFigures(steps *[3]settings, r *maps.Rules) {
	for _, h := range c.holders() {
		eachFigure(r, h.pointer, h.rows, func(id, step, value int) { h.in(&steps[step])[id] = int16(value) })
	}
}

// countFigures gives a counter to each special figure that the object at a pointer uses.
func (c *compiler) countFigures(r *maps.Rules, pointer string, rows []setting.Row, values []int16, to []counter) {
	for id, value := range values {
		if rows[id].InUse(int(value)) {
			to[id] = c.mechanicAt(r, pointer+rows[id].Counted)
		}
	}
}

// mechanicAt returns the counter of the rule at a pointer.
func (c *compiler) mechanicAt(r *maps.Rules, pointer string) counter {
	id := strings.ReplaceAll(pointer[1:], "/", ".")
	return c.mechanic(id, cmp.Or(r.Figure(pointer).Node, r.Node.Find(pointer)))
}

// changeableFigures lists the figures that a card can set.
func (c *compiler) changeableFigures() []changeable {
	var list []changeable
	for _, h := range c.holders() {
		for id := range h.rows {
			if h.rows[id].ByCard {
				list = append(list, changeableAt(h.pointer+h.rows[id].Key, func(s *settings) *int16 { return &h.in(s)[id] }))
			}
		}
	}
	return list
}

// checkFigures reports each figure that is out of its range.
func (c *compiler) checkFigures(r *maps.Rules) {
	for _, h := range c.holders() {
		c.checkRows(r, h.pointer, h.rows)
	}
	for _, rule := range r.PlantRules {
		c.checkRows(r, "/plantRules/"+rule.ID, setting.OfPlantRule[:])
	}
	for _, price := range r.Prices {
		c.checkRows(r, "/prices/"+price.ID, setting.OfPrice[:])
	}
}

func (c *compiler) checkRows(r *maps.Rules, pointer string, rows []setting.Row) {
	eachFigure(r, pointer, rows, func(id, _, value int) {
		row := &rows[id]
		if row.Allows(value) || row.Needs != "" && !r.Has(row.Needs) {
			return
		}
		least, most := row.Range()
		what := cmp.Or(row.What, fmt.Sprintf("%q", path.Base(row.Key)))
		c.checkRange(r.Figure(pointer+row.Key).Node, value, least, most, what)
	})
}
