package validate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
)

// needsRegions reports whether no city has been given a region yet.
func (b *board) needsRegions() bool {
	return len(b.Cities) > 0 && !slices.ContainsFunc(b.Cities, func(c maps.City) bool { return c.Node.Get("region") != nil })
}

func (b *board) checkDraft() {
	if !b.needsRegions() || b.faulty(b.list("cities")) {
		return
	}
	needs, hint := "regions", `list the areas of the board in "regions", and give each city a "region"`
	if !b.anyPlaced() {
		needs += ", and positions to be drawn as you mean it"
		hint += `, an "x" and a "y"`
	}
	b.cutShort = true
	b.report(b.at(b.list("cities").Key(), "this map is a draft: before it can be played it needs %s", needs).
		WithHint(`%s; "gridwright studio" lets you do it by pointing`, hint))
}

func (b *board) checkNoRegion() {
	const mostSingly = 5
	without := b.citiesWhere(func(c int) bool { return b.Cities[c].Node.Get("region") == nil && !b.faulty(b.Cities[c].Node) })
	switch {
	case b.needsRegions():
	case len(without) > mostSingly:
		b.report(b.at(b.idNode(without[0]), "%s are in no region, so no game includes them: %s", cityCount(len(without)), listed(b.ids(without), "and")).
			WithHint(`give each a "region"`))
	default:
		for _, c := range without {
			hint := `give it a "region"`
			if r := b.regionAround([]int{c}); r >= 0 {
				hint = fmt.Sprintf(`add "region": %q, like most of its neighbours`, b.Regions[r].ID)
			}
			b.report(b.at(b.idNode(c), "%q is in no region, so no game includes it", b.id(c)).WithHint("%s", hint))
		}
	}
}

// regionAround returns the region that most links from some cities lead to,
// other than their own, or -1.
func (b *board) regionAround(cities []int) int {
	votes, best := map[int]int{}, -1
	for _, c := range cities {
		for _, l := range b.touching[c] {
			if r := b.Cities[l.other(c)].Region; r >= 0 && r != b.Cities[c].Region {
				votes[r]++
				if votes[r] > votes[best] || votes[r] == votes[best] && len(b.members[r]) < len(b.members[best]) {
					best = r
				}
			}
		}
	}
	return best
}

// regionsKnown reports whether every city is in a region.
func (b *board) regionsKnown() bool {
	return !slices.ContainsFunc(b.Cities, func(c maps.City) bool { return c.Region < 0 })
}

func (b *board) checkEmptyRegion() {
	for r, members := range b.members {
		if len(members) == 0 && len(b.Cities) > 0 && b.regionsKnown() {
			b.report(b.at(b.Regions[r].Node.Get("id"), "the region %q has no city", b.Regions[r].ID).WithHint("give it cities, or delete it"))
		}
	}
}

func (b *board) checkSplitRegion() {
	const mostSingly = 2
	for r, members := range b.members {
		// A city that has lost its region or its connections may be what joined the parts.
		if b.anyLoose(members) || slices.ContainsFunc(members, b.explainsGap) {
			continue
		}
		pieces := b.pieces(members)
		strays := pieces[min(1, len(pieces)):]
		if len(strays) > mostSingly {
			strays = [][]int{slices.Concat(strays...)}
		}
		for _, stray := range strays {
			b.report(b.at(b.Cities[stray[0]].Node.Get("region"), "the region %q falls apart: no route within it leads to %s", b.Regions[r].ID, listed(b.ids(stray), "or")).
				WithHint("%s", b.splitHint(stray, pieces[0])))
		}
	}
}

// splitHint puts first the fix that would even out the regions.
func (b *board) splitHint(stray, main []int) string {
	connect := "add the missing connection" + b.bridgeHint(stray, main)
	other := b.regionAround(stray)
	if other < 0 {
		return connect
	}
	move := fmt.Sprintf("move %s to the region %q", listed(b.ids(stray), "and"), b.Regions[other].ID)
	if len(b.members[other]) < len(stray)+len(main) {
		return move + ", or add the missing connection"
	}
	return connect + ", or " + move
}

func (b *board) explainsGap(c int) bool {
	return len(b.touching[c]) == 0 || slices.ContainsFunc(b.touching[c], func(l *link) bool { return b.Cities[l.other(c)].Region < 0 })
}

func (b *board) checkUnevenRegions() {
	const fewestForPattern = 4
	regions := make([]int, 0, len(b.Regions))
	for r := range b.Regions {
		if len(b.members[r]) > 0 {
			regions = append(regions, r)
		}
	}
	if len(regions) < 2 || !b.regionsKnown() || b.shown[checkid.SplitRegion] > 0 || slices.Contains(b.loose, true) {
		return
	}
	size := func(i int) int { return len(b.members[regions[i]]) }
	slices.SortStableFunc(regions, func(x, y int) int { return cmp.Compare(len(b.members[x]), len(b.members[y])) })
	last := len(regions) - 1
	small, large := b.Regions[regions[0]], b.Regions[regions[last]]
	d := b.at(large.Node.Get("id"), "the region %q has %s, and %q has %d", large.ID, cityCount(size(last)), small.ID, size(0)).
		WithRelated(small.Node.Get("id"), "the smallest region")
	switch {
	case len(regions) >= fewestForPattern && size(1) == size(last-1) && size(0) < size(1) && size(0)+size(last) == 2*size(1):
		d.Message += fmt.Sprintf(", where every other has %d", size(1))
		b.report(d.WithHint("%s", b.strayHint(regions[last], regions[0])))
	case size(last) >= 2*size(0) && size(last)-size(0) > 2:
		b.report(d.WithHint("move cities between regions, or the choice of zone decides how crowded a game is"))
	}
}

// strayHint names the cities of one region that border another.
func (b *board) strayHint(large, small int) string {
	border := slices.DeleteFunc(slices.Clone(b.members[large]), func(c int) bool {
		return !slices.ContainsFunc(b.touching[c], func(l *link) bool { return b.Cities[l.other(c)].Region == small })
	})
	if len(border) == 0 {
		return fmt.Sprintf("see whether a city of %q belongs to %q", b.Regions[large].ID, b.Regions[small].ID)
	}
	return fmt.Sprintf("see whether %s belongs to %q", listed(b.ids(border), "or"), b.Regions[small].ID)
}
