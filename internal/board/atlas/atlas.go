// Package atlas holds the coasts, borders, lakes and towns of the world. Positions are
// longitudes and latitudes. A shape that crosses the date line runs on past 180 degrees.
package atlas

import (
	"archive/zip"
	_ "embed" // for the archive
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/paulmach/orb"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/schema"
)

// The credits that the sources ask for, which go with every map made from them.
const (
	LandCredit  = "Outline from Natural Earth; borders are simplified and imply no view on any territory."
	TownsCredit = "Cities from GeoNames (geonames.org, CC BY 4.0), selected and moved to fit."
)

// archive is written by "make atlas". As a string it stays on disk until it is read.
//
//go:embed atlas.zip
var archive string

var files = sync.OnceValues(func() (*zip.Reader, error) {
	return zip.NewReader(strings.NewReader(archive), int64(len(archive)))
})

// load reads an entry. Tests read every one, so a failure is a broken build.
func load[T any](entry string) (value T) {
	r, err := files()
	if err != nil {
		panic(err)
	}
	file, err := r.Open(entry)
	if err != nil {
		panic(err)
	}
	defer file.Close() //nolint:errcheck // it is embedded, and only read
	if err := json.NewDecoder(file).Decode(&value); err != nil {
		panic(err)
	}
	return value
}

// Country is a country or a territory, as the sources list them.
type Country struct {
	// Code has two letters. Land that the sources give to no country has the code ZZ, and no name.
	Code, Name string
	// Aliases are its other names. One that several countries share stands for them all.
	Aliases []string
	Bound   orb.Bound
}

// Town is a place where people live.
type Town struct {
	Name, Country string
	At            orb.Point
	People        int
	Capital       bool
}

// Countries lists them all, by code. The caller must not change the list.
func Countries() []Country { return countries() }

var countries = sync.OnceValue(func() []Country { return load[[]Country](indexEntry) })

// Land returns the country's mainland and islands.
func (c Country) Land() orb.MultiPolygon { return loadLand(landEntry + c.Code) }

// Lakes returns the world's large lakes.
func Lakes() orb.MultiPolygon { return loadLand(lakesEntry) }

func loadLand(entry string) orb.MultiPolygon {
	stored := load[storedLand](entry)
	land := make(orb.MultiPolygon, len(stored))
	for i, rings := range stored {
		for _, ring := range rings {
			land[i] = append(land[i], ring.points())
		}
	}
	return land
}

// Towns returns the country's towns, the largest first.
func (c Country) Towns() []Town {
	stored := load[storedTowns](townsEntry + c.Code)
	towns := make([]Town, len(stored.Names))
	for i, at := range stored.At.points() {
		towns[i] = Town{stored.Names[i], c.Name, at, stored.People[i], i == stored.Capital}
	}
	return towns
}

// Find returns the countries that a text names, and a title for them. Commas, "+" or "and"
// stand between several. A slip is read as the nearest name, and listed in guesses.
func Find(text string) (found []Country, title string, guesses []string, err error) {
	const longest = 2000
	if len(text) > longest {
		return nil, "", nil, fmt.Errorf("the names of a place may take at most %d bytes", longest)
	}
	var titles []string
	for _, name := range split(text) {
		if len(named(name)) == 0 {
			near, ok := schema.Nearest(name, names())
			if !ok || len(containing(name)) > 0 && !strings.HasPrefix(key(near), key(name)) {
				return nil, "", nil, unknown(name)
			}
			guesses, name = append(guesses, fmt.Sprintf("took %q to mean %s", name, near)), near
		}
		matches := named(name)
		titles = append(titles, titleOf(name, matches))
		for _, c := range matches {
			if !slices.ContainsFunc(found, func(d Country) bool { return d.Code == c.Code }) {
				found = append(found, c)
			}
		}
	}
	if len(found) == 0 {
		return nil, "", nil, unknown(text)
	}
	return found, english.Join(slices.Compact(titles), "and"), guesses, nil
}

// containing lists the countries of whose name a text is a part.
func containing(name string) (like []string) {
	for _, c := range Countries() {
		if len(key(name)) > 2 && strings.Contains(key(c.Name), key(name)) {
			like = append(like, c.Name)
		}
	}
	return like
}

func unknown(name string) error {
	like := containing(name)
	if len(like) > 0 {
		return fmt.Errorf("the atlas has no country %q; did you mean %s?", name, english.Join(like[:min(len(like), 5)], "or"))
	}
	return fmt.Errorf("the atlas has no country %q; for any other place, give a box as SOUTH,WEST,NORTH,EAST in degrees", name)
}

// split cuts a list into names, but not a name that has a comma or an "and" of its own.
func split(text string) []string {
	if len(named(text)) > 0 {
		return []string{strings.TrimSpace(text)}
	}
	for _, between := range []string{"+", ",", " and ", " & "} {
		words := strings.Split(text, between)
		if len(words) > 2 && len(named(words[0]+between+words[1])) > 0 {
			return append(split(words[0]+between+words[1]), split(strings.Join(words[2:], between))...)
		}
		if len(words) > 1 {
			return append(split(words[0]), split(strings.Join(words[1:], between))...)
		}
	}
	if key(text) == "" {
		return nil
	}
	return []string{strings.TrimSpace(text)}
}

var shortForms = strings.NewReplacer("&", "and", " st. ", "saint", " st ", "saint")

func key(name string) string {
	name = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(name)), "the ")
	return schema.Fold(shortForms.Replace(" " + name))
}

func named(name string) []Country {
	wanted := key(name)
	var matches []Country
	for _, c := range Countries() {
		if wanted != "" && slices.ContainsFunc(c.spellings(), func(s string) bool { return key(s) == wanted }) {
			matches = append(matches, c)
		}
	}
	return matches
}

func (c Country) spellings() []string { return append([]string{c.Name}, c.Aliases...) }

// names leaves out the codes, which are all a slip away from each other.
func names() []string {
	const longestCode = 3
	var all []string
	for _, c := range Countries() {
		all = append(all, c.spellings()...)
	}
	return slices.DeleteFunc(all, func(name string) bool { return len(name) <= longestCode })
}

// titleOf is a country's usual name, or a group's name as the atlas spells it.
func titleOf(name string, matches []Country) string {
	if len(matches) == 1 {
		return matches[0].Name
	}
	spellings := matches[0].spellings()
	return spellings[slices.IndexFunc(spellings, func(s string) bool { return key(s) == key(name) })]
}
