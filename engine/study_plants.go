package engine

// Fuel returns the tokens that one run of a plant burns, and the tokens that it stores.
func (t *Study) Fuel(plant PlantID) (need, room int) {
	return t.s.NeedOf(0, plant), t.s.Stores(0, plant)
}

// SellsAt reports whether a track would sell a token if it held some number of them.
func (t *Study) SellsAt(market, fuel, stock int) bool {
	return t.s.Sells(market, fuel) && (market == Storage || t.s.PriceAtStock(0, market, fuel, stock) != None)
}
