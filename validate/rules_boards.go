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
		Doc:     "The hint gives the nearest id, and the other checks go on as if that had been written. An id that three or more places name is reported once, since the slip is then probably in the list of cities.",
		Example: boardExample("west", two, "essen kasel 18"),
	}, {
		ID: checkid.UnknownRegion, Severity: schema.Error,
		Summary: "A city or a rule names a region that is not on the board",
		Doc:     "Correct the id, or add the region to `regions`.",
		Example: boardExample("west", "essen west, kassel wets", "essen kassel 18"),
	}, {
		ID: checkid.DuplicateCity, Severity: schema.Error,
		Summary: "Two cities have the same id",
		Doc:     "The second is ignored by the other checks. Cities of one name need different ids, such as `frankfurt-main` and `frankfurt-oder`.",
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
		Doc:     "Their ids or names differ only in case, accents or punctuation, or by one letter. Numbered twins and the halves of a metropolis are left alone, and so are cities a letter apart that are connected to each other, or far apart with connections of their own.",
		Example: boardExample("south", "dallas south, houston south, dalla south, memphis south", "dallas houston 5, houston memphis 14, dalla memphis 12"),
	}}
}

func structureRules() []Rule {
	const three = "essen west, kassel west, fulda west"
	return []Rule{{
		ID: checkid.SelfConnection, Severity: schema.Error,
		Summary: "A connection joins a city to itself",
		Doc:     "One end was copied from the other. Name the city that was meant.",
		Example: boardExample("west", "essen west, kassel west", "essen kassel 18, essen essen 4"),
	}, {
		ID: checkid.ConflictingCosts, Severity: schema.Error, onBoard: (*board).checkTwoCosts,
		Summary: "One connection is listed with two different costs",
		Doc:     "Either cost may be wrong, or the second entry may have been meant for another pair of cities. The direction does not matter.",
		Example: boardExample("west", "essen west, kassel west", "essen kassel 18, kassel essen 13"),
	}, {
		ID: checkid.DuplicateConnection, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkRepeats,
		Summary: "One connection is listed twice",
		Doc:     "It does no harm, but may stand where another connection was meant. More than ten are reported as one finding.",
		Example: boardExample("west", "essen west, kassel west", "essen kassel 18, kassel essen 18"),
	}, {
		ID: checkid.DraftMap, Severity: schema.Warning, onBoard: (*board).checkDraft,
		Summary: "No city has a region yet",
		Doc:     "An imported list of connections starts this way. Its connections are checked, and costs can be asked for, but it cannot be played until its cities have regions.",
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
		Doc:     "Nobody can build to it, and a player who starts there is stuck.",
		Example: boardExample("west", three, "essen kassel 18"),
	}, {
		ID: checkid.CutOff, Severity: schema.Error, Silenceable: true, onBoard: (*board).checkCutOff,
		Summary: "A region or a group of cities is not connected to the rest",
		Doc:     "A network cannot cross the gap. The rule is quiet on a map whose rules provide for islands, with a second network or a price that reaches any city.",
		Example: boardExample("west, east", "essen west, kassel west, halle east, leipzig east", "essen kassel 18, halle leipzig 0"),
	}, {
		ID: checkid.SplitRegion, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkSplitRegion,
		Summary: "A region is not connected within itself",
		Doc:     "Usually a city has the wrong region, or a connection of cost 0 was left out. A zone with this region and without the one between its parts strands some cities. The built-in Italy and China each have such a region.",
		Example: boardExample("west, east", "essen west, kassel west, halle east, leipzig west", "essen kassel 18, kassel halle 15, halle leipzig 0"),
	}, {
		ID: checkid.UnevenRegions, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkUnevenRegions,
		Summary: "Regions differ in size in a way that suggests a slip",
		Doc:     "Either one region has at least twice the cities of another and three more, or all are of one size except two, of which one has what the other lacks.",
		Example: boardExample("west, east", three+", trier west, halle east", "essen kassel 18, kassel fulda 8, essen trier 20, fulda halle 19"),
	}}
}

