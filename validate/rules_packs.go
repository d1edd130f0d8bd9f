package validate

import (
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

func packExample(command, body string) Example {
	return Example{command + " pack.json", []ExampleFile{{"pack.json", document("pack", "example", body)}}}
}

func oneChapter(levels string) string {
	return `"chapters": [{"id": "one", "levels": [` + levels + `]}]`
}

// packRules are found by the commands, which load a pack's levels.
func packRules() []Rule {
	return []Rule{{
		ID: checkid.BadPackLevel, Severity: schema.Error,
		Summary: "A pack lists a level that is missing, broken or listed already",
		Doc: "An entry is a path from the pack's file, or a plain name. The name `ford` stands for `ford.json` beside " +
			"the pack or, if there is none, for the built-in level. No two levels of a pack may have the same id.",
		Example: packExample("validate", oneChapter(`"first-light", "frok"`)),
	}, {
		ID: checkid.BadUnlock, Severity: schema.Error,
		Summary: "A chapter can never be unlocked",
		Doc: "`after` must name an earlier chapter, `clears` can be at most that chapter's number of levels, and " +
			"`stars` at most three for each level of the earlier chapters.",
		Example: packExample("validate", `"chapters": [{"id": "one", "levels": ["first-light"]},
  {"id": "two", "unlock": {"stars": 4}, "levels": ["fork"]}]`),
	}, {
		ID: checkid.BadLesson, Severity: schema.Error,
		Summary: "A lesson is not in the pack, or lacks its terrain",
		Doc: "Each entry of `lessons` names a kind of terrain, and a level as a chapter lists it. That level must " +
			"have the terrain.",
		Example: packExample("validate", `"lessons": {"river": "fork"}, `+oneChapter(`"first-light", "fork"`)),
	}, {
		ID: checkid.TerrainBeforeLesson, Severity: schema.Warning, Silenceable: true,
		Summary: "Terrain appears before its lesson",
		Doc:     "A level has terrain that, by the pack's `lessons`, only a later level introduces.",
		Example: packExample("validate", `"lessons": {"river": "stage-40"}, `+oneChapter(`"one-bridge", "stage-40"`)),
	}, {
		ID: checkid.CurveSpike, Severity: schema.Warning, Silenceable: true,
		Summary: "A level is much harder than those around it",
		Doc: "The level's [challenge](packs.md#challenge) is well above that of both its neighbours, or it is a " +
			"far steeper step than the rest of the pack takes. [The curve](packs.md#the-curve) gives the limits.",
		Example: packExample("check", oneChapter(`"first-light", "stage-40", "fork"`)),
	}, {
		ID: checkid.CurveDip, Severity: schema.Warning, Silenceable: true,
		Summary: "A level is much easier than one before it",
		Doc: "The level's [challenge](packs.md#challenge) is well below the highest so far. A lesson may be easy. " +
			"Silence this rule for a level that is meant as a rest.",
		Example: packExample("check", oneChapter(`"stage-40", "fork"`)),
	}}
}
