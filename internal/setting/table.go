package setting

// The rows of [OfGame].
const (
	ZoneRegions ID = iota
	ZoneCities
	MarketSize
	Spare
	RemovePlug
	RemoveSocket
	RemoveAny
	StepCard
	UnderStepCard
	Fakes
	Current
	MinBid
	ExtraBuy
	Money
	Houses
	Plants
	Storage
	Step2
	End
	MustSupply
	FuelPerTurn
	FirstSlots
	FurtherCount
	FurtherFee
	FurtherSlots
	NewIsland
	ExpandFromRound
	RouteCap
	ChargeTarget
	TrustPlays
	TrustPlace
	TrustHouses
	TrustPlants
)

// OfGame is the figures of the game as a whole. The rule sheet words them in this order.
var OfGame = [...]Row{
	ZoneRegions: {
		Key: "/zone/regions", Form: NumberOrAll, Default: All, Varies: ByPlayers,
		Doc: "How many regions.",
	},
	ZoneCities: {
		Key: "/zone/cities", Form: NumberOrNone, Least: 1, Most: MostCities, Default: None, Varies: ByPlayers,
		Doc:  "How many cities, in place of regions: whole regions first, then neighbouring cities.",
		What: "the number of cities in a zone",
	},
	MarketSize: {
		Key: "/setup/market", Most: MostMarket, Varies: ByPlayers,
		Doc:  "The size to which the market is filled.",
		What: "the size of the plant market",
	},
	Spare: {
		Key: "/setup/spare", Varies: ByPlayers,
		Doc: "Further random plants of dealFrom that go on top of the stack, under those of top.",
	},
	RemovePlug: {
		Key: "/setup/remove/plug", Form: NumberOrAll, Varies: ByPlayers,
		Doc: "Plants with a plug on the back.",
	},
	RemoveSocket: {
		Key: "/setup/remove/socket", Form: NumberOrAll, Varies: ByPlayers,
		Doc: "Plants with a socket on the back.",
	},
	RemoveAny: {
		Key: "/setup/remove/any", Form: NumberOrAll, Varies: ByPlayers,
		Doc: "Plants with either back.",
	},
	StepCard: {
		Key: "/setup/stepCard", Form: Flag, Default: 1,
		Doc: "False puts the Step 3 card in the box.",
	},
	UnderStepCard: {
		Key: "/setup/underStepCard", Varies: ByPlayers,
		Doc: "Plants that lie under the Step 3 card.",
	},
	Fakes: {
		Key: "/setup/fakes", Form: Flag,
		Doc: "Of plants with equal numbers, each but the last to be drawn is a fake and leaves the game. A " +
			"plant that setup places by name or removes at random sends its namesakes to the box.",
	},
	Current: {
		Key: "/offer/current", Form: NumberOrAll, Default: All, Varies: ByStep, ByCard: true,
		Doc: "How many of the lowest plants are the current market.",
	},
	MinBid: {
		Key: "/offer/discount/minBid", Default: 1, Varies: ByStep, ByCard: true, Needs: "/offer/discount",
		Doc:     "The minimum bid for that plant.",
		Section: "plants", Says: "the discount token goes on the lowest plant, whose minimum bid becomes {n}",
	},
	ExtraBuy: {
		Key: "/offer/discount/extraBuy", Form: Flag, Varies: ByStep, ByCard: true, Needs: "/offer/discount",
		Counted: "/offer/discount/extraBuy",
		Doc:     "Its buyer may buy another plant in the same phase.",
		Section: "plants", Says: "whoever buys the discounted plant may buy another in the same phase",
	},
	Money: {
		Key: "/limits/money", Required: true, Varies: ByPlayers,
		Doc:     "The Elektro that each player starts with.",
		Section: "setup", Says: "each player starts with {n} Elektro",
	},
	Houses: {
		Key: "/limits/houses", Required: true, Varies: ByPlayers,
		Doc:     "Houses that each player has.",
		Section: "setup", Says: "each player has {n house}",
	},
	Plants: {
		Key: "/limits/plants", Least: 1, Most: MostKept, Required: true, Varies: ByStep, ByCard: true,
		Doc:     "Plants that a player may keep.",
		What:    "the number of plants that a player keeps",
		Section: "plants", Says: "a player may keep {n plant}",
	},
	Storage: {
		Key: "/limits/storage", Least: 1, Most: 10, Required: true, Varies: ByStep, ByCard: true,
		Doc:     "How many runs of fuel a plant stores.",
		What:    "the number of runs that a plant stores",
		Section: "fuel", Says: "a plant stores fuel for {n run}",
	},
	Step2: {
		Key: "/limits/step2", Required: true, Varies: ByStep, ByCard: true,
		Doc: "Cities at which Step 2 starts.",
	},
	End: {
		Key: "/limits/end", Least: 1, Most: MostCities, Required: true, Varies: ByStep, ByCard: true,
		Doc:     "Cities at which the game ends.",
		What:    "the number of cities that ends the game",
		Section: "round", Says: "the game ends after the building phase in which a network reaches {n city}",
	},
	MustSupply: {
		Key: "/limits/mustSupply", Form: Flag, Varies: ByStep, ByCard: true,
		Counted: "/limits/mustSupply",
		Doc:     "Players must supply as many cities as they can.",
		Section: "round", Says: "players must supply as many cities as they can",
	},
	FuelPerTurn: {
		Key: "/limits/fuelPerTurn", Form: NumberOrNone, Least: 1, Default: None, Varies: ByStep, ByCard: true,
		Counted: "/limits/fuelPerTurn",
		Doc: "Tokens bought before the turn passes on; buying goes round until all have passed. null for no " +
			"limit.",
		What:    "the number of tokens bought in a turn",
		Section: "fuel", Says: "players buy {n token} a turn, going round until all have passed",
	},
	FirstSlots: {
		Key: "/building/first/slots", Form: NumberOrAll, Least: 1, Most: MostSlots, Default: All, Varies: ByStep, ByCard: true,
		Doc: "It must be among the first this many houses of the city; 1 means an empty city.",
	},
	FurtherCount: {
		Key: "/building/further/count", Required: true, Varies: ByStep, ByCard: true,
		Counted: "/building/further",
		Doc:     "How many.",
	},
	FurtherFee: {
		Key: "/building/further/fee", Varies: ByStep, ByCard: true,
		Doc: "The price of starting one, on top of the house.",
	},
	FurtherSlots: {
		Key: "/building/further/slots", Form: NumberOrAll, Least: 1, Most: MostSlots, Default: All, Varies: ByStep, ByCard: true,
		Doc: "It must be among the first this many houses of the city.",
	},
	NewIsland: {
		Key: "/building/further/newIsland", Form: Flag, Varies: ByStep, ByCard: true,
		Doc: "It must start on a connected part of the board where the player has no house.",
	},
	ExpandFromRound: {
		Key: "/building/expandFromRound", Default: 1, Varies: ByStep, ByCard: true,
		Counted: "/building/expandFromRound",
		Doc:     "Before this round, a house can only start a network.",
		Section: "building", Says: "before round {n}, a house can only start a network",
	},
	RouteCap: {
		Key: "/building/routeCap", Form: NumberOrNone, Default: None, Varies: ByStep,
		Counted: "/building/routeCap",
		Doc:     "Any city of the zone can be connected for this price, if its route costs more or there is none.",
		Section: "building",
		Says:    "any city of the zone can be connected for {n} Elektro, if its route costs more or there is none",
	},
	ChargeTarget: {
		Key: "/building/chargeTarget", Form: Flag, Default: 1,
		Doc: "Whether a route pays the entryCost of the city where it ends, as well as of those that it passes.",
	},
	TrustPlays: {
		Key: "/trust/plays", Form: Flag, Varies: ByPlayers,
		Doc: "Whether it takes part.",
	},
	TrustPlace: {
		Key: "/trust/place", Least: 1, Most: 7, Default: 1, Varies: ByStep, Needs: "/trust/plays",
		Doc:     "Its place in player order.",
		What:    "the Trust's place in player order",
		Section: "trust", Says: "the Trust is always {nth} in player order",
	},
	TrustHouses: {
		Key: "/trust/houses", Varies: ByPlayers, Needs: "/trust/plays",
		Doc:     "Its houses, the starting ones included.",
		Section: "trust", Says: "the Trust has {n house}, the starting ones included",
	},
	TrustPlants: {
		Key: "/trust/plants", Least: 1, Most: MostKept, Default: 1, Varies: ByStep, Needs: "/trust/plays",
		Doc:     "Plants that it keeps.",
		What:    "the number of plants that the Trust keeps",
		Section: "trust", Says: "the Trust keeps {n plant}, and gives up its smallest only for a bigger one",
	},
}

