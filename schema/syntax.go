package schema

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/checkid"
)

// explainSyntax turns hujson's error into a message about what the author
// probably did, at the place where it can be mended.
func (d *Document) explainSyntax(source []byte, err error) Diagnostic {
	at, cause := min(errorOffset(source, err), len(d.text)), errors.Unwrap(err)
	s := syntaxFault{doc: d, at: at, rest: d.text[at:], context: fmt.Sprint(cause)}
	switch {
	case strings.TrimSpace(d.text) == "":
		return s.say(0, 1, "the file is empty", `start one with "gridwright new map" or "gridwright new level"`)
	case strings.Contains(s.context, "comment"):
		return s.say(at, 2, "this comment is not closed, or holds a line separator", "end a /* comment with */")
	case strings.HasPrefix(s.context, "parsing string"):
		return s.badString(strings.LastIndexByte(d.text, '"'))
	case errors.Is(err, io.ErrUnexpectedEOF):
		return s.unclosed()
	case strings.HasPrefix(s.context, `invalid literal: "`):
		return s.badString(at)
	}
	if diag, ok := s.strayCharacter(); ok {
		return diag
	}
	return s.misplaced()
}

// errorOffset recovers the byte offset, which hujson gives only as text.
func errorOffset(source []byte, err error) int {
	var line, column int
	_, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d, column %d", &line, &column)
	if scanErr != nil {
		return 0
	}
	offset := 0
	for ; line > 1; line-- {
		offset += bytes.IndexByte(source[offset:], '\n') + 1
	}
	return offset + column - 1
}

type syntaxFault struct {
	doc     *Document
	at      int
	rest    string // the text from the fault on
	context string // what hujson was reading
}

func (s syntaxFault) say(at, length int, message, hint string) Diagnostic {
	return s.doc.position(at, at+length).Errorf(checkid.Syntax, "%s", message).WithHint("%s", hint)
}

// opener returns the offset of the innermost bracket still open at the fault, or -1.
func (s syntaxFault) opener() int {
	open := []int{-1}
	for i, c := range punctuation(s.doc.text[:s.at]) {
		if c == '[' || c == '{' {
			open = append(open, i)
		} else if (c == ']' || c == '}') && len(open) > 1 {
			open = open[:len(open)-1]
		}
	}
	return open[len(open)-1]
}

func closerOf(bracket byte) string {
	if bracket == '[' {
		return "]"
	}
	return "}"
}

func (s syntaxFault) unclosed() Diagnostic {
	open := s.opener()
	if open < 0 {
		return s.say(0, 1, "the file holds only comments", "write the document below them, starting with {")
	}
	bracket := s.doc.text[open]
	return s.say(open, 1, fmt.Sprintf("the file ends before this %c is closed", bracket),
		"add the missing "+closerOf(bracket)+", or check that the whole file was saved")
}

func (s syntaxFault) badString(start int) Diagnostic {
	text := s.doc.text
	for i := start + 1; i < len(text) && text[i] != '"'; i++ {
		switch c := text[i]; {
		case c == '\r' || c == '\n':
			return s.openString(start, i)
		case c < ' ':
			return s.say(i, 1, "a tab or other control character stands inside this text", `delete it, or write a tab as \t`)
		case c == '\\' && !isEscape(text[i+1:]):
			return s.say(i, 2, "this backslash starts no escape that JSON knows", `write a backslash as \\, or use / in paths`)
		case c == '\\':
			i++
		}
	}
	return s.openString(start, len(text))
}

func isEscape(s string) bool {
	if strings.HasPrefix(s, "u") {
		return len(s) >= 5 && strings.Trim(s[1:5], "0123456789abcdefABCDEF") == ""
	}
	return s != "" && strings.IndexByte(`"\/bfnrt`, s[0]) >= 0
}

func (s syntaxFault) openString(start, end int) Diagnostic {
	return s.say(start, end-start, "this text has no closing quotation mark on its line", `end it with a straight quote (")`)
}

const curlyQuotes = "“”„‟‘’«»"

// strayCharacter explains characters that come from word processors, other
// languages and version control.
func (s syntaxFault) strayCharacter() (Diagnostic, bool) {
	r, size := utf8.DecodeRuneInString(s.rest)
	var message, hint string
	switch {
	case strings.ContainsRune(curlyQuotes, r):
		message, hint = fmt.Sprintf("%c is a curly quotation mark", r), `use straight quotes ("), and turn off smart quotes in your editor`
	case strings.HasPrefix(s.rest, "```"):
		message, hint = "this is the fence of a Markdown code block", "delete the lines that start with ```, above and below the document"
	case r == '\'' || r == '`':
		message, hint = "JSON has no single quotes", `put text and keys in double quotes (")`
	case r == '−' || r == '–':
		message, hint = fmt.Sprintf("%c is a dash, not a minus sign", r), "type it as -"
	case r == '#':
		message, hint = "a comment cannot start with #", "start it with //"
	case strings.HasPrefix(s.rest, "<<<<<<<"), strings.HasPrefix(s.rest, "======="), strings.HasPrefix(s.rest, ">>>>>>>"):
		message, hint = "this is a merge conflict marker", "resolve the conflict, and delete the marker lines"
	case s.rest != "" && !unicode.IsPrint(r):
		message, hint = fmt.Sprintf("an invisible character (%U) stands here", r), "delete it, or type a plain space in its place"
	default:
		return Diagnostic{}, false
	}
	return s.say(s.at, size, message, hint).WithFix(s.characterFix()), true
}

