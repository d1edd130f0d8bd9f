// Package replay records games as documents, and checks such documents by playing them again.
package replay

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Options tunes [Play]. The zero value is a good choice.
type Options struct {
	// Loader finds the map and the expansions that the replay names.
	Loader maps.Loader
	// Variant, if set, is played in their place.
	Variant *maps.Variant
	// Visit, if set, sees the game once it is set up, with an empty move, and then
	// after every move, the passes that the document leaves out included.
	Visit func(move string, after *engine.State)
	// Dealt, if set, is given the setup that starts the same game again.
	Dealt func(engine.Setup)
}

// Play plays a replay that fits its schema, and stops at the first illegal move
// or the first round with a differing figure. It returns the game as it then
// stands, which is nil if it could not be set up. If ctx ends, it stops without a diagnostic.
func Play(ctx context.Context, doc *schema.Document, opts Options) (*engine.State, []schema.Diagnostic) {
	if doc == nil {
		return nil, doc.Check()
	}
	p := player{root: doc.Root, opts: opts}
	p.setUp()
	if p.failed() {
		return nil, p.findings()
	}
	p.visit("")
	p.checkState(doc.Root.Get("stack"))
	rounds := doc.Root.Get("rounds").List()
	for i, round := range rounds {
		if p.failed() || ctx.Err() != nil {
			return p.game, p.findings()
		}
		p.playRound(i+1, round, i < len(rounds)-1 || doc.Root.Get("result") != nil)
	}
	if result := doc.Root.Get("result"); result != nil && !p.failed() {
		p.checkResult(result)
	}
	return p.game, p.findings()
}

// player plays one document.
type player struct {
	root    *schema.Node
	opts    Options
	variant *maps.Variant
	rules   *engine.Ruleset
	zone    maps.Zone
	game    *engine.State
	diags   []schema.Diagnostic
}

func (p *player) failed() bool                   { return len(p.diags) > 0 }
func (p *player) report(fault schema.Diagnostic) { p.diags = append(p.diags, fault) }

func (p *player) visit(move string) {
	if p.opts.Visit != nil {
		p.opts.Visit(move, p.game)
	}
}

// playRound plays a round's moves and, if it is a whole round, the passes that end it.
func (p *player) playRound(number int, round *schema.Node, whole bool) {
	// The rules can end a game before the first move of a round.
	if p.game.Over() && (number > p.game.Round() || round.Get("moves").At(0) != nil) {
		p.report(round.Errorf(checkid.GameOver, "the game ended in round %d, and the record goes on", p.game.Round()).
			WithHint("delete the later rounds, or look for a house too many"))
		return
	}
	for _, move := range round.Get("moves").List() {
		p.playMove(number, move)
		if p.failed() {
			return
		}
	}
	after := round.Get("after")
	for (whole || after != nil) && p.game.Round() == number && !p.game.Over() && !p.failed() {
		p.skipTurn(round.Get("moves"), "the round's moves end here")
	}
	if !p.failed() {
		p.checkFigures(number, after)
	}
}

func (p *player) playMove(round int, n *schema.Node) {
	seat, move, err := p.game.ParseMove(n.Str())
	if err != nil {
		p.report(n.Errorf(checkid.BadMove, "%q is not a move: %v", n.Str(), err).
			WithHint(`write PLAYER VERB ..., as in "1 offer 10 12", "2 buy coal" or "3 build essen"`))
		return
	}
	for !p.failed() && !p.isTurnOf(round, seat, move) {
		if why := p.missedTurn(round, seat, move); why != "" {
			p.illegal(n, why)
		} else {
			p.skipTurn(n, fmt.Sprintf("%q comes too soon", n.Str()))
		}
	}
	if p.failed() {
		return
	}
	if err := p.apply(move, n); err != nil {
		p.illegal(n, err.Error())
	}
}

func (p *player) illegal(n *schema.Node, why string) {
	p.report(n.Errorf(checkid.IllegalMove, "%q is illegal: %s", n.Str(), why).
		WithHint("correct this move, or the earlier one that led here; a turn that is skipped counts as a pass"))
}

