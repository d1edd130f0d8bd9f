package maps

import (
	"iter"
	"math/rand/v2"
	"slices"
)

// Zone is the part of the board that one game uses.
type Zone struct {
	// Regions and Cities are ascending indexes into the map's lists. In a zone
	// counted in cities, Regions holds only those that are wholly inside.
	Regions, Cities []int
}

// Zones is the zones that some rules allow. It is safe for concurrent use.
type Zones struct {
	rules *Rules
	// size is how many whole regions a zone has.
	size int
	// members, touching and links are each region's cities, each region's
	// neighbours, and each city's neighbours.
	members, touching, links [][]int
	// island numbers the connected parts of the board, by city.
	island []int
	// group is the connected part of the graph of regions that each region lies in.
	group []int
}

// Zones returns the zones that the rules allow.
func (r *Rules) Zones() *Zones {
	m := r.Map
	z := &Zones{rules: r, members: make([][]int, len(m.Regions)), touching: make([][]int, len(m.Regions)), links: make([][]int, len(m.Cities))}
	for i, c := range m.Cities {
		if c.Region >= 0 && r.HasCity(i) {
			z.members[c.Region] = append(z.members[c.Region], i)
		}
	}
	for i, c := range m.Connections {
		if !r.HasCity(c.From) || !r.HasCity(c.To) {
			continue
		}
		z.links[c.From], z.links[c.To] = append(z.links[c.From], c.To), append(z.links[c.To], c.From)
		if r.Zone.Ignores != nil && r.MatchConnection(r.Zone.Ignores, i) {
			continue
		}
		a, b := m.Cities[c.From].Region, m.Cities[c.To].Region
		if a >= 0 && b >= 0 && a != b && !slices.Contains(z.touching[a], b) {
			z.touching[a], z.touching[b] = append(z.touching[a], b), append(z.touching[b], a)
		}
	}
	z.island, z.group = label(z.links, nil), label(z.touching, nil)
	z.size = r.Zone.Regions.V
	if z.size == All {
		z.size = len(m.Regions)
	}
	if cities := r.Zone.Cities.V; cities != None {
		z.size = z.regionsWithin(cities)
	}
	return z
}

// HasCity reports whether a city exists with this number of players.
func (r *Rules) HasCity(city int) bool {
	return r.Zone.Without == nil || !r.MatchCity(r.Zone.Without, city)
}

// Missing returns the regions that are in every legal zone, and not among some.
func (z *Zones) Missing(regions []int) []int {
	return slices.DeleteFunc(slices.Clone(z.rules.AlwaysInZone.V), func(r int) bool { return slices.Contains(regions, r) })
}

// regionsWithin returns how many regions always fit into a number of cities.
func (z *Zones) regionsWithin(cities int) int {
	sizes := make([]int, len(z.members))
	for i, members := range z.members {
		sizes[i] = len(members)
	}
	slices.Sort(sizes)
	n := 0
	for _, size := range slices.Backward(sizes) {
		cities -= size
		if cities >= 0 {
			n++
		}
	}
	return n
}

// label numbers the connected parts of a graph, within some nodes or, for nil, all. Other nodes get -1.
func label(neighbours [][]int, within []int) []int {
	const outside, unseen = -1, -2
	part := make([]int, len(neighbours))
	for i := range part {
		part[i] = outside
		if within == nil {
			part[i] = unseen
		}
	}
	for _, i := range within {
		part[i] = unseen
	}
	count := 0
	var todo []int
	for start := range part {
		if part[start] != unseen {
			continue
		}
		part[start] = count
		for todo = append(todo, start); len(todo) > 0; {
			at := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			for _, next := range neighbours[at] {
				if part[next] == unseen {
					part[next], todo = count, append(todo, next)
				}
			}
		}
		count++
	}
	return part
}

// Size returns how many whole regions a zone is chosen from.
func (z *Zones) Size() int { return z.size }

// Touching returns the regions that count as a region's neighbours.
func (z *Zones) Touching(region int) []int { return z.touching[region] }

// Island returns the number of the connected part of the board that a city lies in.
func (z *Zones) Island(city int) int { return z.island[city] }

