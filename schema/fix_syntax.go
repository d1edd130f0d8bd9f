package schema

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	// foreignQuotes matches text between curly or single quotes that punctuation follows.
	foreignQuotes = regexp.MustCompile(`^(?:[“”„«]([^“”„«»"\\\r\n]*)[“”»"]|['‘’]([^'‘’"\\\r\n]*)['‘’])\s*[,:\]}]`)
	bareKey       = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9]*\s*:`)
)

// characterFix mends the stray character at the fault, where only one reading is possible.
func (s syntaxFault) characterFix() *Fix {
	r, size := utf8.DecodeRuneInString(s.rest)
	replace := func(title, text string) *Fix { return s.doc.fix(title, splice{s.at, s.at + size, text}) }
	quoted := foreignQuotes.FindStringSubmatchIndex(s.rest)
	switch {
	case quoted != nil:
		start, end := max(quoted[2], quoted[4]), max(quoted[3], quoted[5])
		_, closer := utf8.DecodeRuneInString(s.rest[end:])
		return s.doc.fix("Use straight double quotes", splice{s.at, s.at + end + closer, `"` + s.rest[start:end] + `"`})
	case r == '−' || r == '–':
		return replace("Write a minus sign", "-")
	case strings.HasPrefix(s.rest, "# "):
		return replace("Start the comment with //", "//")
	case unicode.IsSpace(r):
		return replace("Write a plain space", " ")
	case unicode.Is(unicode.Cf, r):
		return replace("Delete the invisible character", "")
	}
	return nil
}

// insertFix adds the punctuation that is missing before the fault. It must stand
// before a key, a list or an object: "1 200" may be one number.
func (s syntaxFault) insertFix(title, mark string) *Fix {
	end := lastTokenEnd(s.doc.text[:s.at])
	inWord := end == s.at && s.doc.text[end-1] == '"'
	if inWord || mark == "," && strings.IndexAny(s.rest, `"[{`) != 0 {
		return nil
	}
	return s.doc.fix(title, splice{end, end, mark})
}

// wordFix mends a bare word that is a key, or true, false or null in capitals.
func (s syntaxFault) wordFix(word string) *Fix {
	literal := strings.ToLower(word)
	switch {
	case bareKey.MatchString(s.rest):
		literal = `"` + word + `"`
	case literal != "true" && literal != "false" && literal != "null":
		return nil
	}
	return s.doc.fix("Write "+shorten(literal), splice{s.at, s.at + len(word), literal})
}
