// Package puzzle plays the wire puzzle.
//
// A tap on an empty cell beside the live network lays a wire, if the budget
// covers it. A tap on a wire lifts it and refunds it. Current flows from the
// plant through wires and buildings that share a side, and the level is cleared
// while every building is live.
package puzzle

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/levels"
)

// Unlimited is the budget of a sandbox.
const Unlimited = -1

// The reasons for which a move is refused. A refused move changes nothing.
var (
	ErrBlocked    = errors.New("that cell is blocked")
	ErrConducts   = errors.New("the plant and buildings conduct without a wire")
	ErrNotBeside  = errors.New("a wire must touch the live network")
	ErrOverBudget = errors.New("there is not enough wire left")
)

// Game is one attempt at a level.
type Game struct {
	level       *levels.Level
	budget      int
	used        int
	powered     int
	wired, live []bool
	history     []levels.Cell
}

// New starts a level with a budget, or with [Unlimited] wire.
func New(level *levels.Level, budget int) *Game {
	cells := level.Width * level.Height
	g := &Game{level: level, budget: budget, wired: make([]bool, cells), live: make([]bool, cells)}
	g.flood()
	return g
}

// Budget returns the wire that the game started with, or [Unlimited].
func (g *Game) Budget() int { return g.budget }

// Used returns the cost of the wires on the board, live or not.
func (g *Game) Used() int { return g.used }

// Powered returns how many buildings are live.
func (g *Game) Powered() int { return g.powered }

// Cleared reports whether every building is live.
func (g *Game) Cleared() bool { return g.powered > 0 && g.powered == len(g.level.Buildings) }

// Wired reports whether a cell has a wire.
func (g *Game) Wired(c levels.Cell) bool { return g.level.Contains(c) && g.wired[g.level.Index(c)] }

// Live reports whether current reaches a cell.
func (g *Game) Live(c levels.Cell) bool { return g.level.Contains(c) && g.live[g.level.Index(c)] }

// Wires returns the cells that have a wire, in reading order.
func (g *Game) Wires() []levels.Cell {
	var wires []levels.Cell
	for i, wired := range g.wired {
		if wired {
			wires = append(wires, g.level.CellAt(i))
		}
	}
	return wires
}

// Tap lays a wire on a cell and pays for it, or lifts the one that is there and
// refunds it. What that cuts off stays laid, and goes dark.
func (g *Game) Tap(c levels.Cell) error {
	neighbors := c.Neighbors()
	switch cost := g.level.Cost(c); {
	case g.Wired(c): // lifting is never refused
	case cost < 0:
		return ErrBlocked
	case cost == 0:
		return ErrConducts
	case !slices.ContainsFunc(neighbors[:], g.Live):
		return ErrNotBeside
	case g.budget != Unlimited && g.used+cost > g.budget:
		return ErrOverBudget
	}
	g.history = append(g.history, c)
	g.toggle(c)
	return nil
}

// Undo takes back the last move, and reports whether there was one.
func (g *Game) Undo() bool {
	last := len(g.history) - 1
	if last < 0 {
		return false
	}
	g.toggle(g.history[last])
	g.history = g.history[:last]
	return true
}

func (g *Game) toggle(c levels.Cell) {
	i := g.level.Index(c)
	g.wired[i] = !g.wired[i]
	if !g.wired[i] {
		g.used -= g.level.Cost(c)
		g.flood()
		return
	}
	g.used += g.level.Cost(c)
	if neighbors := c.Neighbors(); slices.ContainsFunc(neighbors[:], g.Live) {
		g.spread(c)
	}
}

// flood works out afresh what is live.
func (g *Game) flood() {
	clear(g.live)
	g.powered = 0
	if g.level.Contains(g.level.Plant) {
		g.spread(g.level.Plant)
	}
}

// spread makes a cell live, and every dark conductor joined to it.
func (g *Game) spread(from levels.Cell) {
	g.live[g.level.Index(from)] = true
	for stack := []levels.Cell{from}; len(stack) > 0; {
		c := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, next := range c.Neighbors() {
			building := g.level.At(next) == levels.Building
			if g.Live(next) || !building && !g.Wired(next) {
				continue
			}
			g.live[g.level.Index(next)] = true
			stack = append(stack, next)
			if building {
				g.powered++
			}
		}
	}
}

// Order arranges a tree's wires so that each touches the live network when its
// turn comes. Wires that current never reaches come last.
func Order(level *levels.Level, wires []levels.Cell) []levels.Cell {
	waiting := make(map[levels.Cell]bool, len(wires)+len(level.Buildings))
	for _, c := range slices.Concat(wires, level.Buildings) {
		waiting[c] = true
	}
	var order []levels.Cell
	for queue := []levels.Cell{level.Plant}; len(queue) > 0; queue = queue[1:] {
		for _, next := range queue[0].Neighbors() {
			if waiting[next] {
				delete(waiting, next)
				queue = append(queue, next)
				if level.At(next) != levels.Building {
					order = append(order, next)
				}
			}
		}
	}
	for _, c := range wires {
		if waiting[c] {
			order = append(order, c)
		}
	}
	return order
}

// Verify lays a solution tap by tap, with no more wire than its Minimum. It
// returns an error unless that clears the level and uses all of the wire. The
// solver and these rules share no code, so each vouches for the other.
func Verify(level *levels.Level, solution levels.Solution) error {
	g := New(level, solution.Minimum)
	for _, c := range Order(level, solution.Wires) {
		if err := g.Tap(c); err != nil {
			return fmt.Errorf("the wire at %v cannot be laid: %w", c, err)
		}
	}
	if !g.Cleared() {
		return fmt.Errorf("the wires power %d of %d buildings", g.powered, len(level.Buildings))
	}
	if g.used != solution.Minimum {
		return fmt.Errorf("the wires cost %d, not %d", g.used, solution.Minimum)
	}
	return nil
}
