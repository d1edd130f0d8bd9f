package syntax

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The separators that are more than one character.
const (
	// Spaces is any run of white space.
	Spaces = " "
	// Gaps is a tab or two or more spaces, as between aligned columns.
	Gaps = "  "
)

// Lines yields each line that is not blank, with the offset at which it starts.
func (f *File) Lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start := 0
		for line := range strings.Lines(f.Text) {
			if strings.TrimSpace(line) != "" && !yield(start, strings.TrimSuffix(line, "\n")) {
				return
			}
			start += len(line)
		}
	}
}

// Blank replaces lines with spaces, which leaves every other place as it was.
func (f *File) Blank(unwanted func(start int, line string) bool) {
	var lines []Place
	for start, line := range f.Lines() {
		if unwanted(start, line) {
			lines = append(lines, f.At(start, start+len(line)))
		}
	}
	f.Erase(lines)
}

// Erase is [File.Blank] for places that each lie within a line.
func (f *File) Erase(places []Place) {
	if len(places) == 0 {
		return
	}
	text := []byte(f.Text)
	for _, p := range places {
		copy(text[p.start:], strings.Repeat(" ", int(p.end-p.start)))
	}
	f.Text = string(text)
}

// Rows splits the text from start up to end into rows of cells, with quotes as
// in CSV. Empty cells at the end of a row, and empty rows, are left out. Unlike
// encoding/csv it keeps each cell's place, and takes white space as a separator.
func (f *File) Rows(start, end int, separator string) ([]*Value, *Fault) {
	s := splitter{File: f, text: f.Text[:end], pos: start, separator: separator}
	var rows []*Value
	for s.pos < end && s.fault == nil {
		if row := s.row(); row != nil {
			rows = append(rows, row)
		}
	}
	return rows, s.fault
}

type splitter struct {
	*File
	text, separator string
	pos             int
	fault           *Fault
}

// row returns nil for a row that is empty.
func (s *splitter) row() *Value {
	var cells []*Value
	filled := 0
	for s.fault == nil {
		s.skipPadding()
		if s.atLineEnd() {
			break
		}
		cell := s.cell()
		cells = append(cells, cell)
		if cell.Text != "" {
			filled = len(cells)
		}
		if s.fault == nil {
			s.fault = s.Spend(1, cell.Place)
		}
		s.pos += s.separatorAt(s.pos)
	}
	s.pos++
	if filled == 0 {
		return nil
	}
	return &Value{Place: cells[0].Through(cells[filled-1].Place), Kind: List, Items: cells[:filled]}
}

func (s *splitter) atLineEnd() bool { return s.pos >= len(s.text) || s.text[s.pos] == '\n' }

func (s *splitter) skipPadding() {
	for !s.atLineEnd() {
		r, size := utf8.DecodeRuneInString(s.text[s.pos:])
		if !unicode.IsSpace(r) || r == '\t' && s.separator == "\t" {
			return
		}
		s.pos += size
	}
}

// separatorAt returns the length of the separator at an offset, or 0.
func (s *splitter) separatorAt(pos int) int {
	rest := s.text[pos:]
	switch {
	case strings.HasPrefix(rest, s.separator):
		return len(s.separator)
	case s.separator[0] == ' ' && strings.HasPrefix(rest, "\t"):
		return 1
	case s.separator == Spaces && strings.HasPrefix(rest, "\u00a0"):
		return len("\u00a0")
	}
	return 0
}

func (s *splitter) cell() *Value {
	if s.text[s.pos] == '"' {
		if v := s.quoted(); v != nil {
			return v
		}
	}
	start := s.pos
	for !s.atLineEnd() && s.separatorAt(s.pos) == 0 {
		s.pos++
	}
	text := strings.TrimRightFunc(s.text[start:s.pos], unicode.IsSpace)
	return NewScalar(s.At(start, start+len(text)), text)
}

// quoted reads a cell in quotes, or returns nil if the quotes are only part of it.
func (s *splitter) quoted() *Value {
	start := s.pos
	end := start + 1
	for ; end < len(s.text) && (s.text[end] != '"' || strings.HasPrefix(s.text[end:], `""`)); end++ {
		if s.text[end] == '"' {
			end++
		}
	}
	inner := s.text[start+1 : end]
	s.pos = min(end+1, len(s.text))
	for !s.atLineEnd() && s.separatorAt(s.pos) == 0 && s.text[s.pos] == ' ' {
		s.pos++
	}
	closed := end < len(s.text) && (s.atLineEnd() || s.separatorAt(s.pos) > 0)
	// A stray quote would swallow rows up to the next one, each with its separators.
	_, later, _ := strings.Cut(inner, "\n")
	if end == len(s.text) || later != "" && !closed ||
		strings.Contains(later, "\n") && s.separator[0] != ' ' && strings.Count(later, s.separator) > 2 {
		s.fault = &Fault{Place: s.At(start, start+1), Message: "this quote is not closed on its row",
			Hint: `add the closing quote, or write a quote inside a quoted cell as ""`}
	} else if !closed {
		s.pos = start
		return nil
	}
	v := NewScalar(s.At(start, s.pos), strings.ReplaceAll(inner, `""`, `"`))
	v.Quoted = true
	return v
}

// CheckLines refuses a text of more than [MaxLines] that are not blank.
func (f *File) CheckLines() *Fault {
	lines := 0
	for start := range f.Lines() {
		lines++
		if lines > MaxLines {
			return &Fault{f.At(start, start), true, fmt.Sprintf("the file has more than %d lines", MaxLines),
				"check that this is the right file"}
		}
	}
	return nil
}
