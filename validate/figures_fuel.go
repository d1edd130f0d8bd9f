package validate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// The limits of the published refill cards and tracks. A test holds them to the built-in maps.
const (
	mostRefill = 10
	// With one more player, a refill rises by at most mostRise and falls by at most mostFall.
	mostRise, mostFall = 3, 1
	mostOnASpace       = 4
)

func (g *game) checkFuelFigures(rules *schema.Node) {
	for _, fuel := range rules.Get("fuels").Entries() {
		g.checkRange(fuel.Value.Get("supplyPrice"), publishedSupplyPrice)
		g.checkTokens(fuel.Key.Text, fuel.Value.Get("tokens"))
	}
	for _, market := range rules.Get("markets").Entries() {
		for _, track := range market.Value.Entries() {
			g.checkRefillTable(track.Key.Text, market.Value)
			for _, spaces := range variations(track.Value.Get("spaces")) {
				g.checkSpaces(track.Key.Text, spaces)
			}
			g.checkMaxPrice(track.Key.Text, track.Value.Get("maxPrice"))
		}
	}
}

func (g *game) tracksOf(id string) []*maps.Track {
	return tracks(g.Rules, slices.IndexFunc(g.Fuels, func(f maps.Fuel) bool { return f.ID == id }))
}

func (g *game) checkTokens(fuel string, setting *schema.Node) {
	room := 0
	for _, t := range g.tracksOf(fuel) {
		room += capacity(t.Spaces.Steps[0])
	}
	for _, n := range variations(setting) {
		tokens, _ := n.Int()
		s, _ := around(room, 0).explain(tokens)
		swapped := s.how == swappedDigits && tokens*2 > room*3
		if tokens > 0 && room > 0 && (tokens*3 <= room || tokens >= farOff*room || swapped) {
			g.odd(n, span{room / 2, room, room * 2}, "there are %d tokens of %s for tracks that hold %d", tokens, fuel, room)
		}
	}
}

func (g *game) checkMaxPrice(fuel string, setting *schema.Node) {
	dearest := 0
	for _, t := range g.tracksOf(fuel) {
		for _, space := range slices.Concat(t.Spaces.Steps[:]...) {
			dearest = max(dearest, space.Price)
		}
	}
	fair := span{1, dearest / 2, dearest}
	for _, n := range variations(setting) {
		price, _ := n.Int()
		if price >= 2*dearest && isDoubled(price, fair) {
			g.odd(n, fair, "%s may cost up to %d, but its dearest space costs %d", fuel, price, dearest)
		}
	}
}

func isDoubled(written int, fair span) bool {
	s, found := fair.explain(written)
	return found && s.how == doubledDigit
}

func (g *game) checkSpaces(fuel string, spaces *schema.Node) {
	const enough = 4
	entries := slices.Clone(spaces.Entries())
	if len(entries) < enough {
		return
	}
	price := func(m schema.Member) int { n, _ := strconv.Atoi(m.Key.Text); return n }
	slices.SortFunc(entries, func(a, b schema.Member) int { return price(a) - price(b) })
	sizes := make([]int, len(entries))
	for i, m := range entries {
		sizes[i], _ = m.Value.Int()
	}
	usual := median(slices.Clone(sizes))
	for i, size := range sizes {
		fair := (span{1, usual, max(2*usual, mostOnASpace)})
		if size > 2*fair.most && fair.explains(size) {
			g.odd(entries[i].Value, fair, "this space holds %d tokens of %s, and most of the others %d", size, fuel, usual)
		}
	}
	top, next := entries[len(entries)-1], price(entries[len(entries)-2])
	if price(top) <= 2*next+2 {
		return
	}
	// The price that was meant is one that the track lacks.
	hint := `check the price; if it is meant, say so under "silence"`
	for _, s := range slips(price(top)) {
		if s.meant > 0 && s.meant <= next+2 && spaces.Get(strconv.Itoa(s.meant)) == nil {
			hint = slipHint(price(top), around(s.meant, 0), hint)
			g.oddly(top.Key, hint, "the dearest space of %s costs %d, and the next only %d", fuel, price(top), next)
			return
		}
	}
}

// refillRow is a row of a refill card. A lone number stands for all three Steps.
type refillRow struct {
	// players is the row's key, which covers the counts from first to last.
	players     string
	first, last int
	tokens      [3]int
	node        *schema.Node
}

func (r refillRow) cell(step int) *schema.Node {
	if r.node.Is(schema.Array) {
		return r.node.At(step)
	}
	return r.node
}

func (r refillRow) sum() int { return r.tokens[0] + r.tokens[1] + r.tokens[2] }

// refillRows reads a table in the order of player counts. Demand counts as positive.
func refillRows(table *schema.Node) (rows []refillRow) {
	entries := table.Entries()
	if len(entries) == 0 {
		entries = []schema.Member{{Key: &schema.Node{Text: "2-6"}, Value: table}}
	}
	for _, m := range entries {
		from, to, isRange := strings.Cut(m.Key.Text, "-")
		r := refillRow{players: m.Key.Text, node: m.Value}
		r.first, _ = strconv.Atoi(from)
		r.last = r.first
		if isRange {
			r.last, _ = strconv.Atoi(to)
		}
		cells := wholeNumbers([]*schema.Node{r.cell(0), r.cell(1), r.cell(2)})
		if cells == nil {
			return nil
		}
		for step, n := range cells {
			r.tokens[step] = distance(n, 0)
		}
		rows = append(rows, r)
	}
	slices.SortFunc(rows, func(a, b refillRow) int { return a.first - b.first })
	return rows
}

