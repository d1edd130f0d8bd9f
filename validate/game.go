package validate

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// game is the rules for one player count, as the rules of playability see them.
type game struct {
	*pass
	*maps.Rules
	board *board
	zones *maps.Zones
	// study gives the figures in force. It is nil if the rules go past the engine's limits.
	study *engine.Study
	// supplies is worked out when first needed.
	supplies *supplies
	// refusals are the engine's reasons why no game can start.
	refusals []schema.Diagnostic
	// tally gathers the findings of all player counts.
	tally *tally
	// first is set for one player count, which runs the rules that are the same for all.
	first bool
	// failed lists the rules that have spoken about this player count.
	failed []string
}

func (p *pass) checkGames(b *board, all []*maps.Rules) {
	t := &tally{}
	var games []*game
	var refusals []schema.Diagnostic
	for _, r := range all {
		g := &game{pass: p, Rules: r, board: b, zones: r.Zones(), tally: t, first: len(games) == 0}
		g.study, g.refusals = engine.NewStudy(r, nil)
		games, refusals = append(games, g), append(refusals, g.refusals...)
		p.result.Variant = r.Variant
	}
	// A rule of the table relays some refusals, once it is sure that no other fault caused them.
	refusals = schema.Sort(refusals)
	p.takeRuleFaults(slices.DeleteFunc(slices.Clone(refusals), func(d schema.Diagnostic) bool {
		rule, _ := Lookup(d.Rule)
		return rule.onGame != nil
	}))
	run(p, func(r *Rule) func(*game) { return r.onGame }, games...)
	for _, d := range t.merged(len(all)) {
		p.report(d)
	}
	if !schema.HasErrors(p.result.Diagnostics) {
		p.take(refusals)
	}
}

// relay records the engine's refusals under the rule being run. Those that differ only in
// their figures are about one subject.
func (g *game) relay() {
	figure := func(word string) bool { return strings.Trim(word, "0123456789,") == "" }
	for _, d := range g.refusals {
		if d.Rule == g.rule.ID {
			g.fail(strings.Join(slices.DeleteFunc(strings.Fields(d.Message), figure), " "), d)
		}
	}
}

// upTo yields the study in each Step up to the last, with no card in play and then with each.
func (g *game) upTo(last int) iter.Seq[*engine.Study] {
	return func(yield func(*engine.Study) bool) {
		for step := 1; step <= last; step++ {
			for card := engine.None; card < len(g.Cards); card++ {
				g.study.Suppose(step, card)
				if !yield(g.study) {
					return
				}
			}
		}
	}
}

// opening returns the study as a game begins.
func (g *game) opening() *engine.Study {
	g.study.Suppose(1, engine.None)
	return g.study
}

// fail records a finding. Findings about one subject are merged across player counts.
func (g *game) fail(subject string, d schema.Diagnostic) {
	g.failed = append(g.failed, d.Rule)
	if d.Rule == g.rule.ID {
		d, subject = g.hedged(d), d.Rule+" "+subject
	}
	g.tally.add(d.Rule+" "+subject, g.Players, d)
}

func (g *game) hasFailed(rule string) bool { return slices.Contains(g.failed, rule) }

// sound reports whether some sections of the file's rules fit the schema. What is
// read from one that does not is guesswork.
func (g *game) sound(sections ...string) bool {
	rules := g.doc.Root.Get("rules")
	return !g.faulty(g.doc.Root.Get("with")) && !slices.ContainsFunc(sections, func(name string) bool { return g.faulty(rules.Get(name)) })
}

// culprit returns, of the values that clash, the one that the author can change.
func (g *game) culprit(nodes ...*schema.Node) *schema.Node {
	nodes = slices.DeleteFunc(nodes, func(n *schema.Node) bool { return n.Document() == nil })
	return cmp.Or(g.Variant.Blame(nodes...), append(nodes, g.doc.Root)[0])
}

// withCards returns the rules, followed by the rules with each card in play.
func (g *game) withCards() []*maps.Rules {
	all := []*maps.Rules{g.Rules}
	for _, c := range g.Cards {
		all = append(all, c.Rules)
	}
	return all
}
