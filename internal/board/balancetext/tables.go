// Package balancetext words a balance report: the sentences and tables that a
// terminal and a page both show, and their layout in a terminal.
package balancetext

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/board/verdict"
	"github.com/gridwright/gridwright/internal/english"
)

// Report adds wording to a [balance.Report].
type Report struct{ *balance.Report }

// Table is what the terminal and the page both show. Only the page draws its strips.
type Table struct {
	Head []string
	Rows []Row
	// Axis labels the strips where they share a scale.
	Axis *Axis
}

// Row is a line of a [Table].
type Row struct {
	// Group starts a new heading where it changes.
	Group string
	Cells []string
	// Note, if any, says why the row stands out.
	Note  string
	Strip *Strip
	// AfterGap is set where rows before it were left out.
	AfterGap bool
}

const absent = "–"

func between(u balance.Unit, low, high float64) string {
	return strings.TrimSuffix(u.Format(low), " pts") + " to " + u.Format(high)
}

// Span words a published range, which may be nil.
func Span(u balance.Unit, r *balance.Range) string {
	if r == nil {
		return absent
	}
	return between(u, r.Least, r.Most)
}

// Heading says in a line what was played.
func (r Report) Heading() string { return r.heading(fmt.Sprintf(", %d players", r.Players)) }

func (r Report) heading(players string) string {
	line := fmt.Sprintf("%s %s%s, %s bots, seed %d",
		english.Thousands(r.Games), english.Pick(r.Games == 1, "game", "games"), players, english.Join(r.Bots, "and"), r.Seed)
	if len(r.Zone) > 0 {
		line += ", in " + english.Join(r.Zone, "and")
	}
	if len(r.With) > 0 {
		line += ", with " + english.Join(r.With, "and")
	}
	return line
}

// PublishedNote says where the ranges come from.
func (r Report) PublishedNote() string {
	if r.Published == nil {
		return "The published maps were left out."
	}
	return fmt.Sprintf("The ranges are those of the %d published maps for %d players, from %s games each with the same bots and no expansion.",
		len(r.Published.Maps), r.Players, english.Thousands(r.Published.Games))
}

// FigureTable sets each figure beside the published range.
func (r Report) FigureTable() Table {
	t := Table{Head: []string{"figure", "this map", "published"}}
	for _, f := range r.Figures {
		line := Row{Group: f.Group, Note: f.Outside, Cells: []string{f.Label, f.Unit.Format(f.Value), Span(f.Unit, f.Published)}}
		if p := f.Published; p != nil {
			line.Strip = &Strip{Axis: around(p.Least, p.Most, f.Low, f.High), Value: f.Estimate, Published: p}
		}
		t.Rows = append(t.Rows, line)
	}
	return t
}

// rateTable lists win rates on one scale, with one more column of the caller's.
func rateTable(what, extra string, n int, entry func(i int) (name string, win balance.Rate, more string, published *balance.Range)) Table {
	t := Table{Head: []string{what, "starts", "wins", "95% interval", "expected", extra}}
	top := 0.0
	for i := range n {
		name, win, more, published := entry(i)
		line := Row{Cells: []string{name, "0", absent, absent, absent, more}}
		if win.Starts > 0 {
			line.Cells = []string{name, english.Thousands(win.Starts), balance.Share.Format(win.Value), between(balance.Share, win.Low, win.High), balance.Share.Format(win.Expected), more}
			line.Strip = &Strip{Value: win.Estimate, Mark: &win.Expected, Published: published, Usual: !win.Flagged}
			top = max(top, win.Low+0.05, min(win.High, 1.8*win.Expected), 1.7*win.Expected)
		}
		if win.Flagged {
			line.Note = english.Pick(win.Value > win.Expected, "strong", "weak")
		}
		t.Rows = append(t.Rows, line)
	}
	return t.on(UpTo(min(top, 1), english.Percent))
}

// on puts all of a table's strips on one axis.
func (t Table) on(a Axis) Table {
	t.Axis = &a
	for _, line := range t.Rows {
		if line.Strip != nil {
			line.Strip.Axis = a
		}
	}
	return t
}

// SeatTable lists the win rates by seat.
func (r Report) SeatTable() Table {
	return rateTable("seat in round 1", "published", len(r.Seats), func(i int) (string, balance.Rate, string, *balance.Range) {
		s := r.Seats[i]
		return verdict.SeatName(s.Seat), s.Win, Span(balance.Share, s.Published), s.Published
	})
}

// RegionTable lists the win rates by starting region.
func (r Report) RegionTable() Table {
	t := rateTable("starting region", "first houses", len(r.Regions), func(i int) (string, balance.Rate, string, *balance.Range) {
		region := r.Regions[i]
		share := fmt.Sprintf("%s (fair %s)", english.Percent(region.StartShare), english.Percent(region.FairShare))
		return region.Name, region.Win, english.Pick(region.Dealt > 0, share, absent), r.UsualWins(region)
	})
	for i, region := range r.Regions {
		if region.Crowded {
			t.Rows[i].Note = strings.TrimPrefix(t.Rows[i].Note+", crowded", ", ")
		}
	}
	return t
}

// CityNote says how to read [Report.CityTable].
func (r Report) CityNote() string {
	note := "Cities run from the surest edge to the surest handicap"
	rare := len(r.Cities) - len(r.RankedCities())
	if rare > 0 {
		note += fmt.Sprintf(", leaving out the %d with fewer than %d starts", rare, balance.FewestStarts)
	}
	return note + "."
}

