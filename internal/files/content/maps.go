package content

import (
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Map loads a map, from a file or built in, that is free of structural errors.
func Map(ref string) (*maps.Map, error) {
	doc, diags, err := Read(ref, "map")
	if err != nil {
		return nil, err
	}
	return mapOf(doc, diags)
}

// mapOf is [Map] for what [Read] has returned.
func mapOf(doc *schema.Document, diags []schema.Diagnostic) (*maps.Map, error) {
	doc, err := accept(doc, diags, "map")
	if err != nil {
		return nil, err
	}
	m, diags := maps.Decode(doc)
	return m, schema.Refuse(diags)
}

// Expansions loads expansions, each from a file or built in.
func (s Source) Expansions(refs []string) ([]*maps.Expansion, error) {
	var expansions []*maps.Expansion
	for _, ref := range refs {
		doc, err := s.Open(ref, "expansion")
		if err != nil {
			return nil, err
		}
		e, diags := s.Loader().DecodeExpansion(doc)
		if err := schema.Refuse(diags); err != nil {
			return nil, err
		}
		expansions = append(expansions, e)
	}
	return expansions, nil
}

// Variant loads a map and lays the expansions of --with on it.
func Variant(ref string, with []string) (*maps.Variant, error) {
	m, err := Map(ref)
	if err != nil {
		return nil, err
	}
	return Overlay(m, with)
}

// Overlay lays the expansions of --with on a map.
func Overlay(m *maps.Map, with []string) (*maps.Variant, error) {
	expansions, err := Source{}.Expansions(with)
	if err != nil {
		return nil, err
	}
	v, diags := m.With(expansions...)
	return v, schema.Refuse(diags)
}
