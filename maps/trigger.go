package maps

import (
	"slices"

	"github.com/gridwright/gridwright/schema"
)

// Trigger is a list of actions bound to an event.
type Trigger struct {
	ID, Description string
	Moment
	// While, if set, stops the actions as soon as it no longer holds.
	While *Condition
	// Once is "game", "round" or empty.
	Once string
	Do   []Action
	Node *schema.Node
}

func (d *reader) triggers(n *schema.Node) []Trigger {
	var list []Trigger
	for _, m := range d.capped(n, "triggers", mostTriggers) {
		if m.Value.Is(schema.Object) {
			list = append(list, once(d.readTriggers, m.Value, d.trigger))
		}
	}
	return d.inRunningOrder(list)
}

func (d *reader) trigger(n *schema.Node) Trigger {
	t := Trigger{ID: n.Key().Text, Description: n.Get("description").Str(), Once: n.Get("once").Str(), Moment: d.moment(n), Node: n}
	t.While = d.condition(n.Get("while"), scopeOf(t.On))
	t.Do = d.actions(d.need(n, "do"), t.On, scopeOf(t.On))
	return t
}

func (d *reader) moment(n *schema.Node) Moment {
	on := d.need(n, "on").Str()
	return Moment{On: on, If: d.condition(n.Get("if"), scopeOf(on))}
}

// inRunningOrder moves each trigger that says before or after to its place.
func (d *reader) inRunningOrder(written []Trigger) []Trigger {
	list := slices.Clone(written)
	index := func(id string) int { return slices.IndexFunc(list, func(t Trigger) bool { return t.ID == id }) }
	for _, t := range written {
		for offset, key := range []string{"before", "after"} {
			ref := t.Node.Get(key)
			// A neighbour that some layer has dropped no longer constrains anything.
			if ref == nil || !d.known(ref, "trigger", d.v.triggerIDs) || index(ref.Text) < 0 || ref.Text == t.ID {
				continue
			}
			from := index(t.ID)
			list = slices.Delete(list, from, from+1)
			list = slices.Insert(list, index(ref.Text)+offset, t)
		}
	}
	return list
}
