package simulate

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/board/route"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
)

// Counts is [PlayerCounts] for the job's seats, less the counts that cannot play in its zone.
func (j Job) Counts(asked int) ([]int, error) {
	counts, err := PlayerCounts(j.Variant, asked, j.Seats())
	if err != nil || len(j.Zone) == 0 {
		return counts, err
	}
	var fitting []int
	var refusal error
	for _, players := range counts {
		rules, _ := j.Variant.Rules(players)
		if rules != nil { // else playing reports the fault
			_, err = ZoneOf(rules, j.Zone)
		}
		_, wrongSize := errors.AsType[sizeError](err)
		switch {
		case rules == nil || err == nil:
			fitting = append(fitting, players)
		case wrongSize:
			refusal = cmp.Or(refusal, err)
		default:
			refusal = err
		}
	}
	if len(fitting) == 0 {
		return nil, refusal
	}
	return fitting, nil
}

// sizeError refuses a zone that might suit another player count.
type sizeError struct{ error }

// ZoneOf returns the zone of some regions, given by id or name, if the rules allow it.
// A zone that is counted in cities is filled up, always in the same way.
func ZoneOf(rules *maps.Rules, names []string) (maps.Zone, error) {
	regions, err := route.Regions(rules.Map, names)
	if err != nil {
		return maps.Zone{}, err
	}
	zones := rules.Zones()
	zone, mostCities := zones.Of(regions), rules.Zone.Cities.V
	switch {
	case mostCities == maps.None && len(zone.Regions) != zones.Size():
		return zone, sizeError{fmt.Errorf("the zone has %s, and %d players use %d on %s",
			english.Count(len(zone.Regions), "region"), rules.Players, zones.Size(), rules.Map.ID)}
	case mostCities != maps.None && len(zone.Cities) > mostCities:
		return zone, sizeError{fmt.Errorf("the zone has %d cities, and %d players use %d on %s",
			len(zone.Cities), rules.Players, mostCities, rules.Map.ID)}
	case len(zones.Missing(zone.Regions)) > 0:
		missing := rules.Map.Regions[zones.Missing(zone.Regions)[0]]
		return zone, fmt.Errorf("the region %s is in every zone of %s; add it", missing.ID, rules.Map.ID)
	case !zones.Contiguous(zone.Regions):
		return zone, fmt.Errorf("the regions %s do not touch; choose a zone that hangs together", english.Join(names, "and"))
	}
	return zones.Fill(zone, rand.New(rand.NewPCG(1, 1))), nil
}

// arranged returns a configuration whose games are played in the job's zone, and by its wrapped players.
func (j Job) arranged(c sim.Config, rules *engine.Ruleset) (sim.Config, error) {
	wraps := slices.Clone(j.Wraps)
	if len(j.Zone) > 0 {
		zone, err := ZoneOf(rules.Rules(), j.Zone)
		if err != nil {
			return c, err
		}
		wraps = append(wraps, func(inner sim.Lineup) sim.Lineup { return inZone{inner, &zone} })
	}
	inner := c.Lineup
	c.Lineup = func() (sim.Lineup, error) {
		lineup, err := inner()
		for _, wrap := range wraps {
			lineup = wrap(lineup)
		}
		return lineup, err
	}
	return c, nil
}

type inZone struct {
	sim.Lineup
	zone *maps.Zone
}

func (l inZone) Seat(game int, setup *engine.Setup, players []sim.Player) {
	l.Lineup.Seat(game, setup, players)
	setup.Zone = l.zone
}

// UsualCount returns the one of some player counts that is nearest to four.
func UsualCount(counts []int) int {
	const usual = 4
	distance := func(n int) int { return max(n-usual, usual-n) }
	return slices.MinFunc(counts, func(a, b int) int { return distance(a) - distance(b) })
}
