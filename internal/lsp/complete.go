package lsp

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// offer is one thing that can be typed at the cursor.
type offer struct {
	// literal is its JSON.
	literal, detail, about string
	kind                   protocol.CompletionItemKind
}

func quoted(text string) string {
	literal, _ := schema.Marshal(text) // a string always encodes
	return strings.TrimSpace(string(literal))
}

func (s *server) complete(_ *glsp.Context, params *protocol.CompletionParams) (any, error) {
	items := []protocol.CompletionItem{}
	b := s.buffer(pathOf(params.TextDocument.URI))
	if b == nil {
		return items, nil
	}
	cursor := b.offset(params.Position)
	file := readOutline(b.source, cursor)
	t := file.at(cursor)
	if t == nil || t.parent == nil {
		return items, nil
	}
	seen := map[string]bool{}
	for _, o := range s.offers(file, t) {
		if !seen[o.literal] {
			seen[o.literal] = true
			items = append(items, o.item(file, t))
		}
	}
	return items, nil
}

// item replaces the whole token, quotes and all, so it comes out the same however much was typed.
func (o offer) item(file *outline, t *token) protocol.CompletionItem {
	label := o.literal
	_ = json.Unmarshal([]byte(o.literal), &label) // a literal that is no string is its own label
	filter, text := label, o.literal
	if t.Kind == schema.String {
		filter = o.literal
	}
	if t.isKey() && !strings.HasPrefix(strings.TrimLeft(file.text[t.end:], " \t"), ":") {
		text += ": "
	}
	item := protocol.CompletionItem{
		Label: label, Kind: &o.kind, FilterText: &filter,
		TextEdit: protocol.TextEdit{Range: file.span(t.start, t.end), NewText: text},
	}
	if o.detail != "" {
		item.Detail = &o.detail
	}
	if o.about != "" {
		item.Documentation = o.about
	}
	return item
}

func (s *server) offers(file *outline, t *token) []offer {
	if t.parent == file.root && t.field() == "kind" && !t.isKey() {
		return wordOffers(schema.Kinds(), protocol.CompletionItemKindEnumMember)
	}
	named := s.names(file, t)
	if !t.isKey() {
		return append(named, valueOffers(t.shape())...)
	}
	outer := t.parent.shape()
	for _, key := range outer.keys() {
		about := outer.under(key, nil).description()
		named = append(named, offer{literal: quoted(key), about: about, kind: protocol.CompletionItemKindProperty})
	}
	return slices.DeleteFunc(named, func(o offer) bool {
		isTaken := func(m schema.Member) bool { return m.Key != t.Node && quoted(m.Key.Text) == o.literal }
		return slices.ContainsFunc(t.parent.Members, isTaken)
	})
}

func wordOffers(words []string, kind protocol.CompletionItemKind) (offers []offer) {
	for _, word := range words {
		offers = append(offers, offer{literal: quoted(word), kind: kind})
	}
	return offers
}

func valueOffers(of *shape) (offers []offer) {
	for _, part := range of.parts {
		for _, value := range constants(part) {
			literal, _ := value.MarshalJSON() // a node always encodes
			offers = append(offers, offer{literal: string(literal), kind: protocol.CompletionItemKindEnumMember})
		}
	}
	if of.takes("boolean") {
		offers = append(offers,
			offer{literal: "true", kind: protocol.CompletionItemKindKeyword},
			offer{literal: "false", kind: protocol.CompletionItemKindKeyword})
	}
	return offers
}

// names offers the things of the game that a token can name.
func (s *server) names(file *outline, t *token) (offers []offer) {
	sort := t.role().sort
	switch sort {
	case "":
		return nil
	case sortMap, sortExpansion:
		builtin := wordOffers(content.BuiltinIDs(sort), protocol.CompletionItemKindModule)
		return append(builtin, wordOffers(neighbours(file, t), protocol.CompletionItemKindFile)...)
	case sortCheck:
		for _, r := range validate.Rules() {
			if r.Silenceable {
				offers = append(offers, offer{quoted(r.ID), r.Summary, r.Doc, protocol.CompletionItemKindEnumMember})
			}
		}
		return offers
	}
	family := s.family(file)
	for _, d := range declarations(family, sort) {
		// A declaration can only repeat an inherited id, to change that entry.
		ownTwin := t.role().declares && d.file == file && sort != sortTag && sort != sortCountry
		if d.token == t || ownTwin || isDropped(family, sort, d) {
			continue
		}
		o := offer{literal: quoted(d.Text), detail: summary(sort, d), kind: protocol.CompletionItemKindReference}
		if sort == sortPlant {
			o.literal = d.Text
		}
		offers = append(offers, o)
	}
	return offers
}

// isDropped reports whether a file's "without" leaves out a city or a region.
func isDropped(family []*outline, sort string, d declaration) bool {
	return slices.ContainsFunc(family, func(file *outline) bool {
		lists := func(sort, id string) bool {
			isID := func(n *schema.Node) bool { return id != "" && n.Text == id }
			return slices.ContainsFunc(file.node().Get("without").Get(sort).List(), isID)
		}
		return lists(sort, d.Text) || sort == sortCity && lists(sortRegion, d.body().Get("region").Str())
	})
}

// neighbours lists the content in the folder that a reference has named so far.
func neighbours(file *outline, t *token) (paths []string) {
	if t.isKey() {
		return nil
	}
	folder, _ := path.Split(t.Text)
	onDisk := filepath.Join(filepath.Dir(file.name), filepath.FromSlash(folder))
	entries, _ := os.ReadDir(onDisk) // a folder that is not there offers nothing
	for _, entry := range entries {
		if content.IsDocumentName(entry.Name()) && filepath.Join(onDisk, entry.Name()) != file.name {
			paths = append(paths, folder+entry.Name())
		}
	}
	return paths
}
