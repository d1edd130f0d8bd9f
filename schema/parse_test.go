package schema

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func parse(t testing.TB, source string) *Document {
	t.Helper()
	doc, diags := Parse("a.json", []byte(source))
	require.Empty(t, diags)
	return doc
}

func TestSyntaxFaults(t *testing.T) {
	for _, c := range []struct{ source, place, says string }{
		{"", "1:1", "empty"},
		{"// only\n", "1:1", "only comments"},
		{"{\"a\": 1 // one\n \"b\": 2}", "1:7", "comma is missing"},
		{"[\n {\"a\": 1}\n {\"a\": 2}\n]", "2:9", "comma is missing"},
		{`{"a" 1}`, "1:4", "colon is missing"},
		{`{"é": “b”}`, "1:7", "curly"},
		{`{"a": "b”, "c": 1}`, "1:9", "curly"},
		{`{"a": "b, "c": 1}`, "1:11", "not closed"},
		{"{\"a\": \"b,\n\"c\": 1}", "1:7", "no closing quotation mark"},
		{`{"a": "b`, "1:7", "no closing quotation mark"},
		{`{"a": "C:\dir"}`, "1:10", "backslash"},
		{"{\"a\": \"b\tc\"}", "1:9", "tab"},
		{`{'a': 1}`, "1:2", "single quotes"},
		{"```json\n{}\n```\n", "1:1", "Markdown"},
		{"{}\n```\n", "2:1", "Markdown"},
		{`{a: 1}`, "1:2", "not in double quotes"},
		{`{"a": True}`, "1:7", "lower case"},
		{`{"a": 012}`, "1:7", "not a JSON number"},
		{`{"a": 1,5}`, "1:9", "decimals"},
		{`{"a": −1}`, "1:7", "dash"},
		{"{\u00a0\"a\": 1}", "1:2", "U+00A0"},
		{"{\n# note\n}", "2:1", "comment"},
		{"{\n<<<<<<< HEAD\n}", "2:1", "merge conflict"},
		{`{"a": 1,, "b": 2}`, "1:9", "value is missing"},
		{`{"a": }`, "1:7", "value is missing"},
		{`[{"a": }]`, "1:8", "value is missing"},
		{`{"a": {"b": }, "c": 1}`, "1:13", "value is missing"},
		{"{\"a\": [1,\n2}", "2:2", "does not match the [ on line 1"},
		{"{\n\"a\": [1, 2", "2:6", "ends before this ["},
		{`["a": 1]`, "1:5", "colon cannot"},
		{`{"a": 1}}`, "1:9", "has ended"},
		{`{"a": 1} /* open`, "1:10", "comment is not closed"},
		{"from,to,cost\n", "1:1", "not JSON"},
		{"{\r\"a\": 1\r\"b\": 2}", "2:6", "comma is missing"},
		{"{\r\n\"a\": 1\r\n\"b\": 2}", "2:6", "comma is missing"},
	} {
		doc, diags := Parse("a.json", []byte(c.source))
		assert.Nil(t, doc, c.source)
		if assert.Len(t, diags, 1, c.source) {
			assert.Equal(t, "a.json:"+c.place, diags[0].Position.String(), c.source)
			assert.Contains(t, diags[0].Message+" "+diags[0].Hint, c.says, c.source)
		}
	}
}

func TestLimits(t *testing.T) {
	for name, source := range map[string]string{
		"size":     strings.Repeat(" ", MaxFileSize+1),
		"depth":    strings.Repeat("[", 1_000_000),
		"values":   "[" + strings.Repeat("0,", MaxValues+1) + "0]",
		"keys":     "[{" + strings.Repeat(`"k": {"a": 0},`, MaxKeys+1) + "}]",
		"exponent": `[1e9999999]`,
		"tiny":     `[1e-9999999]`,
		"digits":   "[" + strings.Repeat("9", 400) + "]",
	} {
		doc, diags := Parse("a.json", []byte(source))
		assert.Nil(t, doc, name)
		require.Len(t, diags, 1, name)
		assert.Equal(t, "limit", diags[0].Rule, name)
	}
	brackets := strings.Repeat("[", 2*MaxDepth)
	assert.Equal(t, brackets, parse(t, `["`+brackets+`" /* `+brackets+` */]`).Root.At(0).Str())
}

func TestBlankLinesTakeLittleMemory(t *testing.T) {
	for _, lineEnd := range []string{"\n", "\r", "\r\n"} {
		data := []byte(strings.Repeat(lineEnd, 1<<18))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		Parse("a.json", data)
		runtime.ReadMemStats(&after)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(16*len(data)), "%q", lineEnd)
	}
}

