package render

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit/browser"
)

// measure reads the page as the browser has set it, in whatever fonts it has.
const measure = `(() => {
  const board = document.querySelector("svg").getBoundingClientRect();
  const texts = [...document.querySelectorAll("svg text")];
  return {
    Heading: document.querySelector("h1").textContent,
    Injected: document.querySelectorAll("script, img").length,
    Texts: texts.length,
    Misfits: texts.filter((t) => Math.abs(t.getBBox().width - t.textLength.baseVal.value) > 0.3 * Number(t.getAttribute("font-size"))).map((t) => t.textContent),
    Fits: board.right <= innerWidth && board.bottom <= innerHeight,
  };
})()`

func TestPageInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a browser")
	}
	const title = `</title><img src=x onerror=alert(1)>`
	result, err := (&Request{Type: HTML, Title: title}).Map(t.Context(), variant(t, "quebec"))
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "page.html")
	require.NoError(t, os.WriteFile(path, result.Data, 0o600))

	type report struct {
		Heading         string
		Injected, Texts int
		Misfits         []string
		Fits            bool
	}
	ctx := browser.Start(t)
	require.NoError(t, chromedp.Do(ctx, chromedp.Navigate("file://"+filepath.ToSlash(path))))
	got, err := chromedp.Run(ctx, chromedp.Evaluate[report](measure))
	require.NoError(t, err)
	assert.Equal(t, title+" for 2–6 players", got.Heading)
	assert.Zero(t, got.Injected)
	assert.Greater(t, got.Texts, 42+65)
	assert.Empty(t, got.Misfits, "text keeps the width that the layout allowed for")
	assert.True(t, got.Fits, "the whole board shows at first")
}
