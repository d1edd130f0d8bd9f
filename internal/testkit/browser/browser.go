// Package browser starts a headless Chromium for tests of pages.
package browser

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// Start returns a chromedp context for a new browser that closes with the test.
// It uses the program in GRIDWRIGHT_BROWSER, or the first Chromium on PATH.
// Without one it skips the test, or fails it if GRIDWRIGHT_REQUIRE_BROWSER is set.
func Start(tb testing.TB) context.Context {
	tb.Helper()
	program := find()
	if program == "" && os.Getenv("GRIDWRIGHT_REQUIRE_BROWSER") != "" {
		tb.Fatal("GRIDWRIGHT_REQUIRE_BROWSER is set, but no Chromium was found")
	}
	if program == "" {
		tb.Skip("no Chromium on PATH or in GRIDWRIGHT_BROWSER")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.WindowSize(1280, 900),
		chromedp.WSURLReadTimeout(2*time.Minute),
	)
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses to run as root otherwise
	}
	ctx, stopWaiting := context.WithTimeout(context.Background(), 20*time.Minute)
	ctx, stopProgram := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	tb.Cleanup(func() {
		closeTab()
		stopProgram()
		stopWaiting()
	})
	return ctx
}

func find() string {
	for _, name := range []string{
		os.Getenv("GRIDWRIGHT_BROWSER"), "chromium", "chromium-browser", "google-chrome", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}
