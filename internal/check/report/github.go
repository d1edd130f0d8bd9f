package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/schema"
)

// GitHub returns diagnostics as workflow commands, which GitHub Actions shows
// beside the lines of a pull request.
func GitHub(diags []schema.Diagnostic) string {
	commands := map[schema.Severity]string{schema.Error: "error", schema.Warning: "warning", schema.Note: "notice"}
	message := strings.NewReplacer("%", "%25", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	var b strings.Builder
	for _, d := range diags {
		fmt.Fprintf(&b, "::%s file=%s,line=%d,col=%d,endColumn=%d,title=%s::%s\n", commands[d.Severity],
			property.Replace(text.Safe(repoPath(d.File))), d.Line, d.Column, d.Column+max(d.Length, 1)-1,
			property.Replace(d.Rule), message.Replace(details(d)))
	}
	return b.String()
}

// details returns a diagnostic's message, related places and hint, each on a line.
func details(d schema.Diagnostic) string {
	lines := []string{text.Safe(d.Message)}
	for _, r := range d.Related {
		lines = append(lines, text.Safe(r.String()+": "+r.Message))
	}
	if d.Hint != "" {
		lines = append(lines, "hint: "+text.Safe(d.Hint))
	}
	return strings.Join(lines, "\n")
}

// repoPath returns a file's name as CI systems match it: from the working folder
// if it lies within, and with forward slashes.
func repoPath(file string) string {
	if here, err := filepath.Abs("."); err == nil && filepath.IsAbs(file) {
		if relative, err := filepath.Rel(here, file); err == nil && filepath.IsLocal(relative) {
			file = relative
		}
	}
	return filepath.ToSlash(filepath.Clean(file))
}
