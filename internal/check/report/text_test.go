package report_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridwright/gridwright/internal/check/report"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/schema"
)

func TestTextUnderlinesThePlace(t *testing.T) {
	root := testkit.Parse(t, "[\n\t\"東京\", \"to\",\n1]").Root
	d := root.At(1).Errorf("r", "bad \x1b").WithHint("fix it").WithRelated(root.At(2), "see")
	assert.Equal(t, `test.json:2:8: error: bad ␛ [r]
    2 |  "東京", "to",
      |          ^^^^
  test.json:3:1: see
    3 | 1]
      | ^
  hint: fix it

`, report.Text([]schema.Diagnostic{d}, false))
	assert.Equal(t, "1 error and 2 notes", report.Summary([]schema.Diagnostic{d.As(schema.Note), d, d.As(schema.Note)}))
}

func TestTextShowsOnlyPartOfALongLine(t *testing.T) {
	filler := strings.Repeat("0,", 5000)
	d := testkit.Parse(t, "["+filler+"true,"+filler+"0]").Root.At(5000).Errorf("r", "bad")
	lines := strings.Split(report.Text([]schema.Diagnostic{d}, false), "\n")
	assert.Less(t, len(lines[1]), 170)
	assert.Equal(t, "true", string([]rune(lines[1])[strings.Index(lines[2], "^"):][:4]))
}
