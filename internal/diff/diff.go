// Package diff compares two maps, levels or expansions by what they mean for
// play, whatever the order, layout and spelling of their files.
package diff

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"
)

// Options tunes a comparison.
type Options struct {
	// Routes is how many of the changed routes to list.
	Routes int
	// Timeout limits the proof of each level's minimum; 0 is no limit.
	Timeout time.Duration
}

// Report is the way from one side to the other.
type Report struct {
	Kind    string   `json:"kind"`
	Old     string   `json:"old"`
	New     string   `json:"new"`
	Same    bool     `json:"same"`
	Changes []Change `json:"changes"`
	// Routes is set for two maps whose connections are compared.
	Routes *Routes `json:"routes,omitempty"`
	// Proven is false if a level's minimum is only the best found in time.
	Proven bool `json:"proven"`
	// NotCompared names what one side does not have at all, such as an edge list's regions.
	NotCompared []string `json:"not_compared"`
	// Marks is set for two maps.
	Marks *Marks `json:"-"`
}

// Change is one difference.
type Change struct {
	// Topic is about, regions, cities, connections, grid, wire, chapters or rules.
	Topic string `json:"topic"`
	// Type is added, removed, changed or renamed.
	Type    string `json:"type"`
	Subject string `json:"subject"`
	// Pointer is a rule's place within "rules", as a JSON Pointer.
	Pointer string `json:"pointer,omitempty"`
	Old     any    `json:"old"`
	New     any    `json:"new"`
}

// Compare describes how b differs from a. A map can be compared with an
// expansion, which compares their rules.
func Compare(ctx context.Context, a, b Side, opts Options) (*Report, error) {
	r := &Report{Kind: a.Doc.Kind(), Old: a.Doc.Name, New: b.Doc.Name, Changes: []Change{}, Proven: true, NotCompared: []string{}}
	var err error
	switch kinds := a.Doc.Kind() + " " + b.Doc.Kind(); kinds {
	case "map map":
		err = r.maps(ctx, a, b, opts)
	case "level level":
		err = r.levels(ctx, a, b, opts)
	case "pack pack":
		r.packs(a, b)
	case "expansion expansion", "map expansion", "expansion map":
		r.Kind = "expansion"
		err = r.expansions(a, b)
	default:
		err = fmt.Errorf("%s is of kind %s and %s of kind %s, which cannot be compared", a.Doc.Name, a.Doc.Kind(), b.Doc.Name, b.Doc.Kind())
	}
	r.Same = len(r.Changes) == 0
	return r, err
}

// note records a difference between two values, of which nil means absent.
func (r *Report) note(topic, subject string, old, now any) {
	change := Change{Topic: topic, Type: "changed", Subject: subject, Old: old, New: now}
	switch {
	case old == nil && now == nil, old != nil && now != nil && show(old) == show(now):
		return
	case old == nil:
		change.Type = "added"
	case now == nil:
		change.Type = "removed"
	}
	r.Changes = append(r.Changes, change)
}

// Touches reports whether any change is about a topic.
func (r *Report) Touches(topic string) bool {
	return slices.ContainsFunc(r.Changes, func(c Change) bool { return c.Topic == topic })
}

// given turns a zero value into nil, which stands for absent.
func given[T comparable](v T) any {
	var zero T
	if v == zero {
		return nil
	}
	return v
}

// about compares the words that describe a document. A draft's are the importer's own.
func (r *Report) about(a, b Side) {
	if a.Imported || b.Imported {
		return
	}
	for _, key := range []string{"id", "name", "description", "source", "standIn"} {
		r.note("about", key, given(a.Doc.Root.Get(key).Str()), given(b.Doc.Root.Get(key).Str()))
	}
}

func show(v any) string {
	switch v := v.(type) {
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case setting:
		return v.String()
	}
	return fmt.Sprint(v)
}
