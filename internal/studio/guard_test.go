package studio

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	f := newFixture(t, nil)
	for _, c := range []struct {
		header, value string
		allowed       bool
	}{
		{"Host", testHost, true},
		{"Host", "LOCALHOST:9000", true},
		{"Host", "[::1]:7431", true},
		{"Host", "example.test:7431", false},
		{"Host", "localhost.example.test", false},
		{"Host", "127.0.0.1.example.test:7431", false},
		{"Origin", "http://" + testHost, true},
		{"Origin", "http://example.test", false},
		{"Origin", "http://127.0.0.1:8080", false},
		{"Origin", "https://" + testHost, false},
		{"Origin", "null", false},
		{"Sec-Fetch-Site", "same-origin", true},
		{"Sec-Fetch-Site", "same-site", false},
		{"Sec-Fetch-Site", "cross-site", false},
	} {
		t.Run(c.header+" "+c.value, func(t *testing.T) {
			read := f.do(http.MethodGet, "/api/files", "", c.header, c.value)
			written := f.do(http.MethodPut, "/api/files/new.json", "{}", c.header, c.value)
			assert.Equal(t, c.allowed, os.Remove(filepath.Join(f.dir, "new.json")) == nil, "whether it was written")
			want := []int{http.StatusForbidden, http.StatusForbidden}
			if c.allowed {
				want = []int{http.StatusOK, http.StatusNoContent}
			}
			assert.Equal(t, want, []int{read.Code, written.Code})
		})
	}
}

func TestALinkFromElsewhereOpensThePage(t *testing.T) {
	w := newFixture(t, nil).do(http.MethodGet, "/", "", "Sec-Fetch-Site", "cross-site")
	assert.Equal(t, http.StatusOK, w.Code)
	assert.Contains(t, w.Header().Get("Content-Security-Policy"), "frame-ancestors 'none'")
	assert.NotContains(t, w.Header().Get("Content-Security-Policy"), "unsafe")
}

func TestNothingOutsideTheFolderIsReadOrWritten(t *testing.T) {
	const private = `{"kind": "map", "version": 1, "id": "private", "regions": [], "cities": [{"id": "hideout"}], "connections": []}`
	f := newFixture(t, map[string]string{"../outside.json": private, ".hidden/file.json": private, "notes.txt": private})
	f.link("../outside.json", "file-link.json")
	f.link(filepath.Join(f.dir, "..", "outside.json"), "absolute-link.json")
	f.link("..", "folder-link")
	f.link("notes.txt", "text-link.json")
	f.link("../absent.json", "dangling.json")

	for _, name := range []string{
		"../outside.json", "%2e%2e/outside.json", "..%2foutside.json", "..%5coutside.json", "file-link.json", "absolute-link.json",
		"folder-link/outside.json", "folder-link/absent.json", "dangling.json", ".hidden/file.json", "notes.txt", "text-link.json",
	} {
		for _, w := range []*httptest.ResponseRecorder{
			f.do(http.MethodGet, "/api/files/"+name, ""),
			f.do(http.MethodPut, "/api/files/"+name, "{}"),
			f.do(http.MethodPut, "/api/files/"+name, "{}", "If-Match", versionOf([]byte(private))),
		} {
			assert.Contains(t, []int{http.StatusForbidden, http.StatusTemporaryRedirect}, w.Code, name)
			assert.NotContains(t, w.Body.String(), "hideout", name)
		}
	}
	for _, name := range []string{"../outside.json", ".hidden/file.json", "notes.txt"} {
		assert.Equal(t, private, f.read(name))
	}
	assert.NoFileExists(t, filepath.Join(f.dir, "..", "absent.json"))
	assert.NotContains(t, f.do(http.MethodGet, "/api/files", "").Body.String(), "private")

	for _, name := range []string{"../outside.json", "file-link.json", "folder-link/outside.json"} {
		r := f.edited(`{"kind": "map", "version": 1, "id": "heir", "extends": "` + name + `"}`)
		assert.Contains(t, r.rules(), "bad-reference", name)
		assert.Empty(t, r.Inherited, name)
	}
}

func TestAReferenceMayNameADocumentOfAnyName(t *testing.T) {
	const rich = `{"kind": "expansion", "version": 1, "id": "rich", "rules": {"limits": {"money": 77}}}`
	sound := []string{"rich", "sub/rich.txt", "rich.jsonc", "Rich.JSON"}
	files := map[string]string{"notes": "hideout", "settings": `{"hideout": 1}`, ".hidden/rich": rich, "../outside": rich}
	for _, name := range sound {
		files[name] = rich
	}
	f := newFixture(t, files)
	heir := source{"heir.json", `{"kind": "map", "version": 1, "id": "heir", "extends": "usa"}`}
	for _, name := range sound {
		data, err := f.loader().Read(filepath.FromSlash(name))
		require.NoError(t, err)
		assert.Equal(t, rich, string(data), name)
		job, err := f.job(t.Context(), playtest{setup: setup{source: heir, With: []string{"./" + name}}, Games: 1})
		require.NoError(t, err)
		assert.Equal(t, name, job.With[0].Name)
	}
	_, err := f.job(t.Context(), playtest{setup: setup{source: heir, With: []string{"rich"}}, Games: 1})
	require.EqualError(t, err, `there is no built-in expansion "rich"`)

	f.link("../outside", "way-out")
	f.link(".hidden/rich", "way-in")
	for name, cause := range map[string]string{
		"notes": "not the JSON", "settings": "not the JSON", ".hidden/rich": "hidden or outside", "../outside": "hidden or outside",
		"way-out": "may not open", "way-in": "may not open",
	} {
		_, err := f.loader().Read(name)
		assert.ErrorContains(t, err, cause, name)
	}
	assert.Equal(t, http.StatusForbidden, f.do(http.MethodGet, "/api/files/rich", "").Code, "the page still cannot open it")
}

func TestLargeRequestsAreRefused(t *testing.T) {
	f := newFixture(t, nil)
	huge := strings.Repeat(" ", maxRequest+1)
	assert.Equal(t, http.StatusRequestEntityTooLarge, f.do(http.MethodPost, "/api/edit", huge).Code)
	assert.Equal(t, http.StatusRequestEntityTooLarge, f.do(http.MethodPut, "/api/files/big.json", huge[:maxRequest]).Code, "past a document's own limit")

	unannounced := httptest.NewRequest(http.MethodPut, "/api/files/big.png", io.MultiReader(strings.NewReader(huge)))
	unannounced.Host = testHost
	w := httptest.NewRecorder()
	f.ServeHTTP(w, unannounced)
	assert.Equal(t, http.StatusRequestEntityTooLarge, w.Code)

	left, err := os.ReadDir(f.dir)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestAPictureCannotRunScripts(t *testing.T) {
	w := newFixture(t, map[string]string{"land.svg": "<svg/>"}).do(http.MethodGet, "/api/files/land.svg", "")
	assert.Equal(t, "image/svg+xml", w.Header().Get("Content-Type"))
	assert.Contains(t, w.Header().Get("Content-Security-Policy"), "sandbox")
}

func TestItServesLoopbackUntilCancelled(t *testing.T) {
	listener, err := Listen(0)
	require.NoError(t, err)
	assert.True(t, listener.Addr().(*net.TCPAddr).IP.IsLoopback())

	f := newFixture(t, nil)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- f.Serve(ctx, listener) }()
	response, err := http.Get("http://" + listener.Addr().String())
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	assert.Equal(t, http.StatusOK, response.StatusCode)
	cancel()
	assert.NoError(t, <-done)
}
