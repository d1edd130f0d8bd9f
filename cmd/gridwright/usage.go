package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/schema"
)

// usageError adds the command's usage to a fault in its command line, if there is one.
func usageError(cmd *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	return errors.Join(err, errors.New("usage: "+cmd.UseLine()), fmt.Errorf(`"%s --help" says more`, cmd.CommandPath()))
}

// safeMessage gives each of some joined errors a line. Any other line break comes from a user's text,
// such as a file's name, and is shown as a symbol, apart from those of cobra's list of suggestions.
func safeMessage(err error) string {
	message := err.Error()
	if strings.HasPrefix(message, "unknown command") {
		return text.SafeLines(message)
	}
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok || errors.Join(joined.Unwrap()...).Error() != message {
		return text.Safe(message)
	}
	var lines []string
	for _, part := range joined.Unwrap() {
		lines = append(lines, safeMessage(part))
	}
	return strings.Join(lines, "\n")
}

// flagError is [usageError] with a guess at what an unknown flag was meant to be.
func flagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		if near, ok := schema.Nearest(unknown.GetSpecifiedName(), names); ok {
			err = fmt.Errorf("%w; did you mean --%s?", err, near)
		}
	}
	return usageError(cmd, err)
}

// explainArgs puts cobra's complaints about arguments into plain words.
func explainArgs(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		err := check(cmd, args)
		switch {
		case err == nil:
		case strings.HasPrefix(err.Error(), "invalid argument"):
			err = fmt.Errorf("%w; use %s", err, english.Join(cmd.ValidArgs, "or"))
		case strings.Contains(err.Error(), "arg(s)") || strings.HasPrefix(err.Error(), "unknown command"):
			err = errors.New("an argument is missing")
			for i, arg := range args {
				if check(cmd, args[:i]) == nil {
					err = fmt.Errorf("%q is one argument too many", arg)
				}
			}
		}
		return usageError(cmd, err)
	}
}

// tightenOwnCommands makes cobra's own commands refuse what they do not know,
// which they would answer with their help and exit code 0.
func tightenOwnCommands(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, topic []string) error {
				if _, _, err := root.Find(topic); err != nil {
					return fmt.Errorf("there is no command %q", topic[0])
				}
				return nil
			}
		case "completion":
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
			cmd.Args = func(_ *cobra.Command, shell []string) error {
				if len(shell) > 0 {
					return errors.New("name bash, fish, powershell or zsh")
				}
				return nil
			}
		}
	}
}

// asksForJSON looks for --format json without parsing, which stops at the first fault.
func asksForJSON(args []string) bool {
	asks := false
	for i, arg := range args {
		if format, joined := strings.CutPrefix(arg, "--format="); joined {
			asks = strings.EqualFold(format, "json")
		} else if arg == "--format" && i+1 < len(args) {
			asks = strings.EqualFold(args[i+1], "json")
		}
	}
	return asks
}
