package robots

// Tile names a tile and its pile.
type Tile struct{ Slot, ID string }

// Tiles lists every tile, pile by pile.
func (set *Set) Tiles() (tiles []Tile) {
	for slot, pile := range set.piles {
		for _, t := range pile {
			tiles = append(tiles, Tile{slots[slot], t.id})
		}
	}
	return tiles
}