func (p *player) isTurnOf(round, seat int, move engine.Move) bool {
	g := p.game
	if g.Round() != round || g.Turn() != seat {
		return false
	}
	if move.Kind == engine.MoveChoose && g.Decision() != engine.DecideBid {
		phases := g.Ruleset().Choice(move.Choice()).Phases
		if len(phases) > 0 {
			return g.Decision() != engine.DecideChoice && slices.Contains(phases, g.Phase().String())
		}
	}
	return move.Kind == engine.MovePass || move.Kind.Answers() == g.Decision()
}

var phaseOf = map[engine.MoveKind]engine.Phase{
	engine.MoveOffer: engine.PhaseAuction, engine.MoveBuy: engine.PhaseFuel, engine.MoveBuild: engine.PhaseBuild,
	engine.MoveStart: engine.PhaseBuild, engine.MoveSell: engine.PhaseSell, engine.MoveRun: engine.PhaseBureaucracy,
}

// missedTurn says why no number of passes can lead to a move, or is empty if some might.
func (p *player) missedTurn(round, seat int, move engine.Move) string {
	g := p.game
	phase, hasPhase := phaseOf[move.Kind]
	switch sale := g.Auction(); {
	case g.Over():
		return "the game is over before this turn comes"
	case g.Round() != round:
		return fmt.Sprintf("round %d has no turn left in which player %d can %s", round, seat+1, move.Kind)
	case move.Kind == engine.MoveBid && g.Ruleset().HasItems():
		// An item may yet come up.
	case move.Kind == engine.MoveBid && g.Decision() != engine.DecideBid:
		return "no auction is open to bids"
	case move.Kind == engine.MoveBid && (sale.Leader == seat || sale.Bidders&(1<<seat) == 0):
		return fmt.Sprintf("player %d cannot raise the bid of %d for plant %s", seat+1, sale.Bid, g.PlantName(sale.Plant))
	case move.Kind == engine.MoveScrap && g.Decision() != engine.DecideBid:
		return fmt.Sprintf("player %d has no plant too many", seat+1)
	case hasPhase && g.Played(phase) && (g.Phase() != phase || g.Done(seat)):
		return fmt.Sprintf("player %d has had their turn in the %s phase", seat+1, phase)
	}
	return ""
}

// skipTurn passes for a player whom the record leaves out.
func (p *player) skipTurn(at *schema.Node, what string) {
	if err := p.apply(engine.Pass(), at); err != nil {
		p.report(at.Errorf(checkid.MissingMove, "%s: player %d cannot be skipped, as %v", what, p.game.Turn()+1, err).
			WithHint("add the move that is missing"))
	}
}

func (p *player) apply(move engine.Move, at *schema.Node) error {
	var text string
	if p.opts.Visit != nil {
		text = p.game.FormatMove(move)
	}
	if err := p.game.Apply(move); err != nil {
		return err
	}
	p.visit(text)
	p.checkState(at)
	return nil
}

// checkState reports a game that has gone wrong on getting to a place in the record.
func (p *player) checkState(at *schema.Node) {
	if fault, ok := errors.AsType[*engine.ChanceError](p.game.Err()); ok {
		list, hint := p.root.Get("draws"), `"draws" lists every card drawn, in order; until a shuffle it follows "stack"`
		if fault.Roll {
			list, hint = firstOf(p.root.Get("rolls"), list), `"rolls" lists the result of every roll and random pick, in order`
		}
		if fault.Placement {
			list = firstOf(p.root.Get("placed"), list)
		}
		p.report(firstOf(list.At(fault.Index), list).Errorf(checkid.WrongDraw, "in round %d, %s", p.game.Round(), fault.Reason).
			WithHint("%s", hint).WithRelated(at, "the game had got this far"))
	} else if err := p.game.Err(); err != nil {
		p.report(at.Errorf(checkid.GameStalled, "the game is given up here: %v", err).WithHint("change the map so that the game can go on and end"))
	} else if err := p.game.CheckInvariants(); err != nil {
		p.report(at.Errorf(checkid.BrokenInvariant, "the game is in disorder after this move: %v", err).
			WithHint("this is a fault in Gridwright; please report it with this file"))
	}
}

func firstOf(nodes ...*schema.Node) *schema.Node {
	return nodes[max(0, slices.IndexFunc(nodes, func(n *schema.Node) bool { return n != nil }))]
}
