package lsp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// tokenAt returns the key or value under the cursor in an open file, or nil.
func (s *server) tokenAt(at protocol.TextDocumentPositionParams) (*outline, *token) {
	b := s.buffer(pathOf(at.TextDocument.URI))
	if b == nil {
		return nil, nil
	}
	file := readOutline(b.source, noCursor)
	return file, file.at(b.offset(at.Position))
}

// hover answers in plain text, so that an author's names are never read as markup.
func (s *server) hover(_ *glsp.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	file, t := s.tokenAt(params.TextDocumentPositionParams)
	if t == nil {
		return nil, nil
	}
	text := cmp.Or(s.describe(file, t), t.shape().description())
	if t.parent == file.root && t.field() == "budget" {
		text = strings.TrimSpace(s.minimum(file.name) + "\n\n" + text)
	}
	if text == "" {
		return nil, nil
	}
	contents := protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: text}
	return &protocol.Hover{Contents: contents, Range: new(file.span(t.start, t.end))}, nil
}

// describe says what a token names, or "" if it names nothing known.
func (s *server) describe(file *outline, t *token) string {
	sort := t.role().sort
	switch sort {
	case "", sortTag, sortCountry:
		return ""
	case sortCheck:
		rule, _ := validate.Lookup(t.Text)
		return strings.TrimSpace(rule.Summary + "\n\n" + rule.Doc)
	case sortMap, sortExpansion:
		other := s.outline(target(file, t.Text))
		if other == nil {
			return ""
		}
		return strings.TrimSpace(other.node().Get("name").Str() + "\n\n" + other.node().Get("description").Str())
	case sortCity, sortRegion:
		onBoard := s.describePlace(file, sort, t.Text)
		if onBoard != "" {
			return onBoard
		}
	}
	d, found := lookUp(s.family(file), sort, t.Text)
	if !found {
		return ""
	}
	text := summary(sort, d)
	if d.isKey() {
		body, _ := schema.Marshal(d.body()) // a node always encodes
		text += "\n\n" + string(body)
	}
	if d.file != file {
		text += "\n\nFrom " + d.file.name
	}
	return strings.TrimSpace(text)
}

// summary says in a line what a declaration brings into the game.
func summary(sort string, d declaration) string {
	body := d.body()
	switch sort {
	case sortTag, sortCountry:
		return ""
	case sortPlant:
		return plantSummary(body)
	case sortCity:
		return strings.TrimSuffix(cmp.Or(body.Get("name").Str(), d.Text)+", in "+body.Get("region").Str(), ", in ")
	}
	return cmp.Or(body.Get("name").Str(), body.Get("description").Str())
}

func plantSummary(plant *schema.Node) string {
	var fuels []string
	for _, fuel := range append([]*schema.Node{plant.Get("fuel")}, plant.Get("fuel").List()...) {
		if fuel.Str() != "" {
			fuels = append(fuels, fuel.Text)
		}
	}
	number, _ := plant.Get("number").Int()
	input, _ := plant.Get("input").Int()
	output, _ := plant.Get("output").Int()
	burns := "nothing"
	if len(fuels) > 0 {
		burns = fmt.Sprint(input, " ", english.Join(fuels, "or"))
	}
	return fmt.Sprintf("Plant %d burns %s and supplies %s", number, burns, english.Count(output, "city", "cities"))
}

// describePlace words a city or region of the board as it is played, with all that the file inherits.
func (s *server) describePlace(file *outline, sort, id string) string {
	doc, _ := schema.Parse(file.name, []byte(file.text))
	if doc == nil || doc.Kind() != "map" {
		return ""
	}
	board, _ := maps.Loader{Read: s.readFile}.Decode(doc)
	if sort == sortRegion {
		return describeRegion(board, slices.IndexFunc(board.Regions, func(r maps.Region) bool { return r.ID == id }))
	}
	return describeCity(board, slices.IndexFunc(board.Cities, func(c maps.City) bool { return c.ID == id }))
}

func describeRegion(board *maps.Map, region int) string {
	if region < 0 {
		return ""
	}
	var names []string
	for _, c := range board.Cities {
		if c.Region == region {
			names = append(names, c.Name)
		}
	}
	count := english.Count(len(names), "city", "cities")
	return strings.TrimSpace(fmt.Sprintf("%s, with %s\n\n%s", board.Regions[region].Name, count, strings.Join(names, ", ")))
}

func describeCity(board *maps.Map, city int) string {
	if city < 0 {
		return ""
	}
	text := board.Cities[city].Name
	if board.Cities[city].Region >= 0 {
		text += ", in " + board.Regions[board.Cities[city].Region].Name
	}
	text += "\n"
	for _, c := range board.Connections {
		if c.From == city || c.To == city {
			text += fmt.Sprintf("\n%d to %s", c.Cost, board.Cities[c.From+c.To-city].Name)
		}
	}
	return strings.TrimSpace(text)
}
