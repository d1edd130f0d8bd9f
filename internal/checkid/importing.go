package checkid

// The ids under "Importing" in the manual.
const (
	ImportLayout    ID = "import-layout"
	ImportSyntax    ID = "import-syntax"
	ImportRow       ID = "import-row"
	ImportAmbiguous ID = "import-ambiguous"
	ImportGuess     ID = "import-guess"
	ImportSkipped   ID = "import-skipped"
	ImportValue     ID = "import-value"
	ImportRepeat    ID = "import-repeat"
	ImportConflict  ID = "import-conflict"
	ImportOneWay    ID = "import-one-way"
	ImportNearName  ID = "import-near-name"
	ImportUnlisted  ID = "import-unlisted"
	ImportApart     ID = "import-apart"
	ImportDraft     ID = "import-draft"
)
