package importer

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/schema"
)

func TestFindings(t *testing.T) {
	const three = "Ash,Birch,3\nAsh,Cedar,4\nBirch,Cedar,5\n"
	for _, c := range []struct {
		name, file, text string
		// want is "line:column severity rule", and mentions is in the message or hint.
		want, mentions string
	}{
		{"word for a cost", "a.csv", "from,to,cost\nAsh,Birch,n/a\n", "2:11 error import-row", `"n/a"`},
		{"no cost", "a.csv", three + "Ash,Elm,\n", "4:5 error import-row", "no cost"},
		{"bad first row", "a.csv", "Ash,Elm,x\n" + three, "1:1 error import-row", "not like"},
		{"missing end", "a.csv", "from,to,cost\nAsh,,3\n" + three, "2:1 error import-row", "lacks a city"},
		{"lone name", "a.csv", three + "Elm\nAsh,Fir,2\n", "4:1 error import-row", "lacks a city"},
		{"decimal comma unquoted", "a.csv", "from,to,cost\nAsh,Birch,1,5\n", "2:13 error import-row", "4 cells"},
		{"thousands", "a.csv", "from;to;cost\nAsh;Birch;1.000\n", "2:11 error import-ambiguous", "--decimal"},
		{"huge", "a.csv", three + "Ash,Elm,1e99\n", "4:9 error import-row", "too large"},
		{"broken formula", "a.csv", three + "#REF!,Elm,1\n", "4:1 error import-row", "spreadsheet"},
		{"escape code", "a.csv", three + "\x1b[1mAsh,Elm,1\n", "4:1 error import-row", "control"},
		{"stray quote", "a.csv", "Ash,\"Elm,1\n" + three, "1:5 error import-syntax", "quote"},
		{"two costs", "a.csv", three + "Cedar,Ash,9\n", "4:11 warning import-conflict", "4 and 9"},
		{"repeat", "a.csv", three + "Ash,Cedar,4\n", "4:11 note import-repeat", "twice"},
		{"fraction", "a.csv", three + "Ash,Elm,0.1\n", "4:9 warning import-value", "free"},
		{"loop", "a.csv", three + "Ash,ash,1\n", "4:5 warning import-value", "itself"},
		{"slip", "a.csv", three + "Brich,Elm,1\nAsh,Elm,2\n", "4:1 warning import-near-name", `did you mean "Birch"`},
		{"accent", "a.csv", "Köln,Ash,1\nKoln,Ash,2\n", "2:1 warning import-near-name", `"Köln"`},
		{"title like a row", "a.txt", "Small board 2004\n" + strings.ReplaceAll(three, ",", " "), "1:1 warning import-apart", "--skip"},
		{"ambiguous spaces", "a.txt", "Ash Birch 1\nNew York Santa Fe 3\n", "2:1 error import-row", "ambiguous"},
		{"guessed spaces", "a.txt", "Ash Birch 1\nBirch Santa Fe 3\n", "2:1 note import-guess", `"Santa Fe"`},
		{"token missing", "a.txt", "edges\nA\nB\n1\nA\nC\n2\nB\nC\n3\nC\nD\n4\nD\n5\nA\nE\n6\n", "14:1 error import-ambiguous", "groups of 3"},
		{"unlisted", "a.json", "{\"cities\": [\"Ash\", \"Birch\"],\n\"links\": [[\"Ash\", \"Brich\", 3]]}", "2:19 warning import-unlisted", `did you mean "Birch"`},
		{"one way", "a.txt", "Ash: Birch 3, Cedar 4\nBirch: Ash 3\nCedar: Birch 5, Ash 4\n", "3:8 warning import-one-way", `"Cedar" to "Birch"`},
		{"key twice", "a.json", "{\"A\": {\"B\": 1},\n\"B\": {\"A\": 1},\n\"A\": {\"B\": 1}}", "3:1 warning import-repeat", "twice"},
		{"field twice", "a.json", `[{"from": "A", "to": "B", "cost": 1, "cost": 2}]`, "1:46 error import-row", "twice"},
		{"odd entry", "a.json", "{\"links\": [{\"from\": \"A\", \"to\": \"B\", \"cost\": 1},\n{\"from\": \"A\", \"cost\": 2}]}", "2:1 error import-row", "lacks a city"},
		{"stranger", "a.json", `{"links": [{"from": "A", "to": "B", "cost": 1}, {"x": 2}]}`, "1:49 error import-row", "not like"},
		{"column missing", "a.csv", "to,cost\nAsh,1\nElm,2\n", "1:1 error import-layout", `no column for "from"`},
		{"header only", "a.csv", "from,to,cost\n", "1:1 warning import-skipped", "no rows"},
		{"zeros and a gap", "a.csv", ",A,B,C,D\nA,0,0,,4\nB,0,0,0,0\nC,0,0,0,6\nD,4,0,6,0\n", "2:5 warning import-guess", "no connection"},
		{"null cost", "a.json", `{"links": [{"from": "A", "to": "B", "cost": null}]}`, "1:32 error import-row", "no cost"},
		{"unread list", "a.json", `{"links": [["A", "B", 1]], "ferries": [1, 2, 3, 4, 5]}`, "1:28 warning import-skipped", "ferries"},
		{"city moved", "a.csv", "name,x,y\nAsh,1,2\nAsh,3,4\n", "3:1 warning import-conflict", "position"},
		{"half a position", "a.csv", "name,x,y\nAsh,1,2\nElm,3,\n", "3:5 error import-row", "half"},
		{"shared name", "a.json", `{"cities": [{"id": 1, "name": "A"}, {"id": 2, "name": "A"}, {"id": 3, "name": "B"}], "links": [["A", "B", 1]]}`, "1:97 error import-row", "use the id"},
		{"index base", "a.json", `{"cities": ["A", "B", "C"], "links": [[1, 2, 5]]}`, "1:40 error import-ambiguous", "--first-index"},
		{"index past the end", "a.json", `{"cities": ["A", "B"], "links": [[0, 7, 5]]}`, "1:38 error import-row", "no number 7"},
		{"zeros", "a.csv", ",A,B,C\nA,0,0,4\nB,0,0,5\nC,4,5,0\n", "2:5 error import-ambiguous", "--zero"},
		{"many zeros", "a.csv", ",A,B,C,D\nA,0,0,0,4\nB,0,0,0,5\nC,0,0,0,6\nD,4,5,6,0\n", "2:5 warning import-guess", "no connection"},
		{"lopsided matrix", "a.csv", ",A,B,C\nA,,3,4\nB,3,,5\nC,4,6,\n", "4:5 warning import-conflict", "5 and 6"},
		{"json syntax", "a.json", "{\"A\": {\"B\": 1\n\"C\": 2}}", "2:1 error import-syntax", `expected ","`},
		{"toml syntax", "a.toml", "a = 1\nb = = 2\n", "2:5 error import-syntax", "TOML"},
		{"yaml syntax", "a.yaml", "a: 1\nb: \"x\n", "2:1 error import-syntax", "YAML"},
		{"xml syntax", "a.xml", "<a>\n<b></a>", "2:8 error import-syntax", "XML"},
		{"dot syntax", "a.dot", "graph {\na -- \n}", "3:1 error import-syntax", "a name"},
		{"other JSON", "package.json", `{"name": "x", "version": "1", "scripts": {"test": "y"}}`, "1:1 error import-layout", "layouts understood"},
		{"prose", "a.txt", "Ideas for the next board\n", "1:1 error import-layout", "layouts understood"},
		{"empty", "a.csv", "\n", "1:1 error import-layout", "empty"},
		{"picture", "a.png", "\x89PNG", "1:1 error import-layout", "studio"},
		{"newer", "a.json", `{"kind": "map", "version": 2}`, "1:28 error newer-version", "upgrade"},
		{"unknown cell", "a.txt", "P..B\n.?..\n", "2:2 error unknown-cell", "--legend"},
		{"ragged", "a.txt", "P..B\n...\n....\n", "2:1 error ragged-row", "3 cells"},
		{"two grids", "a.txt", "P..B\n\nB..P\n", "3:1 error import-ambiguous", "--only"},
		{"odd fuel", "a.csv", "number,fuel,input,output\n3,peat,1,1\n", "2:3 warning import-value", "peat"},
		{"plant twice", "a.csv", "number,fuel,input,output\n3,oil,1,1\n3,coal,1,1\n", "3:1 warning import-repeat", "plant 3"},
	} {
		t.Run(c.name, func(t *testing.T) {
			result := importText(Options{}, c.file, c.text)
			i := slices.IndexFunc(result.Diagnostics, func(d schema.Diagnostic) bool {
				return fmt.Sprintf("%d:%d %s %s", d.Line, d.Column, d.Severity, d.Rule) == c.want
			})
			require.GreaterOrEqual(t, i, 0, "%v", result.Diagnostics)
			d := result.Diagnostics[i]
			assert.Contains(t, d.Message+" "+d.Hint, c.mentions)
			assert.Equal(t, c.file, d.File)
			assert.NotEmpty(t, d.Hint)
			assert.Equal(t, d.Severity == schema.Error || c.name == "header only", result.Document == nil, "%v", result.Diagnostics)
		})
	}
}

