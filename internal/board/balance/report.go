package balance

import (
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Report is all that is measured on one map. Shares run from 0 to 1, and intervals are at 95%.
type Report struct {
	Setting
	Outcome
	// JudgedAgainst is how many published maps the verdict rests on.
	JudgedAgainst int      `json:"judged_against"`
	Figures       []Figure `json:"figures"`
	// Seats are places in the order of round 1.
	Seats   []Seat   `json:"seats"`
	Regions []Region `json:"regions"`
	Cities  []City   `json:"cities"`
	// Rounds has an entry for each round up to the longest game's last.
	Rounds []Round `json:"rounds"`
	Fuels  []Fuel  `json:"fuels"`
	// Plants holds those that came into the market.
	Plants []Plant `json:"plants"`
	// Zones runs from cheap to dear. MoreZones is set if there are too many to list.
	Zones     []Zone `json:"zones"`
	MoreZones bool   `json:"more_zones"`
	// Links holds the busiest connections, and Gates the cities that cut off most others.
	Links []Link `json:"busiest_links"`
	Gates []Gate `json:"gates"`
	// Published is nil if the published maps were left out.
	Published *Published `json:"published"`
	Caveats   []string   `json:"caveats"`
	// Diagnostics holds an error if games failed.
	Diagnostics []schema.Diagnostic `json:"diagnostics"`

	Board *maps.Map `json:"-"`
	// Building has the house spaces to draw on the board.
	Building maps.Building `json:"-"`
}

// Setting says what was played.
type Setting struct {
	Map     string   `json:"map"`
	Name    string   `json:"name"`
	With    []string `json:"with"`
	Players int      `json:"players"`
	// Zone is empty if each game was dealt one.
	Zone []string `json:"zone"`
	Bots []string `json:"bots"`
	Seed uint64   `json:"seed,string"`
	// Games were played, and only the Finished count in any figure.
	Games    int `json:"games"`
	Finished int `json:"finished"`
}

// Published says what the ranges were measured on.
type Published struct {
	Maps []string `json:"maps"`
	// Games were played on each.
	Games int `json:"games"`
	// RegionEdge spans all their regions' win rates less the expected rates.
	RegionEdge *Range `json:"region_edge"`
}

// Range is the span of a figure over the published maps that have it.
type Range struct {
	Least    float64 `json:"least"`
	Median   float64 `json:"median"`
	Most     float64 `json:"most"`
	LeastMap string  `json:"least_map"`
	MostMap  string  `json:"most_map"`

	// Values has the figure of each map.
	Values []float64 `json:"-"`
}

// Finding is something that an author should know, in a sentence.
type Finding struct {
	Kind string `json:"kind"`
	// Severity is [Warning] or [Note].
	Severity string `json:"severity"`
	// Region is set for a regional finding alone, and Subjects holds the ids of any other.
	Region   string   `json:"region,omitempty"`
	Subjects []string `json:"subjects,omitempty"`
	// Source is "games" or "graph".
	Source  string `json:"source"`
	Message string `json:"message"`
	Hint    string `json:"hint"`
	// Players lists the counts at which it was found, and DependsOn says why a note is no warning.
	Players   []int  `json:"players"`
	DependsOn string `json:"depends_on,omitempty"`
	// Gauge is set for what the verdict's own trial found.
	Gauge string `json:"gauge,omitempty"`

	gravity float64
}

// Estimate is a value and its interval, which is the value itself where that is exact or has no known error.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// Figure is one number about the whole map.
type Figure struct {
	ID    string `json:"id"`
	Group string `json:"group"`
	Label string `json:"label"`
	Unit  Unit   `json:"unit"`
	Estimate
	Published *Range `json:"published"`
	// Outside is "above" or "below" for a figure that is clear of the published range by more than noise.
	Outside string `json:"outside,omitempty"`
}

// Rate is how often the players who started somewhere won.
type Rate struct {
	Starts int `json:"starts"`
	Wins   int `json:"wins"`
	// Estimate has Wilson's interval.
	Estimate
	// Expected is the rate if the start made no difference.
	Expected float64 `json:"expected"`
	// P is the chance of a gap this wide from luck alone, before allowing for the number of tests.
	P float64 `json:"p"`
	// Flagged is set if the gap is both more than noise and large enough to matter.
	Flagged bool `json:"flagged"`

	variance float64
}

// Seat is a place in the order of round 1, counted from 1.
type Seat struct {
	Seat      int    `json:"seat"`
	Win       Rate   `json:"win"`
	Published *Range `json:"published"`
}

// Network is the cheapest way to join some cities.
type Network struct {
	Cities int   `json:"cities"`
	Cost   int64 `json:"cost"`
	// Parts is more than 1 where no route joins them all, and Cost is then the sum.
	Parts int `json:"parts"`
	// PerCity is the cost of each city joined, after the first of each part.
	PerCity float64 `json:"per_city"`
	Proven  bool    `json:"proven"`
}

// Region is an area of the board.
type Region struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Dealt is the games that had some of it in play.
	Dealt int  `json:"dealt"`
	Win   Rate `json:"win"`
	// Worth is the share of its rivals that a player who is sent to start there finishes ahead of, by bot.
	Worth map[string]Estimate `json:"start_worth"`
	// StartShare is its share of first houses in those games, and FairShare its share of the cities open to them.
	StartShare float64 `json:"start_share"`
	FairShare  float64 `json:"fair_share"`
	// Empty is the share of its cities in play that end a game without a player's house.
	Empty   float64 `json:"empty"`
	Network Network `json:"network"`
	// House is the mean price of a first house.
	House float64 `json:"house"`

	// Crowded is set if it draws far more first houses than its size explains.
	Crowded bool `json:"-"`
}

