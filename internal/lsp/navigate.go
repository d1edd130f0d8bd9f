package lsp

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gridwright/gridwright/schema"
)

func (s *server) definition(_ *glsp.Context, params *protocol.DefinitionParams) (any, error) {
	file, t := s.tokenAt(params.TextDocumentPositionParams)
	if t == nil {
		return nil, nil
	}
	d, found := s.declarationOf(file, t)
	if !found {
		return nil, nil
	}
	uri, err := s.uri(d.file.source)
	return []protocol.Location{{URI: uri, Range: d.file.span(d.start, d.end)}}, err
}

func (s *server) declarationOf(file *outline, t *token) (declaration, bool) {
	sort := t.role().sort
	if sort != sortMap && sort != sortExpansion {
		return lookUp(s.family(file), sort, t.Text)
	}
	other := s.outline(target(file, t.Text))
	if other == nil || other.top("id") == nil {
		return declaration{}, false
	}
	return declaration{other, other.top("id")}, true
}

// relatives lists the author's files that are played together with a declaration: those
// that build on its file, and all that these build on.
func (s *server) relatives(file *outline, d declaration) []*outline {
	var relatives []*outline
	seen := map[string]bool{}
	for _, path := range s.everyPath(file.name) {
		other := s.outline(path)
		if other == nil || !isContent(other) {
			continue
		}
		family := s.family(other)
		if !slices.ContainsFunc(family, func(member *outline) bool { return member.name == d.file.name }) {
			continue
		}
		for _, member := range family {
			if !seen[member.name] && !schema.IsBuiltin(member.name) {
				seen[member.name] = true
				relatives = append(relatives, member)
			}
		}
	}
	return relatives
}

// mentions lists the tokens of a file that name a thing. A silence's "at" can name a city or a region.
func mentions(file *outline, sort, id string) (found []*token) {
	for _, t := range file.tokens {
		if !t.isScalar() || t.Text != id {
			continue
		}
		silenced := !t.isKey() && t.field() == "at" && t.owner().shape().is("silenceEntry")
		if t.role().sort == sort || silenced && (sort == sortCity || sort == sortRegion) {
			found = append(found, t)
		}
	}
	return found
}

func (s *server) usages(_ *glsp.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	locations := []protocol.Location{}
	file, t := s.tokenAt(params.TextDocumentPositionParams)
	if t == nil {
		return locations, nil
	}
	d, found := lookUp(s.family(file), t.role().sort, t.Text)
	if !found {
		return locations, nil
	}
	for _, other := range s.relatives(file, d) {
		uri, err := s.uri(other.source)
		if err != nil {
			return nil, err
		}
		for _, use := range mentions(other, t.role().sort, t.Text) {
			if params.Context.IncludeDeclaration || !use.role().declares {
				locations = append(locations, protocol.Location{URI: uri, Range: other.span(use.start, use.end)})
			}
		}
	}
	return locations, nil
}

// renamable returns the declaration of what a token names, or why it cannot be renamed.
func (s *server) renamable(file *outline, t *token) (declaration, error) {
	if t == nil || t.Kind != schema.String || slices.Contains([]string{"", sortMap, sortExpansion, sortCheck}, t.role().sort) {
		return declaration{}, errors.New("only the id of a city, a region, a tag or a rule can be renamed")
	}
	d, found := lookUp(s.family(file), t.role().sort, t.Text)
	switch {
	case !found:
		return d, fmt.Errorf("%q is not declared in this file or in those that it builds on", t.Text)
	case schema.IsBuiltin(d.file.name):
		return d, fmt.Errorf(`%q comes from %s, which cannot be changed; "gridwright show" prints a copy`, t.Text, d.file.name)
	}
	return d, nil
}

func (s *server) prepareRename(_ *glsp.Context, params *protocol.PrepareRenameParams) (any, error) {
	file, t := s.tokenAt(params.TextDocumentPositionParams)
	if _, err := s.renamable(file, t); err != nil {
		return nil, err
	}
	return protocol.RangeWithPlaceholder{Range: file.span(t.start+1, max(t.start+1, t.end-1)), Placeholder: t.Text}, nil
}

func (s *server) rename(_ *glsp.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	file, t := s.tokenAt(params.TextDocumentPositionParams)
	d, err := s.renamable(file, t)
	if err != nil {
		return nil, err
	}
	sort, id := t.role().sort, strings.Trim(params.NewName, `" `)
	if err := checkID(d, id); err != nil {
		return nil, err
	}
	changes := map[string][]protocol.TextEdit{}
	for _, other := range s.relatives(file, d) {
		taken, clashes := lookUp(s.family(other), sort, id)
		if clashes && id != t.Text {
			return nil, fmt.Errorf("%q is already taken in %s", id, taken.file.name)
		}
		uri, err := s.uri(other.source)
		if err != nil {
			return nil, err
		}
		for _, use := range mentions(other, sort, t.Text) {
			changes[uri] = append(changes[uri], protocol.TextEdit{Range: other.span(use.start, use.end), NewText: quoted(id)})
		}
	}
	return &protocol.WorkspaceEdit{Changes: changes}, nil
}

// checkID refuses a new id that the schema would refuse.
func checkID(d declaration, id string) error {
	if id == "" {
		return errors.New("an id cannot be empty")
	}
	own := d.shape()
	if !d.isKey() && !own.is("id") {
		return nil
	}
	rule := own.root.Find("/$defs/id")
	if !regexp.MustCompile(rule.Get("pattern").Str()).MatchString(id) {
		return fmt.Errorf("%q cannot be an id. %s", id, rule.Get("patternErrorMessage").Str())
	}
	return nil
}
