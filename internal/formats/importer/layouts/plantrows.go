package layouts

import (
	"slices"

	"strings"

	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// matchPlantRows takes rows such as "3,oil,2,1".
func matchPlantRows(r *facts.Recorder, p piece) reading {
	return plainRows(r, p, lex.PlantTopic, guessPlantColumns)
}

// guessPlantColumns recognises rows of a number, a fuel, an input and an output.
func guessPlantColumns(rows []*syntax.Value, shape string, _ lex.Topic) []string {
	at := strings.IndexByte(shape, 'T')
	if len(shape) != 4 || strings.Count(shape, "T") != 1 || lex.Share(column(rows, at), isFuel) < 0.8 {
		return nil
	}
	// Plants mostly supply more cities than they burn tokens, which tells the two columns apart.
	figures := slices.Delete([]int{0, 1, 2, 3}, at, at+1)
	columns := []string{"number", "input", "output"}
	if lex.Share(rows, func(row *syntax.Value) bool {
		a, _ := lex.WholeNumber(row.Items[figures[1]].Text)
		b, _ := lex.WholeNumber(row.Items[figures[2]].Text)
		return a > b
	}) > 0.5 {
		columns = []string{"number", "output", "input"}
	}
	return slices.Insert(columns, at, "fuel")
}
