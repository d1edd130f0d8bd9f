package balance

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/english"
)

// table is what the terminal and the page both show. Only the page draws its strips.
type table struct {
	head []string
	rows []row
	// axis labels the strips where they share a scale.
	axis *axis
}

type row struct {
	// group starts a new heading where it changes.
	group string
	cells []string
	// note, if any, says why the row stands out.
	note  string
	strip *strip
	// afterGap is set where rows before it were left out.
	afterGap bool
}

const absent = "–"

func (u Unit) between(low, high float64) string {
	return strings.TrimSuffix(u.format(low), " pts") + " to " + u.format(high)
}

func (u Unit) span(r *Range) string {
	if r == nil {
		return absent
	}
	return u.between(r.Least, r.Most)
}

// heading says in a line what was played.
func (s Setting) heading() string {
	line := fmt.Sprintf("%s %s, %d players, %s bots, seed %d", thousands(s.Games), pick(s.Games == 1, "game", "games"), s.Players, english.Join(s.Bots, "and"), s.Seed)
	if len(s.With) > 0 {
		line += ", with " + english.Join(s.With, "and")
	}
	return line
}

// publishedNote says where the ranges come from.
func (r *Report) publishedNote() string {
	if r.Published == nil {
		return "The published maps were left out."
	}
	return fmt.Sprintf("The ranges are those of the %d published maps for %d players, from %s games each with the same bots and no expansion.",
		len(r.Published.Maps), r.Players, thousands(r.Published.Games))
}

func (r *Report) figureTable() table {
	t := table{head: []string{"figure", "this map", "published"}}
	for _, f := range r.Figures {
		line := row{group: f.Group, note: f.Outside, cells: []string{f.Label, f.Unit.format(f.Value), f.Unit.span(f.Published)}}
		if p := f.Published; p != nil {
			line.strip = &strip{axis: around(p.Least, p.Most, f.Low, f.High), value: f.Estimate, published: p}
		}
		t.rows = append(t.rows, line)
	}
	return t
}

// rateTable lists win rates on one scale, with one more column of the caller's.
func rateTable(what, extra string, n int, entry func(i int) (name string, win Rate, more string, published *Range)) table {
	t := table{head: []string{what, "starts", "wins", "95% interval", "expected", extra}}
	top := 0.0
	for i := range n {
		name, win, more, published := entry(i)
		line := row{cells: []string{name, "0", absent, absent, absent, more}}
		if win.Starts > 0 {
			line.cells = []string{name, thousands(win.Starts), Share.format(win.Value), Share.between(win.Low, win.High), Share.format(win.Expected), more}
			line.strip = &strip{value: win.Estimate, mark: &win.Expected, published: published}
			top = max(top, win.Low+0.05, min(win.High, 1.8*win.Expected), 1.7*win.Expected)
		}
		if win.Flagged {
			line.note = pick(win.Value > win.Expected, "strong", "weak")
		}
		t.rows = append(t.rows, line)
	}
	return t.on(upTo(min(top, 1), percent))
}

// on puts all of a table's strips on one axis.
func (t table) on(a axis) table {
	t.axis = &a
	for _, line := range t.rows {
		if line.strip != nil {
			line.strip.axis = a
		}
	}
	return t
}

func (r *Report) seatTable() table {
	return rateTable("seat in round 1", "published", len(r.Seats), func(i int) (string, Rate, string, *Range) {
		s := r.Seats[i]
		return seatName(s.Seat), s.Win, Share.span(s.Published), s.Published
	})
}

func (r *Report) regionTable() table {
	t := rateTable("starting region", "first houses", len(r.Regions), func(i int) (string, Rate, string, *Range) {
		region := r.Regions[i]
		share := fmt.Sprintf("%s (fair %s)", percent(region.StartShare), percent(region.FairShare))
		return region.Name, region.Win, pick(region.Dealt > 0, share, absent), r.usualWins(region)
	})
	for i, region := range r.Regions {
		if region.crowded {
			t.rows[i].note = strings.TrimPrefix(t.rows[i].note+", crowded", ", ")
		}
	}
	return t
}

// usualWins is the rates that a region would have with the published regions' edges.
func (r *Report) usualWins(region Region) *Range {
	if r.Published == nil || r.Published.RegionEdge == nil {
		return nil
	}
	span := *r.Published.RegionEdge
	span.Least, span.Most = region.Win.Expected+span.Least, region.Win.Expected+span.Most
	return &span
}

