package validate

import (
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

func levelRules() []Rule { return append(gridRules(), budgetRules()...) }

// gridRules are found by [levels.Decode].
func gridRules() []Rule {
	return []Rule{{
		ID: checkid.RaggedRow, Severity: schema.Error,
		Summary: "A row is longer or shorter than the others",
		Doc:     "A grid is a rectangle. Fill the cells that are not part of the board with `#`.",
		Example: levelExample(`"grid": ["P..~.B", ".#.~.", "...~.B"]`),
	}, {
		ID: checkid.UnknownCell, Severity: schema.Error,
		Summary: "A grid has a letter that means nothing",
		Doc:     "A grid may use `P`, `B`, `.`, `~`, `^`, `#` and the letters that its `terrain` defines.",
		Example: levelExample(`"grid": ["P..~.B", ".x.~..", "...~.B"]`),
	}, {
		ID: checkid.NoPlant, Severity: schema.Error,
		Summary: "A grid has no plant",
		Doc:     "Write `P` in exactly one cell.",
		Example: levelExample(`"grid": ["...~.B", "...~.B"]`),
	}, {
		ID: checkid.ExtraPlant, Severity: schema.Error,
		Summary: "A grid has more than one plant",
		Doc:     "Keep one `P`. The others may have been meant as buildings.",
		Example: levelExample(`"grid": ["P..~.B", "P..~.B"]`),
	}, {
		ID: checkid.NoBuilding, Severity: schema.Error,
		Summary: "A grid has no building",
		Doc:     "Write `B` in at least one cell.",
		Example: levelExample(`"grid": ["P..~..", "...~.."]`),
	}, {
		ID: checkid.TooManyBuildings, Severity: schema.Error,
		Summary: "A grid has more than 5,000 buildings",
		Doc:     "Split the level, or see whether `B` was typed where ground was meant.",
		Example: levelExample(`"grid": ["P` + strings.Repeat("B", 99) + `"` + strings.Repeat(",\n  \""+strings.Repeat("B", 100)+`"`, 50) + `]`),
	}, {
		ID: checkid.UnreachableBuilding, Severity: schema.Error,
		Summary: "No wire can reach a building",
		Doc:     "Current flows between cells that share a side, never across a corner. Open one of the blocked cells around the building.",
		Example: levelExample(`"grid": ["P...#B", ".#...#", "...~.B"]`),
	}, {
		ID: checkid.SandboxBudget, Severity: schema.Error,
		Summary: "A sandbox has a budget",
		Doc:     "A sandbox has unlimited wire. Delete one of the two keys.",
		Example: levelExample(`"grid": ["P..~.B"], "sandbox": true, "budget": 7`),
	}}
}

func budgetRules() []Rule {
	const ford = `"grid": ["P..~.B", ".#.~..", "...~.B"]`
	return []Rule{{
		ID: checkid.BudgetTooLow, Severity: schema.Error, onLevel: (*level).checkTooLow,
		Summary: "A level cannot be cleared within its budget",
		Doc:     "The budget is below the proven minimum, usually because the grid changed after it was set.",
		Example: levelExample(ford + `, "budget": 5`),
	}, {
		ID: checkid.NoSpareWire, Severity: schema.Warning, Silenceable: true, onLevel: (*level).checkSpare,
		Summary: "A level's budget equals its minimum",
		Doc:     "Only a perfect solution clears the level, so stars mean nothing. Silence it for a level that is meant to be exact.",
		Example: levelExample(ford + `, "budget": 6`),
	}, {
		ID: checkid.BudgetTooLoose, Severity: schema.Warning, Silenceable: true, onLevel: (*level).checkTooLoose,
		Summary: "A level's budget lets separate lines pass",
		Doc: "The budget covers a separate line from the plant to each building, so a player can clear the level " +
			"without discovering that lines can share wire.",
		Example: levelExample(ford + `, "budget": 11`),
	}, {
		ID: checkid.StaleBudget, Severity: schema.Note, Silenceable: true, onLevel: (*level).checkStale,
		Summary: "A level's budget differs from the default for its grid",
		Doc:     "The default budget is the minimum plus a margin of 10%, or what `--margin` says. Another figure still works, but often dates from before the last change to the grid. Silence it for a budget that you chose.",
		Example: levelExample(ford + `, "budget": 9`),
	}, {
		ID: checkid.NoBudget, Severity: schema.Note, Silenceable: true, onLevel: (*level).checkHasBudget,
		Summary: "A level has no budget yet",
		Doc:     "`gridwright budget --write` adds the default one. For a level with unlimited wire, write `\"sandbox\": true`.",
		Example: levelExample(ford),
	}, {
		ID: checkid.TrivialLevel, Severity: schema.Warning, Silenceable: true, onLevel: (*level).checkTrivial,
		Summary: "A level is cleared without laying a wire",
		Doc: "Current flows through buildings. Here every building touches the plant or another powered building, " +
			"so all have power from the start.",
		Example: levelExample(`"grid": ["PBB.", "...."], "budget": 1`),
	}, {
		ID: checkid.NoSharing, Severity: schema.Warning, Silenceable: true, onLevel: (*level).checkSharing,
		Summary: "A level does not reward sharing wire",
		Doc: "A separate line to each building takes at most one wire more than the minimum. So any budget that " +
			"leaves wire to spare also lets separate lines succeed. Silence this rule for a level that is meant " +
			"as a first lesson.",
		Example: levelExample(`"grid": ["B..P..B"], "budget": 5`),
	}, {
		ID: checkid.UnprovenMinimum, Severity: schema.Warning, Silenceable: true, onLevel: (*level).checkProven,
		Summary: "A level's minimum was not proven in the time or memory allowed",
		Doc: "The message gives the proven lower bound and the cost of the best tree found. The budget is judged " +
			"only as far as those two figures allow. `check` exits with 1 on this warning, because its job is to " +
			"prove the minimum.",
		Example: Example{"validate --timeout 1ns level.json", []ExampleFile{{"level.json", document("level", "example", `"grid": [
  "P..B...B..", "..~~..^...", "B...B...B.", "..^...~~..", ".B...B...B", "...~...^..", "B..B...B.."], "budget": 30`)}}},
	}, {
		ID: checkid.DuplicateLevel, Severity: schema.Warning, Silenceable: true,
		Summary: "Two levels are the same puzzle",
		Doc: "One grid is the same as the other, or is a rotation or mirror image of it. All the files of one run " +
			"are compared.",
		Example: Example{"validate a.json b.json", []ExampleFile{
			{"a.json", document("level", "ford", ford+`, "budget": 7`)},
			{"b.json", document("level", "drof", `"grid": ["B.~..P", "..~.#.", "B.~..."], "budget": 7`)},
		}},
	}, {
		ID: checkid.DuplicateOrder, Severity: schema.Warning, Silenceable: true,
		Summary: "Two levels of a folder have the same order",
		Doc:     "`order` is a level's place in its pack. Of two levels with one place, the file names decide which comes first.",
		Example: Example{"validate a.json b.json", []ExampleFile{
			{"a.json", document("level", "ford", ford+`, "budget": 7, "order": 1`)},
			{"b.json", document("level", "bank", `"grid": ["P....B", "......", ".....B"], "budget": 7, "order": 1`)},
		}},
	}}
}
