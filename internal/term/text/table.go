package text

import (
	"fmt"
	"strconv"
	"strings"
)

// Table lines up rows under a heading. Its cells pass through [Safe], and a
// column that holds only numbers is set to the right.
type Table struct {
	rows [][]string
}

// NewTable starts a table with its column headings.
func NewTable(headings ...string) *Table { return &Table{rows: [][]string{headings}} }

// Add appends a row with one value for each heading, formatted as by fmt.Sprint.
func (t *Table) Add(values ...any) {
	row := make([]string, len(t.rows[0]))
	for i, v := range values {
		row[i] = Safe(fmt.Sprint(v))
	}
	t.rows = append(t.rows, row)
}

// Render returns the table, each line ending in a line feed.
func (t *Table) Render(p Painter) string {
	lines := make([]string, len(t.rows))
	for column := range t.rows[0] {
		widest, numeric := t.measure(column)
		for i, row := range t.rows {
			padding := strings.Repeat(" ", widest-Width(row[column]))
			if numeric {
				lines[i] += padding + row[column] + "  "
			} else {
				lines[i] += row[column] + padding + "  "
			}
		}
	}
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	lines[0] = p.Paint(Bold, lines[0])
	return strings.Join(lines, "\n") + "\n"
}

func (t *Table) measure(column int) (widest int, numeric bool) {
	numeric = true
	for i, row := range t.rows {
		cell := row[column]
		widest = max(widest, Width(cell))
		if _, err := strconv.ParseFloat(strings.TrimSuffix(cell, "%"), 64); err != nil && i > 0 && cell != "" && cell != "-" {
			numeric = false
		}
	}
	return widest, numeric
}
