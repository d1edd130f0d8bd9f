package validate

import (
	"slices"
	"sync"

	"github.com/gridwright/gridwright/schema"
)

// Rule is one kind of finding, with its page in the manual.
type Rule struct {
	// ID is stable: files name it to silence the rule.
	ID string `json:"id"`
	// Topic is the part of the manual that the rule belongs to.
	Topic    string          `json:"topic"`
	Severity schema.Severity `json:"severity"`
	// Summary is a line without a full stop.
	Summary string `json:"summary"`
	// Doc is Markdown that says when the rule speaks and what to do.
	Doc string `json:"doc"`
	// Silenceable is false for the faults that leave a file unusable.
	Silenceable bool    `json:"silenceable"`
	Example     Example `json:"example"`

	// A rule has the function for the content that it judges. It has none if
	// another package finds the fault while reading or playing.
	onBoard func(*board)
	onGame  func(*game)
	onLevel func(*level)
}

// Example shows a rule at work.
type Example struct {
	// Command is a gridwright command line that gives the finding, among others perhaps.
	Command string `json:"command"`
	// Files are what the command reads.
	Files []ExampleFile `json:"files,omitempty"`
}

// ExampleFile is one file of an [Example].
type ExampleFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Rules returns every rule, topic by topic.
func Rules() []Rule { return slices.Clone(table()) }

// Lookup returns the rule with an id, and whether there is one.
func Lookup(id string) (Rule, bool) {
	i := slices.IndexFunc(table(), func(r Rule) bool { return r.ID == id })
	if i < 0 {
		return Rule{}, false
	}
	return table()[i], true
}

var (
	buildTable sync.Once
	builtTable []Rule
)

// table is every rule, in the order in which they run: a rule that names a cause
// comes before those that would only report its effects.
func table() []Rule {
	buildTable.Do(func() {
		builtTable = slices.Concat(
			topic("Files", fileRules()),
			topic("Boards", boardRules()),
			topic("Drawings", append(drawingRules(), pictureRules()...)),
			topic("Rules", vocabularyRules()),
			topic("Playability", playabilityRules()),
			topic("Games and replays", replayRules()),
			topic("Levels", levelRules()),
			topic("Packs", packRules()),
			topic("Importing", importRules()),
		)
	})
	return builtTable
}

func topic(name string, rules []Rule) []Rule {
	for i := range rules {
		rules[i].Topic = name
	}
	return rules
}

// validating is the example of "gridwright validate" on one file.
func validating(name, text string) Example {
	return Example{"validate " + name, []ExampleFile{{name, text}}}
}

// document is the text of a file that has its header on the first line.
func document(kind, id, body string) string {
	return `{"kind": "` + kind + `", "version": 1, "id": "` + id + `",` + "\n " + body + "}"
}

func mapExample(body string) Example {
	return validating("map.json", document("map", "example", body))
}

func levelExample(body string) Example {
	return validating("level.json", document("level", "example", body))
}
