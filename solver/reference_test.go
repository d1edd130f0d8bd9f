package solver_test

import (
	"encoding/csv"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/files/foreign"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

// reference is a problem of the reference data, with what is known of it.
type reference struct {
	name, path   string
	isLevel      bool
	lower, upper int64
	// peer is the seconds that another solver took, or 0 if it failed.
	peer float64
}

func references(tb testing.TB, set string) []reference {
	tb.Helper()
	file, err := os.Open(testkit.Shared(tb, set, "answers.csv"))
	require.NoError(tb, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(tb, err)
	var all []reference
	for _, row := range rows[1:] {
		cell := map[string]float64{}
		for i, heading := range rows[0] {
			cell[heading], _ = strconv.ParseFloat(row[i], 64) // words and blanks count as 0
		}
		r := reference{name: row[0], isLevel: strings.HasPrefix(set, "levels"), peer: cell["peer_seconds"]}
		if r.isLevel {
			r.path, r.lower, r.upper = testkit.Shared(tb, set, r.name+".json"), int64(cell["lower"]), int64(cell["upper"])
		} else {
			file := r.name + ".gr"
			if set == "pace/track2" {
				file = r.name + ".gz"
			}
			r.path, r.lower, r.upper = testkit.Shared(tb, set, file), int64(cell["optimum"]), int64(cell["optimum"])
		}
		all = append(all, r)
	}
	return all
}

func (r reference) load(tb testing.TB) (*solver.Graph, []int) {
	tb.Helper()
	if !r.isLevel {
		problem, err := foreign.Steiner(tb.Context(), r.path, nil)
		require.NoError(tb, err)
		return problem.Graph, problem.Terminals
	}
	level, err := content.Level(r.path)
	require.NoError(tb, err)
	return levelGraph(level)
}

func levelGraph(l *levels.Level) (*solver.Graph, []int) {
	width := l.Width
	g := solver.NewGraph(width * l.Height)
	open := make([]bool, width*l.Height)
	for v := range open {
		cost := l.Cost(l.CellAt(v))
		open[v] = l.At(l.CellAt(v)) != '#'
		if !open[v] {
			continue
		}
		g.SetNodeCost(v, int64(cost))
		if v%width > 0 && open[v-1] {
			g.AddEdge(v-1, v, 0)
		}
		if v >= width && open[v-width] {
			g.AddEdge(v-width, v, 0)
		}
	}
	terminals := []int{l.Index(l.Plant)}
	for _, b := range l.Buildings {
		terminals = append(terminals, l.Index(b))
	}
	return g, terminals
}

// agree demands that an answer's bounds overlap the known ones.
func (r reference) agree(tb testing.TB, lower, cost int64) {
	tb.Helper()
	require.LessOrEqual(tb, lower, r.upper, r.name)
	require.GreaterOrEqual(tb, cost, r.lower, r.name)
}

// The benchmarks check the harder problems.
func TestKnownMinimums(t *testing.T) {
	seconds := 0.4
	if testing.Short() {
		seconds = 0.01
	}
	for _, r := range append(references(t, "levels"), references(t, "pace")...) {
		if r.peer > 0 && r.peer < seconds {
			g, terminals := r.load(t)
			tree, err := solver.Steiner(t.Context(), g, terminals, solver.Options{})
			require.NoError(t, err)
			require.True(t, tree.Proven, r.name)
			r.agree(t, tree.Lower, tree.Cost)
		}
	}
}
