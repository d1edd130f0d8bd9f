package main

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// gridBoard returns a map whose regions are blocks of cities, width by height,
// and lie across by down. Its cities are c0, c1 and so on, row by row.
func gridBoard(across, down, width, height int) string {
	rng := rand.New(rand.NewPCG(1, 1))
	var regions, cities, connections []string
	for i := range across * down {
		regions = append(regions, fmt.Sprintf(`{"id": "r%d"}`, i))
	}
	row, total := across*width, across*width*down*height
	for i := range total {
		x, y := i%row, i/row
		cities = append(cities, fmt.Sprintf(`{"id": "c%d", "region": "r%d", "x": %d, "y": %d}`, i, y/height*across+x/width, 100*x, 100*y))
		for _, next := range []int{i + 1, i + row} {
			if next < total && (next == i+row || x+1 < row) {
				connections = append(connections, fmt.Sprintf(`{"from": "c%d", "to": "c%d", "cost": %d}`, i, next, 6+rng.IntN(8)))
			}
		}
	}
	return fmt.Sprintf(`{"kind": "map", "version": 1, "id": "grid", "regions": [%s], "cities": [%s], "connections": [%s]}`,
		strings.Join(regions, ",\n"), strings.Join(cities, ",\n"), strings.Join(connections, ",\n"))
}

// scatteredLevel returns a square level with about one building in every so many cells.
func scatteredLevel(seed, side, every int) string {
	rng := rand.New(rand.NewPCG(uint64(seed), 1))
	rows := make([]string, side)
	for y := range rows {
		row := make([]byte, side)
		for x := range row {
			row[x] = "...~"[rng.IntN(4)]
			if rng.IntN(every) == 0 || x+y == 2*side-2 {
				row[x] = 'B'
			}
		}
		rows[y] = string(row)
	}
	return fmt.Sprintf(`{"kind": "level", "version": 1, "id": "l%d", "grid": ["P%s"]}`, seed, strings.Join(rows, `", "`)[1:])
}

func TestAnUnprovenMinimumNamesTheLimitThatRanOut(t *testing.T) {
	w := newWorkspace(t)
	w.write("hard.json", scatteredLevel(1, 40, 30))
	assert.Contains(t, w.run("validate hard.json --timeout 1ns").stdout, "allow more time with --timeout")
	assert.Contains(t, w.run("validate hard.json --timeout 0 --max-memory 1b").stdout, "allow more with --max-memory")
}

// Each of these would run for hours, so to return at all is to have stopped.
func TestLongWorkStopsWhenInterrupted(t *testing.T) {
	w := newWorkspace(t)
	w.write("vast.json", scatteredLevel(1, 200, 30))
	t.Chdir(w.dir)
	for _, line := range []string{
		"simulate map.json --games 1000000000",
		"simulate map.json --games 1000000000 --bot strong --jobs 1",
		"check map.json --games 1000000000",
		"balance map.json --games 1000000 --bot strong",
		"budget vast.json --timeout 0 --write",
		"validate vast.json --timeout 0",
		"render vast.json --solution --timeout 0 -o vast.svg",
		"generate --count 100000 --size 20x20 --buildings 10 --difficulty hard -o pack",
	} {
		ctx, interrupt := context.WithCancel(t.Context())
		time.AfterFunc(150*time.Millisecond, interrupt)
		var stdout strings.Builder
		assert.Equal(t, exitInterrupted, run(ctx, strings.Fields(line+" --format json"), &stdout, io.Discard), line)
		ran{stdout: stdout.String()}.object(t)
	}
	assert.NotContains(t, w.read("vast.json"), "budget")
	assert.NoFileExists(t, "vast.svg")
	assert.NoDirExists(t, "pack")
}

func TestAGameThatCannotEndIsReportedWithItsCause(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t)
	for rules, cause := range map[string]string{
		`{"limits": {"end": 40, "houses": 50}}`: "the end takes 40",
		`{"limits": {"houses": 9}}`:             "9 houses",
		`{"limits": {"income": [0]}}`:           "the cheapest house left costs",
	} {
		w.write("endless.json", `{"kind": "map", "version": 1, "id": "endless", "extends": "map.json", "rules": `+rules+`}`)
		for _, command := range []string{"check", "simulate", "balance"} {
			got := w.run(command + " endless.json --games 2")
			assert.Equal(t, exitFailed, got.code, "%s %s", command, rules)
			assert.Contains(t, got.stdout+got.stderr, cause, command)
		}
	}
}

// benchmarkLine runs a command line in this process, in the workspace.
func (w workspace) benchmarkLine(b *testing.B, name, line string, code int) {
	b.Run(name, func(b *testing.B) {
		b.Chdir(w.dir)
		b.ReportAllocs()
		for b.Loop() {
			var stderr strings.Builder
			require.Equal(b, code, run(b.Context(), strings.Fields(line), io.Discard, &stderr), stderr.String())
		}
	})
}

// BenchmarkLargeBoards sets a board of the usual size beside one with ten times
// the cities and one with ten times the regions.
func BenchmarkLargeBoards(b *testing.B) {
	w := newWorkspace(b)
	w.write("48-cities.json", gridBoard(3, 2, 4, 2))
	w.write("504-cities.json", gridBoard(3, 2, 12, 7))
	w.write("60-regions.json", gridBoard(10, 6, 4, 2))
	for _, line := range []string{
		"validate @", "check @ --games 20 --jobs 1", "cost @ --connect c0,c13,c22,c31,c47", "simulate @ --players 4 --games 100 --jobs 1",
		"rules @", "diff @ @", "render @ -o out.svg",
	} {
		for _, board := range []string{"48-cities", "504-cities", "60-regions"} {
			w.benchmarkLine(b, strings.Fields(line)[0]+"/"+board, strings.ReplaceAll(line, "@", board+".json"), exitFine)
		}
	}
}

func BenchmarkManyFiles(b *testing.B) {
	w := newWorkspace(b)
	for i := range 10_000 {
		w.write(fmt.Sprintf("all/%d/%d.json", i/1000, i), scatteredLevel(i, 8, 20))
	}
	for _, command := range []string{"validate", "check", "budget"} {
		w.benchmarkLine(b, command+"/1000", command+" all/0 --jobs 1 --format json", exitFine)
		w.benchmarkLine(b, command+"/10000", command+" all --jobs 1 --format json", exitFine)
	}
}

func BenchmarkManyGames(b *testing.B) {
	w := newWorkspace(b)
	for _, games := range []string{"10000", "1000000"} {
		w.benchmarkLine(b, games, "simulate germany --players 4 --games "+games, exitFine)
	}
}
