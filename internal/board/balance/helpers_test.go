package balance

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
)

type object = map[string]any

func variantOf(tb testing.TB, file object) *maps.Variant {
	tb.Helper()
	source, err := json.Marshal(file)
	require.NoError(tb, err)
	doc := testkit.Parse(tb, string(source))
	require.Empty(tb, doc.Check())
	v, diags := maps.Loader{}.Variant(doc)
	require.NotNil(tb, v, "%v", diags)
	return v
}

// builtin decodes a built-in map afresh, so that a test can change its board.
func builtin(tb testing.TB, id string) *maps.Variant {
	tb.Helper()
	return gametest.Variant(tb, maps.Builtin().Get(id))
}

// wheel is six identical regions of seven cities in a ring, so no region can be better than another.
func wheel() object {
	var regions, cities, links []object
	for r := range 6 {
		city := func(region, i int) string { return fmt.Sprintf("c%d-%d", region%6, i) }
		regions = append(regions, object{"id": fmt.Sprint("r", r)})
		for i := range 7 {
			cities = append(cities, object{"id": city(r, i), "name": city(r, i), "region": fmt.Sprint("r", r)})
		}
		for i := 1; i < 7; i++ {
			links = append(links, object{"from": city(r, 0), "to": city(r, i), "cost": 4 + i}, object{"from": city(r, i), "to": city(r, i%6+1), "cost": 11})
		}
		links = append(links, object{"from": city(r, 2), "to": city(r+1, 6), "cost": 12}, object{"from": city(r, 3), "to": city(r+1, 5), "cost": 14})
	}
	return object{"kind": "map", "version": 1, "id": "wheel", "name": "Wheel", "regions": regions, "cities": cities, "connections": links}
}

func run(tb testing.TB, v *maps.Variant, o Options) *Report {
	tb.Helper()
	if o.PublishedGames == 0 {
		o.PublishedGames = NoPublished
	}
	r, err := Run(tb.Context(), v, o)
	require.NoError(tb, err)
	return r
}

// describe is a report without a verdict.
func describe(tb testing.TB, v *maps.Variant, games int, seed uint64) *Report {
	tb.Helper()
	o, err := Options{Games: games, Seed: seed}.settle([]*maps.Variant{v})
	require.NoError(tb, err)
	s, err := newStudy(tb.Context(), v, o, func(int) {})
	require.NoError(tb, err)
	s.report.Findings = notes(s.report)
	return s.report
}

// kinds lists the findings on a region, or on none.
func kinds(r *Report, region string) []string {
	found := slices.DeleteFunc(slices.Clone(r.Findings), func(f Finding) bool { return f.Region != region })
	return each(found, func(f Finding) string { return f.Kind })
}

func germanyWith(tb testing.TB, rules object) *maps.Variant {
	tb.Helper()
	return variantOf(tb, object{"kind": "map", "version": 1, "id": "changed", "name": "Changed", "extends": "germany", "rules": rules})
}
