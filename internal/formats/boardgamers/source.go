package boardgamers

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// source is the file being read, and what has been found wrong with it.
type source struct {
	name, text string
	diags      []schema.Diagnostic
}

func (s *source) position(t token) schema.Position {
	start := strings.LastIndexAny(s.text[:t.start], "\r\n") + 1
	line := s.text[start:]
	line = line[:lengthBefore(line, func(r rune) bool { return r == '\r' || r == '\n' })]
	before := s.text[:start]
	return schema.Position{
		File: s.name, Source: line,
		Line:   1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n"),
		Column: 1 + utf8.RuneCountInString(s.text[start:t.start]),
		Length: max(1, utf8.RuneCountInString(s.text[t.start:min(t.end, start+len(line))])),
	}
}

// mostFindings keeps a file that is wrong throughout from taking long to refuse.
const mostFindings = 50

func (s *source) say(severity schema.Severity, rule checkid.ID, at token, message, hint string) {
	if len(s.diags) < mostFindings || severity == schema.Error && !schema.HasErrors(s.diags) {
		s.diags = append(s.diags, s.position(at).Errorf(rule, "%s", message).WithHint("%s", hint).As(severity))
	}
}

var kindNames = map[valueKind]string{isNumber: "a number", isText: "text", isFlag: "true or false", isList: "a list", isObject: "an object"}

// expect reports whether a value is there and of a kind, and says so if it is there and is not.
func (s *source) expect(v *value, kind valueKind, what string) bool {
	switch {
	case v == nil || v.kind == kind:
	case v.kind == code:
		s.say(schema.Error, checkid.ImportSyntax, v.at, what+" is not a constant, or is broken here",
			"check the spelling and the brackets, and write the value out; the file is read, but never run")
	default:
		s.say(schema.Error, checkid.ImportValue, v.at, what+" must be "+kindNames[kind], "correct it in this file")
	}
	return v.is(kind)
}

// need is [source.expect] for a member that must be there.
func (s *source) need(object *value, key string, kind valueKind) *value {
	v := object.get(key)
	if v == nil {
		s.say(schema.Error, checkid.ImportValue, object.at, "this has no "+key, "add it in this file")
	}
	if !s.expect(v, kind, key) {
		return &value{kind: kind, at: object.at}
	}
	return v
}

// list returns the items of a list that may be absent. A length of 0 allows any.
func (s *source) list(v *value, what string, length int) []*value {
	if !s.expect(v, isList, what) {
		return nil
	}
	if length > 0 && len(v.items) < length {
		s.say(schema.Error, checkid.ImportValue, v.at, what+" has too few entries", "complete it, as the other maps of that engine have it")
		return nil
	}
	if length > 0 {
		return v.items[:length]
	}
	return v.items
}

func (s *source) whole(v *value, what string) int {
	const most = 10000
	if !s.expect(v, isNumber, what) {
		return 0
	}
	if v.number != math.Trunc(v.number) || v.number < 0 || v.number > most {
		s.say(schema.Error, checkid.ImportValue, v.at, what+" must be a whole number from 0 to 10000", "correct it in this file")
		return 0
	}
	return int(v.number)
}

func (s *source) wholes(v *value, what string, length int) (numbers []int) {
	for _, item := range s.list(v, what, length) {
		numbers = append(numbers, s.whole(item, what))
	}
	return numbers
}
