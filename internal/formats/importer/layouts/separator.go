package layouts

import (
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

var (
	quotedText = lex.Pattern(`"[^"]*"`)
	// spacedNeighbours matches "1 2:3 4:5", whose colons do not part its cells.
	spacedNeighbours = lex.Pattern(`^\d+(\s+\d+:\d+)+$`)
	decimalComma     = lex.Pattern(`(^|\s)\d+,\d+(\s|$)`)
)

// guessSeparator picks the separator that splits the most lines, preferring
// those that are rare inside names.
func guessSeparator(sample []string) string {
	best, most := syntax.Spaces, 0.0
	lines := make([]string, len(sample))
	for i, line := range sample {
		lines[i] = strings.TrimRight(quotedText().ReplaceAllString(line, "q"), ";")
	}
	if lex.Share(lines, spacedNeighbours().MatchString) > 0.5 &&
		slices.ContainsFunc(lines, func(line string) bool { return strings.Count(line, ":") > 1 }) {
		return syntax.Spaces
	}
	for _, separator := range []string{"\t", ";", "|", ",", ":"} {
		part := lex.Share(lines, func(line string) bool {
			if separator == "," && !strings.ContainsAny(decimalComma().ReplaceAllString(line, " "), ",") {
				return false
			}
			return strings.Contains(line, separator)
		})
		// A list of names may come first, with nothing on its lines to separate.
		triples := lex.Share(lines, func(line string) bool { return strings.Count(line, separator) == 2 })
		if (part >= 0.5 || triples > 0.3) && part > most+0.25 ||
			part > 0 && most == 0 && len(lines) < 6 && separator != ":" && !spacedRows(lines) {
			best, most = separator, part
		}
	}
	for _, separator := range []string{"/", "-"} {
		if most == 0 && lex.Share(lines, func(line string) bool {
			parts := strings.Split(line, separator)
			// Names hold hyphens far more often than slashes, so only slashes may part longer rows.
			return len(parts) > 3 && separator == "/" ||
				len(parts) == 3 && lex.NumberText(strings.TrimSpace(parts[2])) != "" && !strings.HasSuffix(parts[1], " ")
		}) > 0.7 {
			return separator
		}
	}
	// Aligned columns may hold names with spaces, but only if every line is aligned.
	gaps := func(line string) int { return len(wideGap().FindAllStringIndex(line, -1)) }
	last := lines[len(lines)-1]
	if most == 0 && gaps(last) >= 2 &&
		lex.Share(lines[len(lines)/10:], func(line string) bool { return gaps(line) == gaps(last) }) == 1 {
		return syntax.Gaps
	}
	return best
}

var wideGap = lex.Pattern(`\s{2,}`)

func spacedRows(lines []string) bool {
	return lex.Share(lines, func(line string) bool {
		return len(strings.Fields(line)) > 2 &&
			costAtEnd().MatchString(line)
	}) > 0.5
}
