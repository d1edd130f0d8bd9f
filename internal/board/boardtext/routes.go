// Package boardtext lays out the prices of routes and the results of games for a terminal.
package boardtext

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/board/route"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/term/text"
)

// City returns what to call a city in a sentence, safe for a terminal.
func City(n *route.Network, city int) string {
	return text.Safe(cmp.Or(n.Map.Cities[city].Name, n.Map.Cities[city].ID))
}

// Plan returns a plan's legs as a table for a terminal.
func Plan(n *route.Network, p route.Plan, painter text.Painter) string {
	if len(p.Legs) == 0 {
		return ""
	}
	table := text.NewTable("from", "to", "cost", "")
	for _, l := range p.Legs {
		table.Add(City(n, l.From), City(n, l.To), l.Cost, note(l))
	}
	return table.Render(painter)
}

// note says what a leg's cost is made of.
func note(l route.Leg) string {
	var notes []string
	if l.Capped {
		notes = append(notes, "the map's cap on any route")
	} else if l.Entry > 0 {
		notes = append(notes, fmt.Sprintf("%d of it to enter", l.Entry))
	}
	if l.Surcharge > 0 {
		notes = append(notes, fmt.Sprintf("with a surcharge of %d", l.Surcharge))
	} else if l.Surcharge < 0 {
		notes = append(notes, fmt.Sprintf("after a rebate of %d on the route", -l.Surcharge))
	}
	return strings.Join(notes, ", ")
}

// Costs returns a table of routes for a terminal. Names would make the columns too
// wide, so they take the rows' numbers.
func Costs(n *route.Network, t route.Table, painter text.Painter) string {
	headings := []string{"", "from"}
	for i := range t.Cities {
		headings = append(headings, strconv.Itoa(i+1))
	}
	table := text.NewTable(headings...)
	for i, city := range t.Cities {
		row := []any{i + 1, City(n, city)}
		for _, cost := range t.Costs[i] {
			row = append(row, english.Pick(cost == route.NoRoute, "-", fmt.Sprint(cost)))
		}
		table.Add(row...)
	}
	return table.Render(painter)
}
