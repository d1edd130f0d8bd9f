package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALineBreakInAFileNameStaysWithinItsMessage(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a name cannot hold one there")
	}
	dir := t.TempDir()
	for _, name := range []string{"a\nforged.json", "b\nforged.json"} {
		level := `{"kind": "level", "version": 1, "id": "x", "grid": ["P..B"]}`
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(level), 0o444))
	}
	var stderr bytes.Buffer
	assert.Equal(t, exitUsage, run(t.Context(), []string{"budget", "--write", dir}, io.Discard, &stderr))
	assert.NotContains(t, stderr.String(), "\nforged")
	assert.Equal(t, 2, strings.Count(stderr.String(), "read-only\n"), "each file has its line")
}

func TestNoControlCharacterOfATitleReachesAPage(t *testing.T) {
	for _, ref := range []string{"usa", "first-light"} {
		path := filepath.Join(t.TempDir(), "page.html")
		args := []string{"render", ref, "--title", "a\x1b[31m\u009bb", "-o", path}
		require.Equal(t, exitFine, run(t.Context(), args, io.Discard, io.Discard))
		page, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.False(t, bytes.ContainsAny(page, "\x1b\u009b"), ref)
	}
}