// City is a place on the board.
type City struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Region string `json:"region"`
	Dealt  int    `json:"dealt"`
	Win    Rate   `json:"win"`
	// Empty is the share of the games with it in play in which no player built there.
	Empty Estimate `json:"empty"`
}

// Round counts the games that reached each milestone in one round.
type Round struct {
	Round int `json:"round"`
	Step2 int `json:"step2"`
	Step3 int `json:"step3"`
	End   int `json:"end"`
}

// Fuel is one fuel's market, round by round.
type Fuel struct {
	ID     string      `json:"id"`
	Name   string      `json:"name"`
	Rounds []FuelRound `json:"rounds"`
}

// FuelRound is a fuel in the games that got as far as a round.
type FuelRound struct {
	Round int `json:"round"`
	Games int `json:"games"`
	// Price is the mean of the cheapest token as buying opens, and nil if none was ever on sale.
	Price *float64 `json:"price"`
	// SoldOut is the share of the games in which none was left when buying closed.
	SoldOut   float64 `json:"sold_out"`
	Published *Range  `json:"published_price"`
}

// Plant is a card, with the games in which it could be bought and those in which it was.
type Plant struct {
	Name    string   `json:"name"`
	Fuels   []string `json:"fuels"`
	Input   int      `json:"input"`
	Output  int      `json:"output"`
	Offered int      `json:"offered"`
	Bought  int      `json:"bought"`
	// Share is Bought out of Offered, and Published is the same for the same card.
	Share     Estimate `json:"share"`
	Published *Range   `json:"published"`
}

// Zone is a choice of regions that the rules allow.
type Zone struct {
	Regions []string `json:"regions"`
	Network Network  `json:"network"`
	// Games were finished in it, and Rounds is their mean length.
	Games  int     `json:"games"`
	Rounds float64 `json:"rounds"`

	Name string `json:"-"`
}

// Link is a connection, and the share of the cheapest routes between all cities that use it.
type Link struct {
	From  string  `json:"from"`
	To    string  `json:"to"`
	Cost  int     `json:"cost"`
	Share float64 `json:"share"`
	// CutsOff is how many cities have no other way to the rest.
	CutsOff int `json:"cuts_off"`

	Name string `json:"-"`
	// Ends are the two cities, as indexes into the board's.
	Ends [2]int `json:"-"`
}

// Gate is a city through which all routes to some others pass.
type Gate struct {
	City    string `json:"city"`
	CutsOff int    `json:"cuts_off"`

	Name string `json:"-"`
	// Index is the city's place among the board's.
	Index int `json:"-"`
}

// Figure returns the figure with an id, or one without any.
func (r *Report) Figure(id string) Figure {
	for _, f := range r.Figures {
		if f.ID == id {
			return f
		}
	}
	return Figure{}
}
