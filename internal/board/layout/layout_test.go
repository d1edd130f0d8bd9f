package layout

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/maps"
)

func builtin(id string) *maps.Map {
	m, _ := maps.Decode(maps.Builtin().Get(id))
	return m
}

func crossings(m *maps.Map, at []geom.Point) (n int) {
	for i, a := range m.Connections {
		for _, b := range m.Connections[:i] {
			if geom.Crosses(at[a.From], at[a.To], at[b.From], at[b.To]) {
				n++
			}
		}
	}
	return n
}

// draft returns a map of unplaced cities in one region, joined pair by pair.
func draft(cities int, pairs ...int) *maps.Map {
	m := &maps.Map{Regions: []maps.Region{{ID: "all"}}, Cities: make([]maps.City, cities)}
	for pair := range slices.Chunk(pairs, 2) {
		m.Connections = append(m.Connections, maps.Connection{From: pair[0], To: pair[1], Cost: 5})
	}
	return m
}

func place(m *maps.Map, xy ...float64) *maps.Map {
	for i := range len(xy) / 2 {
		m.Cities[i].X, m.Cities[i].Y, m.Cities[i].Placed = xy[2*i], xy[2*i+1], true
	}
	return m
}

func TestFreshLayoutsOfRealBoardsHardlyCross(t *testing.T) {
	ids := maps.Builtin().IDs()
	if testing.Short() {
		ids = ids[:2]
	}
	crossed, connections := 0, 0
	for _, id := range ids {
		m := builtin(id)
		at := Fresh(m)
		assert.True(t, geom.XYWH(0, 0, extent, extent).Holds(geom.Bounds(at...)), id)
		crossed, connections = crossed+crossings(m, at), connections+len(m.Connections)
	}
	t.Logf("%d crossings among %d connections", crossed, connections)
	assert.LessOrEqual(t, 100*crossed, connections)
}

func TestUnplacedCitiesLandNearWhereTheyBelong(t *testing.T) {
	m := builtin("germany")
	truth := Positions(m)
	for i := range m.Cities {
		m.Cities[i].Placed = i%4 != 0
	}
	at := Positions(m)
	assert.Equal(t, at, Positions(m), "the same every time")
	for i, c := range m.Cities {
		if c.Placed {
			assert.Equal(t, truth[i], at[i], c.ID)
		} else {
			assert.Less(t, truth[i].Dist(at[i]), 200.0, "%s, on a board 1000 high", c.ID)
		}
	}
}

func TestOddDraftsGetASpotForEachCity(t *testing.T) {
	for name, m := range map[string]*maps.Map{
		"none": draft(0), "one": draft(1), "no connections": draft(30), "islands": draft(6, 0, 1, 2, 3, 4, 5),
		"star": draft(6, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5), "one placed": place(draft(3, 0, 1, 1, 2), 1e6, -1e6),
	} {
		at := Positions(m)
		require.Len(t, at, len(m.Cities), name)
		for i, p := range at {
			for _, q := range at[:i] {
				assert.Greater(t, p.Dist(q), 20.0, name)
			}
		}
	}
}

func discs(m *maps.Map) Pieces {
	return Pieces{
		Cities: slices.Repeat([][]geom.Pad{{{Radius: 17}}}, len(m.Cities)),
		Costs:  slices.Repeat([]geom.Pad{{Radius: 6}}, len(m.Connections)),
		Rooms:  []geom.Point{{X: 780, Y: 470}},
	}
}