// Of returns the zone made of some regions, legal or not.
func (z *Zones) Of(regions []int) Zone {
	zone := Zone{Regions: slices.Compact(slices.Sorted(slices.Values(regions))), Cities: []int{}}
	for _, r := range zone.Regions {
		zone.Cities = append(zone.Cities, z.members[r]...)
	}
	slices.Sort(zone.Cities)
	return zone
}

// Contiguous reports whether some regions touch as the rules demand.
func (z *Zones) Contiguous(regions []int) bool { return z.joined(z.touching, z.group, regions) }

// Whole reports whether a zone's cities can reach each other as the rules expect.
// Regions that touch can still strand a city whose only neighbours lie outside.
func (z *Zones) Whole(zone Zone) bool {
	capped := z.rules.Figure("/building/routeCap").Steps != [3]int{None, None, None}
	return capped || z.joined(z.links, z.island, zone.Cities)
}

// joined reports whether some nodes hang together, or do so on each island.
func (z *Zones) joined(neighbours [][]int, island, nodes []int) bool {
	mode := z.rules.Zone.Contiguous.V
	if mode == "none" || len(nodes) == 0 {
		return true
	}
	part, partOn := label(neighbours, nodes), map[int]int{}
	for _, n := range nodes {
		key := 0
		if mode == "perIsland" {
			key = island[n]
		}
		if first, seen := partOn[key]; seen && first != part[n] {
			return false
		}
		partOn[key] = part[n]
	}
	return true
}

// All yields every legal choice of whole regions, in a fixed order. There can be
// astronomically many, but each comes quickly, so stop when you have enough.
// Where zones are counted in cities, see [Zones.Fill].
func (z *Zones) All() iter.Seq[Zone] {
	return func(yield func(Zone) bool) {
		e := enumerator{Zones: z, yield: yield, state: make([]regionState, len(z.members))}
		e.extend()
	}
}

// Count returns how many zones [Zones.All] yields, counting no further than most.
func (z *Zones) Count(most int) int {
	n := 0
	for range z.All() {
		n++
		if n >= most {
			break
		}
	}
	return n
}

// Random draws a legal zone, filled up if it is counted in cities, and reports
// whether there is one. Every zone can come up, though not equally often.
func (z *Zones) Random(rng *rand.Rand) (zone Zone, ok bool) {
	e := enumerator{Zones: z, state: make([]regionState, len(z.members)), rng: rng, yield: func(first Zone) bool {
		zone, ok = first, true
		return false
	}}
	e.extend()
	return z.Fill(zone, rng), ok
}

// Fill adds cities to a zone, one by one, until it has as many as zone.cities
// asks for. It takes neighbours of the zone while there are any.
func (z *Zones) Fill(zone Zone, rng *rand.Rand) Zone {
	want := min(z.rules.Zone.Cities.V, len(z.links))
	if len(zone.Cities) >= want {
		return zone
	}
	inside := make([]bool, len(z.links))
	cities := slices.Clone(zone.Cities)
	for _, c := range cities {
		inside[c] = true
	}
	for len(cities) < want {
		options := z.outside(inside, true)
		if len(options) == 0 && (len(cities) == 0 || z.rules.Zone.Contiguous.V != "all") {
			options = z.outside(inside, false)
		}
		if len(options) == 0 {
			break
		}
		c := options[rng.IntN(len(options))]
		inside[c], cities = true, append(cities, c)
	}
	return z.OfCities(cities)
}

// outside lists the cities that are not inside, or only those next to one that is.
func (z *Zones) outside(inside []bool, adjacent bool) []int {
	var cities []int
	for c, links := range z.links {
		if !inside[c] && z.rules.HasCity(c) && (!adjacent || slices.ContainsFunc(links, func(n int) bool { return inside[n] })) {
			cities = append(cities, c)
		}
	}
	return cities
}

// OfCities returns the zone made of some cities, legal or not.
func (z *Zones) OfCities(cities []int) Zone {
	zone := Zone{Cities: slices.Compact(slices.Sorted(slices.Values(cities)))}
	lacks := func(c int) bool {
		_, found := slices.BinarySearch(zone.Cities, c)
		return !found
	}
	for r, members := range z.members {
		if len(members) > 0 && !slices.ContainsFunc(members, lacks) {
			zone.Regions = append(zone.Regions, r)
		}
	}
	return zone
}
