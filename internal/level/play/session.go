// Package play plays the wire puzzle in a terminal, or from typed lines where
// there is none.
package play

import (
	"fmt"
	"strings"

	"github.com/gridwright/gridwright/engine/puzzle"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/level/budget"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/levels"
)

// Stage is a level with the solution that its stars are measured against.
type Stage struct {
	*levels.Level
	Solution levels.Solution
}

// attempt is a player's work on one stage. The sandbox has a board of its own, so
// that trying things there spoils nothing.
type attempt struct {
	Stage
	game, aside *puzzle.Game
	// abandoned is the board before the last restart, which undo brings back.
	abandoned *puzzle.Game
	best      int
}

// Session is a walk through a pack of stages.
type Session struct {
	attempts []*attempt
	index    int
	// refusal is why the last move was not made, or nil.
	refusal error
}

// NewSession opens the first of at least one stage, in the sandbox if asked.
func NewSession(stages []Stage, sandbox bool) *Session {
	s := &Session{}
	for _, stage := range stages {
		a := &attempt{Stage: stage, game: puzzle.New(stage.Level, puzzle.Unlimited)}
		if !stage.Sandbox {
			a.aside = puzzle.New(stage.Level, budget.InPlay(stage.Level, stage.Solution))
		}
		if !sandbox {
			a.switchSandbox()
		}
		a.keepBest() // buildings conduct, so a level can be clear from the start
		s.attempts = append(s.attempts, a)
	}
	return s
}

func (s *Session) now() *attempt { return s.attempts[s.index] }

func (s *Session) tap(c levels.Cell) {
	a := s.now()
	s.refusal = a.game.Tap(c)
	a.keepBest()
}

// command carries out a move other than a tap, and reports whether it knows the word.
func (s *Session) command(word string) bool {
	a := s.now()
	switch word {
	case "u", "undo":
		if !a.game.Undo() && a.abandoned != nil {
			a.game, a.abandoned = a.abandoned, nil
		}
	case "r", "restart":
		if a.game.Used() > 0 {
			a.game, a.abandoned = puzzle.New(a.Level, a.game.Budget()), a.game
		}
	case "s", "sandbox":
		a.switchSandbox()
		a.keepBest()
	case "n", "next":
		s.index = min(s.index+1, len(s.attempts)-1)
	case "p", "previous":
		s.index = max(s.index-1, 0)
	default:
		return false
	}
	s.refusal = nil
	return true
}

func (a *attempt) switchSandbox() {
	if a.aside != nil {
		a.game, a.aside, a.abandoned = a.aside, a.game, nil
	}
}

func (a *attempt) unlimited() bool { return a.game.Budget() == puzzle.Unlimited }

// stars rates the board as it stands. A budget that is switched off earns none.
func (a *attempt) stars() int {
	if !a.game.Cleared() || a.unlimited() && !a.Sandbox {
		return 0
	}
	return levels.Stars(a.game.Used(), a.Solution.Minimum, budget.InPlay(a.Level, a.Solution))
}

func (a *attempt) keepBest() { a.best = max(a.best, a.stars()) }

func starGlyphs(earned int) string {
	return strings.Repeat("★", earned) + strings.Repeat("☆", 3-earned)
}

// counters says how much wire is left and how many buildings are live.
func (a *attempt) counters() string {
	wire := fmt.Sprintf("%d of %d wire left", a.game.Budget()-a.game.Used(), a.game.Budget())
	if a.unlimited() {
		wire = fmt.Sprintf("sandbox, %d wire used", a.game.Used())
	}
	return fmt.Sprintf("%s, %d of %d powered", wire, a.game.Powered(), len(a.Buildings))
}

// advice is what to tell the player about the board as it stands, if anything.
func (s *Session) advice() (string, text.Style) {
	a := s.now()
	cleared := "Cleared with " + english.Count(a.game.Used(), "wire") + "."
	switch stars := a.stars(); {
	case s.refusal != nil:
		return "No: " + s.refusal.Error() + ".", text.Red
	case stars == 3 && a.Solution.Proven:
		return fmt.Sprintf("%s %s No network uses less.", starGlyphs(stars), cleared), text.Green
	case stars == 3:
		return fmt.Sprintf("%s %s No better network is known.", starGlyphs(stars), cleared), text.Green
	case stars > 0:
		return fmt.Sprintf("%s %s Three stars take %d.", starGlyphs(stars), cleared, a.Solution.Minimum), text.Green
	case a.game.Cleared():
		return cleared + " Leave the sandbox to play for stars.", text.Green
	case !a.unlimited() && a.game.Budget() < a.Solution.Lower:
		return "This level's budget is too small to clear it. Try the sandbox.", text.Red
	case a.game.Used() == a.game.Budget():
		return "Out of wire. Lift some, and let lines share a trunk.", text.Red
	}
	return "", text.Faint
}

// Result is how far a player came on one level.
type Result struct {
	ID      string        `json:"id"`
	Cleared bool          `json:"cleared"`
	Used    int           `json:"used"`
	Powered int           `json:"powered"`
	Wires   []levels.Cell `json:"wires"`
	// Stars are the most that the session earned, not only those of the last board.
	Stars int `json:"stars"`
}

// Results lists each level as the player left it.
func (s *Session) Results() []Result {
	results := make([]Result, len(s.attempts))
	for i, a := range s.attempts {
		results[i] = Result{a.ID, a.game.Cleared(), a.game.Used(), a.game.Powered(), append([]levels.Cell{}, a.game.Wires()...), a.best}
	}
	return results
}

// Summary counts the levels cleared and the stars earned.
func (s *Session) Summary() string {
	cleared, stars := 0, 0
	for _, a := range s.attempts {
		cleared += min(a.best, 1)
		stars += a.best
	}
	return fmt.Sprintf("Cleared %d of %s, with %d of %d stars.", cleared, english.Count(len(s.attempts), "level"), stars, 3*len(s.attempts))
}
