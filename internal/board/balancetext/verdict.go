package balancetext

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/board/tune"
	"github.com/gridwright/gridwright/internal/board/verdict"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/term/text"
)

// AdviceNote says how to read a list of advice.
const AdviceNote = `Each effect was measured with the changes above it made. "gridwright tune" makes such changes for you.`

// WorthNote says how to read [Report.WorthTable].
const WorthNote = "The bots first learned where to start. Then some were sent to a region by lot. The figure is the " +
	"share of its rivals that such a player finishes ahead of, where 50% is even."

// Scope says at which counts a finding was made, and what a note depends on.
func Scope(f balance.Finding) string {
	scope := ""
	if len(f.Players) > 0 {
		scope = "Found with " + balance.PlayerCounts(f.Players) + "."
	}
	if f.DependsOn != "" {
		scope += " It depends on " + f.DependsOn + "."
	}
	return scope
}

func (s *screen) verdict(v verdict.Verdict, summary string) {
	style := map[verdict.Verdict]text.Style{verdict.Sound: text.Green, verdict.Unsure: text.Yellow, verdict.Flawed: text.Red}
	s.prose("", "Verdict: "+string(v)+". "+summary, style[v])
}

func (s *screen) advice(steps []tune.Step, note string) {
	if len(steps) == 0 {
		return
	}
	s.title("What to do")
	for i, step := range steps {
		s.prose(strconv.Itoa(i+1)+". ", step.Action, text.Bold)
		s.prose("   ", step.Effect, "")
	}
	s.prose("", note, text.Faint)
}

// outcome writes the verdict, the advice and the findings. It lists at most so many notes.
func (s *screen) outcome(o balance.Outcome, mostNotes int) {
	s.verdict(o.Verdict, o.Summary)
	s.advice(o.Advice, AdviceNote)
	s.findings("Warnings", o.Graded(balance.Warning), text.Bold)
	notes := o.Graded(balance.Note)
	s.findings("Notes, which need no action", notes[:min(len(notes), mostNotes)], "")
	more := len(notes) - mostNotes
	if more > 0 {
		s.prose("", fmt.Sprintf("The report for each player count has %s more.", english.Count(more, "note")), text.Faint)
	}
}

func (s *screen) findings(title string, list []balance.Finding, style text.Style) {
	if len(list) > 0 {
		s.title(title)
	}
	for _, f := range list {
		s.prose("* ", f.Message, style)
		s.prose("  ", f.Hint+" "+Scope(f), text.Faint)
	}
}

// WorthTable lists what a start in each region is worth to a player who is sent there.
func (r Report) WorthTable() Table {
	t := Table{Head: []string{"sent to start in", bots.Greedy, "95% interval", bots.Strong, "95% interval"}}
	for _, region := range r.Regions {
		line := Row{Cells: []string{region.Name}}
		for _, bot := range []string{bots.Greedy, bots.Strong} {
			worth, known := region.Worth[bot]
			if !known {
				line.Cells = append(line.Cells, absent, absent)
				continue
			}
			line.Cells = append(line.Cells, balance.Share.Format(worth.Value), between(balance.Share, worth.Low, worth.High))
			if line.Strip == nil {
				line.Strip = &Strip{Value: worth, Mark: new(0.5)}
			}
		}
		t.Rows = append(t.Rows, line)
	}
	return t.on(UpTo(1, english.Percent))
}

// Survey adds wording to a [balance.Survey].
type Survey struct{ *balance.Survey }

// Heading says in a line what was played.
func (v Survey) Heading() string { return Report{v.Reports[0]}.heading(" at each player count") }

// Table has a row for each player count.
func (v Survey) Table() Table {
	t := Table{Head: []string{"players", "verdict", "warnings", "notes", "rounds", "published"}}
	for _, r := range v.Reports {
		rounds := r.Figure("rounds")
		t.Rows = append(t.Rows, Row{Cells: []string{
			strconv.Itoa(r.Players), string(r.Verdict),
			strconv.Itoa(len(r.Graded(balance.Warning))), strconv.Itoa(len(r.Graded(balance.Note))),
			rounds.Unit.Format(rounds.Value), Span(rounds.Unit, rounds.Published),
		}})
	}
	return t
}

// Text returns the survey for a terminal.
func (v Survey) Text(p text.Painter) string {
	const mostNotes = 5
	s := &screen{painter: p}
	s.title(v.Reports[0].Name + ": " + v.Heading())
	s.outcome(v.Outcome, mostNotes)
	s.title("By player count")
	s.prose("", "Give --players a number for that count's figures, or write them all to a page with -o.", text.Faint)
	s.table(v.Table())
	return s.String()
}

// Tuning returns what came of tuning a map, for a terminal.
func Tuning(r *tune.Result, p text.Painter) string {
	s := &screen{painter: p}
	s.verdict(r.After, r.Summary)
	for _, warning := range slices.Compact(slices.Clone(r.Warnings)) {
		s.prose("* ", warning, text.Bold)
	}
	s.advice(r.Advice, "These go beyond what tuning was allowed to change.")
	return s.String()
}
