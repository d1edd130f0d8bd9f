package fix_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/check/fix"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

const sound = `{
	"kind": "map", "version": 1, "id": "mine", "extends": "germany",
	// Köln stays as it is: “quoted”, 'single', # and all.
	"cities": [{"id": "paris-1", "name": "Paris 😀", "region": "green"}, {"id": "lutetia", "name": "Old Town", "region": "green"}],
	"connections": [
		{"from": "paris-1", "to": "erfurt", "cost": 12}, // by rail
		{"from": "lutetia", "to": "paris-1", "cost": 0},
		{"from": "lutetia", "to": "bremen", "cost": 7}
	],
	"rules": {
		"limits": {"money": 60, "mustSupply": true},
		"zone": {"contiguous": "perIsland"},
		"prices": {"tax": {"of": "fuel", "fuel": "garbage", "add": -1}}
	}
}
`

func slipped(t *testing.T, pairs ...string) string {
	t.Helper()
	text := sound
	for i := 0; i < len(pairs); i += 2 {
		require.Contains(t, text, pairs[i])
		text = strings.ReplaceAll(text, pairs[i], pairs[i+1])
	}
	return text
}

var slips = map[string][]string{
	"city":              {`"erfurt"`, `"erfrut"`},
	"city by its name":  {`"from": "lutetia"`, `"from": "Old Town"`},
	"stray space":       {`"bremen"`, `"bremen "`},
	"key":               {`"money"`, `"mony"`},
	"key in capitals":   {`"connections"`, `"Connections"`},
	"kind":              {`"map"`, `"Map"`},
	"built-in map":      {`"germany"`, `"germny"`},
	"word":              {`"perIsland"`, `"per-island"`},
	"fuel":              {`"garbage"`, `"garbge"`},
	"quoted number":     {`"cost": 12`, `"cost": "12"`},
	"comma":             {`12}, //`, `12} //`},
	"colon":             {`"zone": {`, `"zone" {`},
	"curly quotes":      {`"Paris 😀"`, `“Paris 😀”`},
	"single quotes":     {`"tax"`, `'tax'`},
	"bare key":          {`"limits"`, `limits`},
	"capital literal":   {`true`, `True`},
	"dash":              {`-1}`, `−1}`},
	"no-break space":    {`"rules": {`, "\"rules\":\u00a0{"},
	"hash comment":      {`// by rail`, `# by rail`},
	"repeat":            {`"cost": 0},`, "\"cost\": 0},\n\t\t{\"from\": \"paris-1\", \"to\": \"lutetia\", \"cost\": 0},"},
	"repeat at the end": {`"cost": 7}`, "\"cost\": 7},\n\t\t{\"from\": \"bremen\", \"to\": \"lutetia\", \"cost\": 7}"},
}

func TestACertainSlipIsMendedAndNothingElseChanges(t *testing.T) {
	for name, pairs := range slips {
		mended, fixed := fix.All(t.Context(), "mine.json", []byte(slipped(t, pairs...)), validate.Options{})
		assert.Equal(t, sound, string(mended), name)
		assert.NotEmpty(t, fixed, name)
	}
}

func TestSlipsThatHideEachOtherAreMendedInAnyEncoding(t *testing.T) {
	var pairs []string
	for _, name := range []string{"city", "key", "comma", "curly quotes", "fuel", "built-in map", "bare key"} {
		pairs = append(pairs, slips[name]...)
	}
	for _, mark := range []string{"", "\xef\xbb\xbf", "\xff\xfe{\x00"} {
		for _, newline := range []string{"\n", "\r\n", "\r"} {
			stored := func(text string) []byte {
				return schema.EncodeText(strings.ReplaceAll(text, "\n", newline), []byte(mark))
			}
			mended, fixed := fix.All(t.Context(), "mine.json", stored(slipped(t, pairs...)), validate.Options{})
			assert.Equal(t, stored(sound), mended, "%q %q", mark, newline)
			assert.Len(t, fixed, len(pairs)/2)
		}
	}
}

func TestADoubtfulSlipIsLeft(t *testing.T) {
	for name, pairs := range map[string][]string{
		"another of a series":      {`"to": "paris-1"`, `"to": "paris-2"`},
		"used twice":               {`"from": "lutetia"`, `"from": "lutetie"`},
		"near two cities":          {`"bremen"`, `"frankfurt-x"`},
		"near nothing":             {`"bremen"`, `"atlantis"`},
		"the right key is there":   {`"money": 60`, `"money": 60, "mony": 70`},
		"two slips for one key":    {`"money": 60`, `"monei": 60, "mony": 70`},
		"a point in a number":      {`"cost": 12`, `"cost": "1.200"`},
		"a space in a number":      {`"cost": 12`, `"cost": 1 200`},
		"another cost":             {`"cost": 7}`, `"cost": 7}, {"from": "bremen", "to": "lutetia", "cost": 8}`},
		"still no JSON afterwards": {`12}, //`, `12} //`, "\t}\n}", "\t}"},
	} {
		text := slipped(t, pairs...)
		_, diags := validate.Bytes(t.Context(), "mine.json", []byte(text), validate.Options{})
		require.True(t, schema.HasErrors(diags), name)
		mended, fixed := fix.All(t.Context(), "mine.json", []byte(text), validate.Options{})
		assert.Equal(t, text, string(mended), name)
		assert.Empty(t, fixed, name)
	}
}

func FuzzFixesReachAnEnd(f *testing.F) {
	f.Add(`{kind: 'level', "version": "1" "id": “a”, "grid": ["P.B"], "budgt": 2}`)
	f.Add(sound)
	f.Fuzz(func(t *testing.T, text string) {
		o := validate.Options{}
		o.Loader.Read = func(string) ([]byte, error) { return nil, assert.AnError }
		mended, _ := fix.All(t.Context(), "a.json", []byte(text), o)
		_, again := fix.All(t.Context(), "a.json", mended, o)
		assert.Empty(t, again)
	})
}
