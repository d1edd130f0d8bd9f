// Package steinerfile reads Steiner tree problems in the text formats of PACE
// 2018 (.gr) and SteinLib (.stp), and solves them.
package steinerfile

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/solver"
)

// The limits of a file.
const (
	MaxNodes = 1_000_000
	MaxEdges = 2_000_000
	// MaxBytes applies after unpacking.
	MaxBytes = 128 << 20
	// MaxDecimals is the most digits after a cost's decimal point.
	MaxDecimals = 9
)

// Problem is a graph with terminals. Its nodes count from 0, a file's from 1.
type Problem struct {
	Graph     *solver.Graph
	Terminals []int
	// Decimals tells that the graph's costs are the file's times 10 to this power.
	Decimals int
	// places holds where each terminal is named.
	places []schema.Position
}

// Answer is a tree in the file's own numbers.
type Answer struct {
	Cost   json.Number `json:"cost"`
	Lower  json.Number `json:"lower"`
	Proven bool        `json:"proven"`
	Edges  [][2]int    `json:"edges"`
}

// Solve runs the solver. Terminals that nothing joins give a [schema.Invalid].
func (p *Problem) Solve(ctx context.Context, opts solver.Options) (Answer, error) {
	tree, err := solver.Steiner(ctx, p.Graph, p.Terminals, opts)
	if errors.Is(err, solver.ErrDisconnected) {
		return Answer{}, p.stranded()
	}
	answer := Answer{Cost: p.number(tree.Cost), Lower: p.number(tree.Lower), Proven: tree.Proven, Edges: make([][2]int, len(tree.Edges))}
	for i, e := range tree.Edges {
		answer.Edges[i] = [2]int{e.U + 1, e.V + 1}
	}
	return answer, err
}

func (p *Problem) stranded() error {
	first := p.Terminals[0]
	paths := p.Graph.ShortestPaths(first)
	for i, t := range p.Terminals {
		if _, ok := paths.Cost(t); !ok {
			return schema.Invalid{p.places[i].Errorf(ruleID, "no path joins terminal %d to terminal %d", t+1, first+1).
				WithHint("add the missing edges, or leave the terminal out")}
		}
	}
	return solver.ErrDisconnected
}

func (p *Problem) number(cost int64) json.Number {
	digits := strconv.FormatInt(cost, 10)
	digits = strings.Repeat("0", max(0, p.Decimals+1-len(digits))) + digits
	point := len(digits) - p.Decimals
	return json.Number(strings.TrimSuffix(digits[:point]+"."+strings.TrimRight(digits[point:], "0"), "."))
}
