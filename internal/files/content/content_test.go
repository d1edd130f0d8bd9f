package content_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/schema"
)

func inFolderWith(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, body := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(body), 0o644))
	}
}

func TestBuiltinContentFitsItsSchemaAndItsName(t *testing.T) {
	seen := map[string]bool{}
	for _, kind := range []string{"map", "expansion", "level", "pack"} {
		for _, id := range content.BuiltinIDs(kind) {
			doc := content.Builtin(id)
			assert.False(t, seen[id], "%s is taken twice", id)
			assert.Equal(t, []string{kind, id}, []string{doc.Kind(), doc.ID()})
			assert.Empty(t, doc.Check(), id)
			seen[id] = true
		}
	}
}

func TestAFileWinsOverABuiltinButAFolderDoesNot(t *testing.T) {
	inFolderWith(t, map[string]string{"usa": `{"id": "mine"}`, "germany/notes.txt": ""})
	for ref, want := range map[string]string{"usa": "mine", "built-in:usa": "usa", "germany": "germany"} {
		doc, _, err := content.Read(ref)
		require.NoError(t, err)
		assert.Equal(t, want, doc.ID())
		assert.Equal(t, want != "mine", content.IsBuiltin(doc))
	}
}

func TestOpenRefuses(t *testing.T) {
	inFolderWith(t, map[string]string{"new.json": `{"kind": "level", "version": 9}`})
	_, err := content.Open("germany", "level")
	require.ErrorContains(t, err, "needs kind level")
	_, err = content.Open("none.json", "map")
	require.ErrorContains(t, err, "no file or built-in id")

	var invalid schema.Invalid
	_, err = content.Open("new.json", "map")
	require.ErrorAs(t, err, &invalid)
	assert.Equal(t, []string{"newer-version"}, testkit.Rules(invalid))
}

func TestFind(t *testing.T) {
	inFolderWith(t, map[string]string{
		"a/b.json": "", "a/sub/c.JSONC": "", "a/map.schema.json": "", "a/.git/d.json": "", "a/node_modules/e.json": "",
		"empty/readme.txt": "",
	})
	refs, err := content.Find([]string{"a", "./a/b.json", "missing.json", "empty/*.txt"})
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.Join("a", "b.json"), filepath.Join("a", "sub", "c.JSONC"), "missing.json", filepath.Join("empty", "readme.txt")}, refs)

	_, err = content.Find([]string{"empty"})
	require.ErrorContains(t, err, "no .json files in empty")
}
