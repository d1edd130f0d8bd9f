package verdict

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/maps"
)

var (
	update    = flag.Bool("update", false, "measure the published maps again, and write published.json")
	staleOnly = flag.Bool("stale-only", false, "with -update, keep the records whose digest has not changed")
)

// rangeSeed is no user's default, so that a built-in map is not judged on the games that made the ranges.
const rangeSeed = 20_240_101

// readAll returns every reading of one stage of a trial, by bot.
func readAll(t *testing.T, v *maps.Variant, players, games int) map[string][]Reading {
	t.Helper()
	tr, err := newTrial(v, players, Options{Games: games, Seed: rangeSeed})
	require.NoError(t, err)
	require.NoError(t, tr.warmUp(t.Context()))
	all := map[string][]Reading{}
	all[""], err = readBoard(v, players)
	require.NoError(t, err)
	for bot, judge := range judges {
		require.NoError(t, tr.measure(t.Context(), bot))
		all[judge.name] = tr.readings(bot)
	}
	return all
}

func spansOf(all map[string][]Reading, fewest int) map[string][2]float64 {
	spans := map[string][2]float64{}
	for bot, readings := range all {
		for _, r := range readings {
			if bot != "" && r.Games < fewest {
				continue
			}
			key, value := spanKey(bot, r.Subject), math.Round(r.Value*1000)/1000
			span, known := spans[key]
			if !known {
				span = [2]float64{value, value}
			}
			spans[key] = [2]float64{min(span[0], value), max(span[1], value)}
		}
	}
	return spans
}

// digest plays a handful of games. Nearly any change to the engine, a bot or the map alters one of them.
func digest(t *testing.T, v *maps.Variant, players int) string {
	t.Helper()
	const games = 20
	sum := sha256.Sum256(fmt.Append(nil, spansOf(readAll(t, v, players, games), 0)))
	return fmt.Sprintf("%x", sum[:6])
}

func TestPublishedRangesAreCurrent(t *testing.T) {
	var lines [][]byte
	var stale []string
	for players := maps.MinPlayers; players <= maps.MaxPlayers; players++ {
		variants, err := PublishedMaps(players)
		require.NoError(t, err)
		for _, v := range variants {
			r := record{Map: v.Map.ID, Name: cmp.Or(v.Map.Name, v.Map.ID), Players: players, Digest: digest(t, v, players)}
			same := func(o record) bool {
				return o.Map == r.Map && o.Name == r.Name && o.Players == players && o.Digest == r.Digest
			}
			current := slices.IndexFunc(published(), same)
			if current < 0 {
				stale = append(stale, fmt.Sprintf("%s/%d", r.Map, players))
			}
			if *staleOnly && current >= 0 {
				r = published()[current]
			} else if *update {
				r.Spans = spansOf(readAll(t, v, players, UsualGames), fewestGames)
			}
			line, err := json.Marshal(r)
			require.NoError(t, err)
			lines = append(lines, line)
		}
	}
	if *update {
		text := slices.Concat([]byte("[\n"), bytes.Join(lines, []byte(",\n")), []byte("\n]\n"))
		require.NoError(t, os.WriteFile("published.json", text, 0o644))
		return
	}
	assert.Empty(t, stale, `run "make ranges"`)
	assert.Len(t, published(), len(lines), `run "make ranges"`)
}

// The records are readings too, so they show without a game how the maps fare against each other.
func TestMostPublishedMapsAreSoundAgainstTheOthers(t *testing.T) {
	flawed, all := map[string][]string{}, map[string]bool{}
	for _, r := range published() {
		all[r.Map] = true
		y := yardstick(slices.DeleteFunc(slices.Clone(published()), func(o record) bool {
			return o.Players != r.Players || o.Map == r.Map
		}))
		for _, s := range subjectsIn(r) {
			for _, high := range []bool{false, true} {
				gravity := leastGravity(y, r, s, high)
				if gravity > 1 {
					flawed[r.Map] = append(flawed[r.Map], fmt.Sprintf("%s at %d", s.Gauge, r.Players))
				} else if gravity > 0.6 && s.Gauge.Played() {
					t.Logf("near its limit: %s, %s %s at %d, %.2f margins out", r.Map, s.Gauge, s.ID, r.Players, gravity)
				}
			}
		}
	}
	t.Logf("flawed: %v", flawed)
	assert.Len(t, all, 24)
	assert.LessOrEqual(t, len(flawed), 3, "%v", flawed)
}

func subjectsIn(r record) []Subject {
	var subjects []Subject
	for g := range gauges {
		subjects = append(subjects, Subject{Gauge: Gauge(g)})
	}
	for key := range r.Spans {
		fuel, found := strings.CutPrefix(key, spanKey(judges[0].name, Subject{Gauge: FuelPrice}))
		if found {
			subjects = append(subjects, Subject{Gauge: FuelPrice, ID: fuel})
		}
	}
	return subjects
}

func leastGravity(y yardstick, r record, s Subject, high bool) float64 {
	names := []string{""}
	if s.Gauge.Played() {
		names = []string{judges[0].name, judges[1].name}
	}
	least := math.Inf(1)
	for _, bot := range names {
		bound, judged := y.bound(bot, s, high)
		span, has := r.Spans[spanKey(bot, s)]
		if !judged || !has {
			return 0
		}
		least = min(least, Flaw{Reading: Reading{Value: span[oneIf(high)]}, Bound: bound, High: high}.Gravity())
	}
	return least
}
