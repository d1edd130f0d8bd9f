// Package simulate turns the games of a map into findings for its author: games
// that fail or are no game, expectations that do not hold, and rules that have no effect.
package simulate

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/engine/sim"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/files/atomicfile"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// DefaultFolder is where the replays of failed games go unless the user says otherwise.
const DefaultFolder = "gridwright-failures"

// Job is the games to play on one map.
type Job struct {
	Variant *maps.Variant
	// With holds the expansions that the user asked for, which a replay has to name.
	With []*schema.Document
	// Players lists the player counts; none means all that the map allows.
	Players []int
	// Config is for each player count.
	Config sim.Config
	// Robots lists, for each robot, the tiles that it must have; the rest are drawn.
	// If the expansions bring tiles and it is empty, one robot plays.
	Robots [][]string
	// Zone names the regions in play. With none, each game is dealt a zone.
	Zone []string
	// Wraps are laid around each worker's lineup in turn.
	Wraps []func(sim.Lineup) sim.Lineup
	// Folder is where the replays of failed games are saved. Without one, none is.
	Folder string
	// Review holds the games to the rules' expectations, and looks for games that finish but are no game.
	Review bool
	// Word, if set, puts an expectation into words for the report of its failure.
	Word func(*maps.Rules, *maps.Expectation) string
	// Keep is how many games of each player count are saved in the folder Save, whatever their outcome.
	Save string
	Keep int
}

// Outcome is a run for each player count, and what is wrong with them.
type Outcome struct {
	Runs        []sim.Result        `json:"runs"`
	Diagnostics []schema.Diagnostic `json:"diagnostics"`
	// Saved has the paths of the games that were kept.
	Saved []string `json:"saved,omitempty"`
}

// Run plays the games. The error is for bots that cannot be seated, or a context that is done.
func (j Job) Run(ctx context.Context) (Outcome, error) {
	out := Outcome{Runs: []sim.Result{}, Diagnostics: []schema.Diagnostic{}}
	if len(j.Players) == 0 {
		j.Players = j.Variant.PlayerCounts()
	}
	compile := engine.CompileFor
	if j.Review {
		compile = engine.CompileAudited
	}
	var all []*played
	for _, players := range j.Players {
		rules, diags := compile(j.Variant, players)
		out.Diagnostics = append(out.Diagnostics, diags...)
		if rules == nil {
			continue
		}
		p, err := j.play(ctx, rules)
		if err != nil {
			return out, err
		}
		if p.result.Failed > 0 {
			out.Diagnostics = append(out.Diagnostics, j.reportFailure(p))
		}
		saved, err := j.keep(ctx, p)
		all, out.Runs, out.Saved = append(all, p), append(out.Runs, p.result), append(out.Saved, saved...)
		if err != nil {
			return out, err
		}
	}
	j.blameStalls(ctx, out.Diagnostics, all)
	out.Diagnostics = schema.Sort(slices.Concat(out.Diagnostics, j.review(ctx, all), j.idleRules(ctx, all)))
	return out, ctx.Err()
}

func (j Job) review(ctx context.Context, all []*played) []schema.Diagnostic {
	if !j.Review || len(all) == 0 {
		return nil
	}
	aimless := slices.Contains(j.Config.Bots, bots.Random)
	diags := j.reportExpectations(ctx, all, aimless)
	if aimless {
		return diags
	}
	return slices.Concat(diags, j.reportFlaws(ctx, all), j.reportBarred(all))
}

// keep saves the first games of a run.
func (j Job) keep(ctx context.Context, p *played) (paths []string, err error) {
	j.Folder = j.Save
	for game := 0; j.Save != "" && game < min(j.Keep, p.result.Games) && ctx.Err() == nil; game++ {
		path, err := j.save(p.rules, p.config, game)
		if err != nil {
			return paths, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// reportFailure saves the first game of a run that failed, and describes it.
func (j Job) reportFailure(p *played) schema.Diagnostic {
	r, f := &p.result, &p.result.Failures[0]
	message := fmt.Sprintf("%d of %s with %d players failed; in game %d of seed %d, %s",
		r.Failed, english.Count(r.Games, "game"), r.Players, f.Game, j.Config.Seed, f.Cause)
	d := j.place(f.Node).Errorf(checkid.BrokenInvariant, "%s", message).WithHint("this is a fault in Gridwright; please report it with the map")
	if f.Stalled {
		d = j.place(f.Node).Errorf(checkid.GameStalled, "%s", message).WithHint("change the rules or the board so that play can reach the end")
	}
	d, f.Replay = j.withReplay(d, p, f.Game)
	return d
}

// withReplay saves a game, if the job has a folder for that, and adds its path to a finding.
func (j Job) withReplay(d schema.Diagnostic, p *played, game int) (_ schema.Diagnostic, path string) {
	if j.Folder == "" {
		return d, ""
	}
	path, err := j.save(p.rules, p.config, game)
	if err != nil {
		return d.WithHint("%s (the replay was not saved: %v)", d.Hint, err), ""
	}
	return d.WithHint(`%s; "gridwright replay %s" shows the game`, d.Hint, path), path
}

// place returns a rule if the author can edit it, and else the map's id.
func (j Job) place(rule *schema.Node) *schema.Node {
	doc := j.Variant.Map.Doc
	if rule != nil && (rule.Document() == doc || isAuthored(rule.Document())) {
		return rule
	}
	return cmp.Or(doc.Root.Get("id"), doc.Root)
}

// Replay plays one game again, counted from 0, and returns its id and its
// document. The document names files as seen from the job's folder.
func (j Job) Replay(rules *engine.Ruleset, game int) (id string, document []byte, err error) {
	config, err := j.ConfigFor(context.Background(), rules) // it plays a few games at the most
	if err != nil {
		return "", nil, err
	}
	return j.record(rules, config, game)
}

// Header returns what the replay of a game with some seed says about itself, if it is saved in the job's folder.
func (j Job) Header(players int, seed uint64) replay.Header {
	board := j.Variant.Map
	header := replay.Header{
		ID:  fmt.Sprintf("%.60s-%d-%016x", board.ID, players, seed),
		Map: reference(board.Doc, j.Folder),
	}
	for _, doc := range j.With {
		header.With = append(header.With, reference(doc, j.Folder))
	}
	return header
}

func (j Job) record(rules *engine.Ruleset, config sim.Config, game int) (id string, document []byte, err error) {
	header := j.Header(rules.Players(), sim.GameSeed(config.Seed, game))
	document, err = sim.Record(rules, config, game, header)
	return header.ID, document, err
}

func (j Job) save(rules *engine.Ruleset, config sim.Config, game int) (string, error) {
	id, document, err := j.record(rules, config, game)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(j.Folder, 0o755); err != nil {
		return "", err
	}
	path := filepath.Join(j.Folder, id+".json")
	return path, atomicfile.Write(path, document)
}

// reference names a document as a file in some folder has to.
func reference(doc *schema.Document, folder string) string {
	if content.IsBuiltin(doc) {
		return doc.ID()
	}
	folder, _ = filepath.Abs(folder) // on failure Rel fails too, and the whole path will do
	file, _ := filepath.Abs(doc.Name)
	if relative, err := filepath.Rel(folder, file); err == nil {
		file = relative
	}
	if !maps.IsPath(file) {
		return "./" + file
	}
	return filepath.ToSlash(file)
}
