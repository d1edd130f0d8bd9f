package syntax

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Sheet is one sheet of a workbook.
type Sheet struct {
	*File
	Hidden bool
	// Rows holds the rows that have a value, each a list of cells from column A on.
	Rows []*Value
}

// Workbook reads the values of an .xlsx file; of a formula, the stored result.
func Workbook(name string, data []byte) (sheets []Sheet, fault *Fault) {
	w := workbook{file: NewFile(name, "")}
	defer func() {
		damage := recover()
		if damage != nil { // the library trusts some of a file's indexes
			w.fail(fmt.Errorf("%v", damage))
			sheets, fault = nil, w.fault
		}
	}()
	limits := excelize.Options{RawCellValue: true, UnzipSizeLimit: MaxUnpacked, UnzipXMLSizeLimit: MaxUnpacked}
	book, err := excelize.OpenReader(bytes.NewReader(withRoot(data)), limits)
	if w.fail(err) {
		return nil, w.fault
	}
	defer func() { _ = book.Close() }() // it was only read
	w.book = book
	w.checkExtent()
	settings, err := book.GetCalcProps()
	w.fail(err)
	w.stale = settings.FullCalcOnLoad != nil && *settings.FullCalcOnLoad
	for _, title := range book.GetSheetList() {
		if w.fault != nil {
			break
		}
		visible, _ := book.GetSheetVisible(title) // a bad title fails below
		s := Sheet{File: &File{Name: name, Sheet: cmp.Or(title, "Sheet")}, Hidden: !visible}
		w.readSheet(&s)
		sheets = append(sheets, s)
	}
	if len(sheets) == 0 {
		w.fail(errors.New("it has no sheets"))
	}
	return sheets, w.fault
}

// withRoot adds the part that says where the workbook lies, if a script has left it out.
// Such files have always been imported, and the library cannot find their sheets.
func withRoot(data []byte) []byte {
	const root = "_rels/.rels"
	const relation = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="rId1"
Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="xl/workbook.xml"/></Relationships>`
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil || slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == root }) {
		return data
	}
	var whole bytes.Buffer
	out := zip.NewWriter(&whole)
	part, _ := out.Create(root) // memory takes every write
	_, _ = part.Write([]byte(relation))
	for _, f := range archive.File {
		// Parts may overlap in a damaged archive, and then grow without bound when copied.
		if out.Copy(f) != nil || whole.Len() > 2*len(data)+len(relation)*4 {
			return data
		}
	}
	_ = out.Close()
	return whole.Bytes()
}

type workbook struct {
	file *File
	book *excelize.File
	// stale holds if the program that wrote the file left its formulas for the next one to calculate.
	stale bool
	fault *Fault
}

// fail records an error of the library, and reports whether there is any fault.
func (w *workbook) fail(err error) bool {
	switch {
	case err == nil || w.fault != nil:
	case strings.Contains(err.Error(), "unzip size exceeds"):
		w.fault = &Fault{w.file.At(0, 0), true, fmt.Sprintf("the workbook unpacks to more than %d MiB", MaxUnpacked>>20),
			"copy the tables into a new workbook, or save them as .csv"}
	default:
		w.fault = &Fault{Place: w.file.At(0, 0), Message: "this is not an .xlsx workbook, or it is damaged: " + err.Error(),
			Hint: "open it in a spreadsheet program, and save it as .xlsx or .csv"}
	}
	return w.fault != nil
}

// checkExtent counts the cells up to each row's last, even an empty one, since the library makes room for them all.
func (w *workbook) checkExtent() {
	const emptyPerValue = 4
	cells := 0
	w.book.Pkg.Range(func(_, part any) bool {
		text, _ := part.([]byte)
		for row := range bytes.SplitSeq(text, []byte("row>")) {
			at := bytes.LastIndex(row, []byte(`c r="`))
			if at >= 0 {
				address, _, _ := bytes.Cut(row[at+len(`c r="`):], []byte(`"`))
				column, _, _ := excelize.CellNameToCoordinates(string(address))
				cells += max(0, column)
			}
		}
		return true
	})
	w.fault = new(File).Spend(cells/emptyPerValue, w.file.At(0, 0))
}

// cellText also cuts a text short, since one shared string can fill every cell.
func cellText(text string) string {
	const longest = 1000 // past what any name may have, so the cut is never silent
	return Clean(strings.ToValidUTF8(text[:min(len(text), longest)], ""))
}

