package checkid

// The ids under "Drawings" in the manual.
const (
	NoPosition          ID = "no-position"
	OverlappingCities   ID = "overlapping-cities"
	NotPlanar           ID = "not-planar"
	MisplacedCity       ID = "misplaced-city"
	CrossingConnections ID = "crossing-connections"
	ThroughCity         ID = "through-city"
	OddCost             ID = "odd-cost"
	MissingConnection   ID = "missing-connection"
	MissingGlyph        ID = "missing-glyph"
	CrowdedCost         ID = "crowded-cost"
)
