package facts

import (
	"math"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// largestNumber is the most that the map schema allows anywhere.
const largestNumber = 1e6

// HasDecimalComma reports whether a table has a number that can only be read with a decimal comma.
func HasDecimalComma(rows []*syntax.Value) bool {
	for _, row := range rows {
		for _, cell := range row.Items {
			if strings.Count(cell.Text, ",") == 1 && lex.IsNumber(cell) && !lex.TwoReadings().MatchString(cell.Text) &&
				strings.LastIndex(cell.Text, ",") > strings.LastIndex(cell.Text, ".") {
				return true
			}
		}
	}
	return false
}

// Number reads a number, or reports why not. what names it, as in "cost".
func (r *Recorder) Number(v *syntax.Value, what string) (float64, bool) {
	v.Use()
	if v.Uncalculated {
		r.BadRow(v.Place, "the %s is the formula %s, which was never calculated", what, lex.Quote(v.Text)).Hint(syntax.Recalculate)
		return 0, false
	}
	text := lex.NumberText(v.Text)
	if text == "" {
		r.BadRow(v.Place, "the %s is %s, which is not a number", what, lex.Describe(v)).Hint("write the %s in digits", what)
		return 0, false
	}
	comma := r.Decimal == "comma" || r.Decimal == "" && r.DecimalComma
	mark := strings.LastIndexAny(text, ".,")
	switch {
	case mark < 0 || v.Typed && text[mark] == '.':
	case strings.Count(text, text[mark:mark+1]) > 1:
		mark = -1
	case lex.TwoReadings().MatchString(text):
		// A position such as 52.520 is ordinary, but a cost of 1.000 is not.
		if r.Decimal == "" && !comma && (text[mark] == ',' || what == "cost") {
			r.Errorf(v.Place, checkid.ImportAmbiguous, "the %s %s may have thousands or decimals after its mark", what,
				lex.Quote(v.Text)).
				Hint("give --decimal point or --decimal comma")
			return 0, false
		}
		if comma != (text[mark] == ',') {
			mark = -1
		}
	}
	n, err := strconv.ParseFloat(plainNumber(text, mark), 64)
	if err != nil || math.Abs(n) > largestNumber {
		r.BadRow(v.Place, "the %s %s is too large", what, lex.Quote(v.Text)).Hint("numbers may be up to a million")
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

// WholeNumber reads a whole number that is not negative.
func (r *Recorder) WholeNumber(v *syntax.Value, what string) (int, bool) {
	n, ok := r.Number(v, what)
	if ok && (n < 0 || n != math.Trunc(n)) {
		r.BadRow(v.Place, "the %s is %s, which is not a whole number from 0 up", what, lex.Quote(v.Text)).
			Hint("correct the %s", what)
		return 0, false
	}
	return int(n), ok
}

// wholeNumbers reads a list of whole numbers, which may stand in one cell: "10 15 20".
func (r *Recorder) wholeNumbers(v *syntax.Value, what string) []int {
	var all []int
	for _, item := range lex.Items(v, " ,;/|") {
		if n, ok := r.WholeNumber(item, what); ok {
			all = append(all, n)
		}
	}
	return all
}
