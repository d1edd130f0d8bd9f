package lex

import (
	"slices"

	"strings"
)

// Topic is what a list, section or sheet is about.
type Topic uint8

// The topics.
const (
	AnyTopic Topic = iota
	LinkTopic
	CityTopic
	RegionTopic
	PlantTopic
	BoardTopic
)

// IsTable reports whether a topic is one kind of row.
func (t Topic) IsTable() bool { return t != AnyTopic && t != BoardTopic }

// TopicWords knows single words.
func TopicWords(word string) Topic {
	word = strings.ToLower(word)
	switch {
	case OneOf(word, "connections connection edges edge links link routes route roads road costs cost distances weights neighbours "+
		"neighbors neighbour neighbor adjacency adjacencies adjacent adj matrix paths pipes arcs verbindungen kanten liaisons conexiones conexoes"):
		return LinkTopic
	case OneOf(word, "cities city citys nodes node vertices vertex towns town places locations positions coordinates names labels "+
		"stadte staedte orte villes ciudades cidades"):
		return CityTopic
	case OneOf(word, "regions region areas area zones zone districts regionen gebiete regiones"):
		return RegionTopic
	case OneOf(word, "plants plant powerplants powerplant deck cards card kraftwerke"):
		return PlantTopic
	case OneOf(word, "map board graph game data network"):
		return BoardTopic
	}
	return AnyTopic
}

// TopicOf reads a heading or key: "Edges:", "cityList" or "travelling_costs", but not "Kansas City".
func TopicOf(key string) Topic {
	parts := Words(key)
	if len(parts) == 1 {
		return TopicWords(parts[0])
	}
	if len(parts) == 2 && OneOf(parts[0], "connected adjacent neighbour neighbor neighbouring neighboring linked") {
		return LinkTopic
	}
	trimmed := slices.DeleteFunc(slices.Clone(parts), func(word string) bool {
		return OneOf(word, "list lists data table map info array set section add connect all of power") || word == "" ||
			word[0] <= '9'
	})
	if len(trimmed) == 0 || len(trimmed) > 3 {
		return AnyTopic
	}
	last := trimmed[len(trimmed)-1]
	if len(trimmed) == 1 || strings.HasSuffix(last, "s") || last == "matrix" {
		return TopicWords(last)
	}
	return AnyTopic
}
