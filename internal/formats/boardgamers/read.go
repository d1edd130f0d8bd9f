// Package boardgamers reads and writes the map files of boardgamers/powergrid, the
// engine behind online play. Each is a TypeScript module with a constant of type GameMap.
package boardgamers

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/schema"
)

var declaration = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\bconst\s+\w+\s*:\s*GameMap\s*=`) })

// Recognises reports whether a text declares one of that engine's maps.
func Recognises(text string) bool {
	return strings.Contains(text, "GameMap") && declaration().MatchString(text)
}

// Map is the body of a Gridwright map.
type Map struct {
	// Name is for the caller's header.
	Name        string       `json:"-"`
	Description string       `json:"description,omitempty"`
	Regions     []region     `json:"regions"`
	Cities      []city       `json:"cities"`
	Connections []connection `json:"connections"`
	Rules       object       `json:"rules,omitempty"`
}

type object = map[string]any

type region struct {
	ID string `json:"id"`
}

type city struct {
	ID           string  `json:"id"`
	Name         string  `json:"name"`
	Region       string  `json:"region"`
	X            float64 `json:"x"`
	Y            float64 `json:"y"`
	HouseCosts   []int   `json:"houseCosts,omitempty"`
	HousesByStep []int   `json:"housesByStep,omitempty"`
	EntryCost    *int    `json:"entryCost,omitempty"`
}

type connection struct {
	From string `json:"from"`
	To   string `json:"to"`
	Cost int    `json:"cost"`
}

type reader struct {
	*source
	Map
	slug    func(string) string
	byName  map[string]int
	taken   map[string]bool
	islands map[string]bool
}

// Read converts one file. If it holds several maps, only names the constant to take; the
// default is the last, which is the Recharged one. slug makes ids of names. The map is nil after an error.
func Read(name, text, only string, slug func(string) string) (*Map, []schema.Diagnostic) {
	s := &source{name: name, text: text}
	board := s.board(only)
	if board == nil {
		return nil, s.diags
	}
	r := reader{source: s, slug: slug, byName: map[string]int{}, taken: map[string]bool{}, islands: map[string]bool{}}
	r.Name, r.Rules = s.need(board, "name", isText).text, object{}
	for _, c := range s.need(board, "cities", isList).items {
		r.city(c)
	}
	r.connections(s.need(board, "connections", isList).items)
	r.fuel(board)
	r.building(board)
	r.leftOut(board, mapKeys)
	if schema.HasErrors(s.diags) {
		return nil, schema.Sort(s.diags)
	}
	return &r.Map, schema.Sort(s.diags)
}

func (s *source) board(only string) *value {
	const mostTokens = 4 * schema.MaxValues
	p := script{tokens: s.lex(mostTokens), constants: map[string]*value{}, budget: schema.MaxValues}
	p.run()
	name := only
	if only == "" && len(p.boards) > 0 {
		name = p.boards[len(p.boards)-1]
	}
	switch {
	case len(p.tokens) > mostTokens || p.budget <= 0:
		s.say(schema.Error, checkid.Limit, token{}, fmt.Sprintf("the file holds more than %d values", schema.MaxValues), "keep one map in each file")
	case len(p.boards) == 0:
		s.say(schema.Error, checkid.ImportLayout, token{}, "found no constant of type GameMap", "look for a bracket or a comment above it that is not closed")
	case !slices.Contains(p.boards, name):
		s.say(schema.Error, checkid.ImportLayout, token{}, fmt.Sprintf("the file has no map %q", only), "choose "+english.Join(p.boards, "or"))
	case s.expect(p.constants[name], isObject, name):
		if only == "" && len(p.boards) > 1 {
			s.say(schema.Note, checkid.ImportGuess, p.constants[name].at, "the file has several maps, of which "+name+" was taken",
				"--only takes "+english.Join(p.boards, "or"))
		}
		return p.constants[name]
	}
	return nil
}

// id makes an id that no other city has.
func (r *reader) id(name string) string {
	stem := cmp.Or(r.slug(name), "city")
	id := stem
	for n := 2; r.taken[id]; n++ {
		id = fmt.Sprint(stem, "-", n)
	}
	r.taken[id] = true
	return id
}

func (r *reader) coordinate(v *value, key string) float64 {
	const farthest = 1e6
	n := r.need(v, key, isNumber)
	if !(math.Abs(n.number) <= farthest) {
		r.say(schema.Error, checkid.ImportValue, n.at, key+" lies more than a million from the origin", "correct it in this file")
		return 0
	}
	return n.number
}

func (r *reader) city(v *value) {
	if !r.expect(v, isObject, "a city") {
		return
	}
	name := r.need(v, "name", isText)
	_, repeated := r.byName[name.text]
	if repeated && name.text != "" {
		r.say(schema.Error, checkid.ImportConflict, name.at, fmt.Sprintf("the city %q is listed twice", name.text), "delete or rename one")
	}
	if repeated {
		return
	}
	c := city{
		ID: r.id(name.text), Name: name.text, Region: cmp.Or(r.slug(r.need(v, "region", isText).text), "region"),
		X: r.coordinate(v, "x"), Y: r.coordinate(v, "y"),
		HouseCosts: r.wholes(v.get("slotCosts"), "slotCosts", 0), HousesByStep: r.wholes(v.get("stepSlots"), "stepSlots", 3),
	}
	if v.get("connectionCost") != nil {
		c.EntryCost = new(r.whole(v.get("connectionCost"), "connectionCost"))
	}
	isSet := func(key string) bool { return r.expect(v.get(key), isFlag, key) && v.get(key).text == "true" }
	switch {
	case isSet("singleOccupancy"):
		c.HouseCosts, c.HousesByStep = []int{0}, []int{1, 1, 1}
	case isSet("transregional") && c.HouseCosts == nil:
		c.HouseCosts, c.HousesByStep = []int{15, 20}, []int{0, 1, 2}
	}
	if r.expect(v.get("island"), isText, "island") {
		r.islands[v.get("island").text] = true
	}
	r.leftOut(v, cityKeys)
	r.byName[name.text] = len(r.Cities)
	r.Cities = append(r.Cities, c)
	if !slices.Contains(r.Regions, region{c.Region}) {
		r.Regions = append(r.Regions, region{c.Region})
	}
}

// named returns the city that a value names, or nil.
func (r *reader) named(v *value) *city {
	if !r.expect(v, isText, "the name of a city") {
		return nil
	}
	i, known := r.byName[v.text]
	if !known {
		r.say(schema.Error, checkid.ImportUnlisted, v.at, fmt.Sprintf("there is no city %q", v.text), "add it to cities, or correct the name")
		return nil
	}
	return &r.Cities[i]
}

func (r *reader) connections(list []*value) {
	r.Connections = []connection{}
	seen := map[connection]bool{}
	for _, v := range list {
		if !r.expect(v, isObject, "a connection") {
			continue
		}
		ends := r.list(r.need(v, "nodes", isList), "nodes", 2)
		if ends == nil {
			continue
		}
		from, to := r.named(ends[0]), r.named(ends[1])
		if from == nil || to == nil {
			continue
		}
		c := connection{from.ID, to.ID, r.whole(r.need(v, "cost", isNumber), "cost")}
		// In that engine a city's own cost replaces the connection's. Here the two add up.
		if from.EntryCost != nil && to.EntryCost != nil {
			c.Cost = 0
		} else if (from.EntryCost != nil || to.EntryCost != nil) && c.Cost != 0 {
			r.say(schema.Warning, checkid.ImportValue, v.at, "only one end has a connectionCost, which will be added to this cost, not replace it",
				"check the price of this route")
		}
		if seen[c] {
			r.say(schema.Note, checkid.ImportRepeat, v.at, "this connection is listed twice, and was taken once", "delete one")
			continue
		}
		seen[c], seen[connection{c.To, c.From, c.Cost}] = true, true
		r.Connections = append(r.Connections, c)
	}
}

var (
	cityKeys = strings.Fields("name region x y slotCosts stepSlots connectionCost singleOccupancy transregional island")
	// mapKeys are the keys that are read, and then those that only place things in that engine's viewer.
	mapKeys = strings.Fields(`name cities connections startingCities crossIslandSurcharge
		resupply startingResources startingSupply maxPriceAvailable coalPrices oilPrices garbagePrices uraniumPrices
		resupplyNorth startingResourcesNorth coalPricesNorth oilPricesNorth garbagePricesNorth
		polygons layout adjustRatio viewBox mapRotation actualMarketWidth devBackdrop`)
)

// leftOut warns of each key that says something about play and has not been read.
func (r *reader) leftOut(v *value, known []string) {
	for i, key := range v.keys {
		switch {
		case slices.Contains(known, key.text) || strings.HasSuffix(key.text, "Position"):
		case key.text == "mapSpecificRules" && v.items[i].is(isText):
			r.Description = v.items[i].text
			r.say(schema.Warning, checkid.ImportSkipped, key, "these rules are in words, so they became the description and are not played",
				`write them under "rules"; that engine has them as code outside this file`)
		default:
			r.say(schema.Warning, checkid.ImportSkipped, key, key.text+" was not imported", `if it changes play, write that under "rules"`)
		}
	}
}
