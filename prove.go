package gridwright

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/files/levelfiles"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/schema"
)

// Proof is what is known about one level. It has these fields:
//
//	File, ID         string
//	levels.Solution               // Minimum, Lower, Proven, Direct and Wires
//	Budget           *int         // the budget that follows from the minimum; nil for a sandbox
//	StatedBudget     *int         // the budget in the file, if it has one
//	RewardsSharing   bool         // separate lines overrun Budget
//	Difficulty       *Difficulty  // set by Prove if the minimum is proven
//	Challenge        *Challenge   // set by Prove for all but large levels
//	*levels.Analysis              // set by Prove
//	Written          bool         // Prove changed the file
//	Level            *levels.Level // set by Prove
type Proof = budget.Report

// Difficulty is how hard a level is to clear with three stars. It has a [Grade], a
// Score from 0 to 98, and the [Play] of each simple strategy in Plays, over Tries tries.
type Difficulty = difficulty.Rating

// Challenge is how much thought a level takes, in Points that can be compared across
// sizes. It also has Decisions, MistakeCost, TriesToClear, TriesToThreeStars and an [Idea].
type Challenge = difficulty.Challenge

// Grade is the string "easy", "medium" or "hard".
type Grade = difficulty.Grade

// Play is the Best, Mean and Worst wire that one Strategy spends on a level.
// ThreeStars counts the tries that reached the minimum.
type Play = difficulty.Play

// Idea is a string that names what a level turns on.
type Idea = difficulty.Idea

// Proofs is what [Prove] found.
type Proofs struct {
	Levels []Proof `json:"levels"`
	// Diagnostics are the faults of broken levels, and warnings about the rest.
	Diagnostics []schema.Diagnostic `json:"diagnostics"`
}

// Prove finds the least wire that clears each level in some paths, and from it
// the level's budget. It grades the level too. In a folder it passes over other
// kinds of content.
//
// One bad level does not stop the others. The error is an [Invalid] if a level is
// broken or its minimum is not proven within the limits.
func Prove(ctx context.Context, o Options, paths ...string) (Proofs, error) {
	o, err := o.settled()
	if err != nil {
		return Proofs{}, err
	}
	if o.Write && o.ReadFile != nil {
		return Proofs{}, errors.New("budgets can be written only to files on disk; leave out Write or ReadFile")
	}
	batch := levelfiles.Batch{
		Options: budget.Options{Margin: *o.Margin, Timeout: o.Timeout, Solver: o.solver(), Analyze: o.Analyze},
		Write:   o.Write, Unproven: o.WriteUnproven, Progress: o.Progress, Status: o.Status,
	}
	outcome := batch.Run(ctx, o.source().FindLevels(paths))
	proofs := Proofs{outcome.Levels, outcome.Diagnostics}
	if err := cmp.Or(ctx.Err(), outcome.Trouble); err != nil {
		return proofs, err
	}
	if len(proofs.Levels)+len(proofs.Diagnostics) == 0 {
		return proofs, content.NoLevels(paths)
	}
	fails := func(d schema.Diagnostic) bool { return d.Severity == schema.Error || d.Rule == checkid.UnprovenMinimum }
	return proofs, verdict(slices.Concat(proofs.Diagnostics, unproven(proofs.Levels)), fails)
}

func unproven(proofs []Proof) (diags []schema.Diagnostic) {
	for _, p := range proofs {
		if !p.Proven {
			grid := p.Level.Doc.Root.Get("grid")
			d := grid.Errorf(checkid.UnprovenMinimum, "the minimum was not proven: it is between %d and %d", p.Lower, p.Minimum)
			diags = append(diags, d.As(schema.Warning).WithHint("allow more time or memory, or use fewer buildings"))
		}
	}
	return diags
}
