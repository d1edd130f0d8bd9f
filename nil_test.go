package gridwright_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

func diagnostics[T any](_ T, diags []schema.Diagnostic) []schema.Diagnostic { return diags }

func TestEveryReaderReportsTheDocumentOfAnUnknownID(t *testing.T) {
	none, usa := maps.Builtin().Get("atlantis"), maps.Builtin().Get("usa")
	for name, diags := range map[string][]schema.Diagnostic{
		"Check":           none.Check(),
		"Decode":          diagnostics(maps.Decode(none)),
		"DecodeExpansion": diagnostics(maps.DecodeExpansion(none)),
		"Variant":         diagnostics(maps.Loader{}.Variant(none)),
		"Variant with":    diagnostics(maps.Loader{}.Variant(usa, none)),
		"VariantNamedBy":  diagnostics(maps.Loader{}.VariantNamedBy(none)),
		"levels.Decode":   diagnostics(levels.Decode(none)),
		"replay.Play":     diagnostics(replay.Play(t.Context(), none, replay.Options{})),
		"validate":        validate.Document(t.Context(), none, validate.Options{}),
		"validate with":   validate.Document(t.Context(), usa, validate.Options{With: []*schema.Document{none}}),
	} {
		assert.Equal(t, []string{"unreadable"}, testkit.Rules(diags), name)
	}
	empty, _ := maps.Decode(none)
	assert.NotPanics(t, func() { empty.With() })
}
