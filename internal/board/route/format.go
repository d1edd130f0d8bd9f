package route

import (
	"strconv"
)

// legJSON is a leg as the cost command reports it.
type legJSON struct {
	From      string `json:"from"`
	To        string `json:"to"`
	Cost      int64  `json:"cost"`
	Entry     int64  `json:"entry_cost,omitempty"`
	Surcharge int64  `json:"surcharge,omitempty"`
	Capped    bool   `json:"capped,omitempty"`
}

func (n *Network) id(city int) string { return n.Map.Cities[city].ID }

func (n *Network) ids(cities []int) []string {
	ids := make([]string, len(cities))
	for i, city := range cities {
		ids[i] = n.id(city)
	}
	return ids
}

func (n *Network) legsJSON(p Plan) []legJSON {
	legs := make([]legJSON, len(p.Legs))
	for i, l := range p.Legs {
		legs[i] = legJSON{n.id(l.From), n.id(l.To), l.Cost, l.Entry, l.Surcharge, l.Capped}
	}
	return legs
}

// RouteJSON returns a route as a value to write as JSON.
func (n *Network) RouteJSON(p Plan) any {
	return struct {
		Cost        int64     `json:"cost"`
		Path        []string  `json:"path"`
		Connections []legJSON `json:"connections"`
	}{p.Cost, n.ids(p.Cities()), n.legsJSON(p)}
}

// TreeJSON returns a tree as a value to write as JSON.
func (n *Network) TreeJSON(p Plan) any {
	return struct {
		Cost        int64     `json:"cost"`
		Lower       int64     `json:"lower"`
		Proven      bool      `json:"proven"`
		Connections []legJSON `json:"connections"`
	}{p.Cost, p.Lower, p.Proven, n.legsJSON(p)}
}

// PlanRows returns a plan's legs as rows for CSV, under a heading.
func (n *Network) PlanRows(p Plan) [][]string {
	rows := [][]string{{"from", "to", "cost"}}
	for _, l := range p.Legs {
		rows = append(rows, []string{n.id(l.From), n.id(l.To), strconv.FormatInt(l.Cost, 10)})
	}
	return rows
}

// TableJSON returns a table as a value to write as JSON, with null for no route.
func (n *Network) TableJSON(t Table) any {
	costs := make([][]*int64, len(t.Costs))
	for i, row := range t.Costs {
		costs[i] = make([]*int64, len(row))
		for j := range row {
			if row[j] != NoRoute {
				costs[i][j] = &row[j]
			}
		}
	}
	return struct {
		Cities []string   `json:"cities"`
		Costs  [][]*int64 `json:"costs"`
	}{n.ids(t.Cities), costs}
}

// TableRows returns a table as rows for CSV, with an empty cell for no route.
func (n *Network) TableRows(t Table) [][]string {
	rows := [][]string{{"from"}}
	for i, city := range t.Cities {
		rows[0] = append(rows[0], n.id(city))
		row := []string{n.id(city)}
		for _, cost := range t.Costs[i] {
			row = append(row, cell(cost))
		}
		rows = append(rows, row)
	}
	return rows
}

func cell(cost int64) string {
	if cost == NoRoute {
		return ""
	}
	return strconv.FormatInt(cost, 10)
}
