package levels

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// gridReader turns rows of text into a level's grid.
type gridReader struct {
	*Level
	node  *schema.Node // the list of rows; nil without a file
	diags []schema.Diagnostic
	// doubtful marks the rows whose cells may not be where their author meant them.
	doubtful []bool
	// strangers are the unknown letters, in the order met.
	strangers []stranger
}

// stranger is a letter that the level does not define.
type stranger struct {
	letter rune
	first  Cell
	count  int
	// piece is the missing piece that the letter most likely stands for, or 0.
	piece rune
}

// readGrid fills in the grid and returns its faults. An empty or oversized grid
// is the schema's to report, and only leaves the level unsound.
func (l *Level) readGrid(rows []string, node *schema.Node) []schema.Diagnostic {
	tooWide := func(row string) bool { return utf8.RuneCountInString(row) > MaxSide }
	if len(rows) > MaxSide || slices.ContainsFunc(rows, tooWide) {
		return nil
	}
	g := gridReader{Level: l, node: node, doubtful: make([]bool, len(rows))}
	cells := make([][]rune, len(rows))
	for r, row := range rows {
		cells[r] = g.readRow(r, row)
	}
	width := g.checkWidths(rows, cells)
	if width > 0 {
		g.fill(cells, width)
		g.checkPieces(cells, slices.Contains(rows, ""))
	}
	g.reportStrangers()
	l.sound = width > 0 && len(g.diags) == 0 && !slices.Contains(g.doubtful, true)
	return g.diags
}

// readRow returns the cells that a row's author evidently meant.
func (g *gridReader) readRow(r int, row string) []rune {
	cells := make([]rune, 0, len(row))
	col := 0
	for _, letter := range row {
		if _, known := g.letterCost(letter); known {
			cells = append(cells, letter)
		} else {
			g.meet(letter, Cell{r, col})
			cells = append(cells, []rune(cmp.Or(lookalike(letter), string(Open)))...)
		}
		col++
	}
	return cells
}

func (g *gridReader) meet(letter rune, at Cell) {
	const mostReported = 20
	i := slices.IndexFunc(g.strangers, func(s stranger) bool { return s.letter == letter })
	if i >= 0 {
		g.strangers[i].count++
	} else if len(g.strangers) < mostReported {
		g.strangers = append(g.strangers, stranger{letter: letter, first: at, count: 1})
	}
}

// lookalike returns what was meant by a letter that keyboards and word
// processors put in place of a standard one, or "".
func lookalike(letter rune) string {
	switch letter {
	case 'p', 'Ｐ', 'Р', 'Ρ':
		return "P"
	case 'b', 'Ｂ', 'В', 'Β':
		return "B"
	case '…':
		return "..."
	case ',', '·', '•', '．', '。':
		return "."
	case '˜', '∼', '≈', '～', '〜':
		return "~"
	case 'ˆ', '＾':
		return "^"
	case '＃', '♯':
		return "#"
	}
	return ""
}

func invisible(letter rune) bool { return unicode.IsSpace(letter) || !unicode.IsGraphic(letter) }

// checkWidths reports each row that is not as long as most, and returns the
// length of most.
func (g *gridReader) checkWidths(rows []string, cells [][]rune) int {
	votes := map[int]int{}
	width := 0
	for _, row := range cells {
		votes[len(row)]++
	}
	for _, row := range cells {
		if len(row) > 0 && (width == 0 || votes[len(row)] > votes[width]) {
			width = len(row)
		}
	}
	for r, row := range cells {
		if len(row) == width {
			continue
		}
		g.doubtful[r] = true
		// Empty rows are the schema's to report, and stray blanks are unknown cells.
		if len(row) == 0 || len(row)-countFunc(rows[r], invisible) == width || g.blanksExplain(rows, len(row)) {
			continue
		}
		fix := fmt.Sprintf("add %s", cellCount(width-len(row)))
		if len(row) > width {
			fix = fmt.Sprintf("delete %s", cellCount(len(row)-width))
		}
		others := "the others have"
		if votes[width] == 1 {
			others = "the first has"
		} else if votes[width] < len(rows)-1 {
			others = "most have"
		}
		g.diags = append(g.diags, g.node.At(r).Errorf(checkid.RaggedRow, "this row has %s, but %s %d", cellCount(len(row)), others, width).
			WithHint(`%s; every row must be as long, and "#" fills a cell that is not part of the board`, fix))
	}
	return min(width, MaxSide)
}

// blanksExplain reports whether every row would have the given length without its blanks.
func (g *gridReader) blanksExplain(rows []string, length int) bool {
	return len(g.strangers) > 0 && !slices.ContainsFunc(rows, func(row string) bool {
		return utf8.RuneCountInString(row)-countFunc(row, invisible) != length
	})
}

func countFunc(s string, counts func(rune) bool) int {
	n := 0
	for _, r := range s {
		if counts(r) {
			n++
		}
	}
	return n
}

func cellCount(n int) string {
	if n == 1 {
		return "1 cell"
	}
	return fmt.Sprint(n, " cells")
}

// fill stores the cells, cutting or padding each row to the width.
func (g *gridReader) fill(cells [][]rune, width int) {
	g.Width, g.Height = width, len(cells)
	g.letters = slices.Repeat([]rune{Open}, width*len(cells))
	for r, row := range cells {
		copy(g.letters[r*width:(r+1)*width], row)
	}
	g.survey()
}

func (g *gridReader) reportStrangers() {
	for _, s := range g.strangers {
		shown := fmt.Sprintf("%q", string(s.letter))
		hint := fmt.Sprintf(`use one of %s, or give it a cost, as in "terrain": {%s: 3}`, g.legend(), shown)
		switch meant := lookalike(s.letter); {
		case meant != "":
			hint = fmt.Sprintf("did you mean %q?", meant)
		case s.piece == Plant:
			hint = `the grid has no plant; if it is the plant, write "P"`
		case s.piece == Building:
			hint = `the grid has no building; if it is a building, write "B"`
		case invisible(s.letter):
			hint = `delete it, or write "." for open ground or "#" for a blocked cell`
		}
		if s.letter == ' ' {
			shown = "a space"
		} else if s.letter > unicode.MaxASCII && !invisible(s.letter) {
			shown += fmt.Sprintf(" (%U)", s.letter) // it may look just like a known letter
		}
		message := shown + " is not a kind of cell"
		if s.count > 1 {
			message += fmt.Sprintf("; the grid has %d of them", s.count)
		}
		g.diags = append(g.diags, g.Position(s.first).Errorf(checkid.UnknownCell, "%s", message).WithHint("%s", hint))
	}
}

func (l *Level) legend() string {
	letters := []string{"P", "B", "#"}
	for _, t := range l.Terrain {
		letters = append(letters, string(t.Letter))
	}
	return strings.Join(letters, " ")
}
