package importer

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/formats/importer/lex"
	"github.com/gridwright/gridwright/internal/testkit"
)

// workbookOf makes an .xlsx file from a sheet's name, its rows as XML, a name, and so on.
func workbookOf(tb testing.TB, sharedStrings string, namesAndRows ...string) string {
	const (
		space  = `xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	)
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	part := func(name, text string) {
		w, err := archive.Create(name)
		require.NoError(tb, err)
		_, err = w.Write([]byte(text))
		require.NoError(tb, err)
	}
	var sheets, links string
	for i, sheet := range slices.Collect(slices.Chunk(namesAndRows, 2)) {
		rows, merged, _ := strings.Cut(sheet[1], "<mergeCells>")
		sheets += fmt.Sprintf(`<sheet name="%s" sheetId="1%[2]d" r:id="r%[2]d"/>`, sheet[0], i)
		links += fmt.Sprintf(`<Relationship Id="r%d" Target="worksheets/s%[1]d.xml"/>`, i)
		part(fmt.Sprintf("xl/worksheets/s%d.xml", i), "<worksheet "+space+"><sheetData>"+rows+"</sheetData><mergeCells>"+merged+"</mergeCells></worksheet>")
	}
	const relations = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	part("_rels/.rels", relations+`<Relationship Type="`+office+`/officeDocument" Target="xl/workbook.xml"/></Relationships>`)
	part("xl/workbook.xml", `<workbook `+space+` xmlns:r="`+office+`"><sheets>`+sheets+`</sheets><calcPr fullCalcOnLoad="1"/></workbook>`)
	part("xl/_rels/workbook.xml.rels", relations+links+"</Relationships>")
	part("xl/sharedStrings.xml", "<sst "+space+">"+sharedStrings+"</sst>")
	require.NoError(tb, archive.Close())
	return file.String()
}

// sheetOf turns lines of cells between commas into rows that start at B2.
func sheetOf(table string) string {
	var b strings.Builder
	for i, line := range strings.Split(strings.TrimSpace(table), "\n") {
		fmt.Fprintf(&b, `<row r="%d">`, i+2)
		for j, cell := range strings.Split(line, ",") {
			if lex.NumberText(cell) != "" {
				fmt.Fprintf(&b, `<c r="%c%d"><v>%s</v></c>`, 'B'+j, i+2, cell)
			} else {
				fmt.Fprintf(&b, `<c r="%c%d" t="inlineStr"><is><t>%s</t></is></c>`, 'B'+j, i+2, cell)
			}
		}
		b.WriteString("</row>")
	}
	return b.String()
}

func TestAWorkbookWithoutItsRootPartStillOpens(t *testing.T) {
	book := strings.ReplaceAll(workbookOf(t, "", "Costs", sheetOf("Ash,Birch,9")), "_rels/.rels", "_rels/.gone")
	assert.Equal(t, "ash birch 9", linksOf(parsed(t, importText(Options{}, "a.xlsx", book))))
}

func TestAWorkbookOfSeveralSheets(t *testing.T) {
	book := workbookOf(t, "",
		"Read me", sheetOf("Made in an afternoon"),
		"Costs", sheetOf("My board\n,Ash,Birch,Cedar,Elm Park\nAsh,,3,0\nBirch,,,12,7.0000000000000009\nCedar,,,,5\nElm Park"),
		"Cities", sheetOf("Ash,north,10,20\nBirch,north,30,40.5\nCedar,south,50,60\nElm Park,south,70,80"),
		`Old" state="hidden`, sheetOf("Ash,Birch,9"))
	result := importText(Options{}, "a.xlsx", book)
	assert.Equal(t, sampleLinks, linksOf(parsed(t, result)))
	assert.Equal(t, sampleCities, citiesOf(parsed(t, result)))
	assert.Equal(t, []string{"import-skipped", "import-skipped", "import-skipped"}, testkit.Rules(result.Diagnostics))
	assert.Equal(t, "ash birch 9", linksOf(parsed(t, importText(Options{Only: "old"}, "a.xlsx", book))))
}

func TestCellsOfAWorkbook(t *testing.T) {
	const (
		texts = `<si><r><t>Elm </t></r><r><t>Park</t></r><rPh><t>aid</t></rPh></si><si><t>Ash</t></si>`
		ends  = `<c t="s"><v>0</v></c><c t="s"><v>1</v></c>`
	)
	result := importText(Options{}, "a.xlsx", workbookOf(t, texts, "S", `<row>`+ends+`<c><f>1+2</f><v>3</v></c></row>`))
	assert.Equal(t, "ash elm-park 3", linksOf(parsed(t, result)))

	result = importText(Options{}, "a.xlsx", workbookOf(t, texts, "Links", sheetOf("from,to,cost")+`<row r="7"><c r="A7"/>`+ends+`<c><f>1+2</f></c></row>`))
	require.Nil(t, result.Document)
	assert.Contains(t, result.Diagnostics[0].String(), "a.xlsx:7:4: error: Links!D7: the cost is the formula \"=1+2\", which was never calculated")

	for _, damaged := range []string{"PK\x03\x04 and no more", workbookOf(t, ""), workbookOf(t, "", "S", sheetOf("Ash,Elm,3")+"<row>")} {
		assert.Equal(t, []string{"import-syntax"}, testkit.Rules(importText(Options{}, "a.xlsx", damaged).Diagnostics))
	}
}

func TestAGridInASheet(t *testing.T) {
	root := parsed(t, importText(Options{}, "a.xlsx", workbookOf(t, "", "S", sheetOf("P,,#\n,\n,~,B"))))
	grid, err := root.Get("grid").MarshalJSON()
	require.NoError(t, err)
	assert.Equal(t, `["P.#","...",".~B"]`, string(grid))
}
