// Package syntax reads other people's file formats into one kind of tree, in
// which every value knows its place. It knows nothing of what the values mean.
package syntax

import (
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/gridwright/gridwright/schema"
)

// The limits on one file, beside [schema.MaxFileSize] and [schema.MaxDepth].
const (
	// MaxValues is the most values or cells: a full matrix of 700 cities.
	MaxValues = 500_000
	// MaxLines is the most lines of a table or grid in a text file.
	MaxLines = 100_000
	// MaxUnpacked is the most bytes that a workbook's parts may unpack to.
	MaxUnpacked = 16 << 20
	// MaxYAMLSize is lower than other formats', as that parser needs far more memory.
	MaxYAMLSize = 512 << 10
)

// File is a decoded text, or one sheet of a workbook.
type File struct {
	Name string
	// Text has a line feed at the end of each line, whatever the file had.
	Text string
	// Sheet is the sheet's name. Places in a sheet are cells, not offsets.
	Sheet string

	// Remarks are what a parser has to say of a file that it could read.
	Remarks []Remark

	// written is Text before anything was erased, which is what findings show.
	written string
	lines   []int32
	values  int
}

// NewFile wraps text that is already UTF-8.
func NewFile(name, text string) *File {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	return &File{Name: name, Text: text, written: text}
}

// Place is a run of bytes in a file, or in a sheet a row and column from 0.
type Place struct {
	File       *File
	start, end int32
}

// At returns the place of the bytes from start up to end.
func (f *File) At(start, end int) Place { return Place{f, int32(start), int32(end)} }

// Offsets returns where a place in a text starts and ends.
func (p Place) Offsets() (start, end int) { return int(p.start), int(p.end) }

// Source returns the text at a place as it was written, and "" for a cell of a sheet.
func (p Place) Source() string {
	if p.File.Sheet != "" {
		return ""
	}
	return p.File.written[p.start:p.end]
}

// Through returns the place that runs from p to the end of last.
func (p Place) Through(last Place) Place {
	if p.File.Sheet == "" && last.File == p.File {
		p.end = max(p.end, last.end)
	}
	return p
}

// Cell names a place in a sheet as a spreadsheet would, and is empty for text.
func (p Place) Cell() string {
	if p.File.Sheet == "" {
		return ""
	}
	letters := ""
	for column := p.end + 1; column > 0; column = (column - 1) / 26 {
		letters = string('A'+(column-1)%26) + letters
	}
	return fmt.Sprintf("%s!%s%d", p.File.Sheet, letters, p.start+1)
}

// Position turns the place into a line and column.
func (p Place) Position() schema.Position {
	f := p.File
	if f.Sheet != "" {
		return schema.Position{File: f.Name, Line: int(p.start) + 1, Column: int(p.end) + 1}
	}
	start := min(int(p.start), len(f.Text))
	lines := f.lineStarts()
	i := sort.Search(len(lines), func(i int) bool { return int(lines[i]) > start }) - 1
	source, _, _ := strings.Cut(f.written[lines[i]:], "\n")
	from := start - int(lines[i])
	to := min(max(int(p.end-lines[i]), from), len(source))
	return schema.Position{
		File: f.Name, Line: i + 1, Column: utf8.RuneCountInString(source[:from]) + 1,
		Length: max(1, utf8.RuneCountInString(source[from:to])), Source: source,
	}
}

func (f *File) lineStarts() []int32 {
	if f.lines == nil {
		f.lines = make([]int32, 1, strings.Count(f.Text, "\n")+1)
		for i := range len(f.Text) {
			if f.Text[i] == '\n' {
				f.lines = append(f.lines, int32(i+1))
			}
		}
	}
	return f.lines
}

// lineStart returns the offset of a line counted from 1, or of the nearest line.
func (f *File) lineStart(line int) int {
	lines := f.lineStarts()
	return int(lines[min(max(line, 1), len(lines))-1])
}

// Fault is why a file could not be read.
type Fault struct {
	Place
	// Limit tells a file that is too big from one that is malformed.
	Limit         bool
	Message, Hint string
}

// Spend counts values against [MaxValues].
func (f *File) Spend(values int, at Place) *Fault {
	f.values += values
	if f.values <= MaxValues {
		return nil
	}
	return &Fault{at, true, fmt.Sprintf("the file holds more than %d values", MaxValues),
		"check that this is the right file, and keep one map or level in each"}
}

func tooDeep(at Place) *Fault {
	return &Fault{at, true, fmt.Sprintf("values are nested more than %d deep", schema.MaxDepth),
		"look for opening brackets or tags that were pasted by mistake"}
}

// Remark is something in a file that was left out, or read in a way that may surprise.
type Remark struct {
	Place
	Warning       bool
	Message, Hint string
}

func (f *File) note(at Place, message, hint string) {
	f.Remarks = append(f.Remarks, Remark{at, false, message, hint})
}

func (f *File) warn(at Place, message, hint string) {
	f.Remarks = append(f.Remarks, Remark{at, true, message, hint})
}
