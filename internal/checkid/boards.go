package checkid

// The ids under "Boards" in the manual.
const (
	UnknownCity         ID = "unknown-city"
	UnknownRegion       ID = "unknown-region"
	DuplicateCity       ID = "duplicate-city"
	DuplicateRegion     ID = "duplicate-region"
	StraySpace          ID = "stray-space"
	SimilarNames        ID = "similar-names"
	SelfConnection      ID = "self-connection"
	ConflictingCosts    ID = "conflicting-costs"
	DuplicateConnection ID = "duplicate-connection"
	DraftMap            ID = "draft-map"
	CityWithoutRegion   ID = "city-without-region"
	EmptyRegion         ID = "empty-region"
	IsolatedCity        ID = "isolated-city"
	CutOff              ID = "cut-off"
	SplitRegion         ID = "split-region"
	UnevenRegions       ID = "uneven-regions"
)
