package syntax

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// scanner is what the parsers of JSON and DOT share. After a fault it stands at
// the end of the text, so that every loop stops.
type scanner struct {
	*File
	format string
	pos    int
	fault  *Fault
}

func (s *scanner) done() bool { return s.pos >= len(s.Text) }

func (s *scanner) rest() string { return s.Text[s.pos:] }

func (s *scanner) stop(f *Fault) {
	if f != nil && s.fault == nil {
		s.fault, s.pos = f, len(s.Text)
	}
}

// expected stops at the next character, which is not what belongs there.
func (s *scanner) expected(what string) {
	found, at := "the end of the file", len(strings.TrimRight(s.Text, " \t\n"))
	if !s.done() {
		r, _ := utf8.DecodeRuneInString(s.rest())
		found, at = strconv.Quote(string(r)), s.pos
	}
	s.stop(&Fault{Place: s.At(at, at), Message: fmt.Sprintf("expected %s, found %s", what, found),
		Hint: "mend the " + s.format + " here or just before, or name the right format with --from"})
}

// space skips white space and comments.
func (s *scanner) space() {
	for !s.done() {
		r, size := utf8.DecodeRuneInString(s.rest())
		switch {
		case unicode.IsSpace(r):
			s.pos += size
		case r == '#' || strings.HasPrefix(s.rest(), "//"):
			s.skipLine()
		case strings.HasPrefix(s.rest(), "/*"):
			end := strings.Index(s.rest()[2:], "*/")
			if end < 0 {
				s.stop(&Fault{Place: s.At(s.pos, s.pos+2), Message: "this comment is never closed", Hint: `end it with "*/"`})
				return
			}
			s.pos += end + len("/**/")
		default:
			return
		}
	}
}

func (s *scanner) skipLine() {
	line, _, _ := strings.Cut(s.rest(), "\n")
	s.pos += len(line)
}

// peek returns the next byte that matters, or 0 at the end.
func (s *scanner) peek() byte {
	s.space()
	if s.done() {
		return 0
	}
	return s.Text[s.pos]
}

// take consumes a token if it comes next.
func (s *scanner) take(token string) bool {
	s.space()
	found := strings.HasPrefix(s.rest(), token)
	if found {
		s.pos += len(token)
	}
	return found
}

func (s *scanner) scalar(start int, text string) *Value {
	v := NewScalar(s.At(start, s.pos), text)
	s.stop(s.Spend(1, v.Place))
	return v
}

// word reads letters, digits and any of some other characters.
func (s *scanner) word(others string) string {
	end := strings.IndexFunc(s.rest(), func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.N, unicode.M) && !strings.ContainsRune(others, r)
	})
	if end < 0 {
		end = len(s.rest())
	}
	s.pos += end
	return s.Text[s.pos-end : s.pos]
}

// quoted reads a string with backslash escapes.
func (s *scanner) quoted(multiline bool) *Value {
	start := s.pos
	v := s.scalar(start, s.rawQuoted(multiline))
	v.Quoted = true
	return v
}

// rawQuoted returns a string's text before it is cleaned.
func (s *scanner) rawQuoted(multiline bool) string {
	start, quote := s.pos, s.Text[s.pos]
	var b strings.Builder
	for s.pos++; !s.done() && (multiline || s.Text[s.pos] != '\n'); {
		c := s.Text[s.pos]
		s.pos++
		switch {
		case c == quote:
			return b.String()
		case c == '\\' && !s.done():
			s.escape(&b)
		default:
			b.WriteByte(c)
		}
	}
	s.stop(&Fault{Place: s.At(start, start+1), Message: "this quote is never closed", Hint: "add the closing quote"})
	return ""
}

func (s *scanner) escape(b *strings.Builder) {
	if r, ok := codeUnit(s.Text[s.pos-1:]); ok {
		s.pos += 5
		if low, ok := codeUnit(s.rest()); ok && utf16.IsSurrogate(r) {
			r = utf16.DecodeRune(r, low)
			s.pos += 6
		}
		b.WriteRune(r)
		return
	}
	c := s.Text[s.pos]
	s.pos++
	if c == 'x' && s.format != "DOT" && len(s.rest()) >= 2 {
		if unit, err := strconv.ParseUint(s.rest()[:2], 16, 8); err == nil {
			s.pos += 2
			b.WriteRune(rune(unit))
			return
		}
	}
	switch {
	case c == 'n', c == 'r', c == 't', c == 'l' && s.format == "DOT": // \l ends a line of a label
		b.WriteByte(' ')
	case c == '\n':
	case strings.IndexByte("\"'`/\\", c) >= 0:
		b.WriteByte(c)
	default:
		b.Write([]byte{'\\', c})
	}
}

// codeUnit reads an escape of the form \u00e9.
func codeUnit(text string) (rune, bool) {
	if len(text) < 6 || text[:2] != `\u` {
		return 0, false
	}
	unit, err := strconv.ParseUint(text[2:6], 16, 16)
	return rune(unit), err == nil
}
