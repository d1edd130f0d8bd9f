package schema

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// samples returns sound documents of every kind.
func samples(tb testing.TB) (docs []*Document) {
	for _, pattern := range []string{"../maps/builtin/*.json", "../maps/builtin/*/*.json", "../cmd/gridwright/testdata/v1/files/*.json"} {
		paths, _ := filepath.Glob(pattern)
		require.NotEmpty(tb, paths, pattern)
		for _, path := range paths {
			text, err := os.ReadFile(path)
			require.NoError(tb, err)
			docs = append(docs, parse(tb, string(text)))
		}
	}
	return docs
}

// printedSchemas compiles the schema of each kind as an editor would get it.
func printedSchemas(tb testing.TB) map[string]*jsonschema.Schema {
	schemas := map[string]*jsonschema.Schema{}
	for _, kind := range Kinds() {
		text, _ := JSONSchema(kind)
		schemas[kind] = mustCompile(newCompiler(), parse(tb, string(text)).Root)
	}
	return schemas
}

// requireAgreement returns the verdict on a document, which the screen must share unless it is unsure.
func requireAgreement(t *testing.T, whole *jsonschema.Schema, kind string, root *Node) bool {
	source, value := validatorFor(kind).source, root.generic()
	s, err := screen{source: source}, whole.Validate(value)
	if fits := s.fits(source, value); !s.unsure && fits != (err == nil) {
		require.Failf(t, "the screen and the library disagree", "%v in %s", err, root.appendJSON(nil))
	}
	return err == nil
}

// A keyword that the screen does not know would silently make every check slow.
func TestSoundContentNeedsNoCompiledSchema(t *testing.T) {
	for _, doc := range samples(t) {
		v := validatorFor(doc.Kind())
		assert.True(t, v.passes(v.source, doc.Root.generic()), doc.ID())
	}
}

func TestScreenAgreesWithTheLibraryOnEachKeyword(t *testing.T) {
	values := parse(t, `[null, true, false, 0, -0, 1, 1.0, 1e0, 1.5, 2, 3, 1e-9, 1.00000000000000000001, 2.00000000000000000001,
		"", "1", "a", "ab", "äö", "abc", "A", [], [1], [1, 1.0], ["a", "a"], ["a", "b"], [1, 2, 3], [[], []],
		{}, {"a": 1}, {"a": "x"}, {"b": 1}, {"a": 1, "b": 2}, {"A": null, "b": 1, "c": 1}]`).Root
	for _, schema := range parse(t, `[{"type": "integer"}, {"type": "number"}, {"type": ["string", "null"]}, {"type": "boolean"},
		{"type": "array"}, {"type": "object"}, {"const": 1}, {"const": false}, {"const": [1]}, {"enum": ["1", "a", null]},
		{"minimum": 1}, {"maximum": 2}, {"exclusiveMinimum": 0}, {"minLength": 2}, {"maxLength": 2}, {"pattern": "^[a-z]+$"},
		{"minItems": 2}, {"maxItems": 1}, {"uniqueItems": true}, {"items": {"type": "string"}}, {"items": false},
		{"minProperties": 1}, {"maxProperties": 1}, {"required": ["a", "b"]}, {"dependentRequired": {"a": ["b"]}},
		{"properties": {"a": {"type": "integer"}}, "additionalProperties": false}, {"additionalProperties": {"const": 1}},
		{"patternProperties": {"^b": {}}, "additionalProperties": false}, {"propertyNames": {"pattern": "^[a-z]$"}},
		{"allOf": [{"minimum": 1}, {"maximum": 2}]}, {"if": {"type": "integer"}, "then": {"const": 2}, "else": {"type": "string"}},
		{"if": {"not": {"type": "string"}}, "then": false}, {"if": {"maximum": 2}, "else": false}]`).Root.Items {
		whole, v, passed := mustCompile(newCompiler(), schema), &validator{source: schema}, 0
		for _, value := range values.Items {
			if v.passes(schema, value.generic()) {
				passed++
				assert.NoError(t, whole.Validate(value.generic()), "%s passes %s", schema.appendJSON(nil), value.appendJSON(nil))
			}
		}
		text := string(schema.appendJSON(nil))
		if !strings.Contains(text, `"not"`) && !strings.Contains(text, "[1]") && !strings.Contains(text, "patternProperties") {
			assert.Positive(t, passed, text)
		}
	}
}

func TestScreenAgreesWithTheLibraryOnDamagedContent(t *testing.T) {
	extremes := strings.Fields(`0 1 1.0 0.5 7 -1 10001 null true "" "all" "Å" [] [1] ["a","a"] {} {"x":1} {"byStep":[1,2,3]}`)
	schemas, rng, verdicts := printedSchemas(t), rand.New(rand.NewPCG(1, 2)), map[bool]int{}
	for _, doc := range samples(t) {
		for range 12 {
			target := doc.Root
			// Going down at random picks a rule as often as a city.
			for below := children(target); len(below) > 0 && (target == doc.Root || rng.IntN(5) > 0); below = children(target) {
				target = below[rng.IntN(len(below))]
			}
			damaged, err := doc.Set(target.Pointer(), json.RawMessage(extremes[rng.IntN(len(extremes))]))
			if rng.IntN(4) == 0 {
				damaged, err = doc.Remove(target.Pointer())
			}
			require.NoError(t, err)
			verdicts[requireAgreement(t, schemas[doc.Kind()], doc.Kind(), damaged.Root)]++
		}
	}
	assert.Greater(t, min(verdicts[true], verdicts[false]), 50)
}

func FuzzScreen(f *testing.F) {
	schemas := printedSchemas(f)
	for _, doc := range samples(f) {
		f.Add(doc.Kind(), doc.Text())
	}
	f.Fuzz(func(t *testing.T, kind, text string) {
		if doc, _ := Parse("fuzz.json", []byte(text)); doc != nil && schemas[kind] != nil {
			requireAgreement(t, schemas[kind], kind, doc.Root)
		}
	})
}
