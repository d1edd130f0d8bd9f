package studio

import (
	"context"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/picture/balancepage"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// playtest is a map and the flags of "gridwright simulate".
type playtest struct {
	setup
	// Players is 0 for every count that the map allows.
	Players int    `json:"players"`
	Games   int    `json:"games"`
	Bot     string `json:"bot"`
	Seed    uint64 `json:"seed"`
	// Game picks the one to watch, from 0.
	Game int `json:"game"`
	// Bare asks for only the replay of that game, without its frames.
	Bare bool `json:"bare"`
}

// optionsFor turns a playtest into the options of the front door.
func (s *Server) optionsFor(ctx context.Context, p playtest) (gridwright.Options, error) {
	o, err := s.optionsWith(ctx, p.setup)
	if err != nil {
		return o, err
	}
	if p.Games < 1 || p.Games > balance.MostGames {
		return o, refuse(http.StatusBadRequest, "the number of games must be from 1 to %d", balance.MostGames)
	}
	if p.Game < 0 {
		return o, refuse(http.StatusBadRequest, "games count from 0, so there is no game %d", p.Game)
	}
	o.Players, o.Games, o.Seed = p.Players, &p.Games, p.Seed
	o.Bots = strings.FieldsFunc(p.Bot, func(r rune) bool { return r == ',' })
	return o, nil
}

// references turns the page's names for expansions into those of the front door.
func references(refs []string) (with []string, err error) {
	for _, ref := range refs {
		switch {
		case maps.IsPath(ref):
			with = append(with, path.Clean(ref))
		case maps.BuiltinExpansions().Get(ref) != nil:
			with = append(with, content.BuiltinPrefix+ref)
		default:
			return nil, refuse(http.StatusNotFound, "there is no built-in expansion %q", ref)
		}
	}
	return with, nil
}

// job readies the games, unless validation proves the map unplayable.
func (s *Server) job(ctx context.Context, p playtest) (job simulate.Job, err error) {
	o, err := s.optionsFor(ctx, p)
	if err != nil {
		return job, err
	}
	job.Variant, err = gridwright.LoadMap(ctx, o, p.Path)
	if err != nil {
		return job, err
	}
	job.With = simulate.AskedFor(job.Variant)
	job.Config = sim.Config{Games: p.Games, Seed: p.Seed, Bots: o.Bots}
	job.Players, err = simulate.PlayerCounts(job.Variant, p.Players, job.Seats())
	return job, err
}

func (s *Server) simulate(ctx context.Context, p playtest, progress progressFunc) (any, error) {
	o, err := s.optionsFor(ctx, p)
	if err != nil {
		return nil, err
	}
	o.Progress = progress
	played, err := gridwright.Simulate(ctx, o, p.Path)
	if played.Runs == nil {
		return nil, err
	}
	return played, nil // games that failed are among its diagnostics
}

// balance judges the player count that is asked for, or all. Its figures are for that count, or the usual one.
func (s *Server) balance(ctx context.Context, p playtest, progress progressFunc) (any, error) {
	job, err := s.job(ctx, p)
	if err != nil {
		return nil, err
	}
	options := balance.Options{Players: p.Players, Games: p.Games, Seed: p.Seed, Bots: job.Config.Bots, With: job.With, Progress: progress}
	if p.Players != 0 {
		report, err := balance.Run(ctx, job.Variant, options)
		if err != nil {
			return nil, err
		}
		page, err := balancepage.Report(ctx, report)
		return balanceReply(report.Outcome, report, page), err
	}
	survey, err := balance.RunAll(ctx, job.Variant, options)
	if err != nil {
		return nil, err
	}
	page, err := balancepage.Survey(ctx, survey)
	usual := survey.Reports[slices.Index(job.Players, simulate.UsualCount(job.Players))]
	return balanceReply(survey.Outcome, usual, page), err
}

func balanceReply(outcome balance.Outcome, report *balance.Report, page []byte) map[string]any {
	return map[string]any{
		"outcome": outcome, "report": report, "all_clear": outcome.Summary,
		"page": download{Name: report.Map + "-balance.html", Data: page},
	}
}

// watch plays one game of a simulation, with the middle player count if none is given.
func (s *Server) watch(ctx context.Context, p playtest, _ progressFunc) (any, error) {
	job, err := s.job(ctx, p)
	if err != nil {
		return nil, err
	}
	rules, diags := engine.CompileFor(job.Variant, job.Players[len(job.Players)/2])
	if rules == nil {
		return nil, schema.Invalid(diags)
	}
	job.Folder = path.Dir(p.Path) // the replay names its files as if it lay beside the map
	id, document, err := job.Replay(rules, p.Game)
	if err != nil {
		return nil, err
	}
	recorded := source{path.Join(job.Folder, id+".json"), string(document)}
	if p.Bare {
		return map[string]source{"replay": recorded}, nil
	}
	played, err := s.playOut(ctx, recorded, job.Variant)
	if err != nil {
		return nil, err
	}
	played.Replay = &recorded
	return played, nil
}
