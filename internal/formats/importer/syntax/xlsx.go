package syntax

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/schema"
)

// Sheet is one sheet of a workbook.
type Sheet struct {
	*File
	Hidden bool
	// Rows holds the rows that have a value, each a list of cells from column A on.
	Rows []*Value
}

// Workbook reads the values of an .xlsx file; of a formula, the stored result.
// It does without a spreadsheet library, which would slow every command's start.
func Workbook(name string, data []byte) ([]Sheet, *Fault) {
	w := workbook{file: NewFile(name, ""), left: MaxUnpacked}
	var err error
	if w.archive, err = zip.NewReader(bytes.NewReader(data), int64(len(data))); err != nil {
		w.fail(err)
		return nil, w.fault
	}
	targets := map[string]string{}
	w.scan("xl/_rels/workbook.xml.rels", func(tag xml.StartElement, _ string) {
		target := attribute(tag, "Target")
		if !path.IsAbs(target) {
			target = path.Join("/xl", target)
		}
		if targets[attribute(tag, "Id")] = target[1:]; strings.HasSuffix(attribute(tag, "Type"), "/sharedStrings") {
			w.stringsPart = target[1:]
		}
	})
	w.readStrings()
	var sheets []Sheet
	w.scan("xl/workbook.xml", func(tag xml.StartElement, _ string) {
		if tag.Name.Local == "sheet" {
			s := Sheet{File: &File{Name: name, Sheet: cmp.Or(attribute(tag, "name"), "Sheet")}}
			s.Hidden = strings.HasSuffix(attribute(tag, "state"), "idden")
			w.readSheet(&s, targets[attribute(tag, "id")])
			sheets = append(sheets, s)
		}
	})
	return sheets, w.fault
}

type workbook struct {
	file        *File
	archive     *zip.Reader
	left        int64 // bytes that may still be unpacked
	stringsPart string
	strings     []string
	fault       *Fault
}

func (w *workbook) fail(err error) {
	w.fault = cmp.Or(w.fault, &Fault{Place: w.file.At(0, 0), Message: "this is not an .xlsx workbook, or it is damaged: " + err.Error(),
		Hint: "open it in a spreadsheet program, and save it as .xlsx or .csv"})
}

// unpack returns a part. The zip reader refuses one that is longer than it claims.
func (w *workbook) unpack(part string) []byte {
	const leastPart = 16 << 10 // so that there cannot be very many
	f, err := w.archive.Open(part)
	if err != nil {
		w.fail(fmt.Errorf("it has no part %q", part))
		return nil
	}
	defer func() { _ = f.Close() }() // it was only read
	info, _ := f.Stat()              // never fails in a zip archive
	if w.left -= max(info.Size(), leastPart); w.left < 0 || info.Size() < 0 {
		w.fault = cmp.Or(w.fault, &Fault{w.file.At(0, 0), true, fmt.Sprintf("the workbook unpacks to more than %d MiB", MaxUnpacked>>20),
			"copy the tables into a new workbook, or save them as .csv"})
		return nil
	}
	data, err := io.ReadAll(f)
	if err != nil {
		w.fail(err)
	}
	return data
}

// scan calls visit at the end of each element of a part, with the text just before.
func (w *workbook) scan(part string, visit func(tag xml.StartElement, text string)) {
	data := w.unpack(part)
	if bytes.Count(data, []byte("=")) > 3*MaxValues {
		w.fault = cmp.Or(w.fault, w.file.Spend(MaxValues+1, w.file.At(0, 0)))
	}
	var open []xml.StartElement
	var text []byte
	for d := xml.NewDecoder(bytes.NewReader(data)); w.fault == nil; {
		token, err := d.Token()
		switch t := token.(type) {
		case xml.StartElement:
			if open, text = append(open, t), text[:0]; len(open) > schema.MaxDepth {
				w.fault = tooDeep(w.file.At(0, 0))
			}
		case xml.CharData:
			text = append(text, t...)
		case xml.EndElement:
			// An rPh element holds a reading aid for Japanese, which is not part of the text.
			if len(open) < 2 || open[len(open)-2].Name.Local != "rPh" {
				visit(open[len(open)-1], string(text))
			}
			open, text = open[:len(open)-1], text[:0]
		case nil:
			if !errors.Is(err, io.EOF) {
				w.fail(err)
			}
			return
		}
	}
}

