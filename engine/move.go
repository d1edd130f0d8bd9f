package engine

// MoveKind is the verb of a move.
type MoveKind uint8

// The kinds of move. The functions of the same names, without Move, make them.
const (
	MovePass MoveKind = iota
	MoveOffer
	MoveBid
	MoveScrap
	MoveBuy
	MoveBuild
	MoveStart
	MoveSell
	MoveRun
	MoveMark
	MovePlace
	MoveChoose
	moveKinds
)

var verbs = [moveKinds]string{"pass", "offer", "bid", "scrap", "buy", "build", "start", "sell", "run", "mark", "place", "choose"}

// String gives the verb that the text form of a move uses.
func (k MoveKind) String() string { return verbs[k] }

var decisionOf = [moveKinds]Decision{
	DecideNothing, DecideOffer, DecideBid, DecideScrap, DecideFuel, DecideBuild, DecideBuild, DecideSell, DecideRun, DecideMark, DecidePlace,
	DecideChoice,
}

// Answers returns the decision that this kind of move is for; a pass has none of its own, and
// a choice can also be made in an ordinary turn.
func (k MoveKind) Answers() Decision { return decisionOf[k] }

// Move is one decision of the seat whose turn it is. Moves can be compared with ==.
type Move struct {
	Kind MoveKind
	// Plant is for an offer, a scrap or a run, and Amount for an offer, a bid or a paid mark.
	Plant  PlantID
	Amount int32
	// detail packs the rest. With at most four fields and no array, Go keeps a move
	// in registers, which makes a whole game a tenth faster.
	detail uint64
}

// How detail is packed: two halves, or else tokenBits for each fuel.
const (
	halfBits   = 32
	tokenBits  = 10
	mostTokens = 1<<tokenBits - 1 // more than any legal move uses
)

func halves(low, high int) uint64 { return uint64(uint32(low)) | uint64(high)<<halfBits }

// packed returns the detail of some tokens of one fuel.
func packed(fuel int, n int16) uint64 { return uint64(n) << (tokenBits * uint(fuel) % 64) }

func pack(tokens Tokens) (detail uint64) {
	for f, n := range &tokens {
		detail |= packed(f, int16(min(uint16(n), mostTokens)))
	}
	return detail
}

// City returns the city of a build, a start, a mark or a placement.
func (m Move) City() int { return int(int32(m.detail)) }

// Payer returns the seat that pays Amount for a mark.
func (m Move) Payer() int { return int(m.detail >> halfBits) }

// Choice returns the choice that is made; see [Ruleset.Choice].
func (m Move) Choice() int { return int(m.detail >> halfBits) }

// Target returns what a choice picks: a seat, a [PlantID], or the index of a city, region, connection or fuel.
func (m Move) Target() int { return int(int32(m.detail)) }

// Fuel returns the fuel of a purchase.
func (m Move) Fuel() int { return int(uint32(m.detail)) }

// Market returns the market of a purchase.
func (m Move) Market() int { return int(m.detail >> halfBits) }

// Tokens returns the fuel that a run burns or a scrap returns.
func (m Move) Tokens() (tokens Tokens) {
	for f, rest := 0, m.detail; rest != 0 && f < len(tokens); f, rest = f+1, rest>>tokenBits {
		tokens[f] = int16(rest & mostTokens)
	}
	return tokens
}

// tokensOf returns the entry of [Move.Tokens] for one fuel.
func (m Move) tokensOf(fuel int) int16 {
	return int16(m.detail >> (tokenBits * uint(fuel) % 64) & mostTokens)
}

// Pass declines to offer, leaves an auction, or ends a turn.
func Pass() Move { return Move{} }

// Offer opens the auction of a plant with a bid.
func Offer(plant PlantID, bid int) Move {
	return Move{Kind: MoveOffer, Plant: plant, Amount: int32(bid)}
}

// Bid raises to an amount.
func Bid(amount int) Move { return Move{Kind: MoveBid, Amount: int32(amount)} }

// Scrap gives up a plant, and returns the fuel that no longer fits; see [State.Surplus].
func Scrap(plant PlantID, returned Tokens) Move {
	return Move{Kind: MoveScrap, Plant: plant, detail: pack(returned)}
}

// Buy buys the cheapest token of a fuel on a market, or from [Storage].
func Buy(market, fuel int) Move { return Move{Kind: MoveBuy, detail: halves(fuel, market)} }

// Build builds a house by the cheapest route. Where no route may be used, it starts a network.
func Build(city int) Move { return cityMove(MoveBuild, city) }

// Start starts a further network in a city that could also be reached by a route.
func Start(city int) Move { return cityMove(MoveStart, city) }

// Sell sells what all the player's mines yield.
func Sell() Move { return Move{Kind: MoveSell} }

// Run runs a plant on some fuel.
func Run(plant PlantID, fuel Tokens) Move {
	return Move{Kind: MoveRun, Plant: plant, detail: pack(fuel)}
}

// Mark marks the city of the player's first house.
func Mark(city int) Move { return cityMove(MoveMark, city) }

// PaidMark is [Mark] for which some seat pays the bank; see [FirstCityNamed].
func PaidMark(city, payer, amount int) Move {
	if amount == 0 {
		return Mark(city)
	}
	return Move{Kind: MoveMark, Amount: int32(amount), detail: halves(city, payer)}
}

// Place puts a blocker or a house of the Trust in a city.
func Place(city int) Move { return cityMove(MovePlace, city) }

// Choose makes one of the rules' own choices. The target is 0 for one that has none.
func Choose(choice, target int) Move { return Move{Kind: MoveChoose, detail: halves(target, choice)} }

func cityMove(kind MoveKind, city int) Move { return Move{Kind: kind, detail: halves(city, 0)} }
