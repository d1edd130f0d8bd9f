package scenarios

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/engine"
)

func plantSets() []scenario {
	list := slices.Concat(
		using("plants-1-new", []scenario{
			{says: "only Set 1 is used, without 52, 54, 57 and 60", rules: "decks", play: func(t *table) {
				t.deal(5, 1).usesOnly("set-1")
				t.deal(5, 1).lacks(52, 54, 57, 60)
				dealsBacks([5]int{15, 14, 15, 16, 16}, [5]int{21, 20, 23, 26, 26})(t)
			}},
		}),
		using("plants-2-new", []scenario{
			{says: "only Set 2 is used", rules: "decks", play: func(t *table) {
				t.deal(5, 1).usesOnly("set-2")
				dealsBacks([5]int{12, 11, 12, 13, 13}, [5]int{24, 23, 26, 29, 29})(t)
			}},
			{says: "a hybrid burns any mix of garbage and oil, and stores twice that in all", play: func(t *table) {
				g := t.start(at{phase: "fuel", seats: []has{2: {plants: "8", fuel: "oil oil oil garbage garbage"}}})
				g.refuses("3 buy coal")
				g.play("3 buy garbage").refuses("3 buy oil", "3 buy garbage")
				g.finishPhase().finishPhase().turnOf(3).allows("3 run 8 oil oil oil", "3 run 8 oil garbage garbage")
			}},
		}),
		using("plants-1-mixed", mixedDecks("set-1", 42+42-6)),
		using("plants-2-mixed", mixedDecks("set-2", 42+42)),
		using("plants-1-mixed", []scenario{
			{says: "the base deck's 16, 17 and 18 are out, and so are the cards without a twin", rules: "decks/base/use decks/set-1/use", play: func(t *table) {
				t.deals(5, func(g *match) {
					g.lacks(1, 2, 16, 17, 18, 52, 54, 57, 60)
					t.Subset(g.numbers(g.dealt.Stack), []int{19, 50})
					t.Contains(g.names(g.dealt.Stack), "base/50")
				})
			}},
		}),
		using("plants-1-big", bigDeck()),
	)
	for _, set := range []string{"1", "2"} {
		list = append(list, scenario{on: "germany", with: "plants-" + set + "-new", says: "the cards are as transcribed", needsFacts: true, play: cardsAre("set-" + set)})
	}
	return append(list, scenario{on: "germany", says: "the cards are as transcribed", needsFacts: true, play: cardsAre("base")})
}

func (g *match) usesOnly(deck string) {
	for _, id := range g.inGame() {
		g.t.Equal(deck, g.Ruleset().Plant(id).Card.Deck)
	}
}

func cardsAre(deck string) func(*table) {
	return func(t *table) {
		var want []string
		for _, row := range t.rows("plants.csv", deck) {
			if atoi(row[0]) <= 50 {
				want = append(want, strings.Join(row, ","))
			}
		}
		g := t.deal(5, 1)
		var got []string
		for _, id := range g.inGame() {
			p, face := g.Ruleset().Plant(id), strings.Fields(g.faces([]engine.PlantID{id})[0])
			fuels := slices.DeleteFunc(face[1:len(face)-2], func(word string) bool { return word == "none" })
			slices.Sort(fuels)
			got = append(got, fmt.Sprintf("%d,%s,%s,%d,%d", p.Number, p.Card.Back, strings.Join(append(fuels, p.Card.Tags...), " "), p.Input, p.Output))
		}
		t.ElementsMatch(want, got)
	}
}

func mixedDecks(set string, cards int) []scenario {
	return []scenario{
		{says: "the market holds 8 originals, whose fakes are out", rules: "setup/fakes decks/base/use", play: func(t *table) {
			t.Len(t.ruleset(5).Plants(), cards+1)
			t.deals(5, func(g *match) {
				t.Len(slices.Compact(g.numbers(g.dealt.Market)), 8)
				for _, n := range g.numbers(g.dealt.Market) {
					t.True(3 <= n && n <= 15)
					t.NotContains(g.numbers(g.dealt.Stack), n)
				}
			})
		}},
		{says: "the rest is shuffled, with no spare on top", rules: "setup/spare", play: func(t *table) {
			sockets := 0
			t.deals(5, func(g *match) { sockets += g.backs(g.dealt.Stack[:1])[1] })
			t.Positive(sockets)
		}},
		{says: "5, 7 or 3 fakes are removed with their originals", rules: "setup/remove", play: removesPairs},
		{says: "the first of a number to be drawn is a fake", rules: "setup/fakes", play: func(t *table) {
			market := "base/20 base/21 base/25 base/26 base/29 base/31 base/32 base/35"
			g := t.start(at{phase: "auction", market: market, stack: set + "/36 base/40 base/36 " + set + "/40 step3"}).wins(1, "base/20")
			g.marketIs(strings.TrimPrefix(market, "base/20 ") + " base/36")
			t.Equal(2, g.StackSize())
		}},
	}
}

