package facts

import (
	"maps"
	"slices"

	"fmt"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/schema"
)

// Options settles what a file leaves open. The zero value works it all out.
type Options struct {
	// ID and Name are the document's.
	ID, Name string
	// Format names the files' syntax.
	Format string
	// Layout picks one of the layouts where several fit.
	Layout string
	// Encoding is a single-byte code page such as "windows-1250".
	Encoding string
	// Separator stands between a table's cells.
	Separator string
	// Decimal is "point" or "comma".
	Decimal string
	// Skip is how many lines or rows to ignore at the top of a table.
	Skip int
	// Columns names the field in each column of a table, or "-" for none.
	Columns []string
	// Fields maps a field, such as "cost", to the column or key that holds it.
	Fields map[string]string
	// Zero says what 0 means in a matrix: "free" or "none".
	Zero string
	// FirstIndex is "0" or "1", where connections count their way into a list of cities.
	FirstIndex string
	// Cost is the cost of connections that have none.
	Cost *int
	// Legend maps a grid's symbols or tile numbers to a level's cells.
	Legend map[string]string
	// Only picks one sheet or deck by name, or one grid by number.
	Only string
	// KeepGoing leaves out the rows that cannot be read, each with a warning.
	KeepGoing bool
}

// Check reports an option that makes no sense.
func (o Options) Check() error {
	switch {
	case o.ID != "" && lex.DocumentID(o.ID) != o.ID:
		return fmt.Errorf("the id %q must have only lower-case letters, digits and hyphens", o.ID)
	case o.Encoding != "" && CodePage(o.Encoding) == nil && !isUnicode(o.Encoding):
		return fmt.Errorf("the encoding %q is not known; name a code page such as windows-1250, iso-8859-2 or macintosh",
			o.Encoding)
	case strings.ContainsAny(o.Separator, "\"\r\n"):
		return fmt.Errorf("%q cannot be a separator", o.Separator)
	}
	for _, field := range append(slices.Sorted(maps.Keys(o.Fields)), o.Columns...) {
		if field != "-" && !slices.Contains(lex.FieldNames(), field) {
			return fmt.Errorf("%q is not a field; use %s", field, english.Join(lex.FieldNames(), "or"))
		}
	}
	for _, symbol := range slices.Sorted(maps.Keys(o.Legend)) {
		if lex.CellFor(o.Legend[symbol]) == 0 {
			return fmt.Errorf("%q in the legend is not a cell; use plant, building, ground, river, hill or blocked", o.Legend[symbol])
		}
	}
	return nil
}

func isUnicode(encoding string) bool { return strings.HasPrefix(schema.Fold(encoding), "utf") }

// CodePage returns the single-byte encoding with a name, or nil.
func CodePage(name string) *charmap.Charmap {
	aliases := strings.NewReplacer("cp125", "windows125", "cp", "ibmcodepage", "latin1", "iso88591", "latin2", "iso88592",
		"macroman", "macintosh")
	name = aliases.Replace(schema.Fold(name))
	for _, e := range charmap.All {
		if page, ok := e.(*charmap.Charmap); ok && schema.Fold(page.String()) == name {
			return page
		}
	}
	return nil
}
