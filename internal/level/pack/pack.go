// Package pack holds levels in the order of play: their chapters, what unlocks
// what, and the curve of their challenge.
package pack

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/level/difficulty"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
)

// Pack is a list of levels.
type Pack struct {
	ID, Name, Description string
	// Chapters is empty for levels that no document arranges.
	Chapters []Chapter
	Entries  []Entry
	// Doc is the pack's file, if it has one.
	Doc *schema.Document
}

// Chapter is a run of a pack's entries.
type Chapter struct {
	ID          string  `json:"id"`
	Name        string  `json:"name"`
	Description string  `json:"description,omitempty"`
	Unlock      *Unlock `json:"unlock,omitempty"`
	InOrder     bool    `json:"inOrder,omitempty"`
	// Levels are as the file lists them.
	Levels []string `json:"levels"`
}

// Unlock is what opens a chapter: all that it states must hold.
type Unlock struct {
	After  string `json:"after,omitempty"`
	Clears int    `json:"clears,omitempty"`
	Stars  int    `json:"stars,omitempty"`
}

// Entry is one level of a pack.
type Entry struct {
	// Level is nil if it could not be loaded.
	Level *levels.Level
	// Chapter is the chapter's id, or "" outside any.
	Chapter string
	// Teaches names the terrain whose lesson this is.
	Teaches []string
	// Challenge is set by [Pack.Gauge], but not for a sandbox or a level that is too large.
	Challenge *difficulty.Challenge
	// Node is where the pack's file lists the level, if it does.
	Node *schema.Node
}

// Of returns a pack without chapters.
func Of(list ...*levels.Level) *Pack {
	p := &Pack{}
	for _, l := range list {
		p.Entries = append(p.Entries, Entry{Level: l})
	}
	return p
}

// Levels returns the levels that could be loaded, in order.
func (p *Pack) Levels() (list []*levels.Level) {
	for _, e := range p.Entries {
		if e.Level != nil {
			list = append(list, e.Level)
		}
	}
	return list
}

// Decode reads a pack, has load fetch each level that it lists, and reports the
// faults of meaning. It leaves faults of shape to the schema, and reads around them.
func Decode(doc *schema.Document, load func(ref string) (*levels.Level, error)) (*Pack, []schema.Diagnostic) {
	root := doc.Root
	p := &Pack{ID: doc.ID(), Doc: doc, Description: root.Get("description").Str()}
	p.Name = cmp.Or(root.Get("name").Str(), p.ID)
	var diags []schema.Diagnostic
	listed := map[string]*schema.Node{}
	for _, n := range root.Get("chapters").List() {
		c := Chapter{ID: n.Get("id").Str(), Description: n.Get("description").Str(), InOrder: n.Get("inOrder").Bool()}
		c.Name = cmp.Or(n.Get("name").Str(), c.ID)
		if c.ID != "" && p.chapter(c.ID) != nil {
			diags = append(diags, n.Get("id").Errorf(checkid.DuplicateID, "another chapter has the id %q", c.ID).
				WithHint("give each chapter an id of its own"))
		}
		diags = append(diags, p.decodeUnlock(&c, n.Get("unlock"))...)
		for _, ref := range n.Get("levels").List() {
			l, faults := follow(ref, load, listed)
			diags = append(diags, faults...)
			c.Levels = append(c.Levels, ref.Str())
			p.Entries = append(p.Entries, Entry{Level: l, Chapter: c.ID, Node: ref})
		}
		p.Chapters = append(p.Chapters, c)
	}
	for _, lesson := range root.Get("lessons").Entries() {
		diags = append(diags, p.decodeLesson(lesson)...)
	}
	return p, diags
}

func (p *Pack) chapter(id string) *Chapter {
	i := slices.IndexFunc(p.Chapters, func(c Chapter) bool { return c.ID == id })
	if i >= 0 {
		return &p.Chapters[i]
	}
	return nil
}

// follow loads the level of one entry, unless its id is among those listed.
func follow(
	ref *schema.Node, load func(string) (*levels.Level, error), listed map[string]*schema.Node,
) (*levels.Level, []schema.Diagnostic) {
	if ref.Str() == "" {
		return nil, nil
	}
	l, err := load(ref.Str())
	faults, broken := errors.AsType[schema.Invalid](err)
	if broken {
		d := ref.Errorf(checkid.BadPackLevel, "the level %q has errors", ref.Str())
		return nil, append(slices.Clone(faults), d.WithHint("correct the level's own file"))
	} else if err != nil {
		message, hint, _ := strings.Cut(err.Error(), "; ")
		d := ref.Errorf(checkid.BadPackLevel, "%s", message)
		return nil, []schema.Diagnostic{d.WithHint("%s", cmp.Or(hint, "give the path of a level from this file"))}
	}
	first := listed[l.ID]
	if first != nil {
		d := ref.Errorf(checkid.BadPackLevel, "the pack has a level with the id %q already", l.ID)
		d.Related = []schema.Related{{Position: first.Position(), Message: "first listed here"}}
		return nil, []schema.Diagnostic{d.WithHint("list each level once, and give each an id of its own")}
	}
	listed[l.ID] = ref
	return l, nil
}

// decodeUnlock reads what opens the chapter that comes next.
func (p *Pack) decodeUnlock(c *Chapter, n *schema.Node) (diags []schema.Diagnostic) {
	if n == nil {
		return nil
	}
	u := &Unlock{After: n.Get("after").Str()}
	u.Clears, _ = n.Get("clears").Int()
	u.Stars, _ = n.Get("stars").Int()
	c.Unlock = u
	most := 3 * len(p.Entries)
	if u.Stars > most {
		d := n.Get("stars").Errorf(checkid.BadUnlock, "this asks for %s, but the earlier chapters hold %d",
			english.Count(u.Stars, "star"), most)
		diags = append(diags, d.WithHint("ask for fewer, or move the chapter back"))
	}
	after := p.chapter(u.After)
	switch {
	case u.After == "":
	case after == nil:
		d := n.Get("after").Errorf(checkid.BadUnlock, "no earlier chapter has the id %q", u.After)
		diags = append(diags, d.WithHint("name a chapter that comes before this one"))
	case u.Clears > len(after.Levels):
		d := n.Get("clears").Errorf(checkid.BadUnlock, "this asks for %d clears, but the chapter %q has %s",
			u.Clears, u.After, english.Count(len(after.Levels), "level"))
		diags = append(diags, d.WithHint(`ask for fewer, or delete "clears" to ask for all`))
	case u.Clears == 0:
		u.Clears = len(after.Levels)
	}
	return diags
}
