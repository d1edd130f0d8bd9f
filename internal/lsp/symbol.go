package lsp

import (
	"cmp"
	"slices"
	"sync"

	"github.com/gridwright/gridwright/schema"
)

// The sorts of thing that a token can name. A section of the rules that holds things by
// id, such as "fuels" or "triggers", is a sort as well.
const (
	sortCity      = "cities"
	sortRegion    = "regions"
	sortPlant     = "plants"
	sortTag       = "tags"
	sortCountry   = "countries"
	sortMap       = "map"
	sortExpansion = "expansion"
	sortCheck     = "check"
)

// role says what a token names, and whether it declares that thing or refers to it.
type role struct {
	sort     string
	declares bool
}

// sections lists the parts of the rules that hold things by id. It follows the schema,
// so that a new section and the keys named after it need no code here.
var sections = sync.OnceValue(func() (names []string) {
	for _, m := range schemas()["map"].Find("/$defs/rules/properties").Entries() {
		if m.Value.Get("propertyNames") != nil {
			names = append(names, m.Key.Text)
		}
	}
	return names
})

// valueSorts has the keys whose name does not tell which sort their value names.
var valueSorts = map[string]string{
	"cardActive": "cards", "coveredBy": "cards", "removes": "cards", "revealed": "cards", "retired": "cards",
	"fired": "triggers", "before": "triggers", "after": "triggers",
	"sellsTo": "markets", "tieMarket": "markets",
	"tag": sortTag, "country": sortCountry,
}

// keySorts has the objects whose keys refer to things.
var keySorts = map[string]string{
	"fuelOnSale": "fuels", "byDeck": "decks", "with": sortExpansion, "refuses": sortExpansion,
}

func (t *token) role() role {
	switch {
	case t.parent == nil || !t.isScalar():
		return role{}
	case t.isKey():
		return keyRole(t.parent)
	}
	own, field, owner := t.shape(), t.field(), t.owner()
	switch {
	case owner == nil:
		return role{}
	case own.is("cityId"):
		return role{sortCity, field == "id" && owner.shape().is("city")}
	case own.is("regionId"):
		return role{sortRegion, field == "id" && owner.shape().is("region")}
	case own.is("reference"):
		return role{sort: referenceSort(t)}
	case field == "number" && owner.shape().is("plant"):
		return role{sortPlant, true}
	case t.parent.shape().is("plantNumbers"), t.parent.Kind == schema.Array && t.parent.shape().is("plantFilter"):
		return role{sort: sortPlant}
	case own.is("plantNumbers"):
		return role{sort: sortPlant}
	case field == "rule" && owner.shape().is("silenceEntry"):
		return role{sort: sortCheck}
	case t.Kind == schema.Number && isNumber(t.Text) || !own.takes("string"):
		return role{}
	}
	return wordRole(field, owner)
}

func isNumber(text string) bool {
	_, ok := (&schema.Node{Kind: schema.Number, Text: text}).Float()
	return ok
}

func keyRole(object *token) role {
	name := object.field()
	switch {
	case isSection(object):
		return role{name, true}
	case isSection(object.parent) && object.parent.field() == "markets":
		return role{sort: "fuels"}
	}
	return role{sort: keySorts[name]}
}

func isSection(object *token) bool {
	return object != nil && slices.Contains(sections(), object.field()) && object.shape().has("propertyNames")
}

func wordRole(field string, owner *token) role {
	switch {
	case field == "tags":
		return role{sortTag, true}
	case field == "country" && owner.shape().is("city"):
		return role{sortCountry, true}
	case field == "deck" && !owner.shape().is("plantFilter"):
		return role{} // a campaign's deck of cards, which nothing declares
	case slices.Contains(sections(), field+"s"):
		return role{sort: field + "s"}
	}
	return role{sort: valueSorts[field]}
}

func referenceSort(t *token) string {
	switch t.field() {
	case "extends":
		return cmp.Or(t.parent.Get("kind").Str(), sortMap)
	case "map":
		return sortMap
	}
	return sortExpansion
}

// declaration is the token that brings a thing into the game, and its file.
type declaration struct {
	file *outline
	*token
}

// body returns the object that describes the thing.
func (d declaration) body() *schema.Node {
	if d.isKey() {
		return d.parent.Get(d.Text)
	}
	return d.owner().Node
}

// declarations lists the things of a sort in a family, each where it is first declared.
func declarations(family []*outline, sort string) []declaration {
	var found []declaration
	seen := map[string]bool{}
	for _, file := range family {
		for _, t := range file.tokens {
			if t.Text != "" && !seen[t.Text] && t.role() == (role{sort, true}) {
				seen[t.Text] = true
				found = append(found, declaration{file, t})
			}
		}
	}
	return found
}

func lookUp(family []*outline, sort, id string) (declaration, bool) {
	all := declarations(family, sort)
	i := slices.IndexFunc(all, func(d declaration) bool { return d.Text == id })
	if i < 0 {
		return declaration{}, false
	}
	return all[i], true
}
