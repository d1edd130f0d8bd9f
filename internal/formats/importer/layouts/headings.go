package layouts

import (
	"regexp"
	"strconv"

	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/schema"
)

// This file recognises the lines that name a region above its cities.

var (
	regionBefore = lex.Pattern(`^(?P<word>(?i:region|area|zone|gebiet|région|región))(?:\s*[:=]\s*|\s+)(?:\d+\s*[:–-]\s*)?(?P<name>\d+|\pL[\pL\pM '’.-]*)$`)
	regionAfter  = lex.Pattern(`^(?P<name>\pL[\pL\pM '’.-]*) (?P<word>(?i:region|area|zone))$`)
	// markedHeading matches "North:", "[North]" and "## North", which may head anything.
	markedHeading = lex.Pattern(`^(?:##+ .*|\[.*\]|[^:#]*:)$`)
	// headingText leaves out a heading's ornaments, and a remark in brackets.
	headingText = lex.Pattern(`^[\s"#*=\[-]*(\pL.*?)(?: ?\([^()]*\))?[\s"#*=\]:,;-]*$`)
)

// regionInHeading returns the region that a line names with a word such as "region", or nil.
// Its style is that word, with the side on which it stands unless no city could be called so.
func regionInHeading(line *syntax.Value) (region *syntax.Value, style string) {
	title := headingTitle(line)
	if title == nil {
		return nil, ""
	}
	for side, form := range []*regexp.Regexp{regionBefore(), regionAfter()} {
		m := form.FindStringSubmatchIndex(title.Text)
		if m == nil {
			continue
		}
		part := func(name string) *syntax.Value {
			return title.Part(m[2*form.SubexpIndex(name)], m[2*form.SubexpIndex(name)+1])
		}
		style = schema.Fold(part("word").Text)
		if style != plainStyle {
			style += strconv.Itoa(side)
		}
		region = part("name")
		if lex.HasDigit(region.Text) {
			region = title // a bare number would count into the list of regions
		}
		break
	}
	return region, style
}

const plainStyle = "region"

// headingStyle returns the style of the first heading among some lines. "Bay Area" may be
// a city, so it starts the headings only if it is marked, or stands apart from the line above.
func headingStyle(lines []*syntax.Value) string {
	for i, line := range lines {
		region, style := regionInHeading(line)
		if region != nil && (style == plainStyle || i == 0 || markedHeading().MatchString(line.Text) ||
			headingTopic(lines[i-1].Text) != lex.AnyTopic || lines[i-1].Position().Line+1 < line.Position().Line) {
			return style
		}
	}
	return ""
}

// anyHeading returns the text of a line that is marked as a heading, unless it names a kind of table.
func anyHeading(line *syntax.Value) *syntax.Value {
	if !markedHeading().MatchString(line.Text) || headingTopic(line.Text) != lex.AnyTopic {
		return nil
	}
	return headingTitle(line)
}

func headingTitle(line *syntax.Value) *syntax.Value {
	if len(line.Text) > longestHeading {
		return nil
	}
	m := headingText().FindStringSubmatchIndex(line.Text)
	if m == nil {
		return nil
	}
	return line.Part(m[2], m[3])
}
