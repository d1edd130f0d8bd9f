package validate

import (
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

func importing(files ...ExampleFile) Example {
	command := "import"
	for _, file := range files {
		command += " " + file.Name
	}
	return Example{command + " -o map.json", files}
}

func linksFile(rows string) ExampleFile { return ExampleFile{"links.csv", "from,to,cost\n" + rows} }

// importRules are about other people's files, and come from "gridwright import".
func importRules() []Rule {
	const rows = "Essen,Kassel,18\nKassel,Fulda,8\n"
	return []Rule{{
		ID: checkid.ImportLayout, Severity: schema.Error,
		Summary: "A file's layout is not understood",
		Doc: "The hint lists the layouts that `import` understands. A table with a header row is the easiest to " +
			"get right.",
		Example: importing(ExampleFile{"notes.txt", "Some thoughts on a map."}),
	}, {
		ID: checkid.ImportSyntax, Severity: schema.Error,
		Summary: "A file breaks the syntax of its own format",
		Doc:     "The message gives the line at which reading stopped.",
		Example: importing(ExampleFile{"board.xml", "<map>\n  <city name=\"Essen\">\n</map>"}),
	}, {
		ID: checkid.ImportRow, Severity: schema.Error,
		Summary: "A row cannot be read like the others",
		Doc:     "`import` never leaves out a row without saying so. Correct the row, or delete it.",
		Example: importing(linksFile(rows + "Fulda,Erfurt,thirteen")),
	}, {
		ID: checkid.ImportAmbiguous, Severity: schema.Error,
		Summary: "A file can be read in two ways",
		Doc: "`import` does not guess when a wrong guess could change a figure, so it writes nothing. The hint " +
			"says how to tell it which reading is right.",
		Example: importing(ExampleFile{"links.csv", "from;to;cost\nEssen;Kassel;1,200\nKassel;Fulda;8"}),
	}, {
		ID: checkid.ImportGuess, Severity: schema.Note,
		Summary: "Something was read in the likeliest way",
		Doc:     "The message says what was assumed. It is a warning where the other reading is plausible too.",
		Example: importing(ExampleFile{"deck.csv", "number,fuel,input,output\n3,oil,2,1\n4,coal,2,1\n20,coal,3,5"}),
	}, {
		ID: checkid.ImportSkipped, Severity: schema.Note,
		Summary: "A part of a file was left out",
		Doc:     "Titles, totals, comments and unknown columns are named as they are skipped. It is a warning where the part may hold data, such as a hidden sheet.",
		Example: importing(ExampleFile{"links.csv", "My map\nfrom,to,cost\n" + rows + "Fulda,Erfurt,13"}),
	}, {
		ID: checkid.ImportValue, Severity: schema.Warning,
		Summary: "A value was kept that a map or level cannot have",
		Doc:     "The value is copied unchanged, so that `validate` will point at it in the new file.",
		Example: importing(linksFile(rows + "Fulda,Erfurt,0.1")),
	}, {
		ID: checkid.ImportRepeat, Severity: schema.Note,
		Summary: "Something is listed twice with the same values",
		Doc: "The repeated entry is kept only once. This is a note for a connection, and a warning for a city or a " +
			"plant.",
		Example: importing(linksFile(rows + "Essen,Kassel,18")),
	}, {
		ID: checkid.ImportConflict, Severity: schema.Warning,
		Summary: "Something is listed twice with different values",
		Doc:     "Check it against the board, and correct the source or the new file.",
		Example: importing(linksFile(rows + "Essen,Kassel,13")),
	}, {
		ID: checkid.ImportOneWay, Severity: schema.Warning,
		Summary: "A connection is listed from one end only",
		Doc: "The file lists most connections under both of their cities, but this one under only one. A name may " +
			"be misspelt at one end. The connection is kept.",
		Example: importing(ExampleFile{"links.json", `{"essen": {"kassel": 18, "fulda": 25},` + "\n " + `"kassel": {"essen": 18, "fulda": 8, "halle": 15},` + "\n " + `"fulda": {"kassel": 8},` + "\n " + `"halle": {"kassel": 15}}`}),
	}, {
		ID: checkid.ImportNearName, Severity: schema.Warning,
		Summary: "Two names are nearly alike",
		Doc:     "They are kept as two cities, never merged. If they are one, correct the source and import it again.",
		Example: importing(linksFile(rows + "Kasel,Erfurt,15")),
	}, {
		ID: checkid.ImportUnlisted, Severity: schema.Warning,
		Summary: "A connection names a city that the list of cities lacks",
		Doc:     "The city is added without a region or a position. Its name may be misspelt in either place.",
		Example: importing(ExampleFile{"cities.csv", "name,region\nEssen,west\nKassel,west"}, linksFile("Essen,Kassel,18\nKassel,Fulda,8")),
	}, {
		ID: checkid.ImportApart, Severity: schema.Warning,
		Summary: "Some imported cities are not connected to the rest",
		Doc:     "Connections of cost 0 are the ones most often left out of a transcription.",
		Example: importing(linksFile(rows + "Halle,Leipzig,2")),
	}, {
		ID: checkid.ImportDraft, Severity: schema.Note,
		Summary: "The result is a draft",
		Doc:     "The message says what it still needs: regions or positions for a map, a budget for a level.",
		Example: importing(linksFile(rows + "Fulda,Erfurt,13")),
	}}
}
