package layouts

import (
	"cmp"
	"slices"

	"github.com/paulmach/orb"

	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/levels"
)

// tileFlags are the bits of a tile's number that say how it is flipped or turned.
const tileFlags = 0xf0000000

// tiledMap is a map of the Tiled editor, saved as JSON or as TMX.
type tiledMap struct {
	*facts.Recorder
	root          *syntax.Value
	width, height int
	cells         []rune
	sets          []*syntax.Value
	// tiles holds what each tile number stands for, or 0 once it has been reported as unknown.
	tiles map[uint32]rune
}

// matchTiled takes a map by its tile size or its layers.
func matchTiled(r *facts.Recorder, p piece) reading {
	root := cmp.Or(p.root.Get("map"), p.root)
	if root.Get("tilewidth") == nil && (root.Get("width") == nil || root.Get("layers").All() == nil) {
		return nil
	}
	return func() { readTiled(r, root) }
}

func readTiled(r *facts.Recorder, root *syntax.Value) {
	t := tiledMap{Recorder: r, root: root, tiles: map[uint32]rune{}}
	t.width, _ = lex.WholeNumber(root.Get("width").Str())
	t.height, _ = lex.WholeNumber(root.Get("height").Str())
	switch orientation := cmp.Or(root.Get("orientation").Str(), "orthogonal"); {
	case orientation != "orthogonal" && orientation != "isometric" || lex.OneOf(root.Get("infinite").Str(), "true 1") ||
		t.width*t.height == 0:
		r.Errorf(root.Place, checkid.ImportLayout, "a level needs a Tiled map of square cells and a fixed size").
			Hint("in Tiled's Map Properties, choose Orthogonal and clear Infinite")
	case max(t.width, t.height) > levels.MaxSide:
		r.TooMany(root.Get("width").Place, "rows or columns in the grid", levels.MaxSide)
	default:
		t.read()
	}
}

// children returns a list's items in JSON, or the elements of a tag in TMX.
func children(v *syntax.Value, list, tag string) []*syntax.Value {
	if items := v.Get(list); items.Is(syntax.List) {
		return items.Items
	} else if items != nil {
		v = items
	}
	return v.Named(tag)
}

func property(v *syntax.Value, name string) *syntax.Value {
	for _, p := range children(v, "properties", "property") {
		if strings.EqualFold(p.Get("name").Str(), name) {
			return p.Get("value")
		}
	}
	return v.Get("properties").Get(name)
}

