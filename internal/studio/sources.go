package studio

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/schema"
)

// draft is unsaved work on a file: a text, and the edits that are yet to be made to it.
type draft struct {
	source
	Edits []edit `json:"edits"`
}

// setup is a map as the page holds it, with its expansions and the unsaved work on other files.
type setup struct {
	source
	With []string `json:"with"`
	// Drafts has the newest first.
	Drafts []draft `json:"drafts"`
}

// optionsWith shows the front door the setup's texts in place of their files.
func (s *Server) optionsWith(ctx context.Context, from setup) (o gridwright.Options, err error) {
	o = s.options(from.source)
	read := o.ReadFile
	o.ReadFile = func(name string) ([]byte, error) {
		i := slices.IndexFunc(from.Drafts, func(d draft) bool { return d.Path == filepath.ToSlash(name) })
		if i < 0 {
			return read(name)
		}
		edited, err := applyEdits(ctx, from.Drafts[i].source, from.Drafts[i].Edits)
		return []byte(edited.Text), err
	}
	o.With, err = references(from.With)
	return o, err
}

// used is a file that a game draws on.
type used struct {
	Path string `json:"path"`
	// Version names its text, whatever the encoding.
	Version string `json:"version"`
	// Unsaved says that the disk holds something else.
	Unsaved bool `json:"unsaved"`
}

// sources lists the files of a setup, so that the page can tell when results are out of date.
func (s *Server) sources(ctx context.Context, from setup, _ progressFunc) (any, error) {
	o, err := s.optionsWith(ctx, from)
	if err != nil {
		return nil, err
	}
	files, read := []used{}, o.ReadFile
	o.ReadFile = func(name string) ([]byte, error) {
		data, err := read(name)
		name = filepath.ToSlash(name)
		if !slices.ContainsFunc(files, func(u used) bool { return u.Path == name }) {
			stored, _ := s.folder.follow(name) // a missing file differs from any text
			text, _ := schema.DecodeText(name, data)
			saved, _ := schema.DecodeText(name, stored)
			files = append(files, used{name, versionOf([]byte(text)), text != saved})
		}
		return data, err
	}
	_, _ = gridwright.LoadMap(ctx, o, from.Path) // the task that plays reports the faults
	return files, ctx.Err()
}
