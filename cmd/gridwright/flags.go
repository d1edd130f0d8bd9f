package main

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/files/content"
)

// formatFlag adds --format with the choices text, json and any others given.
func (a *app) formatFlag(cmd *cobra.Command, others ...string) {
	choiceFlag(cmd, cmd.Flags(), &a.format, "format", "the form of the output", append([]string{"text", "json"}, others...)...)
}

// jobsFlag adds --jobs, which starts as the number of cores.
func jobsFlag(cmd *cobra.Command, jobs *int) {
	const mostJobs = 1024
	rangeFlag(cmd, jobs, "jobs", runtime.GOMAXPROCS(0), 1, mostJobs, "how many cores to use; the result is the same for any")
	cmd.Flags().Lookup("jobs").DefValue = "all"
}

// choiceFlag adds a flag that takes one of a few words, the first by default.
func choiceFlag(cmd *cobra.Command, flags *pflag.FlagSet, target *string, name, usage string, options ...string) {
	*target = options[0]
	flags.Var(&choice{target, options}, name, usage+": "+english.Join(options, "or"))
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(options, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

type choice struct {
	target  *string
	options []string
}

func (c *choice) String() string { return *c.target }
func (c *choice) Type() string   { return "word" }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.options, strings.ToLower(value)) {
		return errors.New("use " + english.Join(c.options, "or"))
	}
	*c.target = strings.ToLower(value)
	return nil
}

// rangeFlag adds a flag that takes a whole number from least to most. The
// initial value may lie outside, to mean that the flag was not given.
func rangeFlag(cmd *cobra.Command, target *int, name string, initial, least, most int, usage string) {
	*target = initial
	cmd.Flags().Var(&bounded{target, least, most}, name, usage)
}

type bounded struct {
	target      *int
	least, most int
}

func (b *bounded) String() string { return strconv.Itoa(*b.target) }
func (b *bounded) Type() string   { return "int" }

func (b *bounded) Set(value string) error {
	n, err := strconv.Atoi(value)
	if err != nil || n < b.least || n > b.most {
		return fmt.Errorf("use a whole number from %d to %d", b.least, b.most)
	}
	*b.target = n
	return nil
}

// seedFlag adds --seed, which starts at 1.
func seedFlag(cmd *cobra.Command, target *uint64, usage string) {
	*target = 1
	cmd.Flags().Var((*seed)(target), "seed", usage)
}

type seed uint64

func (s *seed) String() string { return strconv.FormatUint(uint64(*s), 10) }
func (s *seed) Type() string   { return "int" }

// Set takes any 64 bits, since scripts draw seeds as signed numbers too.
func (s *seed) Set(value string) error {
	if n, err := strconv.ParseUint(value, 10, 64); err == nil {
		*s = seed(n)
	} else if n, err := strconv.ParseInt(value, 10, 64); err == nil {
		*s = seed(n)
	} else {
		return errors.New("use a whole number of up to 19 digits")
	}
	return nil
}

// completeContent completes built-in ids of some kinds, and file names where no id fits.
func completeContent(kinds ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		ids := slices.DeleteFunc(content.BuiltinIDs(kinds...), func(id string) bool { return !strings.HasPrefix(id, typed) })
		return ids, cobra.ShellCompDirectiveDefault
	}
}

// withFlag adds --with, which lays expansions over a map.
func withFlag(cmd *cobra.Command, with *[]string) {
	cmd.Flags().StringSliceVar(with, "with", nil, "an `expansion` to play with, as a built-in id or a file; may be repeated")
	_ = cmd.RegisterFlagCompletionFunc("with", completeContent("expansion")) // the flag exists
}

// strictFlag adds --strict, under which a warning fails the command.
func strictFlag(cmd *cobra.Command, strict *bool) {
	cmd.Flags().BoolVar(strict, "strict", false, "fail on warnings too")
}
