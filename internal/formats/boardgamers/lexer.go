package boardgamers

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	word
	number
	text
	// template is a template literal that computes a part of itself.
	template
	mark
)

// token is one piece of TypeScript. A text holds its value, and any other its spelling.
type token struct {
	kind       tokenKind
	text       string
	start, end int
}

var numberPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(0[xXoObB][0-9a-fA-F_]+|(\d[\d_]*\.?[\d_]*|\.\d[\d_]*)([eE][-+]?\d+)?)`)
})

func isWordPart(r rune) bool {
	return r == '_' || r == '$' || unicode.In(r, unicode.L, unicode.N, unicode.M)
}

// lex cuts a file into tokens, without its comments. It does not know regular
// expressions, so it reads a quote that is not closed on its line as a mark.
func (s *source) lex(most int) (tokens []token) {
	for at := 0; at < len(s.text) && len(tokens) <= most; {
		rest := s.text[at:]
		r, size := utf8.DecodeRuneInString(rest)
		t := token{kind: mark, start: at}
		switch {
		case unicode.IsSpace(r):
			at += size
			continue
		case strings.HasPrefix(rest, "//"):
			at += lengthBefore(rest, func(r rune) bool { return r == '\n' || r == '\r' })
			continue
		case strings.HasPrefix(rest, "/*"):
			comment, _, _ := strings.Cut(rest[2:], "*/")
			at += len(comment) + len("/**/")
			continue
		case r == '"' || r == '\'' || r == '`':
			t.kind, t.text, size = quoted(rest)
		case unicode.IsDigit(r) && r < utf8.RuneSelf, r == '.' && len(rest) > 1 && '0' <= rest[1] && rest[1] <= '9':
			t.kind, size = number, len(numberPattern().FindString(rest[:min(len(rest), 64)]))
		case isWordPart(r):
			t.kind, size = word, lengthBefore(rest, func(r rune) bool { return !isWordPart(r) })
		case strings.HasPrefix(rest, "..."):
			size = len("...")
		}
		if t.kind != text {
			t.text = rest[:size]
		}
		at += size
		t.end = at
		tokens = append(tokens, t)
	}
	return append(tokens, token{start: len(s.text), end: len(s.text)})
}

func lengthBefore(s string, stops func(rune) bool) int {
	end := strings.IndexFunc(s, stops)
	if end < 0 {
		return len(s)
	}
	return end
}

// quoted reads the string that s starts with, and returns its value and its length.
func quoted(s string) (kind tokenKind, value string, size int) {
	var units []uint16 // as JavaScript holds them, so that an escaped pair joins
	kind = text
	for i := 1; i < len(s); {
		r, n := utf8.DecodeRuneInString(s[i:])
		switch {
		case s[i] == s[0]:
			return kind, string(utf16.Decode(units)), i + 1
		case s[0] != '`' && (r == '\n' || r == '\r'):
			return mark, "", 1
		case s[0] == '`' && strings.HasPrefix(s[i:], "${"):
			kind = template
		case r == '\\':
			r, n = escape(s[i:])
		}
		if r >= 0 {
			units = utf16.AppendRune(units, r)
		}
		if utf16.IsSurrogate(r) {
			units[len(units)-1] = uint16(r)
		}
		i += n
	}
	return mark, "", 1
}

var hexEscape = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{([0-9a-fA-F]{1,6})\})`)
})

// escape reads what a backslash starts. The rune is -1 for a line that is continued.
func escape(s string) (r rune, size int) {
	hex := hexEscape().FindStringSubmatch(s[:min(len(s), 12)])
	if hex != nil {
		code, _ := strconv.ParseInt(hex[1]+hex[2]+hex[3], 16, 32) // the pattern admits only digits
		return rune(code), len(hex[0])
	}
	if strings.HasPrefix(s, "\\\r\n") {
		return -1, 3
	}
	r, size = utf8.DecodeRuneInString(s[1:])
	special, known := map[rune]rune{'n': '\n', 'r': '\r', 't': '\t', 'b': '\b', 'f': '\f', 'v': '\v', '0': 0, '\n': -1, '\r': -1}[r]
	if known {
		r = special
	}
	return r, size + 1
}
