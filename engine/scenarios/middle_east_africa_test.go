package scenarios

import "github.com/gridwright/gridwright/engine"

func middleEast() []scenario {
	return on("middle-east", "", append(middleEasternSteps(), []scenario{
		{says: "coal is natural gas", rules: "fuels/coal/name", play: func(t *table) { t.Equal("natural gas", t.ruleset(3).Rules().Fuels[0].Name) }},
		{says: "garbage and uranium only fall to 2", rules: "fuels/*/tokens", play: func(t *table) {
			g := t.start(at{players: 6, step: 3, phase: "bureaucracy", stack: "36 40 42 44 46 50 3 4"}).finishRound().finishRound().finishRound()
			t.Equal([]int{2, 2}, []int{g.track("garbage").Prices[0], g.track("uranium").Prices[0]})
			t.Equal([]int{21, 11}, []int{g.tokens("garbage"), g.tokens("uranium")})
		}},
		{says: "a short supply moves the dearest oil to the cheapest space", rules: "fuels/oil/whenShort", play: func(t *table) {
			// Of the 5 oil due for 3 players, the supply has 3. Two come from the space of 8.
			g := t.start(at{phase: "bureaucracy"}).finishRound()
			g.pricesAre("oil", "1x5 2x3 3x3 4x3 5x3 6x3 7x3 8x1")
			g.finishRound().pricesAre("oil", "1x10 2x3 3x3 4x3 5x3 6x2")
			g.pricesAre("coal", "1x3 2x3 3x3 4x3 5x3 6x3 7x3 8x3")
		}},
		{says: "plants 6, 11 and 14 never start in the current market", rules: "triggers/ban-small", play: startsWithout(6, 11, 14)},
		{says: "a small garbage or nuclear plant leaves the game when it becomes current", rules: "triggers/ban-small", play: func(t *table) {
			g := t.start(at{phase: "auction", market: "3 4 5 7 11 14 20 21"})
			g.marketIs("3 4 5 7 11 14 20 21")
			g.wins(1, "4").marketIs("3 5 7 20 21 36 40 42")
			t.Equal(7-3, g.StackSize())
		}},
		{says: "a big one goes under the stack", rules: "triggers/ban-big", play: func(t *table) {
			g := t.start(at{phase: "auction", market: "3 4 5 7 17 19 20 21"}).wins(1, "4")
			g.marketIs("3 5 7 20 21 36 40 42")
			t.Equal(7-3+2, g.StackSize())
		}},
		{says: "from Step 2 they can be bought", play: func(t *table) {
			t.start(at{step: 2, phase: "auction", market: "6 11 17 19 20 21 25 26"}).allows("1 offer 11 11", "1 offer 19 19")
		}},
		{says: "they may wait in the future market", play: func(t *table) {
			t.start(at{phase: "auction", market: "3 4 5 7 11 17 19 20"}).marketIs("3 4 5 7 11 17 19 20")
		}},
		{with: "plants-2-new", says: "a hybrid of garbage and oil is no garbage plant", play: func(t *table) {
			t.start(at{phase: "auction", market: "3 4 8 22 25 29 30 33"}).currentIs("3 4 8 22")
		}},
		{says: "the purge ends when only such plants are left", play: func(t *table) {
			g := t.start(at{phase: "auction", market: "3 4 5 7 17 19 23 24", stack: "28 30"}).wins(1, "4")
			t.Equal(engine.DecideOffer, g.Decision())
			t.Equal(9, len(g.Market())+g.StackSize())
		}},
		{says: "the ban ends with the Step 3 card's first draw, and does not dig down to the card again", play: func(t *table) {
			// 17 goes under the stack, and its replacement is the Step 3 card. Only banned plants are left.
			for seed := range uint64(8) {
				g := t.start(at{seed: seed, phase: "auction", market: "3 4 5 7 17 19 23 24", stack: "28 step3 30 34 38"}).wins(1, "4")
				g.stepIs(1)
				t.Contains([]int{17, 19}, g.numbers(g.Current())[3])
				t.Len(g.dealt.Draws, 3)
				g.finishPhase().stepIs(2)
			}
		}},
		{says: "the Trust takes none of them in Step 1", rules: "triggers/ban-big", play: func(t *table) {
			t.start(at{players: 2, phase: "auction", market: "3 4 5 7 17 20 21 25"}).wins(1, "4").plantsAre(theTrust, "20")
		}},
	}...))
}