func TestArrangeClearsAwkwardPositions(t *testing.T) {
	for name, m := range map[string]*maps.Map{
		"one spot":     place(draft(4, 0, 1, 1, 2, 2, 3), 5, 5, 5, 5, 5, 5, 5, 5),
		"twins":        place(draft(4, 0, 1, 1, 2, 2, 3), 0, 0, 0, 0, 100, 0, 100, 1),
		"in the way":   place(draft(3, 0, 2), 0, 0, 50, 0, 100, 0),
		"long way":     place(draft(7, 0, 6), 0, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0),
		"repeats":      place(draft(2, 0, 1, 1, 0, 0, 1), 0, 0, 9, 9),
		"far-off typo": place(draft(4, 0, 1, 1, 2, 2, 3), 0, 0, 10, 0, 10, 10, 1e6, 0),
	} {
		plan, err := Arrange(t.Context(), m, discs(m))
		require.NoError(t, err)
		assert.Empty(t, plan.Crowded, name)
		assert.Less(t, plan.Bounds.W(), 1000.0, name)
		for i, p := range plan.Cities {
			for _, q := range plan.Cities[:i] {
				assert.Greater(t, p.Dist(q), 34.0, name)
			}
			for k, l := range m.Connections {
				assert.Greater(t, p.Dist(plan.Costs[k]), 23.0, name)
				for line := plan.Lines[k]; len(line) > 1 && i != l.From && i != l.To; line = line[1:] {
					assert.Greater(t, p.Dist(p.Nearest(line[0], line[1])), 17.0, name)
				}
			}
		}
	}
}

func TestArrangeReportsCostsThatFindNoRoom(t *testing.T) {
	m := place(draft(2, slices.Repeat([]int{0, 1}, 400)...), 0, 0, 1, 0)
	plan, err := Arrange(t.Context(), m, discs(m))
	require.NoError(t, err)
	assert.NotEmpty(t, plan.Crowded)

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Arrange(ctx, m, discs(m))
	assert.ErrorIs(t, err, context.Canceled)
}

func TestArrangeRefusesABoardOfAbsurdSize(t *testing.T) {
	m := draft(600)
	for i := range m.Cities {
		m.Cities[i] = maps.City{X: float64(max(i, 1000*(i-350))), Placed: true}
	}
	_, err := Arrange(t.Context(), m, discs(m))
	assert.ErrorContains(t, err, "the most is 100 m a side")
}

func encloses(loops [][]geom.Point, p geom.Point) (inside bool) {
	for _, loop := range loops {
		for i, a := range loop {
			inside = inside != geom.Crosses(a, loop[(i+1)%len(loop)], p, geom.Pt(-1e5, -12345.678))
		}
	}
	return inside
}

func TestEachCityStandsInItsOwnRegionAlone(t *testing.T) {
	for _, id := range []string{"italy", "uk-ireland"} {
		m := builtin(id)
		plan, err := Arrange(t.Context(), m, discs(m))
		require.NoError(t, err)
		land := NewLand(m, plan)
		coast, lattice := land.Coast(2)[0], land.Lattice(len(m.Regions), 13, 3)
		assert.False(t, encloses(coast, plan.Bounds.Grow(50).Min), "the open sea")
		for region := range m.Regions {
			outline := land.Region(region)
			for i, c := range m.Cities {
				assert.Equal(t, c.Region == region, encloses(outline, plan.Cities[i]), c.ID)
			}
			assert.NotEmpty(t, lattice[region])
			for _, p := range lattice[region] {
				assert.True(t, encloses(outline, p) && encloses(coast, p), "a mark of %s at %v", m.Regions[region].ID, p)
			}
		}
	}
}

func TestRegionColors(t *testing.T) {
	m := &maps.Map{Regions: []maps.Region{{ID: "north"}, {ID: "blue"}, {ID: "red", Color: "#ABCDEF"}, {ID: "x", Name: "Gray", Color: `"><`}}}
	assert.Equal(t, []string{"#e6b92e", "#3f7fc1", "#abcdef", "#7f8992"}, RegionColors(m))
	for i := range 60 {
		m.Regions = append(m.Regions, maps.Region{ID: fmt.Sprint(i)})
	}
	colors := RegionColors(m)
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(colors))), 64)
	assert.False(t, slices.ContainsFunc(colors, func(c string) bool { return !isColor(c) }))
}
