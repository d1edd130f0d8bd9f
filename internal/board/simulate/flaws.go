package simulate

import (
	"context"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// flaw is a way in which a game that finishes is still no game.
type flaw struct {
	id checkid.ID
	// percent is the share of one player count's games that must show it. No published map reaches it.
	percent int
	// usualWithTwo is set for what published maps do too with two players, whose stack runs down fastest.
	usualWithTwo bool
	shows        func(*course) bool
	// claim finishes "30 of 100 games …", and figures says what one of them did.
	claim   string
	figures func(*course) string
	advice  string
}

// drift is by how many cards the plant market may stray from its size.
const drift = 2

// flaws are in the order of their causes: a game that is over at once also leaves its deck unused.
var flaws = [...]flaw{{
	id: checkid.ShortGame, percent: 50, claim: "are over within 3 rounds",
	shows:   func(c *course) bool { return c.rounds <= 3 },
	figures: func(c *course) string { return fmt.Sprintf("ends in round %d", c.rounds) },
	advice:  "give the players less money, or make the end take more cities",
}, {
	id: checkid.MarketDrift, percent: 50, claim: "have a plant market that drifts from its size",
	shows: func(c *course) bool {
		return c.grew > 1 && c.largest > c.opening+drift || c.shrank > 1 && c.smallest < c.opening-drift
	},
	figures: func(c *course) string {
		size := c.smallest
		if c.largest > c.opening+drift {
			size = c.largest
		}
		return fmt.Sprintf("goes from %s to %d", english.Count(c.opening, "plant"), size)
	},
	advice: "draw one card for each that leaves the market",
}, {
	id: checkid.UnusedDeck, percent: 50, claim: "leave most of the deck out",
	shows: func(c *course) bool {
		const longEnough = 8
		return (c.entered+c.left)*2 < c.deck || c.entered*3 < c.deck && c.rounds >= longEnough
	},
	figures: func(c *course) string {
		return fmt.Sprintf("sees %d of the %d plants in the market", c.entered, c.deck)
	},
	advice: `remove fewer plants, or leave out those that are not meant to play with the deck's "use"`,
}, {
	id: checkid.PowerlessWinner, percent: 25, claim: "are won by a player who supplies next to nothing",
	shows:   func(c *course) bool { return c.supplied*4 < c.end },
	figures: func(c *course) string { return "is won by supplying " + english.Count(c.supplied, "city", "cities") },
	advice:  "see that plants can be bought and fuelled",
}, {
	id: checkid.LongGame, percent: 50, claim: "drag on",
	shows:   func(c *course) bool { return c.rounds > max(25, c.end*5/4) },
	figures: func(c *course) string { return fmt.Sprintf("takes %d rounds", c.rounds) },
	advice:  "raise the income, or lower the prices or the end",
}, {
	id: checkid.SkippedStep, percent: 90, usualWithTwo: true, claim: "pass through a Step that has no building phase",
	shows:   func(c *course) bool { return c.skipped() > 0 },
	figures: func(c *course) string { return fmt.Sprintf("has none in Step %d", c.skipped()) },
	advice:  "start that Step sooner, or the next one later",
}}

// skipped returns the first Step that began and ended without a building phase, or 0.
func (c *course) skipped() int {
	for step := 1; step < c.step; step++ {
		if c.built&(1<<step) == 0 {
			return step
		}
	}
	return 0
}

// enoughToJudge is how many games of one player count it takes before a share of them means something.
const enoughToJudge = 20

// flawedShare is the percentage of the games that show a flaw.
func (p *played) flawedShare(flaw int) int {
	return 100 * p.seen.flawed[flaw].games / max(1, p.result.Games)
}

// reportFlaws warns of each flaw, at the player count that shows it most. Those with one cause are one finding.
func (j Job) reportFlaws(ctx context.Context, all []*played) (diags []schema.Diagnostic) {
	for i, f := range flaws {
		judged := slices.DeleteFunc(slices.Clone(all), func(p *played) bool {
			return f.usualWithTwo && p.result.Players == 2 && len(j.Variant.PlayerCounts()) > 1
		})
		if len(judged) == 0 {
			continue
		}
		slices.Reverse(judged) // of equals, the largest table
		worst := slices.MaxFunc(judged, func(a, b *played) int { return a.flawedShare(i) - b.flawedShare(i) })
		seen := worst.seen.flawed[i]
		if worst.flawedShare(i) < f.percent || worst.result.Games < enoughToJudge {
			continue
		}
		rule, found := j.culprit(ctx, worst, j.suspects(), enoughToJudge, func(p *played) (int, bool) {
			bad := p.seen.flawed[i].games + p.result.Failed
			return bad, 150*bad < f.percent*p.result.Games
		})
		place := j.placeOf(rule)
		k := slices.IndexFunc(diags, func(d schema.Diagnostic) bool { return d.Position == place.Position() })
		if k >= 0 {
			diags[k].Message += "; also, games " + f.claim
			continue
		}
		d := place.Errorf(f.id, "%d of %s with %d players %s: game %d of seed %d %s", seen.games,
			english.Count(worst.result.Games, "game"), worst.result.Players, f.claim, seen.first, j.Config.Seed, f.figures(&seen.shown))
		d = d.As(schema.Warning).WithHint("taking out no single rule cures this, so look at the board too; %s", f.advice)
		if found {
			d = d.WithHint("this does not happen without the rule %s; %s", rule, f.advice)
		}
		d, _ = j.withReplay(d, worst, seen.first)
		diags = append(diags, d)
	}
	return diags
}

// ban is a rule that says who may bid on some plants.
type ban struct {
	id     string
	plants *maps.PlantFilter
	node   *schema.Node
}

func bans(r *maps.Rules) (all []ban) {
	for _, rule := range r.PlantRules {
		if rule.BidIf != nil {
			all = append(all, ban{rule.ID, rule.Plants, rule.Node.Get("bidIf")})
		}
	}
	for _, m := range r.Modifiers {
		if m.Of == "mayBid" && !m.Allow && m.If != nil && (m.Plants == nil || !m.Plants.Dynamic()) {
			all = append(all, ban{m.ID, m.Plants, m.Node.Get("if")})
		}
	}
	return all
}

// reportBarred warns of each rule whose plants were often on offer, and never open to any player.
func (j Job) reportBarred(all []*played) (diags []schema.Diagnostic) {
	for _, b := range bans(all[0].rules.Rules()) {
		offered, allowed := 0, 0
		var shownBy *played
		var game int
		for _, p := range all {
			for id, plant := range p.rules.Plants()[:p.rules.StepCard()] {
				seen := p.seen.plants[id]
				if seen.offered.games == 0 || b.plants != nil && !b.plants.Match(plant.Card) {
					continue
				}
				offered, allowed = offered+seen.offered.games, allowed+seen.allowed
				if shownBy == nil {
					shownBy, game = p, seen.offered.first
				}
			}
		}
		if offered < enoughGames || allowed > 0 || j.place(b.node) != b.node {
			continue
		}
		d := b.node.Errorf(checkid.PlantNeverAllowed, "the plants of the rule %q were often on offer, and no player was ever allowed to bid on one", b.id)
		d, _ = j.withReplay(d.As(schema.Warning).WithHint("correct this condition, or make it easier to meet"), shownBy, game)
		diags = append(diags, d)
	}
	return diags
}