// rankedCities runs from the surest edge to the surest handicap, so that a lucky handful of starts does not lead.
func (r *Report) rankedCities() []City {
	sureness := func(c City) float64 { return ratio(c.Win.Value-c.Win.Expected, c.Win.High-c.Win.Low) }
	cities := slices.Clone(r.Cities)
	slices.SortStableFunc(cities, func(a, b City) int { return cmp.Compare(sureness(b), sureness(a)) })
	return cities
}

func (r *Report) cityTable() table {
	cities := r.rankedCities()
	return rateTable("starting city", "left empty", len(cities), func(i int) (string, Rate, string, *Range) {
		return cities[i].Name, cities[i].Win, pick(cities[i].Dealt > 0, Share.format(cities[i].Empty.Value), absent), nil
	})
}

// ends keeps a long table's first and last n rows.
func (t table) ends(n int) table {
	if len(t.rows) > 2*n+1 {
		t.rows = slices.Concat(t.rows[:n], t.rows[len(t.rows)-n:])
		t.rows[n].afterGap = true
	}
	return t
}

func (n Network) cells() []string {
	cost := strconv.FormatInt(n.Cost, 10)
	if !n.Proven {
		cost += " or less"
	}
	if n.Parts > 1 {
		cost += fmt.Sprintf(" in %d parts", n.Parts)
	}
	return []string{strconv.Itoa(n.Cities), cost, pick(n.joins(), Number.format(n.PerCity), absent)}
}

// networkRange spans the published maps' cheapest and dearest region or zone.
func (r *Report) networkRange(of string) *Range {
	return widest(r.figure("cheapest-"+of).Published, r.figure("dearest-"+of).Published)
}

// pricedOn draws each row's cost for a city against a published range.
func (t table) pricedOn(networks []Network, published *Range) table {
	top := 1.0
	if published != nil {
		top = published.Most
	}
	for i, n := range networks {
		if n.joins() {
			t.rows[i].strip, top = &strip{value: exact(n.PerCity), published: published}, max(top, n.PerCity)
		}
	}
	return t.on(upTo(top, plain))
}

func (r *Report) regionNetworkTable() table {
	t := table{head: []string{"region", "cities", "network", "per city", "first house", "left empty"}}
	for _, region := range r.Regions {
		house, empty := pick(region.Network.Cities > 0, Number.format(region.House), absent), pick(region.Dealt > 0, Share.format(region.Empty), absent)
		line := row{cells: slices.Concat([]string{region.Name}, region.Network.cells(), []string{house, empty})}
		for _, f := range r.Findings {
			if f.Region == region.ID && f.Source == fromGraph {
				line.note = strings.TrimPrefix(f.Kind, "region-")
			}
		}
		t.rows = append(t.rows, line)
	}
	return t.pricedOn(each(r.Regions, func(region Region) Network { return region.Network }), r.networkRange("region"))
}

func (r *Report) zoneTable() table {
	t := table{head: []string{"zone", "cities", "network", "per city", "games", "rounds"}}
	for _, z := range r.Zones {
		played := []string{thousands(z.Games), pick(z.Games > 0, Number.format(z.Rounds), absent)}
		t.rows = append(t.rows, row{cells: slices.Concat([]string{z.name}, z.Network.cells(), played)})
	}
	return t.pricedOn(each(r.Zones, func(z Zone) Network { return z.Network }), r.networkRange("zone"))
}

func (r *Report) zoneCount() string {
	return pick(r.MoreZones, "the first ", "") + english.Count(len(r.Zones), "zone")
}

func (r *Report) bottleneckTable() table {
	t := table{head: []string{"bottleneck", "cost", "cheapest routes", "cuts off"}}
	for _, l := range r.Links {
		cut := pick(l.CutsOff > 0, english.Count(l.CutsOff, "city", "cities"), absent)
		t.rows = append(t.rows, row{cells: []string{l.name, strconv.Itoa(l.Cost), Share.format(l.Share), cut}})
	}
	for _, g := range r.Gates {
		t.rows = append(t.rows, row{cells: []string{g.name, absent, absent, english.Count(g.CutsOff, "city", "cities")}})
	}
	return t
}

// plantNote names the cards that were never, or hardly ever, bought.
func (r *Report) plantNote() string {
	var never, hardly, unseen []string
	for _, p := range r.Plants {
		if p.Offered == 0 {
			unseen = append(unseen, p.Name)
		} else if p.Bought == 0 {
			never = append(never, p.Name)
		}
	}
	for _, p := range r.unwantedPlants() {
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

// usualRounds is the last round that one game in twenty reaches; means of later ones rest on too few.
func (r *Report) usualRounds() int {
	left := r.Finished
	for _, round := range r.Rounds {
		if left -= round.End; left*20 < r.Finished {
			return round.Round
		}
	}
	return len(r.Rounds)
}
