package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"

	"github.com/gridwright/gridwright/internal/testkit"
)

// TestTheActionsSteps runs the scripts of action.yml as a runner would, in a shallow clone.
// It leaves out the build, since the program under test is on the path already.
func TestTheActionsSteps(t *testing.T) {
	for _, program := range []string{"bash", "git"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program, "is not installed")
		}
	}
	data, err := os.ReadFile(filepath.Join(testkit.Root(t), "action.yml"))
	require.NoError(t, err)
	var action struct {
		Runs struct {
			Steps []struct {
				Run string
				Env map[string]string
			}
		}
	}
	require.NoError(t, yaml.Unmarshal(data, &action))

	temp := t.TempDir()
	env := append(os.Environ(), "RUNNER_TEMP="+temp, "GITHUB_STEP_SUMMARY="+temp+"/summary", "GITHUB_OUTPUT="+temp+"/output")
	bash := func(dir, script string, more ...string) (string, error) {
		cmd := exec.Command("bash", "-e", "-o", "pipefail", "-c", script)
		cmd.Dir, cmd.Env = dir, slices.Concat(env, more)
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	base, err := bash(temp, `
		mkdir gridwright; git init -q origin; cd origin; mkdir "my content"
		save() { echo '{"kind": "level", "version": 1, "id": "a", "grid": ["P..B"], "budget": '$1} >"my content/a.json"
			git add -A; git -c user.name=test -c user.email=test@example.com commit -qm "$1"; }
		save 3; git rev-parse HEAD; save 1
		git clone -q --depth 1 "file://$PWD" ../clone`)
	require.NoError(t, err, base)

	inputs := strings.NewReplacer(
		"${{ inputs.path }}", "my content", "${{ inputs.base }}", strings.TrimSpace(base), "${{ inputs.flags }}", "--strict --games 1")
	var out string
	for _, step := range action.Runs.Steps[2:] {
		require.NoError(t, err, out)
		var own []string
		for name, value := range step.Env {
			own = append(own, name+"="+inputs.Replace(value))
		}
		out, err = bash(filepath.Join(temp, "clone"), step.Run, own...)
	}
	assert.Error(t, err, "the budget is too low")
	assert.Contains(t, out, "::error file=my content/a.json,line=1")
	left, err := bash(temp, `cat summary; . ./output; cat "$page"`)
	require.NoError(t, err, left)
	assert.Regexp(t, `(?s)- budget: 3 → 1.*<!doctype html>`, left)
}
