package replay

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

const figureHint = "correct the figure, or look for a wrong or missing move before it"

func (p *player) checkFigures(round int, after *schema.Node) {
	when := fmt.Sprintf("after round %d", round)
	p.compare(after.Get("step"), when, "the Step", p.game.Step())
	p.compareEach(after.Get("money"), when, "money", p.game.Money)
	if market := after.Get("market"); market != nil {
		p.compareMarket(market, when)
	}
	fuels := p.rules.Rules().Fuels
	for _, m := range after.Get("fuel").Entries() {
		if f := slices.IndexFunc(fuels, func(f maps.Fuel) bool { return f.ID == m.Key.Text }); f >= 0 {
			p.compare(m.Value, when, "the "+m.Key.Text+" on sale", p.game.OnSale(f))
		} else {
			p.report(m.Key.Errorf(checkid.UnknownFuel, "there is no fuel %q", m.Key.Text).WithHint("name a fuel of the map's rules"))
		}
	}
}

func (p *player) compare(figure *schema.Node, when, what string, actual int) {
	if recorded, _ := figure.Int(); figure != nil && recorded != actual {
		p.report(figure.Errorf(checkid.WrongFigure, "%s, %s is %d, not %s", when, what, actual, figure.Text).WithHint(figureHint))
	}
}

// compareEach compares a list that has a figure for each player.
func (p *player) compareEach(list *schema.Node, when, what string, actual func(seat int) int) {
	if list != nil && len(list.List()) != p.rules.Players() {
		p.report(list.Errorf(checkid.WrongFigure, "this lists %d figures for %d players", len(list.List()), p.rules.Players()).
			WithHint("give one for each player, in seat order"))
		return
	}
	for seat, figure := range list.List() {
		p.compare(figure, when, fmt.Sprintf("player %d's %s", seat+1, what), actual(seat))
	}
}

func (p *player) compareMarket(list *schema.Node, when string) {
	actual := p.game.Market()
	same := 0
	for same < min(len(actual), len(list.List())) {
		if card, err := p.rules.ParsePlant(cardName(list.At(same)), p.zone.Regions); err != nil || card != actual[same] {
			break
		}
		same++
	}
	if same == len(actual) && same == len(list.List()) {
		return
	}
	names := make([]string, len(actual))
	for i, card := range actual {
		names[i] = p.game.PlantName(card)
	}
	p.report(firstOf(list.At(same), list).Errorf(checkid.WrongFigure, "%s, the plant market is [%s]", when, strings.Join(names, ", ")).WithHint(figureHint))
}

func cardName(n *schema.Node) string {
	if number, ok := n.Int(); ok {
		return strconv.Itoa(number)
	}
	return n.Text
}

func (p *player) checkResult(result *schema.Node) {
	if !p.game.Over() {
		p.report(result.Errorf(checkid.GameNotOver, "the record has a result, but the largest network has %d of the %d cities that end the game",
			p.game.MostCities(), p.game.Limits().End).WithHint(`add the missing moves, or leave "result" out`))
		return
	}
	const when = "at the end"
	p.compareEach(result.Get("powered"), when, "count of powered cities", p.game.Powered)
	p.compareEach(result.Get("money"), when, "money", p.game.Money)
	if winner, _ := result.Get("winner").Int(); !p.tiesWithWinner(winner - 1) {
		p.compare(result.Get("winner"), when, "the winner", p.game.Winner()+1)
	}
	draws, placed := p.game.ChanceUsed()
	for _, unused := range []*schema.Node{p.root.Get("draws").At(draws), p.root.Get("placed").At(placed)} {
		if unused != nil {
			p.report(unused.Errorf(checkid.WrongDraw, "the game ends before chance comes to %s", unused.Text).WithHint("delete this entry and those after it"))
		}
	}
}

// tiesWithWinner reports whether the rules leave it open that a seat has won.
func (p *player) tiesWithWinner(seat int) bool {
	standing := func(g *engine.State, seat int) [3]int { return [3]int{g.Powered(seat), g.Money(seat), g.Cities(seat)} }
	return seat >= 0 && seat < p.rules.Players() && standing(p.game, seat) == standing(p.game, p.game.Winner())
}
