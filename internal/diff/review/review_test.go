package review_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/diff"
	"github.com/gridwright/gridwright/internal/diff/review"
)

func document(kind, id, body string) string {
	return `{"kind": "` + kind + `", "version": 1, "id": "` + id + `", ` + body + "}"
}

func germany(body string) string { return document("map", "parent", `"extends": "germany"`+body) }

func write(t *testing.T, files map[string]string) {
	t.Helper()
	for path, text := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
}

// commit makes a repository of some files, and works in it.
func commit(t *testing.T, files map[string]string, links ...string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	t.Chdir(t.TempDir())
	write(t, files)
	for i := 0; i < len(links); i += 2 {
		require.NoError(t, os.Symlink(links[i+1], links[i]))
	}
	for _, command := range []string{"init -q", "add -A", "-c user.name=test -c user.email=test@example.com commit -qm first"} {
		out, err := exec.Command("git", strings.Fields(command)...).CombinedOutput()
		require.NoError(t, err, "%s", out)
	}
}

func since(t *testing.T, path string) *review.Review {
	t.Helper()
	r, err := review.Since(t.Context(), "HEAD", path, diff.Options{Routes: 1})
	require.NoError(t, err)
	return r
}

func TestEachSideInheritsFromItsOwnTime(t *testing.T) {
	commit(t, map[string]string{
		"shared/parent.json": germany(""),
		"shared/rich.json":   document("expansion", "rich", `"rules": {"limits": {"money": 60}}`),
		"my maps/kid.json":   document("map", "kid", `"extends": "link.json", "expansions": ["../shared/rich.json"]`),
	}, "my maps/link.json", "../shared/parent.json")
	assert.True(t, since(t, ".").Same)
	write(t, map[string]string{
		"shared/parent.json": germany(`, "cities": [{"id": "halle", "name": "Saale"}],
			"without": {"connections": [{"from": "kiel", "to": "lubeck"}]},
			"connections": [{"from": "aachen", "to": "trier", "cost": 9}]`),
		"shared/rich.json": document("expansion", "rich", `"rules": {"limits": {"money": 70}}`),
	})
	t.Chdir("my maps")
	r := since(t, "kid.json")
	require.Len(t, r.Files, 1)
	assert.Regexp(t, `(?s)Connections\n\n- Aachen – Trier: 19 → 9\n- \*\*Removed\*\* Kiel – Lübeck: 4\n.*money: 60 → 70.*from Halle to Saale`, r.Markdown(nil, nil))
	marks := r.Files[0].Marks
	ends := func(pairs [][2]int) string {
		require.Len(t, pairs, 1)
		return marks.New.Cities[pairs[0][0]].ID + " " + marks.New.Cities[pairs[0][1]].ID
	}
	assert.ElementsMatch(t, []string{"aachen", "trier"}, strings.Fields(ends(marks.Links)))
	assert.ElementsMatch(t, []string{"kiel", "lubeck"}, strings.Fields(ends(marks.Removed)))
	assert.Empty(t, marks.Cities, "a new name changes no play")
}

func TestEveryFateOfAFile(t *testing.T) {
	level := func(id, grid string) string { return document("level", id, `"grid": ["`+grid+`"], "budget": 9`) }
	commit(t, map[string]string{
		"c/same.json": level("same", "P.B"), "c/gone.json": level("gone", "P.B"), "c/here.json": level("moves", "P.B"),
		"c/longer.json": level("longer", "P.B"), "c/breaks.json": level("breaks", "P.B"), "c/was-broken.json": "{",
		"c/package.json": `{"name": "a"}`, "c/.drafts/x.json": level("x", "P.B"), "old/only.json": level("only", "P.B"),
	})
	for _, path := range []string{"c/gone.json", "c/here.json", "c/.drafts", "old"} {
		require.NoError(t, os.RemoveAll(path))
	}
	write(t, map[string]string{
		"c/same.json": "// laid out anew\n" + level("same", "P.B"), "c/sub/there.json": level("moves", "P.B"),
		"c/longer.json": level("longer", "P..B"), "c/breaks.json": level("breaks", "..B"),
		"c/was-broken.json": level("mended", "P.B"), "c/new.json": level("new", "P.B"), "c/package.json": `{"name": "b"}`,
	})
	r := since(t, "c")
	fates := map[string]string{}
	for _, f := range r.Files {
		fates[filepath.Base(f.Path)] = f.Status
	}
	assert.Equal(t, map[string]string{
		"gone.json": "removed", "there.json": "moved", "longer.json": "changed",
		"breaks.json": "broken", "was-broken.json": "repaired", "new.json": "added",
	}, fates)
	assert.Equal(t, 1, r.Unchanged)
	assert.False(t, r.Settled())
	assert.Contains(t, r.Text(false), "minimum: 1 → 2")
	assert.Equal(t, review.Removed, since(t, "old").Files[0].Status)

	for ref, want := range map[string]string{"nowhere": "knows no revision", "--all": "knows no revision"} {
		_, err := review.Since(t.Context(), ref, "c", diff.Options{})
		assert.ErrorContains(t, err, want)
	}
	_, err := review.Since(t.Context(), "HEAD", "never.json", diff.Options{})
	assert.ErrorContains(t, err, "no content in never.json")
}

func TestTheShiftInBalance(t *testing.T) {
	commit(t, map[string]string{"a.json": germany(""), "b.json": germany("")})
	write(t, map[string]string{"a.json": germany(`, "rules": {"limits": {"end": 10}}`), "b.json": germany(`, "name": "New"`)})
	r := since(t, ".")
	require.NoError(t, r.Weigh(t.Context(), balance.Options{Games: 100, PublishedGames: 1}))
	assert.Regexp(t, `(?s)#### Balance\n\n- With 4 players the verdict is .*[Rr]ounds`, r.Markdown(nil, nil))
	assert.Nil(t, r.Files[1].Balance, "a new name needs no games")
}

func TestNamesStayTextAndThePageShowsTheBoard(t *testing.T) {
	commit(t, map[string]string{"a.json": germany("")})
	write(t, map[string]string{"a.json": germany(`, "cities": [{"id": "halle", "entryCost": 2, "name": "<script>[x](http://y) @z \u001b"}]`)})
	r := since(t, "a.json")
	assert.Contains(t, r.Markdown(nil, nil), `\<script\>\[x\](http\://y) @`+"\u2060z ␛")
	pictures, err := r.Draw(t.Context(), diff.Options{})
	require.NoError(t, err)
	assert.Contains(t, string(pictures[0][0].SVG), "Changed")
	page, err := r.Page(pictures)
	require.NoError(t, err)
	assert.Contains(t, string(page), "&lt;script&gt;")
	assert.Contains(t, string(page), `src="data:image/svg&#43;xml;base64,`)
	assert.NotContains(t, string(page), "<script")
	assert.NotContains(t, string(page), "\x1b")
}
