package validate

import (
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// replayExample is the first round of a game, after some replacements in its text.
func replayExample(oldNew ...string) Example {
	const body = `"map": "usa", "players": 3, "zone": ["cyan", "red", "yellow"], "order": [1, 2, 3],
 "market": [3, 4, 5, 6, 7, 8, 9, 10], "stack": [13, 20, 21, 22, "step3"], "draws": [13, 20, 21, 22],
 "rounds": [{
  "moves": ["1 offer 3 4", "2 offer 5 5", "3 offer 6 6"],
  "after": {"money": [56, 55, 54]}}]`
	return validating("game.json", document("replay", "example", strings.NewReplacer(oldNew...).Replace(body)))
}

// replayRules are found by playing: a recorded game, or the games of "gridwright check".
func replayRules() []Rule { return append(reviewRules(), failureRules()...) }

func failureRules() []Rule {
	const oneCity = `"rules": {"limits": {"end": 1}, "triggers": {"step2-check": null}}`
	short := ExampleFile{"short.json", document("map", "short", `"extends": "usa", `+oneCity)}
	ended := replayExample(`"usa"`, `"short.json"`, `6 6"]`, `6 6", "1 build las-vegas"]`, `"after": {"money": [56, 55, 54]}}`, `"after": {}}, {"moves": ["1 offer 7 7"]}`)
	ended.Files = append(ended.Files, short)
	return []Rule{{
		ID: checkid.GameStalled, Severity: schema.Error, Silenceable: true,
		Summary: "A game never ends",
		Doc:     "It was given up after 200 rounds, or because triggers set each other off for ever. The message gives the cause and the seed, and `check` saves the game as a replay. Silence it only where a bot's weak play is to blame.",
		Example: checking(rulesExample(`"players": {"max": 2}, "limits": {"money": 0, "income": [0]}`)),
	}, {
		ID: checkid.IdleRule, Severity: schema.Warning, Silenceable: true,
		Summary: "A special rule never had an effect",
		Doc: "At least 100 games finished, and played again without the rule they go the same way, move for move. " +
			"So its event, its condition or what it changes is probably not what was meant. A price so high that " +
			"nobody pays it does have an effect. Silence this for a rule that is rare by design, or that bots never bring about.",
		Example: checking(triggerExample(`{"on": "update", "if": {"round": 150}, "do": [{"action": "shuffle"}]}`)),
	}, {
		ID: checkid.NotPlayed, Severity: schema.Note,
		Summary: "A map has too few seats for the bots that were named",
		Doc: "`check` skips each player count that has fewer seats than `--bot` names. " +
			"If that leaves none, the map is validated but not played.",
		Example: Example{"check map.json --bot strong,greedy,greedy", rulesExample(`"players": {"max": 2}`).Files},
	}, {
		ID: checkid.BrokenInvariant, Severity: schema.Error,
		Summary: "Two parts of Gridwright disagree",
		Doc:     "`check` lays each level's tree in the puzzle, which shares no code with the solver, and counts money, fuel, houses and cards after every phase of every game. No file should be able to make either fail, so this rule has no example. Please report it, with the file and the seed.",
	}, {
		ID: checkid.BadSetup, Severity: schema.Error,
		Summary: "A replay's setup is impossible",
		Doc:     "The player order names each player once, and no card is dealt twice. The cards need not follow the rules of setup.",
		Example: replayExample(`[1, 2, 3]`, `[1, 2]`),
	}, {
		ID: checkid.IllegalZone, Severity: schema.Error,
		Summary: "A replay's zone is not one that the rules allow",
		Doc:     "It has the wrong number of regions for its players, or they do not touch.",
		Example: replayExample(`"cyan", `, ``),
	}, {
		ID: checkid.BadMove, Severity: schema.Error,
		Summary: "A move cannot be read",
		Doc:     "A move is a player's number, a verb and the verb's arguments, as in `2 offer 5 5`.",
		Example: replayExample(`2 offer 5 5`, `2 ofer 5 5`),
	}, {
		ID: checkid.IllegalMove, Severity: schema.Error,
		Summary: "A move breaks the rules",
		Doc:     "The message says which rule. Nothing after the first illegal move is checked. If the replay was right once, the map's rules have changed since.",
		Example: replayExample(`2 offer 5 5`, `2 offer 20 20`),
	}, {
		ID: checkid.MissingMove, Severity: schema.Error,
		Summary: "A replay skips a turn that cannot be passed",
		Doc:     "Passes may be left out, but some turns demand a move, such as buying a plant in the first round.",
		Example: replayExample(`, "3 offer 6 6"`, ``),
	}, {
		ID: checkid.WrongFigure, Severity: schema.Error,
		Summary: "A recorded figure differs from the game",
		Doc:     "The moves were legal, but money, fuel, the Step, the plant market or the result came out otherwise.",
		Example: replayExample(`55`, `65`),
	}, {
		ID: checkid.WrongDraw, Severity: schema.Error,
		Summary: "A recorded draw is impossible",
		Doc: "`draws` lists the cards in the order in which they were drawn, and so records how each shuffle " +
			"turned out. Each card in it must be in the stack at that moment, and every draw must be listed.",
		Example: replayExample(`"draws": [13, 20`, `"draws": [13, 50`),
	}, {
		ID: checkid.GameOver, Severity: schema.Error,
		Summary: "A replay goes on after the game has ended",
		Doc:     "Delete the later rounds, or see whether the map's `limits.end` has changed.",
		Example: ended,
	}, {
		ID: checkid.GameNotOver, Severity: schema.Error,
		Summary: "A replay has a result, but its game has not ended",
		Doc:     "A record of an unfinished game is fine without `result`.",
		Example: replayExample(`]}}]`, `]}}],`+"\n "+`"result": {"powered": [0, 0, 0], "money": [56, 55, 54], "winner": 1}`),
	}}
}