func attribute(tag xml.StartElement, name string) string {
	for _, a := range tag.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (w *workbook) readStrings() {
	if w.stringsPart == "" {
		if _, err := w.archive.Open("xl/sharedStrings.xml"); err != nil {
			return
		}
		w.stringsPart = "xl/sharedStrings.xml"
	}
	var runs strings.Builder
	w.scan(w.stringsPart, func(tag xml.StartElement, text string) {
		switch tag.Name.Local {
		case "t":
			runs.WriteString(text)
		case "si":
			w.strings = append(w.strings, cellText(runs.String()))
			w.fault = w.file.Spend(1, w.file.At(0, 0))
			runs.Reset()
		}
	})
}

// cellText also cuts a text short, since one shared string can fill every cell.
func cellText(text string) string {
	const longest = 1000 // past what any name may have, so the cut is never silent
	text = strings.ToValidUTF8(text[:min(len(text), longest)], "")
	return Clean(strings.ReplaceAll(text, "_x000D_", " "))
}

func (w *workbook) readSheet(s *Sheet, part string) {
	var cells []*Value
	var content strings.Builder
	row, column, formula := 0, 0, ""
	w.scan(part, func(tag xml.StartElement, text string) {
		switch tag.Name.Local {
		case "v", "t":
			content.WriteString(text)
		case "f":
			formula = "=" + text
		case "c":
			row, column = cellAddress(attribute(tag, "r"), row, column)
			if cell := w.cell(attribute(tag, "t"), content.String(), formula); cell.Text != "" {
				cell.Place = s.At(row, column)
				w.fault = cmp.Or(w.fault, w.file.Spend(max(1, column+1-len(cells)), cell.Place))
				for w.fault == nil && len(cells) < column {
					cells = append(cells, &Value{Place: s.At(row, len(cells))})
				}
				cells = append(cells, cell)
			}
			content.Reset()
			column, formula = column+1, ""
		case "row":
			if len(cells) > 0 {
				s.Rows = append(s.Rows, &Value{Place: cells[0].Place, Kind: List, Items: cells})
			}
			cells, row, column = nil, row+1, 0
		case "mergeCell":
			w.fillMerged(s, attribute(tag, "ref"))
		}
	})
}

// fillMerged repeats the value of cells merged down one column, such as a region
// beside its cities, in each row that holds anything else. The file has it in the first alone.
func (w *workbook) fillMerged(s *Sheet, span string) {
	first, last, _ := strings.Cut(span, ":")
	top, column := cellAddress(first, -1, -1)
	bottom, right := cellAddress(last, -1, -1)
	at, found := slices.BinarySearchFunc(s.Rows, top, func(row *Value, top int) int { return int(row.start) - top })
	if !found || right != column || column >= len(s.Rows[at].Items) {
		return
	}
	merged := s.Rows[at].Items[column]
	for _, row := range s.Rows[at+1:] {
		if int(row.start) > bottom || w.fault != nil {
			break
		}
		w.fault = w.file.Spend(max(1, column+1-len(row.Items)), row.Place)
		for len(row.Items) <= column {
			row.Items = append(row.Items, &Value{Place: s.At(int(row.start), len(row.Items))})
		}
		if row.Items[column].Empty() {
			row.Items[column].Text, row.Items[column].Typed = merged.Text, merged.Typed
		}
	}
}

func (w *workbook) cell(kind, content, formula string) *Value {
	switch {
	case content == "" && formula != "" && kind != "str":
		return &Value{Text: "#VALUE!"} // never calculated, which must not pass for an empty cell
	case kind == "s":
		i, err := strconv.Atoi(content)
		if err != nil || i < 0 || i >= len(w.strings) {
			w.fail(errors.New("a cell refers to a text that is missing"))
			return &Value{}
		}
		return &Value{Text: w.strings[i]}
	case kind == "b":
		return &Value{Text: strconv.FormatBool(content == "1")}
	}
	return &Value{Text: cellText(content), Typed: kind == "" || kind == "n"}
}

// cellAddress reads an address such as B7, and else returns the row and column given.
func cellAddress(address string, row, column int) (int, int) {
	digits := strings.TrimLeft(address, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	letters := address[:len(address)-len(digits)]
	number, err := strconv.ParseInt(digits, 10, 24)
	if err != nil || number < 1 || letters == "" || len(letters) > 3 {
		return row, column
	}
	column = 0
	for _, letter := range letters {
		column = column*26 + int(letter-'A') + 1
	}
	return int(number) - 1, column - 1
}
