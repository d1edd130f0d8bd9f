package studio

import (
	"context"
	"encoding/json"
	"net/http"
	"sync"
	"time"

	"github.com/gridwright/gridwright/internal/level/generate"
)

// task is work that may take a while. It stops when ctx ends, which it does when the page hangs up.
type task func(ctx context.Context, input json.RawMessage, progress progressFunc) (any, error)

// progressFunc tells the page how far a task has come. It is safe for concurrent use.
type progressFunc func(done, total int)

// taking makes a task of a function whose input has a type.
func taking[Input any](run func(context.Context, Input, progressFunc) (any, error)) task {
	return func(ctx context.Context, raw json.RawMessage, progress progressFunc) (any, error) {
		var input Input
		if err := json.Unmarshal(raw, &input); err != nil {
			return nil, badInput("the task does not take this input", err)
		}
		return run(ctx, input, progress)
	}
}

func (s *Server) tasks() map[string]task {
	return map[string]task{
		"new":      taking(newDocument),
		"place":    taking(placeMap),
		"places":   taking(listPlaces),
		"fill":     taking(s.fill),
		"ids":      taking(idsOf),
		"import":   taking(importFiles),
		"render":   taking(s.print),
		"replay":   taking(s.replayFile),
		"simulate": taking(s.simulate),
		"balance":  taking(s.balance),
		"watch":    taking(s.watch),
		"table":    taking(s.playTurn),
		"tune":     taking(s.tune),
		"layout":   taking(s.arrange),
		"rules":    taking(s.inheritedRules),
		"sources":  taking(s.sources),
		"prove":    taking(s.prove),
		"harder":   amending(generate.MakeHarder),
		"unique":   amending(generate.MakeUnique),
	}
}

// runTask answers with lines of JSON: any number that hold "progress", then one with "result" or "error".
func (s *Server) runTask(w http.ResponseWriter, r *http.Request) error {
	run := s.tasks()[r.PathValue("name")]
	if run == nil {
		return refuse(http.StatusNotFound, "there is no task %q", r.PathValue("name"))
	}
	var input json.RawMessage
	if err := receive(r, &input); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/x-ndjson")
	out := stream{w: w}
	result, err := run(r.Context(), input, out.progress)
	if err != nil {
		_, body := describe(err)
		out.line(body)
	} else {
		out.line(map[string]any{"result": result})
	}
	return nil
}

type stream struct {
	w    http.ResponseWriter
	mu   sync.Mutex
	last time.Time
}

func (s *stream) line(v any) {
	// These fail only if the page has gone, and that cancels the task.
	_ = json.NewEncoder(s.w).Encode(v)
	_ = http.NewResponseController(s.w).Flush()
}

func (s *stream) progress(done, total int) {
	const interval = 50 * time.Millisecond
	s.mu.Lock()
	defer s.mu.Unlock()
	if time.Since(s.last) >= interval {
		s.last = time.Now()
		s.line(map[string]any{"progress": map[string]int{"done": done, "total": total}})
	}
}
