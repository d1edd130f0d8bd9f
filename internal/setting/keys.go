package setting

// merge is how a layer's value lies over an inherited one.
type merge uint8

const (
	whole merge = iota
	byKey
	// byID is byKey for an object whose keys are ids of an author's choice.
	byID
)

// key declares a place in the rules that is no figure. One that is not listed is replaced whole, and a card can set
// it unless some key beside it is fixed.
type key struct {
	shape  string
	merge  merge
	byCard bool
}

const (
	fixed  = false
	byCard = true
)

var keys = []key{
	{"/players", byKey, fixed},
	{"/limits", byKey, byCard},
	{"/limits/income", whole, byCard},
	{"/zone", byKey, fixed},
	{"/phases", byKey, byCard},
	{"/fuels", byID, byCard},
	{"/fuels/*", byKey, byCard},
	{"/fuels/*/whenShort", whole, byCard},
	{"/markets", byID, byCard},
	{"/markets/*", byID, byCard},
	{"/markets/*/*", byKey, byCard},
	{"/markets/*/*/spaces", whole, byCard},
	{"/markets/*/*/refill", whole, byCard},
	{"/decks", byID, fixed},
	{"/decks/*", byKey, fixed},
	{"/setup", byKey, fixed},
	{"/offer", byKey, byCard},
	{"/offer/also", whole, byCard},
	{"/offer/discount", byKey, byCard},
	{"/plantRules", byID, byCard},
	{"/plantRules/*", byKey, byCard},
	{"/plantRules/*/plants", whole, byCard},
	{"/plantRules/*/bidIf", whole, byCard},
	{"/plantRules/*/sellsTo", whole, fixed},
	{"/prices", byID, byCard},
	{"/prices/*", byKey, byCard},
	{"/modifiers", byID, byCard},
	{"/modifiers/*", byKey, byCard},
	{"/counters", byID, fixed},
	{"/counters/*", byKey, fixed},
	{"/choices", byID, fixed},
	{"/choices/*", byKey, fixed},
	{"/stackCards", byID, fixed},
	{"/stackCards/*", byKey, fixed},
	{"/building", byKey, byCard},
	{"/building/housesByStep", whole, byCard},
	{"/building/first", byKey, byCard},
	{"/building/further", byKey, byCard},
	{"/trust", byKey, fixed},
	{"/triggers", byID, byCard},
	{"/triggers/*", byKey, byCard},
	{"/cards", byID, fixed},
	{"/cards/*", byKey, fixed},
	{"/campaign", byKey, fixed},
	{"/expect", byID, fixed},
}
