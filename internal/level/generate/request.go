// Package generate makes levels that are worth playing: each has a proven
// minimum, wire to spare, and a budget that separate lines overrun.
package generate

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/levels"
)

// Limits on a request. They are tighter than those on a level, because a search
// proves many candidates for each level that it keeps.
const (
	MinSide      = 2
	MaxSide      = 100
	MaxBuildings = 80
	MaxCount     = 100_000
)

// Size is a grid's width and height. As a flag it is written WxH.
type Size struct{ Width, Height int }

func (s *Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// Type names the flag's value in help.
func (s *Size) Type() string { return "WxH" }

// Set reads WxH, or one number for a square.
func (s *Size) Set(value string) error {
	w, h, found := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(value), "x")
	if !found {
		h = w
	}
	width, errWidth := strconv.Atoi(w)
	height, errHeight := strconv.Atoi(h)
	if errWidth != nil || errHeight != nil || min(width, height) < MinSide || max(width, height) > MaxSide {
		return fmt.Errorf("use a width and a height from %d to %d, as in 12x10", MinSide, MaxSide)
	}
	*s = Size{width, height}
	return nil
}

// Terrain is the set of features that every level gets. As a flag it is a list
// of their names.
type Terrain uint8

// The features of a landscape.
const (
	Rivers Terrain = 1 << iota
	Hills
	Walls
	// Mixed stands alone: each level draws its own set.
	Mixed

	everyFeature = Rivers | Hills | Walls
)

func (t *Terrain) String() string {
	var names []string
	for i, name := range []string{"rivers", "hills", "walls", "mixed"} {
		if *t&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ",")
}

// Type names the flag's value in help.
func (t *Terrain) Type() string { return "list" }

// Set reads none, mixed, all, or any of rivers, hills and walls with commas between.
func (t *Terrain) Set(value string) error {
	known := map[string]Terrain{"none": 0, "river": Rivers, "hill": Hills, "wall": Walls, "all": everyFeature, "mixed": Mixed}
	var set Terrain
	names := strings.Split(strings.ToLower(value), ",")
	for _, name := range names {
		features, ok := known[strings.TrimSuffix(strings.TrimSpace(name), "s")]
		if !ok || len(names) > 1 && features&everyFeature == 0 {
			return errors.New("use none, mixed, all, or a list such as rivers,hills,walls")
		}
		set |= features
	}
	*t = set
	return nil
}

// Request says what to generate. The same request gives the same levels, whatever
// Jobs is and whichever of several best trees the solver finds.
type Request struct {
	Size      Size
	Buildings int
	// LastSize and LastBuildings, if set, are those of the last level. The levels
	// before it grow evenly from Size and Buildings.
	LastSize      Size
	LastBuildings int
	Terrain       Terrain
	// Unique asks for exactly one best tree, and Tricky for a budget that no simple
	// way of playing keeps. Both are proven.
	Unique, Tricky bool
	// Search improves candidates, even if nothing else calls for that; see [Request.Searches].
	Search bool
	// Grade is the difficulty of every level, or "" for any.
	Grade difficulty.Grade
	Count int
	Seed  uint64
	// Pack sorts the levels into a rising curve and, without a Grade, aims at a
	// third of each grade.
	Pack bool
	// Title names the document of a pack that is searched for.
	Title string
	// Margin is the spare wire in percent; see [levels.DefaultMargin].
	Margin int
	// Ids are Prefix, a hyphen and a number, which counts from First. Without a
	// Prefix, each kind of request gets one of its own.
	Prefix string
	First  int

	Jobs int
	// Timeout limits the search for each level; 0 means no limit. Running out is
	// an error, since a level that depended on the clock could not be remade.
	Timeout time.Duration
	// Progress, if set, is called for each level found, from any goroutine.
	Progress func()
}

// Searches reports whether candidates are improved step by step. Otherwise they are
// drawn until one fits, which is quicker, and remakes the levels of earlier runs.
func (r Request) Searches() bool {
	return r.Search || r.Unique || r.Tricky || r.LastSize != Size{} || r.LastBuildings != 0
}

// at returns the request for the index-th level alone, with its size and buildings.
func (r Request) at(index int) Request {
	steps := max(r.Count-1, 1)
	grow := func(first, last int) int { return first + (2*(cmp.Or(last, first)-first)*index+steps)/(2*steps) }
	r.Size = Size{grow(r.Size.Width, r.LastSize.Width), grow(r.Size.Height, r.LastSize.Height)}
	r.Buildings = grow(r.Buildings, r.LastBuildings)
	return r
}

