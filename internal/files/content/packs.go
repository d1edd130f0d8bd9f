package content

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/level/pack"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// DecodePack reads a pack and the levels that it lists. They come from the loader,
// as the files that a map refers to do.
func DecodePack(doc *schema.Document, from maps.Loader) (*pack.Pack, []schema.Diagnostic) {
	return pack.Decode(doc, func(ref string) (*levels.Level, error) {
		listed, diags, err := readListed(doc, ref, from)
		if err != nil {
			return nil, err
		}
		return levelOf(listed, diags)
	})
}

// readListed reads what an entry of a pack names.
func readListed(doc *schema.Document, ref string, from maps.Loader) (*schema.Document, []schema.Diagnostic, error) {
	path := filepath.FromSlash(strings.ReplaceAll(ref, `\`, "/"))
	if !maps.IsPath(ref) {
		path += ".json"
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(doc.Name), path)
	}
	if from.Read == nil {
		from.Read = maps.ReadReferenced
	}
	data, err := []byte(nil), fs.ErrNotExist
	if !IsBuiltin(doc) && !schema.IsBuiltin(ref) {
		data, err = from.Read(path)
	}
	switch {
	case err == nil:
		listed, diags := schema.Parse(path, data)
		return listed, diags, nil
	case !errors.Is(err, fs.ErrNotExist):
		return nil, nil, ReadError(path, err)
	case maps.IsPath(ref):
		return nil, nil, fmt.Errorf("there is no file %s; the path starts from the pack's own folder", path)
	case Builtin(ref) == nil:
		return nil, nil, unreadable(ref, err, []string{"level"})
	}
	return Builtin(ref), nil, nil
}

// listedFiles returns the entries of a pack, each spelt as the file that it may stand for.
func listedFiles(doc *schema.Document) (refs []*schema.Node) {
	for _, chapter := range doc.Root.Get("chapters").List() {
		for _, entry := range chapter.Get("levels").List() {
			ref := *entry
			if !maps.IsPath(ref.Text) {
				ref.Text += ".json"
			}
			refs = append(refs, &ref)
		}
	}
	return refs
}

// PackRef returns what a pack in a folder calls a level.
func PackRef(dir string, l *levels.Level) string {
	if IsBuiltin(l.Doc) {
		return l.Doc.Name
	}
	from, _ := filepath.Abs(dir) // on failure the paths are compared as they stand
	path, _ := filepath.Abs(l.Doc.Name)
	if relative, err := filepath.Rel(from, path); err == nil {
		path = relative
	}
	if plain, ok := strings.CutSuffix(path, ".json"); ok && !maps.IsPath(plain) {
		return plain
	}
	return filepath.ToSlash(path)
}

// packAt returns the pack that a path names, or nil. It leaves pipes unread.
func (s Source) packAt(path string) *schema.Document {
	if s.isDisk() && !isRegular(path) && pack.Builtin().Get(strings.TrimPrefix(path, BuiltinPrefix)) == nil {
		return nil
	}
	doc, _, _ := s.Read(path)
	if doc != nil && doc.Supported() && doc.Kind() == "pack" {
		return doc
	}
	return nil
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsPack reports whether a path names several levels at once: a pack, a folder or [BuiltinPack].
func IsPack(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir() || path == BuiltinPack || Source{}.packAt(path) != nil
}

// WithListed returns paths with each pack followed by the levels that it lists, as far as they load.
func (s Source) WithListed(paths []string) (all []string) {
	for _, path := range paths {
		all = append(all, path)
		if s.packAt(path) != nil {
			listed, _ := s.levelRefs(path) // checking the pack itself reports its faults
			all = append(all, listed...)
		}
	}
	return all
}

func (s Source) packOf(doc *schema.Document) (*pack.Pack, error) {
	p, diags := DecodePack(doc, s.Loader())
	if !IsBuiltin(doc) {
		diags = append(diags, doc.Check()...)
	}
	return p, schema.Refuse(diags)
}

// Pack loads the levels that paths name: files, built-in ids, packs, and folders.
// A folder is played as the one pack in it says, with any other levels after those,
// or else by the levels' own order. The title and the chapters are those of the first
// path. It fails if any level is broken, with the faults of all.
func (s Source) Pack(paths []string) (*pack.Pack, error) {
	whole := &pack.Pack{}
	var faults []schema.Diagnostic
	seen := map[string]bool{}
	for i, path := range paths {
		part, err := s.part(path)
		if invalid, ok := errors.AsType[schema.Invalid](err); ok {
			faults = append(faults, invalid...)
			continue
		} else if err != nil {
			return nil, err
		}
		entries := part.Entries
		if i == 0 {
			whole, part.Entries = part, nil
		}
		for _, e := range entries {
			if i > 0 {
				e = pack.Entry{Level: e.Level}
			}
			key, _ := filepath.Abs(e.Level.Doc.Name)
			if !seen[key] {
				seen[key], whole.Entries = true, append(whole.Entries, e)
			}
		}
	}
	if err := schema.Refuse(slices.CompactFunc(schema.Sort(faults), sameFault)); err != nil {
		return nil, err
	}
	if len(whole.Entries) == 0 {
		return nil, NoLevels(paths)
	}
	return whole, nil
}

func sameFault(a, b schema.Diagnostic) bool { return a.String() == b.String() }

// part loads what one path names. A level may come twice.
func (s Source) part(path string) (*pack.Pack, error) {
	doc := s.packAt(path)
	if doc != nil {
		return s.packOf(doc)
	}
	var loose []*levels.Level
	var packs []*schema.Document
	var faults []schema.Diagnostic
	for _, ref := range s.FindLevels([]string{path}) {
		l, other, err := ref.load()
		invalid, isInvalid := errors.AsType[schema.Invalid](err)
		switch {
		case isInvalid:
			faults = append(faults, invalid...)
		case err != nil:
			return nil, err
		case l != nil:
			loose = append(loose, l)
		case other.Kind() == "pack":
			packs = append(packs, other)
		}
	}
	slices.SortStableFunc(loose, func(a, b *levels.Level) int {
		return cmp.Compare(cmp.Or(a.Order, math.MaxInt), cmp.Or(b.Order, math.MaxInt))
	})
	if len(packs) != 1 || len(faults) > 0 {
		return pack.Of(loose...), schema.Refuse(faults)
	}
	p, err := s.packOf(packs[0])
	p.Entries = append(p.Entries, pack.Of(loose...).Entries...)
	return p, err
}
