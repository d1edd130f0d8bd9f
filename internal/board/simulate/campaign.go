package simulate

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// mostCampaignGames is as many as the schema lets a campaign's file hold.
const mostCampaignGames = 1000

// CampaignGame is a game that a campaign has played.
type CampaignGame struct {
	Players int `json:"players"`
	Rounds  int `json:"rounds"`
	// Winner counts from 1.
	Winner int `json:"winner,omitempty"`
	// Revealed lists the cards that were new in it.
	Revealed []string `json:"revealed"`
}

// Campaign is a series of games whose cards carry over, and the file that holds it.
type Campaign struct {
	Doc   *schema.Document
	Games []CampaignGame
	// Rules are those of the smallest player count, for the cards and the campaign's length.
	Rules *maps.Rules
	cards
}

// NewCampaign returns the document of a campaign that has yet to begin, to be saved at path.
func NewCampaign(path string, board *schema.Document, with []*schema.Document) (*schema.Document, error) {
	file := struct {
		Kind     string   `json:"kind"`
		Version  int      `json:"version"`
		ID       string   `json:"id"`
		Map      string   `json:"map"`
		With     []string `json:"with"`
		Revealed []string `json:"revealed"`
		Retired  []string `json:"retired"`
		Games    []string `json:"games"`
	}{"campaign", schema.Version, board.ID(), reference(board, filepath.Dir(path)), []string{}, []string{}, []string{}, []string{}}
	for _, doc := range with {
		file.With = append(file.With, reference(doc, filepath.Dir(path)))
	}
	text, err := schema.Marshal(file)
	if err != nil {
		return nil, err
	}
	doc, diags := schema.Parse(path, text)
	return doc, schema.Refuse(diags)
}

// OpenCampaign reads a campaign's document, which must fit its schema, and the files that it names.
func OpenCampaign(doc *schema.Document) (*Campaign, error) {
	v, diags := maps.Loader{}.VariantNamedBy(doc)
	if v == nil {
		return nil, schema.Refuse(diags)
	}
	counts, err := PlayerCounts(v, 0, 0)
	if err != nil {
		return nil, err
	}
	c := &Campaign{Doc: doc}
	c.Rules, diags = v.Rules(counts[0])
	if schema.HasErrors(diags) {
		return nil, schema.Refuse(diags)
	}
	if c.Rules.Campaign.Deck == "" {
		return nil, fmt.Errorf("%s is played without campaign cards; add an expansion that has some, such as fabled", v.Map.ID)
	}
	c.revealed, diags = c.cardIDs(doc.Root.Get("revealed"), nil)
	c.retired, diags = c.cardIDs(doc.Root.Get("retired"), diags)
	if err := schema.Refuse(diags); err != nil {
		return nil, err
	}
	return c, doc.Root.Get("games").Decode(&c.Games)
}

func (c *Campaign) cardIDs(list *schema.Node, diags []schema.Diagnostic) ([]string, []schema.Diagnostic) {
	var known, ids []string
	for _, card := range c.Rules.Cards {
		known = append(known, card.ID)
	}
	for _, n := range list.List() {
		ids = append(ids, n.Str())
		if slices.Contains(known, n.Str()) {
			continue
		}
		d := n.Errorf(checkid.UnknownCard, "the deck %q has no card %q", c.Rules.Campaign.Deck, n.Str()).WithHint("give the card's present id, or delete this entry")
		if near, ok := schema.Nearest(n.Str(), known); ok {
			d = d.WithHint("did you mean %q?", near)
		}
		diags = append(diags, d)
	}
	return ids, diags
}

// State says where a card of the campaign lies: "hidden", "in play" or "retired".
func (c *Campaign) State(cardID string) string {
	switch {
	case !slices.Contains(c.revealed, cardID):
		return "hidden"
	case slices.Contains(c.retired, cardID):
		return "retired"
	}
	return "in play"
}

// Play plays the next game with the job's bots, seed and folder, and records it
// in Doc. A game that fails is an error, and changes nothing.
func (c *Campaign) Play(ctx context.Context, j Job, players int) error {
	if len(c.Games) >= mostCampaignGames {
		return fmt.Errorf("%s holds %d games, the most that a campaign may; start a new one", c.Doc.Name, len(c.Games))
	}
	j.Variant = c.Rules.Variant
	j.With = AskedFor(j.Variant)
	if _, err := PlayerCounts(j.Variant, players, j.Seats()); err != nil {
		return err
	}
	rules, diags := engine.CompileFor(j.Variant, players)
	if rules == nil {
		return schema.Refuse(diags)
	}
	config, err := j.seated(rules)
	if err != nil {
		return err
	}
	config = startingWith(config, len(c.Games), c.cards)
	end, result, err := playOne(ctx, rules, config)
	if err != nil {
		return err
	}
	if result.Failed > 0 {
		return schema.Invalid{j.reportFailure(&played{rules: rules, config: config, result: result})}
	}
	return c.record(CampaignGame{
		Players: players, Rounds: end.rounds, Winner: end.winner + 1,
		Revealed: slices.DeleteFunc(append([]string{}, end.revealed...), func(id string) bool { return slices.Contains(c.revealed, id) }),
	}, end.cards)
}

// record edits the document entry by entry, so that an author's comments stay.
func (c *Campaign) record(game CampaignGame, after cards) error {
	doc, err := c.Doc.Set("/games/-", game)
	if err != nil {
		return err
	}
	doc, err = addMissing(doc, "/revealed", after.revealed)
	if err != nil {
		return err
	}
	doc, err = addMissing(doc, "/retired", after.retired)
	if err != nil {
		return err
	}
	// A card that repeats can come back into play.
	for _, entry := range slices.Backward(doc.Root.Get("retired").List()) {
		if slices.Contains(after.retired, entry.Str()) {
			continue
		}
		doc, err = doc.Remove(entry.Pointer())
		if err != nil {
			return err
		}
	}
	c.Doc, c.Games, c.cards = doc, append(c.Games, game), after
	return nil
}

// addMissing appends to a list, which it creates if need be, the ids that it lacks.
func addMissing(doc *schema.Document, pointer string, ids []string) (_ *schema.Document, err error) {
	if doc.Root.Find(pointer) == nil {
		doc, err = doc.Set(pointer, []string{})
		if err != nil {
			return nil, err
		}
	}
	for _, id := range ids {
		if slices.ContainsFunc(doc.Root.Find(pointer).List(), func(n *schema.Node) bool { return n.Str() == id }) {
			continue
		}
		doc, err = doc.Set(pointer+"/-", id)
		if err != nil {
			return nil, err
		}
	}
	return doc, nil
}
