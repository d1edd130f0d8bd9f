package importer

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
)

func importPaths(t *testing.T, paths ...string) Result {
	var files []File
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		files = append(files, File{path, data})
	}
	return Import(files, Options{})
}

// The index counts names as written, and the first cost of a repeated pair.
func TestThirdPartyBoardsHaveTheCountsOfTheirIndex(t *testing.T) {
	index, err := os.Open(testkit.Shared(t, "imports", "index.csv"))
	require.NoError(t, err)
	defer index.Close()
	rows, err := csv.NewReader(index).ReadAll()
	require.NoError(t, err)
	for _, row := range slices.DeleteFunc(rows[1:], func(row []string) bool { return row[7] == "" }) {
		root := parsed(t, importPaths(t, testkit.Shared(t, "imports", row[0])))
		pairs, total := map[string]bool{}, 0.0
		for _, c := range root.Get("connections").List() {
			if pair := c.Get("from").Str() + " " + c.Get("to").Str(); !pairs[pair] {
				cost, _ := c.Get("cost").Float()
				pairs[pair], total = true, total+cost
			}
		}
		assert.Equal(t, strings.Join(row[6:9], " "), fmt.Sprintf("%d %d %.5g", len(root.Get("cities").Items), len(pairs), total), row[0])
	}
}

func TestEveryBoardOfTheFactsImportsWithoutAWarning(t *testing.T) {
	tables, err := filepath.Glob(filepath.Join(testkit.Shared(t, "facts", "boards"), "*.cities.csv"))
	require.NoError(t, err)
	require.NotEmpty(t, tables)
	for _, cities := range tables {
		links := strings.Replace(cities, ".cities.", ".connections.", 1)
		result := importPaths(t, cities, links)
		requireNoWarnings(t, result, "import-apart") // some boards have small islands
		assert.Empty(t, parsed(t, result).Document().Check())
		alone := importPaths(t, links)
		requireNoWarnings(t, alone, "import-apart")
		assert.Equal(t, linksOf(parsed(t, result)), linksOf(parsed(t, alone)))
	}
}
