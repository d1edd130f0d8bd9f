package layouts

import (
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads text whose lines are sentences, and not rows of cells.

var (
	keyValue    = lex.Pattern(`([\pL_][\pL\pN_]*(?: \pL+)??)\s*[=:]\s*`)
	cityHeading = lex.Pattern(`^([^:;|=,]+?)\s*(?::|->|=>|→|=)\s*(.*)$`)
	// bracketedCost matches "Essen - Köln (3,5)", whose figure has a decimal comma.
	bracketedCost = lex.Pattern(`\s(-+>?|–|→|to)\s.*\(\d+(,\d+)?\)$`)
	// placedCity matches "Essen: 10, 20" and "Essen (10,20)".
	placedCity = lex.Pattern(`^([^\d,;|\t]*?[^\d,;|\s])(?:\s*[:=@]\s*(-?[\d.]+, +-?[\d.]+)|[\s:=@]*\((-?[\d.]+, *-?[\d.]+)\))$`)
)

// byLine returns the reading that gives a reader each line of a section.
func byLine(r *facts.Recorder, p piece, read func(*syntax.Value) *syntax.Value) reading {
	return func() { eachLine(r, p.file, afterPreamble(r, p.file, p.section), read) }
}

// eachLine reads a section line by line. A line at the top that neither fits nor looks like a sentence is a title.
func eachLine(r *facts.Recorder, f *syntax.File, s section, read func(*syntax.Value) *syntax.Value) {
	all := &syntax.Value{Kind: syntax.List}
	for _, line := range scalarLines(f, s) {
		v := read(line)
		if len(all.Items) == 0 && !spreadUse(v) && !sentenceMarks().MatchString(line.Text) && len(v.Items) == 0 {
			skipTitle(r, v.Place)
		} else {
			all.Items = append(all.Items, v)
		}
		if len(all.Items) > facts.MostListed {
			r.TooMany(v.Place, "rows", facts.MostListed)
			return
		}
	}
	reportUnread(r, all)
}

// isHeaderLine recognises "From - To: Cost" above such sentences.
func isHeaderLine(r *facts.Recorder, line string) bool {
	return lex.Share(lex.Words(line), func(word string) bool { return r.Role(word).Role != "" }) == 1
}

var sentenceMarks = lex.Pattern(`[:=]\s*\S+$|\s(-+>?|<->|=>|–|—|→|↔|to)\s|->|\(\S+\)$|^\(.*\),?$|\s<?-+[(\[]?\d+[)\]]?-+>?\s`)

// headedLine reads "city: neighbour 3, neighbour 4" or "region: city, city".
func headedLine(r *facts.Recorder, line *syntax.Value, isCity bool) *syntax.Value {
	m := cityHeading().FindStringSubmatchIndex(line.Text)
	if m == nil {
		return line
	}
	head, rest := lex.Unquote(line.Part(m[2], m[3])), line.Part(m[4], m[5])
	line.Use()
	if isCity {
		name := r.AddCity(facts.City{Label: facts.Label{Name: head}, Implied: true}, head, nil)
		if name != nil {
			neighbourPhrase(r, name, rest)
		}
	} else if region := r.AddRegion(facts.Label{Name: head}, nil); region != nil {
		regionMembers(r, region, lex.Items(rest, ",;"))
	}
	return line
}
