package maps

import (
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// Claim is what an [Expectation] says of a game. Each is named for its key.
type Claim string

// The three claims.
const (
	// ClaimThen is that a condition holds at every one of some moments.
	ClaimThen Claim = "then"
	// ClaimSometime is that it holds at one of them at least.
	ClaimSometime Claim = "sometime"
	// ClaimAtEnd is that it holds when the game is over.
	ClaimAtEnd Claim = "atEnd"
)

// Expectation is an author's own test of the rules. It has no effect on play.
type Expectation struct {
	ID, Description string
	// Moment is when Test is tried. An empty On stands for the start and the end of each phase.
	Moment
	Claim Claim
	Test  *Condition
	// Among, if set, leaves out the games at whose end it does not hold.
	Among *Condition
	// Least and Most bound the share of games that bear the claim out, in percent.
	Least, Most int
	Node        *schema.Node
}

// Strict reports whether a single game can refute the expectation.
func (e *Expectation) Strict() bool { return e.Least == 100 || e.Most == 0 }

func (d *reader) expectations(n *schema.Node) []Expectation {
	var list []Expectation
	for _, m := range d.capped(n, "expectations", mostEntries) {
		if !m.Value.Is(schema.Object) {
			continue
		}
		apart := *d
		apart.diags = nil
		e := apart.expectation(m.Key.Text, m.Value)
		switch {
		case len(apart.diags) == 0:
			list = append(list, e)
		case !schema.IsBuiltin(m.Value.Document().Name):
			d.diags = append(d.diags, apart.diags...)
		}
		// A built-in expectation lapses when a variant takes away the city or fuel that it names.
	}
	return list
}

func (d *reader) expectation(id string, n *schema.Node) Expectation {
	e := Expectation{ID: id, Description: n.Get("description").Str(), Node: n}
	e.On = n.Get("on").Str()
	e.If, e.Among = d.condition(n.Get("if"), scopeOf(e.On)), d.condition(n.Get("among"), scope{})
	for _, claim := range []Claim{ClaimThen, ClaimSometime, ClaimAtEnd} {
		test := n.Get(string(claim))
		if test != nil && e.Claim != "" {
			d.report(test.Key().Errorf(checkid.ConflictingKeys, "this expectation has both %q and %q", e.Claim, claim).
				WithHint("write two expectations"))
		} else if test != nil {
			e.Claim, e.Test = claim, d.condition(test, scopeOf(e.On))
		}
	}
	if e.Claim == "" {
		d.report(n.Errorf(checkid.MissingKey, "%q does not say what is expected", id).
			WithHint(`add a condition under "then", "sometime" or "atEnd"`))
	}
	stray := firstNode(n.Get("on"), n.Get("if"))
	if stray != nil && e.Claim == ClaimAtEnd {
		d.report(stray.Key().Errorf(checkid.ConflictingKeys, `"atEnd" is tested once, so it takes no %q`, stray.Key().Text).
			WithHint(`use "among" to leave some games out, or "then" to test at an event`))
	}
	e.Least, e.Most = d.percent(n.Get("percent"))
	return e
}

func (d *reader) percent(n *schema.Node) (least, most int) {
	if n == nil {
		return 100, 100
	}
	least, most = d.number(n.Get("min"), 0).V, d.number(n.Get("max"), 100).V
	if least > most || most > 100 || least == 0 && most == 100 {
		d.report(n.Errorf(checkid.OutOfRange, "a share of %d to %d percent tests nothing", least, most).
			WithHint(`give a "min" above 0 or a "max" below 100, in that order`))
	}
	return least, most
}
