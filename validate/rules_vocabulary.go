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
		Doc: "Following `extends` from this file leads back to a file that was already visited. Remove `extends` " +
			"from one of them.",
		Example: mapExample(`"extends": "map.json"`),
	}, {
		ID: checkid.NothingToRemove, Severity: schema.Error,
		Summary: "A map takes away something that it does not inherit",
		Doc: "An entry of `without`, or a `null` in the rules, names something that the inherited map or rules do " +
			"not have. Either it is misspelt here, or it has been renamed there.",
		Example: mapExample(`"extends": "usa", "without": {"cities": ["maimi"]}`),
	}, {
		ID: checkid.RefusedExpansion, Severity: schema.Error,
		Summary: "A map or an expansion refuses an expansion",
		Doc: "The file's `refuses` key gives the reason. A map that extends this one can allow the expansion again " +
			"by setting that entry to `null`.",
		Example: Example{Command: "validate japan --with default-starting-cities"},
	}, {
		ID: checkid.ExpansionConflict, Severity: schema.Error,
		Summary: "Two expansions conflict",
		Doc: "A game can have at most one expansion whose `layer` is `edition`, and one whose `layer` is `deck`. " +
			"Two variants may not give the same setting different values, unless the map chooses a value under " +
			"`with`.",
		Example: Example{"validate usa --with rich.json --with poor.json", []ExampleFile{
			expansionFile("rich", `"limits": {"money": 80}`), expansionFile("poor", `"limits": {"money": 30}`),
		}},
	}, {
		ID: checkid.NoFittingMap, Severity: schema.Warning, Silenceable: true,
		Summary: "An expansion names places that no built-in map has",
		Doc: "An expansion that is checked without a map is tried on Germany, or else on the first built-in map " +
			"that it fits. If it is meant for a map of your own, check the two together: list it in the map's " +
			"`expansions`, or use `--with`. Then silence this rule.",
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
		unknown(checkid.UnknownCard, "`cardActive`, `coveredBy` and `removes` name a key of `cards`. Items and the filter `card` name one of `stackCards`.",
			triggerExample(`{"on": "update", "if": {"cardActive": "storm"}, "do": [{"action": "shuffle"}]}`)),
		unknown(checkid.UnknownCounter, "A counter is declared under `counters` before any rule reads or sets it.",
			triggerExample(`{"on": "update", "do": [{"action": "set", "counter": "debt", "add": 1}]}`)),
		unknown(checkid.UnknownConnection, "A rule can name a connection once that has an `id`. The filter `between` needs none.",
			rulesExample(`"modifiers": {"toll": {"of": "connection", "connections": ["bridge"], "add": 5}}`)),
		unknown(checkid.UnknownDeck, "A campaign's deck exists once some card has it as its `deck`.",
			rulesExample(`"campaign": {"deck": "winter"}`)),
	}
}

