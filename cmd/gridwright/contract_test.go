package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
)

// reader is a command line that reads the file put in place of its "@".
type reader struct {
	line string
	// good is a file that it takes, and otherKind a sound file that it has no use for.
	good, otherKind string
	// many tells that it takes several files.
	many bool
}

func (r reader) on(files ...string) string {
	return strings.ReplaceAll(r.line, "@", strings.Join(files, " "))
}

// readers holds every way in which a command reads a file.
func readers() []reader {
	return []reader{
		{"validate @", "level.json", "", true},
		{"validate map.json --with @", "expansion.json", "level.json", false},
		{"check @ --games 1", "level.json", "", true},
		{"budget @", "level.json", "map.json", true},
		{"replay @", "replay.json", "map.json", true},
		{"fmt --check @", "level.json", "", true},
		{"cost @ brine oast", "map.json", "level.json", false},
		{"simulate @ --games 1", "map.json", "level.json", false},
		{"simulate map.json --games 1 --with @", "expansion.json", "map.json", false},
		{"campaign @ --games 0", "campaign.json", "map.json", false},
		{"balance @ --games 20 --published-games 0", "map.json", "level.json", false},
		{"rules @", "map.json", "replay.json", false},
		{"render @ -o out.svg", "level.json", "replay.json", false},
		{"diff extending-map.json @", "map.json", "level.json", false},
		{"play @", "level.json", "map.json", false},
		{"show @", "map.json", "", false},
		{"import @", "links.csv", "", false},
		{"steiner @", "star.gr", "", false},
	}
}

func TestEveryReaderKeepsToTheExitCodes(t *testing.T) {
	for _, r := range readers() {
		t.Run(r.line, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t)
			w.write("empty.json", "")
			w.write("binary.json", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00")
			w.write("folder/notes.md", "")
			codes := map[string]int{
				r.good: exitFine, "empty.json": exitFailed, "binary.json": exitFailed,
				"missing.json": exitUsage, "folder": exitUsage, r.otherKind: exitUsage,
			}
			delete(codes, "")
			for file, code := range codes {
				got := w.run(r.on(file) + " --format json")
				assert.Equal(t, code, got.code, "%s: %s", file, got.stderr)
				if object := got.object(t); object["kind"] != "map" { // a document may hold nulls
					assert.Empty(t, nulls(object, ""), file)
				}
				switch code {
				case exitUsage:
					assert.Contains(t, got.stderr, file)
				case exitFailed:
					assert.NotEmpty(t, got.object(t)["diagnostics"], file)
				}
			}
		})
	}
}

// nulls returns the pointers of null values, but for those that the manual allows.
func nulls(value any, at string) (found []string) {
	switch value := value.(type) {
	case nil:
		return []string{at}
	case []any:
		for i, item := range value {
			found = append(found, nulls(item, fmt.Sprint(at, "/", i))...)
		}
	case map[string]any:
		for key, member := range value {
			if !slices.Contains([]string{"old", "new", "budget", "stated_budget", "unique", "essential", "published", "published_price"}, key) {
				found = append(found, nulls(member, at+"/"+key)...)
			}
		}
	}
	return found
}

func TestOneBadFileDoesNotStopTheOthers(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	w.write("folder/notes.md", "")
	w.write("broken.json", "{")
	for _, r := range readers() {
		for _, bad := range []string{"missing.json", "folder", r.otherKind} {
			if r.many && bad != "" {
				got := w.run(r.on(bad, "broken.json", r.good) + " --format json")
				assert.Equal(t, exitUsage, got.code, r.on(bad))
				assert.Contains(t, got.stdout, `"file": "broken.json"`, r.on(bad))
			}
		}
	}
}

func TestANewerVersionSaysToUpgrade(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	for _, r := range readers() {
		if strings.HasSuffix(r.good, ".json") && !strings.HasPrefix(r.line, "fmt") {
			w.write("newer.json", strings.Replace(w.read(r.good), `"version": 1`, `"version": 2, "novelty": true`, 1))
			got := w.run(r.on("newer.json"))
			assert.Equal(t, exitFailed, got.code, r.line)
			assert.Contains(t, got.stdout+got.stderr, "upgrade", r.line)
			assert.NotContains(t, got.stdout+got.stderr, "unknown-key", r.line)
		}
	}
}

