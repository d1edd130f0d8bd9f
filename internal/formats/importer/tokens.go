package importer

import (
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// tokens reads a section with one value on each line, by finding how many lines make a record.
func (r *reader) tokens(rows []*syntax.Value, t topic) bool {
	if slices.ContainsFunc(rows, func(row *syntax.Value) bool { return len(row.Items) != 1 }) {
		return false
	}
	if len(rows) > 1 && isNumber(rows[0].Items[0]) && !isNumber(rows[1].Items[0]) && (t != cityTopic || len(rows) < 3 || !isNumber(rows[2].Items[0])) {
		r.skipTitle(rows[0].Place) // a count
		rows = rows[1:]
	}
	cells := column(rows, 0)
	shape := shapeOf(cells)
	if last := len(cells) - 1; t == cityTopic && last > 2 && strings.IndexByte(shape, 'N') == last {
		r.skipTitle(cells[last].Place) // the count of what follows
		cells, shape = cells[:last], shape[:last]
	}
	stride := strideOf(cells, shape, t)
	if stride == 0 {
		return false
	}
	var records []*syntax.Value
	for group := range slices.Chunk(cells, stride) {
		if shapeOf(group) != shape[:stride] {
			r.errorf(group[0].Place, checkid.ImportAmbiguous, "from here on the lines no longer come in groups of %d", stride).
				hint("a line is missing or extra near here; or save the file with one connection or city on each line")
			r.fatal = true
			return true
		}
		records = append(records, &syntax.Value{Place: group[0].Place, Kind: syntax.List, Items: group})
	}
	columns, found := r.guessColumns(records, shape[:stride], t)
	if found != anyTopic {
		r.records(headerOf(rows[0].Place, columns...).Items, records, found)
	}
	return found != anyTopic
}

// strideOf returns the length of the pattern that the first lines repeat, or 0.
func strideOf(cells []*syntax.Value, shape string, t topic) int {
	const longest = 5
	switch {
	case !strings.Contains(shape, "T") && t == linkTopic:
		return min(3, len(cells))
	case !strings.Contains(shape, "N") && t != anyTopic && t != linkTopic:
		if isUnique(cells) {
			return 1
		}
		return min(2, len(cells))
	}
	for stride := 2; stride <= min(longest, len(shape)); stride++ {
		start := shape[:min(len(shape), 2*longest)]
		if strings.Contains(shape[:stride], "N") && strings.HasPrefix(strings.Repeat(shape[:stride], longest), start) {
			return stride
		}
	}
	return 0
}
