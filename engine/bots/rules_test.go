package bots_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The rules as written know nothing of cards in play, and a printed price nothing of surcharges.
func TestPlayersAskTheEngineForEveryFigure(t *testing.T) {
	for _, pattern := range []string{"*.go", "../robots/*.go"} {
		files, _ := filepath.Glob(pattern)
		require.NotEmpty(t, files)
		for _, file := range files {
			source, err := os.ReadFile(file)
			require.NoError(t, err)
			for _, call := range []string{".Rules()", ".HousePrice(", ".NearestHouses("} {
				calls := strings.Contains(string(source), call) && !strings.HasSuffix(file, "_test.go")
				assert.False(t, calls, "%s calls %s; use a query of the engine's State", file, call)
			}
		}
	}
}
