package replay

import (
	"crypto/sha256"
	_ "embed" // for the list of corrections
	"encoding/json"
	"fmt"
	"hash"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// corrections says, by file name, how built-in content differs from that of the programs which wrote no fingerprint.
//
//go:embed corrections.json
var corrections []byte

// cosmetic are the keys that cannot change a game.
var cosmetic = []string{"name", "description", "x", "y", "color", "via", "kind", "expect"}

// fingerprint sums up a variant's board and, after a hyphen, its rules.
func fingerprint(v *maps.Variant) string {
	board, rules := sha256.New(), sha256.New()
	for _, c := range v.Map.Cities {
		digest(board, c.Node, false)
	}
	for _, c := range v.Map.Connections {
		digest(board, c.Node, false)
	}
	digest(rules, v.Tree, true)
	return fmt.Sprintf("%.4x-%.4x", board.Sum(nil), rules.Sum(nil))
}

// digest adds a value to a checksum. The order of keys matters only in the rules, where triggers run in it.
func digest(h hash.Hash, n *schema.Node, ordered bool) {
	if n == nil {
		return
	}
	fmt.Fprintf(h, "%q(", n.Text)
	for _, item := range n.Items {
		digest(h, item, ordered)
	}
	members := n.Members
	if !ordered {
		byKey := func(a, b schema.Member) int { return strings.Compare(a.Key.Text, b.Key.Text) }
		members = slices.SortedFunc(slices.Values(members), byKey)
	}
	for _, m := range members {
		if !slices.Contains(cosmetic, m.Key.Text) {
			fmt.Fprintf(h, "%q:", m.Key.Text)
			digest(h, m.Value, ordered)
		}
	}
	fmt.Fprint(h, ")")
}

// findings returns the diagnostics in order. Where a change of the map may be what made the replay
// go wrong, they say so.
func (p *player) findings() []schema.Diagnostic {
	diags := schema.Sort(p.diags)
	if len(diags) == 0 || p.variant == nil {
		return diags
	}
	change := p.change()
	for i, d := range diags {
		if change == "" || d.File != p.root.Position().File || d.Rule == checkid.BrokenInvariant {
			continue
		}
		diags[i].Message = d.Message + "; " + change
		diags[i].Hint = d.Hint + "; if the change is meant, record the game anew, or keep a copy of the old map for it"
	}
	return diags
}

// change says how the map has changed since the game was recorded, as far as the replay tells.
func (p *player) change() string {
	const since = "the map has changed since this game was recorded"
	recorded, now := p.root.Get("fingerprint").Str(), fingerprint(p.variant)
	oldBoard, oldRules, _ := strings.Cut(recorded, "-")
	board, rules, _ := strings.Cut(now, "-")
	switch {
	case recorded == "":
		return p.likelyChange(since)
	case recorded == now:
		return ""
	case oldBoard == board:
		return since + ", in its rules"
	case oldRules == rules:
		return since + ", in its board"
	}
	return since + ", in its board and its rules"
}

// likelyChange is for a replay without a fingerprint. One with a seed was written by the program, so it fitted once.
func (p *player) likelyChange(since string) string {
	if p.root.Get("seed") == nil {
		return ""
	}
	var corrected map[string]string
	_ = json.Unmarshal(corrections, &corrected) // a test reads it
	files := append(slices.Clone(p.variant.Map.Parents), p.variant.Map.Doc)
	for _, e := range p.variant.Expansions {
		files = append(append(files, e.Parents...), e.Doc)
	}
	guess := ""
	for _, doc := range files {
		how := corrected[doc.Name]
		if how != "" {
			return since + ": " + how
		}
		if !schema.IsBuiltin(doc.Name) {
			guess = "unless the replay was edited, " + since
		}
	}
	return guess
}