// word returns the run of characters at the fault, up to the next delimiter.
func (s syntaxFault) word() string {
	if end := strings.IndexAny(s.rest, " \t\r\n,:[]{}\""); end >= 0 {
		return s.rest[:max(end, 1)]
	}
	return s.rest
}

// misplaced explains an ordinary token that cannot stand where it does.
func (s syntaxFault) misplaced() Diagnostic {
	word, open := s.word(), s.opener()
	closes := word == "]" || word == "}"
	switch {
	case strings.Contains(s.context, "top-level"):
		return s.say(s.at, len(word), "the document has ended, but the file goes on",
			"look for one closing bracket too many above, and keep one document in each file")
	case open < 0:
		return s.say(s.at, len(word), "this file is not JSON", `a document starts with {; "gridwright import" reads other formats`)
	case closes && word != closerOf(s.doc.text[open]):
		return s.say(s.at, 1, fmt.Sprintf("this %s does not match the %c on line %d", word, s.doc.text[open], s.doc.lineOf(open)+1),
			"close that one with "+closerOf(s.doc.text[open])+" first")
	case strings.Contains(s.context, "after object name"):
		return s.afterValue("a colon is missing after this key", `write "key": value`).
			WithFix(s.insertFix("Add a colon", ":"))
	case strings.Contains(s.context, "expecting ','") && word == ":":
		return s.say(s.at, 1, "a colon cannot stand here",
			fmt.Sprintf("look for a missing bracket, value or quote between line %d and here", s.doc.lineOf(open)+1))
	case strings.Contains(s.context, "expecting ','"):
		return s.afterValue("a comma is missing after this value", "add a comma here").
			WithFix(s.insertFix("Add a comma", ","))
	case closes || word == "," || word == ":":
		return s.say(s.at, 1, "a value is missing before this "+word, "write the value, or delete the extra comma")
	}
	return s.badWord(word, open).WithFix(s.wordFix(word))
}

// afterValue points at the end of the token before the fault, where punctuation
// is missing. A quote that is missing or curly shifts every later one, so that is
// looked for first.
func (s syntaxFault) afterValue(message, hint string) Diagnostic {
	lineStart := s.doc.lines[s.doc.lineOf(s.at)]
	before := s.doc.text[lineStart:s.at]
	if strings.HasSuffix(before, `"`) && !strings.HasPrefix(s.rest, `"`) {
		if curly := strings.LastIndexAny(before, "“”"); curly >= 0 {
			s.at, s.rest = lineStart+curly, s.doc.text[lineStart+curly:]
			diag, _ := s.strayCharacter()
			return diag
		}
		return s.say(s.at-1, 1, "the text before this quotation mark is not closed, or holds a quote of its own",
			`close each text with ", and write a quote inside one as \"`)
	}
	return s.say(max(0, lastTokenEnd(s.doc.text[:s.at])-1), 1, message, hint)
}

// lastTokenEnd returns the offset just past the last thing in text that is
// neither space nor comment.
func lastTokenEnd(text string) int {
	end, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case inString && c == '\\':
			i++
		case c == '"':
			inString, end = !inString, i+1
		case inString:
		case commentLength(text[i:]) > 0:
			i += commentLength(text[i:]) - 1
		case c > ' ':
			end = i + 1
		}
	}
	return end
}

func (s syntaxFault) badWord(word string, open int) Diagnostic {
	first, _ := utf8.DecodeRuneInString(word)
	say := func(message, hint string) Diagnostic { return s.say(s.at, len(word), message, hint) }
	switch lower := strings.ToLower(word); {
	case strings.Contains(s.context, "object name") && unicode.IsDigit(first) && strings.HasSuffix(s.doc.text[:s.at], ","):
		return say("a key is expected here", "write decimals with a point and thousands with nothing: 1.5, 1200")
	case strings.Contains(s.context, "object name"):
		return say("a key is expected here", fmt.Sprintf("put the key in double quotes, or close the { on line %d", s.doc.lineOf(open)+1))
	case lower == "true" || lower == "false" || lower == "null":
		return say(quote(word)+" must be in lower case", "write "+lower)
	case unicode.IsDigit(first) || strings.ContainsRune("+-.", first):
		return say(quote(word)+" is not a JSON number", "write digits only, with no unit, plus sign or leading zero: 12, 0.5, -3")
	}
	return say(quote(word)+" is not in double quotes", "put keys and text in double quotes: "+quote(word))
}
