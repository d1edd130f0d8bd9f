package scaffold

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/validate"
)

func TestNewFilesHaveNoFindingsAndAreFormatted(t *testing.T) {
	for _, kind := range Kinds() {
		data, err := New(kind, "north-sea", "")
		require.NoError(t, err)
		doc, diags := validate.Bytes(t.Context(), kind+".json", data, validate.Options{})
		assert.Empty(t, diags)
		assert.Equal(t, kind+" north-sea North sea", doc.Kind()+" "+doc.ID()+" "+doc.Root.Get("name").Str())
		assert.Equal(t, string(data), string(doc.Format()))
	}
}

func TestNewRefusesABadKindOrID(t *testing.T) {
	_, err := New("deck", "a", "")
	assert.ErrorContains(t, err, "map, level or expansion")
	_, err = New("map", "North Sea", "")
	assert.ErrorContains(t, err, "lower-case")
}
