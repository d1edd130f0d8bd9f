package balance

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/maps"
)

const (
	// families share the false-alarm rate: seats, regions, cities and crowding.
	families = 4
	// A win rate matters once it is off by this part of the expected rate.
	seatEdge, regionEdge, cityEdge = 0.15, 0.15, 0.25
	// crowding is how many times its fair odds of a first house a region must have: a half in place of a quarter.
	crowding = 3.0
	// fittingPasses is ample for a handful of weights that lie near each other.
	fittingPasses = 12
)

// trait sorts players by something that may sway their chances, whichever start they have.
type trait func(place int, p player) int

func byKind(_ int, p player) int     { return int(p.kind) }
func bySeat(place int, _ player) int { return place }
func byTurn(_ int, p player) int     { return int(p.turn) }
func byStart(_ int, p player) int    { return int(p.start) }

// odds is a model in which a player's chance of winning is in proportion to the
// product of a weight for each trait. Chances add up to 1 within a game, so
// rivals who share a region, and regions that were not dealt, are allowed for.
type odds struct {
	players int
	traits  []trait
	weights []levels
}

type levels [engine.MaxPlayers + 1]float64

// fitOdds finds the weights by iterative scaling.
func (s *study) fitOdds(traits ...trait) *odds {
	o := &odds{players: s.rules.Players(), traits: traits, weights: make([]levels, len(traits))}
	for t := range traits {
		for level := range o.weights[t] {
			o.weights[t][level] = 1
		}
	}
	tables, wins := o.tables(s.finished)
	for range fittingPasses {
		for t, of := range traits {
			var won, expected levels
			for i, g := range tables {
				chances, games := o.chances(g), 0.0
				for _, n := range wins[i] {
					games += n
				}
				for place, p := range g.players[:o.players] {
					won[of(place, p)] += wins[i][place]
					expected[of(place, p)] += games * chances[place]
				}
			}
			for level := range won {
				// The half keeps a level that never won from being thought unable to.
				o.weights[t][level] *= (won[level] + 0.5) / (expected[level] + 0.5)
			}
		}
	}
	return o
}

// tables groups the games that the model cannot tell apart. It returns one of each, and their wins by place.
func (o *odds) tables(games []*game) (tables []*game, wins []levels) {
	index := map[[engine.MaxPlayers]player]int{}
	for _, g := range games {
		key := g.players
		for place := range key {
			key[place].start = 0
		}
		i, known := index[key]
		if !known {
			i, index[key] = len(tables), len(tables)
			tables, wins = append(tables, g), append(wins, levels{})
		}
		wins[i][g.winner]++
	}
	return tables, wins
}

func (o *odds) chances(g *game) (chances levels) {
	total := 0.0
	for place, p := range g.players[:o.players] {
		chances[place] = 1
		for t, of := range o.traits {
			chances[place] *= o.weights[t][of(place, p)]
		}
		total += chances[place]
	}
	for place := range o.players {
		chances[place] /= total
	}
	return chances
}

// rates sorts the players into some groups, or None, and tests each group's wins
// against a model. A game is one trial for a group, however many players it has in it.
func (s *study) rates(o *odds, groups int, edge float64, group trait) []Rate {
	rates, trials := make([]Rate, groups), make([]int, groups)
	inGame := make([]float64, groups)
	for _, g := range s.finished {
		chances := o.chances(g)
		for place, p := range g.players[:o.players] {
			if i := group(place, p); i != engine.None {
				rates[i].Starts++
				rates[i].Wins += count(place == int(g.winner))
				inGame[i] += chances[place]
			}
		}
		for place, p := range g.players[:o.players] {
			if i := group(place, p); i != engine.None && inGame[i] > 0 {
				trials[i]++
				rates[i].Expected += inGame[i]
				rates[i].variance += inGame[i] * (1 - inGame[i])
				inGame[i] = 0
			}
		}
	}
	ps := make([]float64, groups)
	for i, r := range rates {
		ps[i] = binomialP(r.Wins, trials[i], r.Expected)
	}
	for i, stands := range holm(ps, falseAlarms/families) {
		r := &rates[i]
		r.Estimate, r.Expected, r.P = wilson(r.Wins, r.Starts), tidy(ratio(r.Expected, float64(r.Starts))), tidyP(ps[i])
		r.Flagged = stands && math.Abs(r.Value-r.Expected) >= edge*r.Expected
	}
	return rates
}

