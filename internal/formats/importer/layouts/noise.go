package layouts

import (
	"cmp"

	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file blanks what stands in a text for the eye alone.

var ruleForm = lex.Pattern(`^[\s|+:]*(?:[-=_*]{3}|:-|--?:)[-=_*\s|+:]*$`)

// dropNoise blanks comments and ruled lines, and returns the
// separator if the options or a "sep=" line name one.
func dropNoise(r *facts.Recorder, f *syntax.File) string {
	separator := cmp.Or(map[string]string{"tab": "\t", `\t`: "\t", "space": syntax.Spaces}[r.Separator], r.Separator)
	var comments []syntax.Place
	f.Blank(func(start int, line string) bool {
		hint, isHint := strings.CutPrefix(strings.Trim(line, `"`), "sep=")
		switch trimmed := strings.TrimLeft(line, ` "`); {
		case isHint && len(hint) == 1:
			separator = cmp.Or(separator, hint)
		case trimmed != "" && (trimmed[0] < 'A' || trimmed[0] == '|') && ruleForm().MatchString(line):
		case isComment(strings.TrimSpace(line)) && headingTopic(line) == lex.AnyTopic:
			comments = append(comments, f.At(start, start+len(line)))
		default:
			return false
		}
		return true
	})
	if len(comments) > 0 {
		r.Notef(comments[0], checkid.ImportSkipped, "skipped %s, starting here", english.Count(len(comments), "comment line")).
			Hint(`put a name that starts with "#" in quotes`)
	}
	return separator
}

// isComment tells a comment from a header such as "#,from,to" and from a spreadsheet's "#REF!".
func isComment(line string) bool {
	if rest, found := strings.CutPrefix(line, "#"); found {
		return strings.IndexAny(rest, ",;|\t") != 0 && !lex.SpreadsheetError().MatchString(line)
	}
	return strings.HasPrefix(line, "//")
}

// skipLines blanks the lines that the options say to ignore.
func skipLines(r *facts.Recorder, f *syntax.File) {
	end := 0
	for range min(r.Skip, len(f.Text)) {
		line, _, _ := strings.Cut(f.Text[end:], "\n")
		end = min(len(f.Text), end+len(line)+1)
	}
	f.Blank(func(start int, _ string) bool { return start < end })
}

var (
	listMarker = lex.Pattern(`^\s*(?:[-*•–→]|->|(\d+)[.)]) +((?:\*\*)?\pL+)`)
	lateRemark = lex.Pattern(`\d[)\]]? +((?:#|//)(?: [^"\t]*)?)$`)
)

// dropMarkers blanks the bullets or numbers of a list. Numbers that do not count up from 1 are data.
func dropMarkers(f *syntax.File) {
	var bullets, numbers []syntax.Place
	last, counting := 0, true
	for start, line := range f.Lines() {
		m := listMarker().FindStringSubmatchIndex(line[:min(len(line), lex.LongestName)])
		switch {
		case m == nil:
		case m[2] >= 0:
			n, _ := lex.WholeNumber(line[m[2]:m[3]])
			numbers, counting, last = append(numbers, f.At(start, start+m[4])), counting && (n == 1 || n == last+1), n
		case !isNoLink(&syntax.Value{Text: line[m[4]:m[5]]}): // "- x 3" is a row of a matrix
			bullets = append(bullets, f.At(start, start+m[4]))
		}
	}
	if counting && len(numbers) > 1 {
		f.Erase(numbers)
	}
	f.Erase(bullets)
}

// dropLateRemarks blanks each comment that follows a figure.
func dropLateRemarks(f *syntax.File) {
	var remarks []syntax.Place
	for start, line := range f.Lines() {
		if !strings.Contains(line, " #") && !strings.Contains(line, " //") {
			continue
		}
		if m := lateRemark().FindStringSubmatchIndex(line); m != nil {
			remarks = append(remarks, f.At(start+m[2], start+m[3]))
		}
	}
	f.Erase(remarks)
}

var wrappedWeight = lex.Pattern(`^(\{['"](?:weight|cost)['"]:) *[^\s,{}]+(\})\s*$`)

// unwrapWeights leaves only the figure of the {'weight': 3} with which NetworkX ends each line of an edge list.
func unwrapWeights(f *syntax.File) {
	var wrapping []syntax.Place
	for start, line := range f.Lines() {
		brace := strings.LastIndexByte(line, '{')
		if brace <= 0 || len(line)-brace > lex.LongestName {
			continue
		}
		if m, at := wrappedWeight().FindStringSubmatchIndex(line[brace:]), start+brace; m != nil {
			wrapping = append(wrapping, f.At(at, at+m[3]), f.At(at+m[4], at+m[5]))
		}
	}
	f.Erase(wrapping)
}
