package layouts

import (
	"cmp"
	"slices"

	"math"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// This file reads cities that stand under their region's heading, such as "Region North".
// The headings and any bare names are taken out, so that what is left is an ordinary table.

var twoFigures = lex.Pattern(`^\D+-?[\d.]+[\s,;|]+-?[\d.]+\)?$`)

// matchRegionHeadings takes the groups that were found before the rest was read.
func matchRegionHeadings(r *facts.Recorder, p piece) reading {
	if len(p.groups) == 0 {
		return nil
	}
	return func() { readGroups(r, p.groups, p.firstCity) }
}

// group is a region's heading with the lines under it.
type group struct {
	heading, region *syntax.Value
	lines           []*syntax.Value
	// end is the number of the line that ends the group.
	end int
	// bare counts the first lines that hold nothing but names.
	bare int
	// names are those on the bare lines.
	names []*syntax.Value
}

// findGroups returns the groups among some lines, if there are several and most have lines.
func findGroups(lines []*syntax.Value, regionOf func(*syntax.Value) *syntax.Value) []*group {
	var groups []*group
	var open *group
	for _, line := range lines {
		region := regionOf(line)
		if open != nil && (region != nil || headingTopic(line.Text) != lex.AnyTopic) {
			open.end, open = line.Position().Line, nil
		}
		if region != nil {
			open = &group{heading: line, region: region, end: math.MaxInt}
			groups = append(groups, open)
			if len(groups) > facts.MostRegions {
				return nil
			}
		} else if open != nil && !isComment(line.Text) && !ruleForm().MatchString(line.Text) {
			open.lines = append(open.lines, line)
		}
	}
	if len(groups) < 2 || lex.Share(groups, func(g *group) bool { return len(g.lines) > 0 }) <= 0.5 {
		return nil
	}
	return groups
}

// groupsIn finds the regions' headings among some lines. Headings that do not say "region" count
// only over bare names or positions, and not if they come again there, as a city's neighbours would.
func groupsIn(r *facts.Recorder, lines []*syntax.Value) []*group {
	if style := headingStyle(lines); style != "" {
		groups := findGroups(lines, func(line *syntax.Value) *syntax.Value {
			if region, own := regionInHeading(line); own == style {
				return region
			}
			return nil
		})
		findBareNames(r, groups)
		if groups != nil {
			if style != plainStyle {
				noteHeadings(r, groups)
			}
			return groups
		}
	}
	groups := findGroups(lines, anyHeading)
	members := findBareNames(r, groups)
	if lex.Share(groups, func(g *group) bool {
		return !members[lex.Identity(g.region.Text)] && len(g.lines) > 0 &&
			(g.bare > 0 && len(members) > len(groups) || twoFigures().MatchString(g.lines[0].Text))
	}) < 1 {
		return nil
	}
	noteHeadings(r, groups)
	return groups
}

func noteHeadings(r *facts.Recorder, groups []*group) {
	r.Notef(groups[0].heading.Place, checkid.ImportGuess, "read the headings as regions, starting here").
		Hint("delete them if they are not")
}

// findBareNames reads the lines of names alone, and returns the identities of those.
// Only after the last group may another table follow them.
func findBareNames(r *facts.Recorder, groups []*group) map[string]bool {
	members, separator := map[string]bool{}, nameSeparator(groups)
	for i, g := range groups {
		isLast := i == len(groups)-1
		for _, line := range g.lines {
			names := namesOn(line, separator)
			if names == nil || isTableRow(r, line) || isLast && namesTwo(line, members) {
				break
			}
			g.bare, g.names = g.bare+1, append(g.names, names...)
			for _, name := range names {
				members[lex.Identity(name.Text)] = true
			}
		}
		if g.bare < len(g.lines) && !isLast {
			for _, g := range groups {
				g.bare, g.names = 0, nil
			}
			return nil
		}
	}
	return members
}

// isTableRow recognises a row with figures, a header, or a row that says what it is.
func isTableRow(r *facts.Recorder, line *syntax.Value) bool {
	cells := strings.Fields(line.Text)
	return lex.HasDigit(line.Text) &&
		(len(cells) > 2 || lex.HasDigit(line.Text[:1]) && len(cells) > 1 || strings.ContainsAny(line.Text, ",;:|=(")) ||
		len(lex.Words(line.Text)) > 1 && isHeaderLine(r, line.Text) || len(cells) > 1 && lex.OneOf(cells[0], "city node")
}

// namesTwo recognises a connection whose cost is missing or no number, by the cities at its ends.
func namesTwo(line *syntax.Value, cities map[string]bool) bool {
	known := func(names []*syntax.Value) bool {
		return len(names) > 1 && cities[lex.Identity(names[0].Text)] && cities[lex.Identity(names[1].Text)]
	}
	return known(lex.Items(&syntax.Value{Place: line.Place, Text: line.Text}, ",;|")) ||
		slices.ContainsFunc(lex.Splits(line), func(way [2]*syntax.Value) bool { return known(way[:]) })
}

// nameSeparator returns what parts the names under most headings. If nothing does,
// there is one name on each line, and "Washington, D.C." stays whole.
func nameSeparator(groups []*group) string {
	for _, separator := range []string{"\t", ";", "|", ","} {
		if lex.Share(groups, func(g *group) bool {
			return len(g.lines) > 0 && strings.Contains(strings.Trim(g.lines[0].Source(), separator+" "), separator)
		}) > 0.5 {
			return separator
		}
	}
	return "\t"
}

// namesOn returns the cells of a line, or nil if it cannot be split.
func namesOn(line *syntax.Value, separator string) []*syntax.Value {
	if line.Items != nil {
		return line.Items
	}
	start, _ := line.Offsets()
	rows, fault := line.File.Rows(start, start+len(strings.TrimRight(line.Source(), ",; ")), separator)
	if fault != nil || len(rows) == 0 {
		return nil
	}
	return filled(rows[0])
}

// taken returns the lines that are no part of any table.
func (g *group) taken() []*syntax.Value { return append(slices.Clip(g.lines[:g.bare]), g.heading) }

// textGroups finds the groups in a text, and blanks the lines that they take.
func textGroups(r *facts.Recorder, f *syntax.File) []*group {
	groups := groupsIn(r, scalarLines(f, section{end: len(f.Text)}))
	var taken []syntax.Place
	for _, g := range groups {
		for _, line := range g.taken() {
			taken = append(taken, line.Place)
		}
	}
	f.Erase(taken)
	return groups
}

// sheetGroups finds the groups in a sheet, and returns the rows that they leave.
func sheetGroups(r *facts.Recorder, rows []*syntax.Value) ([]*group, []*syntax.Value) {
	lines := make([]*syntax.Value, len(rows))
	for i, row := range rows {
		var texts []string
		for _, cell := range filled(row) {
			texts = append(texts, cell.Text)
		}
		lines[i] = &syntax.Value{Place: filled(row)[0].Place, Text: strings.Join(texts, ","), Items: filled(row)}
	}
	groups, taken := groupsIn(r, lines), map[int]bool{}
	for _, g := range groups {
		for _, line := range g.taken() {
			taken[line.Position().Line] = true
		}
	}
	return groups, slices.DeleteFunc(slices.Clone(rows), func(row *syntax.Value) bool { return taken[row.Position().Line] })
}

// readGroups reads the bare names, and gives each city from an index on the region that it stands under.
func readGroups(r *facts.Recorder, groups []*group, firstCity int) {
	used := map[*group]bool{}
	for i := firstCity; i < len(r.Cities) && len(groups) > 0; i++ {
		c := &r.Cities[i]
		line := c.Value().Position().Line
		at, _ := slices.BinarySearchFunc(groups, line, func(g *group, line int) int { return g.end - line })
		if at < len(groups) && groups[at].bare == 0 && groups[at].heading.Position().Line < line {
			c.Region, used[groups[at]] = cmp.Or(c.Region, groups[at].region), true
		}
	}
	for _, g := range groups {
		if g.bare == 0 && !used[g] {
			r.Notef(g.heading.Place, checkid.ImportSkipped, "skipped this heading, since no cities are listed under it").
				Hint("list each region's cities under its heading, one on each line")
		} else if g.bare > 0 && r.TakeName(g.region) {
			regionMembers(r, g.region, g.names)
		}
	}
}

// regionMembers reads the names of a region's cities.
func regionMembers(r *facts.Recorder, region *syntax.Value, names []*syntax.Value) {
	for _, name := range names {
		walk(r, name, scope{topic: lex.CityTopic, region: region})
	}
}
