package main

import (
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/gridwright/gridwright/internal/board/atlas"
)

// nobody is the code of land that the sources give to no country.
const nobody = "ZZ"

// codeOf turns a country's number into its two letters.
func codeOf(number string) string {
	region, err := language.ParseRegion(number)
	if err != nil {
		return nobody
	}
	return region.String()
}

// usual holds the names that the library has in an older or a longer form, then other
// names that people type. An empty first name keeps the library's.
var usual = map[string][]string{
	"AE": {"", "UAE", "Emirates"},
	"BA": {"", "Bosnia"},
	"CD": {"DR Congo", "Democratic Republic of the Congo", "Democratic Republic of Congo", "DRC"},
	"CG": {"Republic of the Congo", "Republic of Congo"},
	"CI": {"", "Ivory Coast"},
	"CZ": {"", "Czech Republic"},
	"GB": {"", "UK", "Britain", "Great Britain"},
	"HK": {"Hong Kong"},
	"KP": {"", "DPRK"},
	"KR": {"", "Republic of Korea"},
	"MK": {"North Macedonia"},
	"MM": {"Myanmar", "Burma"},
	"MO": {"Macao"},
	"NL": {"", "Holland"},
	"PS": {"Palestine"},
	"RU": {"", "Russian Federation"},
	"SZ": {"Eswatini"},
	"TL": {"", "East Timor"},
	"TR": {"", "Türkiye"},
	"US": {"", "America"},
}

// groups are names that stand for several countries.
var groups = [][2]string{
	{"Baltic states", "EE LV LT"},
	{"Benelux", "BE NL LU"},
	{"Central America", "BZ CR GT HN NI PA SV"},
	{"Central Asia", "KG KZ TJ TM UZ"},
	{"Iberia", "AD ES PT"},
	{"Korea", "KP KR"},
	{"Scandinavia", "DK NO SE"},
	{"South America", "AR BO BR CL CO EC GF GY PE PY SR UY VE"},
}

// country names a country in English, in its own language and by its codes.
func country(code string, alsoCalled []string) atlas.Country {
	c := atlas.Country{Code: code}
	if code == nobody {
		return c
	}
	region := language.MustParseRegion(code)
	c.Name = strings.ReplaceAll(display.English.Regions().Name(region), "&", "and")
	c.Aliases = slices.Concat(alsoCalled, []string{code, region.ISO3()})
	names := usual[code]
	if names != nil {
		c.Aliases = append(c.Aliases, names[1:]...)
		if names[0] != "" {
			c.Name, c.Aliases = names[0], append(c.Aliases, c.Name)
		}
	}
	spoken, _ := language.Make("und-" + code).Base()
	namer := display.Regions(language.Make(spoken.String()))
	if namer != nil {
		c.Aliases = append(c.Aliases, namer.Name(region))
	}
	for _, group := range groups {
		if slices.Contains(strings.Fields(group[1]), code) {
			c.Aliases = append(c.Aliases, group[0])
		}
	}
	c.Aliases = slices.DeleteFunc(c.Aliases, func(alias string) bool { return alias == "" || alias == c.Name })
	return c
}
