// Package scaffold makes the first file of a new map, level or expansion: small,
// playable as it stands, and commented so that it teaches the format.
package scaffold

import (
	"embed"
	"fmt"
	"strings"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/schema"
)

//go:embed templates
var templates embed.FS

// Kinds lists what [New] can make.
func Kinds() []string { return []string{"map", "level", "expansion"} }

// New returns a document of a kind. Without a name, it is named after its id.
func New(kind, id, name string) ([]byte, error) {
	doc := schema.NewCatalog(templates, "templates").Get(kind)
	if doc == nil {
		return nil, fmt.Errorf("%q is not a kind of document; use map, level or expansion", kind)
	}
	if name == "" {
		name = english.Capital(strings.ReplaceAll(id, "-", " "))
	}
	for _, field := range [][2]string{{"/id", id}, {"/name", name}} {
		var err error
		doc, err = doc.Set(field[0], field[1])
		if err != nil {
			return nil, err
		}
	}
	if faults := doc.Check(); len(faults) > 0 {
		return nil, fmt.Errorf("%s; %s", faults[0].Message, faults[0].Hint)
	}
	return doc.Format(), nil
}
