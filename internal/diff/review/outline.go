package review

import (
	"fmt"
	"strings"

	"github.com/gridwright/gridwright/internal/diff"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/term/text"
)

// section is a heading and its lines.
type section struct {
	Title string
	Lines []line
}

// line is one difference. Its type is that of a [diff.Change], or empty.
type line struct{ Type, Text string }

// order puts first what matters most to play.
var order = []struct{ topic, title string }{
	{"connections", "Connections"}, {"rules", "Rules"}, {"wire", "Budget and minimum"}, {"grid", "Grid"},
	{"chapters", "Chapters"}, {"cities", "Cities"}, {"regions", "Regions"}, {"balance", "Balance"}, {"routes", "Cheapest routes"},
	{"names", "Names"}, {"about", "About the file"},
}

// Sections lays out a file's differences.
func (f File) Sections() (sections []section) {
	lines := map[string][]line{"balance": f.Balance.lines()}
	for _, d := range f.Diagnostics {
		lines["errors"] = append(lines["errors"], line{"", d.String()})
	}
	if f.Report == nil {
		return sectionOf("Errors", lines["errors"])
	}
	for _, c := range f.Changes {
		topic := c.Topic
		if c.Type == "renamed" {
			topic = "names"
		}
		lines[topic] = append(lines[topic], line{c.Type, c.Sentence()})
	}
	for _, route := range f.Routes.Sentences() {
		lines["routes"] = append(lines["routes"], line{"", route})
	}
	for _, o := range order {
		sections = append(sections, sectionOf(o.title, lines[o.topic])...)
	}
	return sections
}

func sectionOf(title string, lines []line) []section {
	if len(lines) == 0 {
		return nil
	}
	return []section{{title, lines}}
}

// Summary says in a sentence or two what became of the file.
func (f File) Summary() string {
	summary := ""
	switch {
	case f.Status == Added:
		summary = "A new " + f.now.Doc.Kind() + "."
	case f.Status == Removed:
		summary = "Removed."
	case f.Status == Repaired:
		summary = "It had errors before, so there is nothing to compare it with."
	case f.Status == Broken:
		summary = "It has errors, so it was not compared."
	case f.Status == Moved:
		return "Moved from " + f.From + ", and otherwise the same."
	case f.Report == nil:
		summary = "Its text has changed."
	default:
		summary = english.Count(len(f.Changes), "difference") + "."
	}
	if f.From != "" {
		summary += " It is compared with " + f.From + "."
	}
	if f.Report != nil {
		summary += " " + strings.Join(f.Caveats(), " ")
	}
	return strings.TrimSpace(summary)
}

// Title says how much differs.
func (r *Review) Title() string {
	title := "No differences"
	if !r.Same {
		title = english.Count(len(r.Files), "file differs", "files differ")
	}
	if r.Base == "" {
		return title
	}
	return fmt.Sprintf("%s from %s (%d unchanged)", title, r.Base, r.Unchanged)
}

// Text returns the review for a terminal.
func (r *Review) Text(p text.Painter) string {
	var b strings.Builder
	for _, f := range r.Files {
		fmt.Fprintf(&b, "%s: %s\n", p.Paint(text.Bold, text.Safe(f.Path)), text.Safe(f.Summary()))
		for _, s := range f.Sections() {
			fmt.Fprintf(&b, "  %s\n", s.Title)
			for _, l := range s.Lines {
				fmt.Fprintf(&b, "    %s %s\n", diff.Mark(l.Type, p), text.Safe(l.Text))
			}
		}
		b.WriteByte('\n')
	}
	return b.String() + text.Safe(r.Title()) + ".\n"
}