func (w *workbook) readSheet(s *Sheet) {
	rows, err := w.book.Rows(s.Sheet)
	if w.fail(err) {
		return
	}
	for index := 0; w.fault == nil && rows.Next(); index++ {
		texts, err := rows.Columns()
		if w.fail(err) || len(texts) == 0 {
			continue
		}
		row := &Value{Place: s.At(index, 0), Kind: List}
		for column, text := range texts {
			row.Items = append(row.Items, &Value{Place: s.At(index, column), Text: cellText(text)})
		}
		s.Rows, w.fault = append(s.Rows, row), w.file.Spend(len(texts), row.Place)
	}
	if w.fail(rows.Close()) || len(s.Rows) == 0 {
		return
	}
	merged, err := w.book.GetMergeCells(s.Sheet, true)
	w.fail(err)
	w.inspect(s)
	for _, block := range merged {
		w.fillMerged(s, block)
	}
}

// inspect asks what the texts alone do not say, and drops the cells and rows that turn out to be empty.
func (w *workbook) inspect(s *Sheet) {
	seen := map[int]bool{}
	for _, row := range s.Rows {
		for column, cell := range row.Items {
			if w.fault != nil {
				return
			}
			w.inspectCell(s, cell)
			if cell.Empty() || seen[column] {
				continue
			}
			seen[column] = true
			letters, _ := excelize.ColumnNumberToName(column + 1) // the library gave the column
			visible, _ := w.book.GetColVisible(s.Sheet, letters)
			if !visible {
				s.note(cell.Place, "column "+letters+" is hidden, and was read like the others",
					"delete the column if it is no part of the board")
			}
		}
		for len(row.Items) > 0 && row.Items[len(row.Items)-1].Empty() {
			row.Items = row.Items[:len(row.Items)-1]
		}
	}
	s.Rows = slices.DeleteFunc(s.Rows, (*Value).Empty)
	for _, row := range s.Rows {
		visible, _ := w.book.GetRowVisible(s.Sheet, int(row.start)+1)
		if !visible {
			s.note(row.Place, fmt.Sprintf("row %d is hidden, and was read like the others", row.start+1),
				"delete the row if it is no part of the board")
		}
	}
}

func (w *workbook) inspectCell(s *Sheet, cell *Value) {
	if _, err := strconv.ParseFloat(cell.Text, 64); err != nil && cell.Text != "" {
		return
	}
	address, _ := excelize.CoordinatesToCellName(int(cell.end)+1, int(cell.start)+1) // a bad one fails below
	kind, err := w.book.GetCellType(s.Sheet, address)
	w.fail(err)
	if kind == excelize.CellTypeBool && cell.Text != "" {
		cell.Text = strconv.FormatBool(cell.Text == "1")
	}
	cell.Typed = kind == excelize.CellTypeNumber || kind == excelize.CellTypeUnset
	isMissing := cell.Text == "" && cell.Typed // a text formula may well give nothing
	if !isMissing && (cell.Text != "0" || !w.stale) {
		return
	}
	formula, err := w.book.GetCellFormula(s.Sheet, address)
	formula = cellText("=" + formula)
	switch {
	case w.fail(err) || formula == "=":
	case isMissing:
		cell.Text, cell.Uncalculated = formula, true
	default:
		message := fmt.Sprintf("the formula %.60q was never calculated, so its 0 is only a placeholder", formula)
		s.warn(cell.Place, message, Recalculate)
	}
}

// Recalculate is the hint for a formula without a result.
const Recalculate = "open the workbook in a spreadsheet program, recalculate it, and save it"

// fillMerged repeats the value of merged cells, such as a region beside its cities, down their
// first column, in each row that holds anything else. The file has it in the first cell alone.
func (w *workbook) fillMerged(s *Sheet, block excelize.MergeCell) {
	left, top, _ := excelize.CellNameToCoordinates(block.GetStartAxis()) // a bad address finds no row
	_, bottom, _ := excelize.CellNameToCoordinates(block.GetEndAxis())
	column := left - 1
	at, found := slices.BinarySearchFunc(s.Rows, top-1, func(row *Value, top int) int { return int(row.start) - top })
	if !found || column < 0 || column >= len(s.Rows[at].Items) {
		return
	}
	merged := s.Rows[at].Items[column]
	for _, row := range s.Rows[at+1:] {
		if int(row.start) >= bottom || w.fault != nil {
			break
		}
		w.fault = w.file.Spend(max(1, column+1-len(row.Items)), row.Place)
		for len(row.Items) <= column {
			row.Items = append(row.Items, &Value{Place: s.At(int(row.start), len(row.Items))})
		}
		cell := row.Items[column]
		if cell.Empty() {
			cell.Text, cell.Typed, cell.Uncalculated = merged.Text, merged.Typed, merged.Uncalculated
		}
	}
}
