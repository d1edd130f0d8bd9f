package foreign

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/board/atlas"
	"github.com/gridwright/gridwright/internal/board/site"
	"github.com/gridwright/gridwright/internal/formats/importer"
	"github.com/gridwright/gridwright/schema"
)

// Site returns the site that some places name together: countries or a box from the atlas,
// an author's outline, an author's table of cities. A place is a file if it ends as one does.
func Site(places []string, stdin io.Reader) (*site.Site, error) {
	var names, paths []string
	for _, place := range places {
		ending := strings.ToLower(strings.TrimPrefix(filepath.Ext(place), "."))
		if place == "-" || slices.Contains(strings.Fields("geojson json csv tsv txt xlsx ods yaml yml toml xml"), ending) {
			paths = append(paths, place)
		} else {
			names = append(names, place)
		}
	}
	files, err := ReadFiles(paths, stdin)
	if err != nil {
		return nil, err
	}
	land, rows, diags := importer.Geography(files)
	if err := schema.Refuse(diags); err != nil {
		return nil, err
	}
	source := site.Source{Land: land}
	if len(names) > 0 {
		source.Place = new(strings.Join(names, " + "))
	}
	for _, row := range rows {
		source.Towns = append(source.Towns, atlas.Town{Name: row.Name, Country: row.Country, At: row.At, People: row.People})
	}
	return site.Survey(source)
}
