package simulate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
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

// idleRules warns of each rule without which the games are the same. It is only a note
// for a built-in rule that the map inherits, or if not every player count was played.
func (j Job) idleRules(ctx context.Context, all []*played) (diags []schema.Diagnostic) {
	var runs []sim.Result
	finished := 0
	for _, p := range all {
		runs, finished = append(runs, p.result), finished+p.result.Finished
	}
	if finished < enoughGames {
		return nil
	}
	known := digests{}
	for _, use := range Mechanics(runs) {
		inherited := j.place(use.Node) != use.Node
		// A built-in rule that fires is spared the games, unless its own file is being checked.
		if use.Fired > 0 && (inherited || !j.Review && !isAuthored(use.Node.Document())) || j.matters(ctx, use, all, known) {
			continue
		}
		d := j.place(use.Node).Errorf(checkid.IdleRule, "the rule %s had no effect in any of %d games", use.ID, finished).
			WithHint(`check its event and conditions with "gridwright rules", or play more games if it is meant to be rare`).As(schema.Warning)
		switch {
		case use.Fired > 0:
			d.Message = fmt.Sprintf("the rule %s applies, but has no effect: the games are the same without it", use.ID)
			d = d.WithHint(`check what it changes with "gridwright rules"`)
			forget(all, use.ID)
		case inherited:
			d = d.As(schema.Note).WithHint("it comes from %s, and may not apply to this map", use.Node.Position().File)
		case len(runs) < len(j.Variant.PlayerCounts()):
			d = d.As(schema.Note).WithHint("it may be for another player count; leave out --players to try them all")
		}
		diags = append(diags, d)
	}
	return diags
}

// forget takes back the count of a rule's effects, which were none.
func forget(all []*played, id string) {
	for _, p := range all {
		use := p.use(id)
		if use != nil {
			use.Fired, use.Games = 0, 0
		}
	}
}

func (p *played) use(id string) *sim.MechanicUse {
	i := slices.IndexFunc(p.result.Mechanics, func(m sim.MechanicUse) bool { return m.ID == id })
	if i < 0 {
		return nil
	}
	return &p.result.Mechanics[i]
}

// matters plays games again without a rule, and reports whether any goes otherwise. Where the rule cannot be
// taken out, or was met too seldom in those games to tell, it goes by whether the rule fired.
func (j Job) matters(ctx context.Context, total sim.MechanicUse, all []*played, known digests) bool {
	// Without a deck the other cards change their indexes, so that the same moves look different.
	if strings.HasPrefix(total.ID, "decks.") {
		return total.Fired > 0
	}
	all = slices.DeleteFunc(slices.Clone(all), func(p *played) bool { return p.use(total.ID) == nil })
	slices.SortStableFunc(all, func(a, b *played) int { return b.use(total.ID).Games - a.use(total.ID).Games })
	for _, p := range all {
		use := p.use(total.ID)
		var without *engine.Ruleset
		v := dropped(j.Variant, use.Node)
		if v != nil {
			without, _ = engine.CompileFor(v, p.result.Players)
		}
		const often = 10
		games := min(p.result.Games, enoughGames)
		if without == nil || use.Games > 0 && games < p.result.Games && use.Games*games < often*p.result.Games {
			return total.Fired > 0
		}
		if known.differ(ctx, p, without, games) {
			return true
		}
		// A rule may forbid only what these bots never try. Random ones try everything.
		const wildGames = 4
		wild := &played{rules: p.rules, config: sim.Config{Seed: p.config.Seed, Bots: []string{bots.Random}}}
		if use.Fired > 0 && known.differ(ctx, wild, without, wildGames) {
			return true
		}
	}
	return false
}

// digests keeps those of the games with every rule, which each rule's are compared with.
type digests map[*played][]uint64

func (known digests) differ(ctx context.Context, p *played, other *engine.Ruleset, games int) bool {
	for game := range games {
		if game == len(known[p]) {
			sum, _ := sim.Digest(p.rules, p.config, game) // these bots have been seated before
			known[p] = append(known[p], sum)
		}
		if sum, err := sim.Digest(other, p.config, game); err != nil || ctx.Err() != nil || sum != known[p][game] {
			return true
		}
	}
	return false
}
