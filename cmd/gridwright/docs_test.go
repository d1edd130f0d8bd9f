package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// manualPages lists the README and the pages under docs.
func manualPages(t *testing.T) []string {
	top, err := filepath.Glob("../../*.md")
	require.NoError(t, err)
	docs, err := filepath.Glob("../../docs/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, docs)
	return append(top, docs...)
}

// commandLines returns the arguments of each run of gridwright in some shell text.
func commandLines(text string) (lines []string) {
	text = regexp.MustCompile(`\$\{\{.*?\}\}`).ReplaceAllString(strings.ReplaceAll(text, "\\\n", " "), "1")
	start := regexp.MustCompile(`(?m)(?:^ *|[$|;] |&& |run: |bin/|time (?:-v )?|')gridwright ((?:"[^"\n]*"|[^|;&#'"\n])*)`)
	for _, found := range start.FindAllStringSubmatch(text, -1) {
		lines = append(lines, found[1])
	}
	return lines
}

// parseLine checks that a command and its flags exist. A value in capitals is a
// placeholder; any other must be one that the flag takes.
func parseLine(line string) error {
	words := shellWords(line)
	if i := slices.IndexFunc(words, func(w string) bool { return strings.ContainsAny(w, "<>") }); i >= 0 {
		words = words[:i]
	}
	isPlaceholder := regexp.MustCompile(`^[A-Z]`).MatchString
	if len(words) > 0 && isPlaceholder(words[0]) {
		return nil
	}
	cmd, rest, err := newRoot(&app{stdout: io.Discard, stderr: io.Discard}).Find(words)
	if err != nil {
		return err
	}
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	for i := range rest {
		rest[i] = strings.Trim(rest[i], "[]")
	}
	return cmd.Flags().ParseAll(rest, func(flag *pflag.Flag, value string) error {
		if isPlaceholder(value) {
			return nil
		}
		return flag.Value.Set(value)
	})
}

func TestParseLine(t *testing.T) {
	lines := commandLines("$ gridwright check . --strict # why\ncat x | gridwright fmt - > y\ngridwright chek\ngridwright list --all\ngridwright check --jobs many")
	require.Len(t, lines, 5)
	for i, line := range lines {
		assert.Equal(t, i < 2, parseLine(line) == nil, line)
	}
}

func TestCommandLinesInTheManualParse(t *testing.T) {
	inline := regexp.MustCompile("`([^`]+)`")
	for _, page := range manualPages(t) {
		for _, b := range readPage(t, page) {
			lines := commandLines(b.text)
			for _, code := range inline.FindAllStringSubmatch(b.before, -1) {
				lines = append(lines, commandLines(strings.NewReplacer("\n", " ", `\|`, "|").Replace(code[1]))...)
			}
			for _, line := range lines {
				assert.NoError(t, parseLine(line), "%s: gridwright %s", page, line)
			}
		}
	}
}

func TestExamplesInTheHelpParse(t *testing.T) {
	for _, cmd := range newRoot(&app{}).Commands() {
		for _, line := range commandLines(cmd.Example) {
			assert.NoError(t, parseLine(line), line)
		}
	}
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`(?:\]\(|src=")([^)"#\s]*)#?([^)"\s]*)`)
	anchorsIn := map[string][]string{}
	for _, page := range manualPages(t) {
		for _, found := range link.FindAllStringSubmatch(regexp.MustCompile("`[^`]*`").ReplaceAllString(prose(t, page), "code"), -1) {
			target, anchor := filepath.Join(filepath.Dir(page), found[1]), found[2]
			if strings.Contains(found[1], "://") {
				continue
			} else if found[1] == "" {
				target = page
			}
			if _, err := os.Stat(target); assert.NoError(t, err, page) && anchor != "" {
				if anchorsIn[target] == nil {
					anchorsIn[target] = anchors(prose(t, target))
				}
				assert.True(t, slices.Contains(anchorsIn[target], anchor), "%s: %s has no heading #%s", page, target, anchor)
			}
		}
	}
}

func prose(t *testing.T, page string) string {
	var text strings.Builder
	for _, b := range readPage(t, page) {
		text.WriteString(b.before)
	}
	return text.String()
}

// anchors names the headings of a page as GitHub does.
func anchors(prose string) (names []string) {
	punctuation, seen := regexp.MustCompile(`[^\pL\pN _-]`), map[string]int{}
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(prose, -1) {
		name := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-")
		seen[name]++
		if seen[name] > 1 {
			name = fmt.Sprint(name, "-", seen[name]-1)
		}
		names = append(names, name)
	}
	return names
}
