package layouts

import (
	"cmp"
	"slices"

	"iter"
	"strings"
	"unicode"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// section is a run of lines under one heading, such as "Cities:" or "[edges]".
type section struct {
	topic      lex.Topic
	start, end int
	// sample holds the first lines, by which the layout is judged.
	sample []string
	// isOnly holds if the file has nothing else, and so is refused as a whole if this is not understood.
	isOnly bool
}

var headingForm = lex.Pattern(`^[\s#/*=\[<-]*(\pL[\pL _]*?)[\s:=(\]>*-]*\d*[\s)\],;:=-]*$`)

// readTables reads CSV and any other plain text that holds rows.
func readTables(r *facts.Recorder, f *syntax.File) {
	if r.Fault(f.CheckLines()) {
		return
	}
	skipLines(r, f)
	dropMarkers(f)
	dropLateRemarks(f)
	unwrapWeights(f)
	groups := textGroups(r, f)
	separator := dropNoise(r, f)
	sections := splitSections(f, 0, len(f.Text))
	if len(groups) > 0 && groups[0].bare > 0 { // what stands above the names is no part of a table below them
		at, _ := groups[0].heading.Offsets()
		sections = append(splitSections(f, 0, at), splitSections(f, at, len(f.Text))...)
	}
	sections[0].isOnly = len(sections) == 1 && len(groups) == 0
	cities := len(r.Cities)
	for i, s := range sections {
		isShort := len(s.sample) <= 3 && !slices.ContainsFunc(s.sample, costAtEnd().MatchString)
		if i == 0 && isShort && len(sections) > 1 {
			readPreamble(r, f, s, separator)
		} else if len(s.sample) > 0 && !r.Fatal {
			readSection(r, f, s, separator)
		}
	}
	offer(r, piece{stage: headedGroups, at: facts.StartOf(f), groups: groups, firstCity: cities})
}

// readPreamble reads the lines above a file's tables: titles, unless they start with names that come again below.
func readPreamble(r *facts.Recorder, f *syntax.File, s section, separator string) {
	comesAgain := func(line string) bool {
		name, _, _ := strings.Cut(strings.NewReplacer(";", ",", "\t", ",", "|", ",").Replace(line), ",")
		return name != "" && strings.Contains(f.Text[s.end:], name)
	}
	if len(s.sample) > 1 && lex.Share(s.sample, comesAgain) > 0.5 ||
		lex.Share(s.sample, isRegionLine) == 1 && len(s.sample) > 1 {
		s.topic = lex.CityTopic
		readSection(r, f, s, separator)
		return
	}
	for _, line := range scalarLines(f, s) {
		skipTitle(r, line.Place)
	}
}

// scalarLines returns a section's lines that are not blank, each as one value.
func scalarLines(f *syntax.File, s section) []*syntax.Value {
	var lines []*syntax.Value
	for start, line := range linesOf(f, s.start, s.end) {
		start += len(line) - len(strings.TrimLeftFunc(line, unicode.IsSpace))
		line = strings.TrimSpace(line)
		lines = append(lines, syntax.NewScalar(f.At(start, start+len(line)), line))
	}
	return lines
}

func linesOf(f *syntax.File, from, to int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start, line := range (&syntax.File{Text: f.Text[from:to]}).Lines() {
			if !yield(from+start, line) {
				return
			}
		}
	}
}

func skipTitle(r *facts.Recorder, at syntax.Place) {
	r.Notef(at, checkid.ImportSkipped, "skipped this row as a title or heading").
		Hint("if it holds data, make it like the rows below")
}

const longestHeading = 60

func headingTopic(line string) lex.Topic {
	if len(line) > longestHeading {
		return lex.AnyTopic
	}
	m := headingForm().FindStringSubmatch(line)
	if m == nil || len(lex.Words(m[1])) > 1 && !strings.ContainsAny(line, ":[#") {
		return lex.AnyTopic
	}
	if lex.HasDigit(line) && lex.OneOf(strings.ToLower(m[1]), "area zone region") {
		return lex.AnyTopic // "Area 51" is a name, where "Areas 6" is a count
	}
	// A lone "city" heads a column, not a section.
	t := lex.TopicOf(m[1])
	if t.IsTable() &&
		(strings.ContainsAny(line, ":[#") || !lex.OneOf(strings.ToLower(m[1]), "city node town cost")) {
		return t
	}
	return lex.AnyTopic
}

func splitSections(f *syntax.File, from, to int) []section {
	const sampleLines, sampleWidth = 200, 4000
	sections := []section{{start: from}}
	for start, line := range linesOf(f, from, to) {
		current := &sections[len(sections)-1]
		t := headingTopic(line)
		if t != lex.AnyTopic {
			current.end = start
			sections = append(sections, section{topic: t, start: start + len(line)})
		} else if len(current.sample) < sampleLines && strings.Trim(line, ",;|\t ") != "" {
			current.sample = append(current.sample, strings.TrimSpace(line[:min(len(line), sampleWidth)]))
		}
	}
	sections[len(sections)-1].end = to
	return sections
}

