package levelfiles

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/level/generate"
	"github.com/gridwright/gridwright/levels"
)

func TestSaveReplacesNothingUnasked(t *testing.T) {
	dir := t.TempDir()
	generated, err := generate.Run(t.Context(), generate.Request{
		Size: generate.Size{Width: 6, Height: 6}, Buildings: 3, Count: 2,
		Terrain: generate.Mixed, Seed: 1, Margin: levels.DefaultMargin, Prefix: "x", First: 1, Jobs: 2,
	})
	require.NoError(t, err)
	made := generate.Request{}.Files(generated)
	mine := Path(dir, made[1].ID)
	require.NoError(t, os.WriteFile(mine, []byte("mine"), 0o644))
	require.ErrorContains(t, Save(t.Context(), dir, made, false), "would replace 1 file")
	assert.NoFileExists(t, Path(dir, made[0].ID))

	require.NoError(t, Save(t.Context(), dir, made, true))
	saved, err := os.ReadFile(mine)
	require.NoError(t, err)
	want, err := made[1].Marshal()
	require.NoError(t, err)
	assert.Equal(t, want, saved)
	assert.NoError(t, Save(t.Context(), dir, made, false), "the same files again are no clash")
	assert.ErrorContains(t, Save(t.Context(), filepath.Join(mine, "sub"), made, false), "cannot make the folder")
}