// check refuses what is plainly out of reach, before any search.
func (r Request) check() error {
	const longestTitle = 200
	last := cmp.Or(r.LastSize, r.Size)
	buildings := cmp.Or(r.LastBuildings, r.Buildings)
	switch {
	case last.Width < r.Size.Width || last.Height < r.Size.Height || buildings < r.Buildings:
		return errors.New("a range must grow; write the smaller end first, as in --size 6x6..16x16 --buildings 3..10")
	case utf8.RuneCountInString(r.Title) > longestTitle:
		return fmt.Errorf("a title has at most %d characters", longestTitle)
	case r.Tricky && r.Grade != "" && r.Grade != difficulty.Hard:
		return fmt.Errorf("a tricky level is always hard, so it cannot be %s; leave out --difficulty", r.Grade)
	case r.Tricky && buildings > difficulty.MostTrickyBuildings:
		return fmt.Errorf("--tricky can be proven for at most %d buildings", difficulty.MostTrickyBuildings)
	case r.Searches() && (buildings > difficulty.MostGaugedBuildings || last.Width*last.Height > difficulty.MostGaugedCells):
		return fmt.Errorf("ranges, --unique, --tricky and --search are for levels of at most %d buildings and %d cells",
			difficulty.MostGaugedBuildings, difficulty.MostGaugedCells)
	}
	err := r.checkLevel()
	for i := 1; i < r.Count && r.Searches() && err == nil; i++ {
		err = r.at(i).checkLevel()
	}
	return err
}

var prefixPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z0-9][a-z0-9-]{0,79}$`) })

// checkLevel is [Request.check] for one size and number of buildings.
func (r Request) checkLevel() error {
	// The smallest tree that beats separate lines by two has two wires.
	const fewestWires = 2
	cells := r.Size.Width * r.Size.Height
	switch {
	case min(r.Size.Width, r.Size.Height) < MinSide || max(r.Size.Width, r.Size.Height) > MaxSide:
		return fmt.Errorf("a generated grid has %d to %d cells on each side", MinSide, MaxSide)
	case r.Buildings < 2:
		return errors.New("a level needs at least 2 buildings, or there is no wire to share")
	case r.Buildings > cells-1-fewestWires:
		return fmt.Errorf("%d buildings do not fit on %s: its %d cells must also hold the plant and leave room for wire; use a larger --size or fewer --buildings",
			r.Buildings, &r.Size, cells)
	case r.Buildings > MaxBuildings:
		return fmt.Errorf("a generated level has at most %d buildings, so that its proof stays quick", MaxBuildings)
	case r.Count < 1 || r.Count > MaxCount:
		return fmt.Errorf("a run makes 1 to %d levels", MaxCount)
	case r.Grade != "" && !slices.Contains(difficulty.Grades(), r.Grade):
		return fmt.Errorf("there is no difficulty %q", r.Grade)
	case r.Prefix != "" && !prefixPattern().MatchString(r.Prefix):
		return fmt.Errorf("the prefix %q cannot start an id; use up to 80 lower-case letters, digits and hyphens", r.Prefix)
	}
	return nil
}

// id names the i-th level. Numbers are padded, so that files sort in order.
func (r Request) id(i int) string {
	digits := 2
	if r.Prefix == "" {
		digits = 4
	}
	return fmt.Sprintf("%s-%0*d", r.prefix(), max(len(strconv.Itoa(r.First+r.Count-1)), digits), r.First+i)
}

func (r Request) prefix() string {
	if r.Prefix != "" {
		return r.Prefix
	}
	// Runs with different flags can then share a project without their ids clashing.
	sum := sha256.Sum256([]byte(r.command(0)))
	return fmt.Sprintf("level-%x", sum[:3])
}

// command returns a command line that makes the i-th level's grid. Outside a
// pack that is the shortest run to include it, so a longer run adds to a shorter
// one's files without changing them.
func (r Request) command(i int) string {
	count := i + 1
	if r.Pack || r.LastSize != (Size{}) || r.LastBuildings != 0 {
		count = r.Count
	}
	line := fmt.Sprintf("gridwright generate --size %s --buildings %s --terrain %s --count %d --seed %d",
		SizeRange{&r.Size, &r.LastSize}, BuildingRange{&r.Buildings, &r.LastBuildings}, &r.Terrain, count, r.Seed)
	if r.Grade != "" {
		line += " --difficulty " + string(r.Grade)
	}
	if r.Margin != levels.DefaultMargin {
		line += fmt.Sprint(" --margin ", r.Margin)
	}
	for i, set := range []bool{r.Pack, r.Unique, r.Tricky, r.Search} {
		if set {
			line += []string{" --pack", " --unique", " --tricky", " --search"}[i]
		}
	}
	return line
}
