package balance

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/board/verdict"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
)

// Comparison sets two maps side by side, game for game.
type Comparison struct {
	// Verdict is that on B, the newer version.
	Verdict verdict.Verdict `json:"verdict"`
	A       *Report         `json:"a"`
	B       *Report         `json:"b"`
	// Findings words the differences of play that are [Real], the largest first.
	Findings    []Finding    `json:"findings"`
	Differences []Difference `json:"differences"`
}

// Verdict says what to make of a difference.
type Verdict string

// The verdicts. Small and Real are both more than noise, and Exact is a difference that owes nothing to luck.
const (
	Same  Verdict = "same"
	Noise Verdict = "noise"
	Small Verdict = "small"
	Real  Verdict = "real"
	Exact Verdict = "exact"
)

// Difference is one figure that both maps have.
type Difference struct {
	ID    string  `json:"id"`
	Group string  `json:"group"`
	Label string  `json:"label"`
	Unit  Unit    `json:"unit"`
	A     float64 `json:"a"`
	B     float64 `json:"b"`
	// Change is B less A, and P the chance of one so large from luck, before allowing for the number of tests.
	Change    Estimate `json:"change"`
	P         float64  `json:"p"`
	Verdict   Verdict  `json:"verdict"`
	Published *Range   `json:"published"`
}

// Further groups, of what only a comparison lists row by row.
const (
	GroupSeats   = "Seats"
	GroupRegions = "Regions"
	GroupCities  = "Cities"
	GroupPlants  = "Plants"
)

// Compare plays two maps on the same seeds. Regions, cities and fuels are matched by id, and plants by number.
func Compare(ctx context.Context, a, b *maps.Variant, o Options) (*Comparison, error) {
	// What bots learn differs by luck, which would pass for a difference between the maps.
	o.ownStarts = true
	studies, err := survey(ctx, o, a, b)
	if err != nil {
		return nil, err
	}
	return compare(ctx, studies[0], studies[1])
}

func compare(ctx context.Context, a, b *study) (*Comparison, error) {
	c := &Comparison{Verdict: b.report.Verdict, A: a.report, B: b.report}
	inB := map[string]measure{}
	for _, m := range b.allMeasures() {
		inB[m.id] = m
	}
	for _, m := range a.allMeasures() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if other, shared := inB[m.id]; shared {
			if d, ok := pair(a, b, m, other); ok {
				c.Differences = append(c.Differences, d)
			}
		}
	}
	for i, stands := range holm(each(c.Differences, func(d Difference) float64 { return d.P }), falseAlarms) {
		switch d := &c.Differences[i]; {
		case stands && math.Abs(d.Change.Value) >= d.Unit.Matters():
			d.Verdict = Real
		case stands:
			d.Verdict = Small
		}
	}
	c.compareBoards()
	for i, d := range c.Differences {
		c.Differences[i].Published = c.A.Figure(d.ID).Published
		for _, seat := range c.A.Seats {
			if d.ID == seatID(seat.Seat) {
				c.Differences[i].Published = seat.Published
			}
		}
	}
	c.Findings = c.findings()
	return c, nil
}

func seatID(seat int) string { return "seat/" + strconv.Itoa(seat) }

// allMeasures adds to the report's figures one for each seat, region, city and plant.
func (s *study) allMeasures() []measure {
	list, players := s.measures(), s.rules.Players()
	starts := func(g *game, group trait, wanted int) (wins, starts int) {
		for place, p := range g.players[:players] {
			if group(place, p) == wanted {
				wins, starts = wins+count(place == int(g.winner)), starts+1
			}
		}
		return wins, starts
	}
	for place := range players {
		list = append(list, measure{seatID(place + 1), GroupSeats, "Wins when going " + verdict.SeatName(place+1), Share,
			func(g *game) (int, int) { return count(int(g.winner) == place), 1 }})
	}
	for i, r := range s.report.Regions {
		list = append(list,
			measure{"region-wins/" + r.ID, GroupRegions, "Wins from " + r.Name, Share, func(g *game) (int, int) { return starts(g, s.startRegion, i) }},
			measure{"region-starts/" + r.ID, GroupRegions, "First houses in " + r.Name, Share, func(g *game) (int, int) {
				_, n := starts(g, s.startRegion, i)
				return n, players * count(n > 0 || slices.Contains(g.zone.Regions, i))
			}})
	}
	for i, c := range s.report.Cities {
		list = append(list, measure{"city-wins/" + c.ID, GroupCities, "Wins from " + c.Name, Share, func(g *game) (int, int) { return starts(g, byStart, i) }})
	}
	for _, id := range s.dealtPlants() {
		name := s.plantName(id)
		list = append(list, measure{"plant/" + name, GroupPlants, "Purchases of plant " + name, Share,
			func(g *game) (int, int) { return count(g.bought.has(id)), count(g.offered.has(id)) }})
	}
	return list
}

