package checkid

// The ids under "Packs" in the manual.
const (
	BadPackLevel        ID = "bad-pack-level"
	BadUnlock           ID = "bad-unlock"
	BadLesson           ID = "bad-lesson"
	TerrainBeforeLesson ID = "terrain-before-lesson"
	CurveSpike          ID = "curve-spike"
	CurveDip            ID = "curve-dip"
)
