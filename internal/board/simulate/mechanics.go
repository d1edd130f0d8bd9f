package simulate

import (
	"slices"

	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// enoughGames is how many finished games it takes before a rule's silence means something.
const enoughGames = 100

// Mechanics adds up the use of each rule over some runs, in the order of first mention.
func Mechanics(runs []sim.Result) []sim.MechanicUse {
	var total []sim.MechanicUse
	for _, run := range runs {
		for _, use := range run.Mechanics {
			i := slices.IndexFunc(total, func(m sim.MechanicUse) bool { return m.ID == use.ID })
			if i < 0 {
				total = append(total, use)
				continue
			}
			total[i].Fired += use.Fired
			total[i].Games += use.Games
		}
	}
	return total
}

// idleRules warns of each rule that had no effect in any game. It is only a note
// for a built-in rule that the map inherits, or if not every player count was played.
func (j Job) idleRules(runs []sim.Result) []schema.Diagnostic {
	finished := 0
	for _, run := range runs {
		finished += run.Finished
	}
	if finished < enoughGames {
		return nil
	}
	var diags []schema.Diagnostic
	for _, use := range Mechanics(runs) {
		if use.Fired > 0 {
			continue
		}
		d := j.place(use.Node).Errorf(checkid.IdleRule, "the rule %s had no effect in any of %d games", use.ID, finished).
			WithHint(`check its event and conditions with "gridwright rules", or play more games if it is meant to be rare`).As(schema.Warning)
		switch {
		case j.place(use.Node) != use.Node:
			d = d.As(schema.Note).WithHint("it comes from %s, and may not apply to this map", use.Node.Position().File)
		case len(runs) < len(j.Variant.PlayerCounts()):
			d = d.As(schema.Note).WithHint("it may be for another player count; leave out --players to try them all")
		}
		diags = append(diags, d)
	}
	return diags
}
