package gridwright_test

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/grids"
)

func folder(t *testing.T, texts map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range texts {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
	return dir
}

// failing returns the rules of the diagnostics that an error carries.
func failing(_ any, err error) []string {
	invalid, _ := errors.AsType[gridwright.Invalid](err)
	return testkit.Rules(invalid)
}

const tightFord = `{"kind": "level", "version": 1, "id": "ford", "grid": ["P..~.B", ".#.~..", "...~.B"], "budget": 6}`

func TestEveryCallOnAMapRefusesAMisspeltKey(t *testing.T) {
	o, want := gridwright.Options{ReadFile: files.ReadFile}, []string{"unknown-key"}
	assert.Equal(t, want, failing(gridwright.LoadMap(t.Context(), o, "rich.json")))
	assert.Equal(t, want, failing(gridwright.Validate(t.Context(), o, "rich.json")))
	assert.Equal(t, want, failing(gridwright.Check(t.Context(), o, "rich.json")))
	assert.Equal(t, want, failing(gridwright.Simulate(t.Context(), o, "rich.json")))
}

func TestWhatIsMissingOrOfAnotherKindIsNamed(t *testing.T) {
	var o gridwright.Options
	_, err := gridwright.LoadMap(t.Context(), o, "germny")
	require.ErrorContains(t, err, `did you mean the built-in "germany"?`)
	_, err = gridwright.Simulate(t.Context(), o, "first-light")
	require.ErrorContains(t, err, "is of kind level")
	_, err = gridwright.LoadLevels(o)
	require.EqualError(t, err, "there are no levels, since no path was given")
	assert.Equal(t, []string{"unreadable"}, failing(gridwright.Validate(t.Context(), o, "atlantis", "first-light")))
}

func TestAWarningFailsOnlyAStrictCall(t *testing.T) {
	dir := folder(t, map[string]string{"ford.json": tightFord})
	report, err := gridwright.Validate(t.Context(), gridwright.Options{}, dir)
	require.NoError(t, err)
	assert.Equal(t, []string{"no-spare-wire"}, testkit.Rules(report.Diagnostics))
	_, err = gridwright.Validate(t.Context(), gridwright.Options{Strict: true}, dir)
	assert.ErrorContains(t, err, "[no-spare-wire]")
}

func TestAnUnprovenMinimumFailsCheckAndProveButNotValidate(t *testing.T) {
	data, err := grids.Random(rand.New(rand.NewPCG(1, 1)), 70, 70, 60).Marshal()
	require.NoError(t, err)
	dir, o := folder(t, map[string]string{"large.json": string(data)}), gridwright.Options{Timeout: time.Nanosecond}
	_, err = gridwright.Validate(t.Context(), o, dir)
	require.NoError(t, err)
	assert.Equal(t, []string{"unproven-minimum"}, failing(gridwright.Check(t.Context(), o, dir)))
	assert.Equal(t, []string{"unproven-minimum"}, failing(gridwright.Prove(t.Context(), o, dir)))
}

func TestOptionsThatMakeNoSenseAreNotBlamedOnTheContent(t *testing.T) {
	for _, o := range []gridwright.Options{
		{Jobs: -1}, {Games: new(-1)}, {Margin: new(-1)}, {Timeout: -1}, {MaxMemory: -1},
		{Shard: 1}, {Shards: 2}, {Shard: 3, Shards: 2}, {Analyze: "often"}, {Bots: []string{"nobody"}},
	} {
		_, checked := gridwright.Check(t.Context(), o, "usa")
		_, proved := gridwright.Prove(t.Context(), o, "first-light")
		_, simulated := gridwright.Simulate(t.Context(), o, "usa")
		for _, err := range []error{checked, proved, simulated} {
			require.Error(t, err, "%+v", o)
			assert.Empty(t, failing(nil, err), "%+v", o)
		}
	}
}

func TestACancelledCallSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var o gridwright.Options
	_, loaded := gridwright.LoadMap(ctx, o, "usa")
	_, checked := gridwright.Check(ctx, o, "usa")
	_, proved := gridwright.Prove(ctx, o, "first-light")
	for _, err := range []error{loaded, checked, proved} {
		assert.ErrorIs(t, err, context.Canceled)
	}
}

func TestReadFileReplacesTheDiskAndIsAskedOnceForEachFile(t *testing.T) {
	t.Chdir(folder(t, map[string]string{"pack/ford.json": tightFord}))
	texts := map[string]string{
		"heir.json": `{"kind": "map", "version": 1, "id": "heir", "extends": "base.json"}`,
		"base.json": `{"kind": "map", "version": 1, "id": "base", "extends": "usa"}`,
		"more.json": `{"kind": "expansion", "version": 1, "id": "more", "rules": {"limits": {"money": 77}}}`,
	}
	reads := map[string]int{}
	o := gridwright.Options{With: []string{"more.json"}, Games: new(1), Players: 3, Jobs: 1}
	o.ReadFile = func(path string) ([]byte, error) {
		if texts[path] == "" {
			return nil, fs.ErrNotExist
		}
		reads[path]++
		return []byte(texts[path]), nil
	}
	_, err := gridwright.Simulate(t.Context(), o, "heir.json")
	require.NoError(t, err)
	assert.Equal(t, map[string]int{"heir.json": 1, "base.json": 1, "more.json": 1}, reads, "each decoding reads the parent")
	assert.Equal(t, []string{"unreadable", "unreadable"}, failing(gridwright.Validate(t.Context(), o, "pack", "pack/ford.json")))
}

func TestProgressReachesItsTotal(t *testing.T) {
	var left int
	o := gridwright.Options{Games: new(3), Jobs: 1, Progress: func(done, total int) { left = total - done }}
	for name, call := range map[string]func(){
		"check":    func() { _, _ = gridwright.Check(t.Context(), o, "usa", "first-light") },
		"prove":    func() { _, _ = gridwright.Prove(t.Context(), o, "first-light") },
		"simulate": func() { _, _ = gridwright.Simulate(t.Context(), o, "usa") },
	} {
		left = -1
		call()
		assert.Zero(t, left, name)
	}
}
