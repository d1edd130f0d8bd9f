package bots

import "github.com/gridwright/gridwright/engine"

const (
	// A study plays on from mostPairs positions both ways, and looks for them in twice as many games. Rules
	// with many choices and items share allPairs among them, so that a bot is ready in seconds.
	leastPairs, mostPairs, allPairs = 8, 48, 192
	// studyMoves ends a game of a study that goes nowhere.
	studyMoves = 3000
	// soonRounds is the rounds after which a study takes stock, before luck has had much effect.
	soonRounds = 3
	// studySeeds is where the seeds of a study's games start.
	studySeeds = 1 << 50
)

// study finds out what a choice or an item is worth in one third of a game. It has greedy bots
// play until a seat is offered it, and then plays on twice: with the seat taking it, and not.
type study struct {
	rules        *engine.Ruleset
	level        lessons
	topic, third int

	rng        engine.Rand
	seats      [engine.MaxPlayers]*greedy
	game, fork engine.State
	// scout follows the turns of the seat that is studied.
	scout extras
}

func newStudy(rules *engine.Ruleset, level lessons, topic, third int) *study {
	u := &study{rules: rules, level: level, topic: topic, third: third, rng: studySeeds}
	for seat := range u.seats {
		u.seats[seat] = newGreedy()
		u.seats[seat].extras.lessons, u.seats[seat].extras.shunned = level, topic
	}
	return u
}

func (u *study) aboutItem() bool { return u.topic >= u.rules.Choices() }

// run builds its answer from three views, each further ahead and noisier than the last: at once,
// after a few rounds, and at the end. A view corrects the one before only so far as it clearly differs.
func (u *study) run() (l lesson) {
	var atOnce, soon, end amounts
	repeats := 1
	if u.aboutItem() {
		repeats = 3 // few games draw it in the right third, so each of those is used well
	}
	pairs := clamp(allPairs/topicsOf(u.rules), leastPairs, mostPairs)
	for game := 0; game < 2*pairs && atOnce.n < pairs; game++ {
		seat := game % u.rules.Players()
		move, found := u.seek(seat)
		if !found {
			continue
		}
		for range repeats {
			seed := u.rng.Uint64()
			with, without := u.playOn(seat, move, seed), u.playOn(seat, u.refusal(), seed)
			atOnce.add(with.atOnce - without.atOnce)
			soon.add(with.soon - with.atOnce - (without.soon - without.atOnce))
			end.add(with.end - with.soon - (without.end - without.soon))
		}
		if move.Kind == engine.MoveChoose {
			l.note(u.scout.atOnce(&u.game, move, lead(&u.game, seat)))
		}
	}
	l.later = soon.beyondLuck() + end.beyondLuck()
	if u.aboutItem() {
		l.later += atOnce.sum / max(1, atOnce.n)
	}
	return l
}

// refusal returns what a seat does in place of what is studied: a pass, or else the first answer to a question.
func (u *study) refusal() engine.Move {
	if u.game.Decision() != engine.DecideChoice || u.game.Legal(engine.Pass()) {
		return engine.Pass()
	}
	u.scout.open = u.game.AppendChoices(u.scout.open[:0])
	return u.scout.open[0]
}

// amounts sums up some amounts of Elektro.
type amounts struct{ n, sum, squares int }

func (t *amounts) add(amount int) {
	const most = 600 // which keeps the sums within 32 bits
	amount = clamp(amount, -most, most)
	t.n, t.sum, t.squares = t.n+1, t.sum+amount, t.squares+amount*amount
}

// beyondLuck returns the part of the mean that luck does not explain.
func (t *amounts) beyondLuck() int {
	if t.n == 0 {
		return 0
	}
	noise := 3 * (t.squares - t.sum*t.sum/t.n)
	if t.sum*t.sum <= noise {
		return 0
	}
	return (t.sum - noise/t.sum) / t.n
}

func (u *study) start(seed uint64) {
	luck := engine.Rand(seed)
	for _, bot := range u.seats {
		bot.Start(luck.Uint64())
	}
}

