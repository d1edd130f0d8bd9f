package validate

import (
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// checking is an example whose finding comes from playing it.
func checking(e Example) Example { return Example{"check map.json --games 20", e.Files} }

// blamed ends the page of each rule about games that are no game.
const blamed = " `check` takes the file's own rules out in turn, points at the one without which this stops, and saves a " +
	"game as a replay. It takes 20 games of a player count, and no `random` bot."

// reviewRules are found in the games of "gridwright check" that finish.
func reviewRules() []Rule {
	return []Rule{{
		ID: checkid.FailedExpectation, Severity: schema.Error, Silenceable: true,
		Summary: "Games do not bear out an expectation",
		Doc: "A test under `expect` is false of some game, or true of too small or too large a share of them. The " +
			"message gives the seed, and `check` saves the game as a replay. An expectation that is only " +
			"inherited gives a warning or a note.",
		Example: checking(rulesExample(`"expect": {"quick": {"atEnd": {"round": {"max": 5}}}}`)),
	}, {
		ID: checkid.IdleExpectation, Severity: schema.Warning, Silenceable: true,
		Summary: "An expectation was never tested",
		Doc:     "Its `on`, `if` or `among` came true in none of at least 100 finished games, so it could not have failed.",
		Example: checking(rulesExample(`"expect": {"late": {"on": "bought", "if": {"round": 150}, "then": {"step": 3}}}`)),
	}, {
		ID: checkid.ShortGame, Severity: schema.Warning, Silenceable: true,
		Summary: "Games are over at once",
		Doc:     "Half of the games of some player count end within three rounds." + blamed,
		Example: checking(triggerExample(`{"on": "setup", "do": [{"action": "pay", "who": "each", "amount": 5000}]}`)),
	}, {
		ID: checkid.LongGame, Severity: schema.Warning, Silenceable: true,
		Summary: "Games drag on",
		Doc: "Half of the games of some player count take over 25 rounds. Where the end takes over 20 cities, the " +
			"limit is five rounds for every four cities." + blamed,
		Example: checking(rulesExample(`"prices": {"dear": {"of": "house", "add": 150}}`)),
	}, {
		ID: checkid.SkippedStep, Severity: schema.Warning, Silenceable: true,
		Summary: "A Step passes without a building phase",
		Doc: "In nine of ten games of some player count, Step 1 or Step 2 gives way to the next before anyone has " +
			"had a turn to build in it. That is common with two players, so their games count only on a map for " +
			"two alone. A game that ends before Step 3 is not reported." + blamed,
		Example: checking(rulesExample(`"triggers": {"step2-check": null}`)),
	}, {
		ID: checkid.MarketDrift, Severity: schema.Warning, Silenceable: true,
		Summary: "The plant market drifts from its size",
		Doc: "In half of the games of some player count, the market grows or shrinks again and again, until it is " +
			"over two cards from its size at the first auction. The two cards that Step 3 takes, and an empty " +
			"stack, are allowed for." + blamed,
		Example: checking(triggerExample(`{"on": "bought", "do": [{"action": "draw"}]}`)),
	}, {
		ID: checkid.UnusedDeck, Severity: schema.Warning, Silenceable: true,
		Summary: "Most of the deck never enters the game",
		Doc: "In half of the games of some player count, most plants leave the game without having been in the " +
			"market, or under a third reach it in eight rounds or more." + blamed,
		Example: checking(rulesExample(`"setup": {"remove": {"plug": "all", "socket": 18}}`)),
	}, {
		ID: checkid.PowerlessWinner, Severity: schema.Warning, Silenceable: true,
		Summary: "The winner supplies next to nothing",
		Doc: "In a quarter of the games of some player count, the winner supplies under a quarter of the cities " +
			"that end the game." + blamed,
		Example: checking(rulesExample(`"plantRules": {"ban": {"plants": {}, "bidIf": {"myMoney": {"min": 5000}}}}`)),
	}, {
		ID: checkid.PlantNeverAllowed, Severity: schema.Warning, Silenceable: true,
		Summary: "Nobody was ever allowed to bid on some plants",
		Doc:     "The plants of a rule were on offer at least 100 times, and no player ever met its `bidIf`.",
		Example: checking(rulesExample(`"plantRules": {"ban": {"plants": {"fuel": "uranium"}, "bidIf": {"myMoney": {"min": 5000}}}}`)),
	}}
}
