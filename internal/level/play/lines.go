package play

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/levels"
)

// Lines plays the moves that it reads, one to a line: a cell's row and column, or
// undo, restart, sandbox, next, previous, show or quit. It answers each in a line,
// and draws the board at the end. A line that it cannot understand is an error.
func (s *Session) Lines(ctx context.Context, in io.Reader, out io.Writer, p text.Painter) error {
	scanner := scanLines(in)
	number := 1
	for ; ctx.Err() == nil && scanner.Scan(); number++ {
		line, _, _ := strings.Cut(strings.TrimPrefix(scanner.Text(), "\ufeff"), "#")
		line = strings.ToLower(strings.TrimSpace(line))
		if line == "q" || line == "quit" {
			break
		}
		cell, isCell := parseCell(line)
		switch {
		case line == "":
			continue
		case line == "show":
			s.show(out, p)
			continue
		case isCell && !s.now().Contains(cell):
			return fmt.Errorf("line %d: %v is off the grid, whose last cell is %v", number, cell, levels.Cell{Row: s.now().Height - 1, Col: s.now().Width - 1})
		case isCell:
			s.tap(cell)
		case !s.command(line):
			return fmt.Errorf(`line %d: %.40q is no move; write a row and a column from 0, as in "2 5", or undo, restart, sandbox, next, previous, show or quit`, number, line)
		}
		advice, style := s.advice()
		fmt.Fprintf(out, "%s: %s\n", text.Safe(line), cmp.Or(p.Paint(style, advice), s.now().counters()))
	}
	if err := scanner.Err(); err != nil {
		return fmt.Errorf("cannot read the moves at line %d: %w", number, err)
	}
	s.show(out, p)
	return ctx.Err()
}

// parseCell reads two numbers, with or without the brackets and comma of JSON.
func parseCell(line string) (levels.Cell, bool) {
	fields := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("[](),;", r) })
	if len(fields) != 2 {
		return levels.Cell{}, false
	}
	row, errRow := strconv.Atoi(fields[0])
	col, errCol := strconv.Atoi(fields[1])
	return levels.Cell{Row: row, Col: col}, errRow == nil && errCol == nil
}

func (s *Session) show(out io.Writer, p text.Painter) {
	a := s.now()
	board := canvas{a, window{rows: a.Height, cols: a.Width}, levels.Cell{Row: -1}, p}
	fmt.Fprintf(out, "%s: %s\n%s\n", p.Paint(text.Bold, text.Safe(a.Name)), a.counters(), strings.Join(board.lines(), "\n"))
}