// seek plays a new game until a seat can take what is studied, and returns the move that does so.
func (u *study) seek(seat int) (move engine.Move, found bool) {
	s := &u.game
	if s.Reset(u.rules, engine.Setup{Seed: u.rng.Uint64()}) != nil {
		return move, false
	}
	u.start(u.rng.Uint64())
	u.scout.start(u.rng.Uint64())
	for moves := 0; moves < studyMoves && !s.Over() && thirdOf(s) <= u.third; moves++ {
		if itemOnSale(s) && itemTopic(u.rules, s.Auction().Plant) == u.topic && thirdOf(s) < u.third {
			break // it has come too early
		}
		move, found = u.explore(seat)
		if found || s.Apply(move) != nil {
			break
		}
	}
	return move, found
}

// explore returns the next move of the game, and whether it takes what is studied. The seat
// makes other choices now and then, since one may be needed to open the one that is studied.
func (u *study) explore(seat int) (move engine.Move, found bool) {
	s := &u.game
	ripe := thirdOf(s) == u.third
	switch {
	case itemOnSale(s) && ripe && itemTopic(u.rules, s.Auction().Plant) == u.topic && s.Turn() == seat:
		return engine.Bid(s.NextBid()), true
	case itemOnSale(s) && ripe && itemTopic(u.rules, s.Auction().Plant) == u.topic:
		return engine.Pass(), false
	case s.Turn() != seat || itemOnSale(s):
		return u.seats[s.Turn()].Move(s), false
	}
	if move, picked := u.pick(u.scout.opening(s), ripe); picked {
		return u.scout.make(move, u.seats[seat]), ripe && move.Choice() == u.topic
	}
	move = u.seats[seat].Move(s)
	if move.Kind != engine.MovePass || s.Decision() == engine.DecideChoice {
		return move, false
	}
	if choice, picked := u.pick(u.scout.closing(s), ripe); picked {
		return u.scout.make(choice, u.seats[seat]), ripe && choice.Choice() == u.topic
	}
	return move, false
}

// pick returns the choice that is studied, with its best target, if the time is ripe for it. Else it may draw another.
func (u *study) pick(choices []engine.Move, ripe bool) (engine.Move, bool) {
	const whimsy = 6
	from, to := 0, 0
	for i, move := range choices {
		if move.Choice() == u.topic {
			if to == 0 {
				from = i
			}
			to = i + 1
		}
	}
	if ripe && to > 0 {
		move, _ := u.scout.bestTarget(&u.game, choices[from:to], lesson{}, -noWay)
		return move, true
	}
	if len(choices) == 0 || u.rng.IntN(whimsy) > 0 {
		return engine.Pass(), false
	}
	move := choices[u.rng.IntN(len(choices))]
	return move, move.Choice() != u.topic
}

// course is a seat's lead at three moments after a move.
type course struct{ atOnce, soon, end int }

// playOn makes a move and plays to the end. A pass in an ordinary turn stands for going on without any choice.
func (u *study) playOn(seat int, move engine.Move, seed uint64) (c course) {
	s, noted := &u.fork, false
	s.CopyFrom(&u.game)
	s.Reshuffle(^seed)
	u.start(seed)
	if (move.Kind != engine.MovePass || s.Decision() == engine.DecideChoice) && s.Legal(move) {
		s.ApplyUnchecked(move)
	}
	// Nobody else bids for the item, so that it shows its worth at the minimum bid.
	for moves := 0; moves < studyMoves && itemOnSale(s) && itemTopic(u.rules, s.Auction().Plant) == u.topic; moves++ {
		s.ApplyUnchecked(engine.Pass())
	}
	// What is won may have to be attached before it counts.
	if u.aboutItem() && s.Decision() == engine.DecideChoice && s.Turn() == seat {
		s.ApplyUnchecked(u.seats[seat].Move(s))
	}
	c.atOnce = lead(s, seat)
	for moves := 0; moves < studyMoves && !s.Over(); moves++ {
		if !noted && s.Round() >= u.game.Round()+soonRounds {
			c.soon, noted = lead(s, seat), true
		}
		if s.Apply(u.seats[s.Turn()].Move(s)) != nil {
			break
		}
	}
	c.end = lead(s, seat)
	if !noted {
		c.soon = c.end
	}
	return c
}
