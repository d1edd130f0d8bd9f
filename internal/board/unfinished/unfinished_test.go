package unfinished_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridwright/gridwright/internal/board/unfinished"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/maps"
)

func TestDescription(t *testing.T) {
	const placed = `, "x": 1, "y": 2`
	for _, c := range []struct{ before, place, after string }{
		{"A draft. It still needs regions and positions.", placed, ""},
		{"A draft. It still needs regions and positions.", "", "A draft. It still needs positions."},
		{`A draft. It still needs a region for "St. Ives". By the sea.`, placed, "By the sea."},
		{"A draft of my home town.", placed, "A draft of my home town."},
	} {
		m, _ := maps.Decode(testkit.Parse(t, fmt.Sprintf(`{"kind": "map", "version": 1, "id": "m", "description": %q,
			"regions": [{"id": "r"}], "connections": [{"from": "a", "to": "b", "cost": 1}],
			"cities": [{"id": "a", "region": "r", "x": 0, "y": 0}, {"id": "b", "region": "r"%s}]}`, c.before, c.place)))
		assert.Equal(t, c.after, unfinished.Description(m), c.before)
	}
}
