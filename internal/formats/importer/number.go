package importer

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// largestNumber is the most that the map schema allows anywhere.
const largestNumber = 1e6

var (
	numberForm = pattern(`^[-+]?(\d+([.,]\d*)?|\.\d+|\d{1,3}((\.\d{3})+(,\d+)?|(,\d{3})+(\.\d+)?|( \d{3})+([.,]\d+)?))([eE][-+]?\d{1,3})?$`)
	// In 1,234 and 1.234 the mark may set off thousands or decimals.
	twoReadings = pattern(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
)

// numberText returns text without a currency, or "" if it is not a number.
func numberText(text string) string {
	const longestNumber = 48
	if text == "" || len(text) > longestNumber || !strings.ContainsFunc(text, unicode.IsDigit) {
		return ""
	}
	if strings.Trim(text, "0123456789") == "" {
		return text
	}
	text = strings.ToLower(strings.Replace(width.Narrow.String(text), "−", "-", 1))
	for _, unit := range []string{"elektros", "elektro", "eur", " e"} {
		text = strings.TrimSuffix(text, unit)
	}
	if text = strings.Trim(text, "$€£ "); !numberForm().MatchString(text) {
		return ""
	}
	return text
}

func isNumber(v *syntax.Value) bool { return v.Is(syntax.Scalar) && numberText(v.Text) != "" }

// wholeNumber reads plain digits, as an id or an index is written.
func wholeNumber(text string) (int, bool) {
	n, err := strconv.ParseUint(strings.TrimSuffix(text, ".0"), 10, 31)
	return int(n), err == nil
}

// hasDecimalComma reports whether a table has a number that can only be read with a decimal comma.
func hasDecimalComma(rows []*syntax.Value) bool {
	for _, row := range rows {
		for _, cell := range row.Items {
			if strings.Count(cell.Text, ",") == 1 && isNumber(cell) && !twoReadings().MatchString(cell.Text) &&
				strings.LastIndex(cell.Text, ",") > strings.LastIndex(cell.Text, ".") {
				return true
			}
		}
	}
	return false
}

// number reads a number, or reports why not. what names it, as in "cost".
func (r *reader) number(v *syntax.Value, what string) (float64, bool) {
	v.Use()
	if v.Uncalculated {
		r.badRow(v.Place, "the %s is the formula %s, which was never calculated", what, quote(v.Text)).hint(syntax.Recalculate)
		return 0, false
	}
	text := numberText(v.Text)
	if text == "" {
		r.badRow(v.Place, "the %s is %s, which is not a number", what, describe(v)).hint("write the %s in digits", what)
		return 0, false
	}
	comma := r.Decimal == "comma" || r.Decimal == "" && r.decimalComma
	mark := strings.LastIndexAny(text, ".,")
	switch {
	case mark < 0 || v.Typed && text[mark] == '.':
	case strings.Count(text, text[mark:mark+1]) > 1:
		mark = -1
	case twoReadings().MatchString(text):
		// A position such as 52.520 is ordinary, but a cost of 1.000 is not.
		if r.Decimal == "" && !comma && (text[mark] == ',' || what == "cost") {
			r.errorf(v.Place, checkid.ImportAmbiguous, "the %s %s may have thousands or decimals after its mark", what, quote(v.Text)).
				hint("give --decimal point or --decimal comma")
			return 0, false
		}
		if comma != (text[mark] == ',') {
			mark = -1
		}
	}
	n, err := strconv.ParseFloat(plainNumber(text, mark), 64)
	if err != nil || math.Abs(n) > largestNumber {
		r.badRow(v.Place, "the %s %s is too large", what, quote(v.Text)).hint("numbers may be up to a million")
		return 0, false
	}
	const places = 1e9 // drops the noise of a spreadsheet's arithmetic, and a minus before zero
	return math.Round(n*places)/places + 0, true
}

// plainNumber keeps the decimal mark at an offset, as a point, and drops all other marks.
func plainNumber(text string, mark int) string {
	var b strings.Builder
	for i, c := range text {
		if i == mark {
			b.WriteByte('.')
		} else if !strings.ContainsRune("., ", c) {
			b.WriteRune(c)
		}
	}
	return b.String()
}

// count reads a whole number that is not negative.
func (r *reader) count(v *syntax.Value, what string) (int, bool) {
	n, ok := r.number(v, what)
	if ok && (n < 0 || n != math.Trunc(n)) {
		r.badRow(v.Place, "the %s is %s, which is not a whole number from 0 up", what, quote(v.Text)).hint("correct the %s", what)
		return 0, false
	}
	return int(n), ok
}

// counts reads a list of whole numbers, which may stand in one cell: "10 15 20".
func (r *reader) counts(v *syntax.Value, what string) []int {
	var all []int
	for _, item := range items(v, " ,;/|") {
		if n, ok := r.count(item, what); ok {
			all = append(all, n)
		}
	}
	return all
}

// items returns a list's items, or the parts of a scalar between some separators.
func items(v *syntax.Value, separators string) []*syntax.Value {
	if v.Use(); !v.Is(syntax.Scalar) {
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

func describe(v *syntax.Value) string {
	switch {
	case v.Empty():
		return "empty"
	case v.Kind == syntax.Scalar:
		return quote(v.Text)
	}
	return "a list or object"
}
