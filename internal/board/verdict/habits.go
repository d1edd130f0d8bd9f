package verdict

import (
	"math"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/maps"
)

// The traits of a first city that change from game to game.
const (
	// dearness is the mean price of a house there and of the nearest few, in fives of Elektro.
	dearness = iota
	// company is how near the rivals have started.
	company
	traits
)

const (
	// mostCompared is how many cities a player looks at, which keeps large boards quick.
	mostCompared = 32
	// housesAhead is how many further houses count towards a city's dearness.
	housesAhead = 5
	// outOfReach stands for the price of a house that cannot be had.
	outOfReach = 60
	// nearby is the route, in Elektro, at which a rival counts half as much as one in the same city.
	nearby = 10.0
)

// Habits is what bots have learned about where to start on one map. A player draws its first city by
// lot, with odds that grow by a factor of e for each unit of the city's appeal.
type Habits struct {
	board *maps.Map
	// weights holds what each trait adds to the appeal, then each region, then each city.
	weights []float64
}

// newHabits begins with common sense: cheap houses, away from the others.
func newHabits(board *maps.Map) *Habits {
	h := &Habits{board: board, weights: make([]float64, traits+1+len(board.Regions)+len(board.Cities))}
	h.weights[dearness], h.weights[company] = -3, -3
	return h
}

// ofRegion and ofCity return places among the weights. Cities without a region share one.
func (h *Habits) ofRegion(city int) int { return traits + 1 + h.board.Cities[city].Region }
func (h *Habits) ofCity(city int) int   { return traits + 1 + len(h.board.Regions) + city }

// lesson is what some games say about each weight. It counts in millionths, since a sum of
// whole numbers does not depend on which worker played which game.
type lesson struct{ gain, evidence []int64 }

const million = 1e6

func newLesson(h *Habits) lesson {
	return lesson{make([]int64, len(h.weights)), make([]int64, len(h.weights))}
}

func (l lesson) add(other lesson) {
	for i := range l.gain {
		l.gain[i] += other.gain[i]
		l.evidence[i] += other.evidence[i]
	}
}

// learn moves each weight towards the starts that did better than their alternatives.
func (h *Habits) learn(l lesson) {
	// pace turns a lead of five points into 0.3 of appeal, and doubt holds back a weight with few starts.
	const pace, doubt = 6.0, 60.0
	for i := range h.weights {
		h.weights[i] += pace * float64(l.gain[i]) / (float64(l.evidence[i]) + doubt*million)
	}
}

// Seat returns a lineup whose bots start by these habits. Robots and random bots keep their own.
func (h *Habits) Seat(inner sim.Lineup) sim.Lineup { return &seating{Lineup: inner, habits: h} }

type seating struct {
	sim.Lineup
	habits *Habits
	// assigns makes most games send some players to a region drawn by lot.
	assigns  bool
	starters [engine.MaxPlayers]starter
}

// isFree reports whether a trial's game lets every player start where it likes.
func isFree(game int) bool { return game%4 == 0 }

func (l *seating) Seat(game int, setup *engine.Setup, players []sim.Player) {
	l.Lineup.Seat(game, setup, players)
	for i, p := range players {
		if p.Name != bots.Random && slices.Contains(bots.Names(), p.Name) {
			b := &l.starters[i]
			b.Bot, b.habits, b.seat, b.mayBeSent = p.Bot, l.habits, i, l.assigns && !isFree(game)
			players[i].Bot = b
		}
	}
}

// starter is a bot whose first city comes from habits.
type starter struct {
	bots.Bot
	habits    *Habits
	seat      int
	rng       engine.Rand
	mayBeSent bool

	// options are the cities that it compared, and chosen is the one that it took, or None.
	options []option
	chosen  int
	// sent is set if the options' region was drawn by lot.
	sent    bool
	regions []int
}

type option struct {
	city   int
	traits [traits]float64
	chance float64
}

func (b *starter) Start(seed uint64) {
	b.Bot.Start(seed)
	own := engine.Rand(^seed)
	b.rng, b.chosen, b.sent = engine.Rand(own.Uint64()), engine.None, false
}