func readSection(r *facts.Recorder, f *syntax.File, s section, separator string) {
	if separator == "" && r.Columns == nil && !hasColumns(r, s) {
		s = afterRegionLines(r, f, s)
		if offer(r, piece{stage: sectionLines, at: f.At(s.start, s.start), topic: s.topic, file: f, section: s}) {
			return
		}
	}
	separator = cmp.Or(separator, guessSeparator(s.sample))
	rows, fault := f.Rows(s.start, s.end, separator)
	if r.Fault(fault) || len(rows) == 0 {
		return
	}
	if !r.AccountsFor(func() { readCells(r, rows, separator, s.topic) }) && !s.isOnly {
		noLayout(r, rows)
	}
}

func noLayout(r *facts.Recorder, rows []*syntax.Value) {
	r.BadRow(rows[0].Place, "no layout fits the %s from here on", english.Count(len(rows), "row")).
		Hint("pass over a title with --skip; %s", Understood)
}

// afterRegionLines reads lines such as "north: Ash, Birch" above a table with figures, and returns the rest.
func afterRegionLines(r *facts.Recorder, f *syntax.File, s section) section {
	count := slices.IndexFunc(s.sample, func(line string) bool { return !isRegionLine(line) })
	if count < 2 || s.topic == lex.LinkTopic || r.Cost != nil || lex.Share(s.sample[count:], lex.HasDigit) <= 0.5 {
		return s
	}
	end, _ := scalarLines(f, s)[count].Offsets()
	eachLine(r, f, section{start: s.start, end: end}, func(line *syntax.Value) *syntax.Value {
		return headedLine(r, line, false)
	})
	return section{topic: s.topic, start: end, end: s.end, sample: s.sample[count:]}
}

// afterPreamble reads the lines without figures that stand above a section's sentences, and returns the rest.
func afterPreamble(r *facts.Recorder, f *syntax.File, s section) section {
	if lex.Share(s.sample, isLinkSentence) == 0 ||
		lex.Share(s.sample, func(line string) bool { return isKeyValueLine(r, line) }) > 0.5 {
		return s
	}
	for start, line := range linesOf(f, s.start, s.end) {
		line = strings.TrimSpace(line)
		if lex.HasDigit(line) || sentenceMarks().MatchString(line) && !isHeaderLine(r, line) {
			readPreamble(r, f, splitSections(f, s.start, start)[0], "")
			s.start = start
			break
		}
	}
	return s
}

// readCells reads a section's rows.
func readCells(r *facts.Recorder, rows []*syntax.Value, separator string, t lex.Topic) {
	for _, row := range rows {
		row.Items = dropRemark(row.Items, separator)
		for _, cell := range row.Items {
			cell.Text = unguard(unbold(cell.Text))
		}
	}
	read := func(rows []*syntax.Value, t lex.Topic) { readTable(r, rows, t) }
	if separator == syntax.Spaces {
		read = func(rows []*syntax.Value, t lex.Topic) { wordRows(r, rows, t) }
	}
	tagged := byLeadingWord(rows)
	if tagged == nil || r.Columns != nil {
		read(rows, t)
		return
	}
	for _, t := range []lex.Topic{lex.RegionTopic, lex.CityTopic, lex.LinkTopic, lex.PlantTopic} {
		if !r.AccountsFor(func() { read(tagged[t], t) }) {
			unreadable(r, tagged[t])
		}
	}
}

// byLeadingWord sorts rows such as "city Ash" and "edge Ash Birch 3" by topic, if all start that way.
func byLeadingWord(rows []*syntax.Value) map[lex.Topic][]*syntax.Value {
	tagged := map[lex.Topic][]*syntax.Value{}
	for _, row := range rows {
		t := lex.TopicWords(strings.TrimSuffix(row.Items[0].Text, ":"))
		if !t.IsTable() || len(row.Items) < 2 || len(rows) < 2 {
			return nil
		}
		tagged[t] = append(tagged[t], cut(row, 1, len(row.Items)))
	}
	return tagged
}

// dropRemark removes a comment from the end of a row of words.
func dropRemark(cells []*syntax.Value, separator string) []*syntax.Value {
	i := slices.IndexFunc(cells, func(c *syntax.Value) bool { return !c.Quoted && (c.Text == "#" || c.Text == "//") })
	if separator == syntax.Spaces && i > 2 {
		return cells[:i]
	}
	return cells
}

// unbold removes Markdown's stars from around a whole text.
func unbold(text string) string {
	if len(text) > 4 && strings.HasPrefix(text, "**") && strings.HasSuffix(text, "**") {
		return text[2 : len(text)-2]
	}
	return text
}

// unguard removes the apostrophe that keeps a cell from being read as a formula.
func unguard(cell string) string {
	rest := strings.TrimLeft(cell, "' ")
	if strings.HasPrefix(cell, "'") && rest != "" &&
		strings.IndexAny(rest, "=+-@＝＋－＠") == 0 {
		return cell[1:]
	}
	return cell
}

// hasColumns recognises a header above rows of as many cells, which are no sentences whatever their names hold.
func hasColumns(r *facts.Recorder, s section) bool {
	cells := strings.Split(s.sample[0], ",")
	return len(cells) > 1 && headerTopic(r, headerOf(syntax.Place{}, cells...), s.topic) != lex.AnyTopic &&
		lex.Share(s.sample, func(line string) bool { return strings.Count(line, ",") >= len(cells)-1 }) == 1
}
