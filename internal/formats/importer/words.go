package importer

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gridwright/gridwright/schema"
)

// role is what a column or key holds. The names are those of --columns and --field.
type role string

const (
	roleID           role = "id"
	roleName         role = "name"
	roleFrom         role = "from"
	roleTo           role = "to"
	roleEnds         role = "pair"
	roleCost         role = "cost"
	roleRegion       role = "region"
	roleColor        role = "color"
	roleX            role = "x"
	roleY            role = "y"
	roleLatitude     role = "latitude"
	roleLongitude    role = "longitude"
	rolePosition     role = "position"
	roleCountry      role = "country"
	roleHouseCosts   role = "houseCosts"
	roleHousesByStep role = "housesByStep"
	roleEntryCost    role = "entryCost"
	roleNeighbours   role = "neighbours"
	roleRecord       role = "record"

	roleNumber role = "number"
	roleFuel   role = "fuel"
	roleInput  role = "input"
	roleOutput role = "output"
	roleBack   role = "back"
	roleDeck   role = "deck"
)

// synonyms lists the words for each role, folded, the surest first.
type synonyms []struct {
	role  role
	words string
}

var boardSynonyms = synonyms{
	{roleID, "id key code slug identifier index idx no nr num number"},
	{roleName, "name label title city town node vertex place location stadt ort ville nom ciudad nombre cidade nome citta miasto stad naam text"},
	{roleFrom, "from source src origin start begin first frm von de desde origen origem depart da van left tail n1 v1 c1 p1 1 a one u i"},
	{roleTo, "to target dest dst destination end second neighbour neighbor connectsto connectedto connected adjacent other ref " +
		"nach zu ziel vers arrivee hasta destino para naar finish right head n2 v2 c2 p2 2 b two v j"},
	{roleEnds, "pair between ends endpoints connects link connection edge route cities nodes vertices towns"},
	{roleCost, "cost price weight elektro elektros fee toll kosten preis gewicht cout prix costo coste custo precio preco peso koszt prijs " +
		"costs distance dist length len value val amount w c"},
	{roleRegion, "region area zone district group sector section territory province gebiet regiao zona regio"},
	{roleColor, "color colour fillcolor farbe couleur cor colore kleur"},
	{roleX, "x cx"},
	{roleY, "y cy"},
	{roleLatitude, "latitude lat"},
	{roleLongitude, "longitude lon lng long"},
	{rolePosition, "position pos coordinates coords coord coordinate xy location loc point center centre"},
	{roleCountry, "country land nation pays pais"},
	{roleHouseCosts, "housecosts slotcosts houseprices"},
	{roleHousesByStep, "housesbystep"},
	{roleEntryCost, "entrycost"},
	{roleNeighbours, "neighbours neighbors connections links edges adjacency adjacencies adj routes nachbarn voisins " +
		"connectedcities adjacentcities neighbourcities neighborcities"},
	{roleRecord, "record"},
}

var plantSynonyms = synonyms{
	{roleNumber, "number num no nr typenumbid bid minbid minimumbid cost price basecost mincost value plant card id nummer"},
	{roleFuel, "fuel fuels fueltype fueltypes resourcetype resourcetypes resource type kind rohstoff"},
	{roleInput, "input inputs resourcesrequired resourcesneeded required needed requires needs consumes consumption burns uses " +
		"fuelcost resourcecost fuelamount resourceamount resourcecount numresources fuelrequired fuelneeded resources amount quantity intake"},
	{roleOutput, "output citiespowered powers powered power supplies cities numcities houses housespowered capacity production produces stadte"},
	{roleBack, "back"},
	{roleDeck, "deck set"},
}

// ranked is a role with how sure its word is; lower is surer.
type ranked struct {
	role role
	rank int
}

func (s synonyms) index() map[string]ranked {
	index := map[string]ranked{}
	for _, entry := range s {
		for rank, word := range strings.Fields(entry.words) {
			if _, taken := index[word]; !taken {
				index[word] = ranked{entry.role, rank + 1}
			}
		}
	}
	return index
}

var (
	boardWords = sync.OnceValue(boardSynonyms.index)
	plantWords = sync.OnceValue(plantSynonyms.index)
)

func fieldNames() []string {
	var names []string
	for _, entry := range slices.Concat(boardSynonyms, plantSynonyms) {
		names = append(names, string(entry.role))
	}
	return names
}