func settingRules() []Rule {
	return []Rule{{
		ID: checkid.PlayerCount, Severity: schema.Error,
		Summary: "A map is not for this number of players",
		Doc: "The `min` and `max` of `players` in the rules give the range of player counts. The count must be in " +
			"that range, and `min` must not be above `max`.",
		Example: rulesExample(`"players": {"min": 5, "max": 3}`),
	}, {
		ID: checkid.PlayerCountMissing, Severity: schema.Error,
		Summary: "A table has no entry for some player count",
		Doc: "A map's refill table or `byPlayers` table replaces the inherited one whole, so it must cover every count " +
			"that the map is for. An expansion's table may leave counts out, if there is a value beneath it for them.",
		Example: rulesExample(`"markets": {"main": {"oil": {"refill": {"2-3": [2, 3, 4], "4": [3, 4, 5], "6": [5, 6, 7]}}}}`),
	}, {
		ID: checkid.PlayerCountTwice, Severity: schema.Error,
		Summary: "A table has two entries for one player count",
		Doc:     "Ranges such as `2-4` include both ends.",
		Example: rulesExample(`"limits": {"money": {"byPlayers": {"2-4": 50, "4-6": 60}}}`),
	}, {
		ID: checkid.PlantInput, Severity: schema.Error,
		Summary: "A plant has a fuel without an input, or an input without a fuel",
		Doc: "`fuel` says what a plant burns, and `input` says how many tokens one run takes. Give both, or give " +
			"neither for a plant that burns nothing.",
		Example: rulesExample(`"decks": {"extra": {"plants": [{"number": 60, "back": "socket", "fuel": "coal", "output": 8}]}}`),
	}, {
		ID: checkid.PhaseMissing, Severity: schema.Error,
		Summary: "A round lacks a phase that the game needs",
		Doc:     "`auction`, `fuel`, `build` and `bureaucracy` are always needed, and `sell` where there are mines.",
		Example: rulesExample(`"phases": {"round": ["order", "auction", "build", "bureaucracy"]}`),
	}, {
		ID: checkid.PhaseOrder, Severity: schema.Error,
		Summary: "A phase is listed twice, or in the wrong place",
		Doc: "The list `round` may name each phase only once. The list `last`, which is for the final round, may " +
			"name only phases that come after `build`.",
		Example: rulesExample(`"phases": {"last": ["auction"]}`),
	}, {
		ID: checkid.MineMarket, Severity: schema.Error,
		Summary: "A mine has no fuel that its market buys",
		Doc: "A mine is a plant that sells its fuel to the market named in `sellsTo`. It must have exactly one " +
			"fuel, and that market must have a track for the fuel.",
		Example: mapExample(`"extends": "australia",` + "\n " + `"rules": {"plantRules": {"mines": {"plants": {"fuel": "garbage"}}}}`),
	}, {
		ID: checkid.ConflictingKeys, Severity: schema.Error,
		Summary: "An action or a price has keys that do not go together",
		Doc:     "One of them would be ignored. The message names both.",
		Example: triggerExample(`{"on": "update", "do": [{"action": "draw", "count": 1, "upTo": 8}]}`),
	}, {
		ID: checkid.OutOfContext, Severity: schema.Error,
		Summary: "A rule asks about something that its event does not have",
		Doc: "A condition can ask about a player, a plant, a city, a connection or a fuel only if one is at hand. During setup " +
			"it cannot ask about the plant market, which has not been dealt yet. This condition could never be " +
			"true.",
		Example: triggerExample(`{"on": "update", "if": {"myCities": {"min": 5}}, "do": [{"action": "shuffle"}]}`),
	}, {
		ID: checkid.FixedRule, Severity: schema.Error,
		Summary: "A card changes something that is fixed once a game is set up",
		Doc: "Cards take effect during play, so they cannot change a setting that is used only at the start, such " +
			"as the starting money. The hint lists what a card can set in this part of the rules.",
		Example: rulesExample(`"cards": {"gift": {"reveal": {"on": "built"}, "rules": {"zone": {"regions": 4}}}}`),
	}, {
		ID: checkid.RuleLoop, Severity: schema.Error,
		Summary: "A modifier depends on the figure that it changes",
		Doc: "To work this modifier out, the game would first have to know its result, directly or through other " +
			"modifiers. `value` is the figure as it stood before the change.",
		Example: rulesExample(`"modifiers": {"boost": {"of": "output", "add": {"count": "capacity", "divide": 5}}}`),
	}, {
		ID: checkid.CoverCycle, Severity: schema.Error,
		Summary: "Cards cover each other in a circle",
		Doc: "A card can be revealed only after all the cards in its `coveredBy`. These cards wait for each other, " +
			"so none of them can ever be revealed.",
		Example: rulesExample(`"cards": {` + "\n  " + `"flood": {"coveredBy": ["storm"], "reveal": {"on": "built"}},` + "\n  " + `"storm": {"coveredBy": ["flood"], "reveal": {"on": "built"}}}`),
	}}
}
