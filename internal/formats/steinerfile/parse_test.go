package steinerfile_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gridwright/gridwright/internal/files/foreign"
	"github.com/gridwright/gridwright/internal/formats/steinerfile"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/solver"
)

const pace = `SECTION Graph
Nodes 5
Edges 5
E 1 4 2
E 2 4 3
E 3 4 4
E 1 2 6
E 2 3 6
END

SECTION Terminals
Terminals 3
T 1
T 2
T 3
END

EOF
`

func edited(oldNew ...string) string { return strings.NewReplacer(oldNew...).Replace(pace) }

func cutAt(mark string) string {
	before, _, _ := strings.Cut(pace, mark)
	return before
}

func solve(ctx context.Context, source string) (steinerfile.Answer, error) {
	problem, err := foreign.Steiner(ctx, "-", strings.NewReader(source))
	if err != nil {
		return steinerfile.Answer{}, err
	}
	return problem.Solve(ctx, solver.Options{})
}

func variants(tb testing.TB) map[string]string {
	tb.Helper()
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(pace))
	require.NoError(tb, errors.Join(err, w.Close()))
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(pace)
	require.NoError(tb, err)
	return map[string]string{
		"plain":      pace,
		"lower case": strings.ToLower(pace),
		"windows":    "\ufeff" + edited("\n", "\r\n"),
		"old mac":    edited("\n", "\r"),
		"spacing":    edited(" ", " \t\u00a0", "\n", " \n\n  "),
		"comments":   "c made by hand\n" + edited("E 1 4 2", "# a note\nE 1 4 2 % another"),
		"no counts":  edited("Edges 5\n", "", "Terminals 3\n", "", "\n\nEOF\n", ""),
		"root":       edited("Terminals 3\nT 1", "Terminals 2\nRoot 1"),
		"spelling":   edited("E 1 4 2", "E 1 04 2.000", "E 2 4 3", "E 2 4 0.3e+01", "E 1 2 6", "E 1 2 6E1"),
		"after EOF":  pace + "anything",
		"gzip":       packed.String(),
		"UTF-16":     wide,
		"SteinLib": "33D32945 STP File, STP Format Version 1.0\nSECTION Comment\nName \"M\xfcller\"\nEND\n" +
			edited("EOF", "SECTION Coordinates\nDD 1 0 0\nEND\nEOF"),
		"PACE track 2": edited("EOF", "SECTION Tree Decomposition\ns td 1 5 5\nb 1 1 2 3 4 5 1 2 3 4 5\n1 2\nEND\nEOF"),
	}
}

func TestVariantsReadAlike(t *testing.T) {
	for name, source := range variants(t) {
		answer, err := solve(t.Context(), source)
		require.NoError(t, err, name)
		assert.Equal(t, steinerfile.Answer{Cost: "9", Lower: "9", Proven: true, Edges: [][2]int{{1, 4}, {2, 4}, {3, 4}}}, answer, name)
	}
}

func TestCostsAreExact(t *testing.T) {
	for want, source := range map[json.Number]string{
		"7.125": edited("E 1 4 2", "E 1 4 .125"),
		"0.03":  edited(" 2\nE 2 4 3\nE 3 4 4", " 0.005\nE 2 4 2.5e-2\nE 3 4 0.0"),
		"10":    edited("E 1 4 2", "E 1 4 2.5", "E 2 4 3", "E 2 4 3.5"),
		"13.5":  edited("EOF", "SECTION NodeWeights\nNW 1.5\nNW 0\nNW 0\nNW 10\nNW 0\nEND"),
		"0":     edited("Terminals 3\nT 1\nT 2\nT 3", "Terminals 0"),
	} {
		answer, err := solve(t.Context(), source)
		require.NoError(t, err)
		assert.Equal(t, want, answer.Cost)
	}
}

