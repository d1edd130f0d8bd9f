// Package verdict says whether a map is sound, by setting it against the published maps.
//
// Bots first learn where to start on the map, and go on learning while some of them are sent
// to a region by lot. A few gauges are read from their games and from the board. A reading
// that lies a margin beyond every published map's, under every bot, is a warning.
package verdict

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/board/route"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
)

// Verdict is the answer for a map.
type Verdict string

// The verdicts. A map with a warning is Flawed, and Unsure means that the games were too few to say.
const (
	Sound  Verdict = "sound"
	Unsure Verdict = "unsure"
	Flawed Verdict = "flawed"
)

// IsSound reports whether a verdict passes a gate.
func (v Verdict) IsSound() bool { return v == Sound }

// Worse returns the graver of two verdicts.
func Worse(a, b Verdict) Verdict {
	if b == Flawed || b == Unsure && a != Flawed {
		return b
	}
	return a
}

const (
	// sure is the standard errors that luck is not thought to explain.
	sure = 3
	// mostStages is how many times its games a bot plays while a reading lies too near its limit to tell.
	mostStages = 4
	// fewestGames is what a reading needs before its error can be trusted.
	fewestGames = 30
	// fewestForSound is the least [Options.Games] that can clear a map.
	fewestForSound = 1000
)

// Judgement is the verdict on a map at one player count.
type Judgement struct {
	Verdict Verdict
	Players int
	// Flaws holds the warnings, the gravest first, and then the notes.
	Flaws []Flaw
	// Against is how many published maps it was set against.
	Against int
	// Starts holds what a start in each region is worth under each bot.
	Starts map[string][]Reading
}

// Flaw is a reading that lies beyond its limit. If games show it, the reading is the first bot's that does.
type Flaw struct {
	Reading
	Bound
	High    bool
	Players int
	// Bots lists those under which it holds. It is empty for a gauge of the board, which holds under all.
	Bots []string
	// DependsOn is empty for a warning, and else says why the flaw is only a note.
	DependsOn string
}

// Kind returns the id of the flaw's sort.
func (f Flaw) Kind() string { return f.Gauge.side(f.High).kind }

// Message says what is wrong.
func (f Flaw) Message() string { return f.Gauge.side(f.High).sentence(f.Reading) }

// Hint gives the evidence, and where to look.
func (f Flaw) Hint() string {
	evidence := fmt.Sprintf("No published map goes beyond %s (%s), and a warning begins at %s. ",
		f.Gauge.Format(f.Edge), f.EdgeMap, f.Gauge.Format(f.Limit))
	if f.Gauge == RegionLinks || f.Gauge == RegionHouses {
		evidence = "That counts as " + f.Gauge.Format(f.Value) + ". " + evidence
	}
	if len(f.Bots) > 1 {
		evidence += "It holds under " + english.Join(f.Bots, "and") + " bots. "
	}
	return evidence + f.Gauge.side(f.High).hint
}

// Past returns how far a value lies beyond a mark, in the flaw's direction.
func (f Flaw) Past(value, mark float64) float64 {
	if f.High {
		return value - mark
	}
	return mark - value
}

// Gravity is how many margins the reading lies beyond the published maps.
func (f Flaw) Gravity() float64 { return f.Past(f.Value, f.Edge) / max(f.Past(f.Limit, f.Edge), 1e-9) }

// Same reports whether two flaws are one, perhaps at different player counts.
func (f Flaw) Same(other Flaw) bool {
	return f.Gauge == other.Gauge && f.ID == other.ID && f.High == other.High
}

func (f Flaw) holds() bool {
	return f.Past(f.Value, f.Limit) > 0 && f.Past(f.Value, f.Edge) > sure*f.Error
}

// near reports whether more games could put the reading on the other side of its limit.
func (f Flaw) near() bool { return math.Abs(f.Value-f.Limit) < sure*f.Error }

// vague reports whether the reading cannot tell a flaw from a published map.
func (f Flaw) vague() bool { return f.near() && f.Past(f.Limit, f.Edge) < sure*f.Error && !f.holds() }

// suspects sets some readings against the published maps, on each side that can be a flaw.
func (y yardstick) suspects(bot string, readings []Reading, players int) []Flaw {
	var list []Flaw
	for _, r := range readings {
		for _, high := range []bool{false, true} {
			bound, judged := y.bound(bot, r.Subject, high)
			if judged && (bot == "" || r.Games >= fewestGames) {
				list = append(list, Flaw{Reading: r, Bound: bound, High: high, Players: players})
			}
		}
	}
	return list
}

// Judge tries a map at one player count.
func Judge(ctx context.Context, v *maps.Variant, players int, o Options) (*Judgement, error) {
	t, err := newTrial(v, players, o)
	if err != nil {
		return nil, err
	}
	y := yardstickFor(v.Map, players)
	j := &Judgement{Verdict: Sound, Players: players, Against: len(y), Starts: map[string][]Reading{}}
	if t.Games < fewestForSound {
		j.Verdict = Unsure
	}
	j.Flaws, err = JudgeBoard(v, players, o)
	if err != nil {
		return nil, err
	}
	if err := j.hear(ctx, t, y); err != nil {
		return nil, err
	}
	slices.SortStableFunc(j.Flaws, func(a, b Flaw) int {
		return cmp.Or(oneIf(a.DependsOn != "")-oneIf(b.DependsOn != ""), cmp.Compare(b.Gravity(), a.Gravity()))
	})
	if len(j.Warnings()) > 0 {
		j.Verdict = Flawed
	}
	return j, nil
}

