package text

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSafe(t *testing.T) {
	assert.Equal(t, "␛[2J Köln␊��", Safe("\x1b[2J\tKöln\n\u202e\u009b"))
	assert.Equal(t, "a\n\tb␍␇", SafeLines("a\r\n\tb\r\a"))
}

func TestTableLinesUpWideAndAccentedText(t *testing.T) {
	table := NewTable("city", "cost")
	table.Add("東京", 5)
	table.Add("Ko\u0308ln\x1b", 120)
	assert.Equal(t, "city   cost\n東京      5\nKo\u0308ln␛   120\n", table.Render(false))
}
