package setting

// Subjects is a set of the things that a rule can have at hand where it stands.
type Subjects uint8

// The subjects. A city brings its region with it.
const (
	APlayer Subjects = 1 << iota
	// AnOther is the player who was at hand before another took their place.
	AnOther
	APlant
	ARegion
	cityAlone
	AConnection
	AFuel
	// AValue is the number that an event or a modifier is about.
	AValue
	ACity = cityAlone | ARegion
)

// Has reports whether all of some subjects are at hand.
func (s Subjects) Has(some Subjects) bool { return s&some == some }

// Noun names the subject.
func (s Subjects) Noun() string {
	return map[Subjects]string{
		APlayer: "player", AnOther: "second player", APlant: "plant", ARegion: "region", ACity: "city",
		AConnection: "connection", AFuel: "fuel", AValue: "value",
	}[s]
}

// Word is a term of the rule language.
type Word struct {
	Name string
	// With is what an event or a modified figure has at hand, and what a quantity needs.
	With Subjects
	// Says is its wording on the rule sheet.
	Says string
}

// Find returns the index of a name among some words, or [None].
func Find(words []Word, name string) int {
	for i := range words {
		if words[i].Name == name {
			return i
		}
	}
	return None
}

// Events lists the events that have something at hand.
var Events = []Word{
	{Name: "drawn", With: APlant},
	{Name: "bought", With: APlayer | AnOther | APlant | AValue},
	{Name: "passed", With: APlayer},
	{Name: "auctionTurnEnd", With: APlayer},
	{Name: "built", With: APlayer | ACity | AValue},
	{Name: "marked", With: APlayer | ACity},
	{"roundStart", 0, "at the start of each round"},
	{"turnStart", APlayer, "when a player's turn starts"},
	{"turnEnd", APlayer, "when a player's turn ends"},
	{"scrapped", APlayer | APlant, "when a player scraps a plant"},
	{"fuelBought", APlayer | AFuel | AValue, "when a player buys a fuel token"},
	{"crossed", APlayer | AConnection | ACity | AValue, "when a player's route crosses a connection"},
	{"ran", APlayer | APlant | AValue, "when a player runs a plant"},
	{"burnt", APlayer | APlant | AFuel | AValue, "when a player burns fuel"},
	{"income", APlayer | AValue, "when a player has been paid their income"},
	{"offered", APlayer | APlant | AValue, "when a player offers a plant"},
	{"gameEnd", 0, "at the end of the game"},
}

// Quantity is a number that an amount can read off the game.
type Quantity uint8

// The rows of [Quantities].
const (
	CountRound Quantity = iota
	CountStep
	CountOpenSlots
	CountPlantsSold
	CountHousesBuilt
	CountMostCities
	CountStep2
	CountEnd
	CountMoney
	CountCapacity
	CountCanPower
	CountSupplied
	CountPlace
	CountThisTurn
	CountNumber
	CountOutput
	CountInput
	CountHouses
	CountCost
	CountPrice
	CountRoom
	CountRouteCost
	CountValue
)

// Quantities is what "count" can name, besides tokens and groups.
var Quantities = [...]Word{
	CountRound:       {"round", 0, "the number of the round"},
	CountStep:        {"step", 0, "the number of the Step"},
	CountOpenSlots:   {"openSlots", 0, "the number of open house spaces left"},
	CountPlantsSold:  {"plantsSold", 0, "the number of plants bought this round"},
	CountHousesBuilt: {"housesBuilt", 0, "the number of houses built this round"},
	CountMostCities:  {"mostCities", 0, "the size of the largest network"},
	CountStep2:       {"step2", 0, "the number of cities that Step 2 needs"},
	CountEnd:         {"end", 0, "the number of cities that ends the game"},
	CountMoney:       {"money", APlayer, "the player's money"},
	CountCapacity:    {"capacity", APlayer, "the output of the player's plants"},
	CountCanPower:    {"canPower", APlayer, "the output that the player has fuel for"},
	CountSupplied:    {"supplied", APlayer, "the number of cities that the player has supplied"},
	CountPlace:       {"place", APlayer, "the player's place in player order"},
	CountThisTurn:    {"thisTurn", APlayer, "the number of tokens bought, houses built or cities' worth of output run in the player's present turn"},
	CountNumber:      {"number", APlant, "the plant's number"},
	CountOutput:      {"output", APlant, "the plant's printed output"},
	CountInput:       {"input", APlant, "the plant's printed input"},
	CountHouses:      {"houses", ACity, "the number of houses in the city"},
	CountCost:        {"cost", AConnection, "the connection's printed cost"},
	CountPrice:       {"price", AFuel, "the fuel's lowest price"},
	CountRoom:        {"room", APlayer | AFuel, "the player's room for more of the fuel"},
	CountRouteCost:   {"routeCost", APlayer | ACity, "the price of the player's route to the city"},
	CountValue:       {"value", AValue, "the value"},
}

