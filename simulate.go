package gridwright

import (
	"context"
	"sync/atomic"

	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// Simulation is what [Simulate] found.
type Simulation struct {
	// Runs has the games of each player count.
	Runs []sim.Result `json:"runs"`
	// Diagnostics tell of games that failed, and of rules that never had an effect.
	Diagnostics []schema.Diagnostic `json:"diagnostics"`
	// Saved has the paths of the replays that [Options.Save] asked for.
	Saved []string `json:"saved,omitempty"`
}

// Simulate loads a map as [LoadMap] does, and has bots play full games on it.
//
// The error is an [Invalid] if the map has errors or a game fails. The result is
// the zero value unless the games were played.
func Simulate(ctx context.Context, o Options, path string) (Simulation, error) {
	o, err := o.settled()
	if err != nil {
		return Simulation{}, err
	}
	variant, err := LoadMap(ctx, o, path)
	if err != nil {
		return Simulation{}, err
	}
	job := simulate.Job{
		Variant: variant, With: simulate.AskedFor(variant),
		Config: o.games(DefaultSimulateGames), Robots: o.Robots, Zone: o.Zone, Folder: o.Failures,
		Save: o.Save, Keep: max(1, o.Keep),
	}
	job.Players, err = job.Counts(o.Players)
	if err != nil {
		return Simulation{}, err
	}
	var played atomic.Int64
	planned := job.Config.Games * len(job.Players)
	job.Config.Progress = func(games int) { o.Progress(int(played.Add(int64(games))), planned) }
	o.Status("playing " + variant.Map.Name)
	outcome, err := job.Run(ctx)
	if err != nil {
		return Simulation{}, err
	}
	diags := append([]schema.Diagnostic{}, validate.SilenceIn(variant, outcome.Diagnostics)...)
	return Simulation{outcome.Runs, diags, outcome.Saved}, verdict(diags, o.fails)
}
