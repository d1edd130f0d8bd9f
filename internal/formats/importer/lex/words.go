package lex

import (
	"slices"

	"strings"
	"sync"
	"unicode"

	"github.com/gridwright/gridwright/schema"
)

// Role is what a column or key holds. The names are those of --columns and --field.
type Role string

// The roles: those of a board, then those of a deck.
const (
	RoleID           Role = "id"
	RoleName         Role = "name"
	RoleFrom         Role = "from"
	RoleTo           Role = "to"
	RoleEnds         Role = "pair"
	RoleCost         Role = "cost"
	RoleRegion       Role = "region"
	RoleColor        Role = "color"
	RoleX            Role = "x"
	RoleY            Role = "y"
	RoleLatitude     Role = "latitude"
	RoleLongitude    Role = "longitude"
	RolePosition     Role = "position"
	RoleCountry      Role = "country"
	RoleHouseCosts   Role = "houseCosts"
	RoleHousesByStep Role = "housesByStep"
	RoleEntryCost    Role = "entryCost"
	RoleNeighbours   Role = "neighbours"
	RoleRecord       Role = "record"

	RoleNumber Role = "number"
	RoleFuel   Role = "fuel"
	RoleInput  Role = "input"
	RoleOutput Role = "output"
	RoleBack   Role = "back"
	RoleDeck   Role = "deck"
)

// synonyms lists the words for each role, folded, the surest first.
type synonyms []struct {
	role  Role
	words string
}

var boardSynonyms = synonyms{
	{RoleID, "id key code slug identifier index idx no nr num number"},
	{RoleName, "name label title city town node vertex place location stadt ort ville nom ciudad nombre cidade nome citta miasto stad naam text"},
	{RoleFrom, "from source src origin start begin first frm von de desde origen origem depart da van left tail n1 v1 c1 p1 1 a one u i"},
	{RoleTo, "to target dest dst destination end second neighbour neighbor connectsto connectedto connected adjacent other ref " +
		"nach zu ziel vers arrivee hasta destino para naar finish right head n2 v2 c2 p2 2 b two v j"},
	{RoleEnds, "pair between ends endpoints connects link connection edge route cities nodes vertices towns"},
	{RoleCost, "cost price weight elektro elektros fee toll kosten preis gewicht cout prix costo coste custo precio preco peso koszt prijs " +
		"costs distance dist length len value val amount w c"},
	{RoleRegion, "region area zone district group sector section territory province gebiet regiao zona regio"},
	{RoleColor, "color colour fillcolor farbe couleur cor colore kleur"},
	{RoleX, "x cx"},
	{RoleY, "y cy"},
	{RoleLatitude, "latitude lat"},
	{RoleLongitude, "longitude lon lng long"},
	{RolePosition, "position pos coordinates coords coord coordinate xy location loc point center centre"},
	{RoleCountry, "country land nation pays pais"},
	{RoleHouseCosts, "housecosts slotcosts houseprices"},
	{RoleHousesByStep, "housesbystep"},
	{RoleEntryCost, "entrycost"},
	{RoleNeighbours, "neighbours neighbors connections links edges adjacency adjacencies adj routes nachbarn voisins " +
		"connectedcities adjacentcities neighbourcities neighborcities targets destinations"},
	{RoleRecord, "record"},
}

var plantSynonyms = synonyms{
	{RoleNumber, "number num no nr typenumbid bid minbid minimumbid cost price basecost mincost value plant card id nummer"},
	{RoleFuel, "fuel fuels fueltype fueltypes resourcetype resourcetypes resource type kind rohstoff"},
	{RoleInput, "input inputs resourcesrequired resourcesneeded required needed requires needs consumes consumption burns uses " +
		"fuelcost resourcecost fuelamount resourceamount resourcecount numresources fuelrequired fuelneeded resources amount quantity intake"},
	{RoleOutput, "output citiespowered powers powered power supplies cities numcities houses housespowered homes capacity production produces stadte"},
	{RoleBack, "back"},
	{RoleDeck, "deck set"},
}

// Ranked is a role with how sure its word is; lower is surer.
type Ranked struct {
	Role Role
	Rank int
}

func (s synonyms) index() map[string]Ranked {
	index := map[string]Ranked{}
	for _, entry := range s {
		for rank, word := range strings.Fields(entry.words) {
			if _, taken := index[word]; !taken {
				index[word] = Ranked{entry.role, rank + 1}
			}
		}
	}
	return index
}

var (
	boardWords = sync.OnceValue(boardSynonyms.index)
	plantWords = sync.OnceValue(plantSynonyms.index)
)

// FieldNames lists the roles.
func FieldNames() []string {
	var names []string
	for _, entry := range slices.Concat(boardSynonyms, plantSynonyms) {
		names = append(names, string(entry.role))
	}
	return names
}

// Words splits a key such as "startCity_2 (km)" into folded words, without its unit.
func Words(key string) []string {
	const longestKey = 80
	if len(key) > longestKey {
		return nil
	}
	if i := strings.IndexAny(key, "([（"); i > 0 {
		key = key[:i]
	}
	var b strings.Builder
	previous := ' '
	for _, r := range key {
		if unicode.IsUpper(r) && unicode.IsLower(previous) || unicode.IsDigit(r) != unicode.IsDigit(previous) {
			b.WriteByte(' ')
		}
		previous = r
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		}
		b.WriteRune(r)
	}
	all := strings.Fields(b.String())
	for i := range all {
		all[i] = schema.Fold(all[i])
	}
	return all
}

// OneOf reports whether a list of words separated by spaces has a word.
func OneOf(word, list string) bool {
	for candidate := range strings.SplitSeq(list, " ") {
		if candidate == word {
			return true
		}
	}
	return false
}

// Words that a key may add without changing its meaning: the first kind go first,
// so that "city id" is an id and "from city id" an end.
var fillers = [...]string{
	"city node vertex town stadt ville ciudad connection link edge route travel travelling transfer build plant the of in map m px",
	"name id index idx ref pos position coord coordinate loc location point endpoint end side elektro color colour",
}

// lookUp finds a key's role, dropping filler words until what is left is known.
func lookUp(key string, index map[string]Ranked) Ranked {
	const perFiller = 100
	parts := Words(key)
	for round := 0; ; round++ {
		if found, ok := index[strings.Join(parts, "")]; ok {
			found.Rank += round * perFiller
			return found
		}
		if round == len(fillers) {
			return Ranked{}
		}
		parts = slices.DeleteFunc(parts, func(word string) bool { return OneOf(word, fillers[round]) })
	}
}