func removesPairs(t *table) {
	distinct := func(g *match) int { return len(slices.Compact(slices.Sorted(slices.Values(g.numbers(g.inGame()))))) }
	all := distinct(t.deal(5, 1))
	everyCount([5]int{5, 7, 3, 0, 0}, func(players, pairs int) {
		t.deals(players, func(g *match) { t.Equal(all-pairs, distinct(g), "%d players", players) })
	})
}

func bigDeck() []scenario {
	// The default plants 46 and 50 have namesakes here, so Step 2 and the end are reached without them.
	short := func(t *table, players, size int) *match {
		return t.start(at{players: players, phase: "build", stack: "36 40 42 step3", seats: []has{{cities: t.network(size)}}}).finishPhase()
	}
	return []scenario{
		{says: "five new plants join the base deck", rules: "decks", play: func(t *table) {
			g := t.deal(5, 1)
			t.Len(g.inGame(), 47)
			t.Subset(strings.Fields(g.names(g.inGame())), []string{"3", "base/46", "set-1/46", "base/50", "set-1/50", "52", "54", "57"})
		}},
		{says: "a new 46 or 50 is the larger", play: func(t *table) {
			g := t.start(at{phase: "bureaucracy", stack: "36 step3", seats: []has{{plants: "base/50"}, {plants: "set-1/50"}}})
			g.finishPhase().orderIs(2, 1, 3)
		}},
		{says: "more plants are removed", rules: "setup/remove", play: dealsBacks([5]int{12, 11, 12, 13, 13}, [5]int{28, 27, 30, 34, 34})},
		{says: "the zone has 24, 32, 40 or 42 cities", rules: "zone/cities", play: func(t *table) {
			everyCount([5]int{24, 24, 32, 40, 42}, func(players, cities int) { t.Len(t.deal(players, 1).Snapshot().Cities, cities) })
		}},
		{says: "Step 2 starts at 8 cities, or 7 with 6 players", rules: "limits/step2", play: func(t *table) {
			everyCount([5]int{8, 8, 8, 8, 7}, func(players, size int) {
				t.Equal([]int{1, 2}, []int{short(t, players, size-1).Step(), short(t, players, size).Step()})
			})
		}},
		{says: "the game ends at 20, 18 or 15 cities", rules: "limits/end", play: func(t *table) {
			everyCount([5]int{20, 20, 20, 18, 15}, func(players, size int) {
				t.Equal([]bool{false, true}, []bool{short(t, players, size-1).Over(), short(t, players, size).Over()})
			})
		}},
	}
}

