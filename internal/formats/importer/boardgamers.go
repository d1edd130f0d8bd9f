package importer

import (
	"cmp"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/boardgamers"
	"github.com/gridwright/gridwright/schema"
)

// onlineMap converts a map of boardgamers/powergrid, and reports whether the files are one.
// Such a file is whole, rules and all, so it is joined with no other.
func onlineMap(files []File, opts Options) (Result, bool) {
	if len(files) != 1 || len(files[0].Data) > schema.MaxFileSize || opts.Format != "" && opts.Format != "code" {
		return Result{}, false
	}
	text, diags := schema.DecodeText(files[0].Name, files[0].Data)
	if schema.HasErrors(diags) || !boardgamers.Recognises(text) {
		return Result{}, false
	}
	m, more := boardgamers.Read(files[0].Name, text, opts.Only, slug)
	result := Result{Kind: "map", Diagnostics: append(diags, more...)}
	if m == nil {
		return result, true
	}
	head := header{Kind: "map", Version: schema.Version, Name: shorten(cmp.Or(opts.Name, m.Name), longestName-1)}
	head.ID = cmp.Or(opts.ID, DocumentID(head.Name), "imported")
	result.Document = marshal(struct {
		header
		*boardgamers.Map
	}{head, m})
	result.Summary = english.Count(len(m.Cities), "city", "cities") + " and " + english.Count(len(m.Connections), "connection")
	return result, true
}
