package maps

import (
	"cmp"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/schema"
)

// Counter is a number that the rules keep.
type Counter struct {
	ID, Name, Description string
	// For lists what it is kept for: "player", "other", "plant", "city", "region", "connection" or "fuel". With two, there
	// is one for each pair, and with none, one for the game.
	For   []string
	Start int
	// Min and Max are where it stops. They are -[Unbounded] and [Unbounded] if it does not.
	Min, Max int
	// Reset is set if it goes back to Start with each round.
	Reset bool
	// Quiet is set if it is only bookkeeping, which players are not shown.
	Quiet bool
	Node  *schema.Node
}

var subjectOfCounter = map[string]setting.Subjects{
	"player": setting.APlayer, "other": setting.AnOther, "plant": setting.APlant, "city": setting.ACity, "region": setting.ARegion,
	"connection": setting.AConnection, "fuel": setting.AFuel,
}

func (d *reader) readCounters(n *schema.Node) {
	for _, m := range d.capped(n, "counters", mostEntries) {
		number := func(key string, otherwise int) int {
			given := d.fold(m.Value.Get(key))
			if !absent(given) {
				return within(given, -mostNumber, mostNumber)
			}
			return otherwise
		}
		c := Counter{
			ID: m.Key.Text, Name: cmp.Or(m.Value.Get("name").Str(), m.Key.Text), Description: m.Value.Get("description").Str(),
			For: words(m.Value.Get("for")), Start: number("start", 0), Min: number("min", -Unbounded), Max: number("max", Unbounded),
			Reset: m.Value.Get("reset").Str() == "round", Quiet: m.Value.Get("quiet").Bool(), Node: m.Value,
		}
		if c.Start < c.Min || c.Start > c.Max {
			d.report(firstNode(m.Value.Get("start"), m.Value).
				Errorf(checkid.OutOfRange, "the counter %q starts at %d, outside its own bounds", c.ID, c.Start).
				WithHint(`give a "start" from "min" to "max"`))
		}
		d.counters, d.counterIDs = append(d.counters, c), append(d.counterIDs, c.ID)
	}
}

// counter returns the index of the counter that ref names. What it is kept for must be at hand.
func (d *reader) counter(ref *schema.Node, in scope) int {
	i := d.lookup(ref, "counter", d.counterIDs)
	if i != None {
		for _, kind := range d.counters[i].For {
			d.require(ref, ref.Text, in, subjectOfCounter[kind])
		}
	}
	return i
}
