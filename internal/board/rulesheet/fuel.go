package rulesheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/maps"
)

func (w *writer) marketName(market int) string {
	return phrase("the", when(len(w.r.Markets) > 1, w.r.Markets[market].ID), "fuel market")
}

func (w *writer) fuel() {
	w.gameFigures(sectionFuel)
	var selling []string
	for _, m := range w.r.Markets {
		if slices.ContainsFunc(m.Tracks, func(t maps.Track) bool { return t.ForSale.V }) {
			selling = append(selling, m.ID)
		}
	}
	if len(selling) > 1 {
		w.say(sectionFuel, "/markets", "each round a player buys from one market only, %s; they are refilled in that order", or(selling))
	}
	for _, f := range w.r.Fuels {
		w.supply(f)
	}
	for i, m := range w.r.Markets {
		for _, t := range m.Tracks {
			w.track(i, t)
		}
	}
}

func (w *writer) supply(f maps.Fuel) {
	key := "/fuels/" + f.ID
	if f.Name != f.ID {
		w.say(sectionFuel, key+"/name", "%s is called %s", f.ID, f.Name)
	}
	w.say(sectionSetup, key+"/tokens", "the game has %s", count(f.Tokens.V, f.Name+" token"))
	w.entryFigures(setting.OfFuel[:], key, f.Name)
	if f.Slide.V {
		w.say(sectionFuel, key+"/whenShort", "when the supply is short of %s for a refill, the dearest tokens move to the cheap end instead; "+
			"the cheapest space holds any number", f.Name)
	}
}

func trackKey(m maps.Market, r *maps.Rules, t maps.Track) string {
	return "/markets/" + m.ID + "/" + r.Fuels[t.Fuel].ID
}

// trackName is the fuel, and its market if there are several.
func trackName(m maps.Market, r *maps.Rules, t maps.Track) string {
	return r.Fuels[t.Fuel].Name + when(len(r.Markets) > 1, " ("+m.ID+")")
}

func (w *writer) track(market int, t maps.Track) {
	m := w.r.Markets[market]
	key, name := trackKey(m, w.r, t), trackName(m, w.r, t)
	if spaces := t.Spaces.Steps[0]; t.StartTokens() == 0 {
		w.say(sectionSetup, key+"/start", "the %s track starts empty", name)
	} else {
		cheapest := spaces[slices.IndexFunc(spaces, func(s maps.Space) bool { return s.Price >= t.Start.V })].Price
		dearest := spaces[len(spaces)-1].Price
		w.say(sectionSetup, key+"/start", "put %d %s on %s", t.StartTokens(), name,
			choose(cheapest == dearest, fmt.Sprintf("space %d", dearest), fmt.Sprintf("spaces %d to %d", cheapest, dearest)))
	}
	f := sayStepped(w, sectionFuel, key+"/spaces", t.Spaces, func(spaces []maps.Space) string {
		return fmt.Sprintf("the %s track holds %s", name, ladder(spaces))
	})
	steps := t.Spaces.Steps
	if !slices.Equal(steps[0], steps[1]) || !slices.Equal(steps[1], steps[2]) {
		f.text += " At a change, its tokens are laid out again from the dearest space."
	}
	sayStepped(w, sectionFuel, key+"/refill", t.Refill, func(n int) string {
		if n < 0 {
			return fmt.Sprintf("the refill takes %d %s off, from the cheap end", -n, name)
		}
		return fmt.Sprintf("the refill adds %s %s", choose(n == 0, "no", fmt.Sprint(n)), name)
	}).tabled = true
	sayStepped(w, sectionFuel, key+"/maxPrice", t.MaxPrice, func(price int) string {
		if price == 0 {
			return name + " cannot be bought"
		}
		return when(price != maps.None, fmt.Sprintf("%s can be bought only from spaces up to %d", name, price))
	})
	w.entryFigures(setting.OfTrack[:], key, name)
	if !t.ForSale.V {
		w.say(sectionFuel, key+"/forSale", "%s is not for sale: the track only buys from mines", name)
	}
}

// ladder words the spaces of a track: "3 tokens on each of spaces 1–8".
func ladder(spaces []maps.Space) string {
	var parts []string
	for len(spaces) > 0 {
		var prices []int
		tokens := spaces[0].Tokens
		for ; len(spaces) > 0 && spaces[0].Tokens == tokens; spaces = spaces[1:] {
			prices = append(prices, spaces[0].Price)
		}
		parts = append(parts, phrase(choose(len(parts) == 0, count(tokens, "token"), fmt.Sprint(tokens)), choose(len(prices) > 1, "on each of spaces", "on space"), ranges(prices)))
	}
	return strings.Join(parts, ", then ")
}
