package route_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/board/boardtext"
	"github.com/gridwright/gridwright/internal/board/route"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/solver"
)

func builtin(t *testing.T, id string) *route.Network {
	t.Helper()
	v, err := content.Variant(id, nil)
	require.NoError(t, err)
	n, err := route.New(v, 0, nil)
	require.NoError(t, err)
	return n
}

// star has three cities round a hub, a dear way round it, and an island.
func star(t *testing.T, building string, zone ...string) *route.Network {
	t.Helper()
	v := gametest.Variant(t, testkit.Parse(t, `{"kind": "map", "version": 1, "id": "star",
		"regions": [{"id": "rim", "name": "The Rim"}, {"id": "core"}],
		"cities": [
			{"id": "a", "name": "Köln", "region": "rim", "entryCost": 1}, {"id": "b", "name": "Twin", "region": "rim", "entryCost": 2},
			{"id": "c", "name": "Twin", "region": "rim", "entryCost": 30}, {"id": "hub", "region": "core", "entryCost": 4},
			{"id": "-isle", "name": "Lonely Island", "region": "rim"}],
		"connections": [{"from": "a", "to": "hub", "cost": 3}, {"from": "b", "to": "hub", "cost": 3},
			{"from": "c", "to": "hub", "cost": 3}, {"from": "a", "to": "b", "cost": 50}],
		"rules": {"building": {`+building+`}}}`))
	n, err := route.New(v, 0, zone)
	require.NoError(t, err)
	return n
}

func cities(t *testing.T, n *route.Network, words ...string) []int {
	t.Helper()
	found, err := n.Cities(words...)
	require.NoError(t, err)
	return found
}

func cost(t *testing.T, n *route.Network, from, to string) int64 {
	t.Helper()
	ends := cities(t, n, from, to)
	plan, err := n.Route(ends[0], ends[1])
	require.NoError(t, err)
	return plan.Cost
}

func TestPublishedExample(t *testing.T) {
	bremen := builtin(t, "bremen")
	assert.Equal(t, int64(17), cost(t, bremen, "Seehausen", "Gröpelingen"))
	assert.Equal(t, int64(23), cost(t, bremen, "Gröpelingen", "Seehausen"))
}

func TestRulesSetThePrice(t *testing.T) {
	for building, want := range map[string][3]int64{ // a to b, a to c, and the tree on all three
		`"chargeTarget": true`:                  {12, 40, 45},
		`"chargeTarget": false`:                 {10, 10, 13},
		`"chargeTarget": true, "routeCap": 20`:  {12, 20, 32},
		`"chargeTarget": false, "routeCap": 6`:  {6, 6, 12},
		`"chargeTarget": false, "routeCap": 7`:  {7, 7, 13},
		`"chargeTarget": true, "routeCap": 100`: {12, 40, 45},
	} {
		n := star(t, building)
		tree, err := n.Connect(t.Context(), cities(t, n, "a", "b", "c", "b"), solver.Options{})
		require.NoError(t, err)
		assert.Equal(t, want, [3]int64{cost(t, n, "a", "b"), cost(t, n, "a", "c"), tree.Cost}, building)
		assert.Zero(t, cost(t, n, "c", "c"), building)
	}
}

func TestRoutesTreesAndTablesAgree(t *testing.T) {
	for _, n := range []*route.Network{
		builtin(t, "germany"), builtin(t, "bremen"), builtin(t, "manhattan"), builtin(t, "australia"), builtin(t, "uk-ireland"),
		star(t, `"chargeTarget": true, "routeCap": 20`),
	} {
		table, err := n.Table(t.Context())
		require.NoError(t, err)
		for from := 0; from < len(table.Cities); from += 1 + len(table.Cities)/6 {
			for to, want := range table.Costs[from] {
				path, pathErr := n.Route(from, to)
				tree, treeErr := n.Connect(t.Context(), []int{from, to}, solver.Options{})
				if want == route.NoRoute {
					require.ErrorIs(t, pathErr, route.ErrNoRoute)
					require.ErrorIs(t, treeErr, route.ErrNoRoute)
					continue
				}
				for _, plan := range []route.Plan{path, tree} {
					var sum int64
					for i, leg := range plan.Legs {
						sum += leg.Cost
						require.Equal(t, plan.Cities()[i], leg.From)
					}
					require.Equal(t, [2]int64{want, want}, [2]int64{plan.Cost, sum}, "%s %d %d", n.Map.ID, from, to)
				}
			}
		}
	}
}

func TestZone(t *testing.T) {
	n := star(t, `"chargeTarget": false`, "the rim")
	assert.Equal(t, int64(50), cost(t, n, "a", "b"))
	_, err := n.Cities("hub")
	require.EqualError(t, err, "hub is outside the zone; add its region, core")
	_, err = n.Route(0, 2)
	require.EqualError(t, err, "no route joins a and c within the zone")
	table, err := n.Table(t.Context())
	require.NoError(t, err)
	assert.Equal(t, [][]string{
		{"from", "a", "b", "c", "-isle"}, {"a", "0", "50", "", ""}, {"b", "50", "0", "", ""}, {"c", "", "", "0", ""}, {"-isle", "", "", "", "0"},
	}, n.TableRows(table))
	assert.Regexp(t, `2 +Twin +50 +0 +- +-\n`, boardtext.Costs(n, table, false))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = n.Table(ctx)
	require.ErrorIs(t, err, context.Canceled)
}

func TestCappedLegsAreMarked(t *testing.T) {
	n := star(t, `"chargeTarget": true, "routeCap": 20`)
	plan, err := n.Connect(t.Context(), cities(t, n, "a", "b", "-isle"), solver.Options{})
	require.NoError(t, err)
	assert.Equal(t, []route.Leg{
		{From: 0, To: 3, Cost: 7, Entry: 4}, {From: 3, To: 1, Cost: 5, Entry: 2}, {From: 0, To: 4, Cost: 20, Capped: true},
	}, plan.Legs)
	assert.Regexp(t, `Köln +hub +7 +4 of it to enter\n.*\nKöln +Lonely Island +20 +the map's cap`, boardtext.Plan(n, plan, false))
}

func TestNames(t *testing.T) {
	n := star(t, "")
	assert.Equal(t, []int{0, 0, 0, 4, 3}, cities(t, n, "a", " köln", "KOLN", "lonely-island", "HUB"))
	for word, want := range map[string]string{
		"twin":         `"twin" names more than one city; use b or c`,
		"hubb":         `star has no city "hubb"; did you mean hub?`,
		"lonely":       `star has no city "lonely"; did you mean -isle?`,
		"Lonly Island": `star has no city "Lonly Island"; did you mean -isle?`,
		"elsewhere":    `star has no city "elsewhere"; it has a, b, c, hub and -isle`,
	} {
		_, err := n.Cities(word)
		require.EqualError(t, err, want)
	}
}
