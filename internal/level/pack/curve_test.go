package pack

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
)

func TestTheLevelAfterADipIsNoSpike(t *testing.T) {
	doc, diags := schema.Parse("pack.json", []byte(`{}`))
	require.Empty(t, diags)
	var p Pack
	for _, points := range []int{50, 52, 54, 56, 58, 60, 6, 61, 62} {
		challenge := &difficulty.Challenge{Points: points}
		p.Entries = append(p.Entries, Entry{Level: &levels.Level{ID: "rest"}, Node: doc.Root, Challenge: challenge})
	}
	found := p.bumps()
	require.Len(t, found, 1)
	assert.Equal(t, `the challenge of "rest" is 6, after 60`, found[0].Message)
}
