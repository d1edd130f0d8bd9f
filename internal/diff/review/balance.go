package review

import (
	"context"
	"errors"
	"fmt"

	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/schema"
)

// Shift is what a map's changes do to play.
type Shift struct {
	Players int `json:"players"`
	// Before and After are verdicts. They are empty if a side cannot be played.
	Before string `json:"before"`
	After  string `json:"after"`
	// Findings are the differences that are more than noise, the largest first.
	Findings []balance.Finding `json:"findings"`
}

// Weigh has bots play the same deals on both sides of each map whose play may have changed.
func (r *Review) Weigh(ctx context.Context, o balance.Options) error {
	for i := range r.Files {
		f := &r.Files[i]
		if f.Report == nil || f.Marks == nil || !f.Touches("connections") && !f.Touches("rules") && len(f.Marks.Cities) == 0 {
			continue
		}
		old, _ := f.Marks.Old.With() // both have been compared, and so are sound
		now, _ := f.Marks.New.With()
		comparison, err := balance.Compare(ctx, old, now, o)
		if errors.As(err, new(schema.Invalid)) {
			f.Balance = &Shift{Findings: []balance.Finding{}}
			continue
		}
		if err != nil {
			return fmt.Errorf("%s: %w", f.Path, err)
		}
		f.Balance = &Shift{comparison.B.Players, string(comparison.A.Verdict), string(comparison.Verdict), comparison.Findings}
	}
	return nil
}

func (s *Shift) lines() []line {
	const mostListed = 8
	switch {
	case s == nil:
		return nil
	case s.After == "":
		return []line{{"", `One side cannot be played; "gridwright validate" says why.`}}
	}
	verdict := fmt.Sprintf("With %d players the verdict is %s; it was %s.", s.Players, s.After, s.Before)
	lines := []line{{"", verdict}}
	for _, finding := range s.Findings[:min(len(s.Findings), mostListed)] {
		lines = append(lines, line{"changed", finding.Message})
	}
	if len(s.Findings) == 0 {
		lines = append(lines, line{"", "No figure of play has moved by enough to matter."})
	}
	return lines
}