func startsWithout(numbers ...int) func(*table) {
	return func(t *table) {
		t.deals(4, func(g *match) {
			t.Len(g.Market(), 8)
			for _, n := range numbers {
				t.NotContains(g.numbers(g.Current()), n)
			}
		})
	}
}

func middleEasternSteps() []scenario {
	return []scenario{
		{says: "7 cities do not start Step 2", rules: "triggers/step2-check", play: func(t *table) { t.withNetwork(3, 12).finishRound().stepIs(1) }},
		{says: "the Step 3 card starts Step 2, goes back under the stack, and then starts Step 3", rules: "triggers/step2-card", play: func(t *table) {
			g := t.start(at{phase: "auction", stack: "step3 36 40 42 46"}).wins(1, "20")
			g.stepIs(1)
			t.Len(g.Market(), 8)
			t.NotContains(g.names(g.Market()), "step3")
			// Step 2 starts with the next phase and draws two more, which leaves one plant on the card.
			g.finishPhase().stepIs(2)
			t.Equal(2, g.StackSize())
			g.finishPhase().finishPhase().stepIs(2)
			g.finishPhase().stepIs(3)
			t.Len(g.Current(), 6)
		}},
		{says: "the card's first draw shuffles the stack, and no other card does", play: func(t *table) {
			const rest = "36 40 42 44 46 50 37 33"
			g := t.start(at{phase: "auction", stack: "step3 " + rest}).wins(1, "20").wins(2, "21").wins(3, "25")
			t.NotEqual("step3 36 40 42", g.names(g.dealt.Draws[:4]))
			t.start(at{phase: "auction", stack: rest + " step3"}).wins(1, "20").finishPhase().stepIs(1)
		}},
		{says: "drawn in Bureaucracy, the card starts Step 2 with the next round", rules: "triggers/step2-card", play: func(t *table) {
			g := t.start(at{phase: "bureaucracy", stack: "step3 36 40 42 46"}).finishPhase()
			g.stepIs(2)
			t.Len(g.Market(), 8)
			t.Equal(3+1, g.tokens("garbage"), "the refill was that of Step 1")
		}},
		{says: "Step 2 replaces the two lowest plants, one after the other", rules: "triggers/step2-market", play: func(t *table) {
			// Whichever of the small plants is drawn, it is the lowest when the second one goes.
			g := t.start(at{phase: "auction", stack: "step3 3 4 5 7"}).wins(1, "20").finishPhase()
			t.Len(g.dealt.Draws, 4)
			t.Equal("21 25 26 29 31 32 35", g.names(g.Market()[1:]))
			t.Equal(g.dealt.Draws[3], g.Market()[0])
		}},
		{says: "in Step 2 the two biggest plants go under the stack, one at a time", rules: "triggers/bury", play: func(t *table) {
			g := t.start(at{step: 2, phase: "bureaucracy", stack: "50 36 40 step3"}).finishPhase()
			g.marketIs("20 21 25 26 29 31 32 36")
			t.Equal(4, g.StackSize())
			t.start(at{phase: "bureaucracy", stack: "50 36 40 step3"}).finishPhase().marketIs("20 21 25 26 29 31 32 50")
		}},
	}
}

func southAfrica() []scenario {
	return on("south-africa", "", []scenario{
		{says: "plant 7 is out", rules: "setup/box", play: boxes(7)},
		{says: "burnt coal can be bought for 8", rules: "fuels/coal/supplyPrice", play: coalStorage(4)},
		{says: "a foreign space costs 30, takes one house and counts as a city", rules: "cities/houseCosts", play: func(t *table) {
			g := t.start(at{step: 3, phase: "build", seats: []has{{}, {cities: "musina"}, {cities: "musina"}}})
			g.costs("3 build zimbabwe", 30)
			t.Equal(2, g.Cities(2))
			g.turnOf(2).refuses("2 build zimbabwe")
		}},
		{says: "a foreign space is open from Step 1, and the Trust does not follow there", play: func(t *table) {
			g := t.start(at{players: 2, phase: "build", seats: []has{{}, {cities: "musina"}}})
			g.costs("2 build zimbabwe", 30)
			t.Zero(g.Cities(theTrust - 1))
		}},
		{says: "nobody starts abroad", rules: "building/first", play: func(t *table) { t.start(at{phase: "build"}).refuses("3 build zimbabwe") }},
		{says: "nor does the Trust", rules: "triggers/trust-start", play: func(t *table) {
			t.deal(2, 1, "brown", "green", "orange", "red", "yellow").play("1 place musina").refuses("2 place zimbabwe")
		}},
	})
}
