package validate

import (
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// proof is a claim about every game that some checks settle from the settings alone.
type proof struct {
	claim  string
	checks []string
	// figures and actions are the modifiers and the actions that could change the answer.
	figures, actions []string
}

var proofs = []proof{{
	"the end can be reached", []string{checkid.UnreachableEnd, checkid.BoardFillsUp},
	[]string{"end", "cities", "spaces", "mayBuild", "mayCross"}, []string{"end", "build", "demolish", "place", "step"},
}, {
	"Step 2 is reached", []string{checkid.UnreachableStep2},
	[]string{"step2", "end", "cities", "spaces", "mayBuild", "mayCross"}, []string{"end", "build", "demolish", "place", "step"},
}, {
	"every city can be reached", []string{checkid.StrandedCities}, []string{"mayBuild", "mayCross"}, []string{"build"},
}, {
	"every fuel stays on sale", []string{checkid.FuelNeverSold, checkid.FuelNeverRefilled},
	[]string{"mayBuy", "refill", "mayBurn"}, []string{"giveFuel", "restock"},
}, {
	"every plant can run", []string{checkid.PlantCannotRun},
	[]string{"input", "storage", "extraStorage", "mayRun", "mayBurn", "mayBuy"}, []string{"giveFuel"},
}, {
	"every plant can be bought", []string{checkid.PlantCannotBeBought},
	[]string{"mayBid", "current", "end", "cities", "plantLimit", "output"}, []string{"give"},
}}

// doubt is a rule that a proof cannot follow.
type doubt struct {
	id   string
	node *schema.Node
}

// doubts returns the rules that could change a proof's answer.
func (g *game) doubts(p proof) (found []doubt) {
	add := func(id string, n *schema.Node) {
		if !slices.Contains(found, doubt{id, n}) {
			found = append(found, doubt{id, n})
		}
	}
	for _, r := range g.withCards() {
		for _, m := range r.Modifiers {
			towardAnEnd := m.Toward == nil || slices.Contains(m.Toward, "step2") || slices.Contains(m.Toward, "end")
			if slices.Contains(p.figures, m.Of) && towardAnEnd {
				add(m.ID, m.Node)
			}
		}
	}
	for t, a := range g.Actions {
		if slices.Contains(p.actions, a.Kind) && !isFollowed(t, a) && a.What != "connection" && a.What != "item" {
			add(t.ID, t.Node)
		}
	}
	return found
}

// isFollowed reports whether the proofs take an action into account: one of the kinds that they
// know, which stands plainly in a trigger.
func isFollowed(t *maps.Trigger, a *maps.Action) bool {
	direct := slices.ContainsFunc(t.Do, func(own maps.Action) bool { return own.Node == a.Node })
	plain := a.ForEach == nil && a.If == nil && a.CountBy == nil && !a.ThisFuel && a.FromMarket == maps.None
	return t.On != "" && direct && plain && slices.Contains([]string{"place", "step", "restock"}, a.Kind)
}

// hedged turns the finding of a proof into a doubt, if some rule could change the answer.
func (g *game) hedged(d schema.Diagnostic) schema.Diagnostic {
	for _, p := range proofs {
		if !slices.Contains(p.checks, d.Rule) {
			continue
		}
		doubts := g.doubts(p)
		if len(doubts) > 0 {
			d.Message = "it is unproven that " + p.claim + ": unless the rule " + quoted(doubts[0].id) + " prevents it, " + d.Message
			d.Rule = checkid.UnprovenRule
			return d.WithRelated(doubts[0].node, "the rule that the proof cannot follow").As(schema.Warning)
		}
	}
	return d
}

// checkUnproven says, at each rule that the proofs cannot follow, what is therefore not proven.
func (g *game) checkUnproven() {
	var rules []doubt
	claims := map[doubt][]string{}
	for _, p := range proofs {
		if slices.Contains(p.checks, checkid.UnreachableEnd) {
			// A rule that calls the end can only help to reach it.
			p.actions = slices.DeleteFunc(slices.Clone(p.actions), func(kind string) bool { return kind == "end" })
		}
		for _, rule := range g.doubts(p) {
			if !g.mayRefute(p, rule) {
				continue
			}
			if claims[rule] == nil {
				rules = append(rules, rule)
			}
			claims[rule] = append(claims[rule], "that "+p.claim)
		}
	}
	for _, rule := range rules {
		d := g.at(rule.node, "with the rule %q, it is unproven %s", rule.id, joined(claims[rule], "and"))
		g.fail(rule.node.Position().String(), d.WithHint(`the games that "gridwright check" plays are the evidence; play more with --games`))
	}
}

// mayRefute reports whether a rule could make a proven claim false. Some can only help it: further
// storage, or figures that bear on who may bid only through a plant rule.
func (g *game) mayRefute(p proof, rule doubt) bool {
	of := rule.node.Get("of").Str()
	if !slices.Contains(p.checks, checkid.PlantCannotBeBought) || of == "mayBid" || of == "current" {
		return of != "extraStorage" && !rule.node.Get("allow").Bool()
	}
	return slices.ContainsFunc(g.PlantRules, func(r maps.PlantRule) bool { return r.BidIf != nil })
}
