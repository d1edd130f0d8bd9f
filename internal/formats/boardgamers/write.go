package boardgamers

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// palette names that engine's regions, since its viewer paints a region in the colour of its name.
var palette = strings.Fields("brown red yellow green cyan purple blue orange pink gray olive teal")

// Write returns a map as a module of that engine. It carries the board, the cities'
// house spaces and a market of the four usual fuels; reading the result back shows what is lost.
func Write(v *maps.Variant) (string, error) {
	m := v.Map
	if len(m.Regions) > len(palette) {
		return "", fmt.Errorf("that engine names regions by colour, and this writes at most %d", len(palette))
	}
	if slices.ContainsFunc(m.Cities, func(c maps.City) bool { return c.Region < 0 }) {
		return "", errors.New("that engine needs every city in a region")
	}
	var byPlayers []*maps.Rules
	counts := v.PlayerCounts()
	for players := fewestPlayers; players <= mostPlayers; players++ {
		rules, diags := v.Rules(min(max(players, counts[0]), counts[len(counts)-1]))
		if err := schema.Refuse(diags); err != nil {
			return "", err
		}
		byPlayers = append(byPlayers, rules)
	}
	w := &writer{Map: m, names: cityNames(m)}
	w.WriteString("import { GameMap } from './../maps';\n\nexport const map: GameMap = {\n")
	w.field("name", m.Name)
	w.cities()
	w.WriteString("    connections: [\n")
	for _, c := range m.Connections {
		fmt.Fprintf(w, "        { nodes: [%s, %s], cost: %d },\n", literal(w.names[c.From]), literal(w.names[c.To]), c.Cost)
	}
	w.WriteString("    ],\n")
	w.market(byPlayers)
	return w.String() + "};\n", nil
}

type writer struct {
	strings.Builder
	*maps.Map
	names []string
}

// literal writes JSON, which TypeScript reads alike.
func literal(v any) string {
	data, _ := json.Marshal(v) // text and whole numbers always encode
	_, isText := v.(string)
	if isText {
		return string(data)
	}
	return strings.ReplaceAll(string(data), ",", ", ")
}

func (w *writer) field(key string, v any) { fmt.Fprintf(w, "    %s: %s,\n", key, literal(v)) }

// cityNames adds the id to a name that two cities share, since that engine knows cities by name.
func cityNames(m *maps.Map) []string {
	uses := map[string]int{}
	for _, c := range m.Cities {
		uses[c.Name]++
	}
	names := make([]string, len(m.Cities))
	for i, c := range m.Cities {
		names[i] = c.Name
		if uses[c.Name] > 1 {
			names[i] += " (" + c.ID + ")"
		}
	}
	return names
}

// regionColours keeps the id of a region that is a colour, and gives the others those that are left.
func regionColours(m *maps.Map) []string {
	free := slices.DeleteFunc(slices.Clone(palette), func(colour string) bool {
		return slices.ContainsFunc(m.Regions, func(r maps.Region) bool { return r.ID == colour })
	})
	colours := make([]string, len(m.Regions))
	for i, r := range m.Regions {
		colours[i] = r.ID
		if !slices.Contains(palette, r.ID) {
			colours[i], free = free[0], free[1:]
		}
	}
	return colours
}

// places fits the cities into the part of that engine's screen that its markets leave free.
func (w *writer) places() (places [][2]int, portrait bool) {
	const left, top = 60, 120
	points := layout.Positions(w.Map)
	least, most := points[0], points[0]
	for _, p := range points {
		least.X, least.Y = min(least.X, p.X), min(least.Y, p.Y)
		most.X, most.Y = max(most.X, p.X), max(most.Y, p.Y)
	}
	width, height := max(most.X-least.X, 1e-9), max(most.Y-least.Y, 1e-9)
	scale := min(980/width, 450/height)
	portrait = height > 0.6*width
	if portrait {
		scale = min(980/width, 760/height)
	}
	for _, p := range points {
		places = append(places, [2]int{left + int(math.Round((p.X-least.X)*scale)), top + int(math.Round((p.Y-least.Y)*scale))})
	}
	return places, portrait
}

func (w *writer) cities() {
	colours := regionColours(w.Map)
	places, portrait := w.places()
	if portrait {
		w.field("layout", "Portrait")
	}
	// There a city's own cost replaces the connection's, so it is right only on a board of free connections.
	freeLinks := !slices.ContainsFunc(w.Connections, func(c maps.Connection) bool { return c.Cost != 0 })
	w.WriteString("    cities: [\n")
	for i, c := range w.Cities {
		fmt.Fprintf(w, "        { name: %s, region: %s, x: %d, y: %d", literal(w.names[i]), literal(colours[c.Region]), places[i][0], places[i][1])
		if c.HouseCosts != nil {
			fmt.Fprintf(w, ", slotCosts: %s", literal(c.HouseCosts))
		}
		if c.HousesByStep != nil {
			fmt.Fprintf(w, ", stepSlots: %s", literal(c.HousesByStep))
		}
		if freeLinks && c.EntryCost != 0 {
			fmt.Fprintf(w, ", connectionCost: %d", c.EntryCost)
		}
		w.WriteString(" },\n")
	}
	w.WriteString("    ],\n")
}

// track returns a fuel's place on the first market that has it, or nil.
func track(r *maps.Rules, fuel string) *maps.Track {
	for _, market := range r.Markets {
		for i, t := range market.Tracks {
			if r.Fuels[t.Fuel].ID == fuel && t.ForSale.V {
				return &market.Tracks[i]
			}
		}
	}
	return nil
}

// market writes the tracks as they are in Step 1 with four players, and the refills for every count.
func (w *writer) market(byPlayers []*maps.Rules) {
	usual := byPlayers[4-fewestPlayers]
	refills := make([][mostPlayers - fewestPlayers + 1][3]int, len(fuels))
	starts, supply := make([]int, len(fuels)), make([]int, len(fuels))
	var caps [][3]int
	for i, fuel := range fuels {
		t := track(usual, fuel)
		if t == nil {
			continue
		}
		starts[i], supply[i] = t.StartTokens(), usual.Fuels[t.Fuel].Tokens.V
		caps = append(caps, t.MaxPrice.Steps)
		var prices []int
		for _, space := range t.Spaces.Steps[0] {
			prices = append(prices, slices.Repeat([]int{space.Price}, space.Tokens)...)
		}
		if !slices.Equal(prices, usualPrices(fuel)) {
			w.field(fuel+"Prices", prices)
		}
		for p, rules := range byPlayers {
			own := track(rules, fuel)
			for step := 0; own != nil && step < 3; step++ {
				refills[i][p][step] = max(own.Refill.Steps[step], 0)
			}
		}
	}
	w.WriteString("    resupply: [\n")
	for i, table := range refills {
		fmt.Fprintf(w, "        %s, // %s\n", literal(table), fuels[i])
	}
	w.WriteString("    ],\n")
	w.field("startingResources", starts)
	w.field("startingSupply", supply)
	w.priceCaps(slices.Compact(caps))
}

// priceCaps writes a limit on prices if all tracks share it. It is always written, since
// that engine otherwise sells nothing above 16.
func (w *writer) priceCaps(caps [][3]int) {
	const none = 10000
	limits := [3]int{none, none, none}
	for step := 0; len(caps) == 1 && step < len(limits); step++ {
		if caps[0][step] != maps.None {
			limits[step] = caps[0][step]
		}
	}
	w.field("maxPriceAvailable", limits)
}
