package balancetext

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/english"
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
		line = strings.TrimRight(line, " ")
		if style != "" {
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

func (s *screen) table(t Table) {
	if len(t.Rows) == 0 {
		return
	}
	out := text.NewTable(append(slices.Clip(t.Head), "")...)
	for _, line := range t.Rows {
		if line.AfterGap {
			out.Add("...")
		}
		var cells []any
		for _, cell := range line.Cells {
			cells = append(cells, plainCell(cell))
		}
		out.Add(append(cells, english.Pick(line.Note == "", "", "< "+line.Note))...)
	}
	s.WriteString("\n" + out.Render(s.painter))
}

// plainCell drops a number's commas, so that its column is set as numbers.
func plainCell(cell string) string {
	digits := strings.ReplaceAll(cell, ",", "")
	if strings.Trim(digits, "0123456789") == "" {
		return digits
	}
	return english.Pick(cell == absent, "-", cell)
}

func (s *screen) caveats(r Report) {
	s.title("What bots cannot show")
	for _, caveat := range r.Caveats {
		s.prose("- ", caveat, "")
	}
}

// Text returns the report for a terminal.
func (r Report) Text(p text.Painter) string {
	const extremes = 3
	s := &screen{painter: p}
	s.title(r.Name + ": " + r.Heading())
	s.outcome(r.Outcome, len(r.Findings))
	s.title("Beside the published maps")
	s.prose("", r.PublishedNote(), text.Faint)
	s.table(r.FigureTable())
	s.title("What a start is worth")
	s.prose("", WorthNote, text.Faint)
	s.table(r.WorthTable())
	s.title("Who wins")
	s.prose("", r.CityNote()+" "+r.edgeNote(), text.Faint)
	s.table(r.SeatTable())
	s.table(r.RegionTable())
	s.table(r.CityTable().Ends(extremes))
	s.title("Round by round")
	s.prose("", "The games in which a Step starts or play ends, and each fuel's price with the games in which it sells out.", text.Faint)
	s.table(r.roundTable())
	s.title("Plants")
	s.prose("", r.PlantNote(), "")
	s.title("From the graph alone")
	s.prose("", "Cheapest networks: every region, and "+r.ZoneCount()+" from cheap to dear.", text.Faint)
	s.table(r.RegionNetworkTable())
	s.table(r.ZoneTable().Ends(extremes))
	s.table(r.BottleneckTable())
	s.caveats(r)
	return s.String()
}

// roundTable is what the page shows as charts. A long game gets a row for every few rounds.
func (r Report) roundTable() Table {
	const mostRows = 20
	t := Table{Head: []string{"round", "Step 2", "Step 3", "end"}}
	for _, fuel := range r.Fuels {
		t.Head = append(t.Head, text.Safe(strings.ToLower(fuel.Name)))
	}
	for rounds := range slices.Chunk(r.Rounds[:r.UsualRounds()], 1+(r.UsualRounds()-1)/mostRows) {
		var sum balance.Round
		for _, round := range rounds {
			sum.Round = round.Round
			sum.Step2, sum.Step3, sum.End = sum.Step2+round.Step2, sum.Step3+round.Step3, sum.End+round.End
		}
		cells := []string{strconv.Itoa(sum.Round)}
		for _, n := range []int{sum.Step2, sum.Step3, sum.End} {
			cells = append(cells, english.Pick(n > 0, english.Percent(r.OfGames(n)), absent))
		}
		for _, fuel := range r.Fuels {
			cells = append(cells, fuelCell(fuel, sum.Round))
		}
		t.Rows = append(t.Rows, Row{Cells: cells})
	}
	return t
}

func fuelCell(f balance.Fuel, round int) string {
	i := slices.IndexFunc(f.Rounds, func(at balance.FuelRound) bool { return at.Round == round })
	if i < 0 {
		return absent
	}
	cell := "   -"
	if price := f.Rounds[i].Price; price != nil {
		cell = fmt.Sprintf("%4.1f", *price)
	}
	out := english.Percent(f.Rounds[i].SoldOut)
	if out != english.Percent(0) {
		cell += " (" + out + ")"
	}
	return cell
}
