package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/internal/english"
)

// tableFlags adds the flags that say who plays a job's games, with what luck, and where failures go.
func tableFlags(cmd *cobra.Command, job *simulate.Job) {
	gameFlags(cmd, &job.Config.Seed, &job.Config.Bots, &job.Folder)
	robotFlag(cmd, &job.Robots)
}

func robotFlag(cmd *cobra.Command, robots *[][]string) {
	cmd.Flags().Func("robot", "seat a robot with these `tiles`, or with any; the rest are drawn; may be repeated", func(tiles string) error {
		named := strings.FieldsFunc(tiles, func(r rune) bool { return r == ',' || r == ' ' })
		*robots = append(*robots, slices.DeleteFunc(named, func(id string) bool { return id == "any" }))
		return nil
	})
}

// zoneFlag adds --zone, which keeps every game to the same regions.
func zoneFlag(cmd *cobra.Command, zone *[]string) {
	cmd.Flags().StringSliceVar(zone, "zone", nil, "play in these `regions` only, at the player counts that use so many")
}

// gameFlags is [tableFlags] without robots.
func gameFlags(cmd *cobra.Command, seed *uint64, seated *[]string, folder *string) {
	seedFlag(cmd, seed, "the seed from which every game's luck derives")
	*seated = []string{bots.Greedy}
	cmd.Flags().Var(&botList{names: seated}, "bot", "the bots to seat: "+english.Join(bots.Names(), "or"))
	_ = cmd.RegisterFlagCompletionFunc("bot", cobra.FixedCompletions(bots.Names(), cobra.ShellCompDirectiveNoFileComp)) // the flag exists
	cmd.Flags().StringVar(folder, "failures", simulate.DefaultFolder, "the `folder` for the replays of failed games")
}

// botList is a flag of bots' names, which may be repeated.
type botList struct {
	names *[]string
	given bool
}

func (b *botList) String() string { return strings.Join(*b.names, ",") }
func (b *botList) Type() string   { return "bots" }

func (b *botList) Set(value string) error {
	if !b.given {
		*b.names, b.given = nil, true
	}
	for name := range strings.SplitSeq(strings.ToLower(value), ",") {
		name = strings.TrimSpace(name)
		if !slices.Contains(bots.Names(), name) {
			return fmt.Errorf("there is no bot %q; use %s", name, english.Join(bots.Names(), "or"))
		}
		*b.names = append(*b.names, name)
	}
	return nil
}
