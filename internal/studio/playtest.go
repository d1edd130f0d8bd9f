package studio

import (
	"context"
	"net/http"
	"path"
	"strings"
	"sync/atomic"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/board/balance"
	"github.com/gridwright/gridwright/internal/board/simulate"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/picture/balancepage"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// playtest is a map and the flags of "gridwright simulate".
type playtest struct {
	source
	// Players is 0 for every count that the map allows.
	Players int      `json:"players"`
	Games   int      `json:"games"`
	Bot     string   `json:"bot"`
	Seed    uint64   `json:"seed"`
	With    []string `json:"with"`
	// Game picks the one to watch, from 0.
	Game int `json:"game"`
}

// job readies the games, unless validation proves the map unplayable.
func (s *Server) job(ctx context.Context, p playtest) (job simulate.Job, err error) {
	if p.Games < 1 || p.Games > balance.MostGames {
		return job, refuse(http.StatusBadRequest, "the number of games must be from 1 to %d", balance.MostGames)
	}
	if p.Game < 0 {
		return job, refuse(http.StatusBadRequest, "games count from 0, so there is no game %d", p.Game)
	}
	doc, err := p.open("map")
	if err != nil {
		return job, err
	}
	job.Config = sim.Config{Games: p.Games, Seed: p.Seed, Bots: strings.FieldsFunc(p.Bot, func(r rune) bool { return r == ',' })}
	for _, ref := range p.With {
		expansion, err := s.openExpansion(ref)
		if err != nil {
			return job, err
		}
		job.With = append(job.With, expansion)
	}
	if err := content.Refuse(validate.Document(ctx, doc, validate.Options{With: job.With, Loader: s.loader()})); err != nil {
		return job, err
	}
	if job.Variant, err = s.variant(doc, job.With); err != nil {
		return job, err
	}
	job.Players, err = simulate.PlayerCounts(job.Variant, p.Players, job.Seats())
	return job, err
}

// counting adapts progress to work that reports each few games.
func counting(progress progressFunc, total int) func(games int) {
	var done atomic.Int64
	return func(games int) { progress(int(done.Add(int64(games))), total) }
}

func (s *Server) simulate(ctx context.Context, p playtest, progress progressFunc) (any, error) {
	job, err := s.job(ctx, p)
	if err != nil {
		return nil, err
	}
	job.Config.Progress = counting(progress, p.Games*len(job.Players))
	outcome, err := job.Run(ctx)
	outcome.Diagnostics = append([]schema.Diagnostic{}, validate.SilenceIn(job.Variant, outcome.Diagnostics)...)
	return outcome, err
}

// balance reports on one player count: the one asked for, or the usual one.
func (s *Server) balance(ctx context.Context, p playtest, progress progressFunc) (any, error) {
	job, err := s.job(ctx, p)
	if err != nil {
		return nil, err
	}
	options := balance.Options{Players: p.Players, Games: p.Games, Seed: p.Seed, Bots: job.Config.Bots, With: job.With, Progress: progress}
	report, err := balance.Run(ctx, job.Variant, options)
	if err != nil {
		return nil, err
	}
	page, err := balancepage.Report(ctx, report)
	return map[string]any{"report": report, "all_clear": report.AllClear(), "page": download{Name: report.Map + "-balance.html", Data: page}}, err
}

// watch plays one game of a simulation, with the middle player count if none is given.
func (s *Server) watch(ctx context.Context, p playtest, _ progressFunc) (any, error) {
	job, err := s.job(ctx, p)
	if err != nil {
		return nil, err
	}
	rules, diags := engine.CompileFor(job.Variant, job.Players[len(job.Players)/2])
	if rules == nil {
		return nil, content.Invalid(diags)
	}
	job.Folder = path.Dir(p.Path) // the replay names its files as if it lay beside the map
	id, document, err := job.Replay(rules, p.Game)
	if err != nil {
		return nil, err
	}
	recorded := source{path.Join(job.Folder, id+".json"), string(document)}
	played, err := s.playOut(ctx, recorded, job.Variant)
	if err != nil {
		return nil, err
	}
	played.Replay = &recorded
	return played, nil
}

// variant readies a map for play with some expansions.
func (s *Server) variant(doc *schema.Document, with []*schema.Document) (*maps.Variant, error) {
	variant, diags := s.loader().Variant(doc, with...)
	return variant, content.Refuse(diags)
}

// openExpansion takes a built-in id or, with a dot or a slash, a file in the folder.
func (s *Server) openExpansion(ref string) (*schema.Document, error) {
	if doc := maps.BuiltinExpansions().Get(ref); doc != nil {
		return doc, nil
	}
	if !maps.IsPath(ref) {
		return nil, refuse(http.StatusNotFound, "there is no built-in expansion %q", ref)
	}
	ref = path.Clean(ref)
	data, err := s.folder.follow(ref)
	if err != nil {
		return nil, err
	}
	return source{ref, string(data)}.open("expansion")
}
