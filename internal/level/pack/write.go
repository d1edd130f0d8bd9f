package pack

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/gridwright/gridwright/schema"
)

// Sort orders gauged entries by their challenge, with the rest last. A lesson
// stays ahead of every level with its terrain.
func (p *Pack) Sort() {
	points := func(e Entry) int {
		if e.Challenge == nil {
			return math.MaxInt
		}
		return e.Challenge.Points
	}
	slices.SortStableFunc(p.Entries, func(a, b Entry) int { return cmp.Compare(points(a), points(b)) })
	waiting := slices.DeleteFunc(slices.Clone(p.Entries), func(e Entry) bool { return len(e.Teaches) == 0 })
	var sorted []Entry
	var place func(e Entry)
	place = func(e Entry) {
		waiting = slices.DeleteFunc(waiting, func(w Entry) bool { return w.Level == e.Level })
		for _, terrain := range terrainOf(e.Level) {
			i := slices.IndexFunc(waiting, func(w Entry) bool { return slices.Contains(w.Teaches, terrain) })
			if i >= 0 {
				place(waiting[i])
			}
		}
		sorted = append(sorted, e)
	}
	for _, e := range p.Entries {
		if len(e.Teaches) == 0 || slices.ContainsFunc(waiting, func(w Entry) bool { return w.Level == e.Level }) {
			place(e)
		}
	}
	p.Entries = sorted
}

// Marshal returns a new file for the pack, which calls each level what refer says.
// It cuts the levels into even chapters of about ten. Each opens once two thirds of
// the one before are cleared, and the first level with some terrain is its lesson.
func (p *Pack) Marshal(source string, refer func(Entry) string) ([]byte, error) {
	const usualLength, mostChapters = 10, 1000
	file := struct {
		Kind     string            `json:"kind"`
		Version  int               `json:"version"`
		ID       string            `json:"id"`
		Name     string            `json:"name"`
		Source   string            `json:"source,omitempty"`
		Lessons  map[string]string `json:"lessons,omitempty"`
		Chapters []Chapter         `json:"chapters"`
	}{"pack", schema.Version, p.ID, cmp.Or(p.Name, "Power Grid"), source, map[string]string{}, nil}
	chapters := min((len(p.Entries)+usualLength-1)/usualLength, mostChapters)
	for n := range chapters {
		c := Chapter{ID: fmt.Sprint("chapter-", n+1), Name: fmt.Sprint("Chapter ", n+1)}
		if n > 0 {
			before := file.Chapters[n-1]
			c.Unlock = &Unlock{After: before.ID, Clears: (2*len(before.Levels) + 2) / 3}
		}
		for _, e := range p.Entries[n*len(p.Entries)/chapters : (n+1)*len(p.Entries)/chapters] {
			c.Levels = append(c.Levels, refer(e))
			for _, terrain := range terrainOf(e.Level) {
				file.Lessons[terrain] = cmp.Or(file.Lessons[terrain], refer(e))
			}
		}
		file.Chapters = append(file.Chapters, c)
	}
	return schema.Marshal(file)
}

// Rewrite returns the pack's own file with its entries in their present order. The
// chapters keep their lengths, but for the last, which takes any new levels. Those
// are called what refer says. No other byte changes.
func (p *Pack) Rewrite(refer func(Entry) string) (*schema.Document, error) {
	var pointers []string
	for n, c := range p.Chapters {
		for i := range c.Levels {
			pointers = append(pointers, fmt.Sprintf("/chapters/%d/levels/%d", n, i))
		}
	}
	var changes []schema.Change
	for i, e := range p.Entries {
		change := schema.Change{Pointer: fmt.Sprintf("/chapters/%d/levels/-", len(p.Chapters)-1), Value: e.Node.Str()}
		if e.Node == nil {
			change.Value = refer(e)
		}
		if i < len(pointers) {
			change.Pointer = pointers[i]
		}
		if e.Node == nil || e.Node.Pointer() != change.Pointer {
			changes = append(changes, change)
		}
	}
	return p.Doc.SetAll(changes)
}
