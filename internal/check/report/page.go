package report

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

const pageWidth = 78

// Index lists rules by topic, for a terminal.
func Index(rules []validate.Rule, p text.Painter) string {
	var b strings.Builder
	widest, topic := 0, ""
	for _, r := range rules {
		widest = max(widest, len(r.ID))
	}
	for _, r := range rules {
		if r.Topic != topic {
			topic = r.Topic
			fmt.Fprintf(&b, "\n%s\n", p.Paint(text.Bold, topic))
		}
		fmt.Fprintf(&b, "  %-*s  %s  %s\n", widest, r.ID, p.Paint(severityStyles[r.Severity], fmt.Sprintf("%-7s", r.Severity)), r.Summary)
	}
	return strings.TrimPrefix(b.String(), "\n")
}

// Page explains one rule, for a terminal.
func Page(ctx context.Context, r validate.Rule, p text.Painter) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s (%s)\n\n%s\n", p.Paint(text.Bold, r.ID), p.Paint(severityStyles[r.Severity], string(r.Severity)), wrap(r.Summary+". "+r.Doc))
	if r.Example.Command != "" {
		fmt.Fprintf(&b, "\n%s\n  $ gridwright %s\n", p.Paint(text.Bold, "Example"), r.Example.Command)
	}
	for _, file := range r.Example.Files {
		fmt.Fprintf(&b, "\n  %s\n    %s\n", p.Paint(text.Faint, file.Name+":"), strings.ReplaceAll(Excerpt(file), "\n", "\n    "))
	}
	if finding := exampleFinding(ctx, r); finding != nil {
		fmt.Fprintf(&b, "\n  %s\n", strings.ReplaceAll(strings.TrimSpace(Text(finding, p)), "\n", "\n  "))
	}
	if r.Silenceable {
		fmt.Fprintf(&b, "\nIf it is meant to be so, add this; without \"at\", it holds for the whole file.\n"+
			"  \"silence\": [{\"rule\": %q, \"at\": \"an-id\", \"reason\": \"why\"}]\n", r.ID)
	} else {
		b.WriteString("\nIt cannot be silenced.\n")
	}
	return b.String()
}

// exampleFinding returns what a rule says about its example, if that is one file to validate.
func exampleFinding(ctx context.Context, r validate.Rule) []schema.Diagnostic {
	if len(r.Example.Files) != 1 || r.Example.Command != "validate "+r.Example.Files[0].Name {
		return nil
	}
	file := r.Example.Files[0]
	var options validate.Options
	options.Loader.Read = func(path string) ([]byte, error) {
		if path != file.Name {
			return nil, fs.ErrNotExist
		}
		return []byte(file.Text), nil
	}
	_, diags := validate.Bytes(ctx, file.Name, []byte(file.Text), options)
	if i := slices.IndexFunc(diags, func(d schema.Diagnostic) bool { return d.Rule == r.ID }); i >= 0 {
		return diags[i : i+1]
	}
	return nil
}

// Excerpt returns the text of an example file, cut short if it is long.
func Excerpt(file validate.ExampleFile) string {
	const mostLines, keptLines = 30, 4
	lines := strings.Split(strings.ToValidUTF8(file.Text, "\uFFFD"), "\n")
	if len(lines) > mostLines {
		lines = append(lines[:keptLines], fmt.Sprintf("  // and %d more lines", len(lines)-keptLines))
	}
	return strings.Join(lines, "\n")
}

func wrap(paragraph string) string {
	var b strings.Builder
	used := 0
	for word := range strings.FieldsSeq(paragraph) {
		if used > 0 && used+1+text.Width(word) > pageWidth {
			b.WriteByte('\n')
			used = 0
		} else if used > 0 {
			b.WriteByte(' ')
			used++
		}
		b.WriteString(word)
		used += text.Width(word)
	}
	return b.String()
}
