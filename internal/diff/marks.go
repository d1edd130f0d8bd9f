package diff

import (
	"slices"
	"strings"

	"github.com/gridwright/gridwright/maps"
)

// Marks says where on the new board the changes lie. Cities are indexes into it.
type Marks struct {
	Old, New *maps.Map
	// Cities are new or changed, or have lost a neighbour that is gone.
	Cities []int
	// Links are new or changed connections, and Removed those that are no more.
	Links, Removed [][2]int
}

func (d boards) marks() *Marks {
	m := &Marks{Old: d.old, New: d.now}
	for j, city := range d.now.Cities {
		concerns := func(c Change) bool {
			return c.Topic == "cities" && c.Type != "renamed" && (c.Subject == city.Name || strings.HasPrefix(c.Subject, city.Name+", "))
		}
		if slices.ContainsFunc(d.Changes, concerns) {
			m.Cities = append(m.Cities, j)
		}
	}
	if slices.Contains(d.NotCompared, "connections") {
		return m
	}
	old, now := d.links()
	for ends, l := range now {
		concerns := func(c Change) bool {
			return c.Topic == "connections" && (c.Subject == l.name || strings.HasPrefix(c.Subject, l.name+", "))
		}
		if slices.ContainsFunc(d.Changes, concerns) {
			m.Links = append(m.Links, ends)
		}
	}
	for ends := range old {
		switch {
		case now[ends] != nil || ends[1] < 0:
		case ends[0] < 0:
			m.Cities = append(m.Cities, ends[1])
		default:
			m.Removed = append(m.Removed, ends)
		}
	}
	byEnds := func(a, b [2]int) int { return slices.Compare(a[:], b[:]) }
	slices.SortFunc(m.Links, byEnds)
	slices.SortFunc(m.Removed, byEnds)
	slices.Sort(m.Cities)
	m.Cities = slices.Compact(m.Cities)
	return m
}
