package facts

import (
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// MostPlants is the most cards of all decks together.
const MostPlants = 2000

// Plant is a card, with its place and the name of its deck.
type Plant struct {
	At   syntax.Place
	Deck string
	Card
}

// Card is a power plant as the document has it.
type Card struct {
	Number int      `json:"number"`
	Back   string   `json:"back"`
	Fuel   any      `json:"fuel,omitempty"`
	Input  int      `json:"input,omitempty"`
	Output int      `json:"output"`
	Tags   []string `json:"tags,omitempty"`
}
