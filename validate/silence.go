package validate

import (
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Silence returns the diagnostics that a document does not silence. It is for
// findings made outside [Document], such as by playing the content.
func Silence(doc *schema.Document, diags []schema.Diagnostic) []schema.Diagnostic {
	return slices.DeleteFunc(slices.Clone(diags), readSilences(doc).cover)
}

// SilenceIn is [Silence] for findings about a map in play. As in [Document], the
// files that it extends and its expansions silence them too.
func SilenceIn(v *maps.Variant, diags []schema.Diagnostic) []schema.Diagnostic {
	s := readSilences(v.Map.Doc)
	s.adopt(v.Map, v)
	return slices.DeleteFunc(slices.Clone(diags), s.cover)
}

// silence is one entry of a file's "silence" list.
type silence struct {
	node *schema.Node
	rule string
	at   []string
	used bool
}

// silences holds the entries of a document and of those that it builds on.
type silences struct {
	entries []*silence
	docs    map[string]*schema.Document
}

func readSilences(doc *schema.Document) *silences {
	s := &silences{docs: map[string]*schema.Document{}}
	s.add(doc)
	return s
}

// adopt lets what a file builds on keep its reasons. The variant may be nil.
func (s *silences) adopt(m *maps.Map, variant *maps.Variant) {
	for _, doc := range m.Parents {
		s.add(doc)
	}
	if variant != nil {
		for _, layer := range variant.Layers {
			s.add(layer.Rules.Document())
		}
	}
}

func (s *silences) add(doc *schema.Document) {
	if doc == nil || s.docs[doc.Name] != nil {
		return
	}
	s.docs[doc.Name] = doc
	for _, n := range doc.Root.Get("silence").List() {
		// An entry without a reason silences nothing; the schema asks for one.
		if !n.Get("rule").Is(schema.String) || strings.TrimSpace(n.Get("reason").Str()) == "" {
			continue
		}
		entry := &silence{node: n, rule: n.Get("rule").Str()}
		if at := n.Get("at"); at != nil && len(at.List()) == 0 {
			entry.at = []string{at.Str()}
		}
		for _, name := range n.Get("at").List() {
			entry.at = append(entry.at, name.Str())
		}
		s.entries = append(s.entries, entry)
	}
}

// cover reports whether some entry silences a finding, and marks those that do.
func (s *silences) cover(d schema.Diagnostic) bool {
	covered := false
	for _, entry := range s.entries {
		if entry.rule != d.Rule {
			continue
		}
		if rule, _ := Lookup(d.Rule); !rule.Silenceable {
			return false
		}
		if !slices.ContainsFunc(entry.at, func(name string) bool { return !s.isAbout(d, name) }) {
			entry.used, covered = true, true
		}
	}
	return covered
}

// isAbout reports whether a finding points at what an id or JSON Pointer names.
func (s *silences) isAbout(d schema.Diagnostic, name string) bool {
	return s.names(d.Position, name) || slices.ContainsFunc(d.Related, func(r schema.Related) bool { return s.names(r.Position, name) })
}

func (s *silences) names(at schema.Position, name string) bool {
	if strings.HasPrefix(name, "/") {
		return strings.HasPrefix(at.Pointer+"/", name+"/")
	}
	doc := s.docs[at.File]
	if doc == nil || name == "" {
		return false
	}
	for pointer := at.Pointer; pointer != ""; pointer = pointer[:strings.LastIndex(pointer, "/")] {
		n := doc.Root.Find(pointer)
		if n.Str() == name || n.Key().Str() == name || n.Get("id").Str() == name || n.Get("from").Str() == name || n.Get("to").Str() == name {
			return true
		}
	}
	return false
}

// auditSilences reports the document's entries that do nothing.
func (p *pass) auditSilences() {
	for _, entry := range p.silences.entries {
		if entry.node.Document() != p.doc {
			continue
		}
		id := entry.node.Get("rule")
		switch rule, known := Lookup(entry.rule); {
		case !known:
			p.report(id.Errorf(checkid.BadSilence, "there is no rule %q to silence", entry.rule).WithHint("%s", RuleHint(entry.rule)))
		case !rule.Silenceable:
			p.report(id.Errorf(checkid.BadSilence, "the rule %q cannot be silenced", entry.rule).
				WithHint(`delete this entry, and fix the fault itself: "gridwright explain %s" says how`, entry.rule))
		case !entry.used && rule.runsAlone() && p.ranInFull():
			p.report(id.Errorf(checkid.UnusedSilence, "this entry silences nothing, since the rule %q has no finding %s", entry.rule, entry.where()).
				WithHint(`delete the entry, or correct "at" if a city or region was renamed`).As(schema.Warning))
		}
	}
}

// ranInFull reports whether every rule has seen the file as its author wrote it.
func (p *pass) ranInFull() bool {
	return !p.cutShort && !schema.HasErrors(p.result.Diagnostics) && len(p.options.With) == 0 && p.ctx.Err() == nil
}

// runsAlone reports whether validating one file is enough to give every finding
// of the rule. Others depend on more files, on a seed, or on time.
func (r Rule) runsAlone() bool {
	return r.onBoard != nil || r.onGame != nil || r.onLevel != nil && r.ID != checkid.UnprovenMinimum
}

func (s *silence) where() string {
	if len(s.at) == 0 {
		return "in this file"
	}
	return "at " + listed(s.at, "and")
}

// RuleHint says what to do about an id that names no rule.
func RuleHint(id string) string {
	ids := make([]string, len(table()))
	for i, r := range table() {
		ids[i] = r.ID
	}
	if near, ok := schema.Nearest(id, ids); ok {
		return "did you mean " + quoted(near) + "?"
	}
	return `"gridwright explain" lists the rules`
}
