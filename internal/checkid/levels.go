package checkid

// The ids under "Levels" in the manual.
const (
	RaggedRow           ID = "ragged-row"
	UnknownCell         ID = "unknown-cell"
	NoPlant             ID = "no-plant"
	ExtraPlant          ID = "extra-plant"
	NoBuilding          ID = "no-building"
	TooManyBuildings    ID = "too-many-buildings"
	UnreachableBuilding ID = "unreachable-building"
	SandboxBudget       ID = "sandbox-budget"
	BudgetTooLow        ID = "budget-too-low"
	NoSpareWire         ID = "no-spare-wire"
	BudgetTooLoose      ID = "budget-too-loose"
	StaleBudget         ID = "stale-budget"
	NoBudget            ID = "no-budget"
	TrivialLevel        ID = "trivial-level"
	NoSharing           ID = "no-sharing"
	UnprovenMinimum     ID = "unproven-minimum"
	DuplicateLevel      ID = "duplicate-level"
	DuplicateOrder      ID = "duplicate-order"
)
