package levels

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// Decode reads a level and reports the faults of its grid, each at its cell. It
// leaves faults of shape to [schema.Document.Check] and reads around them, so
// that one run finds everything. The level is never nil; [Level.Sound] says
// whether it can be solved.
//
// The rules that it reports, all as errors, are ragged-row, unknown-cell,
// no-plant, extra-plant, no-building, too-many-buildings, unreachable-building
// and sandbox-budget.
func Decode(doc *schema.Document) (*Level, []schema.Diagnostic) {
	if doc == nil {
		return &Level{Terrain: standardTerrain(), Doc: &schema.Document{}}, doc.Check()
	}
	root := doc.Root
	l := &Level{
		ID: doc.ID(), Name: cmp.Or(root.Get("name").Str(), doc.ID()), Description: root.Get("description").Str(),
		Source: root.Get("source").Str(), Sandbox: root.Get("sandbox").Bool(), Terrain: standardTerrain(), Doc: doc,
	}
	l.Order, _ = root.Get("order").Int()
	terrainFits := l.decodeTerrain(root.Get("terrain"))
	var rows []string
	for _, n := range root.Get("grid").List() {
		rows = append(rows, n.Str())
	}
	diags := l.readGrid(rows, root.Get("grid"))
	l.sound = l.sound && terrainFits

	stated := root.Get("budget")
	if budget, ok := stated.Int(); ok && budget >= 0 && !l.Sandbox {
		l.Budget, l.HasBudget = budget, true
	}
	if stated != nil && l.Sandbox {
		diags = append(diags, stated.Errorf(checkid.SandboxBudget, "a sandbox has unlimited wire, so it cannot have a budget").
			WithHint(`delete "budget", or delete "sandbox" to make this a puzzle`))
	}
	return l, schema.Sort(diags)
}

// New makes a level without a budget from the rows of a grid, and any terrain
// beyond the standard kinds. The error is the first fault in them.
func New(id string, rows []string, terrain ...Terrain) (*Level, error) {
	l := &Level{ID: id, Name: id, Terrain: standardTerrain()}
	for _, t := range terrain {
		if !l.addTerrain(t) {
			return nil, fmt.Errorf("levels: terrain cannot have the letter %q with the cost %d", t.Letter, t.Cost)
		}
	}
	if diags := l.readGrid(rows, nil); len(diags) > 0 {
		return nil, errors.New("levels: " + diags[0].Message)
	}
	if !l.sound {
		return nil, fmt.Errorf("levels: a grid has 1 to %d rows of 1 to %[1]d cells", MaxSide)
	}
	return l, nil
}

// decodeTerrain adds a file's own terrain and reports whether it fits the
// schema. An entry that does not still lends its letter to the grid, so that its
// cells are not reported too.
func (l *Level) decodeTerrain(table *schema.Node) bool {
	const mostKinds = 32
	entries := table.Entries()
	fits := (table == nil || table.Is(schema.Object)) && len(entries) <= mostKinds
	for _, m := range entries[:min(len(entries), 4*mostKinds)] {
		letter, size := utf8.DecodeRuneInString(m.Key.Text)
		cost, _ := cmp.Or(m.Value.Get("cost"), m.Value).Int()
		safe := min(max(cost, 1), MaxCost)
		added := size > 0 && l.addTerrain(Terrain{letter, m.Value.Get("name").Str(), safe})
		fits = fits && added && safe == cost && size == len(m.Key.Text)
	}
	return fits
}

// addTerrain adds or changes a kind of terrain, and reports whether it is allowed.
func (l *Level) addTerrain(t Terrain) bool {
	if strings.ContainsRune("PB# \t\n\f\r", t.Letter) || t.Cost < 1 || t.Cost > MaxCost {
		return false
	}
	i := slices.IndexFunc(l.Terrain, func(known Terrain) bool { return known.Letter == t.Letter })
	if i < 0 {
		i = len(l.Terrain)
		l.Terrain = append(l.Terrain, Terrain{Name: fmt.Sprintf("terrain %c", t.Letter)})
	}
	t.Name = cmp.Or(t.Name, l.Terrain[i].Name)
	l.Terrain[i] = t
	return true
}

// letterCost returns what a letter's cell takes, and whether the level knows it.
func (l *Level) letterCost(letter rune) (int, bool) {
	switch letter {
	case Plant, Building:
		return 0, true
	case Blocked:
		return -1, true
	}
	for _, t := range l.Terrain {
		if t.Letter == letter {
			return t.Cost, true
		}
	}
	return 1, false
}

// survey works out the costs and the pieces from the letters.
func (l *Level) survey() {
	l.costs = make([]int8, len(l.letters))
	for i, letter := range l.letters {
		cost, _ := l.letterCost(letter)
		l.costs[i] = int8(cost)
		if letter == Building {
			l.Buildings = append(l.Buildings, l.CellAt(i))
		}
	}
	if plant := slices.Index(l.letters, Plant); plant >= 0 {
		l.Plant = l.CellAt(plant)
	}
}
