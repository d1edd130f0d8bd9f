package lex

import (
	"strings"

	"github.com/gridwright/gridwright/levels"
)

// CellFor returns the cell that a letter or word stands for, or 0.
func CellFor(meaning string) rune {
	if OneOf(meaning, "P B . ~ ^ #") {
		return rune(meaning[0])
	}
	for _, word := range Words(meaning) {
		for _, cell := range []struct {
			letter rune
			words  string
		}{
			{levels.Plant, "p plant powerplant source generator station"}, {levels.Building,
				"b building house home city town consumer"},
			{levels.River, "river water lake sea stream"}, {levels.Hill, "hill mountain"},
			{levels.Blocked, "blocked block wall rock obstacle solid"}, {levels.Open,
				"ground open grass empty floor land plain background"},
		} {
			if OneOf(word, cell.words) || OneOf(strings.TrimSuffix(word, "s"), cell.words) {
				return cell.letter
			}
		}
	}
	return 0
}
