package simulate

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// falseAlarms is how often a share that is true may fail by chance.
const falseAlarms = 0.001

// trial is how the games of one player count bore out an expectation.
type trial struct {
	*played
	*maps.Expectation
	outcomes
}

func trialOf(p *played, id string) (trial, bool) {
	all := p.rules.Rules().Expectations
	i := slices.IndexFunc(all, func(e maps.Expectation) bool { return e.ID == id })
	if i < 0 {
		return trial{}, false
	}
	return trial{p, &all[i], p.seen.outcomes[i]}, true
}

// atLeast returns the chance of so many hits or more, among some tries that each hit with a percentage.
func atLeast(hits, tries, percent int) float64 {
	if hits == 0 {
		return 1
	}
	return mathext.RegIncBeta(float64(hits), float64(tries-hits+1), float64(percent)/100)
}

// refuted reports whether the claim was true of too few games, or of too many, for chance to explain.
func (t trial) refuted() (tooFew, tooMany bool) {
	games := t.held.games + t.failed.games
	return atLeast(t.failed.games, games, 100-t.Least) < falseAlarms, atLeast(t.held.games, games, t.Most) < falseAlarms
}

func (t trial) isRefuted() bool {
	tooFew, tooMany := t.refuted()
	return tooFew || tooMany
}

// reportExpectations judges each expectation. Games with a random player can refute only a claim about the rules alone.
func (j Job) reportExpectations(ctx context.Context, all []*played, aimless bool) (diags []schema.Diagnostic) {
	var ids []string
	for _, p := range all {
		for _, e := range p.rules.Rules().Expectations {
			if !slices.Contains(ids, e.ID) && (!aimless || e.Claim == maps.ClaimThen && e.Least == 100) {
				ids = append(ids, e.ID)
			}
		}
	}
	for _, id := range ids {
		var trials []trial
		for _, p := range all {
			if t, ok := trialOf(p, id); ok {
				trials = append(trials, t)
			}
		}
		diags = append(diags, j.judge(ctx, trials, aimless)...)
	}
	return diags
}

func (j Job) judge(ctx context.Context, trials []trial, aimless bool) []schema.Diagnostic {
	var refuted []trial
	var counts []string
	for _, t := range trials {
		if t.isRefuted() {
			refuted, counts = append(refuted, t), append(counts, fmt.Sprint(t.result.Players))
		}
	}
	if len(refuted) > 0 {
		games := fmt.Sprintf("with %s players", counts[0])
		d := j.reportRefuted(ctx, refuted[0], refuted[0], games)
		if len(counts) > 1 {
			d.Message += "; it also fails with " + english.Join(counts[1:], "and") + " players"
		}
		return []schema.Diagnostic{d}
	}
	pooled, alike, finished := trial{played: trials[0].played, Expectation: trials[0].Expectation}, true, 0
	for _, t := range trials {
		pooled.held.games, pooled.failed.games = pooled.held.games+t.held.games, pooled.failed.games+t.failed.games
		pooled.tried, finished = pooled.tried+t.tried, finished+t.result.Finished
		alike = alike && t.Least == pooled.Least && t.Most == pooled.Most
	}
	tooFew, tooMany := pooled.refuted()
	if alike && (tooFew || tooMany) {
		telling := slices.MaxFunc(trials, func(a, b trial) int { return a.against(tooFew).games - b.against(tooFew).games })
		return []schema.Diagnostic{j.reportRefuted(ctx, pooled, telling, "of all player counts")}
	}
	vacuous := pooled.held.games+pooled.failed.games == 0 || pooled.Claim == maps.ClaimThen && pooled.tried == 0
	if !vacuous || aimless || finished < enoughGames || len(trials) < len(j.Variant.PlayerCounts()) || !j.owns(pooled.Node.Document()) {
		return nil
	}
	d := pooled.Node.Key().Errorf(checkid.IdleExpectation, "the expectation %q was not tested in any of %d games", pooled.ID, finished)
	return []schema.Diagnostic{d.As(schema.Warning).WithHint(`its "on", "if" or "among" never came true; "gridwright rules" words them`)}
}

// against returns the games that speak against a claim that holds too seldom, or else too often.
func (t trial) against(tooFew bool) examples[engine.Verdict] {
	if tooFew {
		return t.failed
	}
	return t.held
}

