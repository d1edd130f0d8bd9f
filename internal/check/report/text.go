// Package report writes diagnostics for people and for CI systems.
package report

import (
	"fmt"
	"strings"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/schema"
)

var severityStyles = map[schema.Severity]text.Style{
	schema.Error: text.Red, schema.Warning: text.Yellow, schema.Note: text.Cyan,
}

// Text returns diagnostics for a terminal: each with its place, its source line
// underlined, the places that it refers to, and its hint.
func Text(diags []schema.Diagnostic, p text.Painter) string {
	var b strings.Builder
	for _, d := range diags {
		style := severityStyles[d.Severity]
		fmt.Fprintf(&b, "%s: %s: %s %s\n", p.Paint(text.Bold, text.Safe(d.Position.String())),
			p.Paint(style, string(d.Severity)), text.Safe(d.Message), p.Paint(text.Faint, "["+d.Rule+"]"))
		b.WriteString(excerpt(d.Position, style, p))
		for _, r := range d.Related {
			fmt.Fprintf(&b, "  %s: %s\n", text.Safe(r.String()), text.Safe(r.Message))
			b.WriteString(excerpt(r.Position, text.Blue, p))
		}
		if d.Hint != "" {
			fmt.Fprintf(&b, "  %s %s\n", p.Paint(text.Green, "hint:"), text.Safe(d.Hint))
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// excerpt shows a source line with carets beneath the place. Of a long line,
// such as a minified file's only one, it shows the part around the place.
func excerpt(at schema.Position, style text.Style, p text.Painter) string {
	const context, longestMark = 70, 100
	if strings.TrimSpace(at.Source) == "" {
		return ""
	}
	before, rest := cutRunes(at.Source, at.Column-1)
	marked, after := cutRunes(rest, min(max(at.Length, 1), longestMark))
	if hidden, shown := cutRunes(before, at.Column-1-context); hidden != "" {
		before = "…" + shown
	}
	if shown, hidden := cutRunes(after, context); hidden != "" {
		after = shown + "…"
	}
	before, marked, after = text.Safe(before), text.Safe(marked), text.Safe(after)
	number := fmt.Sprintf("%5d", at.Line)
	return fmt.Sprintf("%s %s%s%s\n%s %s%s\n",
		p.Paint(text.Faint, number+" |"), before, marked, after,
		p.Paint(text.Faint, strings.Repeat(" ", len(number))+" |"),
		strings.Repeat(" ", text.Width(before)), p.Paint(style, strings.Repeat("^", max(1, text.Width(marked)))))
}

// cutRunes splits s after its first n characters.
func cutRunes(s string, n int) (head, tail string) {
	for i := range s {
		n--
		if n < 0 {
			return s[:i], s[i:]
		}
	}
	return s, ""
}

// Summary counts diagnostics by severity, as in "1 error and 2 warnings".
func Summary(diags []schema.Diagnostic) string {
	counts := map[schema.Severity]int{}
	for _, d := range diags {
		counts[d.Severity]++
	}
	var parts []string
	for _, s := range []schema.Severity{schema.Error, schema.Warning, schema.Note} {
		if counts[s] > 0 {
			parts = append(parts, english.Count(counts[s], string(s)))
		}
	}
	if len(parts) == 0 {
		return "no problems"
	}
	return english.Join(parts, "and")
}