// meaning returns the cell that a tile or object stands for, by any of its names.
func meaning(v *syntax.Value) rune {
	names := []*syntax.Value{property(v, "cell"), property(v, "terrain"), property(v, "type"), v.Get("type"), v.Get("class"),
		v.Get("name")}
	for _, name := range names {
		cell := lex.CellFor(name.Str())
		if cell != 0 {
			return cell
		}
	}
	image := cmp.Or(v.Get("image").Get("source"), v.Get("image")).Str()
	return lex.CellFor(image[strings.LastIndexAny(image, `/\`)+1:]) // its folder may be called "city"
}

func (t *tiledMap) read() {
	t.cells = slices.Repeat([]rune{levels.Open}, t.width*t.height)
	t.sets = children(t.root, "tilesets", "tileset")
	for _, set := range t.sets {
		first, _ := lex.WholeNumber(set.Get("firstgid").Str())
		for _, tile := range children(set, "tiles", "tile") {
			if id, ok := lex.WholeNumber(tile.Get("id").Str()); ok && meaning(tile) != 0 {
				t.tiles[uint32(first+id)] = meaning(tile)
			}
		}
	}
	for symbol, word := range t.Legend {
		if n, ok := lex.WholeNumber(symbol); ok {
			t.tiles[uint32(n)] = lex.CellFor(word)
		}
	}
	layers := 0
	t.layers(t.root, orb.Point{}, &layers)
	g := facts.Grid{At: t.root.Place, Name: property(t.root, "name").Str()}
	if budget := property(t.root, "budget"); budget != nil {
		n, _ := t.WholeNumber(budget, "budget")
		g.Budget = &n
	}
	for row := range slices.Chunk(t.cells, t.width) {
		g.Rows = append(g.Rows, string(row))
	}
	t.Grids = append(t.Grids, g)
}

// layers lays each visible layer over those before it.
func (t *tiledMap) layers(parent *syntax.Value, outer orb.Point, count *int) {
	const mostLayers = 64
	layers := parent.Get("layers").All()
	if layers == nil {
		layers = slices.DeleteFunc(slices.Clone(parent.Items), func(m *syntax.Value) bool {
			return !lex.OneOf(m.Key.Str(), "layer objectgroup group")
		})
	}
	for _, layer := range layers {
		offset := orb.Point{outer[0] + figure(layer, "offsetx"), outer[1] + figure(layer, "offsety")}
		*count++
		switch {
		case *count > mostLayers:
			t.TooMany(layer.Place, "layers", mostLayers)
			return
		case isHidden(layer):
			t.Warnf(layer.Place, checkid.ImportSkipped, "skipped the hidden layer %s", lex.Quote(layer.Get("name").Str())).
				Hint("show it in Tiled to import it")
		case t.isIsometric() && offset != orb.Point{}:
			t.Errorf(layer.Place, checkid.ImportLayout, "a layer with an offset on an isometric map is not read").
				Hint("set its offset to 0")
		case layer.Get("data") != nil:
			t.tileLayer(layer, offset)
		default:
			for _, object := range children(layer, "objects", "object") {
				t.object(object, layer, offset)
			}
			t.layers(layer, offset, count)
		}
	}
}

func (t *tiledMap) tileLayer(layer *syntax.Value, offset orb.Point) {
	data := layer.Get("data")
	numbers, err := tileNumbers(data, cmp.Or(layer.Get("compression"), data.Get("compression")).Str(), len(t.cells))
	if err == nil && len(numbers) != len(t.cells) {
		err = errors.New("it does not have one tile for each cell of the map")
	}
	if err != nil {
		t.Errorf(data.Place, checkid.ImportSyntax, "the layer %s cannot be read: %v", lex.Quote(layer.Get("name").Str()), err).
			Hint("in Tiled's Map Properties, set the Tile Layer Format to CSV, and save again")
		return
	}
	// A layer of one tile may be named for it; with several, the name cannot tell them apart.
	used := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(numbers))), func(n uint32) bool { return n == 0 })
	byName := rune(0)
	if len(used) == 1 {
		byName = lex.CellFor(layer.Get("name").Str())
	}
	lost := false
	for i, n := range numbers {
		if n == 0 {
			continue
		}
		cell, seen := t.tiles[n]
		cell = cmp.Or(cell, byName)
		if cell != 0 {
			lost = !t.put(i, offset, cell) || lost
		} else if !seen && len(t.tiles) < syntax.MaxValues {
			t.tiles[n] = 0
			t.Errorf(data.Place, checkid.UnknownCell, "tile %d, first at row %d and column %d, stands for no known cell", n,
				i/t.width+1, i%t.width+1).
				Hint("embed the tileset and give the tile a class such as plant, building, ground, river, hill or blocked; or give --legend %d=river", n)
		}
	}
	if lost {
		t.BadRow(layer.Place, "the offset of the layer %s moves tiles off the map", lex.Quote(layer.Get("name").Str())).
			Hint("set its offset to 0")
	}
}

// put fills the cell that the middle of a layer's tile lies in, and reports whether that is on the map.
func (t *tiledMap) put(index int, offset orb.Point, cell rune) bool {
	size := t.cellSize()
	column, _, okX := span(float64(index%t.width)+offset[0]/size[0], 1, t.width)
	row, _, okY := span(float64(index/t.width)+offset[1]/size[1], 1, t.height)
	if okX && okY {
		t.cells[row*t.width+column] = cell
	}
	return okX && okY
}

// tileNumbers reads a layer's data as a list, elements, CSV or Base64, unpacking no more than fits the map.
func tileNumbers(data *syntax.Value, compression string, cells int) ([]uint32, error) {
	var numbers []uint32
	content := data.Content().Str()
	elements := data.Named("tile")
	if data.Kind == syntax.List || elements != nil || strings.Contains(content, ",") {
		texts := strings.SplitN(content, ",", cells+1)[:min(len(content), strings.Count(content, ",")+1, cells+1)]
		for _, item := range data.Only(syntax.List).Items {
			texts = append(texts, item.Text)
		}
		for _, tile := range elements {
			texts = append(texts, cmp.Or(tile.Get("gid").Str(), "0"))
		}
		for _, text := range texts {
			n, err := strconv.ParseUint(strings.TrimSpace(text), 10, 32)
			if err != nil {
				return nil, errors.New(lex.Quote(text) + " is not a tile's number")
			}
			numbers = append(numbers, uint32(n)&^tileFlags)
		}
		return numbers, nil
	}
	raw, err := unpackTiles(content, compression, 4*cells+4)
	for ; len(raw) >= 4; raw = raw[4:] {
		numbers = append(numbers, binary.LittleEndian.Uint32(raw)&^tileFlags)
	}
	return numbers, err
}

func unpackTiles(content, compression string, most int) ([]byte, error) {
	packed, err := base64.StdEncoding.DecodeString(content)
	if err != nil {
		return nil, err
	}
	var raw io.Reader = bytes.NewReader(packed)
	switch compression {
	case "":
	case "zlib":
		raw, err = zlib.NewReader(raw)
	case "gzip":
		raw, err = gzip.NewReader(raw)
	default:
		err = errors.New("the compression " + lex.Quote(compression) + " is not supported")
	}
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(raw, int64(most)))
}