// Modified is a figure that a modifier can change.
type Modified uint8

// The rows of [Modifiable].
const (
	ModOutput Modified = iota
	ModInput
	ModStorage
	ModExtraStorage
	ModMinBid
	ModRaise
	ModPlantPrice
	ModPlantLimit
	ModPurchases
	ModFuel
	ModRefill
	ModHouse
	ModRoute
	ModConnection
	ModSpaces
	ModDemand
	ModSupplied
	ModIncome
	ModCities
	ModOrder
	ModOrderTie
	ModPlace
	ModTurn
	ModScore
	ModTieBreak
	ModCurrent
	ModStep2
	ModEnd
	// MayBid and the rest are permissions: 1 allows, and 0 forbids.
	MayBid
	MayBuy
	MayBuild
	MayCross
	MayRun
	MayBurn
)

// IsPermission reports whether the figure says yes or no.
func (m Modified) IsPermission() bool { return m >= MayBid }

// Modifiable is what a modifier's "of" can name. In Says, @ stands for the plant, fuel, city or connection.
var Modifiable = [...]Word{
	ModOutput:       {"output", APlayer | APlant, "the output of @"},
	ModInput:        {"input", APlayer | APlant, "the number of tokens that a run of @ burns"},
	ModStorage:      {"storage", APlayer | APlant, "the number of tokens that @ stores"},
	ModExtraStorage: {"extraStorage", APlayer, "the player's spare room for @ that their plants can burn"},
	ModMinBid:       {"minBid", APlayer | APlant, "the minimum bid for @"},
	ModRaise:        {"raise", APlayer | APlant, "the least by which a bid for @ must rise"},
	ModPlantPrice:   {"plantPrice", APlayer | APlant, "what the winner of @ pays"},
	ModPlantLimit:   {"plantLimit", APlayer, "the number of plants that the player may keep"},
	ModPurchases:    {"purchases", APlayer, "the number of plants that the player may buy in an auction phase"},
	ModFuel:         {"fuel", APlayer | AFuel, "the price of @"},
	ModRefill:       {"refill", AFuel, "the refill of @"},
	ModHouse:        {"house", APlayer | ACity, "the price of a house in @"},
	ModRoute:        {"route", APlayer | ACity, "the price of the route to @"},
	ModConnection:   {"connection", APlayer | AConnection | ACity, "the price of crossing @"},
	ModSpaces:       {"spaces", ACity, "the number of open house spaces in @"},
	ModDemand:       {"demand", APlayer | ACity, "the output that it takes to supply @"},
	ModSupplied:     {"supplied", APlayer, "the number of cities that the player counts as supplying"},
	ModIncome:       {"income", APlayer, "the player's income"},
	ModCities:       {"cities", APlayer, "the number of cities that the player counts"},
	ModOrder:        {"order", APlayer, "the figure by which the player is put in order (at first their cities)"},
	ModOrderTie:     {"orderTie", APlayer, "the figure that breaks the player's ties in order (at first their highest plant)"},
	ModPlace:        {"place", APlayer, "the player's place whenever the order is set"},
	ModTurn:         {"turn", APlayer, "the player's place among the turns of a phase"},
	ModScore:        {"score", APlayer, "the player's final score (at first the cities that they can supply)"},
	ModTieBreak:     {"tieBreak", APlayer, "the figure that breaks the player's tie for the win (at first their money)"},
	ModCurrent:      {"current", 0, "the number of plants that can be bought"},
	ModStep2:        {"step2", 0, "the number of cities that Step 2 needs"},
	ModEnd:          {"end", 0, "the number of cities that ends the game"},
	MayBid:          {"mayBid", APlayer | APlant, "offer or bid on @"},
	MayBuy:          {"mayBuy", APlayer | AFuel, "buy @"},
	MayBuild:        {"mayBuild", APlayer | ACity, "build in @"},
	MayCross:        {"mayCross", APlayer | AConnection | ACity, "use @"},
	MayRun:          {"mayRun", APlayer | APlant, "run @"},
	MayBurn:         {"mayBurn", APlayer | APlant | AFuel, "burn @"},
}

// MostAmount bounds every amount and counter, either way. A rule that goes past it has run away.
const MostAmount = 1_000_000

// MostNumbers is the most members of a group of numbers.
const MostNumbers = 200
