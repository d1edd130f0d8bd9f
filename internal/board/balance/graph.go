package balance

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/route"
	"github.com/gridwright/gridwright/internal/board/verdict"
	"github.com/gridwright/gridwright/internal/unionfind"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/solver"
)

const (
	mostZones       = 100
	mostBottlenecks = 5
	// proofTime is for all of a map's networks, which take milliseconds on a board of the usual size.
	proofTime = 10 * time.Second
)

// readGraph fills in what needs no game.
func (s *study) readGraph(ctx context.Context) error {
	proving, cancel := context.WithTimeout(ctx, proofTime)
	defer cancel()
	if err := s.priceRegions(proving); err != nil {
		return err
	}
	if err := s.priceZones(ctx, proving); err != nil {
		return err
	}
	s.findGates()
	s.findBusyLinks(ctx)
	return ctx.Err()
}

// priceRegions joins each region's cities, through other regions where that is cheaper.
func (s *study) priceRegions(ctx context.Context) error {
	part := parts(s.board, func(int, maps.Connection) bool { return true })
	for i := range s.report.Regions {
		region, cities, houses := &s.report.Regions[i], s.rules.Rules().Zones().Of([]int{i}).Cities, 0
		var err error
		region.Network, err = network(ctx, s.whole, part, cities)
		if err != nil {
			return err
		}
		for _, city := range cities {
			houses += s.whole.FirstHouse(city)
		}
		region.House = tidy(ratio(houses, len(cities)))
	}
	return nil
}

func (s *study) priceZones(ctx, proving context.Context) error {
	type length struct{ games, rounds int }
	byZone, byRegions := map[*maps.Zone]length{}, map[string]length{}
	for _, g := range s.finished {
		byZone[g.zone] = length{byZone[g.zone].games + 1, byZone[g.zone].rounds + int(g.rounds)}
	}
	for zone, l := range byZone {
		key := fmt.Sprint(zone.Regions)
		byRegions[key] = length{byRegions[key].games + l.games, byRegions[key].rounds + l.rounds}
	}
	r := s.report
	r.Zones = []Zone{}
	for zone := range s.rules.Rules().Zones().All() {
		r.MoreZones = len(r.Zones) == mostZones
		if r.MoreZones || ctx.Err() != nil {
			break
		}
		if len(zone.Regions) == 0 {
			continue
		}
		entry, err := s.priceZone(proving, zone)
		if err != nil {
			return err
		}
		played := byRegions[fmt.Sprint(zone.Regions)]
		entry.Games, entry.Rounds = played.games, tidy(ratio(played.rounds, played.games))
		r.Zones = append(r.Zones, entry)
	}
	slices.SortStableFunc(r.Zones, func(a, b Zone) int { return cmp.Compare(a.Network.PerCity, b.Network.PerCity) })
	return nil
}

func (s *study) priceZone(ctx context.Context, zone maps.Zone) (Zone, error) {
	var entry Zone
	var names []string
	for _, i := range zone.Regions {
		entry.Regions, names = append(entry.Regions, s.report.Regions[i].ID), append(names, s.report.Regions[i].Name)
	}
	entry.Name = strings.Join(names, ", ")
	n, err := route.New(s.rules.Rules().Variant, s.rules.Players(), entry.Regions)
	if err != nil {
		return entry, err
	}
	inside := func(city int) bool { return slices.Contains(zone.Regions, s.board.Cities[city].Region) }
	part := parts(s.board, func(_ int, c maps.Connection) bool { return inside(c.From) && inside(c.To) })
	entry.Network, err = network(ctx, n, part, zone.Cities)
	return entry, err
}

// network joins those of some cities that lie in each part of the board.
func network(ctx context.Context, n *route.Network, part, cities []int) (Network, error) {
	groups := make([][]int, len(part))
	for _, city := range cities {
		i := part[city]
		if n.RouteCap() != engine.None {
			i = 0 // the cap buys a route to anywhere
		}
		groups[i] = append(groups[i], city)
	}
	entering := func(city int) int {
		_, ending := n.EntryCost(city)
		return ending + n.Surcharge(city, ending)
	}
	out := Network{Cities: len(cities), Proven: true}
	for _, group := range groups {
		if len(group) == 0 {
			continue
		}
		// A network's first city is entered free, so the cheapest starts at the dearest.
		slices.SortStableFunc(group, func(a, b int) int { return entering(b) - entering(a) })
		plan, err := n.Connect(ctx, group, solver.Options{Jobs: 1})
		if err != nil {
			return out, err
		}
		out.Cost, out.Parts, out.Proven = out.Cost+plan.Cost, out.Parts+1, out.Proven && plan.Proven
	}
	out.PerCity = tidy(ratio(out.Cost, int64(out.Cities-out.Parts)))
	return out, nil
}

