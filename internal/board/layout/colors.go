package layout

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/maps"
)

type swatch struct{ word, color string }

// palette is in the order in which regions without a wish take their colours.
var palette = [...]swatch{
	{"blue", "#3f7fc1"}, {"yellow", "#e6b92e"}, {"red", "#d1493f"}, {"green", "#4f9d55"},
	{"purple", "#8461b5"}, {"orange", "#e8842f"}, {"cyan", "#2fa8ad"}, {"pink", "#dd77a8"},
	{"brown", "#96653d"}, {"grey", "#7f8992"}, {"lime", "#9bbb3a"}, {"navy", "#34508c"},
	{"teal", "#238577"}, {"violet", "#a65cc0"}, {"olive", "#85832f"}, {"black", "#45484d"},
}

// RegionColors returns "#rrggbb" for each region: the colour in the file, or else
// the one that its id or name spells, such as "red", or else one not yet in use.
func RegionColors(m *maps.Map) []string {
	colors := make([]string, len(m.Regions))
	for i, r := range m.Regions {
		colors[i] = strings.ToLower(r.Color)
		if !isColor(colors[i]) {
			colors[i] = ""
		}
	}
	for i, r := range m.Regions {
		for _, s := range palette {
			if colors[i] == "" && (spells(r.ID, s.word) || spells(r.Name, s.word)) && !slices.Contains(colors, s.color) {
				colors[i] = s.color
			}
		}
	}
	next := 0
	for i := range colors {
		for ; colors[i] == ""; next++ {
			if c := nthColor(next); !slices.Contains(colors, c) {
				colors[i] = c
			}
		}
	}
	return colors
}

func isColor(s string) bool {
	return len(s) == len("#rrggbb") && s[0] == '#' && strings.Trim(s[1:], "0123456789abcdef") == ""
}

func spells(name, word string) bool {
	return strings.ReplaceAll(strings.ToLower(name), "gray", "grey") == word
}

// nthColor continues the palette by stepping round the colour wheel.
func nthColor(n int) string {
	if n < len(palette) {
		return palette[n].color
	}
	const goldenAngle = 2.399963
	channel := func(third float64) int {
		return 115 + 20*(n%3) + int(70*math.Cos(float64(n)*goldenAngle+third*2*math.Pi/3))
	}
	return fmt.Sprintf("#%02x%02x%02x", channel(0), channel(1), channel(2))
}
