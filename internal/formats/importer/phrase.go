package importer

import (
	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads texts that hold several things, such as "Essen - Köln: 4".

const costForm = `[$€]?[-−]?\d+(?:[.,]\d+)?(?: ?[$€]| [Ee]lektro)?`

var (
	// costAtEnd matches what comes before a cost, and the cost.
	costAtEnd = pattern(`^(.*?[^\s:=,;(\[])(?: [-–—]+>? |[\s:=,;(\[]+)(?:(?i:costs?|weight|price)[\s:=]+)?(` + costForm + `)[)\]]?[,;.]?$`)
	// costInArrow matches "a -3- b" and "a --(3)--> b".
	costInArrow = pattern(`^(.+?) <?-+[(\[]?(\d+(?:[.,]\d+)?)[)\]]?-+>? (.+)$`)
	anyArrow    = pattern(` <?-+[(\[]?([^\s()\[\]-]+)[)\]]?-+>? `)
	// nameAndCost matches the first neighbour in "Köln 4, Essen (2)".
	nameAndCost = pattern(`^(?:[\s,;|({\[]|(?:/|&|and) )*([^;|]*?[^\s:=,;|(\[])(?: [-–—] |[\s:=,(\[]+)(` + costForm + `)[)\]}]*(?:[\s,;|]+|$)`)
	// earlierCost matches what is left of "a - b 3, c 4" or "a - b: 3 (was 4)" without its last figure.
	earlierCost = pattern(`(?:[->–—→]| to ).*\pL[ :=(]+\d+\)? ?[,;(]`)
	fromWord    = pattern(`^[Ff]rom (.+ to .+)$`)
)

const longestPhrase = 2*longestName + 50

// linkPhrase reads a whole connection from one text.
func (r *reader) linkPhrase(v *syntax.Value) {
	v.Use()
	if v = unquote(v.Part(0, len(strings.TrimRight(v.Text, ",;")))); len(v.Text) > longestPhrase {
		r.name(v)
	} else if m := costInArrow().FindStringSubmatchIndex(v.Text); m != nil {
		r.arrows(v, m)
	} else if m := costAtEnd().FindStringSubmatchIndex(v.Text); m == nil {
		r.addLink(linkFact{pair: v}, nil)
	} else if earlierCost().MatchString(v.Text[:m[3]]) {
		r.badRow(v.Place, "%s has more than one cost", quote(v.Text)).
			hint(`write one connection on each line, or a city's neighbours as in "Essen: Köln 4, Kassel 18"; start a remark with "#"`)
	} else {
		if from := fromWord().FindStringSubmatchIndex(v.Text[:m[3]]); from != nil {
			m[2] = from[2]
		}
		r.addLink(linkFact{pair: v.Part(m[2], m[3])}, v.Part(m[4], m[5]))
	}
}

// arrows reads "a -3- b", and each further link of "a -3- b -4- c". m is the first arrow's match.
func (r *reader) arrows(v *syntax.Value, m []int) {
	for _, arrow := range anyArrow().FindAllStringSubmatchIndex(v.Text, -1) {
		if _, ok := r.number(v.Part(arrow[2], arrow[3]), "cost"); !ok {
			return // or the arrow would pass for part of a name
		}
	}
	for m != nil {
		from, cost, rest := v.Part(m[2], m[3]), v.Part(m[4], m[5]), v.Part(m[6], m[7])
		to := rest
		if v, m = rest, costInArrow().FindStringSubmatchIndex(rest.Text); m != nil {
			to = rest.Part(m[2], m[3])
		}
		r.addLink(linkFact{from: from, to: to}, cost)
	}
}

// neighbourPhrase reads a city's neighbours from one text, with or without costs.
func (r *reader) neighbourPhrase(city, v *syntax.Value) {
	v.Use()
	start := 0
	for start < len(v.Text) {
		if len(r.links)+r.errors > mostListed {
			r.tooMany(v.Place, "connections", mostConnections)
			return
		}
		m := nameAndCost().FindStringSubmatchIndex(v.Text[start:min(len(v.Text), start+longestPhrase)])
		if m == nil {
			break
		}
		names := items(v.Part(start+m[2], start+m[3]), ",")
		for i, name := range names {
			var cost *syntax.Value
			if i == len(names)-1 {
				cost = v.Part(start+m[4], start+m[5])
			}
			r.addLink(linkFact{from: city, to: unquote(name), sided: true}, cost)
		}
		start += m[1]
	}
	for _, name := range items(v.Part(start, len(v.Text)), ",;|") {
		r.addLink(linkFact{from: city, to: name, sided: true}, nil)
	}
}

// unquote drops a pair of quotes or brackets around a whole text.
func unquote(v *syntax.Value) *syntax.Value {
	for _, marks := range []string{"()", "[]", "{}", `""`, "''"} {
		if last := len(v.Text) - 1; last > 1 && v.Text[0] == marks[0] && v.Text[last] == marks[1] && !strings.Contains(v.Text[1:last], marks[1:]) {
			return v.Part(1, last)
		}
	}
	return v
}
