package table

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/narrate"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
)

// View is all that the players can see at one moment, and what the one to move can do.
// It holds nothing of the stack but its size. Players count from 1.
type View struct {
	engine.Snapshot
	// At is how many moves have been made.
	At int `json:"at"`
	// PhaseName is what the story calls the phase.
	PhaseName string `json:"phase_name"`
	// Question says what the player to move has to decide.
	Question string `json:"question,omitempty"`
	// Moves holds the legal moves. Offers and bids are at their lowest amount.
	Moves []string `json:"moves,omitempty"`
	// Options describes those, and then the refused moves that a player might try.
	Options []Option `json:"options"`
	// BestRuns holds the runs that supply the most cities.
	BestRuns []string `json:"best_runs,omitempty"`
	// Sites holds the cities in which the player to move could build, in any phase and whatever its money.
	// It is empty while that player places a piece that is not its own.
	Sites []Site `json:"sites"`
	// Standings has an entry for each seat, the Trust's too.
	Standings []Standing `json:"standings"`
	// Step2 and End are the network sizes that bring those about. Step2 is 0 if no trigger waits for it.
	Step2 int `json:"step2"`
	End   int `json:"end"`
	// Income is what the player to move is paid for 0 cities, for 1, and so on up to End.
	Income []int `json:"income"`
	// InPlay holds the cards in play, and the counters that are not one player's own.
	InPlay []Note  `json:"in_play"`
	Result *Result `json:"result,omitempty"`
}

// Site is what a house in a city would cost.
type Site struct {
	City string `json:"city"`
	Cost int    `json:"cost"`
	// Route holds the ids of the cities from the player's network to this one.
	Route []string `json:"route"`
	// Way says the route in words.
	Way string `json:"way"`
}

// Standing is what a seat's pieces add up to.
type Standing struct {
	Name     string `json:"name"`
	Cities   int    `json:"cities"`
	Capacity int    `json:"capacity"`
	Money    int    `json:"money"`
	// Holds words its items, connections and counters.
	Holds []string `json:"holds,omitempty"`
	// Tiles is set for a seat that a robot can play.
	Tiles bool `json:"tiles,omitempty"`
}

// Note is something with a name, and the author's description of it.
type Note struct {
	Name string `json:"name"`
	Text string `json:"text,omitempty"`
}

// Result is how a game ended, or how it stands if it has not.
type Result struct {
	// Finished is false for a game that was left, or that the engine gave up.
	Finished bool `json:"finished"`
	// Winner is 0 unless the game is finished.
	Winner  int      `json:"winner"`
	Rounds  int      `json:"rounds"`
	Powered []int    `json:"powered"`
	Money   []int    `json:"money"`
	Story   []string `json:"story,omitempty"`
	// ByRound has each player's standing at the end of each round.
	ByRound [][]Standing `json:"by_round"`
	// Carried is set if the game is one of a campaign.
	Carried *Carried `json:"carried,omitempty"`
}

// after returns a copy of the game after some moves, and the standings at the end of each round up to there.
func (g *Game) after(moves int) (s *engine.State, byRound [][]Standing) {
	s, _ = g.rules.NewGame(g.setup) // it has been set up before
	for _, m := range g.moves[:moves] {
		round := s.Round()
		if s.ApplyUnchecked(m); s.Round() != round || s.Over() {
			byRound = append(byRound, standingsOf(s)[:g.rules.Players()])
		}
	}
	return s, byRound
}

func standingsOf(s *engine.State) []Standing {
	standings := make([]Standing, len(s.Order()))
	for seat := range standings {
		standings[seat] = Standing{
			Name: narrate.Name(s, seat), Cities: s.Cities(seat), Capacity: s.Capacity(seat), Money: s.Money(seat),
		}
	}
	return standings
}

