package validate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate/internal/planar"
)

// soundRepeats returns the connections that repeat a pair, unless a slip in
// either one may be why they seem to.
func (b *board) soundRepeats() []repeat {
	return slices.DeleteFunc(slices.Clone(b.repeats), func(r repeat) bool { return b.faulty(r.Node) || b.faulty(r.first.Node) })
}

func (b *board) checkTwoCosts() {
	for _, r := range b.soundRepeats() {
		if r.Cost != r.first.Cost && !b.full() {
			r.first.blamed = true
			b.report(b.at(r.Node.Get("cost"), "the connection from %s costs %d here, and %d where it is first listed", b.ends(r.Connection), r.Cost, r.first.Cost).
				WithHint("keep the right one, or correct a city if this was meant to be another connection").
				WithRelated(r.first.Node.Get("cost"), "first listed here"))
		}
	}
}

func (b *board) checkRepeats() {
	const mostSingly = 10
	same := slices.DeleteFunc(b.soundRepeats(), func(r repeat) bool { return r.Cost != r.first.Cost })
	for _, r := range same {
		d := b.at(r.Node, "the connection from %s is listed twice", b.ends(r.Connection)).
			WithHint("delete one: a connection works in both directions").WithRelated(r.first.Node, "first listed here")
		d.Fix = r.deletion(b.doc)
		if len(same) > mostSingly {
			d.Message += fmt.Sprintf(", and so are %d more", len(same)-1)
			b.report(d.WithHint(`list each once, since it works in both directions; "gridwright import" merges them`))
			return
		}
		b.report(d)
	}
}

// deletion is the fix for a repeat that says nothing more than its ends and its cost.
func (r repeat) deletion(doc *schema.Document) *schema.Fix {
	if r.Node.Document() != doc || len(r.Node.Members) != 3 {
		return nil
	}
	return r.Node.Delete("Delete the repeat")
}

func (b *board) checkIsolated() {
	const mostSingly = 10
	alone := b.citiesWhere(func(c int) bool { return len(b.touching[c]) == 0 && !b.loose[c] && !b.faulty(b.idNode(c)) })
	switch {
	case !b.linksKnown || len(b.Cities) < 2 || len(alone) == 0:
	case len(alone) > mostSingly:
		b.report(b.at(b.idNode(alone[0]), "%s have no connection: %s", cityCount(len(alone)), listed(b.ids(alone), "and")).
			WithHint(`add their connections to "connections"`))
	default:
		for _, c := range alone {
			b.report(b.at(b.idNode(c), "no connection reaches %q, so nobody can build to it", b.id(c)).WithHint("%s", b.isolationHint(c)))
		}
	}
}

func (b *board) isolationHint(city int) string {
	if slices.Contains(b.loose, true) {
		return "if it is the city that connections name by an unknown id, make the two agree; otherwise add its connections"
	}
	if b.drawing != nil && b.drawing.placed(city) {
		if near := b.drawing.nearest(city); near >= 0 {
			return fmt.Sprintf("add its connections, or delete the city; the nearest on the drawing is %q", b.id(near))
		}
	}
	return "add its connections, or delete the city"
}

// islands returns the connected parts of the board, without the cities that have no link.
func (b *board) islands() [][]int {
	return b.pieces(b.citiesWhere(func(c int) bool { return len(b.touching[c]) > 0 }))
}

func (b *board) checkCutOff() {
	islands := b.islands()
	for _, island := range islands[min(1, len(islands)):] {
		if b.anyLoose(island) || b.allowsIslands {
			continue
		}
		at, what := b.idNode(island[0]), cityCount(len(island))
		if r := b.Cities[island[0]].Region; r >= 0 && slices.Equal(b.members[r], island) {
			at, what = b.Regions[r].Node.Get("id"), "the region "+quoted(b.Regions[r].ID)
		}
		b.report(b.at(at, "no connection leads from the rest of the board to %s: %s", what, listed(b.ids(island), "and")).
			WithHint("add the missing connection%s", b.bridgeHint(island, islands[0])))
	}
}

// bridgeHint names the closest cities of two groups, if the drawing shows them.
func (b *board) bridgeHint(from, to []int) string {
	if b.drawing == nil {
		return ""
	}
	best, hint := -1.0, ""
	for _, x := range from {
		for _, y := range to {
			if d := b.drawing.distance(x, y); b.drawing.placed(x, y) && (best < 0 || d < best) {
				best, hint = d, fmt.Sprintf(", perhaps from %q to %q", b.id(x), b.id(y))
			}
		}
	}
	return hint
}

// checkPlanar names the connections without which the board could be drawn flat.
func (b *board) checkPlanar() {
	const mostReported = 3
	links := slices.DeleteFunc(slices.Clone(b.links), func(l *link) bool { return b.faulty(l.Node) })
	// A city that is listed under two spellings makes a knot by itself.
	if b.shown[checkid.SimilarNames] > 0 || planar.Is(len(b.Cities), edgesOf(links)) {
		return
	}
	b.sortByTrust(links)
	for found := 1; found <= mostReported && b.ctx.Err() == nil; found++ {
		o := planar.Obstruct(len(b.Cities), edgesOf(links))
		if o == nil {
			return
		}
		last := b.likeliestCulprit(links, o)
		culprit := links[last]
		culprit.blamed = true
		knot := fmt.Sprintf("%s all have separate routes to each other", listed(b.ids(o.Nodes), "and"))
		if o.Opposite != nil {
			knot = fmt.Sprintf("%s each have separate routes to %s", listed(b.ids(o.Nodes), "and"), listed(b.ids(o.Opposite), "and"))
		}
		b.report(b.at(culprit.Node, "with the connection from %s, the board cannot be drawn without a crossing: %s", b.ends(culprit.Connection), knot).
			WithHint("check both ends of this connection, then the others on those routes; no built-in board has a crossing"))
		links = slices.Delete(links, last, last+1)
	}
}

// likeliestCulprit returns the least trusted link of an obstruction whose removal
// makes the whole board planar, or else the least trusted of all.
func (b *board) likeliestCulprit(links []*link, o *planar.Obstruction) int {
	for _, i := range slices.Backward(o.Edges) {
		if planar.Is(len(b.Cities), slices.Delete(edgesOf(links), i, i+1)) {
			return i
		}
	}
	return o.Edges[len(o.Edges)-1]
}

// sortByTrust puts last the links that are most likely mistakes: those that the
// drawing shows crossing others, and those whose ends are otherwise far apart.
func (b *board) sortByTrust(links []*link) {
	doubt := map[*link][2]int{}
	for _, l := range links {
		crossings := 0
		if b.drawing != nil {
			crossings = len(b.drawing.crossed[l])
		}
		doubt[l] = [2]int{crossings, b.stepsAround(l.From, l.To)}
	}
	slices.SortStableFunc(links, func(x, y *link) int { return cmp.Or(doubt[x][0]-doubt[y][0], doubt[x][1]-doubt[y][1]) })
}

func edgesOf(links []*link) []planar.Edge {
	edges := make([]planar.Edge, len(links))
	for i, l := range links {
		edges[i] = planar.Edge{l.From, l.To}
	}
	return edges
}
