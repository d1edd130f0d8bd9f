package english

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWords(t *testing.T) {
	assert.Equal(t, "1 city, 2 cities and 0 games",
		Join([]string{Count(1, "city", "cities"), Count(2, "city", "cities"), Count(0, "game")}, "and"))
}

func TestCapitalTakesAWholeLetter(t *testing.T) {
	assert.Equal(t, "Öl und Gas", Capital("öl und Gas"))
	assert.Empty(t, Capital(""))
}
