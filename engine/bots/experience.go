package bots

import (
	"runtime"
	"sync"
	"weak"

	"github.com/gridwright/gridwright/engine"
)

// lessons is how much a bot has learnt about a map's choices and items.
type lessons int

const (
	// untaught bots make no choice that they need not, and bid only the minimum for an item.
	untaught lessons = iota
	// taught bots know what a choice or an item is worth among untaught ones.
	taught
	// seasoned bots know what it is worth among taught ones, so they also see what other choices it opens.
	seasoned
)

// thirds is the number of parts of a game that have lessons of their own.
const thirds = 3

func thirdOf(s *engine.State) int {
	return clamp(thirds*s.MostCities()/max(1, s.Limits().End), 0, thirds-1)
}

// lesson is what has come of a choice or an item in one third of a game, in Elektro.
type lesson struct {
	// seen is set if the study met the choice at all.
	seen bool
	// least and most are what a choice has brought at once, its price aside.
	least, most int
	// later is what it has brought after that. For an item it is all that it has brought beyond its minimum bid.
	later int
}

// note takes in what a choice has brought at once.
func (l *lesson) note(gain int) {
	if !l.seen {
		l.seen, l.least, l.most = true, gain, gain
	}
	l.least, l.most = min(l.least, gain), max(l.most, gain)
}

// experience holds the lessons about one ruleset. Each is studied when a bot first needs it, on games of
// its own with fixed seeds. So it is the same whichever bot, game or worker asks first.
type experience struct {
	// topics has the choices, and then the items.
	topics [][seasoned][thirds]memory
}

type memory struct {
	once sync.Once
	lesson
}

func topicsOf(rules *engine.Ruleset) int {
	topics := rules.Choices()
	for card := rules.StepCard() + 1; rules.StackCard(card) != nil; card++ {
		topics++
	}
	return topics
}

func itemTopic(rules *engine.Ruleset, item engine.PlantID) int {
	return rules.Choices() + int(item-rules.StepCard()-1)
}

// experiences has a weak pointer to a ruleset as its key, so that an entry goes when its rules do.
var experiences sync.Map

func experienceOf(rules *engine.Ruleset) *experience {
	key := weak.Make(rules)
	if known, found := experiences.Load(key); found {
		return known.(*experience)
	}
	known, found := experiences.LoadOrStore(key, &experience{topics: make([][seasoned][thirds]memory, topicsOf(rules))})
	if !found {
		runtime.AddCleanup(rules, func(key weak.Pointer[engine.Ruleset]) { experiences.Delete(key) }, key)
	}
	return known.(*experience)
}

func (e *experience) recall(rules *engine.Ruleset, level lessons, topic, third int) lesson {
	m := &e.topics[topic][level-taught][third]
	m.once.Do(func() { m.lesson = newStudy(rules, level-1, topic, third).run() })
	return m.lesson
}