// Warnings returns the flaws that make the map flawed.
func (j *Judgement) Warnings() []Flaw {
	return slices.DeleteFunc(slices.Clone(j.Flaws), func(f Flaw) bool { return f.DependsOn != "" })
}

// JudgeBoard returns the flaws that need no game.
func JudgeBoard(v *maps.Variant, players int, o Options) ([]Flaw, error) {
	readings, err := readBoard(v, players)
	if err != nil {
		return nil, err
	}
	zone, err := route.Regions(v.Map, o.Zone)
	inPlay := func(city int) bool { return slices.Contains(zone, v.Map.Cities[city].Region) }
	var flaws []Flaw
	for _, f := range yardstickFor(v.Map, players).suspects("", readings, players) {
		if f.holds() && (len(zone) == 0 || slices.ContainsFunc(f.Cities, inPlay)) {
			flaws = append(flaws, o.excuse(v.Map, f))
		}
	}
	return flaws, err
}

// excuse turns what follows from a region that is dear on purpose into a note.
func (o Options) excuse(board *maps.Map, f Flaw) Flaw {
	elsewhere := func(city int) bool {
		region := board.Cities[city].Region
		return region < 0 || !slices.Contains(o.Dear, board.Regions[region].ID)
	}
	if f.Gauge.side(f.High).dear && !slices.ContainsFunc(f.Cities, elsewhere) {
		f.DependsOn = "a region that is dear on purpose"
	}
	return f
}

// hear lets each bot in turn play until it has settled the suspects that those before it left standing.
func (j *Judgement) hear(ctx context.Context, t *trial, y yardstick) error {
	if err := t.warmUp(ctx); err != nil {
		return err
	}
	var standing, found []Flaw
	for bot, judge := range judges {
		if bot > 0 && len(standing) == 0 && t.Quick {
			break
		}
		cleared := func(f Flaw) bool { return bot > 0 && !slices.ContainsFunc(standing, f.Same) }
		var suspects []Flaw
		for range mostStages {
			if err := t.measure(ctx, bot); err != nil {
				return err
			}
			suspects = y.suspects(judge.name, t.readings(bot), j.Players)
			open := slices.ContainsFunc(suspects, func(f Flaw) bool { return !cleared(f) && f.near() })
			if !open || t.Games < fewestForSound {
				break
			}
		}
		found = witness(found, suspects, judge.name)
		standing = slices.DeleteFunc(suspects, func(f Flaw) bool { return cleared(f) || !f.holds() && !f.vague() })
		j.Starts[judge.name] = slices.DeleteFunc(t.readings(bot), func(r Reading) bool { return r.Gauge != StartWorth })
	}
	for _, f := range found {
		if len(f.Bots) < len(judges) {
			f.DependsOn = "the bot: only " + english.Join(f.Bots, "and") + " shows it"
		}
		j.Flaws = append(j.Flaws, t.excuse(t.rules.Map(), f))
	}
	unproven := func(f Flaw) bool {
		return !slices.ContainsFunc(found, func(o Flaw) bool { return o.Same(f) && len(o.Bots) == len(judges) })
	}
	if slices.ContainsFunc(standing, unproven) {
		j.Verdict = Unsure
	}
	return nil
}

// witness adds a bot to the flaws that hold under it.
func witness(found, suspects []Flaw, bot string) []Flaw {
	for _, f := range suspects {
		if !f.holds() {
			continue
		}
		i := slices.IndexFunc(found, f.Same)
		if i < 0 {
			i, found = len(found), append(found, f)
		}
		found[i].Bots = append(found[i].Bots, bot)
	}
	return found
}

// Read takes one reading again, on a map that may have changed. If it needs games, the quickest bot plays them.
// For a part of the board, it is the worst of all the parts that overlap it.
func Read(ctx context.Context, v *maps.Variant, players int, s Subject, o Options) (Reading, error) {
	readings, err := read(ctx, v, players, s, o)
	worst := Reading{Subject: s}
	for _, r := range readings {
		same := r.ID == s.ID
		if s.Gauge >= Wall {
			same = slices.ContainsFunc(r.Cities, func(city int) bool { return slices.Contains(s.Cities, city) })
		}
		if r.Gauge == s.Gauge && same && r.Value >= worst.Value {
			worst = r
		}
	}
	return worst, err
}

func read(ctx context.Context, v *maps.Variant, players int, s Subject, o Options) ([]Reading, error) {
	if s.Gauge == Wall || s.Gauge == Remoteness {
		return readBoard(v, players, s)
	}
	if !s.Gauge.Played() {
		return readBoard(v, players)
	}
	t, err := newTrial(v, players, o)
	if err != nil {
		return nil, err
	}
	err = cmp.Or(t.warmUp(ctx), t.measure(ctx, 0))
	return t.readings(0), err
}
