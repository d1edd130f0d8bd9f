package render

import (
	"math"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
)

// note is an entry of a legend that needs whole sentences.
type note struct {
	icon       func(c *draw.Canvas, at geom.Point)
	title      string
	paragraphs []string
}

// A note's measures, in millimetres.
const (
	noteIndent  = 13
	noteLeading = 5.8
	noteGap     = 3
	// noteColumn is the least width of a column of notes.
	noteColumn = 330
)

var (
	notePen      = draw.Pen{Size: 4.5, Color: ink}
	noteTitlePen = draw.Pen{Size: 4.8, Bold: true, Color: ink}
)

// lines wraps a note's paragraphs, and sends the reader to the rules for what a legend has no room for.
func (n note) lines(face *draw.Typeface, width float64) (lines []string) {
	const most = 6
	for _, p := range n.paragraphs {
		lines = append(lines, face.Wrap(p, notePen, width)...)
	}
	if len(lines) > most {
		lines = append(lines[:most-1], "… The rules sheet has the rest.")
	}
	return lines
}

// flowNotes places each note in the column that is shortest so far, and returns the height of the longest.
func (f *frame) flowNotes(width float64, place func(n note, lines []string, box geom.Rect)) (height float64) {
	width -= 2*legendIndent - keyGap
	columns := make([]float64, max(min(int(width/noteColumn), len(f.notes)), 1))
	pitch := width / float64(len(columns))
	for _, n := range f.notes {
		column := 0
		for i, used := range columns {
			if used < columns[column] {
				column = i
			}
		}
		lines := n.lines(f.face, pitch-keyGap-noteIndent)
		box := geom.XYWH(legendIndent+pitch*float64(column), columns[column], pitch-keyGap, noteLeading*float64(max(len(lines), 1)+1))
		if place != nil {
			place(n, lines, box)
		}
		columns[column] = box.Max.Y + noteGap
		height = max(height, columns[column])
	}
	return math.Ceil(height)
}

// drawNotes draws the notes from the top left corner of an area, and returns the room that each takes.
func (f *frame) drawNotes(c *draw.Canvas, corner geom.Point, width float64) (boxes []geom.Rect) {
	f.flowNotes(width, func(n note, lines []string, box geom.Rect) {
		box = box.Move(corner)
		if n.icon != nil {
			n.icon(c, box.Min.Add(geom.Pt(5, noteLeading)))
		}
		at := box.Min.Add(geom.Pt(noteIndent, noteLeading/2))
		c.Text(shorten(f.face, n.title, noteTitlePen, box.W()-noteIndent), at, noteTitlePen)
		widest := f.face.Width(n.title, noteTitlePen)
		for i, line := range lines {
			c.Text(line, at.Add(geom.Pt(0, noteLeading*float64(i+1))), notePen)
			widest = max(widest, f.face.Width(line, notePen))
		}
		boxes = append(boxes, geom.XYWH(box.Min.X, box.Min.Y, min(noteIndent+widest, box.W()), box.H()))
	})
	return boxes
}
