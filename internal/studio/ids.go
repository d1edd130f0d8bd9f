package studio

import (
	"context"

	"github.com/gridwright/gridwright/internal/formats/importer"
)

// named is a name that the author has typed.
type named struct {
	Name string `json:"name"`
}

// idsOf returns the ids that a name makes, so that the page gives the same ones as "import" and "new".
func idsOf(_ context.Context, typed named, _ progressFunc) (any, error) {
	return map[string]string{"entry": importer.EntryID(typed.Name), "document": importer.DocumentID(typed.Name)}, nil
}
