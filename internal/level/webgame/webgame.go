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
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/internal/level/pack"
	"github.com/gridwright/gridwright/levels"
)

//go:embed page/*.html page/*.css page/*.js
var pageFiles embed.FS

// Options tunes [Page].
type Options struct {
	// Timeout limits each level's proof; 0 means no limit.
	Timeout time.Duration
	// Unproven, if set, hears of each level whose minimum is not proven. There the
	// page gives three stars for the best tree known, and calls it that.
	Unproven func(*levels.Level)
}

// packData is a pack as the page's PackData type has it.
type packData struct {
	ID       string         `json:"id"`
	Chapters []pack.Chapter `json:"chapters"`
}

// levelData is a level as the page's LevelData type has it.
type levelData struct {
	Key         string                 `json:"key"`
	ID          string                 `json:"id"`
	Name        string                 `json:"name"`
	Description string                 `json:"description"`
	Grid        []string               `json:"grid"`
	Terrain     map[string]pack.Ground `json:"terrain"`
	Budget      int                    `json:"budget"`
	Sandbox     bool                   `json:"sandbox"`
	Minimum     int                    `json:"minimum"`
	TwoStars    int                    `json:"twoStars"`
	Proven      bool                   `json:"proven"`
	Grade       difficulty.Grade       `json:"grade"`
	Chapter     string                 `json:"chapter"`
	Solution    []int                  `json:"solution"`
}

// Page returns a page that plays a pack of sound levels. It loads nothing else, so
// it works offline. Without a title it takes the pack's name, or a single level's.
func Page(ctx context.Context, title string, p *pack.Pack, opts Options) ([]byte, error) {
	if len(p.Entries) == 0 {
		return nil, errors.New("a game needs at least one level")
	}
	bundle, err := p.Bundle(ctx, opts.Timeout)
	if err != nil {
		return nil, err
	}
	data := make([]levelData, len(bundle.Levels))
	for i, b := range bundle.Levels {
		l := p.Entries[i].Level
		if !b.Proven && opts.Unproven != nil {
			opts.Unproven(l)
		}
		data[i] = describe(b)
		// Progress is saved under this key, so an edited level starts afresh.
		data[i].Key = digest(fmt.Sprint(l.ID, b.Grid, l.Terrain, data[i].Budget, l.Sandbox))[:16]
	}
	title = cmp.Or(title, p.Name)
	if title == "" && len(data) == 1 {
		title = data[0].Name
	}
	style := read("style.css")
	script := PuzzleScript()
	for _, name := range []string{"board", "input", "saves", "link", "menu", "game", "start"} {
		script += read(name + ".js")
	}
	const policy = "default-src 'none'; img-src data:; style-src 'sha256-%s'; script-src 'sha256-%s'"
	return []byte(strings.NewReplacer(
		"{{title}}", html.EscapeString(strings.Map(printable, cmp.Or(title, "Power Grid"))),
		"{{policy}}", fmt.Sprintf(policy, digest(style), digest(script)),
		"/*{{style}}*/", style, "/*{{script}}*/", script,
		"{{levels}}", encode(data), "{{chapters}}", encode(packData{bundle.ID, bundle.Chapters}),
	).Replace(read("index.html"))), nil
}

// PuzzleScript returns all of play but its drawing, for other pages to use: the
// rules, the hints, the keys and the gestures. It is a classic script that defines
// the classes Puzzle and Attempt.
func PuzzleScript() string {
	return read("puzzle.js") + read("complete.js") + read("hint.js") + read("attempt.js")
}

// Link returns an address that opens a level in any game's page, whichever levels that holds.
func Link(page string, l pack.BundleLevel) string {
	page, _, _ = strings.Cut(cmp.Or(page, "game.html"), "#")
	d := describe(l)
	shared := map[string]any{
		"name": d.Name, "grid": d.Grid, "terrain": d.Terrain, "budget": d.Budget, "sandbox": d.Sandbox, "solution": d.Solution,
	}
	return page + "#level=" + base64.RawURLEncoding.EncodeToString([]byte(encode(shared)))
}

func describe(l pack.BundleLevel) levelData {
	d := levelData{
		ID: l.ID, Name: l.Name, Description: l.Description, Grid: l.Grid, Terrain: l.Terrain, Chapter: l.Chapter,
		Budget: l.Stars.One, Sandbox: l.Budget == nil, Minimum: l.Minimum, TwoStars: l.Stars.Two, Proven: l.Proven,
		Grade: l.Grade, Solution: make([]int, len(l.Solution)),
	}
	width := utf8.RuneCountInString(l.Grid[0])
	for i, c := range l.Solution {
		d.Solution[i] = c.Row*width + c.Col
	}
	return d
}

// encode returns JSON. It escapes <, > and &, so no text can close the element that holds it.
func encode(v any) string {
	data, _ := json.Marshal(v) // only text, numbers and lists of them, so it cannot fail
	return string(data)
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

// printable keeps a control character in a title from reaching a terminal that shows the page's source.
func printable(r rune) rune {
	if unicode.IsControl(r) {
		return unicode.ReplacementChar
	}
	return r
}