// plantSetsByMap checks what each map does with Set 1, then with Set 2.
func plantSetsByMap() []scenario {
	var list []scenario
	add := func(id, says, rules string, set1, set2 func(*table)) {
		for i, play := range []func(*table){set1, set2} {
			if play != nil {
				list = append(list, scenario{on: id, with: fmt.Sprintf("plants-%d-new", i+1), says: says, rules: rules, play: play})
			}
		}
	}
	const others, stack = "20 21 40 42 44 46", "25 26 29 33 35 36 50 step3"
	for _, id := range []string{"germany", "italy"} {
		add(id, "another plant ends uranium refills", "cards/phase-out", phaseOut("31", "38", others, stack), phaseOut("32", "37", others, stack))
	}
	add("france", "the ecological plant is out", "setup/box", boxes(10), boxes(11))
	add("france", "the nuclear plant starts in the market", "setup/open", opensWith(8), opensWith(13))
	add("brazil", "the small biogas plants start in the market", "setup/open", opensWith(6), opensWith(5, 14))
	add("brazil", "no big biogas plant is removed", "setup/keep", keeps(21, 27, 33, 42), keeps(16, 19, 26, 34, 39, 46))
	add("spain-portugal", "three ecological plants wait for Step 2", "setup/aside", boxes(15, 16, 26), boxes(17, 24, 28))
	add("russia", "two garbage plants are out", "setup/box", boxes(6, 21), boxes(5, 14))
	add("australia", "a nuclear plant is out", "setup/box", boxes(19), boxes(21))
	add("india", "a nuclear plant is out", "setup/box", boxes(8), boxes(13))
	add("south-africa", "an oil plant is out", "setup/box", boxes(7), boxes(10))
	add("quebec", "ecological plants start in the market", "setup/open", opensWith(11, 15, 16), opensWith(11))
	add("quebec", "ecological plants lie on top", "setup/top", nil, onTop(17, 24))
	add("middle-east", "small garbage and nuclear plants leave", "triggers/ban-small", startsWithout(6, 8), startsWithout(5, 13, 14))
	add("china", "plants are removed by number", "setup/box",
		chinaBoxes([]int{1, 2, 32}, []int{8, 15, 27, 36}, []int{12, 22, 28, 42}), chinaBoxes([]int{3, 6, 31}, []int{13, 17, 26, 35}, []int{10, 18, 25, 34}))
	add("bremen", "plants are removed by number", "setup/box",
		bremenBoxes([]int{8, 19, 24, 31, 37, 38, 42, 46, 50}, []int{34, 44}), bremenBoxes([]int{13, 21, 32, 33, 34, 37, 38, 46, 50}, []int{22, 44}))
	add("manhattan", "nine plug-back plants stay", "setup/remove", manhattanDeal, manhattanDeal)
	add("manhattan", "three plants are out with 2 or 3 players", "setup/box", manhattanBoxes(16, 28, 38), manhattanBoxes(22, 28, 36))
	add("northern-europe", "northern Sweden and the Baltic States box other numbers", "decks/northern-sweden/replaces decks/baltic-states/replaces",
		func(t *table) {
			names := strings.Fields(t.deal(5, 1, "pink", "yellow").names(t.deal(5, 1, "pink", "yellow").inGame()))
			t.Subset(names, []string{"18", "21", "22", "set-1/25", "northern-sweden/25"})
			t.deal(5, 1, "pink", "yellow").lacks(19, 26)
		}, nil)
	add("india", "a hybrid burns no extra garbage", "", nil, func(t *table) {
		t.start(at{phase: "bureaucracy", seats: []has{{plants: "8", fuel: tokens(3, "garbage")}}}).allows("1 run 8 garbage garbage garbage")
	})
	for _, id := range []string{"plants-2-new", "plants-2-mixed"} {
		list = append(list, scenario{on: "middle-east", with: id, says: "hybrids stay, but no garbage is sold in Step 1", rules: "with/" + id, play: noGarbageInStep1})
	}
	for _, id := range []string{"plants-1-mixed", "plants-2-mixed"} {
		list = append(list, scenario{on: "france", with: id, says: "pairs are removed as on any map", rules: "with/" + id, play: func(t *table) {
			removesPairs(t)
			// France's own rule for 2 players would spare every plug-back plant.
			fewest, all := 99, t.deal(5, 1).plugNumbers()
			t.deals(2, func(g *match) { fewest = min(fewest, g.plugNumbers()) })
			t.Less(fewest, all)
		}})
	}
	return append(list, scenario{on: "france", with: "plants-1-big", says: "fewer plug-back plants are removed", rules: "with/plants-1-big",
		play: dealsBacks([5]int{12, 11, 12, 12, 12}, [5]int{28, 27, 30, 34, 34})})
}

// plugNumbers counts the numbers up to 15 that are in the game.
func (g *match) plugNumbers() int {
	numbers := slices.DeleteFunc(g.numbers(g.inGame()), func(n int) bool { return n > 15 })
	return len(slices.Compact(slices.Sorted(slices.Values(numbers))))
}

func keeps(numbers ...int) func(*table) {
	return func(t *table) { t.deals(3, func(g *match) { t.Subset(g.numbers(g.inGame()), numbers) }) }
}

func noGarbageInStep1(t *table) {
	position := at{phase: "fuel", market: "set-2/22 set-2/25", stack: "set-2/29 step3", seats: []has{2: {plants: "set-2/8"}}}
	g := t.start(position)
	t.Len(g.Current(), 2)
	g.allows("3 buy oil")
	g.refuses("3 buy garbage")
	position.step = 2
	t.start(position).allows("3 buy garbage")
}
