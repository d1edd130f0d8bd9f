package importer

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/schema"
)

// Formats lists the values of [Options.Format].
func Formats() []string {
	return []string{"table", "json", "code", "toml", "yaml", "xml", "dot", "stp", "grid", "xlsx"}
}

// Check reports an option that makes no sense.
func (o Options) Check() error {
	switch {
	case o.ID != "" && DocumentID(o.ID) != o.ID:
		return fmt.Errorf("the id %q must have only lower-case letters, digits and hyphens", o.ID)
	case o.Encoding != "" && codePage(o.Encoding) == nil && !isUnicode(o.Encoding):
		return fmt.Errorf("the encoding %q is not known; name a code page such as windows-1250, iso-8859-2 or macintosh", o.Encoding)
	case strings.ContainsAny(o.Separator, "\"\r\n"):
		return fmt.Errorf("%q cannot be a separator", o.Separator)
	}
	for _, field := range append(slices.Sorted(maps.Keys(o.Fields)), o.Columns...) {
		if field != "-" && !slices.Contains(fieldNames(), field) {
			return fmt.Errorf("%q is not a field; use %s", field, english.Join(fieldNames(), "or"))
		}
	}
	for _, symbol := range slices.Sorted(maps.Keys(o.Legend)) {
		if cellFor(o.Legend[symbol]) == 0 {
			return fmt.Errorf("%q in the legend is not a cell; use plant, building, ground, river, hill or blocked", o.Legend[symbol])
		}
	}
	return nil
}

func isUnicode(encoding string) bool { return strings.HasPrefix(schema.Fold(encoding), "utf") }

// codePage returns the single-byte encoding with a name, or nil.
func codePage(name string) *charmap.Charmap {
	aliases := strings.NewReplacer("cp125", "windows125", "cp", "ibmcodepage", "latin1", "iso88591", "latin2", "iso88592", "macroman", "macintosh")
	name = aliases.Replace(schema.Fold(name))
	for _, e := range charmap.All {
		if page, ok := e.(*charmap.Charmap); ok && schema.Fold(page.String()) == name {
			return page
		}
	}
	return nil
}

// checkOptionsUsed warns of an option that names something which the files lack. A sheet's name then picks nothing else.
func (r *reader) checkOptionsUsed(at syntax.Place) {
	if r.picked {
		r.Only = ""
	} else if r.Only != "" && len(r.plants)+len(r.grids) == 0 {
		r.warnf(at, checkid.ImportSkipped, "there is no sheet %s, so everything was read", quote(r.Only)).hint("correct --only, or leave it out")
	}
	for _, field := range slices.Sorted(maps.Keys(r.Fields)) {
		name, seen := r.Fields[field], false
		for key := range r.roles {
			seen = seen || strings.EqualFold(strings.TrimPrefix(key, "\n"), name)
		}
		if !seen {
			r.warnf(at, checkid.ImportSkipped, "there is no column or key %s", quote(name)).hint("correct --field %s=NAME, or leave it out", field)
		}
	}
}
