package studio

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/gridwright/gridwright/engine"
	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/internal/board/layout"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// mostFrames is enough for a game that the engine gives up on as endless.
const mostFrames = 50_000

// game is a replay laid out for stepping through.
type game struct {
	Board  board   `json:"board"`
	Frames []frame `json:"frames"`
	// Diagnostics say why the frames end early, if they do.
	Diagnostics []schema.Diagnostic `json:"diagnostics"`
	// Replay is the file to keep, for a game that had none.
	Replay *source `json:"replay,omitempty"`

	last map[string]json.RawMessage
}

// frame is a move, and the parts of the [engine.Snapshot] that it changed. Whole
// snapshots would make a long game tens of megabytes.
type frame struct {
	Move    string                     `json:"move"`
	Changes map[string]json.RawMessage `json:"changes"`
}

func (g *game) add(move string, after *engine.State) {
	if len(g.Frames) == mostFrames {
		return
	}
	var parts map[string]json.RawMessage
	text, _ := json.Marshal(after.Snapshot()) // a snapshot is plain data
	_ = json.Unmarshal(text, &parts)
	changes := map[string]json.RawMessage{}
	for key := range g.last {
		changes[key] = nil // stays, as null, for a part that has gone
	}
	for key, part := range parts {
		if changes[key] = part; bytes.Equal(part, g.last[key]) {
			delete(changes, key)
		}
	}
	g.Frames, g.last = append(g.Frames, frame{move, changes}), parts
}

// playOut plays a replay on a variant or, if that is nil, on the map that it names.
func (s *Server) playOut(ctx context.Context, from source, variant *maps.Variant) (*game, error) {
	doc, err := from.open("replay")
	if err != nil {
		return nil, err
	}
	g := &game{}
	state, diags := replay.Play(ctx, doc, replay.Options{Loader: s.loader(), Variant: variant, Visit: g.add})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if state == nil || len(g.Frames) == 0 {
		return nil, schema.Invalid(diags)
	}
	m := state.Ruleset().Map()
	g.Board = board{layout.RegionColors(m), placesOf(m, layout.Positions(m)), listsOf(m)}
	g.Diagnostics = append([]schema.Diagnostic{}, diags...)
	return g, nil
}

// replayFile steps through a replay document.
func (s *Server) replayFile(ctx context.Context, from source, _ progressFunc) (any, error) {
	return s.playOut(ctx, from, nil)
}
