package boardgamers

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/gridwright/gridwright/schema"
)

type valueKind uint8

const (
	// code is anything whose value only running the file would tell.
	code valueKind = iota
	isNumber
	isText
	isFlag
	isList
	isObject
)

// value is a constant of the script. Its methods take nil for one that is absent.
type value struct {
	kind   valueKind
	at     token
	number float64
	text   string
	// items are a list's values, or an object's, each under one of keys.
	items []*value
	keys  []token
}

func (v *value) is(kind valueKind) bool { return v != nil && v.kind == kind }

// get returns an object's member. Of two with one key the later wins, as in JavaScript.
func (v *value) get(key string) *value {
	if !v.is(isObject) {
		return nil
	}
	for i, k := range slices.Backward(v.keys) {
		if k.text == key {
			return v.items[i]
		}
	}
	return nil
}

// script evaluates the constants of a TypeScript module, and runs nothing.
type script struct {
	tokens []token
	next   int
	// constants holds the enums too, as objects. boards names those of type GameMap.
	constants map[string]*value
	boards    []string
	// budget is how many more values and characters may be made; spreading can double a list on each line.
	budget, depth int
}

func (p *script) peek() token { return p.tokens[p.next] }

func (p *script) advance() token {
	t := p.peek()
	p.next = min(p.next+1, len(p.tokens)-1)
	return t
}

func (p *script) sees(spellings ...string) bool {
	return p.peek().kind != text && slices.Contains(spellings, p.peek().text)
}

func (p *script) take(spelling string) bool {
	found := p.sees(spelling)
	if found {
		p.advance()
	}
	return found
}

// skip passes one token or, from an opening bracket, all up to its partner.
func (p *script) skip() {
	for depth := 0; p.peek().kind != endOfFile; {
		if p.sees("(", "[", "{") {
			depth++
		} else if p.sees(")", "]", "}") {
			depth--
		}
		p.advance()
		if depth <= 0 {
			return
		}
	}
}

// atEnd reports whether an expression ends here.
func (p *script) atEnd() bool {
	return p.peek().kind == endOfFile || p.sees(",", ";", ")", "]", "}", "const", "export", "enum")
}

func (p *script) run() {
	for p.peek().kind != endOfFile && p.budget > 0 {
		switch {
		case p.take("enum"):
			name := p.advance()
			p.constants[name.text] = p.enum()
		case p.take("const") && !p.sees("enum"):
			p.constant()
		case !p.sees("enum"):
			p.skip()
		}
	}
}

func (p *script) constant() {
	name, isBoard := p.advance().text, false
	for !p.atEnd() && !p.sees("=") {
		isBoard = p.sees("GameMap")
		p.skip()
	}
	if !p.take("=") {
		return
	}
	p.constants[name] = p.expression()
	if isBoard {
		p.boards = append(p.boards, name)
	}
}

// enum numbers the members that have no value, as TypeScript does.
func (p *script) enum() *value {
	v := &value{kind: isObject, at: p.advance()}
	count := 0.0
	for !p.atEnd() {
		key := p.advance()
		member := &value{kind: isNumber, number: count, at: key}
		if p.take("=") {
			member = p.expression()
		}
		count = member.number + 1
		v.keys, v.items = append(v.keys, key), append(v.items, member)
		p.take(",")
	}
	p.take("}")
	return v
}

// expression reads up to the next comma or closing bracket.
func (p *script) expression() *value {
	start := p.peek()
	p.depth++
	v := &value{at: start}
	if p.depth <= schema.MaxDepth && p.budget > 0 {
		v = p.operations(0)
	}
	p.depth--
	isCast := p.take("as") || p.take("satisfies")
	p.take("!")
	if isCast {
		p.take("const")
	}
	for !p.atEnd() {
		p.skip()
		if !isCast {
			v = &value{at: start}
		}
	}
	return v
}

// levels holds the operators, from the loosest.
var levels = [][]string{{"+", "-"}, {"*", "/"}}

