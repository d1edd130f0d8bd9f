package validate

import (
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// figureRules come after the proofs, so that a figure which breaks the game outright is reported once.
func figureRules() []Rule {
	return []Rule{{
		ID: checkid.PlantCannotRun, Severity: schema.Warning, Silenceable: true, onGame: (*game).checkPlantsRun,
		Summary: "A plant can never run",
		Doc: "In every Step and with any card, one run burns more tokens than the plant stores, or than the game " +
			"has, or its fuel never gets cheap enough for `maxPrice`. A player's plants share their fuel, so one " +
			"that stores too little runs only beside another that burns the same.",
		Example: rulesExample(`"plantRules": {"poor": {"plants": {"fuel": "uranium"}, "extraInput": 2}}`),
	}, {
		ID: checkid.PlantCannotBeBought, Severity: schema.Warning, Silenceable: true, onGame: (*game).checkPlantsBought,
		Summary: "A plant can never be bought",
		Doc: "The setup sets it aside and no rule brings it back, or no bidder can meet its `bidIf`: the condition " +
			"asks for a Step that never comes, more cities than end the game, or a plant that the same rule bars. " +
			"Those are proven. Where a proof is out of reach, as for a sum of money, `check` reports " +
			"`plant-never-allowed` from the games that it plays.",
		Example: rulesExample(`"plantRules": {"licence": {"plants": {"fuel": "uranium"}, "bidIf": {"myCities": {"min": 30}}}}`),
	}, {
		ID: checkid.OddFigure, Severity: schema.Warning, Silenceable: true, onGame: (*game).checkFigures,
		Summary: "A figure of the rules looks like a slip",
		Doc: "Either it breaks the pattern of its own table, or it lies far outside the figures of all published " +
			"maps, which is a quarter of the lowest or five times the highest. The hint names the lost, doubled, " +
			"extra or swapped digit that would explain it.\n\n" +
			"An income table may bend, level off or fall, but no single entry may stick out. A refill may " +
			"rise with the players about as fast as on the published cards, or fall throughout. House prices " +
			"keep their order and proportion. Tokens and spaces are compared with their track. If the starting " +
			"money, the house prices and the income are scaled together, the published ranges are scaled with them.\n\n" +
			"A test makes one slip at a time in the rule tables of every built-in map, and demands a finding for 90% of " +
			"lost and of doubled digits. `go test ./validate -run SlipsInEvery -v -all-slips` prints the shares.",
		Example: rulesExample(`"building": {"houseCosts": [10, 150, 20]}`),
	}, {
		ID: checkid.OddPlant, Severity: schema.Warning, Silenceable: true, onGame: (*game).checkPlantFigures,
		Summary: "A plant's figures are far from those of any published plant",
		Doc: "It supplies over two cities more than the best published plants of such a number, or under half as " +
			"many as the worst, or burns over six tokens, or has the wrong back for its number. A deck in which " +
			"a third of the plants are like that is taken to have a scale of its own.",
		Example: rulesExample(`"decks": {"extra": {"plants": [` + "\n  " + `{"number": 41, "back": "socket", "fuel": "oil", "input": 2, "output": 16}]}}`),
	}}
}