// The rows of [OfFuel].
const (
	Tokens ID = iota
	SupplyPrice
)

// OfFuel is the figures of a fuel.
var OfFuel = [...]Row{
	Tokens: {
		Key: "/tokens", Required: true, Varies: ByPlayers,
		Doc: "Tokens in the game.",
	},
	SupplyPrice: {
		Key: "/supplyPrice", Form: NumberOrNone, Default: None, Varies: ByStep, ByCard: true,
		Counted: "/supplyPrice",
		Doc:     "The price at which tokens can be bought straight from the supply (\"storage\").",
		Section: "fuel", Says: "{name} can also be bought from the supply, for {n} Elektro a token",
	},
}

// The rows of [OfTrack].
const (
	StartPrice ID = iota
	MaxPrice
	ForSale
)

// OfTrack is the figures of one fuel on one market.
var OfTrack = [...]Row{
	StartPrice: {
		Key: "/start", Form: NumberOrNone, Default: None, Varies: ByPlayers,
		Doc: "The cheapest price that is filled at the start; null for an empty track.",
	},
	MaxPrice: {
		Key: "/maxPrice", Form: NumberOrNone, Default: None, Varies: ByStep, ByCard: true,
		Counted: "/maxPrice",
		Doc:     "Tokens on dearer spaces cannot be bought.",
	},
	ForSale: {
		Key: "/forSale", Form: Flag, Default: 1,
		Doc: "False for a track that only buys from players; see sellsTo.",
	},
}

// The rows of [OfPlantRule].
const (
	ExtraInput ID = iota
)

// OfPlantRule is the figures of a plant rule.
var OfPlantRule = [...]Row{
	ExtraInput: {
		Key: "/extraInput", Most: 6, Varies: ByStep, ByCard: true,
		Doc:  "Tokens that a run burns beyond the printed number. Storage does not grow.",
		What: "the number of extra tokens that a run burns",
	},
}

// The rows of [OfPrice].
const (
	Add ID = iota
	MinPrice
)

// OfPrice is the figures of a price rule.
var OfPrice = [...]Row{
	Add: {
		Key: "/add", Least: -MostNumber, Required: true, Varies: ByStep, ByCard: true,
		Doc: "The Elektro added; negative for a rebate.",
	},
	MinPrice: {
		Key: "/min", Varies: ByStep, ByCard: true,
		Doc: "A rebate stops at this price. The default is 0.",
	},
}
