package maps

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/schema"
)

// withOtherCounts completes an expansion's table by players from the value beneath it.
// An expansion lies on many maps, so it cannot know their figures for the counts that it leaves alone.
func withOtherCounts(under, over *schema.Node, shape string) *schema.Node {
	table := playerTable(over, shape)
	if under == nil || len(table.Entries()) == 0 || over.Document().Kind() != "expansion" {
		return over
	}
	whole := *table
	whole.Members = slices.Clone(table.Members)
	for _, count := range []string{"2", "3", "4", "5", "6"} {
		value := under
		rows := playerTable(under, shape)
		if rows != nil {
			value = rowFor(rows, count)
		}
		if value != nil && rowFor(table, count) == nil {
			key := *table.Members[0].Key
			key.Text = count
			whole.Members = append(whole.Members, schema.Member{Key: &key, Value: value})
		}
	}
	if table == over {
		return &whole
	}
	outer := *over
	outer.Members = []schema.Member{{Key: table.Key(), Value: &whole}}
	return &outer
}

// playerTable returns the rows of a value that varies by player count, or nil.
func playerTable(n *schema.Node, shape string) *schema.Node {
	if shape == "/markets/*/*/refill" && n.Is(schema.Object) {
		return n
	}
	return n.Get("byPlayers")
}

func rowFor(table *schema.Node, count string) *schema.Node {
	for _, m := range table.Entries() {
		from, to, _ := strings.Cut(m.Key.Text, "-")
		if from <= count && count <= cmp.Or(to, from) {
			return m.Value
		}
	}
	return nil
}