// owns reports whether the expectations of a file were written for the very rules that are being played.
func (j Job) owns(doc *schema.Document) bool {
	if doc == j.Variant.Map.Doc {
		return isAuthored(doc) || len(j.With) == 0
	}
	return isAuthored(doc) && slices.ContainsFunc(j.Variant.Expansions, func(e *maps.Expansion) bool { return e.Doc == doc })
}

// reportRefuted gives the counts of one trial, and a game of another that shows the fault.
func (j Job) reportRefuted(ctx context.Context, counted, shown trial, games string) schema.Diagnostic {
	tooFew, _ := counted.refuted()
	game := shown.against(tooFew)
	place := shown.Node.Key()
	if tooFew && game.shown.Failed != nil && shown.Claim != maps.ClaimSometime {
		place = cmp.Or(game.shown.Failed.Node.Key(), place)
	}
	total := english.Count(counted.held.games+counted.failed.games, "game")
	count := fmt.Sprintf("it is true of %d of %s %s", counted.held.games, total, games)
	if counted.Least == 100 {
		count = fmt.Sprintf("it is false in %d of %s %s", counted.failed.games, total, games)
	}
	count += ";"
	if counted.outcomes != shown.outcomes {
		count += fmt.Sprintf(" with %d players,", shown.result.Players)
	}
	d := place.Errorf(checkid.FailedExpectation, "the expectation %q fails: %s game %d of seed %d %s",
		shown.ID, count, game.first, j.Config.Seed, whatHappened(shown.Claim, game.shown))
	d = d.WithHint("correct the rules or the expectation")
	if j.Word != nil {
		d = d.WithHint("it says that %s", j.Word(shown.rules.Rules(), shown.Expectation))
	}
	if !j.owns(shown.Node.Document()) {
		d = j.inherited(ctx, d, shown)
	}
	if d.Severity != schema.Note {
		d, _ = j.withReplay(d, shown.played, game.first)
	}
	return d
}

func whatHappened(claim maps.Claim, v engine.Verdict) string {
	switch {
	case claim == maps.ClaimAtEnd:
		return fmt.Sprintf("ends in round %d, Step %d", v.Round, v.Step)
	case v.Held && claim == maps.ClaimThen:
		return "bears it out"
	case v.Held:
		return fmt.Sprintf("meets it in the %s phase of round %d, Step %d", v.Phase, v.Round, v.Step)
	case claim == maps.ClaimSometime:
		return "never meets it"
	}
	return fmt.Sprintf("breaks it in the %s phase of round %d, Step %d", v.Phase, v.Round, v.Step)
}

// inherited moves the failure of another file's expectation to the author's own. It is a warning only if the author
// wrote that file too, and a rule of the map breaks it by the way, not by replacing what it tests.
func (j Job) inherited(ctx context.Context, d schema.Diagnostic, t trial) schema.Diagnostic {
	source, board := t.Node.Document(), j.Variant.Map
	d = d.As(schema.Note).WithRelated(t.Node.Key(), "inherited from here")
	d.Position = j.placeOf(ownRule{}).Position()
	d = d.WithHint(`%s; if that is no longer meant, write "expect": {%q: null} in "rules"`, d.Hint, t.ID)
	heir := slices.Index(board.Parents, source) + 1
	if heir == 0 || t.Claim != maps.ClaimThen || !t.Strict() {
		return d
	}
	suspects := ownRules(j.Variant, func(doc *schema.Document) bool { return doc == board.Doc || slices.Contains(board.Parents[heir:], doc) })
	rule, found := j.culprit(ctx, t.played, suspects, min(t.result.Games, enoughGames), func(p *played) (int, bool) {
		again, kept := trialOf(p, t.ID)
		return 0, kept && !again.isRefuted() && again.tried > 0
	})
	const entry = 2 // keys name a rule, as in "triggers", "bury"
	if !found {
		return d
	}
	d.Position = j.placeOf(rule).Position()
	if isAuthored(source) && at(source.Root.Get("rules"), rule.path[:min(entry, len(rule.path))]) == nil {
		d = d.As(schema.Warning)
	}
	return d.WithHint("it holds without the rule %s; %s", rule, d.Hint)
}
