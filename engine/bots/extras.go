package bots

import "github.com/gridwright/gridwright/engine"

const (
	// mostChoicesInAPhase stops a bot and a choice that is always worth making from going on for ever.
	mostChoicesInAPhase = 12
	// mostTargets is how many of a choice's targets are compared.
	mostTargets = 8
	// pocketMoney is what a bot keeps back when it bids for an item.
	pocketMoney = 10
	// One time in curiosity, a bot pays the minimum for an item of no proven worth, unless that costs
	// it more than harmless Elektro besides. So an author sees even a weak item at work.
	curiosity, harmless = 8, 5
	// From stuckRound on, a game has lasted far longer than any usual one. The way to its end may lead through
	// a choice that never paid in a study, so a bot makes one by lot, one time in restlessness.
	stuckRound, restlessness = 30, 4
)

// player is the ordinary play of a bot, which knows nothing of choices and items.
type player interface {
	ordinary(s *engine.State) engine.Move
	// rethink drops all that the bot has worked out in this phase.
	rethink()
}

// extras makes the choices, and bids for the items, that a map's own rules bring.
// It knows what none of them does. It tries a choice on a copy of the game to see
// what changes at once, and asks its [experience] what comes of it later.
type extras struct {
	rng engine.Rand
	turnSoFar
	// lessons says whose experience it has, and shunned is a choice that it leaves to a study, or none.
	lessons lessons
	shunned int
	// rules are those that known is for.
	rules *engine.Ruleset
	known *experience

	open  []engine.Move
	trial *engine.State
}

// turnSoFar is what a seat has considered in the phase with a number.
type turnSoFar struct {
	phase, made int
	// weighed is set once the choices at the start of the turn are dealt with. Those that it declined have a bit.
	weighed  bool
	declined uint64
}

func newExtras() extras { return extras{lessons: seasoned, shunned: engine.None} }

func (x *extras) start(seed uint64) {
	x.rng, x.turnSoFar = engine.Rand(^seed), turnSoFar{phase: engine.None}
}

func hasExtras(s *engine.State) bool { return s.Ruleset().HasChoices() || s.Ruleset().HasItems() }

func itemOnSale(s *engine.State) bool {
	return s.Decision() == engine.DecideBid && s.Ruleset().Plant(s.Auction().Plant).Item
}

// move returns a choice or a bid for an item where one is called for, and else the player's ordinary move.
func (x *extras) move(s *engine.State, p player) engine.Move {
	if itemOnSale(s) {
		p.rethink()
		return x.bid(s)
	}
	if move, found := x.best(s, x.opening(s)); found {
		return x.make(move, p)
	}
	if s.Decision() == engine.DecideChoice {
		return engine.Pass()
	}
	move := p.ordinary(s)
	if move.Kind != engine.MovePass {
		return move
	}
	if move, found := x.best(s, x.closing(s)); found {
		return x.make(move, p)
	}
	return move
}

// make notes that a choice is made, after which others may be worth making.
func (x *extras) make(choice engine.Move, p player) engine.Move {
	x.made, x.weighed = x.made+1, false
	p.rethink()
	return choice
}

// opening lists the answers to a question, or the choices to be weighed before a turn's ordinary moves.
func (x *extras) opening(s *engine.State) []engine.Move {
	if x.phase != s.PhaseCount() {
		x.turnSoFar = turnSoFar{phase: s.PhaseCount()}
	}
	switch s.Decision() {
	case engine.DecideChoice:
		x.open = s.AppendChoices(x.open[:0])
		return x.open
	case engine.DecideOffer, engine.DecideFuel, engine.DecideBuild, engine.DecideSell, engine.DecideRun:
		if !x.weighed {
			x.weighed, x.declined = true, 0
			return x.list(s, true)
		}
	}
	return nil
}

// closing lists the choices to be weighed in place of a pass: those that end the turn, and those that it has opened.
func (x *extras) closing(s *engine.State) []engine.Move {
	if s.Decision() == engine.DecideBid {
		return nil
	}
	return x.list(s, false)
}

