package layouts

import (
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchOnePerLine takes a section with one value on each line, by finding how many lines make a record.
func matchOnePerLine(r *facts.Recorder, p piece) reading {
	if slices.ContainsFunc(p.recut, func(row *syntax.Value) bool { return len(row.Items) != 1 }) {
		return nil
	}
	cells, counts := withoutCounts(column(p.recut, 0), p.topic)
	shape := shapeOf(cells)
	stride := strideOf(cells, shape, p.topic)
	if stride == 0 {
		return nil
	}
	var records []*syntax.Value
	for group := range slices.Chunk(cells, stride) {
		if shapeOf(group) != shape[:stride] {
			return func() {
				r.Errorf(group[0].Place, checkid.ImportAmbiguous, "from here on the lines no longer come in groups of %d", stride).
					Hint("a line is missing or extra near here; or save the file with one connection or city on each line")
				r.Fatal = true
			}
		}
		records = append(records, &syntax.Value{Place: group[0].Place, Kind: syntax.List, Items: group})
	}
	columns, found := guessColumns(records, shape[:stride], p.topic)
	if found == lex.AnyTopic {
		return nil
	}
	return func() {
		for _, count := range counts {
			skipTitle(r, count.Place)
		}
		readRecords(r, headerOf(cells[0].Place, columns...).Items, records, found)
	}
}

// withoutCounts takes off a first line that counts the section's records, and a last that counts the next one's.
func withoutCounts(all []*syntax.Value, t lex.Topic) (cells, counts []*syntax.Value) {
	cells = all
	shape := shapeOf(cells)
	if strings.HasPrefix(shape, "NT") && (t != lex.CityTopic || !strings.HasPrefix(shape, "NTN")) {
		cells, counts = cells[1:], append(counts, cells[0])
	}
	last := len(cells) - 1
	if t == lex.CityTopic && last > 2 && strings.IndexByte(shapeOf(cells), 'N') == last {
		cells, counts = cells[:last], append(counts, cells[last])
	}
	return cells, counts
}

// strideOf returns the length of the pattern that the first lines repeat, or 0.
func strideOf(cells []*syntax.Value, shape string, t lex.Topic) int {
	const longest = 5
	switch {
	case !strings.Contains(shape, "T") && t == lex.LinkTopic:
		return min(3, len(cells))
	case !strings.Contains(shape, "N") && t != lex.AnyTopic && t != lex.LinkTopic:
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
