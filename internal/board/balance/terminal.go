package balance

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/term/text"
)

const lineWidth = 96

// screen builds a report for a terminal.
type screen struct {
	strings.Builder
	painter text.Painter
}

func (s *screen) title(words string) {
	if s.Len() > 0 {
		s.WriteByte('\n')
	}
	s.WriteString(s.painter.Paint(text.Cyan, text.Safe(words)) + "\n")
}

// prose wraps a paragraph under a bullet, which may be empty.
func (s *screen) prose(bullet, words string, style text.Style) {
	line := bullet
	flush := func() {
		if line = strings.TrimRight(line, " "); style != "" {
			line = s.painter.Paint(style, line)
		}
		s.WriteString(line + "\n")
		line = strings.Repeat(" ", text.Width(bullet))
	}
	for word := range strings.FieldsSeq(text.Safe(words)) {
		if text.Width(line)+text.Width(word) > lineWidth && text.Width(line) > text.Width(bullet) {
			flush()
		}
		line += word + " "
	}
	flush()
}

func (s *screen) table(t table) {
	if len(t.rows) == 0 {
		return
	}
	out := text.NewTable(append(slices.Clip(t.head), "")...)
	for _, line := range t.rows {
		if line.afterGap {
			out.Add("...")
		}
		cells := each(line.cells, func(cell string) any {
			if digits := strings.ReplaceAll(cell, ",", ""); strings.Trim(digits, "0123456789") == "" {
				return digits // so that the column is set as numbers
			}
			return pick(cell == absent, "-", cell)
		})
		out.Add(append(cells, pick(line.note == "", "", "< "+line.note))...)
	}
	s.WriteString("\n" + out.Render(s.painter))
}

func (s *screen) findings(list []Finding, otherwise string) {
	for _, f := range list {
		s.prose("* ", f.Message, text.Bold)
		s.prose("  ", f.Hint, text.Faint)
	}
	if len(list) == 0 {
		s.prose("", otherwise, "")
	}
}

func (s *screen) caveats(r *Report) {
	s.title("What bots cannot show")
	for _, caveat := range r.Caveats {
		s.prose("- ", caveat, "")
	}
}

// Text returns the report for a terminal.
func (r *Report) Text(p text.Painter) string {
	const extremes = 3
	s := &screen{painter: p}
	s.title(r.Name + ": " + r.heading())
	s.findings(r.Findings, r.AllClear())
	s.title("Beside the published maps")
	s.prose("", r.publishedNote(), text.Faint)
	s.table(r.figureTable())
	s.title("Who wins")
	s.prose("", "Cities run from the surest edge to the surest handicap. "+r.edgeNote(), text.Faint)
	s.table(r.seatTable())
	s.table(r.regionTable())
	s.table(r.cityTable().ends(extremes))
	s.title("Round by round")
	s.prose("", "The games in which a Step starts or play ends, and each fuel's price with the games in which it sells out.", text.Faint)
	s.table(r.roundTable())
	s.title("Plants")
	s.prose("", r.plantNote(), "")
	s.title("From the graph alone")
	s.prose("", "Cheapest networks: every region, and "+r.zoneCount()+" from cheap to dear.", text.Faint)
	s.table(r.regionNetworkTable())
	s.table(r.zoneTable().ends(extremes))
	s.table(r.bottleneckTable())
	s.caveats(r)
	return s.String()
}

// roundTable is what the page shows as charts. A long game gets a row for every few rounds.
func (r *Report) roundTable() table {
	const mostRows = 20
	t := table{head: append([]string{"round", "Step 2", "Step 3", "end"}, each(r.Fuels, func(f Fuel) string { return text.Safe(strings.ToLower(f.Name)) })...)}
	for rounds := range slices.Chunk(r.Rounds[:r.usualRounds()], 1+(r.usualRounds()-1)/mostRows) {
		var sum Round
		for _, round := range rounds {
			sum = Round{round.Round, sum.Step2 + round.Step2, sum.Step3 + round.Step3, sum.End + round.End}
		}
		cells := []string{strconv.Itoa(sum.Round)}
		for _, n := range []int{sum.Step2, sum.Step3, sum.End} {
			cells = append(cells, pick(n > 0, percent(ratio(n, r.Finished)), absent))
		}
		for _, fuel := range r.Fuels {
			cells = append(cells, fuel.cell(sum.Round))
		}
		t.rows = append(t.rows, row{cells: cells})
	}
	return t
}

func (f Fuel) cell(round int) string {
	i := slices.IndexFunc(f.Rounds, func(at FuelRound) bool { return at.Round == round })
	if i < 0 {
		return absent
	}
	cell := "   -"
	if price := f.Rounds[i].Price; price != nil {
		cell = fmt.Sprintf("%4.1f", *price)
	}
	if out := percent(f.Rounds[i].SoldOut); out != percent(0) {
		cell += " (" + out + ")"
	}
	return cell
}
