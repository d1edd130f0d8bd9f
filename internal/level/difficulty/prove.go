package difficulty

import (
	"context"
	"slices"

	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/solver"
)

// Provable reports whether a level is so small that its proofs, those of
// [ProveHard] among them, are quick.
func Provable(l *levels.Level) bool {
	const mostBuildings, mostCells = 10, 400
	return len(l.Buildings) <= mostBuildings && l.Width*l.Height <= mostCells
}

// ProveHard reports whether it could prove that no way of playing reaches a
// proven minimum, however it chooses between equally cheap moves. [Rate] only
// samples those choices. The search is bounded by its steps, so its answer does
// not depend on the clock or on the solution's wires.
func ProveHard(ctx context.Context, l *levels.Level, s levels.Solution) bool {
	const mostSteps = 50_000
	f := newField(l)
	p := prover{field: f, ctx: ctx, minimum: int32(s.Minimum), stepsLeft: mostSteps, useful: map[int32]bool{}, seen: map[string]bool{}}
	p.lines = make([]byte, len(f.cost))
	p.learn(s.Wires)
	if p.joinMayWin(f.fresh, f.buildings, nearest, 0) || p.joinMayWin(f.fresh, f.buildings, farthest, 0) {
		return false
	}
	clear(p.seen)
	return !p.separateMayWin(f.buildings, 0)
}

// prover follows every choice that a way of playing leaves open. Its methods
// answer true for a play that reaches the minimum, and also when in doubt.
type prover struct {
	*field
	ctx       context.Context
	minimum   int32
	stepsLeft int
	// useful records whether a cell is in any best tree. A play that lays one
	// that is not has lost, which cuts off almost every line at once.
	useful map[int32]bool
	// lines counts the lines that run through each cell.
	lines []byte
	seen  map[string]bool
}

func (p *prover) learn(bestTree []levels.Cell) {
	for _, c := range bestTree {
		p.useful[p.node(c)] = true
	}
}

// isUseful asks what the level would cost if the cell were a building.
func (p *prover) isUseful(v int32) bool {
	if useful, known := p.useful[v]; known || p.cost[v] == 0 {
		return useful || !known
	}
	c, rows := p.cell(v), p.level.Rows()
	row := []rune(rows[c.Row])
	row[c.Col] = levels.Building
	rows[c.Row] = string(row)
	forced, err := levels.New(p.level.ID, rows, p.level.Terrain...)
	if err != nil {
		return true
	}
	s, err := forced.Solve(p.ctx, solver.Options{Jobs: 1})
	p.useful[v] = err != nil || !s.Proven || int32(s.Minimum)+p.cost[v] == p.minimum
	if p.useful[v] {
		p.learn(s.Wires)
	}
	return p.useful[v]
}

// anyLine extends a line in every cheapest way from v back to the network, and
// reports whether wins holds for one of them.
func (p *prover) anyLine(reach []mark, v int32, line []int32, wins func(line []int32) bool) bool {
	p.stepsLeft--
	if p.stepsLeft < 0 {
		return true
	}
	if reach[v].price == 0 {
		return wins(line)
	}
	if slices.Contains(line, v) || !p.isUseful(v) {
		return false
	}
	p.lines[v]++
	defer func() { p.lines[v]-- }()
	return slices.ContainsFunc(p.steps[:], func(step int32) bool {
		return reach[v+step].price == reach[v].price-p.cost[v] && p.anyLine(reach, v+step, append(line, v), wins)
	})
}

// repeats reports whether the search has met these lines before with as many buildings dark.
func (p *prover) repeats(dark int) bool {
	key := string(append(p.lines, byte(dark)))
	defer func() { p.seen[key] = true }()
	return p.seen[key]
}

// joinMayWin is [field.joinAll] with every choice tried.
func (p *prover) joinMayWin(reach []mark, dark []int32, sense, spent int32) bool {
	dark = slices.DeleteFunc(slices.Clone(dark), func(b int32) bool { return reach[b].price == 0 })
	if len(dark) == 0 {
		return spent <= p.minimum
	}
	byPrice := func(a, b int32) int { return int(sense * (reach[a].price - reach[b].price)) }
	price := reach[slices.MinFunc(dark, byPrice)].price
	if spent+price > p.minimum || sense == nearest && p.repeats(len(dark)) {
		return false
	}
	return slices.ContainsFunc(dark, func(b int32) bool {
		return reach[b].price == price && p.anyLine(reach, b, nil, func(line []int32) bool {
			p.reach = slices.Clone(reach)
			p.energize(line, nil)
			return p.joinMayWin(p.reach, dark, nearest, spent+price)
		})
	})
}

// separateMayWin is [field.separateLines] with every choice tried.
func (p *prover) separateMayWin(dark []int32, spent int32) bool {
	if spent > p.minimum || len(dark) == 0 {
		return spent <= p.minimum
	}
	return !p.repeats(len(dark)) && p.anyLine(p.fresh, dark[0], nil, func(line []int32) bool {
		total := spent
		for _, v := range line {
			if p.lines[v] == 1 {
				total += p.cost[v]
			}
		}
		return p.separateMayWin(dark[1:], total)
	})
}
