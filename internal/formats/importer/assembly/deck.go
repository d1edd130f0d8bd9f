package assembly

import (
	"cmp"
	"slices"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/facts"
	"github.com/gridwright/gridwright/internal/formats/importer/lex"
)

const (
	// lastPlug is the highest plant of the base deck with a plug on its back.
	lastPlug = 15
	baseDeck = "base"
)

type deckRecord struct {
	Use    *[]int       `json:"use,omitempty"`
	Plants []facts.Card `json:"plants"`
}

// deckRules makes the plants replace the base deck's. Further decks come along unused.
func deckRules(r *facts.Recorder) any {
	if len(r.Plants) > facts.MostPlants {
		r.TooMany(r.Plants[facts.MostPlants].At, "plants", facts.MostPlants)
		return nil
	}
	main := r.Plants[0].Deck
	only := lex.DocumentID(r.Only)
	if r.Only != "" {
		first := r.Plants[0].At
		r.Plants = slices.DeleteFunc(r.Plants, func(p facts.Plant) bool { return p.Deck != only })
		if len(r.Plants) == 0 {
			r.Errorf(first, checkid.ImportLayout, "there is no deck or sheet %s", lex.Quote(r.Only)).
				Hint("give --only a name from the deck column")
		}
		main = only
	} else if slices.ContainsFunc(r.Plants, func(p facts.Plant) bool { return p.Deck == baseDeck }) {
		main = baseDeck
	}
	guessBacks(r)
	decks := map[string]*deckRecord{baseDeck: {}}
	for i, p := range r.Plants {
		id := cmp.Or(p.Deck, "unnamed")
		if p.Deck == main {
			id = baseDeck
		} else if decks[id] == nil {
			decks[id] = &deckRecord{Use: &[]int{}}
			r.Notef(p.At, checkid.ImportGuess, "the deck %s is kept, but not in play", lex.Quote(id)).
				Hint(`import it alone with --only %s, or delete its "use"`, id)
		}
		first := slices.IndexFunc(r.Plants[:i],
			func(q facts.Plant) bool { return q.Deck == p.Deck && q.Number == p.Number })
		if first >= 0 {
			r.Warnf(p.At, checkid.ImportRepeat, "plant %d is listed twice", p.Number).
				Hint("both are kept, so delete one or correct its number").Related(r.Plants[first].At, "first listed here")
		}
		decks[id].Plants = append(decks[id].Plants, p.Card)
	}
	for _, deck := range decks {
		slices.SortStableFunc(deck.Plants, func(a, b facts.Card) int { return a.Number - b.Number })
	}
	return map[string]any{"decks": decks}
}

func guessBacks(r *facts.Recorder) {
	noted := false
	for i := range r.Plants {
		p := &r.Plants[i]
		if p.Back != "" {
			continue
		}
		p.Back = "socket"
		if p.Number <= lastPlug {
			p.Back = "plug"
		}
		if !noted {
			r.Notef(p.At, checkid.ImportGuess,
				"the cards' backs are not given, so plants up to %d have a plug, as in the base deck", lastPlug).
				Hint(`add a column "back" with plug or socket, or change "back" in the result`)
		}
		noted = true
	}
}

func buildDeck(r *facts.Recorder, head header) Result {
	head.Kind = "expansion"
	doc := struct {
		header
		Layer string `json:"layer"`
		Rules any    `json:"rules"`
	}{head, "deck", deckRules(r)}
	return Result{Kind: head.Kind, Document: marshal(doc), Summary: "a deck of " + english.Count(len(r.Plants), "plant")}
}