// parts labels each city with one city of the part of the board that some of its connections hold together.
func parts(board *maps.Map, use func(i int, c maps.Connection) bool) []int {
	joined := unionfind.New(len(board.Cities))
	for i, c := range board.Connections {
		if use(i, c) {
			joined.Join(int32(c.From), int32(c.To))
		}
	}
	part := make([]int, len(board.Cities))
	for i := range part {
		part[i] = int(joined.Find(int32(i)))
	}
	return part
}

// cutOff counts the cities of a city's island that lie outside its largest piece once only some connections are used.
func cutOff(board *maps.Map, island []int, city int, use func(int, maps.Connection) bool) int {
	sizes, total := make([]int, len(island)), 0
	for other, piece := range parts(board, use) {
		if island[other] == island[city] {
			sizes[piece]++
			total++
		}
	}
	return total - slices.Max(sizes)
}

func (s *study) findGates() {
	gates := []Gate{}
	for i, behind := range verdict.Behind(s.board) {
		city := s.report.Cities[i]
		if len(behind) > 0 {
			gates = append(gates, Gate{City: city.ID, CutsOff: len(behind), Name: city.Name, Index: i})
		}
	}
	slices.SortStableFunc(gates, func(a, b Gate) int { return b.CutsOff - a.CutsOff })
	s.report.Gates = gates[:min(len(gates), mostBottlenecks)]
}

// findBusyLinks follows one cheapest route from each city to each other.
func (s *study) findBusyLinks(ctx context.Context) {
	board := s.board
	g := s.whole.Graph()
	ends := func(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }
	cheapest := map[[2]int]int{}
	for i, c := range board.Connections {
		if other, known := cheapest[ends(c.From, c.To)]; !known || c.Cost < board.Connections[other].Cost {
			cheapest[ends(c.From, c.To)] = i
		}
	}
	uses, routes := make([]int, len(board.Connections)), 0
	for from := 0; from < len(board.Cities) && ctx.Err() == nil; from++ {
		paths := g.ShortestPaths(from)
		for to := range board.Cities {
			path := paths.Path(to)
			routes += count(len(path) > 1)
			for i := 1; i < len(path); i++ {
				uses[cheapest[ends(path[i-1], path[i])]]++
			}
		}
	}
	island := parts(board, func(int, maps.Connection) bool { return true })
	s.report.Links = []Link{}
	for len(s.report.Links) < mostBottlenecks && len(uses) > 0 && slices.Max(uses) > 0 {
		i := slices.Index(uses, slices.Max(uses))
		c := board.Connections[i]
		from, to := s.report.Cities[c.From], s.report.Cities[c.To]
		s.report.Links = append(s.report.Links, Link{
			From: from.ID, To: to.ID, Cost: c.Cost, Share: tidy(ratio(uses[i], routes)),
			CutsOff: cutOff(board, island, c.From, func(other int, _ maps.Connection) bool { return other != i }),
			Name:    from.Name + " – " + to.Name, Ends: [2]int{c.From, c.To},
		})
		uses[i] = 0
	}
}

// usualPrices returns the medians of the other regions' network cost per city and first house, if there are any others.
func (r *Report) usualPrices(region int) (link, house float64, ok bool) {
	var links, houses []float64
	for i, other := range r.Regions {
		if i != region && other.Network.Joins() {
			links, houses = append(links, other.Network.PerCity), append(houses, other.House)
		}
	}
	return verdict.Median(links), verdict.Median(houses), len(links) > 0 && r.Regions[region].Network.Joins()
}

// Joins reports whether a network has any connection to price.
func (n Network) Joins() bool { return n.Cities > n.Parts }
