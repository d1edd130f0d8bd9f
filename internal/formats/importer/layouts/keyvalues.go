package layouts

import (
	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchKeyValues takes lines such as "from=Ash, to=Elm, cost=3".
func matchKeyValues(r *facts.Recorder, p piece) reading {
	if lex.Share(p.section.sample, func(line string) bool { return isKeyValueLine(r, line) }) <= 0.5 {
		return nil
	}
	return byLine(r, p, func(line *syntax.Value) *syntax.Value {
		record := keyValueRecord(line)
		readObject(r, record, scope{topic: p.topic, listed: true, guessLinks: true, guessCities: true})
		if len(record.Items) == 0 {
			return line
		}
		return record
	})
}

func isKeyValueLine(r *facts.Recorder, line string) bool {
	keys := keyValue().FindAllStringSubmatch(line, -1)
	return len(keys) >= 2 && lex.Share(keys, func(m []string) bool {
		return len(m[1]) > 1 && (r.Role(m[1]).Role != "" || r.PlantRole(m[1]).Role != "") || m[1] == "x" || m[1] == "y"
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
		value := lex.Unquote(line.Part(m[1], m[1]+len(strings.TrimRight(line.Text[m[1]:end], ",;| "))))
		value.Key = line.Part(m[2], m[3])
		record.Items = append(record.Items, value)
	}
	return record
}
