package bots

// weights is the strong bot's judgement. Each is a percentage, unless it names
// its unit. TestTune varies each by the step in its tag and keeps what wins, so
// a value need not be a true estimate of what it stands for.
type weights struct {
	// The length of the game.
	HouseDrift int `step:"8"`  // what later houses cost, of the next few
	HouseBase  int `step:"4"`  // and Elektro more
	Upkeep     int `step:"4"`  // Elektro that a player needs beyond houses and plants
	Outgoings  int `step:"5"`  // of the income at the end, what is spent on other things than houses
	OutputCost int `step:"2"`  // Elektro for each city of capacity that a player lacks
	LastFuel   int `step:"6"`  // Elektro that a player spends on fuel in the last round
	LastPlant  int `step:"8"`  // and on a plant
	Nervous    int `step:"8"`  // Elektro that a player may seem to lack, and still end the game
	Doubt      int `step:"12"` // Elektro from there to being sure of it

	// The price of fuel.
	Ahead    int `step:"15"` // of the others' demand, what is bought before one's own
	AheadNow int `step:"15"` // the same in this round, of the demand of those who buy first
	InTurns  int `step:"20"` // and of the rest, where fuel is bought a token at a time
	Drift    int `step:"30"` // hundredths of a round for which demand outruns the refill
	Shortage int `step:"2"`  // Elektro for a token that is not expected to be on sale
	KeptFuel int `step:"15"` // what a token that could be kept for the next round is worth, of its price

	// The value of plants.
	Interest   int `step:"4"`   // what money earns in a round
	ThisRound  int `step:"15"`  // of this round's profit, with the houses that the money left would buy
	Profit     int `step:"15"`  // of this round's profit, with the houses that are usual
	Later      int `step:"15"`  // of the next round's
	Lasting    int `step:"10"`  // of the profit in a round when every plant is needed, for each round to come
	Decay      int `step:"7"`   // of one round's weight, what the next has
	Growth     int `step:"25"`  // hundredths of a city that a network gains in a round
	Spend      int `step:"12"`  // of the money in hand, what goes on houses in this round
	Surplus    int `step:"70"`  // hundredths of a city beyond the end that are worth supplying
	EndCity    int `step:"3"`   // Elektro for each city of capacity at the end
	LateCity   int `step:"3"`   // and what that grows by as the end comes near
	EndFuel    int `step:"15"`  // of a round's fuel, what counts against capacity at the end
	Upgrade    int `step:"5"`   // Elektro that a future plant is expected to cost
	Typical    int `step:"4"`   // a future plant's output, of the best in the deck
	Chances    int `step:"12"`  // of the auctions to come, those that offer such a plant
	Rank       int `step:"12"`  // of the number of one's highest plant, which costs a place in the order
	Mine       int `step:"8"`   // of a mine's sales at today's price
	LastCity   int `step:"8"`   // Elektro for each city supplied in the last round
	LastMoney  int `step:"10"`  // what money is worth in the last round
	OtherPlant int `step:"10"`  // of the gain from the next best plant, what passing keeps
	NextPlant  int `step:"10"`  // the same for the plant that comes on offer next
	Wait       int `step:"2"`   // Elektro for staying in the auctions while a rival leaves them
	Thrift     int `step:"12"`  // of a bid above the printed price, what counts twice
	Spite      int `step:"60"`  // hundredths of an Elektro for each city that a plant would add for a rival
	LastSpite  int `step:"200"` // and more in the last round, for the rival with the most cities

	// Buying fuel.
	StockUp    int `step:"12"` // of next round's price, up to which a spare token is bought
	Hoard      int `step:"20"` // and more for a fuel that is expected to run out
	StockShare int `step:"15"` // of the money that the houses of this round leave, what may go on spare tokens
	Corner     int `step:"15"` // how likely the end must be for fuel to be bought to spite a rival

	// Building.
	Reserve     int `step:"10"` // Elektro kept back from houses that cannot be supplied
	LateReserve int `step:"12"` // and what that grows by as the network nears the end
	PlantFund   int `step:"2"`  // and more for each city by which capacity trails the network
	DearHouse   int `step:"40"` // of a house's price above the usual, what it adds to the reserve
	Leading     int `step:"8"`  // and Elektro if the house would put the seat level with, or ahead of, all its rivals
	NextHouses  int `step:"12"` // the weight of each further house, of the one before
	Crowding    int `step:"3"`  // Elektro of route within which a rival threatens a city
	Snatch      int `step:"12"` // of that threat, what taking the city first is worth
}

func tuned() weights {
	return weights{
		HouseDrift:  137,
		HouseBase:   22,
		Upkeep:      55,
		Outgoings:   27,
		OutputCost:  9,
		LastFuel:    43,
		LastPlant:   23,
		Nervous:     19,
		Doubt:       164,
		Ahead:       41,
		AheadNow:    112,
		InTurns:     74,
		Drift:       54,
		Shortage:    10,
		KeptFuel:    83,
		Profit:      211,
		ThisRound:   155,
		Interest:    37,
		Later:       94,
		Lasting:     18,
		Decay:       60,
		Growth:      90,
		Spend:       20,
		Surplus:     51,
		EndCity:     14,
		LateCity:    28,
		EndFuel:     54,
		Upgrade:     31,
		Typical:     70,
		Chances:     38,
		Rank:        65,
		Mine:        174,
		LastCity:    90,
		LastMoney:   35,
		OtherPlant:  103,
		NextPlant:   88,
		Wait:        8,
		Thrift:      78,
		Spite:       236,
		LastSpite:   1778,
		StockUp:     48,
		Hoard:       164,
		StockShare:  25,
		Corner:      26,
		Reserve:     32,
		LateReserve: 47,
		PlantFund:   2,
		DearHouse:   534,
		Leading:     74,
		NextHouses:  67,
		Crowding:    4,
		Snatch:      43,
	}
}
