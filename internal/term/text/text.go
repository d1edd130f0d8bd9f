// Package text prepares words for a terminal.
package text

import (
	"bytes"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Safe makes users' text harmless to print: each character that could move the
// cursor, start an escape sequence or reorder the line becomes one visible
// stand-in, so columns still line up.
func Safe(s string) string { return strings.Map(safeRune, s) }

func safeRune(r rune) rune {
	const controlPictures = 0x2400
	switch {
	case r == '\t':
		return ' '
	case r < ' ':
		return controlPictures + r
	case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
		return unicode.ReplacementChar
	}
	return r
}

// SafeLines is [Safe] for text of several lines: it keeps line breaks and tabs.
func SafeLines(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return safeRune(r)
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

// Page makes a finished web page harmless to print, as [Safe] does. It keeps line breaks, tabs and the
// marks of right-to-left text, which a browser needs.
func Page(page []byte) []byte {
	return bytes.Map(func(r rune) rune {
		if r == '\n' || r == '\r' || r == '\t' || !unicode.IsControl(r) {
			return r
		}
		return safeRune(r)
	}, page)
}

// Width returns the number of terminal cells that s takes.
func Width(s string) int {
	cells := 0
	for _, r := range s {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			cells += 2
		default:
			cells++
		}
	}
	return cells
}