func TestEncodingsReadAlikeAndAreKept(t *testing.T) {
	const source = "{\"name\": \"Köln\", \"n\": 1}\r\n// end"
	for name, enc := range map[string]textEncoding{
		"utf-8":          {},
		"utf-8 marked":   {"\xef\xbb\xbf", nil},
		"utf-16le":       {"\xff\xfe", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
		"utf-16be":       {"\xfe\xff", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
		"utf-16le, bare": {"", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
		"utf-16be, bare": {"", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
		"utf-32le":       {"\xff\xfe\x00\x00", utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
		"windows-1252":   {"", charmap.Windows1252},
	} {
		doc, diags := Parse("a.json", enc.encode(source))
		require.NotNil(t, doc, name)
		assert.Equal(t, name == "windows-1252", len(diags) == 1 && diags[0].Severity == Note, name)
		assert.Equal(t, "Köln", doc.Root.Get("name").Str(), name)
		assert.Equal(t, "a.json:1:23", doc.Root.Get("n").Position().String(), name)

		assert.Equal(t, enc.encode("ü"), EncodeText("ü", doc.Bytes()), name)

		edited, err := doc.Set("/n", 2)
		require.NoError(t, err)
		assert.Equal(t, enc.encode(strings.Replace(source, "1", "2", 1)), edited.Bytes(), name)
	}
}

func TestDamagedTextIsRefused(t *testing.T) {
	for source, place := range map[string]string{
		"[\"ü\",\n \"\xfc\"]":        "a.json:2:3", // UTF-8 and Windows-1252 in one file
		"\xff\xfe[\x00\x00\xd8]\x00": "a.json:1:2", // half a surrogate pair
	} {
		doc, diags := Parse("a.json", []byte(source))
		assert.Nil(t, doc)
		require.Len(t, diags, 1)
		assert.Equal(t, "encoding", diags[0].Rule)
		assert.Equal(t, place, diags[0].Position.String())
	}
}

func TestDuplicateKeyShowsBothPlaces(t *testing.T) {
	doc, diags := Parse("a.json", []byte("{\"cost\": 1,\n \"cost\": 2}"))
	require.Len(t, diags, 1)
	assert.Equal(t, 2, diags[0].Line)
	assert.Equal(t, 1, diags[0].Related[0].Line)
	assert.Len(t, doc.Root.Members, 1)
}

func TestNodes(t *testing.T) {
	root := parse(t, "{\"a/b\": [7.0, 1.5, true],\n \"s\": \"Ko\u0308ln\", \"row\": \"é.P\",\n \"big\": [\n1]}").Root
	n, whole := root.Find("/a~1b/0").Int()
	assert.True(t, whole)
	assert.Equal(t, 7, n)
	_, whole = root.Find("/a~1b/1").Int()
	assert.False(t, whole)
	assert.Equal(t, "/a~1b/2", root.Get("a/b").At(2).Pointer())
	assert.Equal(t, "Köln", root.Get("s").Str())
	assert.Nil(t, root.Get("none").At(3).Find("/x"))
	assert.Equal(t, "a.json:2:26", root.Get("row").CharPosition(2).String())
	assert.Equal(t, root.Get("s").Position(), root.Get("s").CharPosition(3))
	assert.Equal(t, "a.json:3:2", root.Get("big").Position().String())

	var list struct{ Big []int }
	require.NoError(t, parse(t, `{"big": [1e2, 3.0]}`).Root.Decode(&list))
	assert.Equal(t, []int{100, 3}, list.Big)
}

func TestNearest(t *testing.T) {
	cities := []string{"essen", "erfurt", "koln", "kiel", "frankfurt-main"}
	for typed, want := range map[string]string{
		"erfrut": "erfurt", "Köln": "koln", "essen ": "essen", "Frankfurt (Main)": "frankfurt-main", "kile": "kiel",
		"berlin": "", "": "", "x": "",
	} {
		got, _ := Nearest(typed, cities)
		assert.Equal(t, want, got, typed)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		tinyMap, commented, `{"a": "b”, "c": 1}`, "[1,\r2 // x", "\xff\xfe{\x00}\x00", `{"a": "\u12"}`, `[[],{},/**/]`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, diags := Parse("a.json", data)
		if doc == nil {
			require.True(t, HasErrors(diags))
		} else {
			require.Equal(t, data, doc.Bytes())
			requireStableFormat(t, doc)
			diags = append(diags, doc.Check()...)
		}
		for _, d := range diags {
			require.True(t, d.Line > 0 && d.Column > 0 && d.Hint != "", d)
		}
	})
}
