// Package balance measures how fair and how long a map is, from games of bots
// and from its graph, and sets each figure beside those of the published maps.
//
// It returns values: balancetext words them and balancepage draws them.
//
// Every game is kept as a small record under its own number, and all else is
// added up in integers, so a report is the same for any number of workers.
package balance

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

const (
	// DefaultGames tells a seat's win rate to within a point.
	DefaultGames = 10_000
	// MostGames keeps the records of a run to about 200 MB.
	MostGames = 1_000_000
	// NoPublished is the [Options.PublishedGames] that leaves the published maps out.
	NoPublished = -1

	usualPlayers = 4
)

// Options says what to play. The zero value is a good choice.
type Options struct {
	// Players is the player count; 0 means four, or the nearest that the map allows.
	Players int
	// Games is how many to play on the map; 0 means [DefaultGames].
	Games int
	// PublishedGames is how many to play on each published map; 0 means a tenth of Games, from 50 to 1,000.
	PublishedGames int
	Seed           uint64
	// Bots are seated in rotation; none means greedy.
	Bots []string
	// Robots, With and Folder are as in [simulate.Job]. The published maps are played without robots.
	Robots [][]string
	With   []*schema.Document
	Folder string
	// Jobs is the number of workers; 0 means one for each core.
	Jobs int
	// Progress, if set, hears how many games have been played. Calls never overlap.
	Progress func(done, total int)
}

// Run plays a map and reports on it. It reads no file.
func Run(ctx context.Context, v *maps.Variant, o Options) (*Report, error) {
	studies, err := survey(ctx, o, v)
	if err != nil {
		return nil, err
	}
	return studies[0].report, nil
}

// survey studies some maps, and then the published ones, which need not be waited for if a map cannot be played.
func survey(ctx context.Context, o Options, variants ...*maps.Variant) ([]*study, error) {
	o, err := o.settle(variants)
	if err != nil {
		return nil, err
	}
	var published []*maps.Variant
	if o.PublishedGames > 0 {
		if published, err = publishedMaps(o.Players); err != nil {
			return nil, err
		}
	}
	played := o.counter(len(variants)*o.Games + len(published)*o.PublishedGames)
	var studies []*study
	for i, v := range variants {
		own := o
		// A replay is named after its map and its seed, so two versions of a map would write the same file.
		if o.Folder != "" && i > 0 && v.Map.ID == variants[0].Map.ID {
			own.Folder = filepath.Join(o.Folder, "b")
		}
		s, err := newStudy(ctx, v, own, played)
		if err != nil {
			return nil, err
		}
		studies = append(studies, s)
	}
	y, err := measurePublished(ctx, published, o, played)
	if err != nil {
		return nil, err
	}
	for _, s := range studies {
		y.setBeside(s.report)
		s.report.Findings = findings(s.report)
	}
	return studies, nil
}

// settle fills in the defaults.
func (o Options) settle(variants []*maps.Variant) (Options, error) {
	o.Games = cmp.Or(o.Games, DefaultGames)
	o.PublishedGames = cmp.Or(o.PublishedGames, min(max(o.Games/10, 50), 1000))
	if o.Games < 0 || max(o.Games, o.PublishedGames) > MostGames {
		return o, fmt.Errorf("a balance report takes from 1 to %d games", MostGames)
	}
	if len(o.Bots) == 0 {
		o.Bots = []string{bots.Greedy}
	}
	var shared []int
	for i, v := range variants {
		counts, err := simulate.PlayerCounts(v, o.Players, o.job(v).Seats())
		if err != nil {
			return o, err
		}
		if i > 0 {
			counts = slices.DeleteFunc(counts, func(n int) bool { return !slices.Contains(shared, n) })
		}
		if shared = counts; len(shared) == 0 {
			return o, fmt.Errorf("%s and %s have no player count in common", variants[0].Map.ID, v.Map.ID)
		}
	}
	distance := func(n int) int { return max(n-usualPlayers, usualPlayers-n) }
	o.Players = slices.MinFunc(shared, func(a, b int) int { return distance(a) - distance(b) })
	return o, nil
}

func (o Options) job(v *maps.Variant) simulate.Job {
	return simulate.Job{
		Variant: v, With: o.With, Players: []int{o.Players}, Robots: o.Robots, Folder: o.Folder,
		Config: sim.Config{Games: o.Games, Seed: o.Seed, Bots: o.Bots, Jobs: o.Jobs},
	}
}

// counter returns the function that any worker tells of games played.
func (o Options) counter(total int) func(games int) {
	var mu sync.Mutex
	done := 0
	return func(games int) {
		if o.Progress != nil {
			mu.Lock()
			defer mu.Unlock()
			done += games
			o.Progress(done, total)
		}
	}
}
