package lex

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/schema"
)

// HexColor matches a colour such as #a0b1c2.
var HexColor = Pattern(`^#[0-9a-fA-F]{6}$`)

// The longest texts that the schemas allow, in characters.
const (
	LongestID   = 100
	LongestName = 200
)

// SpreadsheetError matches what a cell shows when its formula fails.
var SpreadsheetError = Pattern(`^#(REF!|N/A|NAME\?|VALUE!|DIV/0!|NULL!|NUM!)`)

// Pattern compiles a regular expression when it is first used, not when the program starts.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// Quote shows a user's text in a message.
func Quote(s string) string { return strconv.Quote(Shorten(s, 60)) }

// Shorten cuts a text after some characters, and marks the cut.
func Shorten(s string, most int) string {
	for i := range s {
		most--
		if most < 0 {
			return s[:i] + "…"
		}
	}
	return s
}

// QuoteSome lists the first few of some names.
func QuoteSome(names []string) string {
	const most = 8
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, Quote(name))
	}
	if len(names) > most {
		shown = append(shown, fmt.Sprint(len(names)-most, " more"))
	}
	return english.Join(shown, "and")
}

// DocumentID reduces a name to what a document's id may hold, which can be nothing.
func DocumentID(name string) string {
	id := strings.Map(func(r rune) rune {
		if r > 'z' {
			return -1
		}
		return r
	}, Slug(name))
	return strings.Trim(id[:min(len(id), LongestID)], "-")
}

// Identity is what two names must share to be the same name: all but letter case
// and the shape of an apostrophe. Anything further apart is suggested, never merged.
func Identity(name string) string {
	if n, ok := strings.CutSuffix(name, ".0"); ok && n != "" && strings.Trim(n, "0123456789") == "" {
		return n
	}
	return strings.ToLower(strings.ReplaceAll(name, "’", "'"))
}

// Slug makes an id of a name, in the style of the built-in maps: "Frankfurt (Oder)" is frankfurt-oder.
func Slug(name string) string {
	var b strings.Builder
	for _, r := range strings.ToLower(norm.NFKC.String(name)) {
		switch {
		case r == '\'' || r == '’':
		case r >= utf8.RuneSelf && unicode.Is(unicode.Latin, r):
			b.WriteString(schema.Fold(string(r)))
		case unicode.In(r, unicode.L, unicode.N, unicode.M):
			b.WriteRune(r)
		default:
			b.WriteByte(' ')
		}
	}
	return strings.Join(strings.Fields(b.String()), "-")
}

// EntryID makes the id of a city or region from its name, and leaves room for a number. It can be empty.
func EntryID(name string) string { return strings.TrimSuffix(Shorten(Slug(name), LongestID-10), "…") }

// Items returns a list's items, or the parts of a scalar between some separators.
func Items(v *syntax.Value, separators string) []*syntax.Value {
	v.Use()
	if !v.Is(syntax.Scalar) {
		return v.All()
	}
	const mostParts = 2000 // the last part keeps the rest, and is refused as too long
	var parts []*syntax.Value
	for start := 0; start < len(v.Text); {
		length := strings.IndexAny(v.Text[start:], separators)
		if length < 0 || len(parts) == mostParts {
			length = len(v.Text) - start
		}
		if part := v.Part(start, start+length); part.Text != "" {
			parts = append(parts, part)
		}
		start += length + 1
	}
	return parts
}

// Describe shows any value in a message.
func Describe(v *syntax.Value) string {
	switch {
	case v.Empty():
		return "empty"
	case v.Kind == syntax.Scalar:
		return Quote(v.Text)
	}
	return "a list or object"
}

// LongestPhrase is the most bytes of a text that holds two names and a cost.
const LongestPhrase = 2*LongestName + 50

// Unquote drops a pair of quotes or brackets around a whole text.
func Unquote(v *syntax.Value) *syntax.Value {
	for _, marks := range []string{"()", "[]", "{}", `""`, "''"} {
		last := len(v.Text) - 1
		if last > 1 && v.Text[0] == marks[0] && v.Text[last] == marks[1] &&
			!strings.Contains(v.Text[1:last], marks[1:]) {
			return v.Part(1, last)
		}
	}
	return v
}

// HasDigit reports whether a text has one of 0 to 9.
func HasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }
