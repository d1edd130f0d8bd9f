package lex

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

var (
	numberForm = Pattern(`^[-+]?(\d+([.,]\d*)?|\.\d+|\d{1,3}((\.\d{3})+(,\d+)?|(,\d{3})+(\.\d+)?|( \d{3})+([.,]\d+)?))([eE][-+]?\d{1,3})?$`)
	// TwoReadings matches 1,234 and 1.234, in which the mark may set off thousands or decimals.
	TwoReadings = Pattern(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`)
)

// NumberText returns text without a currency, or "" if it is not a number.
func NumberText(text string) string {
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
	text = strings.Trim(text, "$€£ ")
	if !numberForm().MatchString(text) {
		return ""
	}
	return text
}

// IsNumber reports whether a value is a number as people write them.
func IsNumber(v *syntax.Value) bool { return v.Is(syntax.Scalar) && NumberText(v.Text) != "" }

// WholeNumber reads plain digits, as an id or an index is written.
func WholeNumber(text string) (int, bool) {
	n, err := strconv.ParseUint(strings.TrimSuffix(text, ".0"), 10, 31)
	return int(n), err == nil
}
