package importer

import (
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads text whose lines are sentences, and not rows of cells.

var (
	keyValue    = pattern(`([\pL_][\pL\pN_]*(?: \pL+)??)\s*[=:]\s*`)
	cityHeading = pattern(`^([^:;|=,]+?)\s*(?::|->|=>|→|=)\s*(.*)$`)
	// bracketedCost matches "Essen - Köln (3,5)", whose figure has a decimal comma.
	bracketedCost = pattern(`\s(-+>?|–|→|to)\s.*\(\d+(,\d+)?\)$`)
	// placedCity matches "Essen: 10, 20" and "Essen (10,20)".
	placedCity = pattern(`^([^\d,;|\t]*?[^\d,;|\s])(?:\s*[:=@]\s*(-?[\d.]+, +-?[\d.]+)|[\s:=@]*\((-?[\d.]+, *-?[\d.]+)\))$`)
)

// lineReader returns the reader for lines that are sentences and not cells, or nil.
func (r *reader) lineReader(s section) func(line *syntax.Value) *syntax.Value {
	switch {
	case share(s.sample, r.isKeyValueLine) > 0.5:
		return func(line *syntax.Value) *syntax.Value {
			record := keyValueRecord(line)
			if r.object(record, scope{topic: s.topic, listed: true, guessLinks: true, guessCities: true}); len(record.Items) == 0 {
				return line
			}
			return record
		}
	case s.topic != linkTopic && share(s.sample, isRegionLine) > 0.5 && r.Cost == nil:
		return func(line *syntax.Value) *syntax.Value { return r.headedLine(line, false) }
	case s.topic != linkTopic && share(s.sample, placedCity().MatchString) > 0.5 && !slices.ContainsFunc(s.sample, bracketedCost().MatchString):
		return r.placedLine
	case share(s.sample, isNeighboursLine) > 0.5 && slices.ContainsFunc(s.sample, hasSeveralCosts):
		return func(line *syntax.Value) *syntax.Value { return r.headedLine(line, true) }
	case s.topic != cityTopic && share(s.sample, isLinkSentence) > 0.5:
		return func(line *syntax.Value) *syntax.Value {
			if isLinkSentence(line.Text) || hasDigit(line.Text) && costAtEnd().MatchString(line.Text) {
				r.linkPhrase(line)
			}
			return line
		}
	}
	return nil
}

// eachLine reads a section line by line. A line at the top that neither fits nor looks like a sentence is a title.
func (r *reader) eachLine(f *syntax.File, s section, read func(*syntax.Value) *syntax.Value) {
	all := &syntax.Value{Kind: syntax.List}
	for _, line := range scalarLines(f, s) {
		v := read(line)
		if len(all.Items) == 0 && !spreadUse(v) && !sentenceMarks().MatchString(line.Text) && len(v.Items) == 0 {
			r.skipTitle(v.Place)
		} else {
			all.Items = append(all.Items, v)
		}
		if len(all.Items) > mostListed {
			r.tooMany(v.Place, "rows", mostListed)
			return
		}
	}
	r.reportUnread(all)
}

// isHeaderLine recognises "From - To: Cost" above such sentences.
func (r *reader) isHeaderLine(line string) bool {
	return share(words(line), func(word string) bool { return r.role(word).role != "" }) == 1
}

// placedLine reads a city and its position.
func (r *reader) placedLine(line *syntax.Value) *syntax.Value {
	if m := placedCity().FindStringSubmatchIndex(line.Text); m != nil {
		r.city(cityFact{label: label{name: unquote(line.Part(m[2], m[3]))}}, line, fields{rolePosition: line.Part(max(m[4], m[6]), max(m[5], m[7]))})
	}
	return line
}

func (r *reader) isKeyValueLine(line string) bool {
	keys := keyValue().FindAllStringSubmatch(line, -1)
	return len(keys) >= 2 && share(keys, func(m []string) bool {
		return len(m[1]) > 1 && (r.role(m[1]).role != "" || r.plantRole(m[1]).role != "") || m[1] == "x" || m[1] == "y"
	}) >= 0.5
}

// keyValueRecord reads "a=1, b=2" as an object.
func keyValueRecord(line *syntax.Value) *syntax.Value {
	const mostKeys = 50
	record := &syntax.Value{Place: line.Place, Kind: syntax.Object}
	keys := keyValue().FindAllStringSubmatchIndex(line.Text, mostKeys)
	for i, m := range keys {
		// A key of two words must follow a separator; otherwise the first word ends the last value.
		if space := strings.IndexByte(line.Text[m[2]:m[3]], ' '); space > 0 && i > 0 &&
			!strings.ContainsAny(line.Text[keys[i-1][1]:m[0]], ",;|") {
			m[0], m[2] = m[2]+space+1, m[2]+space+1
		}
	}
	for i, m := range keys {
		end := len(line.Text)
		if i+1 < len(keys) {
			end = keys[i+1][0]
		}
		value := unquote(line.Part(m[1], m[1]+len(strings.TrimRight(line.Text[m[1]:end], ",;| "))))
		value.Key = line.Part(m[2], m[3])
		record.Items = append(record.Items, value)
	}
	return record
}

func isRegionLine(line string) bool {
	head, rest, found := strings.Cut(line, ":")
	return found && !strings.ContainsAny(head, ",;\t") && !hasDigit(rest) && strings.Contains(rest, ",")
}

func isNeighboursLine(line string) bool {
	m := cityHeading().FindStringSubmatch(line)
	return m != nil && nameAndCost().MatchString(m[2])
}

func hasSeveralCosts(line string) bool {
	m := cityHeading().FindStringSubmatch(line)
	return m != nil && nameAndCost().MatchString(m[2]) && nameAndCost().MatchString(m[2][len(nameAndCost().FindString(m[2])):])
}

var sentenceMarks = pattern(`[:=]\s*\S+$|\s(-+>?|<->|=>|–|—|→|↔|to)\s|->|\(\S+\)$|^\(.*\),?$|\s<?-+[(\[]?\d+[)\]]?-+>?\s`)

// isLinkSentence recognises "a - b: 3" and its kin, but not rows of plain cells.
func isLinkSentence(line string) bool {
	if len(line) > longestPhrase || !sentenceMarks().MatchString(line) || strings.Count(line, ":") > 2 || strings.Count(line, " - ") > 2 {
		return false
	}
	if costInArrow().MatchString(line) {
		return true
	}
	m := costAtEnd().FindStringSubmatch(line)
	return m != nil && strings.Count(m[1], ",")+strings.Count(m[1], ";")+strings.Count(m[1], "\t") < 2 && !costAtEnd().MatchString(m[1])
}

// headedLine reads "city: neighbour 3, neighbour 4" or "region: city, city".
func (r *reader) headedLine(line *syntax.Value, isCity bool) *syntax.Value {
	m := cityHeading().FindStringSubmatchIndex(line.Text)
	if m == nil {
		return line
	}
	head, rest := unquote(line.Part(m[2], m[3])), line.Part(m[4], m[5])
	if line.Use(); isCity {
		if name := r.city(cityFact{label: label{name: head}, implied: true}, head, nil); name != nil {
			r.neighbourPhrase(name, rest)
		}
	} else if region := r.region(label{name: head}, nil); region != nil {
		r.regionMembers(region, items(rest, ",;"))
	}
	return line
}
