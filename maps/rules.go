package maps

import (
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/schema"
)

// Words that a count can hold in place of a number.
const (
	// All stands for "all". It is larger than any number that a file can give.
	All = setting.All
	// None stands for null or an absent optional number.
	None = setting.None
)

// Value is a setting and the place that gave it. Node is nil for a default
// that no file states.
type Value[T any] struct {
	V    T
	Node *schema.Node
}

// Stepped is a setting for each of the three Steps, and the place that gave it.
type Stepped[T any] struct {
	Steps [3]T
	Node  *schema.Node
}

// Rules is every rule of a [Variant] for one player count: overlays are merged
// and byPlayers tables folded away. The fields mirror the keys of "rules", which
// the JSON Schema describes. A field that is not [Stepped] holds the value of Step 1;
// [Rules.Figure] has every figure in every Step. Treat it as read-only.
type Rules struct {
	Variant *Variant
	Map     *Map
	Players int
	// Node is the merged tree that the values were read from.
	Node *schema.Node

	Limits     Limits
	Zone       ZoneRule
	Phases     Phases
	Fuels      []Fuel
	Markets    []Market
	Decks      []Deck
	Setup      Setup
	Offer      Offer
	PlantRules []PlantRule
	Prices     []Price
	Modifiers  []Modifier
	Counters   []Counter
	Choices    []Choice
	StackCards []StackCard
	Building   Building
	Trust      Trust
	// Triggers are in running order.
	Triggers []Trigger
	// Cards leaves out those of campaign decks that are not in use.
	Cards    []Card
	Campaign Campaign
	// AlwaysInZone is the "always" of "zone", as ascending indexes into [Map.Regions].
	AlwaysInZone Value[[]int]
	// OtherPlantFilters holds those that stand anywhere in a modifier, a choice, a stack card or a group.
	OtherPlantFilters []*PlantFilter
	// Expectations are the tests under "expect".
	Expectations []Expectation
}

// Limits is money, pieces and thresholds.
type Limits struct {
	Money, Houses, Step2 Value[int]
	Plants, Storage, End Stepped[int]
	Income               Value[[]int]
	MustSupply           Stepped[bool]
	// FuelPerTurn is [None] where a player buys everything in one turn.
	FuelPerTurn Stepped[int]
	// IncomeByStep is Income for each Step.
	IncomeByStep Stepped[[]int]
}

// ZoneRule says which parts of the board a game may use.
type ZoneRule struct {
	// Regions may be [All]. Cities, unless [None], replaces it.
	Regions, Cities Value[int]
	// Contiguous is "all", "perIsland" or "none".
	Contiguous Value[string]
	// Without is the cities that are in no zone, and Ignores the connections that do not
	// make two regions neighbours. Here a nil filter matches nothing.
	Without *CityFilter
	Ignores *ConnectionFilter
}

// Phases is the order of a round, and the phases after building that the last round still plays.
type Phases struct {
	Round, Last Value[[]string]
}

// Fuel is one kind of token.
type Fuel struct {
	ID, Name string
	Tokens   Value[int]
	// SupplyPrice is [None] unless the supply is for sale.
	SupplyPrice Stepped[int]
	// Slide is whenShort: "slide".
	Slide Value[bool]
	Node  *schema.Node
}

// Market is a set of fuel tracks.
type Market struct {
	ID     string
	Tracks []Track
	Node   *schema.Node
}

// Track is one fuel on one market.
type Track struct {
	// Fuel is an index into [Rules.Fuels].
	Fuel int
	// Spaces run from cheap to dear.
	Spaces Stepped[[]Space]
	// Start is the cheapest price filled at setup, or [None].
	Start  Value[int]
	Refill Stepped[int]
	// MaxPrice is [None] where every token is on sale.
	MaxPrice Stepped[int]
	ForSale  Value[bool]
	Node     *schema.Node
}

// Space is a price on a track, and how many tokens it holds.
type Space struct{ Price, Tokens int }

// StartTokens returns how many tokens setup puts on the track.
func (t *Track) StartTokens() int {
	n := 0
	for _, s := range t.Spaces.Steps[0] {
		if t.Start.V != None && s.Price >= t.Start.V {
			n += s.Tokens
		}
	}
	return n
}

// Deck is a set of plant cards.
type Deck struct {
	ID string
	// Plants holds every card, used or not; see [Rules.Plants].
	Plants []Plant
	Use    *PlantFilter
	// Region is an index into [Map.Regions], or [None] for a deck that is always used.
	Region   int
	Replaces *PlantFilter
	Node     *schema.Node
}