func TestOptionsSettleWhatIsOpen(t *testing.T) {
	const zeros = ",A,B,C\nA,0,0,4\nB,0,0,5\nC,4,5,0\n"
	for _, c := range []struct {
		opts       Options
		text, want string
	}{
		{Options{Zero: "free"}, zeros, "a b 0, a c 4, b c 5"},
		{Options{Zero: "none"}, zeros, "a c 4, b c 5"},
		{Options{}, ",A,B,C\nA,0,999,4\nB,999,0,0\nC,4,0,0\n", "a c 4, b c 0"},
		{Options{Decimal: "comma"}, "A;B;1.000\nA;C;2,000", "a b 1000, a c 2"},
		{Options{Decimal: "point"}, "A;B;1.000\nA;C;2,000", "a b 1, a c 2000"},
		{Options{Columns: []string{"cost", "-", "from", "to"}}, "w,x,y,z\n1,2,3,4\n5,6,3,7", "3 4 1, 3 7 5"},
		{Options{Fields: map[string]string{"cost": "Winter"}}, "from,to,cost,winter\nA,B,1,2", "a b 2"},
		{Options{Separator: "~"}, "A, East~B~1", "a-east b 1"},
		{Options{Skip: 1}, "Small board 2004\nA B 1", "a b 1"},
		{Options{Cost: new(0)}, "from,to\nA,B", "a b 0"},
		{Options{KeepGoing: true}, "from,to,cost\nA,B,1\nA,C,?", "a b 1"},
		{Options{FirstIndex: "1"}, `{"cities": ["A", "B", "C"], "links": [[1, 2, 5]]}`, "a b 5"},
		{Options{Format: "yaml"}, "A:\n  B: 1\nB:\n  C: 2", "a b 1, b c 2"},
		{Options{Encoding: "cp1250"}, "\xa3\xf3d\x9f,B,1", "b lodz 1"},
		{Options{}, "K\xf6ln,B,1\nK\xd6LN,C,2", "b koln 1, c koln 2"},
		{Options{}, "Köln,B,1\nKo\u0308ln\u00a0,C,\uff12", "b koln 1, c koln 2"},
		{Options{}, `{"A": {"B": 1, "X": 2, "Y": 3}, "X": {"A": 2, "Y": 4}, "Y": {"X": 4, "A": 3}, "B": {"A": 1}}`, "a b 1, a x 2, a y 3, x y 4"},
		{Options{}, `{"new_york-boston": 3, "santa_fe-las_vegas": 4, "a-b": 1}`, "a b 1, boston new_york 3, las_vegas santa_fe 4"},
		{Options{}, `{"ulm-frankfurt-m": 3, "ulm-kiel": 4, "kiel-frankfurt-m": 1}`, "frankfurt-m kiel 1, frankfurt-m ulm 3, kiel ulm 4"},
	} {
		require.NoError(t, c.opts.Check())
		assert.Equal(t, c.want, linksOf(parsed(t, importText(c.opts, "a.txt", c.text))), c.text)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for _, o := range []Options{
		{ID: "My Map"}, {Encoding: "klingon"}, {Separator: `"`}, {Columns: []string{"prize"}},
		{Fields: map[string]string{"prize": "x"}}, {Legend: map[string]string{"x": "lava"}},
	} {
		assert.Error(t, o.Check(), "%+v", o)
	}
}

func TestNearNamesStayApartAndBothCostsAreKept(t *testing.T) {
	root := parsed(t, importText(Options{}, "a.csv", "Köln,Ash,1\nKoln,Ash,2\nAsh,Koln,3\n"))
	assert.Equal(t, "ash koln 1, ash koln-2 2, ash koln-2 3", linksOf(root))
}

func TestADraftSaysWhatItNeeds(t *testing.T) {
	result := importText(Options{}, "North Sea_links.csv", "A,B,1\n", "cities.csv", "name,region\nA,west\nB,\n")
	assert.Equal(t, []string{`a region for "B"`, "positions"}, result.Needs)
	assert.Equal(t, "north-sea", parsed(t, result).Get("id").Str())
	assert.Contains(t, parsed(t, result).Get("description").Str(), "positions")
}

func TestARefusalDoesNotSpeakOfADraft(t *testing.T) {
	for _, text := range []string{"from,to,cost\nA,B,1\nA,C,x\n", "P..B\n.?..\n"} {
		assert.Len(t, importText(Options{}, "a.txt", text).Diagnostics, 1, text)
	}
}

func TestLatitudesPutNorthAtTheTop(t *testing.T) {
	root := parsed(t, importText(Options{}, "a.csv", "city,lat,lon\nNorth,61,10\nSouth,59,12\n"))
	assert.Equal(t, "north 0 0, south 111.2 222.4", citiesOf(root))
}

func TestAGridwrightFileKeepsItsComments(t *testing.T) {
	result := importText(Options{ID: "b"}, "a.json", `{"kind": "level", "version": 1, /* mine */ "id": "a", "grid": ["P.B"]}`)
	assert.Equal(t, "b", parsed(t, result).Get("id").Str())
	assert.Contains(t, string(result.Document), "/* mine */")
}

func TestDecks(t *testing.T) {
	const want = `[{"number":3,"back":"plug","fuel":"oil","input":2,"output":1},` +
		`{"number":21,"back":"socket","fuel":["coal","oil"],"input":2,"output":4},{"number":22,"back":"socket","output":2,"tags":["ecological"]},` +
		`{"number":23,"back":"socket","fuel":"uranium","input":1,"output":3}]`
	for name, text := range map[string]string{
		"header.csv": "No.;Type;Resources;Cities powered\n21;Hybrid;2;4\n3;Oil;2;1\n22;;;2\n23;Nuclear;1;3\n;Step 3;;\n",
		"bare.txt":   "3 oil 2 1\n21 coal/oil 2 4\n22 wind 0 2\n23 uranium 1 3\n",
		"turned.csv": "3,1,2,oil\n21,4,2,coal oil\n22,2,0,eco\n23,3,1,uranium\n",
		"pairs.txt": "bid=3, type=Oil, needs=2, powers=1\nbid=21, type=Hybrid, needs=2, powers=4\nbid=22, type=Eco, needs=0, powers=2\n" +
			"bid=23, type=Uranium, needs=1, powers=3\nbid=-1, type=Step 3, needs=-1, powers=-1",
		"list.json": `[{"cost": 3, "resources": ["oil"], "amount": 2, "cities": 1}, {"cost": 21, "resources": ["coal", "oil"], "amount": 2, "cities": 4},
			{"cost": 22, "resources": [], "cities": 2}, {"cost": 23, "resources": ["uranium"], "amount": 1, "cities": 3}]`,
		"keyed.json": `{"plants": {"3": {"fuel": "oil", "input": 2, "output": 1}, "21": {"fuel": "coal or oil", "input": 2, "output": 4},
			"22": {"output": 2}, "23": {"fuel": "uranium", "input": 1, "output": 3}}}`,
		"deck.xml": `<cards><card cost="3" type="oil" input="2" power="1"/><card cost="21" type="hybrid" input="2" power="4"/>
			<card cost="22" type="green" power="2"/><card cost="23" type="uranium" input="1" power="3"/></cards>`,
	} {
		t.Run(name, func(t *testing.T) {
			root := parsed(t, importText(Options{}, name, text))
			got, err := root.Find("/rules/decks/base/plants").MarshalJSON()
			require.NoError(t, err)
			assert.Equal(t, want, string(got))
			assert.Empty(t, root.Document().Check())
		})
	}
}

func TestOnlyPicksADeck(t *testing.T) {
	const table = "deck,number,fuel,input,output\nold,3,oil,2,1\nnew,4,coal,1,1\n"
	both := parsed(t, importText(Options{}, "a.csv", table)).Find("/rules/decks")
	assert.Equal(t, "3", both.Find("/base/plants/0/number").Text)
	assert.NotNil(t, both.Find("/new/use"))
	one := parsed(t, importText(Options{Only: "New"}, "a.csv", table)).Find("/rules/decks")
	assert.Len(t, one.Members, 1)
	assert.Equal(t, "4", one.Find("/base/plants/0/number").Text)
	assert.Nil(t, importText(Options{Only: "other"}, "a.csv", table).Document)
}