func (b *starter) Move(s *engine.State) engine.Move {
	if b.chosen != engine.None || s.Cities(b.seat) > 0 {
		return b.Bot.Move(s)
	}
	move := engine.Build
	if s.Decision() == engine.DecideMark {
		move = engine.Mark
	} else if s.Decision() != engine.DecideBuild {
		return b.Bot.Move(s)
	}
	b.options = b.options[:0]
	for _, city := range s.Zone().Cities {
		if s.Legal(move(city)) {
			b.options = append(b.options, option{city: city})
		}
	}
	if len(b.options) == 0 {
		return b.Bot.Move(s)
	}
	b.narrow()
	b.weigh(s)
	lot := float64(b.rng.IntN(million)) / million
	for b.chosen = 0; b.chosen < len(b.options)-1 && lot >= b.options[b.chosen].chance; b.chosen++ {
		lot -= b.options[b.chosen].chance
	}
	return move(b.options[b.chosen].city)
}

// narrow keeps the options to one region if the player is sent there, and to a number that can be compared.
func (b *starter) narrow() {
	b.sent = b.mayBeSent && b.rng.IntN(2) == 0
	if b.sent {
		b.regions = b.regions[:0]
		for _, o := range b.options {
			region := b.habits.ofRegion(o.city)
			if !slices.Contains(b.regions, region) {
				b.regions = append(b.regions, region)
			}
		}
		region := b.regions[b.rng.IntN(len(b.regions))]
		b.options = slices.DeleteFunc(b.options, func(o option) bool { return b.habits.ofRegion(o.city) != region })
	}
	for len(b.options) > mostCompared {
		last := len(b.options) - 1
		b.options[b.rng.IntN(len(b.options))] = b.options[last]
		b.options = b.options[:last]
	}
}

// weigh gives each option its chance.
func (b *starter) weigh(s *engine.State) {
	var room [engine.MaxPlayers + 1]int
	rivals := b.rivals(s, room[:0])
	h, best, total := b.habits, math.Inf(-1), 0.0
	for i := range b.options {
		o := &b.options[i]
		o.traits = traitsOf(s, b.seat, o.city, rivals)
		o.chance = h.weights[h.ofRegion(o.city)] + h.weights[h.ofCity(o.city)]
		for t, amount := range o.traits {
			o.chance += h.weights[t] * amount
		}
		best = max(best, o.chance)
	}
	for i := range b.options {
		b.options[i].chance = math.Exp(b.options[i].chance - best)
		total += b.options[i].chance
	}
	for i := range b.options {
		b.options[i].chance /= total
	}
}

// rivals appends a city of each other player who has built or marked one.
func (b *starter) rivals(s *engine.State, cities []int) []int {
	for seat := range s.Ruleset().Players() {
		city := s.MarkedCity(seat)
		if s.Cities(seat) > 0 {
			zone := s.Zone().Cities
			city = zone[max(0, slices.IndexFunc(zone, func(c int) bool { return s.HasHouse(seat, c) }))]
		}
		if seat != b.seat && city != engine.None {
			cities = append(cities, city)
		}
	}
	return cities
}

func traitsOf(s *engine.State, seat, city int, rivals []int) (t [traits]float64) {
	var nearest [housesAhead]int
	for i := range nearest {
		nearest[i] = outOfReach
	}
	s.NearestBuilds(seat, city, nearest[:])
	price := s.HouseCost(seat, city)
	for _, cost := range nearest {
		price += cost
	}
	t[dearness] = float64(price) / (housesAhead + 1) / 5
	for _, rival := range rivals {
		route := s.RouteCost(rival, city)
		if route != engine.None {
			t[company] += nearby / (nearby + float64(route))
		}
	}
	return t
}

// teach adds a game to a lesson. The lead is how much better than even the player finished.
func (b *starter) teach(l lesson, lead float64) {
	if b.chosen == engine.None {
		return
	}
	note := func(weight int, surprise, evidence float64) {
		l.gain[weight] += int64(million * lead * surprise)
		l.evidence[weight] += int64(million * evidence)
	}
	var usual [traits]float64
	for i, o := range b.options {
		surprise := float64(oneIf(i == b.chosen)) - o.chance
		note(b.habits.ofCity(o.city), surprise, o.chance)
		if !b.sent {
			note(b.habits.ofRegion(o.city), surprise, o.chance)
		}
		for t, amount := range o.traits {
			usual[t] += o.chance * amount
		}
	}
	for t, amount := range b.options[b.chosen].traits {
		note(t, amount-usual[t], (amount-usual[t])*(amount-usual[t]))
	}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
