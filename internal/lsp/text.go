package lsp

import (
	"net/url"
	"path/filepath"
	"sort"
	"strings"
	"unicode/utf16"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gridwright/gridwright/internal/check/fix"
	"github.com/gridwright/gridwright/schema"
)

// source is the text of one file at one moment. It never changes.
type source struct {
	// name is the file's path, or "built-in:" and an id.
	name  string
	text  string
	lines fix.Lines
}

func newSource(name, text string) *source { return &source{name, text, fix.LineStarts(text)} }

// offset finds a position of the protocol, whose columns count UTF-16 units.
func (s *source) offset(at protocol.Position) int {
	if int(at.Line) >= len(s.lines) {
		return len(s.text)
	}
	start, units := s.lines[at.Line], 0
	for i, r := range s.text[start:] {
		if units >= int(at.Character) || r == '\n' || r == '\r' {
			return start + i
		}
		units += utf16.RuneLen(r)
	}
	return len(s.text)
}

func (s *source) position(offset int) protocol.Position {
	line := sort.SearchInts(s.lines, offset+1) - 1
	units := 0
	for _, r := range s.text[s.lines[line]:offset] {
		units += utf16.RuneLen(r)
	}
	return protocol.Position{Line: protocol.UInteger(line), Character: protocol.UInteger(units)}
}

func (s *source) span(start, end int) protocol.Range {
	return protocol.Range{Start: s.position(start), End: s.position(end)}
}

// place returns the range that a diagnostic underlines.
func (s *source) place(at schema.Position) protocol.Range {
	start := s.lines.Offset(s.text, at.Line, at.Column)
	return s.span(start, s.lines.Offset(s.text, at.Line, at.Column+at.Length))
}

func (s *source) edits(fix *schema.Fix) []protocol.TextEdit {
	var edits []protocol.TextEdit
	for _, e := range fix.Edits {
		start, end := s.lines.Offset(s.text, e.Line, e.Column), s.lines.Offset(s.text, e.EndLine, e.EndColumn)
		edits = append(edits, protocol.TextEdit{Range: s.span(start, end), NewText: e.Text})
	}
	return edits
}

// rewrite returns the one edit that turns the text into another. It spares the
// lines that both start and end with, so that the editor's cursor stays.
func (s *source) rewrite(text string) []protocol.TextEdit {
	if text == s.text {
		return []protocol.TextEdit{}
	}
	same := 0
	for same < min(len(text), len(s.text)) && text[same] == s.text[same] {
		same++
	}
	start := strings.LastIndexByte(s.text[:same], '\n') + 1
	old, now := s.text[start:], text[start:]
	same = 0
	for same < min(len(old), len(now)) && old[len(old)-1-same] == now[len(now)-1-same] {
		same++
	}
	_, tail, _ := strings.Cut(old[len(old)-same:], "\n")
	return []protocol.TextEdit{{Range: s.span(start, len(s.text)-len(tail)), NewText: now[:len(now)-len(tail)]}}
}

// pathOf returns the path of a file's URI. A buffer that is no file goes by its URI.
func pathOf(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" {
		return uri
	}
	path := filepath.FromSlash(parsed.Path)
	if len(path) > 1 && filepath.VolumeName(path[1:]) != "" {
		path = path[1:] // a Windows drive follows the slash
	}
	return filepath.Clean(path)
}

func fileURI(path string) string {
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return uri.String()
}
