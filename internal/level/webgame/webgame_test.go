package webgame_test

import (
	"context"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/level/pack"
	"github.com/gridwright/gridwright/internal/level/webgame"
	"github.com/gridwright/gridwright/levels"
)

func page(t *testing.T, title string, list ...*levels.Level) string {
	html, err := webgame.Page(t.Context(), title, pack.Of(list...), webgame.Options{})
	require.NoError(t, err)
	return string(html)
}

func TestPageIsSelfContained(t *testing.T) {
	html := page(t, "A <pack>", builtin(t, "first-light"), builtin(t, "marsh"))
	assert.Contains(t, html, "<title>A &lt;pack&gt;</title>")
	assert.Contains(t, html, webgame.PuzzleScript())
	assert.NotContains(t, html, "{{title}}")
	for _, link := range regexp.MustCompile(`(?:src|href)="([^"]*)"`).FindAllStringSubmatch(html, -1) {
		assert.Regexp(t, `^(#|data:)`, link[1])
	}
}

func TestDraftGetsTheDefaultBudget(t *testing.T) {
	draft, err := levels.New("ford", []string{"P..~.B", ".#.~..", "...~.B"})
	require.NoError(t, err)
	assert.Contains(t, page(t, "", draft), `"budget":7,"sandbox":false,"minimum":6,"twoStars":6,"proven":true`)
}

func TestEditedLevelGetsANewSave(t *testing.T) {
	key := func(l *levels.Level) string { return regexp.MustCompile(`"key":"[^"]+"`).FindString(page(t, "", l)) }
	l := builtin(t, "fork")
	before := key(l)
	l.Name = "Renamed"
	assert.Equal(t, before, key(l))
	l.Budget++
	assert.NotEqual(t, before, key(l))
}

func TestPageRefusals(t *testing.T) {
	_, err := webgame.Page(t.Context(), "", pack.Of(), webgame.Options{})
	assert.ErrorContains(t, err, "at least one level")

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = webgame.Page(ended, "", pack.Of(builtin(t, "fork")), webgame.Options{})
	assert.ErrorIs(t, err, context.Canceled)
}
