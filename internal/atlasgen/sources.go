package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/protoscan"

	"github.com/gridwright/gridwright/internal/board/atlas"
)

// shape is one geometry of a TopoJSON file.
type shape struct {
	id, name string
	polygons orb.MultiPolygon
}

type topology struct {
	Transform struct{ Scale, Translate orb.Point }
	Arcs      [][]orb.Point
	Objects   map[string]struct {
		Geometries []struct {
			Type, ID   string
			Properties struct{ Name string }
			Arcs       json.RawMessage
		}
	}
}

// readShapes returns the polygons of one object in a quantised TopoJSON file.
func readShapes(path, object string) ([]shape, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var t topology
	if err := json.Unmarshal(data, &t); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	scale, shift := t.Transform.Scale, t.Transform.Translate
	for _, arc := range t.Arcs {
		var x, y float64
		for i, step := range arc {
			x, y = x+step[0], y+step[1]
			arc[i] = orb.Point{x*scale[0] + shift[0], y*scale[1] + shift[1]}
		}
	}
	var shapes []shape
	for _, g := range t.Objects[object].Geometries {
		polygons := make([][][]int, 1)
		switch g.Type {
		case "Polygon":
			err = json.Unmarshal(g.Arcs, &polygons[0])
		case "MultiPolygon":
			err = json.Unmarshal(g.Arcs, &polygons)
		default:
			continue
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		s := shape{id: g.ID, name: g.Properties.Name}
		for _, rings := range polygons {
			s.polygons = append(s.polygons, t.polygon(rings))
		}
		s.polygons = stitch(s.polygons)
		shapes = append(shapes, s)
	}
	return shapes, nil
}

// polygon joins arcs into rings whose longitudes do not jump at the date line.
func (t *topology) polygon(rings [][]int) orb.Polygon {
	var polygon orb.Polygon
	for _, arcs := range rings {
		var ring orb.Ring
		for _, i := range arcs {
			arc := slices.Clone(t.Arcs[max(i, ^i)])
			if i < 0 {
				slices.Reverse(arc)
			}
			ring = append(ring, arc...)
		}
		ring = slices.Compact(ring)
		for i := 1; i < len(ring); i++ {
			ring[i][0] = ring[i-1][0] + math.Remainder(ring[i][0]-ring[i-1][0], 360)
		}
		turns := math.Round(ring.Bound().Center()[0] / 360)
		for i := range ring {
			ring[i][0] -= 360 * turns
		}
		polygon = append(polygon, ring)
	}
	return polygon
}

// readTowns reads a stream of protocol buffers, each with its length. It leaves out
// districts of cities, and places that no longer exist.
func readTowns(path string) ([]atlas.Town, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var towns []atlas.Town
	var r townReader
	for stream := protoscan.New(data); stream.Index < len(data); {
		record, err := stream.MessageData()
		if err == nil {
			err = r.read(protoscan.New(record))
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if !slices.Contains([]string{"PPLX", "PPLH", "PPLQ", "PPLW", "PPLCH"}, r.feature) {
			at := orb.Point{float64(r.east) / 1e5, float64(r.north) / 1e5}
			name := strings.TrimPrefix(r.name, "City of ")
			towns = append(towns, atlas.Town{Name: name, Country: r.country, At: at, People: int(r.people), Capital: r.feature == "PPLC"})
		}
	}
	return towns, nil
}

// townReader holds the last record. Each position is stored as a step from the one before.
type townReader struct {
	name, country, feature string
	people                 uint64
	east, north            int64
}

func (r *townReader) read(m *protoscan.Message) (err error) {
	*r = townReader{east: r.east, north: r.north}
	for err == nil && m.Next() {
		var step int64
		switch m.FieldNumber() {
		case 2:
			r.name, err = m.String()
		case 3:
			r.country, err = m.String()
		case 7:
			r.feature, err = m.String()
		case 9:
			r.people, err = m.Uint64()
		case 10:
			step, err = m.Sint64()
			r.east += step
		case 11:
			step, err = m.Sint64()
			r.north += step
		default:
			m.Skip()
		}
	}
	if err != nil {
		return err
	}
	return m.Err()
}
