package bots

import "github.com/gridwright/gridwright/engine"

const (
	// expertWork is the moves that an expert may play ahead in one game, on a board of the usual size.
	expertWork = 300_000
	// A plan is played ahead for fewestRounds. It goes on for up to mostRounds while a network is within closing cities of the end.
	fewestRounds, mostRounds, closing = 2, 5, 4
	// longGame is more rounds than most games have.
	longGame = 12
)

// expert lists a few plans for its turn, and plays each ahead many times on the engine, with
// the hidden cards dealt anew and strong bots in all seats. So it heeds any rule that the
// engine plays. It counts work and not time, in whole numbers, so it moves alike on any machine.
type expert struct {
	random
	// adviser makes the moves that no plan covers.
	adviser *strong
	// budget is the work for a game, and work what is left of it.
	budget, work int

	// s and seat are the game and the seat of the move being worked out.
	s    *engine.State
	seat int
	// chosen is the plan being followed, and plans those being compared, of which the first is the strong bot's.
	chosen plan
	plans  []plan
	cities []int

	// trial is a game that is being played ahead, by the bots of table.
	trial engine.State
	table [engine.MaxPlayers]*strong
}

func newExpert(budget int) *expert {
	b := &expert{adviser: newStrong(), budget: budget, plans: make([]plan, 0, mostPlans)}
	for seat := range b.table {
		b.table[seat] = newStrong()
	}
	return b
}

func (b *expert) Start(seed uint64) {
	b.random.Start(seed)
	b.adviser.Start(b.rng.Uint64())
	b.work, b.chosen = b.budget, plan{phase: engine.None}
}

func (b *expert) Move(s *engine.State) engine.Move {
	b.s, b.seat = s, s.Turn()
	if b.chosen.outbid(s) {
		b.chosen.phase = engine.None
	}
	if move, planned := b.chosen.follow(s); planned {
		return move
	}
	if b.work <= 0 {
		return b.adviser.Move(s)
	}
	if move, chosen := b.choose(); chosen {
		return move
	}
	b.listPlans()
	if len(b.plans) == 0 {
		return b.adviser.Move(s)
	}
	b.chosen = b.plans[b.race(itemOnSale(s))]
	move, planned := b.chosen.follow(s)
	if s.Decision() == engine.DecideOffer {
		b.chosen.sale = engine.NoPlant // it thinks again if somebody bids
	}
	if !planned {
		return b.adviser.Move(s)
	}
	return move
}

// choose answers a question, or weighs the choices that are open at the start of a turn.
func (b *expert) choose() (move engine.Move, chosen bool) {
	s, x := b.s, &b.adviser.extras
	open := x.opening(s)
	if len(open) == 0 {
		return move, false
	}
	advice, _ := x.best(s, open)
	b.plans = b.plans[:0]
	b.proposeChoice(advice)
	b.proposeChoice(engine.Pass())
	for len(open) > 0 && len(b.plans) < mostPlans/2 {
		drawn := b.rng.IntN(len(open))
		b.proposeChoice(open[drawn])
		open[drawn], open = open[0], open[1:]
	}
	move = b.plans[b.race(true)].moves[0]
	if move.Kind == engine.MoveChoose {
		return x.make(move, b.adviser), true
	}
	return move, s.Decision() == engine.DecideChoice
}

// deal makes the trial a copy of the game in which all that is hidden is dealt anew.
// Nothing else copies the game, so no hidden card can sway a move.
func (b *expert) deal(seed uint64) *engine.State {
	luck := engine.Rand(seed)
	b.trial.CopyFrom(b.s)
	b.trial.Reshuffle(luck.Uint64())
	for _, bot := range b.table[:b.s.Ruleset().Players()] {
		bot.Start(luck.Uint64())
	}
	b.table[b.seat].extras.turnSoFar = b.adviser.extras.turnSoFar
	return &b.trial
}

// step makes one move of the trial, by a plan where that has one.
func (b *expert) step(p *plan) {
	s := &b.trial
	move, planned := engine.Pass(), false
	if s.Turn() == b.seat {
		move, planned = p.follow(s)
	}
	if !planned {
		move = b.table[s.Turn()].Move(s)
	}
	b.play(move)
}

// play makes a move of the trial, and pays for it. A move takes longer on a larger board.
func (b *expert) play(move engine.Move) {
	const usualZone = 50
	b.work -= 1 + len(b.trial.Zone().Cities)/usualZone
	if b.trial.Apply(move) != nil {
		b.work = 0 // the game is stuck, so there is nothing to learn
	}
}

// playAhead returns the seat's chance to win after a plan, in one deal of the cards.
// It plays a few rounds and judges the position, or plays to the end if that is near or it is told to.
func (b *expert) playAhead(p plan, seed uint64, toTheEnd bool) int {
	s := b.deal(seed)
	for !s.Over() && b.work > 0 {
		round := s.Round()
		b.step(&p)
		ahead := s.Round() - b.s.Round()
		if s.Over() || s.Round() == round || ahead < fewestRounds || toTheEnd && ahead < longGame {
			continue
		}
		if s.MostCities()+closing < s.Limits().End || ahead >= mostRounds {
			return b.judge()
		}
	}
	return outcome(s, b.seat)
}
