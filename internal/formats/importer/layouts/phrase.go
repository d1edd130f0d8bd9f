package layouts

import (
	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads texts that hold several things, such as "Essen - Köln: 4".

const costForm = `[$€]?[-−]?\d+(?:[.,]\d+)?(?: ?[$€]| [Ee]lektro)?`

var (
	// costAtEnd matches what comes before a cost, and the cost.
	costAtEnd = lex.Pattern(`^(.*?[^\s:=,;(\[])(?: [-–—]+>? |[\s:=,;(\[]+)(?:(?i:costs?|weight|price)[\s:=]+)?(` + costForm + `)[)\]]?[,;.]?$`)
	// costInArrow matches "a -3- b" and "a --(3)--> b".
	costInArrow = lex.Pattern(`^(.+?) <?-+[(\[]?(\d+(?:[.,]\d+)?)[)\]]?-+>? (.+)$`)
	anyArrow    = lex.Pattern(` <?-+[(\[]?([^\s()\[\]-]+)[)\]]?-+>? `)
	// nameAndCost matches the first neighbour in "Köln 4, Essen (2)".
	nameAndCost = lex.Pattern(`^(?:[\s,;|({\[]|(?:/|&|and) )*([^;|]*?[^\s:=,;|(\[])(?: [-–—] |[\s:=,(\[]+)(` + costForm + `)[)\]}]*(?:[\s,;|]+|$)`)
	// earlierCost matches what is left of "a - b 3, c 4" or "a - b: 3 (was 4)" without its last figure.
	earlierCost = lex.Pattern(`(?:[->–—→]| to ).*\pL[ :=(]+\d+\)? ?[,;(]`)
	fromWord    = lex.Pattern(`^[Ff]rom (.+ to .+)$`)
)

// linkPhrase reads a whole connection from one text.
func linkPhrase(r *facts.Recorder, v *syntax.Value) {
	v.Use()
	v = lex.Unquote(v.Part(0, len(strings.TrimRight(v.Text, ",;"))))
	if len(v.Text) > lex.LongestPhrase {
		r.TakeName(v)
	} else if m := costInArrow().FindStringSubmatchIndex(v.Text); m != nil {
		readArrows(r, v, m)
	} else if m := costAtEnd().FindStringSubmatchIndex(v.Text); m == nil {
		r.AddLink(facts.Link{Pair: v}, nil)
	} else if earlierCost().MatchString(v.Text[:m[3]]) {
		r.BadRow(v.Place, "%s has more than one cost", lex.Quote(v.Text)).
			Hint(`write one connection on each line, or a city's neighbours as in "Essen: Köln 4, Kassel 18"; start a remark with "#"`)
	} else {
		if from := fromWord().FindStringSubmatchIndex(v.Text[:m[3]]); from != nil {
			m[2] = from[2]
		}
		r.AddLink(facts.Link{Pair: v.Part(m[2], m[3])}, v.Part(m[4], m[5]))
	}
}

// readArrows reads "a -3- b", and each further link of "a -3- b -4- c". m is the first arrow's match.
func readArrows(r *facts.Recorder, v *syntax.Value, m []int) {
	for _, arrow := range anyArrow().FindAllStringSubmatchIndex(v.Text, -1) {
		if _, ok := r.Number(v.Part(arrow[2], arrow[3]), "cost"); !ok {
			return // or the arrow would pass for part of a name
		}
	}
	for m != nil {
		from, cost, rest := v.Part(m[2], m[3]), v.Part(m[4], m[5]), v.Part(m[6], m[7])
		to := rest
		v, m = rest, costInArrow().FindStringSubmatchIndex(rest.Text)
		if m != nil {
			to = rest.Part(m[2], m[3])
		}
		r.AddLink(facts.Link{From: from, To: to}, cost)
	}
}

// neighbourPhrase reads a city's neighbours from one text, with or without costs.
func neighbourPhrase(r *facts.Recorder, city, v *syntax.Value) {
	v.Use()
	start := 0
	for start < len(v.Text) {
		if len(r.Links)+r.Errors > facts.MostListed {
			r.TooMany(v.Place, "connections", facts.MostConnections)
			return
		}
		m := nameAndCost().FindStringSubmatchIndex(v.Text[start:min(len(v.Text), start+lex.LongestPhrase)])
		if m == nil {
			break
		}
		names := lex.Items(v.Part(start+m[2], start+m[3]), ",")
		for i, name := range names {
			var cost *syntax.Value
			if i == len(names)-1 {
				cost = v.Part(start+m[4], start+m[5])
			}
			r.AddLink(facts.Link{From: city, To: lex.Unquote(name), Sided: true}, cost)
		}
		start += m[1]
	}
	for _, name := range lex.Items(v.Part(start, len(v.Text)), ",;|") {
		r.AddLink(facts.Link{From: city, To: name, Sided: true}, nil)
	}
}
