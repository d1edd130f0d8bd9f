package balance_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/board/tune"
	"github.com/gridwright/gridwright/internal/picture/balancepage"
	"github.com/gridwright/gridwright/internal/testkit/gametest"
	"github.com/gridwright/gridwright/maps"
)

// BenchmarkDefaultReport is a whole report with its page, the published maps included.
func BenchmarkDefaultReport(b *testing.B) {
	for b.Loop() {
		balance.ForgetPublished()
		r, err := balance.Run(b.Context(), gametest.Variant(b, maps.Builtin().Get("germany")), balance.Options{})
		require.NoError(b, err)
		_, err = balancepage.Report(b.Context(), r)
		require.NoError(b, err)
	}
}

// BenchmarkEveryCount is "balance --players all" on a sound map, with its page.
func BenchmarkEveryCount(b *testing.B) {
	for b.Loop() {
		s, err := balance.RunAll(b.Context(), gametest.Variant(b, maps.Builtin().Get("germany")), balance.Options{})
		require.NoError(b, err)
		_, err = balancepage.Survey(b.Context(), s)
		require.NoError(b, err)
	}
}

// BenchmarkTune mends a Germany in which every connection of one region costs three times as much, and 10 more.
func BenchmarkTune(b *testing.B) {
	v := gametest.Variant(b, gametest.Extending(b, "germany", "{}"))
	for i, c := range v.Map.Connections {
		if v.Map.Cities[c.From].Region == 0 || v.Map.Cities[c.To].Region == 0 {
			v.Map.Connections[i].Cost = 3*c.Cost + 10
		}
	}
	for b.Loop() {
		r, err := tune.Run(b.Context(), v, tune.Options{})
		require.NoError(b, err)
		require.True(b, r.After.IsSound())
	}
}