func (p *script) operations(level int) *value {
	if level == len(levels) {
		return p.operand()
	}
	v := p.operations(level + 1)
	for p.sees(levels[level]...) && p.budget > 0 {
		operator := p.advance().text
		v = combine(v, operator, p.operations(level+1))
		p.budget -= len(v.text) / 100
	}
	return v
}

func combine(a *value, operator string, b *value) *value {
	spelling := func(v *value) string {
		if v.is(isNumber) {
			return strconv.FormatFloat(v.number, 'f', -1, 64)
		}
		return v.text
	}
	isScalar := func(v *value) bool { return v.is(isNumber) || v.is(isText) }
	switch {
	case a.is(isNumber) && b.is(isNumber) && (operator != "/" || b.number != 0):
		results := map[string]float64{"+": a.number + b.number, "-": a.number - b.number, "*": a.number * b.number, "/": a.number / b.number}
		return &value{kind: isNumber, number: results[operator], at: a.at}
	case operator == "+" && isScalar(a) && isScalar(b):
		return &value{kind: isText, text: spelling(a) + spelling(b), at: a.at}
	}
	return &value{at: a.at}
}

func (p *script) operand() *value {
	p.budget--
	t := p.peek()
	v := &value{at: t}
	switch {
	case p.atEnd():
	case p.take("-"):
		if p.peek().kind == number {
			v.kind, v.number = isNumber, -parseNumber(p.advance().text)
		}
	case p.take("("):
		v = p.expression()
		for p.take(",") { // the parameters of a function
			v = &value{at: p.expression().at}
		}
		p.take(")")
	case p.take("["):
		p.list(v)
	case p.take("{"):
		p.object(v)
	case p.sees("true", "false"):
		v.kind, v.text = isFlag, p.advance().text
	case t.kind == number:
		v.kind, v.number = isNumber, parseNumber(p.advance().text)
	case t.kind == text:
		v.kind, v.text = isText, norm.NFC.String(p.advance().text)
	case t.kind == word:
		v = p.reference()
	}
	return v
}

func parseNumber(spelling string) float64 {
	spelling = strings.ReplaceAll(spelling, "_", "")
	n, err := strconv.ParseFloat(spelling, 64)
	if err != nil {
		whole, _ := strconv.ParseInt(spelling, 0, 64) // one that is too large is out of every range
		return float64(whole)
	}
	return n
}

// reference looks up a constant or its member. A scalar is placed where it is used.
func (p *script) reference() *value {
	at := p.advance()
	found := p.constants[at.text]
	for p.sees(".", "[") {
		if p.take(".") {
			found = found.get(p.advance().text)
			continue
		}
		p.advance()
		found = found.get(p.expression().text)
		p.take("]")
	}
	at.end = p.tokens[p.next-1].end
	if found == nil {
		return &value{at: at}
	}
	used := *found
	used.at = at
	return &used
}

func (p *script) list(v *value) {
	v.kind = isList
	for !p.atEnd() {
		isSpread := p.take("...")
		item := p.expression()
		if isSpread && item.is(isList) {
			v.items = append(v.items, item.items...)
			p.budget -= len(item.items)
		} else {
			v.items = append(v.items, item)
		}
		p.take(",")
	}
	if !p.take("]") {
		v.kind, v.at = code, p.peek()
	}
}

func (p *script) object(v *value) {
	v.kind = isObject
	for !p.atEnd() {
		key := p.peek()
		var member *value
		switch {
		case p.take("..."):
			member = p.expression()
		case p.tokens[p.next+1].kind == mark && p.tokens[p.next+1].text == ":":
			p.next += 2
			member = p.expression()
		default: // a method, or a constant under its own name
			member = p.expression()
		}
		if key.kind == mark && member.is(isObject) {
			v.keys, v.items = append(v.keys, member.keys...), append(v.items, member.items...)
			p.budget -= len(member.items)
		} else {
			v.keys, v.items = append(v.keys, key), append(v.items, member)
		}
		p.take(",")
	}
	if !p.take("}") {
		v.kind, v.at = code, p.peek()
	}
}