func (x *extras) list(s *engine.State, atStart bool) []engine.Move {
	if x.made >= mostChoicesInAPhase {
		return nil
	}
	x.open = s.AppendChoices(x.open[:0])
	kept, declined := x.open[:0], x.declined
	for _, move := range x.open {
		c, bit := s.Ruleset().Choice(move.Choice()), uint64(1)<<(move.Choice()%64)
		tooSoon := atStart && c.EndsTurn && !c.AtStart
		if declined&bit == 0 && !tooSoon {
			kept, x.declined = append(kept, move), x.declined|bit
		}
	}
	return kept
}

// best returns the most promising of some choices, if it is better than making none or one has to be made.
func (x *extras) best(s *engine.State, choices []engine.Move) (best engine.Move, found bool) {
	if len(choices) == 0 {
		return best, false
	}
	if s.Round() >= stuckRound && x.rng.IntN(restlessness) == 0 {
		return choices[x.rng.IntN(len(choices))], true
	}
	most, must := 0, s.Decision() == engine.DecideChoice && !s.Legal(engine.Pass())
	if must {
		most = -noWay
	}
	if must && choices[0].Choice() == choices[len(choices)-1].Choice() {
		best, _ = x.bestTarget(s, choices, lesson{}, most) // only the target is open, so no study would help
		return best, true
	}
	for len(choices) > 0 {
		targets := 1
		for targets < len(choices) && choices[targets].Choice() == choices[0].Choice() {
			targets++
		}
		if must || choices[0].Choice() != x.shunned {
			move, gain := x.bestTarget(s, choices[:targets], x.recall(s, choices[0].Choice()), most)
			if gain > most || must && !found {
				best, most, found = move, gain, true
			}
		}
		choices = choices[targets:]
	}
	return best, found
}

// bestTarget returns the best way to make one choice, and what it gains.
// It tries none that experience says cannot gain more than enough.
func (x *extras) bestTarget(s *engine.State, moves []engine.Move, l lesson, enough int) (best engine.Move, most int) {
	best, most = moves[0], -noWay
	alone := len(moves) == 1
	before, measured := 0, false
	for tried := 0; len(moves) > 0 && tried < mostTargets; tried, moves = tried+1, moves[1:] {
		// It draws among them, so that their order in the file favours none.
		drawn := x.rng.IntN(len(moves))
		moves[0], moves[drawn] = moves[drawn], moves[0]
		gain := l.later - s.ChoicePrice(moves[0])
		switch {
		case l.seen && gain+l.most <= enough:
			continue
		case l.seen && alone && l.least == l.most:
			gain += l.least
		default:
			if !measured {
				before, measured = lead(s, s.Turn()), true
			}
			gain += x.atOnce(s, moves[0], before)
		}
		if gain > most {
			best, most = moves[0], gain
		}
	}
	return best, most
}

// atOnce returns what a choice adds, as soon as it is made and its price aside, to the lead that the seat had before.
func (x *extras) atOnce(s *engine.State, choice engine.Move, before int) int {
	if x.trial == nil {
		x.trial = new(engine.State)
	}
	seat := s.Turn()
	x.trial.CopyFrom(s)
	if !s.Ruleset().IsCertain(choice.Choice()) {
		x.trial.Reshuffle(x.rng.Uint64()) // the choice may draw a card or roll a die
	}
	if x.trial.Apply(choice) != nil {
		return 0 // it depends on the hidden cards
	}
	return lead(x.trial, seat) - before + s.ChoicePrice(choice)
}

// bid raises for an item up to what it has been worth at this stage of other games.
func (x *extras) bid(s *engine.State) engine.Move {
	item, next := s.Auction().Plant, s.NextBid()
	price, gain := s.Ruleset().Plant(item).Number, x.recall(s, itemTopic(s.Ruleset(), item)).later
	limit := price + gain
	switch {
	case gain > 0:
		limit = price + gain/2 // an Elektro now is worth about two that come over the rest of the game
	case limit >= -harmless && x.rng.IntN(curiosity) == 0:
		limit = price
	}
	limit = min(limit, s.Money(s.Turn())-pocketMoney)
	if next > limit {
		return engine.Pass()
	}
	return orPass(s, engine.Bid(next+(limit-next)/4))
}

func (x *extras) recall(s *engine.State, topic int) lesson {
	if x.lessons == untaught || topic == x.shunned {
		return lesson{}
	}
	if x.rules != s.Ruleset() {
		x.rules, x.known = s.Ruleset(), experienceOf(s.Ruleset())
	}
	return x.known.recall(x.rules, x.lessons, topic, thirdOf(s))
}
