package engine

// Snapshot is what the players can see of a game, by name, for viewers and JSON.
// As in the text form of moves, players count from 1, with the Trust after them,
// and 0 stands for none.
type Snapshot struct {
	Round int    `json:"round"`
	Step  int    `json:"step"`
	Phase string `json:"phase"`
	// Turn is the player who has to make Decision.
	Turn     int    `json:"turn"`
	Decision string `json:"decision"`
	Order    []int  `json:"order"`
	// Players includes the Trust, if it plays.
	Players []PlayerView `json:"players"`
	Market  []PlantView  `json:"market"`
	// Stack is the number of cards in the stack.
	Stack   int          `json:"stack"`
	Auction *AuctionView `json:"auction,omitempty"`
	Tracks  []TrackView  `json:"tracks"`
	// Supply is the tokens off the markets and out of the players' hands, by fuel.
	Supply map[string]int `json:"supply"`
	// Cities holds those of the zone.
	Cities []CityView `json:"cities"`
	// Cards holds the ids of the cards in play.
	Cards  []string `json:"cards,omitempty"`
	Over   bool     `json:"over"`
	Winner int      `json:"winner"`
	// Counters holds those of the game and of each player, and any other that is not at its start, but no quiet one.
	Counters []CounterView `json:"counters,omitempty"`
	// Items and Connections hold those that have an owner.
	Items       []ItemView       `json:"items,omitempty"`
	Connections []ConnectionView `json:"connections,omitempty"`
	// Choices holds those that the player to move can make.
	Choices []ChoiceView `json:"choices,omitempty"`
}

// PlayerView is a seat in a [Snapshot].
type PlayerView struct {
	Name    string         `json:"name,omitempty"`
	Trust   bool           `json:"trust,omitempty"`
	Money   int            `json:"money"`
	Cities  int            `json:"cities"`
	Powered int            `json:"powered"`
	Plants  []PlantView    `json:"plants"`
	Fuel    map[string]int `json:"fuel"`
}

// PlantView is a card in a [Snapshot].
type PlantView struct {
	Name   string   `json:"name"`
	Number int      `json:"number"`
	Fuels  []string `json:"fuels"`
	Input  int      `json:"input"`
	Output int      `json:"output"`
	Mine   bool     `json:"mine,omitempty"`
	// Current and Discounted are for cards in the market.
	Current    bool `json:"current,omitempty"`
	Discounted bool `json:"discounted,omitempty"`
	// InputNow and OutputNow are set for a player's plant whose figure the rules have changed.
	InputNow  *int `json:"input_now,omitempty"`
	OutputNow *int `json:"output_now,omitempty"`
}

// AuctionView is the sale that is going on in a [Snapshot].
type AuctionView struct {
	Plant  string `json:"plant"`
	Bid    int    `json:"bid"`
	Leader int    `json:"leader"`
}

// TrackView is one fuel on one market in a [Snapshot].
type TrackView struct {
	Market string `json:"market"`
	Fuel   string `json:"fuel"`
	// Prices holds the price of each token, from the cheapest.
	Prices []int `json:"prices"`
	// Capacity is how many tokens the spaces hold.
	Capacity int `json:"capacity"`
}

// CityView is a city in a [Snapshot].
type CityView struct {
	ID string `json:"id"`
	// Houses holds the player on each space: 0 if it is free, -1 if it is blocked.
	Houses []int `json:"houses"`
	// Open is how many of the spaces are open.
	Open     int `json:"open"`
	MarkedBy int `json:"marked_by,omitempty"`
}

// Snapshot returns what the players can see.
func (s *State) Snapshot() Snapshot {
	view := Snapshot{
		Round: s.round, Step: s.step, Phase: s.phase.String(), Turn: s.turn + 1, Decision: s.decision.String(),
		Market: s.plantViews(s.Market()), Stack: s.stackSize, Tracks: s.trackViews(), Supply: map[string]int{},
		Cities: s.cityViews(), Over: s.over, Winner: s.Winner() + 1,
		Counters: s.counterViews(), Items: s.itemViews(), Connections: s.connectionViews(), Choices: s.choiceViews(),
	}
	for i, id := range s.Current() {
		view.Market[i].Current, view.Market[i].Discounted = true, id == s.discount
	}
	if s.decision == DecideBid {
		view.Auction = &AuctionView{s.PlantName(s.auction.plant), s.auction.bid, s.Auction().Leader + 1}
	}
	for seat, inOrder := range s.Order() {
		p := &s.players[seat]
		player := PlayerView{p.Name, seat == s.rs.players, p.money, p.cities, p.powered, s.handViews(p), map[string]int{}}
		for f, id := range s.rs.fuelIDs() {
			player.Fuel[id], view.Supply[id] = int(p.fuel[f]), s.supply[f]
		}
		view.Order, view.Players = append(view.Order, inOrder+1), append(view.Players, player)
	}
	for i, c := range s.rs.rules.Cards {
		if s.active&(1<<i) != 0 {
			view.Cards = append(view.Cards, c.ID)
		}
	}
	return view
}

func (s *State) plantViews(ids []PlantID) []PlantView {
	views := make([]PlantView, len(ids))
	for i, id := range ids {
		p := &s.rs.plants[id]
		views[i] = PlantView{Name: s.PlantName(id), Number: p.Number, Fuels: []string{}, Input: p.Input, Output: p.Output, Mine: p.Mine}
		for f, fuel := range s.rs.rules.Fuels {
			if p.Burns(f) {
				views[i].Fuels = append(views[i].Fuels, fuel.ID)
			}
		}
	}
	return views
}

func (s *State) trackViews() []TrackView {
	views := []TrackView{}
	for m, market := range s.rs.rules.Markets {
		for _, source := range market.Tracks {
			t, l := s.tracks[m][source.Fuel], s.set.tracks[m][source.Fuel].ladder
			view := TrackView{market.ID, s.rs.rules.Fuels[source.Fuel].ID, make([]int, t.count), len(l.prices)}
			for i := range view.Prices {
				view.Prices[i] = l.at(int(t.gap+t.count) - 1 - i)
			}
			views = append(views, view)
		}
	}
	return views
}

func (s *State) cityViews() []CityView {
	views := []CityView{}
	for _, id := range s.arena.zone.Cities {
		view := CityView{ID: s.rs.Map().Cities[id].ID, Open: s.OpenSlots(id), MarkedBy: int(s.cities[id].mark)}
		for slot := range s.rs.cities[id].costs {
			player := s.Owner(id, slot) + 1
			if player == Blocker+1 {
				player = -1
			}
			view.Houses = append(view.Houses, player)
		}
		views = append(views, view)
	}
	return views
}
