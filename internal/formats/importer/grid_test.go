package importer

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func packedTiles(t *testing.T, tiles []uint32) string {
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	require.NoError(t, binary.Write(w, binary.LittleEndian, tiles))
	require.NoError(t, w.Close())
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

func TestEveryShapeOfGrid(t *testing.T) {
	const (
		size    = `"width": 4, "height": 3, "tilewidth": 16, "tileheight": 16`
		tileset = `"tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "type": "Plant"}, {"id": 1, "class": "house"}, {"id": 2, "image": "art/water.png"},
			{"id": 3, "properties": [{"name": "terrain", "value": "#"}]}, {"id": 4, "type": "hill"}]}]`
	)
	tiles := packedTiles(t, []uint32{4, 1, 3, 2 | 1<<31, 0, 4, 3, 0, 5, 0, 0, 2})
	for _, c := range []struct {
		name, text string
		opts       Options
	}{
		{"plain.txt", "#P~B\n.#~.\n^..B\n", Options{}},
		{"titled.txt", "The ford\n\n  #P~B  \n  .#~.\n  ^..B\nbudget: 7\n", Options{}},
		{"spaced.txt", "# P ~ B\n. # ~ .\n^ . . B\n", Options{}},
		{"legend.txt", "S = plant\nH = house\nw = river\n\n#SwH\n.#w.\n^..H\n", Options{}},
		{"flag.txt", "#SwH\n.#w.\n^..H\n", Options{Legend: map[string]string{"S": "P", "H": "building", "w": "river"}}},
		{"second.txt", "P.B\n\n#P~B\n.#~.\n^..B\n", Options{Only: "2"}},
		{"cells.csv", "#,P,~,B\n,#,~,\n^,,,B\n", Options{}},
		{"cells.tsv", "#\tP\t~\tB\n.\t#\t~\t.\n^\t.\t.\tB\n", Options{}},
		{"rows.json", `{"name": "Ford", "grid": ["#P~B", ".#~.", "^..B"], "budget": 7}`, Options{}},
		{"cells.json", `[["#", "P", "~", "B"], [".", "#", "~", "."], ["^", ".", ".", "B"]]`, Options{}},
		{"text.yaml", "grid: |\n  #P~B\n  .#~.\n  ^..B\n", Options{}},
		{"tiled.json", `{` + size + `, ` + tileset + `, "layers": [{"data": [4, 1, 3, 2, 0, 4, 3, 0, 5, 0, 0, 2]}]}`, Options{}},
		{"packed.tmj", `{` + size + `, ` + tileset + `, "layers": [{"compression": "zlib", "data": "` + tiles + `"}]}`, Options{}},
		{"legend.tmj", `{` + size + `, "layers": [{"data": [4, 1, 3, 2, 0, 4, 3, 0, 5, 0, 0, 2]}]}`,
			Options{Legend: map[string]string{"1": "P", "2": "B", "3": "~", "4": "#", "5": "^"}}},
		{"layers.tmj", `{` + size + `, "layers": [{"name": "Walls", "data": [9, 0, 0, 0, 0, 9, 0, 0, 0, 0, 0, 0]},
			{"name": "draft", "visible": false, "data": [1]}, {"layers": [{"name": "Buildings", "objects": [
			{"x": 50, "y": 3}, {"gid": 7, "x": 48, "y": 48, "width": 16, "height": 16}, {"name": "plant", "x": 16, "y": 0, "width": 16, "height": 16},
			{"type": "river", "x": 32, "y": 0, "width": 16, "height": 32}, {"class": "hill", "x": 1, "y": 40}]}]}]}`, Options{}},
		{"map.tmx", `<map width="4" height="3" tilewidth="8" tileheight="8"><tileset firstgid="1"><tile id="0" type="plant"/><tile id="1" type="building"/>
			<tile id="2" type="river"/><tile id="3" type="wall"/><tile id="4" type="hill"/></tileset>
			<layer name="all"><data encoding="csv">4,1,3,2,
			0,4,3,0,5,0,0,2</data></layer></map>`, Options{}},
	} {
		t.Run(c.name, func(t *testing.T) {
			root := parsed(t, importText(c.opts, c.name, c.text))
			grid, err := root.Get("grid").MarshalJSON()
			require.NoError(t, err)
			assert.Equal(t, `["#P~B",".#~.","^..B"]`, string(grid))
			assert.Equal(t, bytes.Contains([]byte(c.text), []byte("budget")), root.Get("budget") != nil)
			assert.Empty(t, root.Document().Check())
		})
	}
}

func TestTiledFaults(t *testing.T) {
	for layers, want := range map[string]string{
		`{"data": [7, 8]}`:                          "--legend 7=",
		`{"data": [1]}`:                             "one tile for each cell",
		`{"data": "AAAA", "compression": "zstd"}`:   "not supported",
		`{"objects": [{"name": "x"}]}`:              "no known cell",
		`{"objects": [{"name": "plant", "x": 99}]}`: "outside",
	} {
		result := importText(Options{}, "a.json", `{"width": 2, "height": 1, "tilewidth": 8, "layers": [`+layers+`]}`)
		require.Nil(t, result.Document, layers)
		assert.Contains(t, result.Diagnostics[0].Message+result.Diagnostics[0].Hint, want)
	}
}
