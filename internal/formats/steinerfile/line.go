package steinerfile

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridwright/gridwright/schema"
)

// ruleID marks every fault of a Steiner file.
const ruleID = "steiner-file"

// line is one line of a file, split into words.
type line struct {
	file, text string
	number     int
	words      []word
}

type word struct {
	text string
	at   int
}

// mostWords is more than any line that is understood has.
const mostWords = 8

// split finds the words before any comment.
func (l *line) split(text string) {
	l.text, l.words = text, l.words[:0]
	l.number++
	start := -1
	for i, r := range text {
		ends := r == '#' || r == '%' || len(l.words) == mostWords
		blank := ends || r <= ' ' || (r >= utf8.RuneSelf && (unicode.IsSpace(r) || r == '\ufeff'))
		if blank && start >= 0 {
			l.words, start = append(l.words, word{text[start:i], start}), -1
		} else if !blank && start < 0 {
			start = i
		}
		if ends {
			return
		}
	}
	if start >= 0 {
		l.words = append(l.words, word{text[start:], start})
	}
}

// place returns where the i-th word is, or the line's end if there is none.
func (l *line) place(i int) schema.Position {
	w := word{at: len(l.text)}
	if i < len(l.words) {
		w = l.words[i]
	}
	return schema.Position{
		File: l.file, Line: max(1, l.number), Column: 1 + utf8.RuneCountInString(l.text[:w.at]),
		Length: utf8.RuneCountInString(w.text), Source: l.text,
	}
}

// quote returns the i-th word for a message, cut short if it is long.
func (l *line) quote(i int) string {
	const longest = 30
	text := l.words[i].text
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strconv.Quote(text)
}

// decimal is digits / 10^places, with no more places than it needs.
type decimal struct {
	digits int64
	places int
}

// parseDecimal reads numbers such as 12, 0.25 and 1.5e+03 exactly. It fails on
// negative ones, and on those with more than 18 digits.
func parseDecimal(text string) (decimal, bool) {
	const mostDigits = 18
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return decimal{digits: n}, n >= 0
	}
	mantissa, exponent, scientific := strings.Cut(strings.ToLower(text), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	places := len(fraction)
	if scientific {
		shift, err := strconv.ParseInt(exponent, 10, 8)
		if err != nil {
			return decimal{}, false
		}
		places -= int(shift)
	}
	digits := strings.TrimPrefix(whole, "+") + fraction
	if digits == "" || strings.Trim(digits, "0123456789") != "" {
		return decimal{}, false
	}
	trimmed := strings.TrimRight(digits, "0")
	if trimmed == "" {
		return decimal{}, true
	}
	places -= len(digits) - len(trimmed)
	trimmed = strings.TrimLeft(trimmed, "0") + strings.Repeat("0", max(0, -places))
	n, err := strconv.ParseInt(trimmed, 10, 64)
	return decimal{n, max(0, places)}, err == nil && len(trimmed) <= mostDigits
}
