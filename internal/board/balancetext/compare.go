package balancetext

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/term/text"
)

// Comparison adds wording to a [balance.Comparison].
type Comparison struct{ *balance.Comparison }

// Sides returns the reports on A and on B.
func (c Comparison) Sides() (a, b Report) { return Report{c.A}, Report{c.B} }

// ComparisonNote says how to read [Comparison.Table].
const ComparisonNote = "Cities, plants and figures of the board are listed only where they changed. " +
	"The verdicts allow for the number of figures, so an interval can miss zero and still be noise."

// Text returns the comparison for a terminal.
func (c Comparison) Text(p text.Painter) string {
	s := &screen{painter: p}
	a, b := c.Sides()
	s.title("A: " + c.Label(a) + ", " + a.Heading())
	s.WriteString(p.Paint(text.Cyan, text.Safe("B: "+c.Label(b)+", "+b.Heading())) + "\n")
	s.prose("", c.Summary(), "")
	for _, f := range c.Headlines() {
		s.prose("* ", f.Message, text.Bold)
	}
	s.table(c.Table())
	s.WriteByte('\n')
	s.prose("", ComparisonNote+" "+a.PublishedNote(), text.Faint)
	s.title("Findings on A")
	s.outcome(c.A.Outcome, len(c.A.Findings))
	s.title("Findings on B")
	s.outcome(c.B.Outcome, len(c.B.Findings))
	s.caveats(a)
	return s.String()
}

// Table lists the figures of both maps, and what to make of each change.
func (c Comparison) Table() Table {
	t := Table{Head: []string{"figure", "A", "B", "change", "95% interval", "published", "verdict"}}
	for _, d := range c.shown() {
		line := Row{Group: d.Group, Cells: []string{d.Label, d.Unit.Format(d.A), d.Unit.Format(d.B), absent, absent, Span(d.Unit, d.Published), verdictWords(d.Verdict)}}
		if d.Verdict != balance.Same {
			line.Cells[3] = d.Signed(d.Change.Value)
		}
		if d.Group != balance.GroupBoard && d.Verdict != balance.Same {
			line.Cells[4] = strings.TrimSuffix(d.Signed(d.Change.Low), " pts") + " to " + strings.TrimSuffix(d.Signed(d.Change.High), " pts")
			reach := max(4*d.Unit.Matters(), -1.1*d.Change.Low, 1.1*d.Change.High)
			trifle := &balance.Range{Least: -d.Unit.Matters(), Most: d.Unit.Matters()}
			line.Strip = &Strip{Axis: Axis{Low: -reach, High: reach}, Value: d.Change, Mark: new(0.0), Published: trifle}
		}
		if d.Verdict == balance.Real {
			line.Note = english.Pick(d.B > d.A, "up", "down")
		}
		t.Rows = append(t.Rows, line)
	}
	return t
}

// Headlines returns the first few findings; the table has the rest.
func (c Comparison) Headlines() []balance.Finding {
	const most = 5
	return c.Findings[:min(len(c.Findings), most)]
}

// Label names one side, with its file if the two maps are named alike.
func (c Comparison) Label(r Report) string {
	a, b, file := c.A.Board.Doc.Name, c.B.Board.Doc.Name, r.Board.Doc.Name
	if c.A.Name != c.B.Name || a == b {
		return r.Name
	}
	if filepath.Base(a) != filepath.Base(b) {
		file = filepath.Base(file)
	}
	return r.Name + " (" + filepath.ToSlash(file) + ")"
}

// shown leaves out the rows of the long groups that say nothing.
func (c Comparison) shown() []balance.Difference {
	return slices.DeleteFunc(slices.Clone(c.Differences), func(d balance.Difference) bool {
		long := d.Group == balance.GroupCities || d.Group == balance.GroupPlants || d.Group == balance.GroupBoard
		return long && (d.Verdict == balance.Same || d.Verdict == balance.Noise)
	})
}

// Summary counts the verdicts on play in a sentence.
func (c Comparison) Summary() string {
	n, tests := map[balance.Verdict]int{}, 0
	for _, d := range c.Differences {
		if d.Group != balance.GroupBoard {
			n[d.Verdict]++
			tests++
		}
	}
	switch {
	case tests == 0:
		return "Too few games finished to compare any figure of play."
	case n[balance.Same] == tests:
		return fmt.Sprintf("No difference: all %d figures of play are the same.", tests)
	case n[balance.Real]+n[balance.Small] == 0:
		return fmt.Sprintf("None of the %d figures of play differs by more than noise. More games could show a smaller change.", tests)
	}
	return fmt.Sprintf("Of %d figures of play, %d changed by more than noise, and %d of those by enough to matter.", tests, n[balance.Real]+n[balance.Small], n[balance.Real]) +
		english.Pick(len(c.Headlines()) < len(c.Findings), " The largest changes:", "")
}

func verdictWords(v balance.Verdict) string {
	return map[balance.Verdict]string{balance.Same: "same", balance.Noise: "could be noise", balance.Small: "real, but small", balance.Real: "more than noise", balance.Exact: "exact"}[v]
}