// CityTable lists the win rates by starting city.
func (r Report) CityTable() Table {
	cities := r.RankedCities()
	return rateTable("starting city", "left empty", len(cities), func(i int) (string, balance.Rate, string, *balance.Range) {
		return cities[i].Name, cities[i].Win, english.Pick(cities[i].Dealt > 0, balance.Share.Format(cities[i].Empty.Value), absent), nil
	})
}

// Ends keeps a long table's first and last n rows.
func (t Table) Ends(n int) Table {
	if len(t.Rows) > 2*n+1 {
		t.Rows = slices.Concat(t.Rows[:n], t.Rows[len(t.Rows)-n:])
		t.Rows[n].AfterGap = true
	}
	return t
}

func networkCells(n balance.Network) []string {
	cost := strconv.FormatInt(n.Cost, 10)
	if !n.Proven {
		cost += " or less"
	}
	if n.Parts > 1 {
		cost += fmt.Sprintf(" in %d parts", n.Parts)
	}
	return []string{strconv.Itoa(n.Cities), cost, english.Pick(n.Joins(), balance.Number.Format(n.PerCity), absent)}
}

// pricedOn draws each row's cost for a city against a published range.
func (t Table) pricedOn(network func(row int) balance.Network, published *balance.Range) Table {
	top := 1.0
	if published != nil {
		top = published.Most
	}
	for i := range t.Rows {
		n := network(i)
		if n.Joins() {
			exact := balance.Estimate{Value: n.PerCity, Low: n.PerCity, High: n.PerCity}
			t.Rows[i].Strip, top = &Strip{Value: exact, Published: published}, max(top, n.PerCity)
		}
	}
	return t.on(UpTo(top, Plain))
}

// RegionNetworkTable lists the cost of each region's cheapest network.
func (r Report) RegionNetworkTable() Table {
	t := Table{Head: []string{"region", "cities", "network", "per city", "first house", "left empty"}}
	for _, region := range r.Regions {
		house, empty := english.Pick(region.Network.Cities > 0, balance.Number.Format(region.House), absent), english.Pick(region.Dealt > 0, balance.Share.Format(region.Empty), absent)
		line := Row{Cells: slices.Concat([]string{region.Name}, networkCells(region.Network), []string{house, empty})}
		for _, f := range r.Findings {
			if f.Region == region.ID && f.Source == balance.FromGraph {
				line.Note = strings.TrimPrefix(f.Kind, "region-")
			}
		}
		t.Rows = append(t.Rows, line)
	}
	return t.pricedOn(func(i int) balance.Network { return r.Regions[i].Network }, r.NetworkRange("region"))
}

// ZoneTable lists the cost of each zone's cheapest network.
func (r Report) ZoneTable() Table {
	t := Table{Head: []string{"zone", "cities", "network", "per city", "games", "rounds"}}
	for _, z := range r.Zones {
		played := []string{english.Thousands(z.Games), english.Pick(z.Games > 0, balance.Number.Format(z.Rounds), absent)}
		t.Rows = append(t.Rows, Row{Cells: slices.Concat([]string{z.Name}, networkCells(z.Network), played)})
	}
	return t.pricedOn(func(i int) balance.Network { return r.Zones[i].Network }, r.NetworkRange("zone"))
}

// ZoneCount says how many zones are listed.
func (r Report) ZoneCount() string {
	return english.Pick(r.MoreZones, "the first ", "") + english.Count(len(r.Zones), "zone")
}

// BottleneckTable lists the busiest connections, and the cities that cut others off.
func (r Report) BottleneckTable() Table {
	t := Table{Head: []string{"bottleneck", "cost", "cheapest routes", "cuts off"}}
	for _, l := range r.Links {
		cut := english.Pick(l.CutsOff > 0, english.Count(l.CutsOff, "city", "cities"), absent)
		t.Rows = append(t.Rows, Row{Cells: []string{l.Name, strconv.Itoa(l.Cost), balance.Share.Format(l.Share), cut}})
	}
	for _, g := range r.Gates {
		t.Rows = append(t.Rows, Row{Cells: []string{g.Name, absent, absent, english.Count(g.CutsOff, "city", "cities")}})
	}
	return t
}

// PlantNote names the cards that were never, or hardly ever, bought.
func (r Report) PlantNote() string {
	var never, hardly, unseen []string
	for _, p := range r.Plants {
		if p.Offered == 0 {
			unseen = append(unseen, p.Name)
		} else if p.Bought == 0 {
			never = append(never, p.Name)
		}
	}
	for _, p := range r.UnwantedPlants() {
		if p.Bought > 0 {
			hardly = append(hardly, p.Name)
		}
	}
	note := "Never bought, though on offer: " + cmp.Or(english.Join(never, "and"), "none") + "."
	if len(hardly) > 0 {
		note += " Bought less than once in fifty: " + english.Join(hardly, "and") + "."
	}
	if len(unseen) > 0 {
		note += " Seen, but never on offer: " + english.Join(unseen, "and") + "."
	}
	return note
}

// edgeNote says how far the published maps' regions lie from their expected rates.
func (r Report) edgeNote() string {
	if r.Published == nil || r.Published.RegionEdge == nil {
		return ""
	}
	p := r.Published.RegionEdge
	return fmt.Sprintf("Published regions lie from %.0f points under what is expected (%s) to %.0f over (%s).", math.Abs(100*p.Least), p.LeastMap, 100*p.Most, p.MostMap)
}
