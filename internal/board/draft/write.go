package draft

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/schema"
)

// writer gathers the changes to a draft's file.
type writer struct {
	*board
	Result
	changes []schema.Change
	// added holds the new entries of each list.
	added map[string][]any
}

type regionEntry struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type connectionEntry struct {
	From string `json:"from"`
	To   string `json:"to"`
	Cost int    `json:"cost"`
	Kind string `json:"kind,omitempty"`
}

// cityEntry amends a city that the map inherits.
type cityEntry struct {
	ID     string   `json:"id"`
	Region string   `json:"region,omitempty"`
	X      *float64 `json:"x,omitempty"`
	Y      *float64 `json:"y,omitempty"`
}

func (w *writer) set(pointer string, value any) {
	w.changes = append(w.changes, schema.Change{Pointer: pointer, Value: value})
}

func (b *board) write() (*Result, error) {
	w := &writer{board: b, added: map[string][]any{}}
	w.writeLinks()
	w.writeCities(w.writeRegions())
	doc := b.m.Doc
	if !w.Changed() {
		return &Result{Document: doc.Bytes()}, nil
	}
	w.writeRules()
	doc, err := doc.SetAll(w.changes)
	if err == nil && strings.HasPrefix(doc.Root.Get("description").Str(), "A draft. It still needs ") {
		doc, err = doc.Remove("/description") // an import wrote it, and it no longer holds
	}
	for _, list := range []string{"regions", "cities", "connections"} {
		if err == nil && len(w.added[list]) > 0 {
			doc, err = extend(doc, list, w.added[list])
		}
	}
	if err != nil {
		return nil, err
	}
	w.Document = doc.Format()
	return &w.Result, nil
}

// writeRegions names each new region after its first city, and returns the ids of all.
func (w *writer) writeRegions() (ids []string) {
	for _, r := range w.m.Regions {
		ids = append(ids, r.ID)
	}
	ids = append(ids, make([]string, w.regions-len(ids))...)
	for city, region := range w.region {
		if ids[region] != "" {
			continue
		}
		c := w.m.Cities[city]
		id := fmt.Sprintf("%.80s-area", c.ID)
		for n := 2; slices.Contains(ids, id); n++ {
			id = fmt.Sprintf("%.80s-area-%d", c.ID, n)
		}
		ids[region] = id
		w.added["regions"] = append(w.added["regions"], regionEntry{id, fmt.Sprintf("%.190s area", c.Name)})
		w.Regions++
	}
	return ids
}

// writeCities also records the positions that new connections were drawn from.
func (w *writer) writeCities(regions []string) {
	rounded := func(f float64) *float64 {
		unit := math.Pow10(max(2-int(math.Floor(math.Log10(w.spacing))), 0))
		return new(math.Round(f*unit) / unit)
	}
	for i, c := range w.m.Cities {
		entry := cityEntry{ID: c.ID}
		if c.Region < 0 {
			entry.Region = regions[w.region[i]]
			w.Assigned++
		}
		if !c.Placed && w.Connections > 0 {
			entry.X, entry.Y = rounded(w.at[i].X), rounded(w.at[i].Y)
			w.Placed++
		}
		w.amend(c.Node, entry)
	}
}

func (w *writer) amend(city *schema.Node, entry cityEntry) {
	if city.Document() != w.m.Doc {
		if entry != (cityEntry{ID: entry.ID}) {
			w.added["cities"] = append(w.added["cities"], entry)
		}
		return
	}
	own := strings.TrimSuffix(city.Get("id").Pointer(), "id")
	if entry.Region != "" {
		w.set(own+"region", entry.Region)
	}
	if entry.X != nil {
		w.set(own+"x", entry.X)
		w.set(own+"y", entry.Y)
	}
}

func (w *writer) writeLinks() {
	const muchWater = 0.3
	for i, c := range w.m.Connections {
		if c.Node.Get("cost") == nil {
			w.set(strings.TrimSuffix(c.Node.Get("from").Pointer(), "from")+"cost", w.links[i].cost)
			w.Priced++
		}
	}
	made := slices.Clone(w.links[len(w.m.Connections):])
	slices.SortFunc(made, func(x, y link) int { return slices.Compare([]int{x.from, x.to}, []int{y.from, y.to}) })
	for _, l := range made {
		entry := connectionEntry{From: w.m.Cities[l.from].ID, To: w.m.Cities[l.to].ID, Cost: l.cost}
		water, _ := w.ground(l)
		if water > muchWater {
			entry.Kind = "sea"
		}
		w.added["connections"] = append(w.added["connections"], entry)
		w.Connections++
	}
}

// writeRules limits a board with too few regions to the players that it has a zone for, and
// shortens the game on one with too few cities. A map with rules of its own is left to its author.
func (w *writer) writeRules() {
	const regionsForAll, usualEnd, earlyStep2 = 5, 17, 6
	root := w.m.Doc.Root
	own := slices.ContainsFunc([]string{"rules", "extends", "expansions"}, func(key string) bool { return root.Get(key) != nil })
	if own || w.Regions == 0 || w.regions >= regionsForAll || w.regions < FewestRegions {
		return
	}
	w.Players = w.regions
	rules := map[string]any{"players": map[string]int{"max": w.Players}}
	share := float64(len(w.at)) / (FewestRegions * RegionSize)
	if share < 1 {
		end := max(int(usualEnd*share), 2)
		rules["limits"] = map[string]int{"end": end, "step2": max(int(earlyStep2*share), 1)}
	}
	w.set("/rules", rules)
}

// extend appends entries to a list in one edit, as each edit parses the whole file again.
func extend(doc *schema.Document, list string, entries []any) (*schema.Document, error) {
	mark := "new entries"
	for strings.Contains(doc.Text(), mark) {
		mark += "."
	}
	pointer, value := "/"+list+"/-", any(mark)
	if doc.Root.Get(list) == nil {
		pointer, value = "/"+list, []string{mark}
	}
	doc, err := doc.Set(pointer, value)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(entries); err != nil {
		return nil, err
	}
	items := strings.TrimSuffix(strings.TrimPrefix(text.String(), "["), "]\n")
	doc, diags := schema.Parse(doc.Name, []byte(strings.Replace(doc.Text(), `"`+mark+`"`, items, 1)))
	return doc, schema.Refuse(diags)
}
