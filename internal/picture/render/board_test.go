package render

import (
	"fmt"
	"io/fs"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/geom"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

func builtin(id string) *maps.Map {
	m, _ := maps.Decode(maps.Builtin().Get(id))
	return m
}

// builtinIDs returns every built-in map, or a few unlike ones for a short run.
func builtinIDs() []string {
	if testing.Short() {
		return []string{"quebec", "bremen"}
	}
	return maps.Builtin().IDs()
}

func drawn(tb testing.TB, m *maps.Map, opts Options) (*board, *Picture) {
	tb.Helper()
	opts.HouseCosts, opts.HousesByStep = []int{10, 15, 20}, []int{1, 2, 3}
	b, err := newBoard(m, opts)
	require.NoError(tb, err)
	picture, err := b.picture(tb.Context())
	require.NoError(tb, err)
	return b, picture
}

func words(pages ...*draw.Canvas) (all []string) {
	for _, page := range pages {
		for _, l := range page.Labels() {
			all = append(all, l.Text)
		}
	}
	return all
}

// textFaults lists the text that overlaps other text or leaves an area.
func textFaults(c *draw.Canvas, area geom.Rect) (faults []string) {
	labels := c.Labels()
	for i, l := range labels {
		if !area.Holds(l.Box) {
			faults = append(faults, fmt.Sprintf("%q is clipped", l.Text))
		}
		for _, other := range labels[:i] {
			if l.Box.Overlaps(other.Box) {
				faults = append(faults, fmt.Sprintf("%q overlaps %q", l.Text, other.Text))
			}
		}
	}
	return faults
}

// piece is a part of a city, or a cost, where it lies in the plan.
type piece struct {
	geom.Pad
	name string
	// city or link is its index, and the other is -1.
	city, link int
}

func piecesOf(b *board) (pieces []piece) {
	for i, pads := range b.pieces.Cities {
		for _, pad := range pads {
			pieces = append(pieces, piece{pad.Move(b.plan.Cities[i]), b.m.Cities[i].ID, i, -1})
		}
	}
	for i, l := range b.m.Connections {
		if pad := b.pieces.Costs[i]; pad.Radius > 0 {
			pieces = append(pieces, piece{pad.Move(b.plan.Costs[i]), "the cost of " + b.m.Cities[l.From].ID + "-" + b.m.Cities[l.To].ID, -1, i})
		}
	}
	return pieces
}

// pieceFaults lists the cities and costs that overlap or slip under the frame.
func pieceFaults(b *board, p *Picture) (faults []string) {
	inside := geom.XYWH(border, headerHeight, p.W-2*border, p.H-headerHeight-b.frame().footer(p.W-2*border))
	pieces := piecesOf(b)
	for i, one := range pieces {
		if !inside.Holds(one.Bounds().Move(b.shift)) {
			faults = append(faults, one.name+" is under the frame")
		}
		for _, other := range pieces[:i] {
			if (one.city < 0 || one.city != other.city) && one.Gap(other.Pad) < 0 {
				faults = append(faults, one.name+" overlaps "+other.name)
			}
		}
	}
	return faults
}

// lineFaults lists the lines that touch a city or a cost not their own, and the costs off their line.
func lineFaults(b *board) (faults []string) {
	const halfLine = 1.5
	for _, one := range piecesOf(b) {
		for i, l := range b.m.Connections {
			gap := math.Inf(1)
			for line := b.plan.Lines[i]; len(line) > 1; line = line[1:] {
				gap = min(gap, one.GapToLine(line[0], line[1]))
			}
			switch {
			case one.link == i && gap > 0.01-one.Radius:
				faults = append(faults, one.name+" is off its line")
			case one.link != i && one.city != l.From && one.city != l.To && gap < halfLine:
				faults = append(faults, fmt.Sprintf("%s-%s touches %s", b.m.Cities[l.From].ID, b.m.Cities[l.To].ID, one.name))
			}
		}
	}
	return faults
}

func crossings(b *board) (n int) {
	for i, one := range b.plan.Lines {
		for _, other := range b.plan.Lines[:i] {
			if geom.Crosses(one[0], one[len(one)-1], other[0], other[len(other)-1]) {
				n++
			}
		}
	}
	return n
}

func TestNothingOnABuiltinBoardCollidesOrClips(t *testing.T) {
	for _, id := range builtinIDs() {
		t.Run(id, func(t *testing.T) {
			b, p := drawn(t, builtin(id), Options{Marks: marksOf(t, variant(t, id))})
			assert.Empty(t, textFaults(p.Canvas, p.Bounds()))
			assert.Empty(t, pieceFaults(b, p))
			assert.Empty(t, lineFaults(b))
			assert.Zero(t, crossings(b))
			assert.Empty(t, p.Warnings)
			assert.True(t, min(p.W, p.H) <= a1Short && max(p.W, p.H) <= a1Long, "%.0f by %.0f mm is more than A1", p.W, p.H)
			assert.Greater(t, p.W*p.H, 0.66*a1Short*a1Long, "about A1")
			assertEverythingIsWritten(t, b, p)
		})
	}
}

// assertEverythingIsWritten reads the names and figures back from where they should stand.
func assertEverythingIsWritten(t *testing.T, b *board, p *Picture) {
	labels := p.Labels()
	within := func(r geom.Rect) (texts []string) {
		for _, l := range labels {
			if r.Move(b.shift).Holds(l.Box) {
				texts = append(texts, l.Text)
			}
		}
		return texts
	}
	for i, c := range b.m.Cities {
		name := strings.Join(within(b.tokens[i].plate.Move(b.plan.Cities[i])), "")
		assert.Equal(t, strings.ReplaceAll(c.Name, " ", ""), strings.ReplaceAll(name, " ", ""))
		prices := slices.DeleteFunc(within(geom.Bounds(b.plan.Cities[i]).Grow(b.tokens[i].radius)), func(s string) bool { return s[0] < '0' || s[0] > '9' })
		assert.Equal(t, fmt.Sprint(ownOr(c.HouseCosts, []int{10, 15, 20})), fmt.Sprint(prices), c.ID)
		if c.EntryCost > 0 {
			assert.Equal(t, []string{fmt.Sprint("+", c.EntryCost)}, within(b.tokens[i].entryPad.Move(b.plan.Cities[i]).Bounds()), c.ID)
		}
	}
	for i, l := range b.m.Connections {
		if b.allFree {
			require.Zero(t, l.Cost)
		} else {
			assert.Equal(t, []string{strconv.Itoa(l.Cost)}, within(b.pieces.Costs[i].Move(b.plan.Costs[i]).Bounds()))
		}
	}
}

func TestBoardsLaidOutAutomaticallyAreClearToo(t *testing.T) {
	for _, id := range builtinIDs() {
		b, p := drawn(t, (&Request{Relayout: true}).retouched(builtin(id)), Options{})
		assert.Empty(t, textFaults(p.Canvas, p.Bounds()), id)
		assert.Empty(t, pieceFaults(b, p), id)
	}
}

// invented returns a map of cities on a shaken grid, joined to their neighbours.
func invented(cities int, seed uint64) *maps.Map {
	random := rand.New(rand.NewPCG(seed, 0))
	across := int(math.Sqrt(1.4*float64(cities))) + 1
	names := []string{"Ash", "Brookfield", "Sainte-Marie-sur-Mer", "Oak Hill"}
	m := &maps.Map{ID: "invented", Name: "Invented"}
	for i := range 8 {
		m.Regions = append(m.Regions, maps.Region{ID: fmt.Sprint("r", i), Name: fmt.Sprint("Region ", i)})
	}
	for i := range cities {
		x, y := i%across, i/across
		m.Cities = append(m.Cities, maps.City{
			ID: fmt.Sprint("c", i), Name: names[random.IntN(len(names))], Region: 4*x/across + 4*(2*i/cities),
			X: float64(x) + 0.8*random.Float64(), Y: float64(y) + 0.8*random.Float64(), Placed: true,
		})
		for k, joined := range []bool{x > 0, y > 0 && random.IntN(5) > 0, x > 0 && y > 0 && random.IntN(3) == 0} {
			if joined {
				m.Connections = append(m.Connections, maps.Connection{From: i, To: i - [...]int{1, across, across + 1}[k], Cost: random.IntN(26)})
			}
		}
	}
	return m
}

func TestInventedBoardsOfAnySizeAreClear(t *testing.T) {
	sizes := []int{1, 2, 5, 20, 60, 80, 120, 500}
	if testing.Short() {
		sizes = sizes[:4]
	}
	for seed, cities := range sizes {
		b, p := drawn(t, invented(cities, uint64(seed)), Options{})
		assert.Empty(t, textFaults(p.Canvas, p.Bounds()), "%d cities", cities)
		assert.Empty(t, pieceFaults(b, p), "%d cities", cities)
		assertEverythingIsWritten(t, b, p)
	}
}

func TestAKnotOfCitiesOnAWideBoardComesApart(t *testing.T) {
	for _, squeeze := range []float64{0, 0.001, 0.2} {
		m := invented(100, 1)
		for i := range m.Cities[:40] {
			m.Cities[i].X, m.Cities[i].Y = m.Cities[i].X*squeeze, m.Cities[i].Y*squeeze
		}
		b, p := drawn(t, m, Options{})
		assert.Empty(t, pieceFaults(b, p), "squeezed to %v", squeeze)
	}
}

func TestExtremeNamesAndPricesStillFit(t *testing.T) {
	m := invented(24, 1)
	m.Name = strings.Repeat("Long title ", 18)
	for i := range 20 {
		m.Regions = append(m.Regions, maps.Region{ID: fmt.Sprint(i), Name: strings.Repeat("W", 10*i)})
	}
	for i := range m.Cities {
		c := &m.Cities[i]
		c.Name = []string{strings.Repeat("W", 200), " ", "東京", strings.Repeat("ab ", 60), "x"}[i%5]
		c.HouseCosts, c.HousesByStep = slices.Repeat([]int{10_000, 20, 0}[i/6%3:][:1], 1+i%6), []int{0, 2, 5}
		c.EntryCost, c.Region = []int{0, 7, 10_000, 0}[i%4], i+2
	}
	m.Cities[0].Region, m.Connections[0].Cost = -1, 10_000
	b, p := drawn(t, m, Options{})
	assert.Empty(t, textFaults(p.Canvas, p.Bounds()))
	assert.Empty(t, pieceFaults(b, p))
}

func TestTheChecksSeeFaults(t *testing.T) {
	b, p := drawn(t, invented(6, 1), Options{})
	p.Text("stray", b.plan.Costs[0].Add(b.shift), keyPen)
	p.Text("edge", geom.Pt(p.W-1, 60), keyPen)
	assert.Len(t, textFaults(p.Canvas, p.Bounds()), 2)
	b.plan.Costs[0] = b.plan.Cities[5]
	assert.Contains(t, pieceFaults(b, p), "the cost of c1-c0 overlaps c5")
	assert.Contains(t, lineFaults(b), "the cost of c1-c0 is off its line")
}

func TestSpacesShowTheStepThatOpensThem(t *testing.T) {
	assert.Equal(t, []space{{10, 1}, {10, 1}, {20, 3}}, spacesOf([]int{10, 10, 20}, []int{2, 2, 3}))
	assert.Equal(t, []space{{15, 2}, {20, 3}, {25, 0}}, spacesOf([]int{15, 20, 25}, []int{0, 1, 2}))
}

// colorAt returns the colour of the picture at a point of the plan.
func colorAt(t *testing.T, b *board, p *Picture, at geom.Point) draw.Color {
	const fine = 2
	img, err := p.Image(t.Context(), fine*int(p.W))
	require.NoError(t, err)
	at = at.Add(b.shift).Mul(fine)
	c := img.RGBAAt(int(at.X), int(at.Y))
	return draw.Black | draw.Color(c.R)<<16 | draw.Color(c.G)<<8 | draw.Color(c.B)
}

func TestZoneAndHighlight(t *testing.T) {
	m := invented(6, 1)
	m.Connections = append(m.Connections, maps.Connection{From: 0, To: 1, Cost: 99})
	b, p := drawn(t, m, Options{Zone: []int{0, 1}, Highlight: &Highlight{Label: "Mine", Cities: []int{0}, Links: [][2]int{{0, 1}}}})
	assert.Equal(t, map[int]bool{0: true}, b.litConnections(), "the cheaper of two, named from either end")
	assert.Equal(t, accent, colorAt(t, b, p, b.plan.Cities[0].Sub(geom.Pt(0, b.tokens[0].radius+1.5))))
	rimOf := func(city int) draw.Color {
		return colorAt(t, b, p, b.plan.Cities[city].Sub(geom.Pt(0, b.tokens[city].radius-1.3)))
	}
	assert.Equal(t, b.colors[1], rimOf(1))
	assert.Equal(t, b.color(-1), rimOf(5), "grey")
	assert.Subset(t, words(p.Canvas), []string{"Mine", "Region 1", "Region 2 (not in play)"})
}

func TestHeat(t *testing.T) {
	m := invented(4, 1)
	b, p := drawn(t, m, Options{Heat: &Heat{Label: "Wins", Format: func(v float64) string { return fmt.Sprint(v) }, Values: []float64{0.125, math.NaN(), 1234.5, math.Inf(1)}}})
	assert.Subset(t, words(p.Canvas), []string{"Wins", "0.125", "–", "1234.5"})
	assert.Empty(t, textFaults(p.Canvas, p.Bounds()))
	assert.Equal(t, heatColor(0), colorAt(t, b, p, b.plan.Cities[0].Sub(geom.Pt(0, 12))))
	assert.Equal(t, heatColor(1), colorAt(t, b, p, b.plan.Cities[2].Sub(geom.Pt(0, 12))))
	_, err := Board(t.Context(), m, Options{Heat: &Heat{Values: []float64{1}}})
	assert.ErrorContains(t, err, "does not fit 4 cities")
}

func TestMissingGlyphsAreReportedWhereTheyStand(t *testing.T) {
	var cities []string
	for i := range 13 {
		cities = append(cities, fmt.Sprintf(`{"id": "c%d", "name": "Hu東"}`, i))
	}
	m, _ := maps.Decode(testkit.Parse(t, `{"kind": "map", "id": "x", "cities": [{"id": "Köln"},`+"\n"+strings.Join(cities, ",\n")+"]}"))
	_, p := drawn(t, m, Options{})
	require.Len(t, p.Warnings, mostWarnings)
	assert.Equal(t, 2, p.Warnings[0].Line)
	assert.Contains(t, p.Warnings[0].Message, "東 (U+6771)")
	assert.Contains(t, p.Warnings[9].Message, "3 more names")
}

// FuzzBoard draws whatever decodes, as an editor does with a draft that has errors.
func FuzzBoard(f *testing.F) {
	f.Add(`{"kind": "map"}`)
	f.Add(`{"cities": [{"id": "a", "x": 1e99, "y": 0}, {"id": "b", "x": 0, "y": 1e-9}, {"id": "c", "x": 0, "y": 0}]}`)
	f.Add(`{"regions": [{"id": "r", "color": "#12"}], "connections": [{"from": "a", "to": "b", "cost": -3}],
		"cities": [{"id": "a", "region": "r", "houseCosts": [1, 2, 3, 4, 5, 6, 7, 8], "housesByStep": [0, 0, 0, 9]}, {"id": "b", "entryCost": 5}]}`)
	f.Fuzz(func(t *testing.T, source string) {
		doc, _ := schema.Parse("fuzz.json", []byte(source))
		if doc == nil {
			return
		}
		m, _ := maps.Loader{Read: func(string) ([]byte, error) { return nil, fs.ErrNotExist }}.Decode(doc)
		b, p := drawn(t, m, Options{})
		if len(b.plan.Crowded) == 0 {
			require.Empty(t, pieceFaults(b, p), "an overlap without a warning")
		}
		_, err := p.PNG(t.Context(), 64)
		require.NoError(t, err)
	})
}

func BenchmarkBoard(b *testing.B) {
	big := invented(500, 1)
	for _, tc := range []struct {
		name string
		m    *maps.Map
	}{{"germany", builtin("germany")}, {"500-cities", big}, {"500-unplaced", (&Request{Relayout: true}).retouched(big)}} {
		for _, kind := range []string{SVG, PNG} {
			b.Run(tc.name+"/"+kind, func(b *testing.B) {
				for b.Loop() {
					_, p := drawn(b, tc.m, Options{})
					require.NoError(b, (&Request{Type: kind}).image(b.Context(), p, &Result{}))
				}
			})
		}
	}
}
