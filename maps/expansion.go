package maps

import (
	"cmp"
	"slices"

	"github.com/gridwright/gridwright/schema"
)

// Expansion is an overlay of rules for any map that it fits.
type Expansion struct {
	ID, Name string
	// Layer is [LayerEdition], [LayerDeck] or [LayerVariant].
	Layer LayerKind
	Doc   *schema.Document
	// Parents are the files that it extends, the farthest first.
	Parents []*schema.Document
}

// DecodeExpansion is [Loader.DecodeExpansion] with files read from disk.
func DecodeExpansion(doc *schema.Document) (*Expansion, []schema.Diagnostic) {
	return Loader{}.DecodeExpansion(doc)
}

// DecodeExpansion reads an expansion and those that it extends. The expansion is
// never nil. Its rules are only read once it is laid on a map; see [Map.With].
func (l Loader) DecodeExpansion(doc *schema.Document) (*Expansion, []schema.Diagnostic) {
	if doc == nil {
		return &Expansion{Layer: LayerVariant, Doc: &schema.Document{}}, doc.Check()
	}
	e := &Expansion{ID: doc.ID(), Name: cmp.Or(doc.Root.Get("name").Str(), doc.ID()), Layer: LayerVariant, Doc: doc}
	var diags []schema.Diagnostic
	e.Parents, diags = l.parents(doc, "expansion")
	for _, file := range e.files() {
		kind := LayerKind(file.Root.Get("layer").Str())
		if kind == LayerEdition || kind == LayerDeck || kind == LayerVariant {
			e.Layer = kind
		}
	}
	return e, diags
}

func (e *Expansion) files() []*schema.Document { return append(slices.Clip(e.Parents), e.Doc) }

func (e *Expansion) extends(doc *schema.Document) bool {
	return slices.ContainsFunc(e.files(), func(file *schema.Document) bool { return file.Name == doc.Name })
}