// strain is how far two neighbouring rows are from any published pair. A row that is also another fuel's gets less slack.
func strain(fewer, more refillRow, copied bool) (excess int) {
	rise, fall := mostRise*max(1, more.last-fewer.first)+1, mostFall
	if copied {
		rise--
	}
	if copied && more.sum() <= fewer.sum() {
		fall = 0
	}
	for step := range fewer.tokens {
		change := more.tokens[step] - fewer.tokens[step]
		excess += max(0, change-rise, -change-fall)
	}
	return excess + max(0, fewer.sum()-more.sum()-fall)
}

func (g *game) checkRefillTable(fuel string, market *schema.Node) {
	rows := refillRows(market.Get(fuel).Get("refill"))
	if g.checkRefillCells(fuel, rows) || len(rows) < 3 || fallsThroughout(rows) {
		return
	}
	// The row to blame is the one without which the table runs most smoothly.
	total := func(rows []refillRow) (sum int) {
		for i := 1; i < len(rows); i++ {
			sum += strain(rows[i-1], rows[i], false)
		}
		return sum
	}
	worst, best := -1, 0
	for i, row := range rows {
		copied, own := g.twinOf(row, fuel, market) != "", 0
		if i > 0 {
			own += strain(rows[i-1], row, copied)
		}
		if i < len(rows)-1 {
			own += strain(row, rows[i+1], copied)
		}
		score := 1000 - 10*total(slices.Delete(slices.Clone(rows), i, i+1)) + own
		if copied {
			score += 5
		}
		if own > 0 && g.editable(row.node) && (worst < 0 || score > best) {
			worst, best = i, score
		}
	}
	if worst >= 0 {
		g.reportRow(fuel, market, rows, worst)
	}
}

// fallsThroughout reports whether more players always get less, which is a pattern of its own.
func fallsThroughout(rows []refillRow) bool {
	falls := 0
	for i := 1; i < len(rows); i++ {
		if rows[i].sum() > rows[i-1].sum() {
			return false
		}
		if rows[i].sum() < rows[i-1].sum() {
			falls++
		}
	}
	return falls > 1
}

// between is what a cell could hold, going by the rows on either side.
func between(rows []refillRow, i, step int) span {
	last := len(rows) - 1
	switch {
	case last == 0:
		return span{0, median(slices.Clone(rows[i].tokens[:])), mostRefill}
	case i == 0:
		next := rows[1].tokens[step]
		return span{next - mostRise, next, next + mostFall}
	case i == last:
		before := rows[i-1].tokens[step]
		return span{before - mostFall, before + 1, before + mostRise}
	}
	a, b := rows[i-1].tokens[step], rows[i+1].tokens[step]
	return span{min(a, b) - mostFall, (a + b) / 2, max(a, b) + mostFall}
}

// checkRefillCells finds the figures that a slip has taken out of their column, and reports whether there are any.
func (g *game) checkRefillCells(fuel string, rows []refillRow) (found bool) {
	for i, row := range rows {
		for step, n := range row.tokens {
			fair := between(rows, i, step)
			tooMany := n > max(mostRefill, fair.most) && (isDoubled(n, fair) || len(rows) > 1 && fair.explains(n))
			s, slipped := fair.explain(n)
			tooFew := n < fair.least-mostRise && slipped && s.meant >= mostRefill
			if !tooMany && !tooFew {
				continue
			}
			found = true
			written, _ := row.cell(step).Int()
			if written < 0 {
				fair = span{-fair.most, -fair.best, -fair.least}
			}
			g.odd(row.cell(step), fair, "the refill of %s for %s players in Step %d is %d, out of line with the rest of its table", fuel, row.players, step+1, n)
		}
	}
	return found
}

// twinOf returns another fuel that has the same row for the same players, here or in the base game.
func (g *game) twinOf(row refillRow, fuel string, market *schema.Node) string {
	for _, track := range slices.Concat(market.Entries(), maps.Base().Root.Find("/rules/markets/main").Entries()) {
		same := func(other refillRow) bool {
			return other.tokens == row.tokens && other.first <= row.first && row.first <= other.last
		}
		if track.Key.Text != fuel && slices.ContainsFunc(refillRows(track.Value.Get("refill")), same) {
			return track.Key.Text
		}
	}
	return ""
}

func (g *game) reportRow(fuel string, market *schema.Node, rows []refillRow, i int) {
	word := func(r refillRow) string { return strings.Join(numerals(r.tokens[:]), "/") }
	var beside []string
	for _, j := range []int{i - 1, i + 1} {
		if j >= 0 && j < len(rows) {
			beside = append(beside, fmt.Sprintf("%s for %s", word(rows[j]), rows[j].players))
		}
	}
	hint := `check the row against the refill card; if it is meant, say so under "silence"`
	twin := g.twinOf(rows[i], fuel, market)
	if twin != "" {
		hint = fmt.Sprintf("it is the same as the row of %s: was it copied from the wrong fuel?", twin)
	}
	g.oddly(rows[i].node, hint, "the refill of %s for %s players is %s, out of line with %s", fuel, rows[i].players, word(rows[i]), joined(beside, "and"))
}
