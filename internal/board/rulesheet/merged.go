package rulesheet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Merged returns the rules of a variant with every overlay applied, as JSON.
// Unless players is 0, each table by player count is replaced by its entry.
func Merged(v *maps.Variant, players int) ([]byte, error) {
	if players == 0 {
		return schema.Marshal(v.Tree)
	}
	return schema.Marshal(forPlayers(v.Tree, players))
}

func forPlayers(n *schema.Node, players int) *schema.Node {
	entry := PlayersEntry(n.Get("byPlayers"), players)
	if entry != nil {
		return forPlayers(entry, players)
	}
	folded := *n
	folded.Items, folded.Members = slices.Clone(n.Items), slices.Clone(n.Members)
	for i, item := range n.Items {
		folded.Items[i] = forPlayers(item, players)
	}
	for i, m := range n.Members {
		row := PlayersEntry(m.Value, players)
		if m.Key.Text == "refill" && row != nil {
			folded.Members[i].Value = row
		} else {
			folded.Members[i].Value = forPlayers(m.Value, players)
		}
	}
	return &folded
}

// PlayersEntry looks a player count up in a table keyed like "2-3". It is nil if there is none.
func PlayersEntry(table *schema.Node, players int) *schema.Node {
	for _, m := range table.Entries() {
		from, to, _ := strings.Cut(m.Key.Text, "-")
		least, _ := strconv.Atoi(from)
		if most, _ := strconv.Atoi(cmp.Or(to, from)); least <= players && players <= most {
			return m.Value
		}
	}
	return nil
}