func drawingRules() []Rule {
	const square = "bonn west 0 0, siegen west 100 0, mainz west 100 100, trier west 0 100"
	const sides = "bonn siegen 10, siegen mainz 10, mainz trier 10, trier bonn 10"
	return []Rule{{
		ID: checkid.NoPosition, Severity: schema.Note, Silenceable: true, onBoard: (*board).checkPositions,
		Summary: "Cities have no position",
		Doc:     "The map can be played, and drawings place such cities by themselves. With `x` and `y`, in any unit, the rules of this topic catch slips that nothing else shows.",
		Example: boardExample("west", "essen west, kassel west", "essen kassel 18"),
	}, {
		ID: checkid.OverlappingCities, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkOverlap,
		Summary: "Two cities are drawn on the same spot",
		Doc:     "They are closer than 0.15 of the median length of a connection.",
		Example: boardExample("west", "bonn west 0 0, siegen west 100 0, mainz west 100 0", "bonn siegen 10, bonn mainz 14"),
	}, {
		ID: checkid.NotPlanar, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkPlanar,
		Summary: "The board cannot be drawn without a crossing",
		Doc:     "Every built-in board can, so one connection probably names the wrong city. This is an exact test of the connections alone and needs no positions. The message names the five or six cities that prove it, and points at the connection among their routes that looks most out of place.",
		Example: boardExample("west", "bonn west, siegen west, mainz west, trier west, fulda west, kassel west",
			"bonn trier 9, bonn fulda 9, bonn kassel 9, siegen trier 9, siegen fulda 9, siegen kassel 9, mainz trier 9, mainz fulda 9, mainz kassel 9"),
	}, {
		ID: checkid.MisplacedCity, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkMisplaced,
		Summary: "A city seems to be drawn in the wrong place",
		Doc:     "Most of its connections, and at least two, cross others or do not fit their costs. Look for a digit too many, or `x` and `y` swapped.",
		Example: boardExample("west", square+", aachen west -100 50, fulda west 2000 50", sides+", bonn mainz 14, aachen bonn 11, aachen trier 11, siegen fulda 11, mainz fulda 11"),
	}, {
		ID: checkid.CrossingConnections, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkCrossings,
		Summary: "Two connections cross on the drawing",
		Doc:     "No built-in board has a crossing. One of them may name the wrong city. If most connections cross, that is reported once, and the positions are not used further.",
		Example: boardExample("west", square, sides+", bonn mainz 14, siegen trier 14"),
	}, {
		ID: checkid.ThroughCity, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkThroughCity,
		Summary: "A connection runs through a third city",
		Doc:     "It passes within 0.1 of the median length of a connection. Players will read it as two connections that meet there.",
		Example: boardExample("west", "bonn west 0 0, siegen west 100 0, kassel west 200 0", "bonn kassel 20, bonn siegen 10"),
	}, {
		ID: checkid.OddCost, Severity: schema.Warning, Silenceable: true, onBoard: (*board).checkCosts,
		Summary: "A connection's cost is far out of line",
		Doc:     "It is over 2.8 times what the board charges for that drawn length, or under a fifth of it on a long connection. Where there is no drawing, or lengths do not predict costs, it is over five times the median. A cost well above one and a half times the way round counts too. Silence it for a sea crossing or a toll.",
		Example: boardExample("west", square, sides+", bonn mainz 140"),
	}, {
		ID: checkid.MissingConnection, Severity: schema.Note, Silenceable: true, onBoard: (*board).checkMissingLinks,
		Summary: "Neighbours on the drawing have no connection",
		Doc:     "They are closer than nearly all connected cities, or one is the other's nearest and the way round is short. Nothing is drawn between them. Real boards leave such gaps for water and mountains, so this is a note. A forgotten connection between cities farther apart shows only against a second copy: see `gridwright diff`.",
		Example: boardExample("west", square+", koln west 0 -40", sides+", bonn mainz 14, siegen koln 11"),
	}}
}
