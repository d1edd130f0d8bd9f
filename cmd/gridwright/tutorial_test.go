package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// TestTutorials follows each tutorial in an empty folder. A console block is
// commands with their output, where "..." stands for anything. Any other block
// is for the file named just before it: a diff changes it, and the rest are saved as it.
func TestTutorials(t *testing.T) {
	pages, err := filepath.Glob("../../docs/tutorial-*.md")
	require.NoError(t, err)
	require.NotEmpty(t, pages)
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			w := workspace{t, t.TempDir()}
			for _, b := range readPage(t, page) {
				if b.language == "console" {
					if testing.Short() && strings.Contains(b.text, "gridwright tune") {
						t.Skip("tuning takes minutes under the race detector")
					}
					for _, step := range strings.Split("\n"+b.text, "\n$ ")[1:] {
						line, output, _ := strings.Cut(step, "\n")
						w.follow(line, output)
					}
				} else if b.text != "" {
					w.edit(b)
				}
			}
		})
	}
}

func (w workspace) edit(b block) {
	named := regexp.MustCompile("`([^`]+)`:\\s*$").FindStringSubmatch(b.before)
	require.NotNil(w.tb, named, "no file is named before this block:\n%s", b.text)
	if b.language != "diff" {
		w.write(named[1], b.text)
		return
	}
	sides := map[byte]string{}
	for line := range strings.Lines(b.text) {
		sides[line[0]] += line[1:]
	}
	text := w.read(named[1])
	require.Equal(w.tb, 1, strings.Count(text, sides['-']), "%s should hold this once:\n%s", named[1], sides['-'])
	w.write(named[1], strings.Replace(text, sides['-'], sides['+'], 1))
}

func (w workspace) follow(line, output string) {
	words, input := shellWords(line), ""
	if words[0] == "mkdir" {
		require.NoError(w.tb, os.Mkdir(w.path(words[1]), 0o755))
		return
	}
	if i := slices.Index(words, "<"); i >= 0 {
		words, input = words[:i], w.read(words[i+1])
	}
	cmd := w.command(words[0], words[1:]...)
	cmd.Stdin = strings.NewReader(input)
	got := w.finish(cmd)

	pattern := strings.NewReplacer("\\.\\.\\.\n", `(?s:.*)`, `\.\.\.`, `(?s:.*)`).Replace(regexp.QuoteMeta(strings.TrimSpace(output)))
	require.Regexp(w.tb, "^"+pattern+`\s*$`, filepath.ToSlash(got.stderr+got.stdout), line)
	code := exitFine
	if strings.Contains(output, "error") {
		code = exitFailed
	}
	require.Equal(w.tb, code, got.code, line)
	if i := slices.Index(words, "-o"); i >= 0 {
		_, err := os.Stat(w.path(words[i+1]))
		require.NoError(w.tb, err, line)
	}
}
