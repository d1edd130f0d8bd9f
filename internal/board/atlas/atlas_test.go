package atlas

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryEntryCanBeRead(t *testing.T) {
	assert.Less(t, len(archive), 4_000_000)
	assert.NotEmpty(t, Lakes())
	for _, c := range Countries() {
		assert.True(t, c.Bound.Pad(0.001).Contains(c.Land().Bound().Min), c.Code)
		for _, town := range c.Towns() {
			require.NotEmpty(t, town.Name, c.Code)
		}
	}
}

func TestTheDateLineCutsNoLand(t *testing.T) {
	russia, _, _, err := Find("Russia")
	require.NoError(t, err)
	for _, polygon := range russia[0].Land() {
		bound := polygon.Bound()
		assert.Greater(t, min(math.Abs(bound.Right()-180), math.Abs(bound.Left()+180)), 0.01, bound)
	}
}

func TestFind(t *testing.T) {
	for text, want := range map[string]string{
		"turkey": "Turkey", " TÜRKIYE ": "Turkey", "Deutschland": "Germany", "the Netherlands": "Netherlands",
		"UK": "United Kingdom", "Ivory Coast": "Côte d’Ivoire", "Saint Lucia": "St. Lucia", "Niger": "Niger",
		"Democratic Republic of the Congo": "DR Congo", "Viet Nam": "Vietnam", "benelux": "Benelux",
		"Trinidad & Tobago": "Trinidad and Tobago", "Peru,Chile + Bolivia": "Peru, Chile and Bolivia",
		"Serbia and Bosnia and Herzegovina": "Serbia and Bosnia and Herzegovina",
		"Bosnia and Herzegovina and Serbia": "Bosnia and Herzegovina and Serbia",
	} {
		_, title, guesses, err := Find(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, title)
		assert.Empty(t, guesses, text)
	}
	found, _, guesses, err := Find("Phillipines")
	require.NoError(t, err)
	assert.Equal(t, "PH", found[0].Code)
	assert.Equal(t, []string{`took "Phillipines" to mean Philippines`}, guesses)
	for text, want := range map[string]string{"Atlantis": "give a box", "": "no country", "Papua": "did you mean Papua New Guinea?"} {
		_, _, _, err := Find(text)
		assert.ErrorContains(t, err, want)
	}
}
