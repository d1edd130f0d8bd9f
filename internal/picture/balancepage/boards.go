package balancepage

import (
	"context"
	"fmt"
	"html/template"
	"math"

	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/picture/render"
)

// board is a drawing of the map. One that cannot be drawn costs the report its picture and no more.
type board struct {
	Caption string
	SVG     template.HTML
	Err     error
}

func drawBoard(ctx context.Context, r *balance.Report, caption string, opts render.Options) board {
	const width = 1000
	opts.HouseCosts, opts.HousesByStep = r.Building.HouseCosts.V, r.Building.HousesByStep.V
	picture, err := render.Board(ctx, r.Board, opts)
	if err != nil {
		return board{Caption: caption, Err: err}
	}
	return board{Caption: caption, SVG: template.HTML(picture.SVG(width))} // the drawing escapes its own text
}

// heat colours the cities that have a value. Its scale covers low to high, so that an even board looks even.
func heat(r *balance.Report, label string, low, high float64, of func(balance.City) (float64, bool)) render.Options {
	h := &render.Heat{Label: label, Format: english.Percent, Cover: []float64{low, high}}
	for _, city := range r.Cities {
		value, known := of(city)
		if !known {
			value = math.NaN()
		}
		h.Values = append(h.Values, value)
	}
	return render.Options{Heat: h}
}

// winsBoard leaves blank the cities whose rate would be mostly noise.
func winsBoard(ctx context.Context, r *balance.Report) board {
	fewest, players := min(balance.EnoughStarts, max(10, r.Finished/50)), float64(r.Players)
	wins := func(c balance.City) (float64, bool) { return c.Win.Value, c.Win.Starts >= fewest }
	caption := fmt.Sprintf("Wins by starting city, where there are %d starts or more", fewest)
	return drawBoard(ctx, r, caption, heat(r, "Games won from here", 0.6/players, 1.4/players, wins))
}

func emptyBoard(ctx context.Context, r *balance.Report) board {
	empty := func(c balance.City) (float64, bool) { return c.Empty.Value, c.Dealt > 0 }
	return drawBoard(ctx, r, "Games in which no player builds in the city", heat(r, "Games left empty", 0, 0.25, empty))
}

func bottleneckBoard(ctx context.Context, r *balance.Report) board {
	h := &render.Highlight{Label: "Bottlenecks"}
	for _, gate := range r.Gates {
		h.Cities = append(h.Cities, gate.Index)
	}
	for _, link := range r.Links {
		h.Links = append(h.Links, link.Ends)
	}
	return drawBoard(ctx, r, "Where they lie", render.Options{Highlight: h})
}