// words splits a key such as "startCity_2 (km)" into folded words, without its unit.
func words(key string) []string {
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
		if previous = r; !unicode.IsLetter(r) && !unicode.IsDigit(r) {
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

// oneOf reports whether a list of words separated by spaces has a word.
func oneOf(word, list string) bool {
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
func lookUp(key string, index map[string]ranked) ranked {
	const perFiller = 100
	parts := words(key)
	for round := 0; ; round++ {
		if found, ok := index[strings.Join(parts, "")]; ok {
			found.rank += round * perFiller
			return found
		}
		if round == len(fillers) {
			return ranked{}
		}
		parts = slices.DeleteFunc(parts, func(word string) bool { return oneOf(word, fillers[round]) })
	}
}

// role returns what a column or key holds on a board.
func (r *reader) role(key string) ranked {
	found, known := r.roles[key]
	if !known {
		found = r.override(key, lookUp(key, boardWords()))
		r.roles[key] = found
	}
	return found
}

// plantRole returns what a column or key holds in a deck.
func (r *reader) plantRole(key string) ranked {
	found, known := r.roles["\n"+key]
	if !known {
		found = r.override(key, cmp.Or(lookUp(key, plantWords()), byKeyword(key)))
		r.roles["\n"+key] = found
	}
	return found
}

// byKeyword knows a plant's field by one word of a longer key, such as "output_cities".
func byKeyword(key string) ranked {
	const unsure = 1000
	for _, word := range words(key) {
		switch {
		case oneOf(word, "output powered powerable supplied"):
			return ranked{roleOutput, unsure}
		case oneOf(word, "input consumed consumption required needed"):
			return ranked{roleInput, unsure}
		}
	}
	return ranked{}
}

// override applies --field, which both gives a role to one key and takes it from all others.
func (r *reader) override(key string, guess ranked) ranked {
	if len(r.Fields) == 0 {
		return guess
	}
	for _, field := range fieldNames() {
		if name, given := r.Fields[field]; given && strings.EqualFold(name, key) {
			return ranked{role: role(field)}
		}
	}
	if _, given := r.Fields[string(guess.role)]; given && key != string(guess.role) {
		return ranked{}
	}
	return guess
}

// topic is what a list, section or sheet is about.
type topic uint8

const (
	anyTopic topic = iota
	linkTopic
	cityTopic
	regionTopic
	plantTopic
	boardTopic
)

func (t topic) isTable() bool { return t != anyTopic && t != boardTopic }

// topicWords knows single words.
func topicWords(word string) topic {
	switch word = strings.ToLower(word); {
	case oneOf(word, "connections connection edges edge links link routes route roads road costs cost distances weights neighbours "+
		"neighbors neighbour neighbor adjacency adjacencies adjacent adj matrix paths pipes arcs verbindungen kanten liaisons conexiones conexoes"):
		return linkTopic
	case oneOf(word, "cities city citys nodes node vertices vertex towns town places locations positions coordinates names labels "+
		"stadte staedte orte villes ciudades cidades"):
		return cityTopic
	case oneOf(word, "regions region areas area zones zone districts regionen gebiete regiones"):
		return regionTopic
	case oneOf(word, "plants plant powerplants powerplant deck cards card kraftwerke"):
		return plantTopic
	case oneOf(word, "map board graph game data network"):
		return boardTopic
	}
	return anyTopic
}

// topicOf reads a heading or key: "Edges:", "cityList" or "travelling_costs", but not "Kansas City".
func topicOf(key string) topic {
	parts := words(key)
	if len(parts) == 1 {
		return topicWords(parts[0])
	}
	if len(parts) == 2 && oneOf(parts[0], "connected adjacent neighbour neighbor neighbouring neighboring linked") {
		return linkTopic
	}
	trimmed := slices.DeleteFunc(slices.Clone(parts), func(word string) bool {
		return oneOf(word, "list lists data table map info array set section add connect all of power") || word == "" || word[0] <= '9'
	})
	if len(trimmed) == 0 || len(trimmed) > 3 {
		return anyTopic
	}
	last := trimmed[len(trimmed)-1]
	if len(trimmed) == 1 || strings.HasSuffix(last, "s") || last == "matrix" {
		return topicWords(last)
	}
	return anyTopic
}
