package validate

import (
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// rulesExample is a built-in board with some rules of its own.
func rulesExample(rules string) Example {
	return mapExample(`"extends": "usa",` + "\n " + `"rules": {` + rules + `}`)
}

func playabilityRules() []Rule { return slices.Concat(zoneRules(), supplyRules(), figureRules()) }

func zoneRules() []Rule {
	return []Rule{{
		ID: checkid.NoZone, Severity: schema.Error, onGame: (*game).checkZoneExists,
		Summary: "No zone exists for some player count",
		Doc: "A zone is the set of touching regions in which one game is played. The base game needs 3 regions for " +
			"2 or 3 players, 4 regions for 4 players, and 5 regions for 5 or 6. If your map is smaller, limit the " +
			"number of players by writing, for example, `\"players\": {\"max\": 4}` in its `rules`.",
		Example: mapExample(`"extends": "usa", "without": {"regions": ["purple", "cyan"]}`),
	}, {
		ID: checkid.StrandedCities, Severity: schema.Error, Silenceable: true, onGame: (*game).checkStranded,
		Summary: "A zone has cities that a player cannot reach",
		Doc: "The rules allow a zone whose parts are not connected, but give a player no way to build in all of " +
			"them. A player who starts in a small part can never get enough cities to end the game.",
		Example: rulesExample(`"zone": {"contiguous": "none"}`),
	}, {
		ID: checkid.UndealtZone, Severity: schema.Note, Silenceable: true, onGame: (*game).checkUndealt,
		Summary: "A zone's regions touch, but its cities are not all connected",
		Doc: "The regions touch, but some of their cities can be reached only through a region outside the zone. " +
			"This happens when a `split-region` warning has been silenced. Simulations never deal such a zone, " +
			"but players at a table might choose it.",
		Example: mapExample(`"extends": "usa", "cities": [{"id": "miami", "region": "purple"}],` + "\n " +
			`"silence": [{"rule": "split-region", "reason": "An exclave."}]`),
	}, {
		ID: checkid.UnreachableEnd, Severity: schema.Error, onGame: (*game).checkEndReachable,
		Summary: "A game can never end",
		Doc: "The game ends when a player has a set number of cities. Either some legal zone has fewer cities than " +
			"that, or the players have too few houses. Every zone and player count is checked, by a bound or by a " +
			"search, and the message names one zone that fails.",
		Example: rulesExample(`"limits": {"end": 22}`),
	}, {
		ID: checkid.BoardFillsUp, Severity: schema.Warning, Silenceable: true, onGame: (*game).checkEndAssured,
		Summary: "A game may never end, because the board fills up first",
		Doc: "There are enough cities for one player to end the game. But if all players build at the same rate, " +
			"they fill every house space before anyone has enough. The check assumes that blocked spaces and the " +
			"Trust's houses fall where they hurt the players most.",
		Example: rulesExample(`"building": {"housesByStep": [1, 2, 2]}`),
	}, {
		ID: checkid.UnreachableStep2, Severity: schema.Warning, Silenceable: true, onGame: (*game).checkStep2,
		Summary: "Step 2 may never be reached by building",
		Doc: "Step 2 starts when a player has a set number of cities. Either the house spaces of Step 1 can fill " +
			"up before anyone has that many, or the number is not below the one that ends the game. This is an " +
			"error if nothing else starts Step 2. To fix it, lower `limits.step2`, or add a trigger that starts " +
			"Step 2 when `openSlots` shows that the board is full, as UK & Ireland does.",
		Example: rulesExample(`"limits": {"step2": 10}`),
	}, {
		ID: checkid.UnprovenZones, Severity: schema.Warning, Silenceable: true,
		Summary: "There are too many zones to prove a claim about them all",
		Doc: "Most checks are settled for all zones at once, however many there are. The rest need a search, which " +
			"stops after a fixed number of steps and then gives this warning. If a zone's size is given as a " +
			"number of cities, a check is proven only when it would hold for any choice of that many cities.",
		Example: mapExample(`"extends": "usa", "cities": [{"id": "miami", "housesByStep": [0, 2, 3]}],` + "\n " +
			`"rules": {"players": {"min": 3, "max": 3}, "zone": {"cities": 19}}`),
	}, {
		ID: checkid.UnprovenRule, Severity: schema.Note, Silenceable: true, onGame: (*game).checkUnproven,
		Summary: "A rule could change the answer to a proof",
		Doc: "The proofs go by the settings of each Step and card. A modifier, a choice or an action that depends " +
			"on the course of a game could change their answer, so the claim is left unproven, and only the games " +
			"that `check` plays speak for it. If the proof fails as well, this is a warning that gives its finding.",
		Example: rulesExample(`"modifiers": {"curfew": {"of": "mayBuild", "if": {"round": {"every": 4}}, "allow": false}}`),
	}}
}

func supplyRules() []Rule {
	return []Rule{{
		ID: checkid.StartPrice, Severity: schema.Error, onGame: (*game).checkStartingFuel,
		Summary: "A fuel starts at a price that its track lacks",
		Doc: "`start` is a price, and not a number of tokens. Setup fills the space with that price and all the " +
			"more expensive ones, so the fuel's track must have such a space.",
		Example: rulesExample(`"markets": {"main": {"oil": {"start": 18}}}`),
	}, {
		ID: checkid.TooFewTokens, Severity: schema.Error, onGame: (*game).checkStartingFuel,
		Summary: "Setup needs more fuel tokens than the game has",
		Doc: "The starting tokens of all fuel markets come from one supply, whose size is the fuel's `tokens`. " +
			"Raise that number, or raise the fuel's `start` price so that fewer spaces are filled.",
		Example: rulesExample(`"fuels": {"coal": {"tokens": 20}}`),
	}, {
		ID: checkid.OddRefill, Severity: schema.Warning, Silenceable: true, onGame: (*game).checkRefill,
		Summary: "A refill is larger than its track",
		Doc: "The refill adds more tokens each round than the fuel's track can hold. The track would always be " +
			"full, so the figure is probably a mistake.",
		Example: rulesExample(`"markets": {"main": {"oil": {"refill": [2, 30, 4]}}}`),
	}, {
		ID: checkid.FuelNeverSold, Severity: schema.Error, Silenceable: true, onGame: (*game).checkFuelOnSale,
		Summary: "Plants in the deck burn a fuel that is never on sale",
		Doc: "No market, supply price, card or trigger ever offers this fuel, so these plants could never run. The " +
			"check ignores plants that setup removes from the game, mines, and hybrids that can burn another " +
			"fuel.",
		Example: rulesExample(`"markets": {"main": {"uranium": null}}`),
	}, {
		ID: checkid.FuelNeverRefilled, Severity: schema.Warning, Silenceable: true, onGame: (*game).checkFuelRenewed,
		Summary: "A fuel is on sale at the start and never again",
		Doc: "The fuel's refill is 0 in every Step. A rule that stops the refill later in the game, like the " +
			"German nuclear phase-out, is not reported.",
		Example: rulesExample(`"markets": {"main": {"garbage": {"refill": 0}}}`),
	}, {
		ID: checkid.UnknownPlant, Severity: schema.Error, Silenceable: true, onGame: (*game).checkPlantsExist,
		Summary: "A rule names a plant that the deck lacks",
		Doc: "The rule would have no effect. This is also reported for the name of a tag or a deck that looks like " +
			"a misspelling of one in the game. If a map is played with several decks, give the plant numbers for " +
			"each deck under `byDeck`.",
		Example: rulesExample(`"setup": {"box": [6, 41]}`),
	}, {
		ID: checkid.DuplicatePlant, Severity: schema.Error, Silenceable: true, onGame: (*game).checkDuplicatePlants,
		Summary: "A deck has two plants of one number",
		Doc: "A plant's number ranks it in the market and settles the player order, so it must be unique within a " +
			"deck. Two different decks may use the same number, and the plant of the later deck then ranks " +
			"higher.",
		Example: rulesExample(`"decks": {"extra": {"plants": [` + "\n  " + `{"number": 60, "back": "socket", "output": 7},` + "\n  " + `{"number": 60, "back": "socket", "output": 8}]}}`),
	}, {
		ID: checkid.PlantMovedTwice, Severity: schema.Error, onGame: (*game).checkSetupTwice,
		Summary: "Setup removes or places one plant twice",
		Doc: "The plant's number appears twice among the setup's lists `box`, `aside`, `top` and `open`. Keep it " +
			"in only one place.",
		Example: rulesExample(`"setup": {"box": [13], "top": [13]}`),
	}, {
		ID: checkid.TooFewPlants, Severity: schema.Error, onGame: (*game).checkEnoughPlants,
		Summary: "There are too few plants to deal the market",
		Doc: "The first plant market is dealt from the low-numbered plants, which have a plug on their back. The " +
			"base game has 13 of them. It needs 8 for the market and one more for the top of the stack.",
		Example: rulesExample(`"setup": {"box": [3, 4, 5, 6, 7]}`),
	}, {
		ID: checkid.ShortDeck, Severity: schema.Warning, Silenceable: true, onGame: (*game).checkShortDeck,
		Summary: "The deck is too short for the setup or for the players",
		Doc:     "Setup removes more plants at random than there are, or leaves fewer than the players may own. A game goes on with an empty plant market, but seldom as its author meant.",
		Example: rulesExample(`"setup": {"remove": {"socket": 28}}`),
	}}
}
