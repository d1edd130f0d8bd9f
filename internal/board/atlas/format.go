package atlas

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/json"
	"io"
	"math"

	"github.com/paulmach/orb"
)

// The archive holds an index of the countries, the lakes, and the land and the towns
// of each country. Every entry is JSON and is packed alone, so that a place costs only
// its own reading.
const (
	indexEntry = "index"
	lakesEntry = "lakes"
	landEntry  = "land/"
	townsEntry = "towns/"
)

// perDegree is how finely positions are stored: to about 100 m.
const perDegree = 1000

// steps is a line of points, each as its whole-number distance from the one before.
type steps []int

func stepsOf(points []orb.Point) steps {
	var s steps
	var last [2]int
	for _, p := range points {
		at := [2]int{int(math.Round(p[0] * perDegree)), int(math.Round(p[1] * perDegree))}
		s, last = append(s, at[0]-last[0], at[1]-last[1]), at
	}
	return s
}

func (s steps) points() []orb.Point {
	points := make([]orb.Point, len(s)/2)
	x, y := 0, 0
	for i := range points {
		x, y = x+s[2*i], y+s[2*i+1]
		points[i] = orb.Point{float64(x) / perDegree, float64(y) / perDegree}
	}
	return points
}

// storedLand is polygons, each a list of rings.
type storedLand [][]steps

func storeLand(land orb.MultiPolygon) storedLand {
	stored := make(storedLand, len(land))
	for i, polygon := range land {
		for _, ring := range polygon {
			stored[i] = append(stored[i], stepsOf(ring))
		}
	}
	return stored
}

// storedTowns is a table by columns, which packs better than one by rows.
type storedTowns struct {
	Names  []string
	People []int
	At     steps
	// Capital is an index, or -1.
	Capital int
}

func storeTowns(towns []Town) storedTowns {
	stored := storedTowns{Capital: -1}
	var at []orb.Point
	for i, t := range towns {
		stored.Names, stored.People, at = append(stored.Names, t.Name), append(stored.People, t.People), append(at, t.At)
		if t.Capital && stored.Capital < 0 {
			stored.Capital = i
		}
	}
	stored.At = stepsOf(at)
	return stored
}

// Sheet is all that the atlas stores about a country.
type Sheet struct {
	Country
	Land  orb.MultiPolygon
	Towns []Town
}

// Pack returns the archive that this package embeds. It is for the generator.
func Pack(sheets []Sheet, lakes orb.MultiPolygon) ([]byte, error) {
	type entry struct {
		name  string
		value any
	}
	var index []Country
	var entries []entry
	for _, s := range sheets {
		s.Bound = s.Land.Bound()
		index = append(index, s.Country)
		entries = append(entries, entry{landEntry + s.Code, storeLand(s.Land)}, entry{townsEntry + s.Code, storeTowns(s.Towns)})
	}
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	w.RegisterCompressor(zip.Deflate, func(to io.Writer) (io.WriteCloser, error) {
		return flate.NewWriter(to, flate.BestCompression)
	})
	for _, e := range append(entries, entry{indexEntry, index}, entry{lakesEntry, storeLand(lakes)}) {
		file, err := w.Create(e.name)
		if err != nil {
			return nil, err
		}
		if err := json.NewEncoder(file).Encode(e.value); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return out.Bytes(), err
}
