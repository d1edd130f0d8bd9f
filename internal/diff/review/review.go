// Package review gathers the differences in a file or folder since a git revision, and lays
// them out for the reviewer of a pull request.
package review

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/diff"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/files/gitrev"
	boards "github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Review is the files that differ between two states of some content.
type Review struct {
	// Base is the revision, or empty where two files are compared.
	Base string `json:"base"`
	Same bool   `json:"same"`
	// Files leaves out those that are the same in play, and Unchanged counts them.
	Files     []File `json:"files"`
	Unchanged int    `json:"unchanged"`
}

// The states of a [File].
const (
	Added    = "added"
	Removed  = "removed"
	Moved    = "moved"
	Changed  = "changed"
	Repaired = "repaired" // it had errors at the revision, so there is nothing to compare it with
	Broken   = "broken"   // it has errors now
)

// File is what became of one file.
type File struct {
	Path string `json:"file"`
	// From is the path that it had, if it has moved.
	From   string `json:"from,omitempty"`
	Status string `json:"status"`
	// Report is set if both sides could be compared.
	*diff.Report
	// Balance is set by [Review.Weigh].
	Balance *Shift `json:"balance,omitempty"`
	// Diagnostics are the errors of a broken file.
	Diagnostics []schema.Diagnostic `json:"diagnostics,omitempty"`

	old, now diff.Side
}

// Of is the review of two documents that have been compared.
func Of(r *diff.Report, old, now diff.Side) *Review {
	review := &Review{Same: r.Same, Unchanged: 1}
	if !r.Same {
		review.Unchanged = 0
		review.Files = []File{{Path: r.New, From: r.Old, Status: Changed, Report: r, old: old, now: now}}
	}
	return review
}

// Settled reports whether every file is sound and every minimum proven.
func (r *Review) Settled() bool {
	return !slices.ContainsFunc(r.Files, func(f File) bool { return f.Status == Broken || f.Report != nil && !f.Proven })
}

// version is a file in one of the two states.
type version struct {
	diff.Side
	data   []byte
	faults []schema.Diagnostic
}

func (v *version) identity() string {
	if v.Doc == nil || v.Doc.ID() == "" {
		return ""
	}
	return v.Doc.Kind() + " " + v.Doc.ID()
}

// Since compares a file or a folder with its state at a revision. Each side
// reads the files that it extends from its own state.
func Since(ctx context.Context, base, path string, o diff.Options) (*Review, error) {
	revision, err := gitrev.Open(ctx, path, base)
	if err != nil {
		return nil, err
	}
	defer revision.Close() //nolint:errcheck // all has been read by then
	path = filepath.Clean(path)
	tracked, err := revision.Files(ctx, path)
	if err != nil {
		return nil, err
	}
	tracked = slices.DeleteFunc(tracked, func(file string) bool { return !isListed(path, file) })
	present, _ := content.Find([]string{path}) // a folder may have lost all its content
	old, oldErr := readAll(tracked, path, revision.ReadFile)
	now, newErr := readAll(present, path, boards.ReadReferenced)
	if err := cmp.Or(oldErr, newErr); err != nil {
		return nil, err
	}
	if len(old)+len(now) == 0 {
		return nil, fmt.Errorf("there is no content in %s, now or at %s", path, base)
	}
	r := &Review{Base: base, Files: []File{}}
	for _, f := range pair(old, now) {
		if err := r.add(ctx, f, old[cmp.Or(f.From, f.Path)], now[f.Path], o); err != nil {
			return nil, err
		}
	}
	r.Same = len(r.Files) == 0
	return r, nil
}

// isListed reports whether a search of a folder on disk would have found a file.
func isListed(folder, file string) bool {
	beneath, _ := filepath.Rel(folder, file) // the file was listed from the folder
	hidden := slices.ContainsFunc(strings.Split(filepath.ToSlash(beneath), "/"), content.IsHidden)
	return file == folder || content.IsDocumentName(file) && !hidden
}

// readAll parses some files. It leaves out JSON that is not Gridwright's, unless it was asked for by name.
func readAll(paths []string, named string, read func(string) ([]byte, error)) (map[string]*version, error) {
	found := map[string]*version{}
	for _, path := range paths {
		data, err := read(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, content.ReadError(path, err)
		}
		doc, faults := schema.Parse(path, data)
		if doc != nil && path != named && !slices.Contains(schema.Kinds(), doc.Kind()) {
			continue
		}
		if doc != nil {
			faults = append(faults, doc.Check()...)
		}
		found[path] = &version{diff.Side{Doc: doc, Loader: boards.Loader{Read: read}}, data, faults}
	}
	return found, nil
}

// pair matches the files by path, and the rest by kind and id, which finds those that moved.
func pair(old, now map[string]*version) []File {
	var files []File
	gone := slices.DeleteFunc(slices.Sorted(maps.Keys(old)), func(path string) bool { return now[path] != nil })
	for _, path := range slices.Sorted(maps.Keys(now)) {
		f := File{Path: path}
		id := now[path].identity()
		i := slices.IndexFunc(gone, func(from string) bool { return old[from].identity() == id })
		if old[path] == nil && id != "" && i >= 0 {
			f.From = gone[i]
			gone = slices.Delete(gone, i, i+1)
		}
		files = append(files, f)
	}
	for _, path := range gone {
		files = append(files, File{Path: path})
	}
	return files
}

func (r *Review) add(ctx context.Context, f File, old, now *version, o diff.Options) error {
	var oldFaults error
	if old != nil {
		f.old, oldFaults = old.Side, old.check()
	}
	if now != nil {
		f.now = now.Side
		f.Diagnostics, _ = errors.AsType[schema.Invalid](now.check())
	}
	switch {
	case now == nil:
		f.Status = Removed
	case f.Diagnostics != nil:
		f.Status = Broken
	case old == nil:
		f.Status = Added
	case oldFaults != nil:
		f.Status = Repaired
	default:
		if err := f.compare(ctx, bytes.Equal(old.data, now.data), o); err != nil {
			return err
		}
	}
	if f.Status == "" {
		r.Unchanged++
		return nil
	}
	r.Files = append(r.Files, f)
	return nil
}

// check returns the faults that keep a version from being compared.
func (v *version) check() error {
	if schema.HasErrors(v.faults) {
		return schema.Refuse(v.faults)
	}
	return v.Check()
}

// compare leaves the status empty if nothing differs.
func (f *File) compare(ctx context.Context, sameBytes bool, o diff.Options) (err error) {
	same := sameBytes
	if diff.CanCompare(f.old, f.now) {
		f.Report, err = diff.Compare(ctx, f.old, f.now, o)
		same = f.Same
	}
	switch {
	case !same:
		f.Status = Changed
	case f.From != "":
		f.Status = Moved
	}
	return err
}
