package simulate

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// mostSuspects bounds the rules that are taken out in turn for one finding.
const mostSuspects = 64

// suspects lists the rules of the author's files or, for built-in content, of the files that were named.
func (j Job) suspects() []ownRule {
	rules := ownRules(j.Variant, isAuthored)
	if len(rules) > 0 {
		return rules
	}
	return ownRules(j.Variant, func(doc *schema.Document) bool { return doc == j.Variant.Map.Doc })
}

// culprit takes each of some rules out in turn and plays some games again. It returns the rule without which
// they are least bad, among those without which they are cured.
func (j Job) culprit(
	ctx context.Context, of *played, suspects []ownRule, games int, judge func(*played) (bad int, cured bool),
) (rule ownRule, found bool) {
	whole, least := j.Variant, 0
	j.Config.Games, j.Config.Progress = games, nil
	for _, suspect := range suspects[:min(len(suspects), mostSuspects)] {
		j.Variant = unsaid(whole, suspect)
		if j.Variant == nil {
			continue
		}
		rules, _ := engine.CompileAudited(j.Variant, of.result.Players)
		if rules == nil {
			continue
		}
		p, err := j.play(ctx, rules)
		if err != nil {
			continue
		}
		bad, cured := judge(p)
		if cured && (!found || bad < least) {
			rule, found, least = suspect, true, bad
		}
		if found && least == 0 {
			break
		}
	}
	return rule, found
}

// placeOf is where a finding about a rule points. Without a rule, that is the uppermost file of the author's.
func (j Job) placeOf(rule ownRule) *schema.Node {
	if rule.node != nil {
		return cmp.Or(rule.node.Key(), rule.node)
	}
	for _, doc := range slices.Backward(j.With) {
		if isAuthored(doc) && !isAuthored(j.Variant.Map.Doc) {
			return cmp.Or(doc.Root.Get("id"), doc.Root)
		}
	}
	return j.place(nil)
}

// blameStalls adds, to the reports of games that mostly never end, the rule without which they do.
func (j Job) blameStalls(ctx context.Context, diags []schema.Diagnostic, all []*played) {
	const games = 4 // each may take 200 rounds
	mostlyStalls := func(p *played) bool { return p.result.Failed*2 > p.result.Games && p.result.Failures[0].Stalled }
	worst := slices.IndexFunc(all, mostlyStalls)
	if !j.Review || worst < 0 {
		return
	}
	ends := func(p *played) (int, bool) { return p.result.Failed, p.result.Failed == 0 }
	rule, found := j.culprit(ctx, all[worst], j.suspects(), games, ends)
	for i, d := range diags {
		if found && d.Rule == checkid.GameStalled {
			diags[i] = d.WithHint("games end without the rule %s; %s", rule, d.Hint).WithRelated(j.placeOf(rule), "that rule")
		}
	}
}
