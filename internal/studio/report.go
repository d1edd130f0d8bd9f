package studio

import (
	"context"
	"slices"
	"time"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// quickProof is how long an edit waits for a level's minimum. If that is too
// short, the page goes on with the "prove" task, which the next edit cancels.
const quickProof = 60 * time.Millisecond

// report is all that the page needs to show a document.
type report struct {
	Text string `json:"text"`
	// Value is nil if the text is not JSON.
	Value       *schema.Node        `json:"value"`
	Diagnostics []schema.Diagnostic `json:"diagnostics"`
	Level       *levelFigures       `json:"level,omitempty"`
	Pack        *packFigures        `json:"pack,omitempty"`
	board
}

// board is what the page cannot tell from a map's own text.
type board struct {
	// Colors has one for each region, as it would be printed.
	Colors []string `json:"colors,omitempty"`
	// Places says where to draw the cities, if some have no coordinates.
	Places places `json:"places,omitempty"`
	// Inherited is the regions, cities and connections beneath the file's own.
	Inherited map[string][]*schema.Node `json:"inherited,omitempty"`
}

// places holds [x, y] by city id.
type places map[string][2]float64

func placesOf(m *maps.Map, points []geom.Point) places {
	all := make(places, len(points))
	for i, p := range points {
		all[m.Cities[i].ID] = [2]float64{p.X, p.Y}
	}
	return all
}

type levelFigures struct {
	gridwright.Proof
	// TwoStars is the most wire that earns two stars.
	TwoStars int `json:"two_stars"`
}

func (s *Server) inspect(ctx context.Context, from source, proof time.Duration) report {
	doc, diags := from.parse()
	r := report{Text: from.Text, Diagnostics: append([]schema.Diagnostic{}, diags...)}
	if doc == nil {
		return r
	}
	if doc.Supported() && doc.Kind() == "pack" {
		return s.inspectPack(ctx, doc, r)
	}
	o := s.options(from)
	o.Timeout, o.Games = proof, new(0)
	found, _ := gridwright.Check(ctx, o, from.Path) // the page shows every diagnostic, failing or not
	r.Value, r.Diagnostics = doc.Root, found.Diagnostics
	if doc.Kind() == "map" {
		r.addBoard(doc, s.loader())
	}
	if len(found.Levels) > 0 {
		r.Level = figuresOf(doc, found.Levels[0])
	}
	return r
}

func (r report) withoutRule(rule string) report {
	r.Diagnostics = slices.DeleteFunc(r.Diagnostics, func(d schema.Diagnostic) bool { return d.Rule == rule })
	return r
}

func hasUnplaced(m *maps.Map) bool {
	return slices.ContainsFunc(m.Cities, func(c maps.City) bool { return !c.Placed })
}

// canLayOut keeps out a draft past the limit, since a layout takes memory for every pair of cities.
func canLayOut(m *maps.Map) bool { return len(m.Cities) <= engine.MaxCities }

func (r *report) addBoard(doc *schema.Document, loader maps.Loader) {
	m, _ := loader.Decode(doc) // validation has reported its faults
	r.Colors = layout.RegionColors(m)
	if hasUnplaced(m) && canLayOut(m) {
		r.Places = placesOf(m, layout.Positions(m))
	}
	if len(m.Parents) > 0 {
		parent, _ := loader.Decode(keeping(doc, "extends", "without"))
		r.Inherited = listsOf(parent)
	}
}

// keeping returns a document that has only some of doc's keys.
func keeping(doc *schema.Document, keys ...string) *schema.Document {
	bare, root := *doc, *doc.Root
	root.Members = slices.DeleteFunc(slices.Clone(root.Members), func(m schema.Member) bool { return !slices.Contains(keys, m.Key.Text) })
	bare.Root = &root
	return &bare
}

func listsOf(m *maps.Map) map[string][]*schema.Node {
	lists := map[string][]*schema.Node{}
	for _, region := range m.Regions {
		lists["regions"] = append(lists["regions"], region.Node)
	}
	for _, city := range m.Cities {
		lists["cities"] = append(lists["cities"], city.Node)
	}
	for _, connection := range m.Connections {
		lists["connections"] = append(lists["connections"], connection.Node)
	}
	return lists
}

func figuresOf(doc *schema.Document, proof gridwright.Proof) *levelFigures {
	level, _ := levels.Decode(doc) // a level with a proof is sound
	figures := &levelFigures{Proof: proof, TwoStars: proof.Minimum}
	if !level.Sandbox {
		figures.TwoStars = levels.TwoStarMark(proof.Minimum, budget.InPlay(level, proof.Solution))
	}
	if proof.Proven {
		figures.Difficulty = new(difficulty.Rate(level, proof.Solution))
	}
	return figures
}