// spread is the typical gap between some win rates and what is expected of them,
// less the part that luck explains. Unlike the widest gap, it does not grow as games get fewer.
func spread(rates []Rate) Estimate {
	var excess, variance, starts float64
	for _, r := range rates {
		if n := float64(r.Starts); n > 0 {
			gap := float64(r.Wins) - r.Expected*n
			beyondLuck := gap*gap - r.variance
			excess, starts = excess+beyondLuck/n, starts+n
			variance += (2*r.variance + 4*max(0, beyondLuck)) * r.variance / (n * n)
		}
	}
	root := func(v float64) float64 { return tidy(math.Sqrt(max(0, ratio(v, starts)))) }
	half := z95 * math.Sqrt(variance)
	return Estimate{root(excess), root(excess - half), root(max(excess, 0) + half)}
}

func (s *study) startRegion(_ int, p player) int {
	if p.start == engine.None {
		return engine.None
	}
	return s.board.Cities[p.start].Region
}

func (s *study) rateStarts() {
	r := s.report
	for place, rate := range s.rates(s.fitOdds(byKind), s.rules.Players(), seatEdge, bySeat) {
		r.Seats = append(r.Seats, Seat{Seat: place + 1, Win: rate})
	}
	model := s.fitOdds(byKind, bySeat, byTurn)
	r.Regions = []Region{}
	for i, rate := range s.rates(model, len(s.board.Regions), regionEdge, s.startRegion) {
		region := s.board.Regions[i]
		r.Regions = append(r.Regions, Region{ID: region.ID, Name: cmp.Or(region.Name, region.ID), Win: rate})
	}
	dealt, empty := make([]int, len(r.Regions)), make([]int, len(r.Regions))
	for i, rate := range s.rates(model, len(s.board.Cities), cityEdge, byStart) {
		city := s.board.Cities[i]
		entry := City{ID: city.ID, Name: cmp.Or(city.Name, city.ID), Dealt: s.dealt[i], Win: rate, Empty: wilson(s.empty[i], s.dealt[i])}
		if city.Region >= 0 {
			entry.Region = r.Regions[city.Region].ID
			dealt[city.Region] += s.dealt[i]
			empty[city.Region] += s.empty[i]
		}
		r.Cities = append(r.Cities, entry)
	}
	for i := range r.Regions {
		r.Regions[i].Empty = tidy(ratio(empty[i], dealt[i]))
	}
	s.shareStarts()
}

// fairShares returns each region's part of the cities of a zone where a first house may go, or None if it is not in play.
func (s *study) fairShares(zone *maps.Zone) []float64 {
	shares, open := slices.Repeat([]float64{engine.None}, len(s.board.Regions)), 0
	for _, city := range zone.Cities {
		if region := s.board.Cities[city].Region; region >= 0 {
			n := count(s.whole.MayStart(city))
			shares[region], open = max(shares[region], 0)+float64(n), open+n
		}
	}
	for i, n := range shares {
		if n > 0 {
			shares[i] = n / float64(open)
		}
	}
	return shares
}

// shareStarts finds the regions that players flock to. Such a region can be far
// too cheap and still win no more than others, since its players get in each other's way.
func (s *study) shareStarts() {
	regions, players := s.report.Regions, s.rules.Players()
	fair, squares, here := make([]float64, len(regions)), make([]float64, len(regions)), make([]float64, len(regions))
	shares := map[*maps.Zone][]float64{}
	for _, g := range s.finished {
		if shares[g.zone] == nil {
			shares[g.zone] = s.fairShares(g.zone)
		}
		clear(here)
		for place, p := range g.players[:players] {
			if i := s.startRegion(place, p); i != engine.None {
				here[i]++
			}
		}
		for i, share := range shares[g.zone] {
			if due := share * float64(players); share != engine.None {
				regions[i].Dealt++
				fair[i] += due
				squares[i] += (here[i] - due) * (here[i] - due)
			}
		}
	}
	ps := make([]float64, len(regions))
	for i, r := range regions {
		ps[i] = normalP(float64(r.Win.Starts)-fair[i], squares[i])
	}
	for i, stands := range holm(ps, falseAlarms/families) {
		r := &regions[i]
		r.StartShare, r.FairShare = tidy(ratio(r.Win.Starts, r.Dealt*players)), tidy(ratio(fair[i], float64(r.Dealt*players)))
		r.Crowded = stands && r.FairShare > 0 && r.StartShare > r.FairShare && r.StartShare*(1-r.FairShare) >= crowding*r.FairShare*(1-r.StartShare)
	}
}
