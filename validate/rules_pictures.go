package validate

import (
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// pictureRules are the findings that only "gridwright render" can make.
func pictureRules() []Rule {
	rendering := func(e Example) Example {
		e.Command = "render map.json -o map.svg"
		return e
	}
	return []Rule{{
		ID: checkid.MissingGlyph, Severity: schema.Warning,
		Summary: "The font lacks a character",
		Doc:     "The built-in font has Latin, Greek and Cyrillic letters. Any other becomes a box in a PNG or a PDF, and is left to the viewer's fonts in an SVG. Give `render` a font that has it with `--font`.",
		Example: rendering(boardExample("west", "東京 west, kobe west", "東京 kobe 9")),
	}, {
		ID: checkid.CrowdedCost, Severity: schema.Warning,
		Summary: "A cost has no free spot on the picture",
		Doc: "Before it reports this, `render` moves cities apart, slides each cost along its line and enlarges " +
			"the board. So a great many connections must meet in one place. Look for connections that are " +
			"repeated or name the wrong city.",
		Example: rendering(boardExample("west", "bonn west 0 0, siegen west 100 0", strings.Repeat("bonn siegen 10, ", 199)+"bonn siegen 10")),
	}}
}
