package maps

import "github.com/gridwright/gridwright/schema"

// Variant decodes a map and some expansions, and lays them on it. The variant is
// nil if the diagnostics hold an error. Like [Loader.Decode], it leaves faults of
// shape, such as a misspelt key, to [schema.Document.Check].
func (l Loader) Variant(board *schema.Document, with ...*schema.Document) (*Variant, []schema.Diagnostic) {
	m, diags := l.Decode(board)
	var expansions []*Expansion
	for _, doc := range with {
		e, more := l.DecodeExpansion(doc)
		expansions, diags = append(expansions, e), append(diags, more...)
	}
	if schema.HasErrors(diags) {
		return nil, diags
	}
	v, more := m.With(expansions...)
	diags = append(diags, more...)
	if schema.HasErrors(diags) {
		return nil, diags
	}
	return v, diags
}

// VariantNamedBy is [Loader.Variant] for the files under the keys "map" and
// "with" of a document, such as a replay.
func (l Loader) VariantNamedBy(doc *schema.Document) (*Variant, []schema.Diagnostic) {
	if doc == nil {
		return nil, doc.Check()
	}
	ref := doc.Root.Get("map")
	if ref == nil {
		ref = doc.Root
	}
	board, diags := l.Follow(ref, "map")
	var with []*schema.Document
	for _, ref := range doc.Root.Get("with").List() {
		expansion, more := l.Follow(ref, "expansion")
		with, diags = append(with, expansion), append(diags, more...)
	}
	if schema.HasErrors(diags) {
		return nil, diags
	}
	return l.Variant(board, with...)
}
