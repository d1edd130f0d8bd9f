package check

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
)

// write makes a file of some kind that has these keys after its header.
func write(tb testing.TB, path, kind, body string) {
	tb.Helper()
	id := filepath.Base(path[:len(path)-len(".json")])
	require.NoError(tb, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(tb, os.WriteFile(path, fmt.Appendf(nil, "{\"kind\": %q, \"version\": 1, \"id\": %q,\n%s}", kind, id, body), 0o644))
}

const ford = `"grid": ["P..~.B", ".#.~..", "...~.B"], "budget": `

// writeLevels makes different levels, each with no wire to spare.
func writeLevels(tb testing.TB, count int) []string {
	tb.Helper()
	dir := tb.TempDir()
	for i := range count {
		ground := []byte(fmt.Sprintf("%016b", i))
		for j, bit := range ground {
			ground[j] = ".~"[bit-'0']
		}
		write(tb, filepath.Join(dir, fmt.Sprintf("l%05d.json", i)), "level", fmt.Sprintf(`"grid": ["P...B###########", "####B###########", "%s"], "budget": 3`, ground))
	}
	refs, err := Options{}.Find([]string{dir})
	require.NoError(tb, err)
	return refs
}

func files(tb testing.TB, refs []string, o Options) []File {
	tb.Helper()
	outcome, err := Files(tb.Context(), refs, o)
	require.NoError(tb, err)
	return outcome
}

func diagnostics(files []File) (all []schema.Diagnostic) {
	for _, f := range files {
		all = append(all, f.Diagnostics...)
	}
	return all
}

func TestOutcomeIsTheSameForAnyJobsAndShards(t *testing.T) {
	refs := writeLevels(t, 60)
	copied, err := os.ReadFile(refs[0])
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(refs[31], copied, 0o644))
	whole := files(t, refs, Options{Jobs: 1})
	assert.Equal(t, []string{"duplicate-id", "duplicate-level", "no-spare-wire"}, testkit.Rules(whole[31].Diagnostics))
	assert.Equal(t, whole, files(t, refs, Options{Jobs: 7}))

	var parts []schema.Diagnostic
	for i := range 4 {
		shard := files(t, refs, Options{Jobs: 2, Shard: i + 1, Shards: 4})
		assert.Len(t, shard, 15)
		parts = append(parts, diagnostics(shard)...)
	}
	assert.Equal(t, diagnostics(whole), schema.Sort(parts))
}

func TestBadFilesDoNotStopTheRest(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "broken.json", "level", `"grid": [`)
	write(t, "low.json", "level", ford+"5")
	outcome := files(t, []string{"broken.json", "gone.json", "low.json"}, Options{Jobs: 2})
	assert.Equal(t, []string{"syntax", "unreadable", "budget-too-low"}, testkit.Rules(diagnostics(outcome)))
}

func TestFaultOfAnExtendedFileIsGivenOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.json", "map", `"extends": "usa", "connections": [{"from": "miami", "to": "tampa", "cost": 40}]`)
	write(t, "b.json", "map", `"extends": "a.json"`)
	assert.Equal(t, []string{"odd-cost"}, testkit.Rules(diagnostics(files(t, []string{"a.json", "b.json"}, Options{}))))
	assert.Equal(t, []string{"odd-cost"}, testkit.Rules(diagnostics(files(t, []string{"b.json"}, Options{}))))
}

func TestTreeThatDoesNotClearTheLevelIsReported(t *testing.T) {
	l, _ := levels.Decode(testkit.Parse(t, `{"kind": "level", "version": 1, "id": "a", "grid": ["P..B"]}`))
	wires := []levels.Cell{{Row: 0, Col: 1}, {Row: 0, Col: 2}}
	assert.Empty(t, verify(l, levels.Solution{Minimum: 2, Wires: wires}))
	assert.Equal(t, []string{"broken-invariant"}, testkit.Rules(verify(l, levels.Solution{Minimum: 1, Wires: wires[:1]})))
}

func TestGamesThatCannotStartAreReported(t *testing.T) {
	o := Options{Play: true, Games: sim.Config{Games: 1, Bots: []string{"nobody"}}}
	assert.Equal(t, []string{"broken-invariant"}, testkit.Rules(diagnostics(files(t, []string{"usa"}, o))))
}

func TestWorkStaysCloseBehindAndStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var started atomic.Int64
	var used []int
	inOrder(ctx, 100_000, 3, func(i int) int { started.Add(1); return i }, func(i, result int) {
		require.Equal(t, i, result)
		require.Less(t, started.Load(), int64(i+40))
		used = append(used, i)
		if i == 500 {
			cancel()
		}
	})
	assert.Len(t, used, 501)
	assert.True(t, slices.IsSorted(used))
}

func TestMemorySparesUnchangedFiles(t *testing.T) {
	var memory Memory
	checks := 0
	for _, budget := range []string{"7", "7", "8", "8"} {
		memory.begin(nil)
		doc := testkit.Parse(t, `{"kind": "level", `+ford+budget+"}")
		assert.Equal(t, budget, memory.recall(t.Context(), doc, func() File { checks++; return File{Name: budget} }).Name)
	}
	assert.Equal(t, 2, checks)
}

// BenchmarkFiles shows that time and memory per file stay level as files are added.
func BenchmarkFiles(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint("levels=", count), func(b *testing.B) {
			refs := writeLevels(b, count)
			var outcome []File
			var before, after runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&before)
			for b.Loop() {
				outcome = files(b, refs, Options{Jobs: runtime.GOMAXPROCS(0)})
			}
			runtime.GC()
			runtime.ReadMemStats(&after)
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*count), "µs/file")
			b.ReportMetric((float64(after.HeapAlloc)-float64(before.HeapAlloc))/float64(len(outcome)), "kept-B/file")
		})
	}
}
