// Package balance measures how fair and how long a map is, from games of bots
// and from its graph, and sets each figure beside those of the published maps.
// The verdict comes from package verdict, and the advice from package tune.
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
	"github.com/gridwright/gridwright/internal/board/tune"
	"github.com/gridwright/gridwright/internal/board/verdict"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

const (
	// DefaultGames tells a seat's win rate to within a point.
	DefaultGames = verdict.UsualGames
	// MostGames keeps the records of a run to about 200 MB.
	MostGames = 1_000_000
	// NoPublished is the [Options.PublishedGames] that leaves the published maps out.
	NoPublished = -1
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
	// Dear names the regions that are dear on purpose.
	Dear []string
	// Zone, Robots, With and Folder are as in [simulate.Job]. The published maps are played without robots.
	Zone   []string
	Robots [][]string
	With   []*schema.Document
	Folder string
	// Jobs is the number of workers; 0 means one for each core.
	Jobs int
	// Progress, if set, hears how many games have been played. Calls never overlap.
	Progress func(done, total int)
	// Status, if set, hears what the work is.
	Status func(doing string)

	// ownStarts leaves the bots of the report's own games to start where they will, without learning.
	ownStarts bool
	// wraps seats the bots with what they have learned.
	wraps []func(sim.Lineup) sim.Lineup
}

// Run plays a map and reports on it. It reads no file.
func Run(ctx context.Context, v *maps.Variant, o Options) (*Report, error) {
	studies, err := survey(ctx, o, v)
	if err != nil {
		return nil, err
	}
	r := studies[0].report
	r.Advice, err = o.advise(ctx, v, studies[0].judgement.Warnings())
	return r, err
}

// survey studies some maps, and then the published ones, which need not be waited for if a map cannot be played.
func survey(ctx context.Context, o Options, variants ...*maps.Variant) ([]*study, error) {
	o, err := o.settle(variants)
	if err != nil {
		return nil, err
	}
	var published []*maps.Variant
	if o.PublishedGames > 0 {
		published, err = verdict.PublishedMaps(o.Players)
		if err != nil {
			return nil, err
		}
	}
	played := o.counter(len(variants)*(o.Games+o.trial(nil).Planned()) + len(published)*o.PublishedGames)
	var studies []*study
	for i, v := range variants {
		own := o
		// A replay is named after its map and its seed, so two versions of a map would write the same file.
		if o.Folder != "" && i > 0 && v.Map.ID == variants[0].Map.ID {
			own.Folder = filepath.Join(o.Folder, "b")
		}
		s, err := judgedStudy(ctx, v, own, played)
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
		s.conclude()
	}
	return studies, nil
}

// judgedStudy tries a map for its verdict, and then plays the report's own games.
func judgedStudy(ctx context.Context, v *maps.Variant, o Options, played func(int)) (*study, error) {
	if o.Status != nil {
		o.Status(fmt.Sprintf("playing %s with %d players", cmp.Or(v.Map.Name, v.Map.ID), o.Players))
	}
	var err error
	o.Dear, err = tune.RegionIDs(v.Map, o.Dear)
	if err != nil {
		return nil, err
	}
	judgement, err := verdict.Judge(ctx, v, o.Players, o.trial(played))
	if err != nil {
		return nil, err
	}
	s, err := newStudy(ctx, v, o, played)
	if err == nil {
		s.judgement = judgement
	}
	return s, err
}

// schooled returns the options with bots that have first learned where to start, in half as many games.
func (o Options) schooled(ctx context.Context, v *maps.Variant) (Options, error) {
	if o.ownStarts {
		return o, nil
	}
	school := o.trial(nil)
	school.Games = min(o.Games/2+1, DefaultGames)
	habits, err := verdict.Learn(ctx, v, o.Players, school)
	if err == nil {
		o.wraps = []func(sim.Lineup) sim.Lineup{habits.Seat}
	}
	return o, err
}

func publishedGamesFor(games int) int { return min(max(cmp.Or(games, DefaultGames)/10, 50), 1000) }

// settle fills in the defaults.
func (o Options) settle(variants []*maps.Variant) (Options, error) {
	o.Games = cmp.Or(o.Games, DefaultGames)
	o.PublishedGames = cmp.Or(o.PublishedGames, publishedGamesFor(o.Games))
	if o.Games < 0 || max(o.Games, o.PublishedGames) > MostGames {
		return o, fmt.Errorf("a balance report takes from 1 to %d games", MostGames)
	}
	if len(o.Bots) == 0 {
		o.Bots = []string{bots.Greedy}
	}
	var shared []int
	for i, v := range variants {
		counts, err := o.job(v).Counts(o.Players)
		if err != nil {
			return o, err
		}
		if i > 0 {
			counts = slices.DeleteFunc(counts, func(n int) bool { return !slices.Contains(shared, n) })
		}
		shared = counts
		if len(shared) == 0 {
			return o, fmt.Errorf("%s and %s have no player count in common", variants[0].Map.ID, v.Map.ID)
		}
	}
	o.Players = simulate.UsualCount(shared)
	_, err := sim.Rotation(o.Bots, o.Players) // a wrong name need not wait for the trial
	return o, err
}

func (o Options) job(v *maps.Variant) simulate.Job {
	return simulate.Job{
		Variant: v, With: o.With, Players: []int{o.Players}, Robots: o.Robots, Folder: o.Folder,
		Zone: o.Zone, Wraps: o.wraps,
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
			o.Progress(min(done, total), total) // a reading near its limit takes more games than were planned
		}
	}
}
