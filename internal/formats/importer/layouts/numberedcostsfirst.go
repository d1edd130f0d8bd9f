package layouts

import (
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
)

// matchNumberedCostsFirst takes rows of a city's number, then each cost and the number of its neighbour.
func matchNumberedCostsFirst(r *facts.Recorder, p piece) reading {
	return numberedReading(r, p, true, r.Layout == "numbered-costs-first")
}
