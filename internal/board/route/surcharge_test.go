package route_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/route"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/solver"
)

func TestEveryRouteCostsWhatAGameCharges(t *testing.T) {
	const prices = `{"prices": {"toll": {"of": "route", "add": {"byStep": [5, 7, 9]}, "cities": {"not": {"price": 10}}},
		"fee": {"of": "route", "add": 2}, "aid": {"of": "route", "add": -8, "min": 3, "if": {"step": 2}}}}`
	for _, id := range []string{"germany", "bremen", "australia", "manhattan"} {
		board := gametest.Extending(t, id, prices)
		n, err := route.New(gametest.Variant(t, board), 4, nil)
		require.NoError(t, err)
		for step := 1; step <= 3; step++ {
			n.Suppose(step, engine.None)
			table, err := n.Table(t.Context())
			require.NoError(t, err)
			setup := engine.Setup{Zone: &maps.Zone{Cities: table.Cities}, Position: &engine.Position{Step: step}}
			game, err := gametest.Compile(t, board, 4).NewGame(setup)
			require.NoError(t, err)
			for from, row := range table.Costs {
				for to, cost := range row {
					require.EqualValues(t, game.RoutePrice(0, from, to), cost, "%s, Step %d, %d to %d", id, step, from, to)
				}
			}
			path, err := n.Route(0, 5)
			require.NoError(t, err)
			tree, err := n.Connect(t.Context(), []int{0, 5}, solver.Options{})
			require.NoError(t, err)
			assert.Equal(t, [2]int64{table.Costs[0][5], table.Costs[0][5]}, [2]int64{path.Cost, tree.Cost}, id)
			assert.True(t, tree.Proven, id)
		}
	}
}

func TestATreePaysTheSurchargeOfEachCityThatItJoins(t *testing.T) {
	tree := func(price string) route.Plan {
		n := star(t, `"chargeTarget": false}, "prices": {"p": {"of": "route", `+price+`}`)
		plan, err := n.Connect(t.Context(), cities(t, n, "a", "b", "c"), solver.Options{})
		require.NoError(t, err)
		return plan
	}
	// The connections cost 13: 10 from a through the hub to one city, and 3 on to the other.
	for price, want := range map[string][2]int64{ // the cost, and its lower bound
		`"add": 5`:                              {23, 23},
		`"add": 5, "cities": ["a", "b", "hub"]`: {18, 18},
		`"add": -2`:                             {9, 9},
		`"add": -4, "min": 1`:                   {7, 5},
	} {
		plan := tree(price)
		assert.Equal(t, want, [2]int64{plan.Cost, plan.Lower}, price)
		assert.Equal(t, want[0] == want[1], plan.Proven, price)
	}
}
