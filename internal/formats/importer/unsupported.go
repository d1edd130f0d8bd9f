package importer

import (
	"regexp"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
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
	{"GML", lex.Pattern(`^(?:\s*(?:#|Creator|Version|comment).*\n)*\s*graph\s*\[\s*[a-zA-Z]\w*\s`), saveAsGraph},
	{"Pajek", lex.Pattern(`(?i)^(?:\s*(?:%|\*network).*\n)*\s*\*vertices\s+\d`), saveAsGraph},
	{"GUESS GDF", lex.Pattern(`(?i)^\s*nodedef>`), saveAsGraph},
	{"UCINET DL", lex.Pattern(`(?i)^\s*dl[\s,]+(?:n|nr|format)\s*=`), saveAsGraph},
	{"LEDA", lex.Pattern(`^(?:\s*#.*\n)*\s*LEDA\.GRAPH`), saveAsGraph},
	{"Tulip", lex.Pattern(`^\s*\(tlp\s`), saveAsGraph},
	{"draw.io", lex.Pattern(firstTag + `(?:mxfile|mxGraphModel)\b`), "list the connections in a table of from, to, cost"},
	{"SVG", lex.Pattern(firstTag + `svg\b`), `to trace over a picture, use "gridwright studio"`},
	{"KML", lex.Pattern(firstTag + `kml\b`), saveAsGeo},
	{"TopoJSON", lex.Pattern(`^\s*\{\s*"type"\s*:\s*"Topology"`), saveAsGeo},
	{"Tiled tileset", lex.Pattern(firstTag + `tileset\b`), "embed the tileset in its map, and import the map"},
	{"OpenDocument", lex.Pattern(`^PK\x03\x04(?s:.{0,40})mimetypeapplication/vnd\.oasis`), saveAsSheet},
	{"OpenDocument", lex.Pattern(firstTag + `office:document\b`), saveAsSheet},
}

// refuseByName reports a file in one of those formats, unless the options say how to read it.
func refuseByName(r *facts.Recorder, at syntax.Place, text string) bool {
	const enough = 4 << 10
	for _, format := range unsupported {
		if r.Format == "" && format.start().MatchString(text[:min(len(text), enough)]) {
			r.Errorf(at, checkid.ImportLayout, "this is a file in the %s format, which is not read", format.name).
				Hint("%s", format.hint)
			return true
		}
	}
	return false
}
