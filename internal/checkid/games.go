package checkid

// The ids under "Games and replays" in the manual.
const (
	GameStalled       ID = "game-stalled"
	IdleRule          ID = "idle-rule"
	NotPlayed         ID = "not-played"
	BrokenInvariant   ID = "broken-invariant"
	FailedExpectation ID = "failed-expectation"
	IdleExpectation   ID = "idle-expectation"
	ShortGame         ID = "short-game"
	LongGame          ID = "long-game"
	SkippedStep       ID = "skipped-step"
	MarketDrift       ID = "market-drift"
	UnusedDeck        ID = "unused-deck"
	PowerlessWinner   ID = "powerless-winner"
	PlantNeverAllowed ID = "plant-never-allowed"
	BadSetup          ID = "bad-setup"
	IllegalZone       ID = "illegal-zone"
	BadMove           ID = "bad-move"
	IllegalMove       ID = "illegal-move"
	MissingMove       ID = "missing-move"
	WrongFigure       ID = "wrong-figure"
	WrongDraw         ID = "wrong-draw"
	GameOver          ID = "game-over"
	GameNotOver       ID = "game-not-over"
)
