package importer

import (
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
)

func TestEveryLayoutReadsItsFixture(t *testing.T) {
	layoutOf := func(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
	fixtures := samples(t, "layouts")
	var names []string
	for _, f := range fixtures {
		names = append(names, layoutOf(f.Name))
	}
	assert.ElementsMatch(t, Layouts(), names)
	testCases(t, fixtures, func(t *testing.T, result Result) {
		require.Len(t, result.Layouts, 1)
		assert.Contains(t, result.Layouts[0].Layouts, layoutOf(result.Layouts[0].File))
	})
}

func TestTwoLayoutsThatFitAreAQuestion(t *testing.T) {
	const rows = "1 2 3 4 5\n2 3 4\n3 4 5\n4 5 6\n5 6 7 8 9\n6 7 8\n"
	asked := importText(Options{}, "a.txt", rows)
	require.Equal(t, []string{"import-ambiguous"}, testkit.Rules(asked.Diagnostics))
	for layout, want := range map[string]string{"numbered-neighbours": "1 2 3, 1 4 5,", "numbered-costs-first": "1 3 2, 1 5 4,"} {
		assert.Contains(t, asked.Diagnostics[0].Hint, "--layout "+layout)
		assert.Contains(t, linksOf(parsed(t, importText(Options{Layout: layout}, "a.txt", rows))), want)
	}
}

func TestAChosenLayoutWinsOrIsRefused(t *testing.T) {
	const rows = "New Ash,1\nOld Elm,1\nBig Fir,2\nLow Oak,2\n"
	chosen := importText(Options{Layout: "city-rows"}, "a.csv", rows)
	assert.Equal(t, "big-fir 2, low-oak 2, new-ash 1, old-elm 1", citiesOf(parsed(t, chosen)))
	assert.Contains(t, account(t, importText(Options{Layout: "matrix"}, "a.csv", rows)), `refused;; error: nothing here fits the layout "matrix"`)
}
