package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/internal/board/simulate"
)

// The exit codes are part of the contract with users' scripts.
const (
	exitFine        = 0
	exitFailed      = 1 // the content has errors, or an answer is not proven
	exitUsage       = 2 // wrong usage, or a file that cannot be read or written
	exitInterrupted = 130
)

// errFailed makes a command exit with [exitFailed] after it has printed why.
var errFailed = errors.New("failed")

// shown returns the error of a call whose result has been printed, so that its
// diagnostics are not printed again.
func shown(err error) error {
	if errors.As(err, new(gridwright.Invalid)) {
		return errFailed
	}
	return err
}

// The groups of commands in the help.
const (
	groupCheck   = "check"
	groupMeasure = "measure"
	groupAuthor  = "author"
	groupLookUp  = "look-up"
)

// commands lists the constructor of every command. Each is in the file of its name.
var commands = []func(*app) *cobra.Command{
	balanceCommand,
	budgetCommand,
	campaignCommand,
	checkCommand,
	costCommand,
	diffCommand,
	explainCommand,
	exportCommand,
	fillCommand,
	fmtCommand,
	generateCommand,
	importCommand,
	listCommand,
	lspCommand,
	newCommand,
	packCommand,
	playCommand,
	renderCommand,
	replayCommand,
	rulesCommand,
	schemaCommand,
	showCommand,
	simulateCommand,
	steinerCommand,
	studioCommand,
	tuneCommand,
	validateCommand,
}

// version is set by release builds.
var version string

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "development"
}

func newRoot(a *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "gridwright",
		Short: "Check, prove, play and draw Power Grid maps and wire-puzzle levels",
		Long: `Gridwright checks maps and expansions for the Power Grid board game, and levels
for the Power Grid wire puzzle. Start with "gridwright check".

MAP and LEVEL are a file or a built-in id; PATH is a file or a folder.

Exit codes: 0 fine; 1 the content has errors, or an answer is not proven in
time; 2 wrong usage, or a file that cannot be read or written.`,
		Version:           buildVersion(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		DisableAutoGenTag: true,
		PersistentPreRunE: spareInputs,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(flagError)
	choiceFlag(root, root.PersistentFlags(), &a.color, "color", "when to use colour", "auto", "always", "never")
	root.AddGroup(
		&cobra.Group{ID: groupCheck, Title: "Check content:"},
		&cobra.Group{ID: groupMeasure, Title: "Prove and measure:"},
		&cobra.Group{ID: groupAuthor, Title: "Make content:"},
		&cobra.Group{ID: groupLookUp, Title: "Look things up:"},
	)
	for _, construct := range commands {
		root.AddCommand(construct(a))
	}
	tightenOwnCommands(root)
	for _, cmd := range root.Commands() {
		if cmd.Args != nil {
			cmd.Args = explainArgs(cmd.Args)
		}
	}
	return root
}

// run carries out a command line and returns its exit code.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a := &app{stdout: stdout, stderr: stderr}
	root := newRoot(a)
	root.SetArgs(args)
	err := root.ExecuteContext(ctx)
	if a.unwritten != nil {
		err = a.unwritten
	}
	invalid, isInvalid := errors.AsType[gridwright.Invalid](err)
	switch {
	case err == nil:
		return exitFine
	case isInvalid:
		a.printInvalid(invalid)
		return exitFailed
	case errors.Is(err, errFailed):
		return exitFailed
	case errors.Is(err, context.Canceled):
		a.printError(errors.New("interrupted"), asksForJSON(args))
		return exitInterrupted
	case errors.Is(err, simulate.ErrNoRobotTiles):
		err = fmt.Errorf("%w; add --with robots", err)
	}
	a.printError(err, asksForJSON(args))
	return exitUsage
}
