package export

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/maps"
)

// Tables lists what [CSV] can write. The first has all of a board in one table.
func Tables() []string { return []string{"all", "connections", "cities", "regions"} }

// CSV writes one of [Tables].
func CSV(m *maps.Map, table string) []byte {
	cityColumns := []string{"id"}
	for _, f := range usedFields(m) {
		cityColumns = append(cityColumns, f.name)
	}
	linkColumns := []string{"from", "to", "cost"}
	var w csvWriter
	switch table {
	case "connections":
		w.start(linkColumns)
		w.connections(m)
	case "cities":
		w.start(cityColumns)
		w.cities(m)
	case "regions":
		w.start([]string{"record", "id", "name", "color"})
		w.regions(m)
	default:
		w.start(slices.Concat([]string{"record"}, cityColumns, []string{"color"}, linkColumns))
		w.row(field{name: "record", value: "map"}, field{name: "id", value: m.ID}, field{name: "name", value: m.Name})
		w.regions(m)
		w.cities(m)
		w.connections(m)
	}
	return w.bytes()
}

// GridCSV writes a level's grid with one cell of the table for each of its own.
func GridCSV(l *levels.Level) []byte {
	var rows [][]string
	for _, row := range l.Rows() {
		rows = append(rows, strings.Split(row, ""))
	}
	return Rows(rows)
}

// Rows writes cells of text as CSV in which none is a formula to a spreadsheet.
func Rows(rows [][]string) []byte {
	var w csvWriter
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, text := range row {
			cells[i] = textCell(text)
		}
		w.line(cells)
	}
	return w.bytes()
}

type csvWriter struct {
	strings.Builder
	columns []string
}

func (w *csvWriter) start(columns []string) {
	w.columns = columns
	w.line(columns)
}

func (w *csvWriter) line(cells []string) { w.WriteString(strings.Join(cells, ",") + "\n") }

// bytes adds a byte order mark where Excel would otherwise garble the accents.
func (w *csvWriter) bytes() []byte {
	if strings.ContainsFunc(w.String(), func(r rune) bool { return r > unicode.MaxASCII }) {
		return []byte("\ufeff" + w.String())
	}
	return []byte(w.String())
}

// row writes those fields that the table has a column for.
func (w *csvWriter) row(fields ...field) {
	cells := make([]string, len(w.columns))
	for _, f := range fields {
		if i := slices.Index(w.columns, f.name); i >= 0 && f.numeric {
			cells[i] = f.value
		} else if i >= 0 {
			cells[i] = textCell(f.value)
		}
	}
	w.line(cells)
}

func (w *csvWriter) regions(m *maps.Map) {
	for _, r := range m.Regions {
		w.row(field{name: "record", value: "region"}, field{name: "id", value: r.ID}, field{name: "name", value: r.Name}, field{name: "color", value: r.Color})
	}
}

func (w *csvWriter) cities(m *maps.Map) {
	for _, c := range m.Cities {
		w.row(append(cityFields(m, c), field{name: "record", value: "city"}, field{name: "id", value: c.ID})...)
	}
}

func (w *csvWriter) connections(m *maps.Map) {
	for _, c := range m.Connections {
		w.row(field{name: "record", value: "connection"}, field{name: "from", value: m.Cities[c.From].ID},
			field{name: "to", value: m.Cities[c.To].ID}, field{"cost", strconv.Itoa(c.Cost), true})
	}
}

// textCell keeps a text from being read as a formula, by an apostrophe before it,
// or as a comment or several cells, by quotes. A text that merely looks guarded
// is guarded too, so that import can always take one apostrophe off.
func textCell(text string) string {
	text = oneLine(text)
	if rest := strings.TrimLeft(text, "' "); strings.IndexAny(rest, "=+-@＝＋－＠") == 0 {
		text = "'" + text
	}
	if strings.ContainsAny(text, `,;|"#/>→`) {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// oneLine turns control characters and any run of white space into one space.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}
