package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/check/report"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/validate"
)

var updateManual = flag.Bool("update-manual", false, "rewrite the rules in docs/checks.md")

const manualMark = "<!-- The rest is written from the rule table by: go test ./cmd/gridwright -run TestManual -update-manual -->\n"

// TestManual runs the example of every rule, and holds the manual to their output.
func TestManual(t *testing.T) {
	path := filepath.Join(testkit.Root(t), "docs", "checks.md")
	old, err := os.ReadFile(path)
	require.NoError(t, err)
	introduction, _, found := strings.Cut(string(old), manualMark)
	require.True(t, found)

	manual := bytes.NewBufferString(introduction + manualMark)
	rules := validate.Rules()
	for i, r := range rules {
		if i == 0 || r.Topic != rules[i-1].Topic {
			writeTopic(manual, r.Topic, rules)
		}
		t.Run(r.ID, func(t *testing.T) { writeRule(manual, r, runExample(t, r)) })
	}
	if *updateManual && !t.Failed() {
		require.NoError(t, os.WriteFile(path, manual.Bytes(), 0o644))
	} else if !t.Failed() {
		assert.True(t, string(old) == manual.String(), "docs/checks.md is out of date; %s", manualMark)
	}
}

// runExample returns the first finding of a rule that its example gives, as it is printed.
func runExample(t *testing.T, r validate.Rule) string {
	if r.ID == "broken-invariant" {
		return ""
	}
	t.Chdir(t.TempDir())
	for _, file := range r.Example.Files {
		require.NoError(t, os.WriteFile(file.Name, []byte(file.Text), 0o644))
	}
	var output bytes.Buffer
	run(t.Context(), strings.Fields(r.Example.Command), &output, &output)
	blocks := strings.Split(output.String(), "\n\n")
	i := slices.IndexFunc(blocks, func(block string) bool { return strings.Contains(block, " ["+r.ID+"]\n") })
	require.GreaterOrEqual(t, i, 0, "the example gives:\n%s", &output)
	require.Contains(t, blocks[i], "\n  hint: ")
	return blocks[i]
}

func writeTopic(manual *bytes.Buffer, topic string, rules []validate.Rule) {
	fmt.Fprintf(manual, "\n## %s\n\n| rule | severity | fault |\n| --- | --- | --- |\n", topic)
	for _, r := range rules {
		if r.Topic == topic {
			fmt.Fprintf(manual, "| [%s](#%[1]s) | %s | %s |\n", r.ID, r.Severity, r.Summary)
		}
	}
}

func writeRule(manual *bytes.Buffer, r validate.Rule, finding string) {
	fmt.Fprintf(manual, "\n### %s\n\n%s. %s", r.ID, r.Summary, r.Doc)
	if !r.Silenceable {
		manual.WriteString(" It cannot be silenced.")
	}
	manual.WriteString("\n")
	for _, file := range r.Example.Files {
		fmt.Fprintf(manual, "\n`%s`:\n\n```jsonc\n%s\n```\n", file.Name, report.Excerpt(file))
	}
	if finding != "" {
		fmt.Fprintf(manual, "\n```text\n$ gridwright %s\n%s\n```\n", r.Example.Command, finding)
	}
}
