package levelfiles

import (
	"context"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gridwright/gridwright/engine/puzzle"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/level/leveltext"
	"github.com/gridwright/gridwright/internal/testkit/grids"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

const ford = "// Süd\r\n{\"kind\":\"level\", \"version\":1, \"id\":\"ford\",\r\n\t\"budget\" :  99 /* was 8 */,\r\n\t\"grid\":[\"P..~.B\",\".#.~..\",\"...~.B\",],}"

func save(t *testing.T, source string) string {
	path := filepath.Join(t.TempDir(), "level.json")
	require.NoError(t, os.WriteFile(path, []byte(source), 0o644))
	return path
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func writing() Batch {
	return Batch{Options: budget.Options{Margin: levels.DefaultMargin, Solver: solver.Options{Jobs: 2}}, Write: true}
}

func TestWriteChangesNoOtherByte(t *testing.T) {
	utf16 := func(s string) string {
		encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		require.NoError(t, err)
		return encoded
	}
	for name, encode := range map[string]func(string) string{
		"UTF-8": strings.Clone, "UTF-16": utf16,
		"with a mark":  func(s string) string { return "\ufeff" + s },
		"Windows-1252": strings.NewReplacer("ü", "\xfc").Replace,
	} {
		path := save(t, encode(ford))
		for _, changed := range []bool{true, false} {
			o := writing().Run(t.Context(), []content.LevelRef{{Ref: path}})
			require.NoError(t, o.Trouble, name)
			assert.Equal(t, changed, o.Levels[0].Written, name)
			assert.Equal(t, encode(strings.Replace(ford, "99", "7", 1)), read(t, path), name)
		}
	}
}

func TestWriteKeepsEditsMadeDuringTheProof(t *testing.T) {
	path := save(t, ford)
	l, err := content.Level(path)
	require.NoError(t, err)

	require.NoError(t, os.WriteFile(path, []byte("// later\n"+ford), 0o644))
	_, err = write(l, 7)
	require.NoError(t, err)
	assert.Equal(t, "// later\n"+strings.Replace(ford, "99", "7", 1), read(t, path))

	redrawn := strings.Replace(ford, "P..", "P#.", 1)
	require.NoError(t, os.WriteFile(path, []byte(redrawn), 0o644))
	_, err = write(l, 7)
	assert.ErrorContains(t, err, "changed during the proof")
	assert.Equal(t, redrawn, read(t, path))
}

func TestWriteRefusesABudgetThatNoFileMayHold(t *testing.T) {
	path := save(t, ford)
	l, err := content.Level(path)
	require.NoError(t, err)
	_, err = write(l, 100_000_001)
	assert.ErrorContains(t, err, "use a smaller --margin")
	assert.Equal(t, ford, read(t, path))
}

func TestUnprovenIsSaidAndNotWritten(t *testing.T) {
	data, err := grids.Random(rand.New(rand.NewPCG(1, 1)), 70, 70, 60).Marshal()
	require.NoError(t, err)
	path := save(t, string(data))
	batch := writing()
	batch.Timeout = time.Nanosecond

	o := batch.Run(t.Context(), []content.LevelRef{{Ref: path}})
	r := o.Levels[0]
	assert.False(t, o.Levels[0].Proven)
	assert.Less(t, r.Lower, r.Minimum)
	assert.NoError(t, puzzle.Verify(r.Level, r.Solution), "the best tree found is a real one")
	assert.Nil(t, r.Difficulty)
	assert.Nil(t, r.Unique)
	assert.Contains(t, leveltext.Report(r, false), "not proven")
	assert.Contains(t, leveltext.Table(o.Levels, false), "not proven")
	assert.Equal(t, string(data), read(t, path))

	batch.Unproven = true
	assert.False(t, batch.Run(t.Context(), []content.LevelRef{{Ref: path}}).Levels[0].Proven)
	assert.Contains(t, read(t, path), `"budget"`)
}

func TestNothingStartsAfterAnInterruption(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	path := save(t, ford)
	assert.Empty(t, writing().Run(ended, []content.LevelRef{{Ref: path}}).Levels)
	assert.Equal(t, ford, read(t, path))
}
