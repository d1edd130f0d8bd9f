package balance

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/term/text"
)

const comparisonNote = "Cities, plants and figures of the board are listed only where they changed. " +
	"The verdicts allow for the number of figures, so an interval can miss zero and still be noise."

// Text returns the comparison for a terminal.
func (c *Comparison) Text(p text.Painter) string {
	s := &screen{painter: p}
	s.title("A: " + c.label(c.A) + ", " + c.A.heading())
	s.WriteString(p.Paint(text.Cyan, text.Safe("B: "+c.label(c.B)+", "+c.B.heading())) + "\n")
	s.prose("", c.summary(), "")
	for _, f := range c.headlines() {
		s.prose("* ", f.Message, text.Bold)
	}
	s.table(c.table())
	s.WriteByte('\n')
	s.prose("", comparisonNote+" "+c.A.publishedNote(), text.Faint)
	s.title("Findings on A")
	s.findings(c.A.Findings, c.A.AllClear())
	s.title("Findings on B")
	s.findings(c.B.Findings, c.B.AllClear())
	s.caveats(c.A)
	return s.String()
}

// HTML returns the comparison as one page that has no script and loads nothing.
func (c *Comparison) HTML(ctx context.Context) ([]byte, error) {
	p := newPage("balance comparison", "A: "+c.label(c.A)+" · B: "+c.label(c.B))
	p.add(`<p>%s</p></header>`, pick(c.A.heading() == c.B.heading(), "Each: "+c.A.heading(), "A: "+c.A.heading()+". B: "+c.B.heading()))
	p.section("What changed from A to B", "")
	p.add(`<p class="calm">%s</p>`, c.summary())
	if len(c.Findings) > 0 {
		p.findings(c.headlines(), "")
	}
	p.section("Figure by figure", "The dot is the change and its line the 95% interval. The upright mark is no change, and the band a change too small to matter. "+
		comparisonNote+" "+c.A.publishedNote())
	p.table(c.table())
	for i, r := range []*Report{c.A, c.B} {
		side := pick(i == 0, "A", "B")
		p.section("Findings on "+side, "")
		p.findings(r.Findings, r.AllClear())
		p.heatMaps(ctx, r, side)
	}
	return p.finish(ctx, c.A)
}

func (c *Comparison) table() table {
	t := table{head: []string{"figure", "A", "B", "change", "95% interval", "published", "verdict"}}
	for _, d := range c.shown() {
		line := row{group: d.Group, cells: []string{d.Label, d.Unit.format(d.A), d.Unit.format(d.B), absent, absent, d.Unit.span(d.Published), d.Verdict.words()}}
		if d.Verdict != Same {
			line.cells[3] = d.signed(d.Change.Value)
		}
		if d.Group != groupBoard && d.Verdict != Same {
			line.cells[4] = strings.TrimSuffix(d.signed(d.Change.Low), " pts") + " to " + strings.TrimSuffix(d.signed(d.Change.High), " pts")
			reach := max(4*d.Unit.matters(), -1.1*d.Change.Low, 1.1*d.Change.High)
			trifle := &Range{Least: -d.Unit.matters(), Most: d.Unit.matters()}
			line.strip = &strip{axis: axis{low: -reach, high: reach}, value: d.Change, mark: new(0.0), published: trifle}
		}
		if d.Verdict == Real {
			line.note = pick(d.B > d.A, "up", "down")
		}
		t.rows = append(t.rows, line)
	}
	return t
}

// signed writes a change, without a sign if it rounds to nothing.
func (d Difference) signed(v float64) string {
	digits, unit := fmt.Sprintf("%+.2f", v), ""
	switch d.Unit {
	case Share:
		digits, unit = fmt.Sprintf("%+.1f", 100*v), " pts"
	case Count:
		digits = fmt.Sprintf("%+.0f", v)
	}
	if strings.Trim(digits, "+-0.") == "" {
		digits = digits[1:]
	}
	return digits + unit
}

// headlines returns the first few findings; the table has the rest.
func (c *Comparison) headlines() []Finding { return c.Findings[:min(len(c.Findings), mostNamed)] }

// label names one side, with its file if the two maps are named alike.
func (c *Comparison) label(r *Report) string {
	a, b, file := c.A.board.Doc.Name, c.B.board.Doc.Name, r.board.Doc.Name
	if c.A.Name != c.B.Name || a == b {
		return r.Name
	}
	if filepath.Base(a) != filepath.Base(b) {
		file = filepath.Base(file)
	}
	return r.Name + " (" + filepath.ToSlash(file) + ")"
}

// shown leaves out the rows of the long groups that say nothing.
func (c *Comparison) shown() []Difference {
	return slices.DeleteFunc(slices.Clone(c.Differences), func(d Difference) bool {
		long := d.Group == groupCities || d.Group == groupPlants || d.Group == groupBoard
		return long && (d.Verdict == Same || d.Verdict == Noise)
	})
}

// summary counts the verdicts on play in a sentence.
func (c *Comparison) summary() string {
	n, tests := map[Verdict]int{}, 0
	for _, d := range c.Differences {
		if d.Group != groupBoard {
			n[d.Verdict]++
			tests++
		}
	}
	switch {
	case tests == 0:
		return "Too few games finished to compare any figure of play."
	case n[Same] == tests:
		return fmt.Sprintf("No difference: all %d figures of play are the same.", tests)
	case n[Real]+n[Small] == 0:
		return fmt.Sprintf("None of the %d figures of play differs by more than noise. More games could show a smaller change.", tests)
	}
	return fmt.Sprintf("Of %d figures of play, %d changed by more than noise, and %d of those by enough to matter.", tests, n[Real]+n[Small], n[Real]) +
		pick(len(c.headlines()) < len(c.Findings), " The largest changes:", "")
}

func (v Verdict) words() string {
	return map[Verdict]string{Same: "same", Noise: "could be noise", Small: "real, but small", Real: "more than noise", Exact: "exact"}[v]
}
