package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/files/atomicfile"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/term/text"
	"github.com/gridwright/gridwright/schema"
)

type campaignFlags struct {
	job            simulate.Job
	board          string
	with           []string
	players, games int
}

func campaignCommand(a *app) *cobra.Command {
	const usualPlayers, mostGames = 4, 100
	var f campaignFlags
	cmd := &cobra.Command{
		Use:     "campaign FILE",
		GroupID: groupMeasure,
		Short:   "Play the next game of a campaign, and save its state",
		Long: `Play the next game of a campaign with bots. The cards that it reveals stay in
play, and FILE keeps them for the game after, which may have another number of
players. --map starts a new campaign; --games 0 only shows where one stands.`,
		Example: "  gridwright campaign saga.json --map germany --with fabled\n  gridwright campaign saga.json --players 3 --games 2",
		Args:    cobra.ExactArgs(1),
		RunE:    func(cmd *cobra.Command, args []string) error { return a.campaign(cmd.Context(), args[0], f) },
	}
	cmd.Flags().StringVar(&f.board, "map", "", "the `MAP` of a new campaign")
	_ = cmd.RegisterFlagCompletionFunc("map", completeContent("map")) // the flag exists
	withFlag(cmd, &f.with)
	rangeFlag(cmd, &f.players, "players", usualPlayers, 2, engine.MaxPlayers, "how many play")
	rangeFlag(cmd, &f.games, "games", 1, 0, mostGames, "how many games to play")
	tableFlags(cmd, &f.job)
	a.formatFlag(cmd)
	return cmd
}

func (a *app) campaign(ctx context.Context, path string, f campaignFlags) error {
	var saved []byte
	if f.games > 0 && f.board == "" {
		saved, _ = schema.ReadFile(path) // opening it says what is wrong
	}
	doc, err := f.document(ctx, path)
	if err != nil {
		return err
	}
	c, err := simulate.OpenCampaign(doc)
	if err != nil {
		return err
	}
	for range f.games {
		if err := c.Play(ctx, f.job, f.players); err != nil {
			return err
		}
	}
	if f.games > 0 || f.board != "" {
		err := atomicfile.Swap(path, saved, c.Doc.Bytes())
		if errors.Is(err, atomicfile.ErrChanged) {
			return fmt.Errorf("%w; run this again to go on from there", err)
		}
		if err != nil {
			return err
		}
	}
	return a.printCampaign(c)
}

// document reads the campaign at path, or begins one if the flags ask for that.
func (f campaignFlags) document(ctx context.Context, path string) (*schema.Document, error) {
	_, err := os.Stat(path)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && f.board == "":
		return nil, fmt.Errorf("there is no file %s; start a campaign with --map MAP --with fabled", path)
	case !missing && (f.board != "" || len(f.with) > 0):
		return nil, fmt.Errorf("%s exists; leave out --map and --with to go on with it", path)
	case !missing:
		return content.Open(path, "campaign")
	}
	v, err := gridwright.LoadMap(ctx, gridwright.Options{With: f.with}, f.board)
	if err != nil {
		return nil, err
	}
	return simulate.NewCampaign(path, v.Map.Doc, simulate.AskedFor(v))
}

type campaignCard struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	State       string `json:"state"`
	Description string `json:"description"`
}

func (a *app) printCampaign(c *simulate.Campaign) error {
	about := c.Rules.Campaign
	var cards []campaignCard
	for _, card := range c.Rules.Cards {
		if card.Deck != "" {
			cards = append(cards, campaignCard{card.ID, cmp.Or(card.Name, card.ID), c.State(card.ID), card.Description})
		}
	}
	if a.wantsJSON() {
		return a.printJSON(map[string]any{
			"map": c.Rules.Map.ID, "deck": about.Deck, "stand_in": about.StandIn, "length": about.Games,
			"games": orEmpty(c.Games), "cards": orEmpty(cards),
		})
	}
	games, revealed := text.NewTable("game", "players", "rounds", "winner", "revealed"), text.NewTable("card", "state", "rule")
	for i, g := range c.Games {
		games.Add(i+1, g.Players, g.Rounds, g.Winner, strings.Join(g.Revealed, ", "))
	}
	for _, card := range cards {
		if card.State != "hidden" {
			revealed.Add(card.Name, card.State, card.Description)
		}
	}
	if len(c.Games) > 0 {
		a.printf("%s\n%s\n", games.Render(a.painter()), revealed.Render(a.painter()))
	}
	a.printf("%s, %s deck: %s played, of a campaign of %d.\n",
		text.Safe(c.Rules.Map.Name), text.Safe(about.Deck), english.Count(len(c.Games), "game"), about.Games)
	if about.StandIn {
		a.printf("These cards are stand-ins, not the published ones.\n")
	}
	return nil
}
