package difficulty

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit/grids"
)

func TestLazyPricesAreExactUpToTheNearestBuilding(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for try := range 300 {
		l := grids.Random(rng, 24, 20, 2+rng.IntN(40))
		lazy, full, h := newField(l), newField(l), newHabit(try)
		lazy.lazy, lazy.dark = true, slices.Clone(lazy.buildings)
		for sense := int32(farthest); len(lazy.dark) > 0; sense = nearest {
			b := lazy.takeDark(sense, &h)
			for v, exact := range full.reach {
				if exact.price <= lazy.reach[b].price && exact.price != lazy.reach[v].price {
					require.Failf(t, "wrong price", "%v in %v", lazy.cell(int32(v)), l.Rows())
				}
			}
			line := lazy.trace(lazy.reach, b, &h, false)
			lazy.energize(line, lazy.dark)
			full.energize(line, nil)
		}
	}
}

func TestALongCorridorIsPricedAboutOnce(t *testing.T) {
	var rows []string
	for range 25 {
		wall, street := strings.Repeat("#", 99), strings.Repeat("....B", 20)
		rows = append(rows, street, wall+".", street, "."+wall)
	}
	rows[0] = "P" + rows[0][1:]
	l := grids.New(t, rows[:99]...)
	f := newField(l)
	assert.Equal(t, grids.Solve(t, l).Minimum, f.nearestFirst(newHabit(0)))
	assert.Less(t, int(f.clock), 2*l.Width*l.Height, "prices lowered")
}