func TestFaults(t *testing.T) {
	for want, source := range map[string]string{
		`-:1:1 the file has no graph`:                              "",
		`-:1:1 "{" stands outside any section`:                     "{\n}",
		`-:4:5 "6" is not a node`:                                  edited("E 1 4 2", "E 1 6 2"),
		`-:13:3 "0" is not a node`:                                 edited("T 1", "T 0"),
		`-:4:7 "-2" is not a cost`:                                 edited("E 1 4 2", "E 1 4 -2"),
		`-:4:7 "2,5" is not a cost`:                                edited("E 1 4 2", "E 1 4 2,5"),
		`-:4:7 "1e-10" is not a cost`:                              edited("E 1 4 2", "E 1 4 1e-10"),
		`-:4:7 "1e30" is not a cost`:                               edited("E 1 4 2", "E 1 4 1e30"),
		`-:4:6 the line has 2 values after "E", not 3`:             edited("E 1 4 2", "E 1 4"),
		`-:4:9 the line has 4 values after "E", not 3`:             edited("E 1 4 2", "E 1 4 2 7"),
		`-:4:1 "A" belongs to another kind of problem`:             edited("E 1 4 2", "A 1 4 2"),
		`-:3:1 an edge without a cost, among terminals`:            "SECTION Graph\nNodes 2\nE 1 2\nEND\nSECTION Terminals\nT 1 -2.5\nEND\n",
		`-:13:1 "TP" belongs to another kind of problem`:           edited("T 1", "TP 1 5"),
		`-:18:9 "MaximumDegrees" belongs to another kind`:          edited("EOF", "SECTION MaximumDegrees"),
		`-:19:1 "NW" stands in a section that is not read`:         edited("EOF", "SECTION Node Weights\nNW 1\nNW 2\nEND"),
		`-:19:1 "T" stands in a section that is not read`:          edited("EOF", "SECTION Terminal\nT 5\nEND"),
		`-:4:1 "X" is not a line of the Graph section`:             edited("E 1 4 2", "X 1 4 2"),
		`-:13:1 "X" is not a line of the Terminals section`:        edited("T 1", "X 1"),
		`-:2:7 "1000001" is not a count that can be read`:          edited("Nodes 5", "Nodes 1000001"),
		`-:3:1 "Nodes" is stated twice`:                            edited("Edges 5", "Nodes 5"),
		`-:3:1 the number of nodes is not known yet`:               edited("Nodes 5\n", ""),
		`-:3:7 the file announces 5 edges but has 2`:               cutAt("E 3 4"),
		`-:12:11 the file announces 3 terminals but has 2`:         edited("T 3\n", ""),
		`-:11:9 this section is never closed`:                      cutAt("END\n\nEOF"),
		`-:9:4 the file has no terminals`:                          cutAt("SECTION T"),
		`-:18:9 this is the second "Graph" section`:                edited("EOF", pace),
		`-:2:7 the file has 1 weight for these nodes`:              edited("EOF", "SECTION NodeWeights\nNW 1\nEND"),
		`-:2:7 the graph's costs add up to more than 1125899.9068`: edited("E 1 4 2", "E 1 4 1e-9", "E 1 2 6", "E 1 2 9e17"),
		`-:15:3 no path joins terminal 5 to terminal 1`:            edited("T 3", "T 5"),
	} {
		_, err := solve(t.Context(), source)
		var faults schema.Invalid
		require.ErrorAs(t, err, &faults, want)
		require.Len(t, faults, 1, want)
		assert.Contains(t, faults[0].Position.String()+" "+faults[0].Message, want)
		assert.NotEmpty(t, faults[0].Hint, want)
	}
}

func TestReportsSeveralFaultsButNotEndlessly(t *testing.T) {
	_, err := solve(t.Context(), edited("E 1 4 2\n", strings.Repeat("E 1 9 2\n", 50)))
	var faults schema.Invalid
	require.ErrorAs(t, err, &faults)
	assert.Len(t, faults, 10)
}

func TestUnreadableFiles(t *testing.T) {
	_, err := solve(t.Context(), variants(t)["gzip"][:40])
	require.ErrorContains(t, err, "cannot read")
	_, err = foreign.Steiner(t.Context(), t.TempDir(), nil)
	require.ErrorContains(t, err, "cannot read")
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestEndlessInputIsRefused(t *testing.T) {
	_, err := foreign.Steiner(t.Context(), "-", endless{})
	require.ErrorContains(t, err, "more than 128 MiB")
}

func FuzzParse(f *testing.F) {
	for _, source := range variants(f) {
		f.Add([]byte(source))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		problem, err := steinerfile.Parse(t.Context(), "fuzz", data)
		if err == nil {
			var answer steinerfile.Answer
			answer, err = problem.Solve(t.Context(), solver.Options{})
			if err == nil {
				_, err = json.Marshal(answer)
				require.NoError(t, err)
				return
			}
		}
		var faults schema.Invalid
		require.ErrorAs(t, err, &faults)
		require.Positive(t, faults[0].Line)
	})
}
