package engine

import "strconv"

// CounterView is one value of a counter in a [Snapshot].
type CounterView struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// For names each thing that the value is kept for, as moves do, by its kind: {"player": "2"}.
	For   map[string]string `json:"for,omitempty"`
	Value int               `json:"value"`
}

// ItemView is an item that a player owns in a [Snapshot].
type ItemView struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Player int    `json:"player"`
	// Plant is the one that it is attached to.
	Plant string `json:"plant,omitempty"`
}

// ConnectionView is a connection that has an owner in a [Snapshot].
type ConnectionView struct {
	From   string `json:"from"`
	To     string `json:"to"`
	Player int    `json:"player"`
}

// ChoiceView is a legal [Choose] in a [Snapshot].
type ChoiceView struct {
	// Move is its text form.
	Move        string `json:"move"`
	ID          string `json:"id"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Target      string `json:"target,omitempty"`
	Price       int    `json:"price"`
}

// thingName returns the name that moves use for a thing.
func (s *State) thingName(of thing, i int) string {
	board := s.rs.Map()
	switch {
	case of == thingNumber:
		return strconv.Itoa(i)
	case i < 0 || i >= s.rs.numberOf(of):
		return "?"
	case of == thingPlayer || of == thingOther:
		return strconv.Itoa(i + 1)
	case of == thingPlant:
		return s.PlantName(PlantID(i))
	case of == thingCity:
		return board.Cities[i].ID
	case of == thingRegion:
		return board.Regions[i].ID
	case of == thingConnection:
		return board.ConnectionName(i)
	}
	return s.rs.rules.Fuels[i].ID
}

// counterViews lists the counters of the game and of each player, and those others that have left their start.
func (s *State) counterViews() (views []CounterView) {
	for _, t := range s.rs.tallies {
		if t.source.Quiet {
			continue
		}
		for at := range t.cells {
			value := int(s.cells[t.first+at])
			always := len(t.keptFor) == 0 || len(t.keptFor) == 1 && t.keptFor[0] == thingPlayer && at < s.rs.players
			if always || value != t.source.Start {
				views = append(views, s.counterView(&t, at))
			}
		}
	}
	return views
}

func (s *State) counterView(t *tally, at int) CounterView {
	return CounterView{t.source.ID, t.source.Name, s.namesOfCell(t.keptFor, at), int(s.cells[t.first+at])}
}

func (s *State) namesOfCell(keptFor []thing, at int) map[string]string {
	if len(keptFor) == 0 {
		return nil
	}
	names := map[string]string{}
	for i := len(keptFor) - 1; i >= 0; i-- {
		n := s.rs.numberOf(keptFor[i])
		names[thingNames[keptFor[i]]], at = s.thingName(keptFor[i], at%n), at/n
	}
	return names
}

func (s *State) itemViews() (views []ItemView) {
	for item := s.rs.stepCard + 1; item <= s.rs.lastCard; item++ {
		seat, host := s.ItemOwner(item)
		if seat != None {
			view := ItemView{ID: s.PlantName(item), Name: s.rs.StackCard(item).Name, Player: seat + 1}
			if host != NoPlant {
				view.Plant = s.PlantName(host)
			}
			views = append(views, view)
		}
	}
	return views
}

func (s *State) connectionViews() (views []ConnectionView) {
	board := s.rs.Map()
	for i, c := range board.Connections {
		seat := s.ConnectionOwner(i)
		if seat != None {
			views = append(views, ConnectionView{board.Cities[c.From].ID, board.Cities[c.To].ID, seat + 1})
		}
	}
	return views
}

func (s *State) choiceViews() (views []ChoiceView) {
	for _, m := range s.AppendChoices(nil) {
		c := &s.rs.choices[m.Choice()]
		view := ChoiceView{Move: s.FormatMove(m), ID: c.source.ID, Name: c.source.Name, Description: c.source.Description, Price: s.ChoicePrice(m)}
		if c.target != nil {
			view.Target = s.thingName(c.target.of, m.Target())
		}
		views = append(views, view)
	}
	return views
}

// handViews lists a seat's plants, with what they supply and burn for it where that is not what is printed.
func (s *State) handViews(p *player) []PlantView {
	views := s.plantViews(p.hand())
	for i := range views {
		output := int(p.outputs[i])
		if output != views[i].Output && !views[i].Mine {
			views[i].OutputNow = &output
		}
		need := int(p.needs[i])
		if need != views[i].Input && !views[i].Mine {
			views[i].InputNow = &need
		}
	}
	return views
}