func TestOutputIsTheSameForAnyJobs(t *testing.T) {
	for _, line := range []string{
		"validate .", "check . --games 20", "budget . stage-40", "steiner star.stp",
		"cost map.json --connect aldwick,foam,oast,muhle,furrow,reedham",
		"simulate map.json --games 70 --bot random,greedy --seed 5",
		"simulate map.json --games 40 --players 4 --with expansion.json --with robots",
		"generate --count 6 --pack --force -o pack",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			w := newWorkspace(t)
			one, many := w.succeed(line+" --format json --jobs 1"), w.succeed(line+" --format json --jobs 5")
			assert.Equal(t, one, many)
			assert.Empty(t, nulls(one.object(t), ""))
			assert.Empty(t, one.stderr, "a pipe gets no progress")
		})
	}
}

func TestWrongUsageExitsWith2(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	for _, line := range []string{
		"chek", "help chek", "completion csh", "validate", "validate map.json --formt json", "validate map.json --format yaml",
		"budget level.json --timeout soon", "cost map.json brine", "cost map.json brine atlantis", "steiner star.gr star.stp",
		"simulate map.json --players 6", "simulate map.json --games 0", "simulate map.json --seed x", "simulate map.json --bot clever",
		"check --jobs 0", "show", "list everything", "generate", "generate --size 3 --buildings 30 -o pack",
		"render map.json", "render map.json -o map.gif", "studio --port 70000",
	} {
		got := w.run(line)
		assert.Equal(t, exitUsage, got.code, line)
		assert.Empty(t, got.stdout, line)
		assert.Regexp(t, `^gridwright: `, got.stderr, line)
		assert.NotRegexp(t, `strconv|arg\(s\)`, got.stderr, line)
	}
	for line, words := range map[string]string{
		"validate map.json --formt json": "did you mean --format?",
		"steiner star.gr star.stp":       `"star.stp" is one argument too many`,
		"generate pack":                  `"pack" is one argument too many`,
		"diff map.json":                  "an argument is missing",
	} {
		assert.Contains(t, w.run(line).stderr, words)
	}
	for _, line := range []string{"simulate --games x --format json", "simulate --format=json", "simulate --format text --format JSON"} {
		assert.Contains(t, w.run(line).object(t)["error"], "usage: gridwright simulate")
	}
}

func TestSharedFlagsAreAlike(t *testing.T) {
	first := map[string]*pflag.Flag{}
	for _, cmd := range newRoot(&app{}).Commands() {
		for _, name := range []string{"seed", "jobs", "timeout", "max-memory", "margin", "with", "bot", "failures", "strict", "force", "output"} {
			if flag := cmd.Flags().Lookup(name); flag != nil {
				first[name] = cmp.Or(first[name], flag)
				assert.IsType(t, first[name].Value, flag.Value, "%s --%s", cmd.Name(), name)
				assert.Equal(t, first[name].DefValue, flag.DefValue, "%s --%s", cmd.Name(), name)
				assert.Equal(t, first[name].Shorthand, flag.Shorthand, "%s --%s", cmd.Name(), name)
			}
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestOutputThatCannotBeWrittenExitsWith2(t *testing.T) {
	t.Chdir(newWorkspace(t).dir)
	lines := []string{"list", "explain", "schema map", "export map.json"}
	for _, r := range readers() {
		if !strings.HasPrefix(r.line, "fmt") && !strings.HasPrefix(r.line, "render") && !strings.HasPrefix(r.line, "balance") {
			lines = append(lines, r.on(r.good))
		}
	}
	for _, line := range lines {
		var stderr strings.Builder
		assert.Equal(t, exitUsage, run(t.Context(), strings.Fields(line), fullDisk{}, &stderr), line)
		assert.Contains(t, stderr.String(), "no space left", line)
	}
}
