package gridwright_test

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/schema"
)

func TestReportedSlipsInRules(t *testing.T) {
	dir := testkit.Shared(t, "mistakes/rules")
	table, err := os.ReadFile(filepath.Join(dir, "expected.csv"))
	require.NoError(t, err)
	rows, err := csv.NewReader(strings.NewReader(string(table))).ReadAll()
	require.NoError(t, err)
	for _, row := range rows[1:] {
		report, err := gridwright.Check(t.Context(), gridwright.Options{Seed: 1, Games: new(20)}, filepath.Join(dir, row[0]))
		assert.NoError(t, err, row[0])
		has := func(test func(schema.Diagnostic) bool) bool { return slices.ContainsFunc(report.Diagnostics, test) }
		switch row[1] {
		case "warning":
			assert.True(t, has(func(d schema.Diagnostic) bool {
				return d.Severity == schema.Warning && strings.Contains(d.Message+d.Hint, row[2])
			}), row[0])
		case "not-idle":
			assert.False(t, has(func(d schema.Diagnostic) bool { return d.Rule == "idle-rule" && d.Severity != schema.Note }), row[0])
		}
	}
}
