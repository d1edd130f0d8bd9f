package validate

import (
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// rulesExample is a built-in board with some rules of its own.
func rulesExample(rules string) Example {
	return mapExample(`"extends": "usa",` + "\n " + `"rules": {` + rules + `}`)
}

func playabilityRules() []Rule { return append(zoneRules(), supplyRules()...) }

func zoneRules() []Rule {
	return []Rule{{
		ID: checkid.NoZone, Severity: schema.Error, onGame: (*game).checkZoneExists,
		Summary: "No zone exists for some player count",
		Doc:     "The base game takes 3 regions that touch for 2 or 3 players, 4 for 4, and 5 for 5 or 6. A smaller map says how many players it is for with `\"players\": {\"max\": 4}` in its `rules`.",
		Example: mapExample(`"extends": "usa", "without": {"regions": ["purple", "cyan"]}`),
	}, {
		ID: checkid.StrandedCities, Severity: schema.Error, Silenceable: true, onGame: (*game).checkStranded,
		Summary: "A zone has cities that a player cannot reach",
		Doc:     "The rules allow a zone in separate parts, but give a player no way to build in all of them. A player who starts in a small part can never reach the end.",
		Example: rulesExample(`"zone": {"contiguous": "none"}`),
	}, {
		ID: checkid.UndealtZone, Severity: schema.Note, Silenceable: true, onGame: (*game).checkUndealt,
		Summary: "A zone's regions touch, but its cities fall apart",
		Doc:     "This follows from a `split-region` that has been silenced. Simulations never deal such a zone, but players at a table might choose it.",
		Example: mapExample(`"extends": "usa", "cities": [{"id": "miami", "region": "purple"}],` + "\n " +
			`"silence": [{"rule": "split-region", "reason": "An exclave."}]`),
	}, {
		ID: checkid.UnreachableEnd, Severity: schema.Error, onGame: (*game).checkEndReachable,
		Summary: "A game can never end",
		Doc:     "Some legal zone has fewer cities than the end takes, or players have too few houses. Every zone and player count is covered, by a bound or by search. The message names one zone that fails.",
		Example: rulesExample(`"limits": {"end": 22}`),
	}, {
		ID: checkid.BoardFillsUp, Severity: schema.Warning, Silenceable: true, onGame: (*game).checkEndAssured,
		Summary: "A game may never end, because the board fills up first",
		Doc:     "One player could reach the end, but if all build evenly they use up the house spaces first. Blockers and the houses of the Trust are counted against the players at their worst.",
		Example: rulesExample(`"building": {"housesByStep": [1, 2, 2]}`),
	}, {
		ID: checkid.UnreachableStep2, Severity: schema.Warning, Silenceable: true, onGame: (*game).checkStep2,
		Summary: "Step 2 may never be reached by building",
		Doc:     "The spaces of Step 1 can fill up with nobody at the threshold, or the threshold is not below the end. It is an error if nothing else starts Step 2. A trigger that tests `openSlots`, as on UK & Ireland, cures it.",
		Example: rulesExample(`"limits": {"step2": 10}`),
	}, {
		ID: checkid.UnprovenZones, Severity: schema.Warning, Silenceable: true,
		Summary: "There are too many zones to prove a claim about them all",
		Doc:     "Most claims are settled for all zones at once, however many there are. The search that settles the rest stops after a fixed number of steps, and says so rather than guess. A zone counted in cities is proven only if any cities of that number would do.",
		Example: mapExample(`"extends": "usa", "cities": [{"id": "miami", "housesByStep": [0, 2, 3]}],` + "\n " +
			`"rules": {"players": {"min": 3, "max": 3}, "zone": {"cities": 19}}`),
	}}
}

func supplyRules() []Rule {
	return []Rule{{
		ID: checkid.StartPrice, Severity: schema.Error, onGame: (*game).checkStartingFuel,
		Summary: "A fuel starts at a price that its track lacks",
		Doc:     "`start` is a price, not a number of tokens: setup fills that space and all dearer ones.",
		Example: rulesExample(`"markets": {"main": {"oil": {"start": 18}}}`),
	}, {
		ID: checkid.TooFewTokens, Severity: schema.Error, onGame: (*game).checkStartingFuel,
		Summary: "Setup needs more fuel tokens than the game has",
		Doc:     "All markets draw on one supply.",
		Example: rulesExample(`"fuels": {"coal": {"tokens": 20}}`),
	}, {
		ID: checkid.OddRefill, Severity: schema.Warning, Silenceable: true, onGame: (*game).checkRefill,
		Summary: "A refill is larger than its track",
		Doc:     "The track would be full after every round, so the figure is probably a slip.",
		Example: rulesExample(`"markets": {"main": {"oil": {"refill": [2, 30, 4]}}}`),
	}, {
		ID: checkid.FuelNeverSold, Severity: schema.Error, Silenceable: true, onGame: (*game).checkFuelOnSale,
		Summary: "Plants in the deck burn a fuel that is never on sale",
		Doc:     "No market, supply price, card or trigger ever offers it. Plants that setup boxes, mines, and hybrids with another fuel do not count.",
		Example: rulesExample(`"markets": {"main": {"uranium": null}}`),
	}, {
		ID: checkid.FuelNeverRefilled, Severity: schema.Warning, Silenceable: true, onGame: (*game).checkFuelRenewed,
		Summary: "A fuel is on sale at the start and never again",
		Doc:     "Its refill is 0 in every Step. A card that stops the refill later, like the German phase-out, does not count.",
		Example: rulesExample(`"markets": {"main": {"garbage": {"refill": 0}}}`),
	}, {
		ID: checkid.UnknownPlant, Severity: schema.Error, Silenceable: true, onGame: (*game).checkPlantsExist,
		Summary: "A rule names a plant that the deck lacks",
		Doc:     "The rule would silently do nothing. It also covers a tag or a deck that is a slip for one in the game. For a map that is played with other decks, give each deck its own numbers under `byDeck`.",
		Example: rulesExample(`"setup": {"box": [6, 41]}`),
	}, {
		ID: checkid.DuplicatePlant, Severity: schema.Error, Silenceable: true, onGame: (*game).checkDuplicatePlants,
		Summary: "A deck has two plants of one number",
		Doc:     "The number ranks plants and sets the player order. Equal numbers in different decks are fine: the later deck's is the bigger.",
		Example: rulesExample(`"decks": {"extra": {"plants": [` + "\n  " + `{"number": 60, "back": "socket", "output": 7},` + "\n  " + `{"number": 60, "back": "socket", "output": 8}]}}`),
	}, {
		ID: checkid.PlantMovedTwice, Severity: schema.Error, onGame: (*game).checkSetupTwice,
		Summary: "Setup removes or places one plant twice",
		Doc:     "Its number is twice in one of `box`, `aside`, `top` and `open`, or in two of them.",
		Example: rulesExample(`"setup": {"box": [13], "top": [13]}`),
	}, {
		ID: checkid.TooFewPlants, Severity: schema.Error, onGame: (*game).checkEnoughPlants,
		Summary: "There are too few plants to deal the market",
		Doc:     "The base game deals 8 plug plants and a spare, from 13.",
		Example: rulesExample(`"setup": {"box": [3, 4, 5, 6, 7]}`),
	}, {
		ID: checkid.ShortDeck, Severity: schema.Warning, Silenceable: true, onGame: (*game).checkShortDeck,
		Summary: "The deck is too short for the setup or for the players",
		Doc:     "Setup removes more plants at random than there are, or leaves fewer than the players may own. A game goes on with an empty plant market, but seldom as its author meant.",
		Example: rulesExample(`"setup": {"remove": {"socket": 28}}`),
	}}
}
