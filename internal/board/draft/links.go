package draft

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/unionfind"
)

// The connections for each city, counting each once. The published boards have
// about two, and the sparsest has 1.34.
const usualLinks, sparseLinks = 2.05, 1.25

// candidate is a link that could be made. The lower its objection, the more natural it looks.
type candidate struct {
	link
	objection float64
	// obvious tells that no city is nearer to both ends than they are to each other.
	obvious bool
}

// connect adds links. A sparse draft gets a whole network. One that has a network keeps
// its gaps, which are meant, and gets only what joins the rest of its cities, if any are cut off.
func (b *board) connect(ctx context.Context, cutOff func() bool) {
	const forNewcomer = 3
	sparse := float64(len(b.links)) < sparseLinks*float64(len(b.at))
	apart := b.pieces(anyLink).count() > 1 && (sparse || cutOff())
	if !apart && !slices.Contains(b.region, -1) {
		return
	}
	before, candidates := b.neighbours(), b.candidates()
	for _, c := range candidates {
		if c.obvious && (sparse || len(before[c.from]) == 0 || len(before[c.to]) == 0) {
			b.add(c.link)
		}
	}
	if apart {
		b.join(ctx, candidates, anyLink)
	}
	b.joinRegions(ctx)
	next := b.neighbours()
	for _, c := range candidates {
		wants := func(city int) bool { return len(before[city]) == 0 && len(next[city]) < forNewcomer }
		wanted := sparse && float64(len(b.links)) < usualLinks*float64(len(b.at)) || !sparse && (wants(c.from) || wants(c.to))
		if wanted && c.objection < farFetched && b.add(c.link) {
			next[c.from], next[c.to] = append(next[c.from], c.to), append(next[c.to], c.from)
		}
	}
	if sparse {
		b.bypass(ctx, candidates)
	}
}

// farFetched is the objection above which a link is made only if the board needs it.
const farFetched = 2.6

// candidates lists the links from each city to those near it, the most natural first.
func (b *board) candidates() []candidate {
	const choices = 14
	near, room := make([][]int, len(b.at)), make([]float64, len(b.at))
	for i := range near {
		near[i] = nearest(b.at, i, choices)
		room[i] = b.spacing
		if len(near[i]) > 0 {
			room[i] += b.at[i].Dist(b.at[near[i][min(3, len(near[i])-1)]])
		}
	}
	var all []candidate
	for i := range near {
		for _, j := range near[i] {
			if i < j || !slices.Contains(near[j], i) {
				all = append(all, b.weigh(link{min(i, j), max(i, j), -1}, slices.Concat(near[i], near[j]), (room[i]+room[j])/4))
			}
		}
	}
	slices.SortStableFunc(all, func(x, y candidate) int { return cmp.Compare(x.objection, y.objection) })
	return all
}

// weigh objects to a link that is long for its part of the board, that a city between
// its ends makes needless, or that leaves the land or a region.
func (b *board) weigh(l link, others []int, room float64) candidate {
	c := candidate{link: l, obvious: true}
	from, to, length := b.at[l.from], b.at[l.to], b.length(l)
	widest := 0.0 // the angle under which another city sees the link
	for _, other := range others {
		p := b.at[other]
		if p != from && p != to {
			widest = max(widest, math.Abs(math.Atan2(from.Sub(p).Cross(to.Sub(p)), from.Sub(p).Dot(to.Sub(p)))))
			c.obvious = c.obvious && max(p.Dist(from), p.Dist(to)) >= length
		}
	}
	water, abroad := b.ground(l)
	c.objection = widest/(math.Pi/2) + 0.5*length/room + 0.6*water + 0.6*abroad
	if b.region[l.from] != b.region[l.to] && min(b.region[l.from], b.region[l.to]) >= 0 {
		c.objection += 0.1
	}
	return c
}

// add makes a link unless it exists, crosses another or grazes a city, and reports whether it did.
func (b *board) add(l link) bool {
	const clearance = 0.2
	from, to := b.at[l.from], b.at[l.to]
	for _, old := range b.links {
		same := old.from == l.from && old.to == l.to || old.from == l.to && old.to == l.from
		if same || geom.Crosses(from, to, b.at[old.from], b.at[old.to]) {
			return false
		}
	}
	for _, p := range b.at {
		foot := p.Nearest(from, to)
		between := foot.Dist(from) > 1e-9 && foot.Dist(to) > 1e-9
		if between && p.Dist(foot) < clearance*min(b.spacing, 2*from.Dist(to)) {
			return false
		}
	}
	b.links = append(b.links, l)
	return true
}

// parts tells which cities some links join.
type parts struct{ unionfind.Forest }

func anyLink(link) bool { return true }

func (b *board) pieces(counts func(link) bool) parts {
	p := parts{unionfind.New(len(b.at))}
	for _, l := range b.links {
		if counts(l) {
			p.join(l)
		}
	}
	return p
}

func (p parts) join(l link) bool  { return p.Join(int32(l.from), int32(l.to)) }
func (p parts) apart(l link) bool { return p.Find(int32(l.from)) != p.Find(int32(l.to)) }

func (p parts) count() (n int) {
	for i := range p.Forest {
		if p.Find(int32(i)) == int32(i) {
			n++
		}
	}
	return n
}

// join adds the links, of those that count, that join what is still apart: candidates, then any.
func (b *board) join(ctx context.Context, candidates []candidate, counts func(link) bool) {
	p := b.pieces(counts)
	for _, c := range candidates {
		if counts(c.link) && p.apart(c.link) && b.add(c.link) {
			p.join(c.link)
		}
	}
	var far []link
	for i := range b.at {
		for j := range i {
			l := (link{j, i, -1})
			if counts(l) && p.apart(l) {
				far = append(far, l)
			}
		}
	}
	slices.SortStableFunc(far, func(x, y link) int { return cmp.Compare(b.length(x), b.length(y)) })
	for _, l := range far {
		if ctx.Err() == nil && p.apart(l) && b.add(l) {
			p.join(l)
		}
	}
}

// joinRegions links the parts of each region, if links had to be added at all.
// A finished map may have a region in two parts on purpose.
func (b *board) joinRegions(ctx context.Context) {
	if len(b.links) > len(b.m.Connections) {
		b.join(ctx, nil, func(l link) bool { return b.region[l.from] >= 0 && b.region[l.from] == b.region[l.to] })
	}
}

// bypass adds a way round each city that is the only way to others, as one player could wall them off.
func (b *board) bypass(ctx context.Context, candidates []candidate) {
	for city := 0; city < len(b.at) && ctx.Err() == nil; city++ {
		avoids := func(l link) bool { return l.from != city && l.to != city }
		p := b.pieces(avoids)
		for _, c := range candidates {
			if avoids(c.link) && p.apart(c.link) && b.add(c.link) {
				p.join(c.link)
			}
		}
	}
}
