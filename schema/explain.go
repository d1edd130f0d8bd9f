package schema

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/checkid"
)

// fault is one value that breaks one keyword of a schema. Its wording comes
// from the schema's "description", and from "errorMessage" and
// "patternErrorMessage", which editors show too.
type fault struct {
	value        *Node
	schema       *Node
	keyword      string
	description  string
	alternatives []string // what a oneOf or anyOf would have accepted
}

// enter steps into a subschema. A description written beside a "$ref" is more
// specific than the definition's own, so it is kept.
func (f *fault) enter(subschema *Node) {
	own := subschema.Get("description").Str()
	switch f.keyword {
	case "properties", "patternProperties":
		f.description = own
	case "items", "additionalProperties":
		f.description = cmp.Or(own, f.description)
	default:
		f.description = cmp.Or(f.description, own)
	}
	f.schema, f.keyword = subschema, ""
}

func (f fault) bound() *Node { return f.schema.Get(f.keyword) }

// forms lists what would have been accepted, if the fault is that the value is
// of another sort altogether.
func (f fault) forms() []string {
	var forms []string
	switch f.keyword {
	case "type":
		for _, name := range append([]*Node{f.bound()}, f.bound().List()...) {
			if name.Is(String) {
				forms = append(forms, typeNames[name.Text])
			}
		}
	case "const":
		forms = []string{describe(f.bound())}
	case "enum":
		for _, option := range f.bound().List() {
			forms = append(forms, describe(option))
		}
	default:
		forms = f.alternatives
	}
	return forms
}

var typeNames = map[string]string{
	"integer": "a whole number", "number": "a number", "string": "text in quotes",
	"boolean": "true or false", "array": "a list in [ ]", "object": "an object in { }", "null": "null",
}

func (f fault) explain() []Diagnostic {
	switch f.keyword {
	case "required":
		return f.missingKeys()
	case "additionalProperties":
		return f.unknownKeys()
	}
	rule, problem, hint := f.problem()
	hint = cmp.Or(hint, clause(f.schema.Get("errorMessage").Str()), clause(f.description), f.seeSchema())
	return []Diagnostic{f.value.Errorf(rule, "%s %s", subject(f.value), problem).WithHint("%s", hint).WithFix(f.fix())}
}

// problem words the fault as the end of a sentence about the value.
func (f fault) problem() (rule, problem, hint string) {
	value, bound := describe(f.value), describe(f.bound())
	switch f.keyword {
	case "type":
		return checkid.WrongType, fmt.Sprintf("must be %s, not %s", orList(f.forms()), value), f.typeHint()
	case "enum", "const", "oneOf", "anyOf":
		return f.choiceProblem()
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum":
		return checkid.OutOfRange, fmt.Sprintf("is %s, but must be %s %s", value, boundWords[f.keyword], bound), ""
	case "minItems", "maxItems", "minProperties", "maxProperties":
		return f.sizeProblem(len(f.value.Items)+len(f.value.Members), "entry", "entries")
	case "minLength", "maxLength":
		return f.sizeProblem(utf8.RuneCountInString(f.value.Text), "character", "characters")
	case "pattern":
		return checkid.InvalidValue, "cannot be " + value, clause(f.schema.Get("patternErrorMessage").Str())
	case "uniqueItems":
		return checkid.InvalidValue, "lists " + describe(firstRepeat(f.value)) + " twice", "delete the repeat"
	case "dependencies":
		return checkid.MissingKey, "lacks a key that another of its keys needs", f.dependencyHint()
	}
	return checkid.InvalidValue, "is not allowed here as it stands", ""
}

var boundWords = map[string]string{
	"minimum": "at least", "maximum": "at most", "exclusiveMinimum": "more than", "exclusiveMaximum": "less than",
}

func (f fault) sizeProblem(size int, one, many string) (rule, problem, hint string) {
	if size == 1 {
		many = one
	}
	if strings.HasPrefix(f.keyword, "max") {
		return checkid.OutOfRange, fmt.Sprintf("has %d %s, but may have at most %s", size, many, f.bound().Text), ""
	}
	return checkid.OutOfRange, fmt.Sprintf("has %d %s, but needs at least %s", size, many, f.bound().Text), ""
}

func (f fault) choiceProblem() (rule, problem, hint string) {
	const mostListed = 12
	forms := f.forms()
	if near, ok := Nearest(f.value.Str(), forms); ok && f.typeHint() == "" {
		return checkid.InvalidValue, "cannot be " + describe(f.value), "did you mean " + near + "?"
	}
	if len(forms) > mostListed && f.value.Is(String) {
		hint = fmt.Sprintf("the nearest name is %s; use %s", closest(f.value.Text, forms), orList(forms))
		return checkid.InvalidValue, "cannot be " + describe(f.value), hint
	}
	if len(forms) == 0 || len(forms) > mostListed {
		return checkid.InvalidValue, "cannot be " + describe(f.value), ""
	}
	return checkid.InvalidValue, fmt.Sprintf("must be %s, not %s", orList(forms), describe(f.value)), f.typeHint()
}

// typeHint covers the slips whose fix is plain from the value itself.
func (f fault) typeHint() string {
	switch {
	case f.needlessQuotes():
		return "take the quotes away: " + strings.TrimSpace(f.value.Text)
	case f.value.Is(Number) && f.accepts("integer"):
		return "round it to a whole number"
	case f.value.Is(Number) && f.accepts("string"):
		return "put it in quotes: " + quote(f.value.Text)
	}
	return ""
}

