package importer

import (
	"regexp"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

const (
	saveAsGraph = "open it in Gephi, yEd or NetworkX, and save it as GraphML"
	saveAsGeo   = "open it in QGIS, and save it as GeoJSON in WGS 84"
	saveAsSheet = "open it in a spreadsheet program, and save it as .xlsx or .csv"
	// firstTag matches what may stand before the name of an XML file's root element.
	firstTag = `^\s*(?:<[?!][^>]*>\s*)*<`
)

// unsupported lists the formats that are known by their start and not read, since a guess would misread them.
var unsupported = []struct {
	name  string
	start func() *regexp.Regexp
	hint  string
}{
	{"GML", pattern(`^(?:\s*(?:#|Creator|Version|comment).*\n)*\s*graph\s*\[\s*[a-zA-Z]\w*\s`), saveAsGraph},
	{"Pajek", pattern(`(?i)^(?:\s*(?:%|\*network).*\n)*\s*\*vertices\s+\d`), saveAsGraph},
	{"GUESS GDF", pattern(`(?i)^\s*nodedef>`), saveAsGraph},
	{"UCINET DL", pattern(`(?i)^\s*dl[\s,]+(?:n|nr|format)\s*=`), saveAsGraph},
	{"LEDA", pattern(`^(?:\s*#.*\n)*\s*LEDA\.GRAPH`), saveAsGraph},
	{"Tulip", pattern(`^\s*\(tlp\s`), saveAsGraph},
	{"draw.io", pattern(firstTag + `(?:mxfile|mxGraphModel)\b`), "list the connections in a table of from, to, cost"},
	{"SVG", pattern(firstTag + `svg\b`), `to trace over a picture, use "gridwright studio"`},
	{"KML", pattern(firstTag + `kml\b`), saveAsGeo},
	{"TopoJSON", pattern(`^\s*\{\s*"type"\s*:\s*"Topology"`), saveAsGeo},
	{"Tiled tileset", pattern(firstTag + `tileset\b`), "embed the tileset in its map, and import the map"},
	{"OpenDocument", pattern(`^PK\x03\x04(?s:.{0,40})mimetypeapplication/vnd\.oasis`), saveAsSheet},
	{"OpenDocument", pattern(firstTag + `office:document\b`), saveAsSheet},
}

// refuseByName reports a file in one of those formats, unless the options say how to read it.
func (r *reader) refuseByName(at syntax.Place, text string) bool {
	const enough = 4 << 10
	for _, format := range unsupported {
		if r.Format == "" && format.start().MatchString(text[:min(len(text), enough)]) {
			r.errorf(at, checkid.ImportLayout, "this is a file in the %s format, which is not read", format.name).hint("%s", format.hint)
			return true
		}
	}
	return false
}
