package validate_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/validate"
)

var ruleID = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)

func TestTableIsSound(t *testing.T) {
	seen := map[string]bool{}
	for _, r := range validate.Rules() {
		assert.Regexp(t, ruleID, r.ID)
		assert.False(t, seen[r.ID], "%s is in the table twice", r.ID)
		assert.Regexp(t, `^[A-Z].*[^.]$`, r.Summary, r.ID)
		assert.Regexp(t, `\.$`, r.Doc, r.ID)
		assert.Contains(t, []string{"error", "warning", "note"}, string(r.Severity), r.ID)
		seen[r.ID] = true
	}
}

// TestEveryIDHasAPage holds the constants of package checkid and the table to the same ids.
func TestEveryIDHasAPage(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(testkit.Root(t), "internal", "checkid", "*.go"))
	require.NoError(t, err)
	var declared, listed []string
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		for n := range ast.Preorder(file) {
			if literal, ok := n.(*ast.BasicLit); ok {
				declared = append(declared, strings.Trim(literal.Value, `"`))
			}
		}
	}
	for _, r := range validate.Rules() {
		listed = append(listed, r.ID)
	}
	assert.ElementsMatch(t, listed, declared)
}

// TestNoIDIsSpeltOut reads the whole module's source for a literal given to a
// parameter or field named "rule", such as Errorf's first.
func TestNoIDIsSpeltOut(t *testing.T) {
	files, packages := token.NewFileSet(), map[string][]*ast.File{}
	require.NoError(t, filepath.WalkDir(testkit.Root(t), func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		packages[filepath.Dir(path)] = append(packages[filepath.Dir(path)], file)
		return err
	}))
	require.Greater(t, len(packages), 20)
	for _, sources := range packages {
		for _, literal := range ruleLiterals(sources) {
			id, _ := strconv.Unquote(literal.Value)
			assert.NotRegexp(t, ruleID, id, "%s: use a constant of package checkid", files.Position(literal.Pos()))
		}
	}
}

func ruleLiterals(sources []*ast.File) (literals []*ast.BasicLit) {
	ruleAt := ruleParameters(sources)
	add := func(e ast.Expr) {
		if literal, ok := e.(*ast.BasicLit); ok {
			literals = append(literals, literal)
		}
	}
	for _, file := range sources {
		for n := range ast.Preorder(file) {
			switch n := n.(type) {
			case *ast.KeyValueExpr:
				if strings.EqualFold(nameOf(n.Key), "rule") {
					add(n.Value)
				}
			case *ast.CallExpr:
				if i, ok := ruleAt[nameOf(n.Fun)]; ok && i+1 < len(n.Args) {
					add(n.Args[i])
				}
			}
		}
	}
	return literals
}

// ruleParameters finds, for each function that takes a rule, the place of that parameter.
func ruleParameters(sources []*ast.File) map[string]int {
	at := map[string]int{"Errorf": 0}
	for _, file := range sources {
		for _, decl := range file.Decls {
			function, ok := decl.(*ast.FuncDecl)
			if !ok {
				continue
			}
			var names []*ast.Ident
			for _, field := range function.Type.Params.List {
				names = append(names, field.Names...)
			}
			for i, name := range names {
				if name.Name == "rule" {
					at[function.Name.Name] = i
				}
			}
		}
	}
	return at
}

func nameOf(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}
