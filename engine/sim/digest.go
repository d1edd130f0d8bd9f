package sim

import (
	"hash/maphash"

	"github.com/gridwright/gridwright/engine"
)

var digestSeed = maphash.MakeSeed()

// Digest plays one game of a run, counted from 0, and sums up its moves and its outcome. Within one
// process, two sets of rules give the same digest only if the game went the same way under both.
func Digest(rules *engine.Ruleset, c Config, game int) (uint64, error) {
	t, err := newTable(rules, c)
	if err != nil {
		return 0, err
	}
	var d digest
	d.sum.SetSeed(digestSeed)
	t.watcher = &d
	maphash.WriteComparable(&d.sum, t.play(game) == nil)
	return d.sum.Sum64(), nil
}

type digest struct{ sum maphash.Hash }

func (*digest) Start(int, *engine.State, []Player) {}

func (d *digest) Move(s *engine.State, m engine.Move) {
	maphash.WriteComparable(&d.sum, m)
	maphash.WriteComparable(&d.sum, [3]int{s.Turn(), s.Step(), s.Money(s.Turn())})
}

func (d *digest) End(s *engine.State) {
	maphash.WriteComparable(&d.sum, [2]int{s.Winner(), s.Round()})
	for seat := range s.Ruleset().Players() {
		maphash.WriteComparable(&d.sum, [2]int{s.Money(seat), s.Powered(seat)})
	}
}
