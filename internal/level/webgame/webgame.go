// Package webgame makes one self-contained web page that plays a level or a pack.
package webgame

import (
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"strings"
	"time"
	"unicode"

	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

//go:embed page/*.html page/*.css page/*.js
var pageFiles embed.FS

// Options tunes [Page].
type Options struct {
	// Timeout limits each level's proof; 0 means no limit.
	Timeout time.Duration
	// Solved, if set, hears of each level's solution. Where that is not proven,
	// the page gives three stars for the best tree known, and calls it that.
	Solved func(*levels.Level, levels.Solution)
}

// levelData is a level as the page's LevelData type has it. It leaves out the
// wires, so that the page's source spoils nothing.
type levelData struct {
	Key         string                 `json:"key"`
	ID          string                 `json:"id"`
	Name        string                 `json:"name"`
	Description string                 `json:"description"`
	Grid        []string               `json:"grid"`
	Terrain     map[string]terrainData `json:"terrain"`
	Budget      int                    `json:"budget"`
	Sandbox     bool                   `json:"sandbox"`
	Minimum     int                    `json:"minimum"`
	TwoStars    int                    `json:"twoStars"`
	Proven      bool                   `json:"proven"`
	Grade       difficulty.Grade       `json:"grade"`
}

type terrainData struct {
	Name string `json:"name"`
	Cost int    `json:"cost"`
}

// Page returns a page that plays sound levels in the order given. It loads
// nothing else, so it works offline. Without a title it takes a single level's name.
func Page(ctx context.Context, title string, pack []*levels.Level, opts Options) ([]byte, error) {
	if len(pack) == 0 {
		return nil, errors.New("a game needs at least one level")
	}
	data := make([]levelData, len(pack))
	for i, l := range pack {
		s, err := budget.Solve(ctx, l, opts.Timeout, solver.Options{})
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, fmt.Errorf("%s: %w", l.ID, err)
		}
		if opts.Solved != nil {
			opts.Solved(l, s)
		}
		data[i] = describe(l, s)
	}
	// Marshal escapes <, > and &, so no text can close the element that holds it.
	encoded, err := json.Marshal(data)
	if err != nil {
		return nil, err
	}
	if title == "" && len(pack) == 1 {
		title = pack[0].Name
	}
	style := read("style.css")
	script := read("puzzle.js") + read("board.js") + read("input.js") + read("saves.js") + read("game.js")
	return []byte(strings.NewReplacer(
		"{{title}}", html.EscapeString(strings.Map(printable, cmp.Or(title, "Power Grid"))),
		"{{policy}}", fmt.Sprintf("default-src 'none'; img-src data:; style-src 'sha256-%s'; script-src 'sha256-%s'", digest(style), digest(script)),
		"/*{{style}}*/", style, "/*{{script}}*/", script, "{{levels}}", string(encoded),
	).Replace(read("index.html"))), nil
}

// printable keeps a control character in a title from reaching a terminal that shows the page's source.
func printable(r rune) rune {
	if unicode.IsControl(r) {
		return unicode.ReplacementChar
	}
	return r
}

// PuzzleScript returns the puzzle's rules as a classic script that defines the
// class Puzzle, for other pages to use.
func PuzzleScript() string { return read("puzzle.js") }

func describe(l *levels.Level, s levels.Solution) levelData {
	d := levelData{
		ID: l.ID, Name: l.Name, Description: l.Description, Grid: l.Rows(), Terrain: map[string]terrainData{},
		Budget: budget.InPlay(l, s), Sandbox: l.Sandbox, Minimum: s.Minimum, Proven: s.Proven,
	}
	d.TwoStars = levels.TwoStarMark(s.Minimum, d.Budget)
	if s.Proven {
		d.Grade = difficulty.Rate(l, s).Grade
	}
	for _, t := range l.Terrain {
		d.Terrain[string(t.Letter)] = terrainData{t.Name, t.Cost}
	}
	// Progress is saved under this key, so an edited level starts afresh.
	d.Key = digest(fmt.Sprint(d.ID, d.Grid, l.Terrain, d.Budget, d.Sandbox))[:16]
	return d
}

// read returns an embedded file with line feeds, which is how a browser hashes it.
func read(name string) string {
	data, _ := pageFiles.ReadFile("page/" + name) // embedded, so it cannot fail
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func digest(s string) string {
	sum := sha256.Sum256([]byte(s))
	return base64.StdEncoding.EncodeToString(sum[:])
}
