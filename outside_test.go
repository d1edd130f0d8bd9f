package gridwright_test

import (
	"fmt"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright"
)

const module = "github.com/gridwright/gridwright"

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestTheManualsProgramChecksAFolderFromOutsideTheModule(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds a program")
	}
	program := regexp.MustCompile("(?s)```go\r?\n(package main.*?)```").FindStringSubmatch(read(t, "docs/go-api.md"))[1]
	assert.LessOrEqual(t, strings.Count(program, "\n"), 10)
	here, err := os.Getwd()
	require.NoError(t, err)
	// The module's own requirements spare the program a look at the network.
	goMod := strings.Replace(read(t, "go.mod"), "module "+module, "module outside", 1)
	goMod += fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => %q\n", module, here)
	dir := folder(t, map[string]string{
		"main.go": program, "go.mod": goMod, "go.sum": read(t, "go.sum"),
		"content/rich.json": string(files["rich.json"].Data), "content/pack/ford.json": string(files["ford.json"].Data),
	})

	run := exec.CommandContext(t.Context(), "go", "run", ".")
	var stderr strings.Builder
	run.Dir, run.Env, run.Stderr = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off"), &stderr
	stdout, err := run.Output()
	require.Error(t, err, "the content has errors")
	assert.Regexp(t, `^content/pack/ford.json:2:\d+: error: .* \[budget-too-low\]
content/rich.json:2:23: error: .*"mony".* \[unknown-key\]
$`, filepath.ToSlash(string(stdout)), stderr.String())
}

func TestEveryTypeOfTheAPIHasAPublicName(t *testing.T) {
	aliased := map[reflect.Type]bool{
		reflect.TypeFor[gridwright.Proof](): true, reflect.TypeFor[gridwright.Difficulty](): true,
		reflect.TypeFor[gridwright.Grade](): true, reflect.TypeFor[gridwright.Play](): true,
		reflect.TypeFor[gridwright.Challenge](): true, reflect.TypeFor[gridwright.Idea](): true,
	}
	seen := map[reflect.Type]bool{}
	var visit func(reflect.Type, string)
	visit = func(typ reflect.Type, via string) {
		if seen[typ] || typ.PkgPath() != "" && !strings.HasPrefix(typ.PkgPath(), module) {
			return
		}
		seen[typ] = true
		if typ.PkgPath() != "" {
			public := token.IsExported(typ.Name()) && !strings.Contains(typ.PkgPath(), "/internal/")
			assert.True(t, public || aliased[typ], "%s, reached by %s", typ, via)
		}
		for name, part := range partsOf(typ) {
			visit(part, via+"."+name)
		}
	}
	for _, call := range []any{
		gridwright.LoadMap, gridwright.LoadLevels, gridwright.Validate, gridwright.Check,
		gridwright.Watch, gridwright.Prove, gridwright.Simulate,
	} {
		visit(reflect.TypeOf(call), "")
	}
	for typ := range aliased {
		assert.True(t, seen[typ], "%s needs no alias", typ)
	}
}

// partsOf returns the types that a program meets when it uses a type.
func partsOf(typ reflect.Type) map[string]reflect.Type {
	parts := map[string]reflect.Type{}
	for method := range reflect.PointerTo(typ).Methods() {
		parts[method.Name] = method.Type
	}
	switch typ.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array:
		parts["element"] = typ.Elem()
	case reflect.Map:
		parts["key"], parts["element"] = typ.Key(), typ.Elem()
	case reflect.Struct:
		for field := range typ.Fields() {
			if field.IsExported() {
				parts[field.Name] = field.Type
			}
		}
	case reflect.Func:
		for i := range typ.NumIn() {
			parts[fmt.Sprint("in", i)] = typ.In(i)
		}
		for i := range typ.NumOut() {
			parts[fmt.Sprint("out", i)] = typ.Out(i)
		}
	}
	return parts
}
