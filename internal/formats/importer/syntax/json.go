package syntax

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/schema"
)

// JSON reads JSON, JSON Lines, and the looser literals of JavaScript and Python:
// bare keys, single quotes, comments, tuples, and constructor calls. Several
// values in a row come back as a list.
func JSON(f *File) (*Value, *Fault) {
	p := literalParser{scanner: scanner{File: f, format: "JSON"}}
	all := &Value{Place: f.At(0, 0), Kind: List}
	for p.space(); !p.done(); p.space() {
		if c := p.peek(); c != '{' && c != '[' && c != '(' {
			p.expected(`"{" or "["`)
		}
		all.Items = append(all.Items, p.value(0))
		_ = p.take(",") || p.take(";")
	}
	if len(all.Items) == 1 {
		all = all.Items[0]
	}
	return all, p.fault
}

// Script reads the data in source code, without running it: each literal that is
// assigned to a name, and the arguments of each call that starts with a string,
// become a member under that name. It also returns the lines of other code.
func Script(f *File) (root *Value, skipped []Place, fault *Fault) {
	p := literalParser{scanner{File: f, format: "code"}, map[string]string{}}
	root = &Value{Place: f.At(0, 0), Kind: Object}
	for p.space(); !p.done(); p.space() {
		start := p.pos
		if p.enum() {
			continue
		}
		name, found := p.declaration()
		if !found {
			p.skipLine()
			skipped = append(skipped, f.At(start, p.pos))
			p.stop(f.Spend(1, f.At(start, start)))
			continue
		}
		root.Add(name, p.value(0))
		_ = p.take("as const")
		_ = p.take(",") || p.take(";")
	}
	return root, skipped, p.fault
}

type literalParser struct {
	scanner
	// enums holds the text of each member that has one, under a name such as "Towns.Ash".
	enums map[string]string
}

// enum reads a TypeScript enum, if one starts here and holds only literals.
func (p *literalParser) enum() bool {
	ahead := *p
	for _, modifier := range []string{"export ", "declare ", "const "} {
		ahead.take(modifier)
	}
	if !ahead.take("enum ") {
		return false
	}
	ahead.space()
	name := ahead.word("_$")
	if ahead.peek() != '{' {
		return false
	}
	members := ahead.container(List, "}", 0)
	ahead.take(";")
	if ahead.fault != nil {
		return false
	}
	for _, m := range members.Items {
		if m.Quoted {
			p.enums[name+"."+m.Key.Str()] = m.Text
		}
	}
	p.pos = ahead.pos
	return true
}

// declaration moves to the literal of a statement, and returns the name that it gets.
func (p *literalParser) declaration() (string, bool) {
	const longestStart = 200
	line, _, _ := strings.Cut(p.rest()[:min(len(p.rest()), longestStart)], "\n")
	end := strings.IndexAny(line, "=(")
	if strings.HasPrefix(line, "export default") {
		end = len("export default") - 1
	}
	if end <= 0 {
		return "", false
	}
	declared, _, _ := strings.Cut(line[:end], ":") // a type may follow
	words := strings.FieldsFunc(declared, func(r rune) bool { return r == ' ' || r == '.' })
	if len(words) == 0 || words[0] == "type" {
		return "", false
	}
	name, start := words[len(words)-1], p.pos
	p.pos += end + 1
	if line[end] == '(' {
		if c := p.peek(); c == '"' || c == '\'' {
			p.pos = start + end
			return name, true
		}
	} else if c := p.peek(); c == '{' || c == '[' {
		return name, true
	}
	p.pos = start
	return "", false
}

func (p *literalParser) value(depth int) *Value {
	c := p.peek()
	if depth > schema.MaxDepth {
		p.stop(tooDeep(p.At(p.pos, p.pos)))
		return &Value{Place: p.At(0, 0)}
	}
	switch c {
	case '{':
		return p.container(Object, "}", depth)
	case '[':
		return p.container(List, "]", depth)
	case '(':
		return p.container(List, ")", depth)
	case '"', '\'', '`':
		return p.quoted(c == '`')
	}
	return p.bare(depth)
}

// bare reads a number, a word, a member of an enum or a call.
func (p *literalParser) bare(depth int) *Value {
	start := p.pos
	word := p.word("_$.+-")
	if word == "new" {
		p.space()
		word = p.word("_$.")
	}
	if word == "" {
		p.expected("a value")
		return &Value{Place: p.At(0, 0)}
	}
	if strings.HasPrefix(p.rest(), "(") {
		call := p.container(List, ")", depth)
		if len(call.Items) == 1 && call.Items[0].Kind != Scalar {
			return call.Items[0]
		}
		return call
	}
	number := strings.ContainsAny(word[:1], "0123456789+-.")
	if slices.Contains([]string{"null", "None", "undefined", "nil"}, word) {
		word = ""
	} else if !number {
		word = cmp.Or(p.enums[word], word[strings.LastIndexByte(word, '.')+1:])
	}
	v := p.scalar(start, word)
	v.Typed = number
	return v
}

func (p *literalParser) container(kind Kind, closing string, depth int) *Value {
	v := &Value{Place: p.At(p.pos, p.pos+1), Kind: kind}
	p.pos++
	p.stop(p.Spend(1, v.Place))
	for p.fault == nil && !p.take(closing) {
		item := p.value(depth + 1)
		if p.take("=>") || p.take(":") || p.take("=") {
			key := item
			if len(key.Items) == 1 {
				key = key.Items[0] // a computed key
			}
			item = p.value(depth + 1)
			item.Key, v.Kind = key, Object
		} else if kind == Object {
			p.expected(`":" after the key`)
		}
		v.Items = append(v.Items, item)
		if !p.take(",") && p.peek() != closing[0] {
			p.expected(`"," or "` + closing + `"`)
		}
	}
	v.end = int32(p.pos)
	for _, item := range v.Items {
		if v.Kind == Object && item.Key == nil {
			item.Key = &Value{Place: item.Place} // an argument beside named ones
		}
	}
	return v
}
