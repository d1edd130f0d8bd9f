package rulesheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/term/text"
)

// The marks in the margin of the text form.
const (
	markOwn       = "+"
	markInherited = "."
	markRemoved   = "-"
)

// Title names the map, the player counts and the expansions.
func (s *Sheet) Title() string {
	return fmt.Sprintf("%s for %s players%s", s.Name, ranges(s.Players), when(len(s.With) > 0, ", with "+and(s.With)))
}

// Text lays the sheet out for a terminal, in lines of at most width cells where the words allow.
func (s *Sheet) Text(p text.Painter, width int) string {
	out := page{paint: p, width: width}
	out.wrap("", "", s.Title(), text.Bold)
	out.wrap("", "", s.Description, "")
	for _, standIn := range s.StandIns {
		out.wrap("", "", fmt.Sprintf("Stand-in (%s): %s", standIn.From, standIn.Text), text.Yellow)
	}
	if len(s.Sections) == 0 {
		out.wrap("", "", "It plays by the base game's rules.", "")
		return out.String()
	}
	out.wrap("", "", fmt.Sprintf("%s set by this map   %s inherited, from the base game or the [file] named   %s dropped", markOwn, markInherited, markRemoved), text.Faint)
	for _, section := range s.Sections {
		out.WriteString("\n")
		out.wrap("", "", section.Title, text.Cyan)
		for _, l := range section.Lines {
			out.line(l)
		}
		for i, t := range section.Tables {
			out.WriteString(when(i+len(section.Lines) > 0, "\n"))
			out.table(t)
		}
	}
	return out.String()
}

type page struct {
	strings.Builder
	paint text.Painter
	width int
}

func (o Origin) mark() string { return choose(o.Inherited, markInherited, markOwn) }
func (o Origin) tag() string  { return when(o.Inherited && o.Special, "["+o.From+"]") }

func (p *page) line(l Line) {
	var style text.Style
	if !l.Special {
		style = text.Faint
	}
	p.wrap(" "+choose(l.Removed, markRemoved, l.mark())+" ", "   ", phrase(l.tag(), when(l.Label != "", l.Label+":"), l.Text), style)
	for i, item := range l.Items {
		number := fmt.Sprintf("     %d. ", i+1)
		p.wrap(number, strings.Repeat(" ", len(number)), item, style)
	}
	p.wrap("     ", "     ", when(l.Replaces != "", "In place of: "+l.Replaces), text.Faint)
	p.wrap("     ", "     ", when(l.Note != "" && l.Special, "The file says: “"+l.Note+"”"), text.Faint)
}

func (p *page) table(t Table) {
	tag := ""
	if !slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Origin != t.Rows[0].Origin }) {
		tag = t.Rows[0].tag()
	}
	p.wrap("   ", "   ", phrase(tag, t.Caption), "")
	table := text.NewTable(t.Columns...)
	for _, row := range t.Rows {
		cells := make([]any, len(row.Cells))
		for i, cell := range row.Cells {
			cells[i] = cell
		}
		table.Add(cells...)
	}
	for i, line := range strings.Split(strings.TrimSuffix(table.Render(p.paint), "\n"), "\n") {
		mark, suffix := " ", ""
		if i > 0 {
			mark, suffix = t.Rows[i-1].mark(), when(tag == "", t.Rows[i-1].tag())
		}
		fmt.Fprintf(p, " %s %s\n", mark, phrase(line, text.Safe(suffix)))
	}
}

// wrap writes a paragraph with one prefix on its first line and another on the rest.
func (p *page) wrap(first, rest, paragraph string, style text.Style) {
	flush := func(line string) {
		line = strings.TrimSpace(line)
		if style != "" {
			line = p.paint.Paint(style, line)
		}
		p.WriteString(first + line + "\n")
		first = rest
	}
	var line strings.Builder
	used := 0
	for word := range strings.SplitSeq(text.Safe(strings.ReplaceAll(paragraph, "\n", " ")), " ") {
		if used > 0 && len(first)+used+text.Width(word) > p.width {
			flush(line.String())
			line.Reset()
			used = 0
		}
		line.WriteString(word + " ")
		used += text.Width(word) + 1
	}
	if strings.TrimSpace(line.String()) != "" {
		flush(line.String())
	}
}
