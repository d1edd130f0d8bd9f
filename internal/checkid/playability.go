package checkid

// The ids under "Playability" in the manual.
const (
	NoZone            ID = "no-zone"
	StrandedCities    ID = "stranded-cities"
	UndealtZone       ID = "undealt-zone"
	UnreachableEnd    ID = "unreachable-end"
	BoardFillsUp      ID = "board-fills-up"
	UnreachableStep2  ID = "unreachable-step2"
	UnprovenZones     ID = "unproven-zones"
	UnprovenRule      ID = "unproven-rule"
	StartPrice        ID = "start-price"
	TooFewTokens      ID = "too-few-tokens"
	OddRefill         ID = "odd-refill"
	FuelNeverSold     ID = "fuel-never-sold"
	FuelNeverRefilled ID = "fuel-never-refilled"
	UnknownPlant      ID = "unknown-plant"
	DuplicatePlant    ID = "duplicate-plant"
	PlantMovedTwice   ID = "plant-moved-twice"
	TooFewPlants      ID = "too-few-plants"
	ShortDeck         ID = "short-deck"

	PlantCannotRun      ID = "plant-cannot-run"
	PlantCannotBeBought ID = "plant-cannot-be-bought"
	OddFigure           ID = "odd-figure"
	OddPlant            ID = "odd-plant"
)