// pair tests the change in a measure. Each game of A is set against the game of B
// with the same seed, so the luck that they share cancels out; where they have
// drifted apart, this comes to the test for two separate samples.
func pair(a, b *study, inA, inB measure) (d Difference, ok bool) {
	const fewest = 30
	partA, wholeA := a.total(inA)
	partB, wholeB := b.total(inB)
	if min(wholeA, wholeB) < fewest {
		return d, false
	}
	valueA, valueB, pooled := partA/wholeA, partB/wholeB, (partA+partB)/(wholeA+wholeB)
	residual := func(g *game, m measure, value, whole float64) float64 {
		if g.rounds == 0 {
			return 0
		}
		p, w := m.of(g)
		return (float64(p) - value*float64(w)) / whole
	}
	// The test supposes that nothing changed, and the interval does not.
	var variance, ifSame float64
	for i := range a.games {
		ga, gb := &a.games[i], &b.games[i]
		own := residual(gb, inB, valueB, wholeB) - residual(ga, inA, valueA, wholeA)
		null := residual(gb, inB, pooled, wholeB) - residual(ga, inA, pooled, wholeA)
		variance, ifSame = variance+own*own, ifSame+null*null
	}
	if inA.unit == Share && wholeA != wholeB {
		// A few trials that all came out alike would pass for certainty.
		ifSame = max(ifSame, pooled*(1-pooled)*math.Abs(1/wholeA-1/wholeB))
	}
	change, half := valueB-valueA, z95*math.Sqrt(variance)
	d = Difference{
		ID: inA.id, Group: inA.group, Label: inA.label, Unit: inA.unit, A: tidy(valueA), B: tidy(valueB),
		Change: Estimate{tidy(change), tidy(change - half), tidy(change + half)}, P: tidyP(normalP(change, ifSame)), Verdict: Noise,
	}
	if d.Change == (Estimate{}) {
		d.Verdict = Same
	}
	return d, true
}

// compareBoards adds the figures that come from the graphs.
func (c *Comparison) compareBoards() {
	add := func(id, label string, unit Unit, a, b float64) {
		d := Difference{ID: id, Group: GroupBoard, Label: label, Unit: unit, A: a, B: b, Change: exact(b - a), Verdict: Exact}
		if a == b {
			d.Verdict, d.P = Same, 1
		}
		c.Differences = append(c.Differences, d)
	}
	for _, f := range c.A.Figures {
		other := c.B.Figure(f.ID)
		if other.Group == GroupBoard {
			add(f.ID, f.Label, f.Unit, f.Value, other.Value)
		}
	}
	for _, r := range c.A.Regions {
		i := slices.IndexFunc(c.B.Regions, func(other Region) bool { return other.ID == r.ID })
		if i >= 0 && r.Network.Proven && c.B.Regions[i].Network.Proven {
			add("region-network/"+r.ID, "Cheapest network of "+r.Name, Count, float64(r.Network.Cost), float64(c.B.Regions[i].Network.Cost))
		}
	}
}

func (c *Comparison) findings() []Finding {
	size := func(d Difference) float64 { return math.Abs(d.Change.Value) / d.Unit.Matters() }
	list := []Finding{}
	for _, d := range slices.SortedStableFunc(slices.Values(c.Differences), func(a, b Difference) int { return cmp.Compare(size(b), size(a)) }) {
		if d.Verdict == Real {
			list = append(list, Finding{
				Kind: "difference", Severity: Note, Subjects: []string{d.ID}, Source: FromGames,
				Players: []int{c.A.Players}, DependsOn: "how " + english.Join(c.A.Bots, "and") + " bots play",
				Message: fmt.Sprintf("%s: %s from %s to %s.", d.Label, english.Pick(d.B > d.A, "up", "down"), d.Unit.Format(d.A), d.Unit.Format(d.B)),
				Hint:    fmt.Sprintf("The change lies between %s and %s.", d.Signed(d.Change.Low), d.Signed(d.Change.High)),
			})
		}
	}
	return list
}

// Signed writes a change, without a sign if it rounds to nothing.
func (d Difference) Signed(v float64) string {
	digits, unit := fmt.Sprintf("%+.2f", v), ""
	switch d.Unit {
	case Share:
		digits, unit = fmt.Sprintf("%+.1f", 100*v), " pts"
	case Count:
		digits = fmt.Sprintf("%+.0f", v)
	}
	if strings.Trim(digits, "+-0.") == "" {
		digits = digits[1:]
	}
	return digits + unit
}
