package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/internal/board/route"
	"github.com/gridwright/gridwright/internal/board/rulesheet"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/solver"
)

// ErrRouteEnds is the error for a [Request.Route] of one city, or of more than two.
var ErrRouteEnds = errors.New("a route takes two cities")

// Map draws a map with its expansions.
func (r *Request) Map(ctx context.Context, v *maps.Variant) (*Result, error) {
	rules, err := r.rules(v)
	if err != nil {
		return nil, err
	}
	result := &Result{}
	sheet, err := rulesheet.Printed(rules)
	if err != nil {
		return nil, err
	}
	opts := r.options(rules, sheet)
	opts.Zone, err = route.Regions(v.Map, r.Zone)
	if err != nil {
		return nil, err
	}
	opts.Highlight, err = r.highlight(ctx, v, result)
	if err != nil {
		return nil, err
	}
	board, err := Board(ctx, r.retouched(v.Map), opts)
	if err != nil {
		return nil, err
	}
	result.Warnings = board.Warnings
	if r.Type == SVG || r.Type == PNG {
		result.checkGlyphs(v.Map.Doc, board.Canvas)
		return result, r.image(ctx, board, result)
	}
	sheet.Name = board.Title
	if r.Type == HTML {
		result.Summary = "the board and its rules"
		result.Data, err = WebPage(board, sheet)
		return result, err
	}
	pages, err := r.printAndPlay(ctx, board, rules, sheet)
	if err != nil {
		return nil, err
	}
	result.checkGlyphs(v.Map.Doc, pages...)
	result.Summary = fmt.Sprintf("%s, for a board of %.0f by %.0f mm", english.Count(len(pages), "page"), board.W, board.H)
	result.Data, err = draw.PDF(ctx, pages...)
	return result, err
}

// options says what the rules put on a board.
func (r *Request) options(rules []*maps.Rules, sheet *rulesheet.Sheet) Options {
	building := rules[0].Building // house spaces do not vary with the player count
	opts := Options{
		Face: r.Face, HouseCosts: building.HouseCosts.V, HousesByStep: building.HousesByStep.V,
		LastStep: rulesheet.ScopeOf(rules).LastStep, Marks: sheet.Marks(rules),
		ReadPicture: r.ReadPicture, inking: inking{r.SaveInk},
	}
	if r.Type == PDF {
		opts.Paper = new(r.paper())
	}
	return opts
}

// rules resolves a variant for the player count asked for, or for all.
func (r *Request) rules(v *maps.Variant) ([]*maps.Rules, error) {
	counts := v.PlayerCounts()
	if r.Players != 0 || len(counts) == 0 {
		counts = []int{cmp.Or(r.Players, maps.MaxPlayers)} // a count that the map is not for gives the error
	}
	var all []*maps.Rules
	var faults []schema.Diagnostic
	for _, players := range counts {
		rules, diags := v.Rules(players)
		all, faults = append(all, rules), append(faults, diags...)
	}
	return all, schema.Refuse(faults)
}

// retouched returns a copy of a map with the title and the positions asked for.
func (r *Request) retouched(m *maps.Map) *maps.Map {
	shown := *m
	shown.Name, shown.Cities = cmp.Or(r.Title, m.Name), slices.Clone(m.Cities)
	for i := range shown.Cities {
		shown.Cities[i].Placed = shown.Cities[i].Placed && !r.Relayout
	}
	return &shown
}

// highlight prices the route or the tree asked for, as the cost command does.
func (r *Request) highlight(ctx context.Context, v *maps.Variant, result *Result) (*Highlight, error) {
	if len(r.Route)+len(r.Connect) == 0 {
		return nil, nil
	}
	if len(r.Route) > 0 && len(r.Route) != 2 {
		return nil, ErrRouteEnds
	}
	network, err := route.New(v, r.Players, r.Zone)
	if err != nil {
		return nil, err
	}
	cities, err := network.Cities(slices.Concat(r.Route, r.Connect)...)
	if err != nil {
		return nil, err
	}
	var plan route.Plan
	label := "Cheapest route"
	if len(r.Route) > 0 {
		plan, err = network.Route(cities[0], cities[1])
	} else {
		limited, stop := budget.Limit(ctx, r.Timeout)
		defer stop()
		plan, err = network.Connect(limited, cities, solver.Options{})
		label = "Cheapest tree"
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	if !plan.Proven {
		label, result.Unproven = "Best tree found, not proven", append(result.Unproven, v.Map.ID)
	}
	h := &Highlight{Label: fmt.Sprint(label, ": ", plan.Cost), Cities: cities}
	for _, leg := range plan.Legs {
		if leg.Capped {
			h.Jumps = append(h.Jumps, [2]int{leg.From, leg.To})
		} else {
			h.Links = append(h.Links, [2]int{leg.From, leg.To})
		}
	}
	if len(h.Jumps) > 0 {
		h.Label += fmt.Sprintf(", with each dotted leg at the flat price of %d", network.RouteCap())
	}
	return h, nil
}
