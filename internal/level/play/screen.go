package play

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/levels"
)

// The lines above and below the board, and the margin left of it.
const (
	linesAbove = 4
	linesBelow = 5
	margin     = "  "
)

// Screen plays on a whole terminal, by keys and mouse, until the player quits.
func (s *Session) Screen(ctx context.Context, in io.Reader, out io.Writer, p text.Painter) error {
	// The caller watches for signals, and ends ctx on one.
	program := tea.NewProgram(newScreen(s, p), tea.WithContext(ctx), tea.WithInput(in), tea.WithOutput(out), tea.WithoutSignalHandler())
	_, err := program.Run()
	return cmp.Or(ctx.Err(), err)
}

// screen is the Bubble Tea model.
type screen struct {
	*Session
	paint         text.Painter
	width, height int
	cursor        levels.Cell
	window        window
	// lifting tells that the drag under way began on a wire.
	lifting bool
}

func newScreen(s *Session, p text.Painter) *screen {
	m := &screen{Session: s, paint: p, cursor: s.now().Plant}
	m.Update(tea.WindowSizeMsg{})
	return m
}

func (m *screen) Init() tea.Cmd { return nil }

func (m *screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = cmp.Or(msg.Width, 80), cmp.Or(msg.Height, 24)
	case tea.KeyPressMsg:
		key := strings.ToLower(msg.String())
		if key == "q" || key == "esc" || key == "ctrl+c" || key == "ctrl+d" {
			return m, tea.Quit
		}
		m.press(msg.String())
	case tea.MouseClickMsg:
		if c, ok := m.cellAt(msg.Mouse()); ok {
			m.cursor, m.lifting = c, m.now().game.Wired(c)
			m.stroke(c)
		}
	case tea.MouseMotionMsg:
		if c, ok := m.cellAt(msg.Mouse()); ok && c != m.cursor {
			m.cursor = c
			m.stroke(c)
		}
	}
	m.window = m.window.fit(m.now().Level, m.cursor, m.width-len(margin), m.height-linesAbove-linesBelow)
	return m, nil
}

// stroke lays or lifts at a cell that a drag passes, whichever the drag began with.
func (m *screen) stroke(c levels.Cell) {
	if a := m.now(); a.Cost(c) != 0 && a.game.Wired(c) == m.lifting {
		m.tap(c)
	}
}

func (m *screen) press(key string) {
	direction, isArrow := map[string]int{"up": 0, "k": 0, "right": 1, "l": 1, "down": 2, "j": 2, "left": 3, "h": 3}[strings.ToLower(strings.TrimPrefix(key, "shift+"))]
	shifted := strings.HasPrefix(key, "shift+") || key != strings.ToLower(key)
	switch before := m.index; {
	case isArrow:
		if next := m.cursor.Neighbors()[direction]; m.now().Contains(next) {
			m.cursor, m.lifting, m.refusal = next, false, nil
			if shifted {
				m.stroke(next)
			}
		}
	case key == "space" || key == "enter":
		m.tap(m.cursor)
	case m.command(strings.ToLower(key)) && m.index != before:
		m.cursor = m.now().Plant
	}
}

// cellAt returns the cell under the mouse, if its left button is down on the board.
func (m *screen) cellAt(mouse tea.Mouse) (levels.Cell, bool) {
	across, down := m.window.pitch()
	x, y := mouse.X-len(margin), mouse.Y-linesAbove
	c := levels.Cell{Row: m.window.first.Row + y/down, Col: m.window.first.Col + x/across}
	return c, mouse.Button == tea.MouseLeft && x >= 0 && y >= 0 && x/across < m.window.cols && y/down < m.window.rows
}

func (m *screen) View() tea.View {
	a := m.now()
	board := canvas{a, m.window, m.cursor, m.paint}
	title := m.paint.Paint(text.Bold, text.Safe(a.Name)) + "  " + m.paint.Paint(text.Yellow, starGlyphs(a.best))
	keys := "u undo  r restart  s sandbox  q quit"
	if len(m.attempts) > 1 {
		title += m.paint.Paint(text.Faint, fmt.Sprintf("  level %d of %d", m.index+1, len(m.attempts)))
		keys = "n next  p previous  " + keys
	}
	counters := m.meter() + a.counters()
	if m.window.rows < a.Height || m.window.cols < a.Width {
		counters += m.paint.Paint(text.Faint, fmt.Sprintf("  at %v of %dx%d", m.cursor, a.Width, a.Height))
	}
	advice, style := m.advice()
	lines := append([]string{title, text.Safe(a.Description), counters, ""}, board.lines()...)
	lines = append(lines, "", m.paint.Paint(style, advice))
	for _, help := range []string{board.legend(), "arrows move  space or click lays and lifts  shift+arrows lay a line", keys} {
		lines = append(lines, m.paint.Paint(text.Faint, help))
	}
	view := tea.NewView(margin + strings.Join(lines, "\n"+margin))
	view.AltScreen, view.MouseMode = true, tea.MouseModeCellMotion
	return view
}

// meter draws the wire that is left as a bar.
func (m *screen) meter() string {
	const longest = 20
	g := m.now().game
	if g.Budget() <= 0 {
		return ""
	}
	length := min(g.Budget(), longest)
	spent := g.Used() * length / g.Budget()
	return m.paint.Paint(text.Yellow, strings.Repeat("▮", length-spent)) + m.paint.Paint(text.Faint, strings.Repeat("▯", spent)) + "  "
}
