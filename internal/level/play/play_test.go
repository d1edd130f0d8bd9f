package play

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	tea "charm.land/bubbletea/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit/grids"
	"github.com/gridwright/gridwright/levels"
)

// fork has a minimum of 4 along its middle row, and so a budget of 5.
var fork = []string{"..#.B", "P....", "....B"}

func session(tb testing.TB, pack ...[]string) *Session {
	var stages []Stage
	for _, rows := range pack {
		l := grids.New(tb, rows...)
		stages = append(stages, Stage{l, grids.Solve(tb, l)})
	}
	return NewSession(stages, false)
}

func press(m *screen, keys ...string) string {
	for _, key := range keys {
		m.press(key)
		m.Update(nil)
	}
	return m.View().Content
}

func TestKeys(t *testing.T) {
	m := newScreen(session(t, fork, []string{"P.B"}), false)
	assert.Contains(t, press(m, "right", "right", "space"), "No: a wire must touch the live network.")
	view := press(m, "h", "enter", "shift+right", "L", "shift+right", "right")
	assert.Contains(t, view, "★★★ Cleared with 4 wires. No network uses less.")
	assert.Contains(t, view, strings.Join([]string{
		"   ·   ·  ███  ·   ■",
		"                   ┃",
		"   P━━━━━━━━━━━━━━[┫]",
		"                   ┃",
		"   ·   ·   ·   ·   ■",
	}, "\n"))

	view = press(m, "left", "left", "left", "space")
	assert.Contains(t, view, "2 of 5 wire left, 0 of 2 powered")
	assert.Contains(t, view, "P  [·]  ╶───────┤", "dead wire is thin")
	assert.Contains(t, press(m, "u"), "2 of 2 powered")
	assert.Contains(t, press(m, "r"), "5 of 5 wire left")
	assert.Contains(t, press(m, "u"), "2 of 2 powered", "undo takes back a restart")
	assert.Contains(t, press(m, "n", "n"), "[P]  ·   □")
	assert.Equal(t, "Cleared 1 of 2 levels, with 3 of 6 stars.", m.Summary())
}

func TestSandboxEarnsNoStars(t *testing.T) {
	m := newScreen(session(t, fork), false)
	assert.Contains(t, press(m, "s", "J", "L", "L", "L", "K", "K"), "Leave the sandbox to play for stars")
	assert.Contains(t, press(m, "s"), "5 of 5 wire left")
	assert.Zero(t, m.Results()[0].Stars)
}

func TestMouse(t *testing.T) {
	m := newScreen(session(t, fork), false)
	at := func(col int) tea.Mouse { return tea.Mouse{X: 3 + 4*col, Y: 6, Button: tea.MouseLeft} }
	m.Update(tea.MouseClickMsg(at(0)))
	for _, col := range []int{1, 2, 2, 3, 9} {
		m.Update(tea.MouseMotionMsg(at(col)))
	}
	assert.Equal(t, 3, m.now().game.Used())
	m.Update(tea.MouseClickMsg(at(3)))
	m.Update(tea.MouseMotionMsg(at(2)))
	assert.Equal(t, []levels.Cell{{Row: 1, Col: 1}}, m.now().game.Wires())
}

func TestLargeLevelScrolls(t *testing.T) {
	m := newScreen(session(t, []string{"P" + strings.Repeat(".", 58) + "B"}), false)
	assert.NotContains(t, press(m)[:200], "□")
	assert.Contains(t, press(m, strings.Fields(strings.Repeat("right ", 70))...), "·  · [□]")
	m.Update(tea.WindowSizeMsg{Width: 1, Height: 1})
	assert.Contains(t, press(m), "[□]")
}

func TestScreenRunsUntilQuit(t *testing.T) {
	s := session(t, fork)
	require.NoError(t, s.Screen(t.Context(), strings.NewReader("l l \x1b[1;2C\x1b[1;2Cq"), io.Discard, true))
	assert.Equal(t, 3, s.Results()[0].Stars)
}

func TestLines(t *testing.T) {
	var out strings.Builder
	s := session(t, fork)
	require.NoError(t, s.Lines(t.Context(), strings.NewReader("\ufeff1 1\r\n\n[1, 2], # a note\n0 2\nUNDO\nshow\nquit\n1 2\n"), &out, false))
	assert.Contains(t, out.String(), "0 2: No: that cell is blocked.\nundo: 4 of 5 wire left, 0 of 2 powered\n")
	assert.Equal(t, 1, s.Results()[0].Used)
	assert.ErrorContains(t, s.Lines(t.Context(), strings.NewReader("undo\n3 0"), &out, false), "line 2: [3, 0] is off the grid")
	assert.ErrorContains(t, s.Lines(t.Context(), strings.NewReader("jump"), &out, false), `line 1: "jump" is no move`)
}

func TestLinesAsOtherSystemsSaveThem(t *testing.T) {
	for name, moves := range map[string]string{
		"CR":        "1 1\r\r?",
		"CRLF":      "1 1\r\n\r\n?\r\n",
		"UTF-16 LE": "\xff\xfe1\x00 \x001\x00\r\x00\n\x00\r\x00\n\x00?\x00",
		"UTF-16 BE": "\xfe\xff\x001\x00 \x001\x00\n\x00\n\x00?",
	} {
		s := session(t, fork)
		err := s.Lines(t.Context(), iotest.OneByteReader(strings.NewReader(moves)), io.Discard, false)
		require.ErrorContains(t, err, `line 3: "?" is no move`, name)
		assert.Equal(t, 1, s.Results()[0].Used, name)
	}
	assert.NoError(t, session(t, fork).Lines(t.Context(), strings.NewReader(""), io.Discard, false))
}

func FuzzLines(f *testing.F) {
	f.Add("1 1\n1,2\nundo\nsandbox\nrestart\nnext\nshow\n-1 99999999999999999999")
	stages := []Stage{session(f, fork).now().Stage}
	f.Fuzz(func(t *testing.T, moves string) {
		var out strings.Builder
		_ = NewSession(stages, false).Lines(t.Context(), strings.NewReader(moves), &out, false) // most input is no move
		require.NotContains(t, out.String(), "\x1b")
	})
}

func TestQuitsWithCapsLockOn(t *testing.T) {
	_, cmd := newScreen(session(t, fork), false).Update(tea.KeyPressMsg{Code: 'q', Text: "Q", Mod: tea.ModCapsLock})
	require.NotNil(t, cmd)
	assert.Equal(t, tea.QuitMsg{}, cmd())
}

func TestAnEndlessLineIsNamed(t *testing.T) {
	moves := strings.NewReader("1 1\n" + strings.Repeat("1", 1<<17))
	assert.ErrorContains(t, session(t, fork).Lines(t.Context(), moves, io.Discard, false), "at line 2")
}

func TestALevelThatIsClearFromTheStartCounts(t *testing.T) {
	s := session(t, []string{"PB."})
	assert.Equal(t, "Cleared 1 of 1 level, with 3 of 3 stars.", s.Summary())
	s = NewSession([]Stage{s.now().Stage}, true)
	assert.Equal(t, 0, s.Results()[0].Stars)
	s.command("sandbox")
	assert.Equal(t, 3, s.Results()[0].Stars)
}