// Plant is a power plant card.
type Plant struct {
	Number int
	// Deck is the id of its deck, and Back is "plug" or "socket".
	Deck, Back string
	// Fuels are indexes into [Rules.Fuels].
	Fuels         []int
	Input, Output int
	Tags          []string
	Node          *schema.Node
}

// Setup is how the plant market and the stack are dealt. A nil filter names no
// plant, except that a nil DealFrom allows any.
type Setup struct {
	Box, Aside, Top, Open, DealFrom, Keep *PlantFilter
	Market, Spare, UnderStepCard          Value[int]
	// Deal is "random" or "lowest".
	Deal Value[string]
	// The counts of "remove" may be [All].
	RemovePlug, RemoveSocket, RemoveAny Value[int]
	// Stack has at least one band.
	Stack           []Band
	StepCard, Fakes Value[bool]
}

// Band is a part of the stack. A nil Plants takes all that are left.
type Band struct {
	Plants              *PlantFilter
	Ascending, StepCard bool
	Node                *schema.Node
}

// Offer says which plants of the market can be bought.
type Offer struct {
	// Current may be [All].
	Current Stepped[int]
	Also    *PlantFilter
	// Discount is whether there is a discount token, to which MinBid and ExtraBuy belong.
	Discount Value[bool]
	MinBid   Stepped[int]
	ExtraBuy Stepped[bool]
}

// PlantRule is a special rule for certain plants.
type PlantRule struct {
	ID         string
	Plants     *PlantFilter
	BidIf      *Condition
	ExtraInput int
	// SellsTo is an index into [Rules.Markets], or [None].
	SellsTo int
	Node    *schema.Node
}

// Price is a surcharge or a rebate.
type Price struct {
	ID string
	// Of is "fuel", "house" or "route".
	Of string
	// Fuels are indexes into [Rules.Fuels]; none means all.
	Fuels  []int
	Cities *CityFilter
	If     *Condition
	Add    Stepped[int]
	Min    int
	Node   *schema.Node
}

// Building is the rules for houses and networks.
type Building struct {
	HouseCosts, HousesByStep Value[[]int]
	First, Further           Start
	// FurtherCount, FurtherFee and NewIsland are the other keys of "further".
	FurtherCount, FurtherFee Stepped[int]
	NewIsland                Value[bool]
	ExpandFromRound          Value[int]
	// RouteCap is [None] where only real routes count.
	RouteCap     Value[int]
	ChargeTarget Value[bool]
}

// Start says where a network may begin. A nil Cities allows any, and Slots may be [All].
type Start struct {
	Cities *CityFilter
	Slots  Value[int]
}

// Trust is the neutral third party.
type Trust struct {
	Plays                 Value[bool]
	Place, Houses, Plants Value[int]
	// TieMarket is an index into [Rules.Markets], or [None].
	TieMarket Value[int]
}

// Card is a set of rules that comes into play during a game.
type Card struct {
	ID, Name, Description string
	// Deck is empty for a card that is no part of a campaign.
	Deck   string
	Number int
	// CoveredBy and Removes are indexes into [Rules.Cards].
	CoveredBy, Removes []int
	// Until.On is empty for a card that stays.
	Reveal, Until      Moment
	NextRound, Repeats bool
	// Overlay is the card's "rules" as written, and Rules is the game's rules with
	// this card alone in play. A value that the card leaves alone has the same Node in both.
	Overlay *schema.Node
	Rules   *Rules
	Node    *schema.Node
}

// Moment is an event and what must hold then. A nil If always holds.
type Moment struct {
	On string
	If *Condition
}

// Campaign is a series of games. Deck is empty if there is none.
type Campaign struct {
	Deck    string
	Games   int
	StandIn bool
	Node    *schema.Node
}

// Plants returns the cards that some game by these rules can use, deck by deck.
// It includes those that setup boxes and those that a regional deck replaces.
func (r *Rules) Plants() []*Plant {
	var plants []*Plant
	for _, deck := range r.Decks {
		for i := range deck.Plants {
			if p := &deck.Plants[i]; deck.Use == nil || deck.Use.Match(p) {
				plants = append(plants, p)
			}
		}
	}
	return plants
}

// HouseCosts returns the price of each house space of a city.
func (r *Rules) HouseCosts(city int) []int {
	if own := r.Map.Cities[city].HouseCosts; len(own) > 0 {
		return own
	}
	return r.Building.HouseCosts.V
}

// OpenSlots returns how many of a city's house spaces are open in a Step, counted from 1.
func (r *Rules) OpenSlots(city, step int) int {
	open := r.Map.Cities[city].HousesByStep
	if len(open) != 3 {
		open = r.Building.HousesByStep.V
	}
	return min(open[step-1], len(r.HouseCosts(city)))
}
