package pack

import (
	"embed"
	"io/fs"
	"sync"

	"github.com/gridwright/gridwright/schema"
)

//go:generate go run ../../../cmd/gridwright generate -o builtin --force --pack --title Frontier --prefix frontier --first 41 --count 30 --size 6x6..13x13 --buildings 3..8 --unique

//go:embed builtin/frontier.json
var packFiles embed.FS

//go:embed builtin/frontier-*.json
var levelFiles embed.FS

func catalog(files fs.FS) func() *schema.Catalog {
	return sync.OnceValue(func() *schema.Catalog { return schema.NewCatalog(files, "builtin") })
}

var packs, packLevels = catalog(packFiles), catalog(levelFiles)

// Builtin returns the packs that ship with Gridwright as documents.
func Builtin() *schema.Catalog { return packs() }

// BuiltinLevels returns the levels of those packs.
func BuiltinLevels() *schema.Catalog { return packLevels() }
