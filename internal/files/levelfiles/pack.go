package levelfiles

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/gridwright/gridwright/internal/files/atomicfile"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/level/pack"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
)

// Compose orders gauged levels into a new pack, whose Doc is to be saved at path.
func Compose(p *pack.Pack, path, title string) (*pack.Pack, error) {
	const longestID = 100
	base := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	id := strings.Trim(regexp.MustCompile(`[^a-z0-9]+`).ReplaceAllString(strings.ToLower(base), "-"), "-")
	p.ID, p.Name = cmp.Or(id[:min(len(id), longestID)], "pack"), cmp.Or(title, p.Name)
	p.Sort()
	data, err := p.Marshal("", referFrom(path))
	if err != nil {
		return nil, err
	}
	doc, diags := schema.Parse(path, data)
	if doc == nil {
		return nil, schema.Refuse(diags)
	}
	return reread(p, doc)
}

// Reorder orders a gauged pack in its own file, and adds the levels that the file lacks.
func Reorder(p *pack.Pack) (*pack.Pack, error) {
	if p.Doc == nil || content.IsBuiltin(p.Doc) {
		return nil, errors.New("there is no pack's file to write; name it first, or make one with -o")
	}
	path := p.Doc.Name
	p.Sort()
	doc, err := p.Rewrite(referFrom(path))
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	made, err := reread(p, doc)
	if err != nil {
		return nil, err
	}
	return made, atomicfile.Swap(path, p.Doc.Bytes(), doc.Bytes())
}

func referFrom(path string) func(pack.Entry) string {
	return func(e pack.Entry) string { return content.PackRef(filepath.Dir(path), e.Level) }
}

// reread returns the pack that a document made from p's entries describes, or its errors.
func reread(p *pack.Pack, doc *schema.Document) (*pack.Pack, error) {
	next := 0
	made, diags := pack.Decode(doc, func(string) (*levels.Level, error) {
		next++
		return p.Entries[next-1].Level, nil
	})
	for i, e := range p.Entries {
		made.Entries[i].Challenge = e.Challenge
	}
	return made, schema.Refuse(append(diags, doc.Check()...))
}
