package balance_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/board/balance"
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
