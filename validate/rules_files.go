package validate

import (
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

func fileRules() []Rule {
	const grid = `"grid": ["P..~.B", ".#.~..", "...~.B"]`
	return []Rule{{
		ID: checkid.Unreadable, Severity: schema.Error,
		Summary: "A file cannot be read",
		Doc:     "The path names no file or built-in id, or the system refuses to open it. The other files are still checked, and the exit code is 2.",
		Example: Example{Command: "validate germny"},
	}, {
		ID: checkid.Encoding, Severity: schema.Error,
		Summary: "A file's text is damaged or in an old encoding",
		Doc:     "UTF-8, UTF-16 and UTF-32 are read silently, with or without a byte order mark. Anything else is read as Windows-1252, with a note that shows the first character beyond ASCII. A file that mixes encodings is an error. Save it as UTF-8.",
		Example: levelExample(`"name": "Köln to D` + "\xfc" + `ren", ` + grid + `, "budget": 7`),
	}, {
		ID: checkid.Syntax, Severity: schema.Error,
		Summary: "A file is not JSON",
		Doc:     "Comments and trailing commas are allowed. Missing commas, curly quotes from a word processor and unclosed brackets are not. Nothing else in the file is checked until it parses.",
		Example: levelExample(grid + "\n " + `"budget": 7`),
	}, {
		ID: checkid.Limit, Severity: schema.Error,
		Summary: "A file is past one of the stated limits",
		Doc:     "The limits on size, nesting and numbers lie far above any real board or level, so this is usually the wrong file or a slip while pasting. The message gives the limit.",
		Example: levelExample(grid + `, "budget": 7e99`),
	}, {
		ID: checkid.DuplicateKey, Severity: schema.Error,
		Summary: "An object gives one key twice",
		Doc:     "Programs that read JSON disagree on which of the two values counts. Keep the one that you mean.",
		Example: levelExample(grid + `, "budget": 7, "budget": 8`),
	}, {
		ID: checkid.UnknownKind, Severity: schema.Error,
		Summary: `A document has no "kind", or one that is not known`,
		Doc:     "Every file says whether it is a map, an expansion, a level, a replay or a campaign. `gridwright import` converts files in other layouts.",
		Example: validating("level.json", document("levle", "example", grid)),
	}, {
		ID: checkid.NewerVersion, Severity: schema.Error,
		Summary: "A file was written for a newer Gridwright",
		Doc:     "Its other keys cannot be judged, so this is the only finding. Upgrade Gridwright.",
		Example: validating("level.json", strings.Replace(document("level", "example", grid), "1", "2", 1)),
	}, {
		ID: checkid.UnknownKey, Severity: schema.Error,
		Summary: "An object has a key that its schema lacks",
		Doc:     "A misspelt key would otherwise be ignored without a word. The hint gives the nearest known key. Put remarks in `//` comments or in `description`.",
		Example: levelExample(grid + `, "budgte": 7`),
	}, {
		ID: checkid.MissingKey, Severity: schema.Error,
		Summary: "An object lacks a key that it needs",
		Doc:     "The hint says what the key is for. `gridwright schema KIND` prints every key of a kind of file.",
		Example: levelExample(`"budget": 7`),
	}, {
		ID: checkid.WrongType, Severity: schema.Error,
		Summary: "A value is of the wrong type",
		Doc:     "The usual cases are a number in quotes and a fraction where a whole number is needed.",
		Example: levelExample(grid + `, "budget": "7"`),
	}, {
		ID: checkid.InvalidValue, Severity: schema.Error,
		Summary: "A value is not one of those allowed",
		Doc:     "The message lists what is allowed, or the hint gives the nearest allowed word.",
		Example: validating("level.json", document("level", "My Level", grid+`, "budget": 7`)),
	}, {
		ID: checkid.OutOfRange, Severity: schema.Error,
		Summary: "A number or a list is too small or too large",
		Doc:     "The message gives the bound. Costs and budgets cannot be negative.",
		Example: levelExample(grid + `, "budget": -7`),
	}, {
		ID: checkid.DuplicateID, Severity: schema.Error, Silenceable: true,
		Summary: "Two files of one kind have the same id",
		Doc:     "Ids tell content apart in reports, packs and saved progress. This usually follows from copying a file to start a new one. It compares all the files of one run, across shards too.",
		Example: Example{"validate a.json b.json", []ExampleFile{
			{"a.json", document("level", "ford", grid+`, "budget": 7`)},
			{"b.json", document("level", "ford", `"grid": ["P....B", ".....B"], "budget": 5`)},
		}},
	}, {
		ID: checkid.BadSilence, Severity: schema.Error,
		Summary: "A silence names a rule that does not exist or cannot be silenced",
		Doc:     "A fault that leaves a file unusable has to be fixed. Each rule's page says whether it can be silenced.",
		Example: levelExample(grid + `, "budget": 6,` + "\n " + `"silence": [{"rule": "no-spare-wires", "reason": "The last level is meant to be exact."}]`),
	}, {
		ID: checkid.UnusedSilence, Severity: schema.Warning,
		Summary: "A silence has nothing to silence",
		Doc: "If you leave the entry in place, it will hide the next real finding, so delete it. This is not " +
			"reported while errors keep some checks from running. Nor is it reported for rules whose findings " +
			"depend on other files, a seed or a time limit.",
		Example: levelExample(grid + `, "budget": 7,` + "\n " + `"silence": [{"rule": "no-spare-wire", "reason": "The last level is meant to be exact."}]`),
	}}
}
