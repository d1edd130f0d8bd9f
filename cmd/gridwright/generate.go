package main

import (
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/files/levelfiles"
	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/internal/level/generate"
	"github.com/gridwright/gridwright/internal/term/text"
)

// A run keeps a byte for each cell of a level, and about bytesBesideGrid more.
const bytesBesideGrid, shortRun = 1000, 16 << 20

func generateCommand(a *app) *cobra.Command {
	r := generate.Request{Size: generate.Size{Width: 10, Height: 10}, Buildings: 5, Terrain: generate.Mixed}
	var dir, grade string
	var force bool
	cmd := &cobra.Command{
		Use:     "generate -o DIR",
		GroupID: groupAuthor,
		Short:   "Make puzzle levels with proven budgets",
		Long: `Make puzzle levels. Each has a proven minimum, wire to spare, and a budget that
separate lines overrun, and no two are the same turned or mirrored. The same
flags always give the same files. No file is replaced without --force.

With a range, --unique, --tricky or --search, candidates are improved towards the
target. A --pack then rises in challenge, and gets a document that lists it.
Such a run has no time limit unless you give --timeout.`,
		Example: `  gridwright generate --size 12x12 --buildings 6 --count 20 --pack -o my-pack
  gridwright generate --size 6x6..16x16 --buildings 3..10 --count 60 --pack --unique -o my-game
  gridwright generate --terrain rivers,walls --difficulty hard --seed 7 -o my-levels`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if dir == "" {
				return usageError(cmd, errors.New("name a folder for the levels with -o"))
			}
			if r.Title != "" && (!r.Pack || !r.Searches()) {
				return usageError(cmd, errors.New("--title is for a --pack with a range, --unique, --tricky or --search"))
			}
			if grade != "any" {
				r.Grade = difficulty.Grade(grade)
			}
			// A search is bounded by its steps, so a slow machine need not make it fail.
			if r.Searches() && !cmd.Flags().Changed("timeout") {
				r.Timeout = 0
			}
			// Thousands of small proofs leave much garbage and, in a short run, keep almost nothing.
			if r.Count*(r.Size.Width*r.Size.Height+bytesBesideGrid) < shortRun {
				percent := 400
				if r.Searches() {
					percent = 1600 // its levels are small, so even this is little memory
				}
				defer debug.SetGCPercent(debug.SetGCPercent(percent))
			}
			meter := a.progress("generating", r.Count)
			r.Progress = func() { meter.Add(1) }
			made, err := generate.Run(cmd.Context(), r)
			if err == nil {
				err = levelfiles.Save(cmd.Context(), dir, r.Files(made), force)
			}
			meter.Stop()
			if errors.Is(err, generate.ErrTimeout) {
				a.logf("gridwright: %v", err)
				return errFailed
			} else if err != nil {
				return err
			}
			return a.printGenerated(dir, made)
		},
	}
	flags := cmd.Flags()
	flags.StringVarP(&dir, "output", "o", "", "the folder to write to")
	flags.Var(generate.SizeRange{First: &r.Size, Last: &r.LastSize}, "size",
		"the grid's width and height, or a range that grows along the run")
	flags.Var(generate.BuildingRange{First: &r.Buildings, Last: &r.LastBuildings}, "buildings",
		"how many buildings each level has, or a range")
	flags.BoolVar(&r.Unique, "unique", false, "give every level exactly one best tree")
	flags.BoolVar(&r.Tricky, "tricky", false, "make levels that no simple way of playing clears")
	flags.BoolVar(&r.Search, "search", false, "improve candidates step by step, as a range, --unique and --tricky do")
	flags.Var(&r.Terrain, "terrain", "none, mixed, all, or any of rivers,hills,walls")
	choiceFlag(cmd, flags, &grade, "difficulty", "the grade of every level", "any", "easy", "medium", "hard")
	rangeFlag(cmd, &r.Count, "count", 1, 1, generate.MaxCount, "how many levels to make")
	seedFlag(cmd, &r.Seed, "another seed gives other levels")
	flags.BoolVar(&r.Pack, "pack", false, "order the levels into a rising curve, from easy to hard")
	flags.StringVar(&r.Title, "title", "", "the title in the pack's document")
	flags.StringVar(&r.Prefix, "prefix", "", "how ids and file names start (default: level- and a code for the flags)")
	rangeFlag(cmd, &r.First, "first", 1, 1, generate.MaxCount, "the number of the first level")
	flags.BoolVar(&force, "force", false, "replace files that are in the way")
	marginFlag(cmd, &r.Margin)
	proofTimeoutFlag(cmd, &r.Timeout, "how long the search for each level may take")
	jobsFlag(cmd, &r.Jobs)
	a.formatFlag(cmd)
	return cmd
}

func (a *app) printGenerated(dir string, made []generate.Level) error {
	type entry struct {
		File       string                `json:"file"`
		ID         string                `json:"id"`
		Minimum    int                   `json:"minimum"`
		Direct     int                   `json:"direct"`
		Budget     int                   `json:"budget"`
		Difficulty difficulty.Rating     `json:"difficulty"`
		Challenge  *difficulty.Challenge `json:"challenge,omitempty"`
	}
	entries := make([]entry, len(made))
	perGrade := map[difficulty.Grade]int{}
	for i, l := range made {
		entries[i] = entry{levelfiles.Path(dir, l.ID), l.ID, l.Minimum, l.Direct, l.Budget, l.Rating, l.Challenge}
		perGrade[l.Rating.Grade]++
	}
	if a.wantsJSON() {
		return a.printJSON(map[string]any{"levels": entries})
	}
	var counts []string
	for _, grade := range difficulty.Grades() {
		if perGrade[grade] > 0 {
			counts = append(counts, fmt.Sprint(perGrade[grade], " ", grade))
		}
	}
	a.printf("Made %s in %s: %s.\n", english.Count(len(made), "level"), text.Safe(dir), strings.Join(counts, ", "))
	return nil
}
