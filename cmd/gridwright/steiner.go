package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/files/foreign"
	"github.com/gridwright/gridwright/internal/formats/steinerfile"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/solver"
)

func steinerCommand(a *app) *cobra.Command {
	var limits steinerLimits
	cmd := &cobra.Command{
		Use:     "steiner FILE",
		GroupID: groupMeasure,
		Short:   "Solve a Steiner tree problem from a PACE or SteinLib file",
		Long: fmt.Sprintf(`Find and prove the cheapest tree that joins the terminals of a PACE .gr or
SteinLib .stp file, plain or gzipped. "-" reads standard input.

Out of time or memory, or on Ctrl-C, it prints its best tree with a lower bound.
A file may have up to %d nodes and %d edges.`, steinerfile.MaxNodes, steinerfile.MaxEdges),
		Example: `  gridwright steiner instance001.gr
  gridwright steiner alue2087.stp --timeout 10s --format pace`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			limited, opts, finish := limits.start(ctx, a)
			defer finish()
			problem, err := foreign.Steiner(ctx, args[0], cmd.InOrStdin())
			if err != nil {
				return err
			}
			answer, err := problem.Solve(limited, opts)
			finish()
			if err != nil {
				return err
			}
			return a.proofOutcome(ctx, limited, answer.Proven, a.printSteiner(answer))
		},
	}
	limits.addFlags(cmd)
	a.formatFlag(cmd, "pace")
	return cmd
}

func (a *app) printSteiner(answer steinerfile.Answer) error {
	if a.wantsJSON() {
		return a.printJSON(answer)
	}
	out := bufio.NewWriter(a.stdout)
	if a.format == "pace" {
		fmt.Fprintf(out, "VALUE %s\n", answer.Cost)
	} else {
		fmt.Fprintf(out, "the tree has %s and costs %s\n", english.Count(len(answer.Edges), "edge"), a.verdict(answer.Cost, answer.Lower))
	}
	for _, e := range answer.Edges {
		fmt.Fprintln(out, e[0], e[1])
	}
	return out.Flush()
}

// steinerLimits holds the flags of a command that proves one tree.
type steinerLimits struct {
	timeout time.Duration
	options solver.Options
}

func (l *steinerLimits) addFlags(cmd *cobra.Command) {
	proofTimeoutFlag(cmd, &l.timeout, "how long the proof may take")
	proofMemoryFlag(cmd, &l.options.MaxMemory)
	jobsFlag(cmd, &l.options.Jobs)
}

// start begins the limits and the progress line. finish ends them, and may be called again.
func (l *steinerLimits) start(ctx context.Context, a *app) (limited context.Context, opts solver.Options, finish func()) {
	limited, cancel := budget.Limit(ctx, l.timeout)
	meter, opts, release := a.progress("proving", 0), l.options, holdMemory(l.options.MaxMemory)
	opts.Progress = func(best, lower int64) {
		meter.SetLabel(fmt.Sprintf("proving: within %.2f%% of the minimum", 100*float64(best-lower)/float64(max(1, best))))
	}
	return limited, opts, sync.OnceFunc(func() { cancel(); meter.Stop(); release() })
}

// verdict words a tree's cost with what is proven about it.
func (a *app) verdict(cost, lower any) string {
	if cost == lower {
		return fmt.Sprintf("%v, %s", cost, a.painter().Paint(text.Green, "the proven minimum"))
	}
	return fmt.Sprintf("%v, %s: the minimum is at least %v", cost, a.painter().Paint(text.Yellow, "not proven"), lower)
}

// proofOutcome says why a tree that has been printed is not proven, and gives the command's error.
func (a *app) proofOutcome(ctx, limited context.Context, proven bool, printing error) error {
	if proven || printing != nil {
		return printing
	}
	if errors.Is(limited.Err(), context.DeadlineExceeded) {
		a.logf("gridwright: time ran out before the proof ended; raise --timeout")
	} else if ctx.Err() == nil {
		a.logf("gridwright: memory ran out before the proof ended; raise --max-memory")
	}
	return cmp.Or(ctx.Err(), errFailed)
}
