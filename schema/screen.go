package schema

import (
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// passes reports whether a value certainly fits a part of the schema.
//
// Even in parts, compiling and applying a schema takes the library longer than all
// else that validates a map. This screen reads the schema as it stands and lets
// through what is plainly right. All the rest is the library's to judge, so every
// fault is one that it found.
func (v *validator) passes(part *Node, value any) bool {
	s := screen{source: v.source}
	return s.fits(part, value) && !s.unsure
}

type screen struct {
	source *Node
	// unsure is set by anything that the screen cannot judge exactly. Calling
	// that a misfit would not do, since "if" turns a misfit into a pass.
	unsure bool
}

// fits accepts a nil schema, which stands for a keyword that is absent.
func (s *screen) fits(schema *Node, value any) bool {
	if schema.Is(Bool) {
		return schema.Bool()
	}
	for _, m := range schema.Entries() {
		if !s.obeys(schema, m.Key.Text, m.Value, value) {
			return false
		}
	}
	return true
}

func (s *screen) obeys(schema *Node, keyword string, argument *Node, value any) bool {
	if isAnnotation(keyword) {
		return true
	}
	switch keyword {
	case "$ref":
		return s.fits(s.source.Find(argument.Text[1:]), value)
	case "type":
		return s.hasType(argument, value)
	case "const":
		return s.equals(argument, value)
	case "enum":
		return slices.ContainsFunc(argument.Items, func(choice *Node) bool { return s.equals(choice, value) })
	case "allOf":
		return !slices.ContainsFunc(argument.Items, func(part *Node) bool { return !s.fits(part, value) })
	case "if":
		if s.fits(argument, value) {
			return s.fits(schema.Get("then"), value)
		}
		return s.fits(schema.Get("else"), value)
	case "then", "else":
		return true
	case "minimum", "exclusiveMinimum", "maximum":
		number, ok := value.(json.Number)
		return !ok || isWithin(keyword, argument, s.float(number))
	case "minLength", "maxLength", "pattern":
		text, ok := value.(string)
		return !ok || textObeys(keyword, argument, text)
	case "items", "minItems", "maxItems", "uniqueItems":
		list, ok := value.([]any)
		return !ok || s.listObeys(keyword, argument, list)
	case "properties", "additionalProperties", "propertyNames", "required", "dependentRequired", "minProperties", "maxProperties":
		object, ok := value.(map[string]any)
		return !ok || s.objectObeys(schema, keyword, argument, object)
	}
	s.unsure = true
	return false
}

// float reads a number. The library computes with exact fractions, and a float
// agrees with it on any number of up to 15 digits.
func (s *screen) float(number json.Number) float64 {
	f, err := number.Float64()
	s.unsure = s.unsure || err != nil || len(number) > 15
	return f
}

func (s *screen) hasType(names *Node, value any) bool {
	if names.Is(Array) {
		return slices.ContainsFunc(names.Items, func(name *Node) bool { return s.hasType(name, value) })
	}
	switch value := value.(type) {
	case json.Number:
		f := s.float(value)
		return names.Text == "number" || names.Text == "integer" && f == math.Trunc(f)
	case string:
		return names.Text == "string"
	case bool:
		return names.Text == "boolean"
	case []any:
		return names.Text == "array"
	case map[string]any:
		return names.Text == "object"
	}
	return names.Text == "null"
}

func (s *screen) equals(constant *Node, value any) bool {
	switch value := value.(type) {
	case json.Number:
		f, ok := constant.Float()
		return ok && f == s.float(value)
	case string:
		return constant.Is(String) && constant.Text == value
	case bool:
		return constant.Is(Bool) && constant.Bool() == value
	case nil:
		return constant.Is(Null)
	}
	s.unsure = s.unsure || constant.Is(Array) || constant.Is(Object)
	return false
}

// isWithin applies a keyword that sets a least or a most.
func isWithin(keyword string, argument *Node, n float64) bool {
	switch bound, _ := argument.Float(); {
	case keyword == "exclusiveMinimum":
		return n > bound
	case strings.HasPrefix(keyword, "min"):
		return n >= bound
	default:
		return n <= bound
	}
}

var patterns sync.Map // string → *regexp.Regexp

func textObeys(keyword string, argument *Node, text string) bool {
	if keyword != "pattern" {
		return isWithin(keyword, argument, float64(utf8.RuneCountInString(text)))
	}
	pattern, known := patterns.Load(argument.Text)
	if !known {
		pattern, _ = patterns.LoadOrStore(argument.Text, regexp.MustCompile(argument.Text))
	}
	return pattern.(*regexp.Regexp).MatchString(text)
}

func (s *screen) listObeys(keyword string, argument *Node, list []any) bool {
	switch keyword {
	case "items":
		return !slices.ContainsFunc(list, func(item any) bool { return !s.fits(argument, item) })
	case "uniqueItems":
		return !argument.Bool() || s.distinct(list) == len(list)
	}
	return isWithin(keyword, argument, float64(len(list)))
}

func (s *screen) distinct(list []any) int {
	seen := make(map[any]bool, len(list))
	for _, item := range list {
		switch item := item.(type) {
		case string:
			seen[item] = true
		case json.Number:
			seen[s.float(item)] = true
		default:
			s.unsure = true
		}
	}
	return len(seen)
}

func (s *screen) objectObeys(schema *Node, keyword string, argument *Node, object map[string]any) bool {
	switch keyword {
	case "minProperties", "maxProperties":
		return isWithin(keyword, argument, float64(len(object)))
	case "required":
		return hasAll(object, argument)
	}
	named := schema.Get("properties")
	for key, value := range object {
		var ok bool
		switch keyword {
		case "properties":
			ok = s.fits(argument.Get(key), value)
		case "additionalProperties":
			s.unsure = s.unsure || schema.Get("patternProperties") != nil
			ok = named.Get(key) != nil || s.fits(argument, value)
		case "propertyNames":
			ok = s.fits(argument, key)
		case "dependentRequired":
			ok = hasAll(object, argument.Get(key))
		}
		if !ok {
			return false
		}
	}
	return true
}

func hasAll(object map[string]any, keys *Node) bool {
	return !slices.ContainsFunc(keys.List(), func(key *Node) bool {
		_, has := object[key.Text]
		return !has
	})
}
