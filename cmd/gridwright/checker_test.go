package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/schema"
)

func TestShardFlag(t *testing.T) {
	s := shard{&gridwright.Options{}}
	for _, bad := range []string{"", "2", "0/2", "3/2", "1/0", "a/b", "-1/-1", "1/2/3"} {
		assert.Error(t, s.Set(bad), bad)
	}
	require.NoError(t, s.Set("2/3"))
	assert.Equal(t, "2/3", s.String())
}

func TestVerdictCountsFilesOfNoKnownKind(t *testing.T) {
	fault := schema.Diagnostic{Severity: schema.Error}
	found := gridwright.Report{Files: []gridwright.File{{}, {}, {Kind: "level"}}, Diagnostics: []schema.Diagnostic{fault, fault, fault}}
	assert.Equal(t, "FAILED: 3 errors in 1 level and 2 other files\n", verdict(found, true, false))
}
