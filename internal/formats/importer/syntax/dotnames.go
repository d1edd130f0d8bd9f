package syntax

import (
	"html"
	"strings"
	"unicode"
)

// This file reads DOT's names and values.

func (p *dotParser) id() *Value {
	c := p.peek()
	start := p.pos
	switch c {
	case '"':
		return p.joined()
	case '<':
		return p.html()
	case '-':
		p.pos++
	}
	// Graphviz takes all that is not ASCII for a letter.
	isPart := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' || r == '.' || r > unicode.MaxASCII && !unicode.IsSpace(r)
	}
	length := len(p.rest()) - len(strings.TrimLeftFunc(p.rest(), isPart))
	p.pos += length
	if length == 0 {
		p.pos = start
		p.expected("a name")
	}
	v := p.scalar(start, p.Text[start:p.pos])
	v.Typed = true
	return v
}

// joined reads texts in quotes with "+" between them.
func (p *dotParser) joined() *Value {
	start := p.pos
	var b strings.Builder
	b.WriteString(p.rawQuoted(true))
	end := p.pos
	for p.take("+") {
		if p.peek() != '"' {
			p.expected("a text in quotes")
			break
		}
		b.WriteString(p.rawQuoted(true))
		end = p.pos
	}
	v := NewScalar(p.At(start, end), b.String())
	v.Typed, v.Quoted = true, true
	p.stop(p.Spend(1, v.Place))
	return v
}

// html reads a label in angle brackets, and keeps the text between its tags.
func (p *dotParser) html() *Value {
	var b strings.Builder
	for start, depth := p.pos, 0; !p.done(); {
		c := p.Text[p.pos]
		p.pos++
		switch {
		case c == '<':
			depth++
			if strings.EqualFold(p.rest()[:min(len(p.rest()), 2)], "br") {
				b.WriteByte(' ')
			}
		case c == '>':
			depth--
			if depth == 0 {
				return p.scalar(start, html.UnescapeString(b.String()))
			}
		case depth == 1:
			b.WriteByte(c)
		}
	}
	p.expected(`">"`)
	return &Value{Place: p.At(0, 0)}
}
