package validate

import (
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// vocabularyRules are found by package maps, as it merges and reads rules.
func vocabularyRules() []Rule {
	return append(append(overlayRules(), referenceRules()...), settingRules()...)
}

func expansionFile(id, rules string) ExampleFile {
	return ExampleFile{id + ".json", document("expansion", id, `"rules": {`+rules+`}`)}
}

func triggerExample(trigger string) Example {
	return rulesExample(`"triggers": {"mine": ` + trigger + `}`)
}

func overlayRules() []Rule {
	return []Rule{{
		ID: checkid.UnknownMap, Severity: schema.Error,
		Summary: "A file names a built-in map that does not exist",
		Doc:     "`gridwright list` shows the ids. A path to a file needs a dot or a slash, as in `base.json`.",
		Example: mapExample(`"extends": "germny"`),
	}, {
		ID: checkid.UnknownExpansion, Severity: schema.Error,
		Summary: "A file names a built-in expansion that does not exist",
		Doc:     "`gridwright list` shows the ids. A path to a file needs a dot or a slash, as in `base.json`.",
		Example: mapExample(`"extends": "usa", "expansions": ["orignal-edition"]`),
	}, {
		ID: checkid.BadReference, Severity: schema.Error,
		Summary: "A file names another that cannot be used",
		Doc:     "The path is relative to the file that holds it, with forward slashes. The other file must be of the right kind and free of errors. Nothing is fetched from the network.",
		Example: mapExample(`"extends": "boards/old.json"`),
	}, {
		ID: checkid.ExtendsCycle, Severity: schema.Error,
		Summary: "Files extend each other in a circle",
		Doc:     "One of them has to stand on its own.",
		Example: mapExample(`"extends": "map.json"`),
	}, {
		ID: checkid.NothingToRemove, Severity: schema.Error,
		Summary: "A map takes away something that it does not inherit",
		Doc:     "An entry of `without`, or a `null` in the rules, names nothing beneath it. It is misspelt, or has been renamed there.",
		Example: mapExample(`"extends": "usa", "without": {"cities": ["maimi"]}`),
	}, {
		ID: checkid.RefusedExpansion, Severity: schema.Error,
		Summary: "A map or an expansion refuses an expansion",
		Doc:     "Its `refuses` gives the reason. A map that extends it can lift the refusal with `null`.",
		Example: Example{Command: "validate japan --with default-starting-cities"},
	}, {
		ID: checkid.ExpansionConflict, Severity: schema.Error,
		Summary: "Two expansions cannot both have their way",
		Doc:     "A game has at most one edition and one deck, and two variants may not give one setting different values, unless the map settles it under `with`.",
		Example: Example{"validate usa --with rich.json --with poor.json", []ExampleFile{
			expansionFile("rich", `"limits": {"money": 80}`), expansionFile("poor", `"limits": {"money": 30}`),
		}},
	}, {
		ID: checkid.NoFittingMap, Severity: schema.Warning, Silenceable: true,
		Summary: "An expansion names places that no built-in map has",
		Doc:     "An expansion on its own is judged on Germany, or else on the first built-in map that it fits. One for a map of yours is judged with that map: list it in the map's `expansions`, or use `--with`, and silence this rule.",
		Example: Example{"validate toll.json", []ExampleFile{expansionFile("toll", `"prices": {"toll": {"of": "house", "cities": ["atlantis"], "add": 5}}`)}},
	}}
}

func referenceRules() []Rule {
	unknown := func(id checkid.ID, doc string, example Example) Rule {
		what := strings.TrimPrefix(id, "unknown-")
		return Rule{ID: id, Severity: schema.Error, Summary: "A rule names a " + what + " that the game lacks", Doc: doc, Example: example}
	}
	return []Rule{
		unknown(checkid.UnknownFuel, "Fuels are the keys of `fuels`, inherited ones included.",
			rulesExample(`"prices": {"tax": {"of": "fuel", "fuel": "cole", "add": 1}}`)),
		unknown(checkid.UnknownMarket, "Fuel markets are the keys of `markets`. The base game's is `main`.",
			rulesExample(`"trust": {"tieMarket": "south"}`)),
		unknown(checkid.UnknownCountry, "A country exists once some city has it as its `country`.",
			rulesExample(`"building": {"first": {"cities": {"country": "Canada"}}}`)),
		unknown(checkid.UnknownTag, "A tag exists once some city has it in its `tags`.",
			rulesExample(`"building": {"first": {"cities": {"tag": "port"}}}`)),
		unknown(checkid.UnknownTrigger, "`before`, `after` and `fired` name a key of `triggers`, inherited ones included.",
			triggerExample(`{"on": "update", "before": "burry", "do": [{"action": "shuffle"}]}`)),
		unknown(checkid.UnknownPile, "Every game has `market`, `stack`, `box` and `aside`. Another pile exists once some move fills it.",
			triggerExample(`{"on": "update", "do": [{"action": "move", "from": "asid", "to": "stack"}]}`)),
		unknown(checkid.UnknownCard, "`cardActive`, `coveredBy` and `removes` name a key of `cards`.",
			triggerExample(`{"on": "update", "if": {"cardActive": "storm"}, "do": [{"action": "shuffle"}]}`)),
		unknown(checkid.UnknownDeck, "A campaign's deck exists once some card has it as its `deck`.",
			rulesExample(`"campaign": {"deck": "winter"}`)),
	}
}

func settingRules() []Rule {
	return []Rule{{
		ID: checkid.PlayerCount, Severity: schema.Error,
		Summary: "A map is not for this number of players",
		Doc:     "`players` in the rules gives the fewest and the most.",
		Example: rulesExample(`"players": {"min": 5, "max": 3}`),
	}, {
		ID: checkid.PlayerCountMissing, Severity: schema.Error,
		Summary: "A table has no entry for some player count",
		Doc:     "A refill table or a `byPlayers` table replaces the inherited one whole, so it must cover every count that the map is for.",
		Example: rulesExample(`"markets": {"main": {"oil": {"refill": {"2-3": [2, 3, 4], "4": [3, 4, 5], "6": [5, 6, 7]}}}}`),
	}, {
		ID: checkid.PlayerCountTwice, Severity: schema.Error,
		Summary: "A table has two entries for one player count",
		Doc:     "Ranges such as `2-4` include both ends.",
		Example: rulesExample(`"limits": {"money": {"byPlayers": {"2-4": 50, "4-6": 60}}}`),
	}, {
		ID: checkid.PlantInput, Severity: schema.Error,
		Summary: "A plant has a fuel without an input, or an input without a fuel",
		Doc:     "A plant that burns nothing has neither.",
		Example: rulesExample(`"decks": {"extra": {"plants": [{"number": 60, "back": "socket", "fuel": "coal", "output": 8}]}}`),
	}, {
		ID: checkid.PhaseMissing, Severity: schema.Error,
		Summary: "A round lacks a phase that the game needs",
		Doc:     "`auction`, `fuel`, `build` and `bureaucracy` are always needed, and `sell` where there are mines.",
		Example: rulesExample(`"phases": {"round": ["order", "auction", "build", "bureaucracy"]}`),
	}, {
		ID: checkid.PhaseOrder, Severity: schema.Error,
		Summary: "A phase is listed twice, or in the wrong place",
		Doc:     "`round` has each phase once, and `last` only phases that come after `build`.",
		Example: rulesExample(`"phases": {"last": ["auction"]}`),
	}, {
		ID: checkid.MineMarket, Severity: schema.Error,
		Summary: "A mine has nothing that its market takes",
		Doc:     "A plant that `sellsTo` a market needs exactly one fuel, and the market needs a track for it.",
		Example: mapExample(`"extends": "australia",` + "\n " + `"rules": {"plantRules": {"mines": {"plants": {"fuel": "garbage"}}}}`),
	}, {
		ID: checkid.ConflictingKeys, Severity: schema.Error,
		Summary: "An action or a price has keys that do not go together",
		Doc:     "One of them would be ignored. The message names both.",
		Example: triggerExample(`{"on": "update", "do": [{"action": "draw", "count": 1, "upTo": 8}]}`),
	}, {
		ID: checkid.OutOfContext, Severity: schema.Error,
		Summary: "A rule asks about something that its moment does not have",
		Doc:     "Only some events have a player, a plant or a city, and setup has no plant market yet. The test could never hold.",
		Example: triggerExample(`{"on": "update", "if": {"myCities": {"min": 5}}, "do": [{"action": "shuffle"}]}`),
	}, {
		ID: checkid.FixedRule, Severity: schema.Error,
		Summary: "A card changes something that is fixed once a game is set up",
		Doc:     "The hint lists what a card can set at that place.",
		Example: rulesExample(`"cards": {"gift": {"reveal": {"on": "built"}, "rules": {"zone": {"regions": 4}}}}`),
	}, {
		ID: checkid.CoverCycle, Severity: schema.Error,
		Summary: "Cards cover each other in a circle",
		Doc:     "A card waits for all that cover it, so none of these can ever be revealed.",
		Example: rulesExample(`"cards": {` + "\n  " + `"flood": {"coveredBy": ["storm"], "reveal": {"on": "built"}},` + "\n  " + `"storm": {"coveredBy": ["flood"], "reveal": {"on": "built"}}}`),
	}}
}
