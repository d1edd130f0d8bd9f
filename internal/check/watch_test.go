package check

import (
	"context"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
)

// watching returns a function that waits for a run to give some rules, and then its number of files.
func watching(t *testing.T, paths ...string) (await func(want ...string)) {
	ctx, cancel := context.WithCancel(t.Context())
	memory, seen, stopped := &Memory{}, make(chan []string, 100), make(chan error)
	o := Options{Memory: memory}
	o.Validate.Loader.Read = memory.Read
	go func() {
		stopped <- o.Watch(ctx, paths, memory, func(ctx context.Context) {
			refs, _ := o.Find(paths)
			if outcome, err := Files(ctx, refs, o); err == nil {
				seen <- append(testkit.Rules(diagnostics(outcome)), fmt.Sprint(len(outcome)))
			}
		})
	}()
	t.Cleanup(func() {
		cancel()
		assert.ErrorIs(t, <-stopped, context.Canceled)
	})
	return func(want ...string) {
		t.Helper()
		for got := []string(nil); !slices.Equal(got, want); {
			select {
			case got = <-seen:
			case <-time.After(time.Minute):
				t.Fatalf("waited for %v, and last saw %v", want, got)
			}
		}
	}
}

func TestWatchFollowsEditsNewFoldersAndExtendedFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "content/a.json", "level", ford+"7")
	write(t, "elsewhere/old.json", "map", `"extends": "usa"`)
	await := watching(t, "content")
	await("1")
	write(t, "content/.draft.json", "level", ford+"5")
	require.NoError(t, os.Rename("content/.draft.json", "content/a.json"))
	await("invalid-value", "budget-too-low", "1")
	write(t, "content/a.json", "level", ford+"7")
	write(t, "content/new/b.json", "map", `"extends": "../../elsewhere/old.json"`)
	await("2")
	write(t, "elsewhere/old.json", "map", `"extends": "usa", "rules": {"fuels": {"oil": {"tokens": 1}}}`)
	await("too-few-tokens", "2")
	write(t, "elsewhere/plain", "map", `"extends": "usa"`)
	write(t, "content/new/b.json", "map", `"extends": "../../elsewhere/plain"`)
	await("2")
	write(t, "elsewhere/plain", "map", `"extends": "usa", "rules": {"fuels": {"oil": {"tokens": 1}}}`)
	await("too-few-tokens", "2")
	require.NoError(t, os.RemoveAll("content/new"))
	await("1")
}

func TestWatchFollowsTheTargetsOfLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "elsewhere/a.json", "level", ford+"7")
	write(t, "elsewhere/old.json", "map", `"extends": "usa"`)
	write(t, "content/b.json", "map", `"extends": "../old.json"`)
	if os.Symlink("../elsewhere/a.json", "content/a.json") != nil {
		t.Skip("this system makes no symbolic links")
	}
	require.NoError(t, os.Symlink("elsewhere/old.json", "old.json"))
	await := watching(t, "content")
	await("2")
	write(t, "elsewhere/a.json", "level", ford+"5")
	await("budget-too-low", "2")
	write(t, "elsewhere/old.json", "map", `"extends": "usa", "rules": {"fuels": {"oil": {"tokens": 1}}}`)
	await("budget-too-low", "too-few-tokens", "2")
}

func TestWatchSeesAFolderWithADotMoveOut(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "content/a.json", "map", `"extends": "usa"`)
	write(t, "content/v1.2/b.json", "level", ford+"5")
	await := watching(t, "content")
	await("budget-too-low", "2")
	require.NoError(t, os.Rename("content/v1.2", "gone"))
	await("1")
}

func TestWatchOutlivesTheFolderOfItsFile(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "top/content/a.json", "level", ford+"7")
	await := watching(t, "top/content/a.json")
	await("1")
	require.NoError(t, os.Rename("top", "away"))
	await("unreadable", "1")
	require.NoError(t, os.Rename("away", "top"))
	await("1")
	write(t, "top/content/a.json", "level", ford+"5")
	await("budget-too-low", "1")
}
