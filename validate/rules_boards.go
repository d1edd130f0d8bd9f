package validate

import (
	"fmt"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// boardExample writes a small map from a sketch. A city is "id", "id region" or
// "id region x y", and a connection is "from to cost". An underscore is a space.
func boardExample(regions, cities, connections string) Example {
	entries := func(sketch string, keys ...string) string {
		var lines []string
		for entry := range strings.SplitSeq(sketch, ",") {
			var members []string
			for i, word := range strings.Fields(entry) {
				if word[0] > '9' {
					word = quoted(strings.ReplaceAll(word, "_", " "))
				}
				members = append(members, fmt.Sprintf("%q: %s", keys[i], word))
			}
			lines = append(lines, "{"+strings.Join(members, ", ")+"}")
		}
		return strings.Join(lines, ",\n  ")
	}
	return mapExample(fmt.Sprintf("\"regions\": [%s],\n \"cities\": [\n  %s],\n \"connections\": [\n  %s]",
		strings.ReplaceAll(entries(regions, "id"), "\n  ", " "), entries(cities, "id", "region", "x", "y"), entries(connections, "from", "to", "cost")))
}

func boardRules() []Rule { return append(nameRules(), structureRules()...) }

func nameRules() []Rule {
	const two = "essen west, kassel west"
	return []Rule{{
		ID: checkid.UnknownCity, Severity: schema.Error,
		Summary: "A connection or a rule names a city that is not on the board",
		Doc: "The hint gives the most similar id, and the other checks go on as if you had written that one. If " +
			"three or more places name the same unknown id, it is reported only once, because the mistake is then " +
			"probably in the list of cities.",
		Example: boardExample("west", two, "essen kasel 18"),
	}, {
		ID: checkid.UnknownRegion, Severity: schema.Error,
		Summary: "A city or a rule names a region that is not on the board",
		Doc:     "Correct the id, or add the region to `regions`.",
		Example: boardExample("west", "essen west, kassel wets", "essen kassel 18"),
	}, {
		ID: checkid.DuplicateCity, Severity: schema.Error,
		Summary: "Two cities have the same id",
		Doc: "The other checks ignore the second city. Two cities with the same name need different ids, such as " +
			"`frankfurt-main` and `frankfurt-oder`.",
		Example: boardExample("west", two+", essen west", "essen kassel 18"),
	}, {
		ID: checkid.DuplicateRegion, Severity: schema.Error,
		Summary: "Two regions have the same id",
		Doc:     "Delete one, or give it another id.",
		Example: boardExample("west, west", two, "essen kassel 18"),
	}, {
		ID: checkid.StraySpace, Severity: schema.Error, onBoard: (*board).checkStraySpace,
		Summary: "An id has a space or an invisible character that was not meant",
		Doc:     "Spreadsheets and web pages leave spaces at the ends of words, no-break spaces and zero-width characters. The id then looks right and matches nothing. Single spaces between words are fine. It is only a warning while every use of the id has the same stray character.",
		Example: boardExample("west", "essen_ west, kassel west", "essen kassel 18"),
	}, {
		ID: checkid.SimilarNames, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkSimilarNames,
		Summary: "Two cities or regions may be one under two spellings",
		Doc: "Their ids or names differ only in case, accents or punctuation, or by one letter. Names that differ " +
			"by a number are not reported, and nor are the halves of a metropolis. Two cities whose names differ " +
			"by one letter are also accepted if they are connected to each other, or if they lie far apart and " +
			"each has its own connections.",
		Example: boardExample("south", "dallas south, houston south, dalla south, memphis south", "dallas houston 5, houston memphis 14, dalla memphis 12"),
	}}
}

func structureRules() []Rule {
	const three = "essen west, kassel west, fulda west"
	return []Rule{{
		ID: checkid.SelfConnection, Severity: schema.Error,
		Summary: "A connection joins a city to itself",
		Doc:     "Probably one end was copied from the other. Name the city that you meant.",
		Example: boardExample("west", "essen west, kassel west", "essen kassel 18, essen essen 4"),
	}, {
		ID: checkid.ConflictingCosts, Severity: schema.Error, onBoard: (*board).checkTwoCosts,
		Summary: "One connection is listed with two different costs",
		Doc:     "Either cost may be wrong, or the second entry may have been meant for another pair of cities. The direction does not matter.",
		Example: boardExample("west", "essen west, kassel west", "essen kassel 18, kassel essen 13"),
	}, {
		ID: checkid.DuplicateConnection, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkRepeats,
		Summary: "One connection is listed twice",
		Doc: "The repeat does not affect play, but you may have meant a different connection. If there are more " +
			"than ten repeats, they are reported as one finding.",
		Example: boardExample("west", "essen west, kassel west", "essen kassel 18, kassel essen 18"),
	}, {
		ID: checkid.DraftMap, Severity: schema.Warning, onBoard: (*board).checkDraft,
		Summary: "No city has a region yet",
		Doc: "This is normal for a map that was imported from a list of connections. Its connections are checked " +
			"and `gridwright cost` works on it, but it cannot be played until its cities have regions.",
		Example: boardExample("west", "essen, kassel", "essen kassel 18"),
	}, {
		ID: checkid.CityWithoutRegion, Severity: schema.Error, onBoard: (*board).checkNoRegion,
		Summary: "A city is in no region",
		Doc:     "Games are played in a zone of regions, so this city would never be in play. The hint gives the region of most of its neighbours.",
		Example: boardExample("west", "essen west, kassel", "essen kassel 18"),
	}, {
		ID: checkid.EmptyRegion, Severity: schema.Error, onBoard: (*board).checkEmptyRegion,
		Summary: "A region has no city",
		Doc:     "Its cities were given to another region, or it is left over from an earlier layout.",
		Example: boardExample("west, east", "essen west, kassel west", "essen kassel 18"),
	}, {
		ID: checkid.IsolatedCity, Severity: schema.Error, Silenceable: true, onBoard: (*board).checkIsolated,
		Summary: "A city has no connection",
		Doc:     "No player can extend a network to this city, and a player who starts there can build nowhere else.",
		Example: boardExample("west", three, "essen kassel 18"),
	}, {
		ID: checkid.CutOff, Severity: schema.Error, Silenceable: true, onBoard: (*board).checkCutOff,
		Summary: "A region or a group of cities is not connected to the rest",
		Doc: "No player's network can cross the gap. This is not reported if the map's rules provide for islands, " +
			"by allowing a second network or by setting a price at which any city can be reached.",
		Example: boardExample("west, east", "essen west, kassel west, halle east, leipzig east", "essen kassel 18, halle leipzig 0"),
	}, {
		ID: checkid.SplitRegion, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkSplitRegion,
		Summary: "A region is not connected within itself",
		Doc: "Usually a city has the wrong region, or a connection of cost 0 was left out. If a game uses this " +
			"region without the region that joins its parts, some cities cannot be reached. The built-in Italy " +
			"and China each have such a region.",
		Example: boardExample("west, east", "essen west, kassel west, halle east, leipzig west", "essen kassel 18, kassel halle 15, halle leipzig 0"),
	}, {
		ID: checkid.UnevenRegions, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkUnevenRegions,
		Summary: "Regions differ in size in a way that suggests a slip",
		Doc: "This is reported in two cases. In the first, one region has at least twice as many cities as " +
			"another, and at least three more. In the second, all regions but two have the same size, and one of " +
			"those two is too large by as many cities as the other is too small. That suggests that cities were " +
			"given the wrong region.",
		Example: boardExample("west, east", three+", trier west, halle east", "essen kassel 18, kassel fulda 8, essen trier 20, fulda halle 19"),
	}}
}

func drawingRules() []Rule {
	const square = "bonn west 0 0, siegen west 100 0, mainz west 100 100, trier west 0 100"
	const sides = "bonn siegen 10, siegen mainz 10, mainz trier 10, trier bonn 10"
	return []Rule{{
		ID: checkid.NoPosition, Severity: schema.Note, Silenceable: true, onBoard: (*board).checkPositions,
		Summary: "Cities have no position",
		Doc: "The map can be played, and such cities are placed automatically when it is drawn. If you give them " +
			"`x` and `y`, in any unit, the other checks under Drawings can find mistakes that nothing else " +
			"reveals.",
		Example: boardExample("west", "essen west, kassel west", "essen kassel 18"),
	}, {
		ID: checkid.OverlappingCities, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkOverlap,
		Summary: "Two cities are drawn on the same spot",
		Doc:     "The distance between them is less than 15% of the median length of a connection.",
		Example: boardExample("west", "bonn west 0 0, siegen west 100 0, mainz west 100 0", "bonn siegen 10, bonn mainz 14"),
	}, {
		ID: checkid.NotPlanar, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkPlanar,
		Summary: "The board cannot be drawn without a crossing",
		Doc: "Every built-in board can be drawn without crossings, so one of your connections probably names the " +
			"wrong city. This is an exact test of the connections alone, and needs no positions. The message " +
			"names five or six cities whose routes to each other force a crossing. It points at the connection on " +
			"those routes that looks most out of place.",
		Example: boardExample("west", "bonn west, siegen west, mainz west, trier west, fulda west, kassel west",
			"bonn trier 9, bonn fulda 9, bonn kassel 9, siegen trier 9, siegen fulda 9, siegen kassel 9, mainz trier 9, mainz fulda 9, mainz kassel 9"),
	}, {
		ID: checkid.MisplacedCity, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkMisplaced,
		Summary: "A city seems to be drawn in the wrong place",
		Doc: "Most of the city's connections, and at least two, either cross other connections or have a length " +
			"that does not fit their cost. Look for an extra digit in its position, or for `x` and `y` being " +
			"swapped.",
		Example: boardExample("west", square+", aachen west -100 50, fulda west 2000 50", sides+", bonn mainz 14, aachen bonn 11, aachen trier 11, siegen fulda 11, mainz fulda 11"),
	}, {
		ID: checkid.CrossingConnections, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkCrossings,
		Summary: "Two connections cross on the drawing",
		Doc: "No built-in board has a crossing, so one of the two may name the wrong city. If most connections " +
			"cross, that is reported once, and the remaining checks ignore the positions.",
		Example: boardExample("west", square, sides+", bonn mainz 14, siegen trier 14"),
	}, {
		ID: checkid.ThroughCity, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkThroughCity,
		Summary: "A connection runs through a third city",
		Doc: "The line's distance from that city is less than 10% of the median length of a connection. Players " +
			"will take it for two connections that meet there.",
		Example: boardExample("west", "bonn west 0 0, siegen west 100 0, kassel west 200 0", "bonn kassel 20, bonn siegen 10"),
	}, {
		ID: checkid.OddCost, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkCosts,
		Summary: "A connection's cost is far out of line",
		Doc: "Gridwright works out what this board usually charges for a connection of the same drawn length. It " +
			"reports a cost of more than 2.8 times that, and for a long connection a cost of less than a fifth of " +
			"it. If the cities have no positions, or lengths do not predict costs on this board, it reports a " +
			"cost of more than five times the median. It also reports a cost well above one and a half times that " +
			"of the cheapest other route between the two cities. Silence this rule for a sea crossing or a toll.",
		Example: boardExample("west", square, sides+", bonn mainz 140"),
	}, {
		ID: checkid.MissingConnection, Severity: schema.Note, Silenceable: true, onBoard: (*board).checkMissingLinks,
		Summary: "Neighbours on the drawing have no connection",
		Doc: "Nothing is drawn between the two cities, and either they are closer than nearly all connected " +
			"cities, or one is the other's nearest city and a short route already joins them. Real boards leave " +
			"such gaps for water and mountains, so this is only a note. A forgotten connection between cities " +
			"that lie farther apart can be found only by comparing the board with a second copy, using " +
			"`gridwright diff`.",
		Example: boardExample("west", square+", koln west 0 -40", sides+", bonn mainz 14, siegen koln 11"),
	}}
}