// View shows the game after some number of its moves.
func (g *Game) View(at int) View {
	s := g.State()
	if at < len(g.moves) {
		s, _ = g.after(at)
	}
	v := View{
		Snapshot: s.Snapshot(), At: at, PhaseName: narrate.PhaseName(s.Phase()), Standings: standingsOf(s),
		Step2: step2Of(s), End: s.Limits().End, Options: []Option{}, Sites: []Site{}, InPlay: []Note{},
	}
	for seat := range g.robots {
		v.Standings[seat].Tiles = true
	}
	v.noteExtras(s)
	for cities := range min(v.End, len(v.Cities)) + 1 {
		v.Income = append(v.Income, s.IncomeFor(max(s.Turn(), 0), cities))
	}
	if s.Over() {
		v.Result = g.Result()
		return v
	}
	v.Options, v.Sites = optionsOf(s), sitesOf(s)
	v.Question = questionOf(s, v.Options)
	for _, option := range v.Options {
		if option.Refused == "" {
			v.Moves = append(v.Moves, option.Move)
		}
	}
	if s.Decision() == engine.DecideRun {
		for _, m := range s.BestRuns(s.Turn(), nil) {
			v.BestRuns = append(v.BestRuns, s.FormatMove(m))
		}
	}
	return v
}

// step2Of leaves out a limit that a map inherits and has no use for.
func step2Of(s *engine.State) int {
	for _, trigger := range s.Ruleset().Rules().Triggers {
		if trigger.If.Mentions(func(c *maps.Condition) bool { return c.Min.Limit == "step2" }) {
			return s.Limits().Step2
		}
	}
	return 0
}

func (v *View) noteExtras(s *engine.State) {
	hold := func(player int, what string) {
		v.Standings[player-1].Holds = append(v.Standings[player-1].Holds, what)
	}
	for _, id := range v.Cards {
		card := narrate.CardNamed(s, id)
		v.InPlay = append(v.InPlay, Note{card.Name, card.Description})
	}
	for _, c := range v.Counters {
		owner, _ := strconv.Atoi(c.For["player"]) // 0 if it is no player's
		if owner == 0 || owner > len(v.Standings) {
			v.InPlay = append(v.InPlay, Note{Name: narrate.Counter(s, c) + ": " + english.Thousands(c.Value)})
			continue
		}
		own := engine.CounterView{ID: c.ID, Name: c.Name, For: map[string]string{}}
		for kind, name := range c.For {
			if kind != "player" {
				own.For[kind] = name
			}
		}
		hold(owner, narrate.Counter(s, own)+": "+english.Thousands(c.Value))
	}
	for _, item := range v.Items {
		hold(item.Player, cmp.Or(item.Name, item.ID)+narrate.Lead("on plant", item.Plant))
	}
	board := s.Ruleset().Map()
	for _, c := range v.Connections {
		hold(c.Player, narrate.City(s, board.CityIndex(c.From))+"–"+narrate.City(s, board.CityIndex(c.To)))
	}
}

// sitesOf lists the sites of the player to move, from the cheapest.
func sitesOf(s *engine.State) []Site {
	sites, cities := []Site{}, s.Ruleset().Map().Cities
	if s.Decision() == engine.DecidePlace {
		return sites // their prices would read as those of the piece
	}
	for _, city := range s.Zone().Cities {
		cost := s.BuildCost(s.Turn(), city)
		if cost == engine.None {
			continue
		}
		route := narrate.Route(s, s.Turn(), city)
		site := Site{City: cities[city].ID, Cost: cost, Route: []string{}, Way: narrate.Way(s, route)}
		for _, stop := range route {
			site.Route = append(site.Route, cities[stop].ID)
		}
		sites = append(sites, site)
	}
	slices.SortStableFunc(sites, func(a, b Site) int { return a.Cost - b.Cost })
	return sites
}

// Result sums up the game as it stands.
func (g *Game) Result() *Result {
	s, byRound := g.after(len(g.moves))
	r := &Result{
		Finished: s.Winner() != engine.None, Winner: s.Winner() + 1, Rounds: s.Round(),
		Story: narrate.Ending(s), ByRound: append([][]Standing{}, byRound...),
	}
	for seat := range g.rules.Players() {
		r.Powered, r.Money = append(r.Powered, s.Powered(seat)), append(r.Money, s.Money(seat))
	}
	if r.Finished && g.rules.Rules().Campaign.Deck != "" {
		revealed, retired := s.Cards()
		r.Carried = &Carried{revealed, retired}
	}
	return r
}