func (f fault) accepts(typeName string) bool { return slices.Contains(f.forms(), typeNames[typeName]) }

// needlessQuotes reports whether the value is text that would have the right type without its quotes.
func (f fault) needlessQuotes() bool {
	text := strings.TrimSpace(f.value.Str())
	if text == "true" || text == "false" {
		return f.accepts("boolean")
	}
	_, notNumber := strconv.ParseFloat(text, 64)
	return notNumber == nil && (f.accepts("integer") || f.accepts("number") || slices.Contains(f.forms(), text))
}

func (f fault) dependencyHint() string {
	for _, m := range f.schema.Get("dependentRequired").Entries() {
		for _, needed := range m.Value.List() {
			if f.value.Get(m.Key.Text) != nil && f.value.Get(needed.Text) == nil {
				return fmt.Sprintf("add %s, or take %s away", quote(needed.Text), quote(m.Key.Text))
			}
		}
	}
	return ""
}

// strangers returns the object's keys that the schema does not know.
func (f fault) strangers() []Member {
	if !f.schema.Get("additionalProperties").Is(Bool) {
		return nil
	}
	return capped(slices.DeleteFunc(slices.Clone(f.value.Members), func(m Member) bool {
		return f.schema.Get("properties").Get(m.Key.Text) != nil || matchesAny(keysOf(f.schema.Get("patternProperties")), m.Key.Text)
	}))
}

// intended returns the absent key that an unknown one is probably a slip for.
func (f fault) intended(unknown string) (string, bool) {
	return Nearest(unknown, slices.DeleteFunc(keysOf(f.schema.Get("properties")), func(key string) bool {
		return f.value.Get(key) != nil
	}))
}

func (f fault) unknownKeys() []Diagnostic {
	const mostListed = 14
	var diags []Diagnostic
	strangers := f.strangers()
	for _, m := range strangers {
		hint := f.seeSchema()
		known := keysOf(f.schema.Get("properties"))
		if key, ok := f.intended(m.Key.Text); ok {
			hint = "did you mean " + quote(key) + "?"
		} else if len(known) > 0 && len(known) <= mostListed {
			hint = "delete it, turn it into a // comment, or use " + orList(quoteAll(known))
		}
		d := m.Key.Errorf(checkid.UnknownKey, "%s is not a key of %s", quote(m.Key.Text), subject(f.value))
		diags = append(diags, d.WithHint("%s", hint).WithFix(f.keyFix(m.Key, strangers)))
	}
	return diags
}

// missingKeys leaves out a key that is only misspelt: that is one fault, not two.
func (f fault) missingKeys() []Diagnostic {
	var diags []Diagnostic
	strangers := f.strangers()
	for _, required := range f.bound().List() {
		key := required.Text
		misspelt := slices.ContainsFunc(strangers, func(m Member) bool {
			meant, _ := f.intended(m.Key.Text)
			return meant == key
		})
		if misspelt || f.value.Get(key) != nil {
			continue
		}
		hint := "add " + quote(key)
		if about := f.schema.Get("properties").Get(key).Get("description").Str(); about != "" {
			hint += ": " + clause(about)
		}
		diags = append(diags, f.value.Errorf(checkid.MissingKey, "%s has no %s", subject(f.value), quote(key)).WithHint("%s", hint))
	}
	return diags
}

func (f fault) seeSchema() string {
	return fmt.Sprintf(`"gridwright schema %s" shows what is allowed`, f.value.doc.Kind())
}

// subject names a value by where it stands.
func subject(n *Node) string {
	switch {
	case n.parent == nil:
		return "the " + n.doc.Kind()
	case n.key == n:
		return "a key of " + subject(n.parent)
	case n.key != nil:
		return quote(n.key.Text)
	}
	return "this entry of " + strings.TrimPrefix(subject(n.parent), "this entry of ")
}

// describe names a value by what it is.
func describe(n *Node) string {
	switch {
	case n == nil:
		return "nothing"
	case n.Kind == String:
		return quote(n.Text)
	case n.Kind == Array:
		return "a list"
	case n.Kind == Object:
		return "an object"
	}
	return n.Text
}

// clause turns a schema's sentence into the form that hints take.
func clause(sentence string) string {
	first, size := utf8.DecodeRuneInString(sentence)
	if size == 0 {
		return ""
	}
	if second, _ := utf8.DecodeRuneInString(sentence[size:]); !unicode.IsUpper(second) {
		first = unicode.ToLower(first)
	}
	return string(first) + strings.TrimSuffix(sentence[size:], ".")
}

func suggest(word string, candidates []string, otherwise string) string {
	if near, ok := Nearest(word, candidates); ok {
		return "did you mean " + quote(near) + "?"
	}
	return otherwise
}

func keysOf(object *Node) []string {
	keys := make([]string, len(object.Entries()))
	for i, m := range object.Entries() {
		keys[i] = m.Key.Text
	}
	return keys
}

func matchesAny(patterns []string, key string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := regexp.MatchString(pattern, key) // the schema compiled, so its patterns do
		return matched
	})
}

func firstRepeat(list *Node) *Node {
	seen := map[string]bool{}
	for _, item := range list.Items {
		text := string(item.appendJSON(nil))
		if seen[text] {
			return item
		}
		seen[text] = true
	}
	return list.At(0)
}
