package rulesheet

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// builder gathers the sections of a sheet from the rules of each player count.
type builder struct {
	v        *maps.Variant
	all      []*maps.Rules
	sections []Section
}

func (b *builder) section(id string) *Section {
	return &b.sections[slices.IndexFunc(b.sections, func(s Section) bool { return s.ID == id })]
}

func (b *builder) addLine(section string, l Line) {
	s := b.section(section)
	s.Lines = append(s.Lines, l)
}

func (b *builder) addTable(section string, t Table) {
	if s := b.section(section); len(t.Rows) > 0 {
		s.Tables = append(s.Tables, t)
	}
}

func (b *builder) counts() []int {
	var counts []int
	for _, r := range b.all {
		counts = append(counts, r.Players)
	}
	return counts
}

// origin finds the last layer that has a say at any of some pointers into the rules.
func (b *builder) origin(paths ...string) Origin {
	for _, layer := range slices.Backward(b.v.Layers) {
		if slices.ContainsFunc(paths, func(path string) bool { return layer.Rules.Find(path) != nil }) {
			return b.originOf(layer.Rules.Document())
		}
	}
	return b.originOf(maps.Base())
}

// statements counts the layers that have a say at a pointer.
func (b *builder) statements(path string) (n int) {
	for _, layer := range b.v.Layers {
		if layer.Rules.Find(path) != nil {
			n++
		}
	}
	return n
}

func (b *builder) originOf(doc *schema.Document) Origin {
	return Origin{From: doc.ID(), Inherited: doc != b.v.Map.Doc, Special: doc != maps.Base()}
}

func (b *builder) addRules() {
	facts := combine(b.all)
	earlier := b.earlierWordings()
	for _, f := range facts {
		l := Line{Key: f.key, Label: f.label, Text: f.text, Items: f.items, Note: f.note, Origin: b.origin(append(f.also, f.key)...)}
		if f.tabled || f.dormant && l.Inherited {
			continue
		}
		if strings.HasPrefix(f.key, "/triggers/") && l.Special {
			if b.statements(f.key) > 1 {
				l.Replaces = replaced(f.key, facts, earlier)
			}
			// A description that came with the old rule would mislead.
			if b.origin(f.key+"/description") != l.Origin {
				l.Note = ""
			}
		}
		b.addLine(f.section, l)
	}
	b.addRemoved(facts, earlier)
}

// earlierWordings words the rules as they were before each file had its say, the latest
// first. Each is worked out only if it is asked for.
func (b *builder) earlierWordings() []func() []fact {
	bare, _ := schema.Parse("", []byte("{}"))
	files := slices.Concat([]*schema.Document{bare}, b.v.Map.Parents, []*schema.Document{b.v.Map.Doc})
	var wordings []func() []fact
	add := func(upTo int, expansions []*maps.Expansion) {
		m := *b.v.Map
		m.Parents, m.Doc, m.Expansions = files[:upTo], files[upTo], nil
		wordings = append(wordings, sync.OnceValue(func() []fact {
			v, _ := m.With(expansions...)
			if v == nil {
				return nil
			}
			// Rules that do not fit the board as it now is have no wording.
			all, _ := resolve(v, b.counts())
			return combine(all)
		}))
	}
	beneath := slices.DeleteFunc(slices.Clone(b.v.Expansions), func(e *maps.Expansion) bool { return e.Layer == maps.LayerVariant })
	if len(b.v.Expansions) > 0 {
		add(len(files)-1, nil)
	}
	for upTo := len(files) - 2; upTo >= 0; upTo-- {
		add(upTo, beneath)
	}
	if len(beneath) > 0 {
		add(0, nil)
	}
	return wordings
}

// wording returns in one string what some facts say about a key and everything under it.
func wording(key string, facts []fact) string {
	var sentences []string
	for _, f := range facts {
		if !f.dormant && (f.key == key || strings.HasPrefix(f.key, key+"/")) {
			sentences = append(sentences, f.inline())
		}
	}
	return strings.Join(sentences, " ")
}

func replaced(key string, now []fact, earlier []func() []fact) string {
	for _, facts := range earlier {
		if old := wording(key, facts()); old != "" && old != wording(key, now) {
			return old
		}
	}
	return ""
}

// addRemoved says which inherited rules a null has taken away.
func (b *builder) addRemoved(now []fact, earlier []func() []fact) {
	var said []string
	for i, layer := range b.v.Layers {
		for _, key := range nulls(layer.Rules, "") {
			had := slices.ContainsFunc(b.v.Layers[:i], func(l maps.Layer) bool { return l.Rules.Find(key) != nil })
			// A track without a start is worded as one that starts empty.
			worded := strings.HasPrefix(key, "/markets/") && strings.Count(key, "/") == 4 && strings.HasSuffix(key, "/start")
			if !had || worded || b.v.Tree.Find(key) != nil || slices.Contains(said, key) {
				continue
			}
			said = append(said, key)
			l := Line{Key: key, Removed: true, Origin: b.originOf(layer.Rules.Document())}
			l.Text = removal(key, replaced(key, now, earlier))
			if strings.Count(key, "/") == 2 && isNamed(key) {
				l.Label = key[strings.LastIndex(key, "/")+1:]
			}
			b.addLine(choose(strings.HasPrefix(key, "/expect/"), sectionExpect, sectionRemoved), l)
		}
	}
}

func isNamed(key string) bool {
	named := []string{"triggers", "prices", "plantRules", "modifiers", "counters", "choices", "stackCards", "cards", "expect"}
	return slices.Contains(named, strings.Split(key, "/")[1])
}

func removal(key, old string) string {
	switch path := strings.Split(key, "/")[1:]; {
	case path[0] == "markets" && len(path) == 2:
		return fmt.Sprintf("There is no %s fuel market.", path[1])
	case path[0] == "markets" && len(path) == 3:
		return fmt.Sprintf("The %s fuel market has no %s track.", path[1], path[2])
	case path[0] == "fuels" && len(path) == 2:
		return fmt.Sprintf("There is no %s in the game.", path[1])
	case key == "/offer/discount":
		return "There is no discount token."
	case old == "":
		return fmt.Sprintf("The inherited setting %s does not hold.", strings.Join(path, "."))
	}
	return "No longer holds: " + old
}

// nulls lists the pointers at which an overlay says null. A card's own overlay is worded with the card.
func nulls(n *schema.Node, at string) []string {
	var paths []string
	for _, m := range n.Entries() {
		switch key := m.Key.Text; {
		case m.Value.Is(schema.Null):
			paths = append(paths, at+"/"+key)
		case key != "rules":
			paths = append(paths, nulls(m.Value, at+"/"+key)...)
		}
	}
	return paths
}

// addExpansions says how the map takes to the expansions that are not in use.
func (b *builder) addExpansions() {
	docs := documents(b.v)
	for i, doc := range docs {
		for _, m := range doc.Root.Get("refuses").Entries() {
			settledLater := slices.ContainsFunc(docs[i+1:], func(d *schema.Document) bool {
				return d.Kind() == doc.Kind() && d.Root.Get("refuses").Get(m.Key.Text) != nil
			})
			if !settledLater && m.Value.Str() != "" {
				b.addLine(sectionWith, Line{
					Text:   fmt.Sprintf("It cannot be played with %s: %s.", m.Key.Text, strings.TrimSuffix(m.Value.Text, ".")),
					Origin: b.originOf(doc),
				})
			}
		}
		b.addRobots(doc)
		var waiting []string
		for _, m := range doc.Root.Get("with").Entries() {
			if !slices.ContainsFunc(b.v.Expansions, func(e *maps.Expansion) bool { return e.ID == m.Key.Text }) {
				waiting = append(waiting, m.Key.Text)
			}
		}
		if len(waiting) > 0 {
			b.addLine(sectionWith, Line{Text: "The map has further rules for games with " + or(waiting) + ".", Origin: b.originOf(doc)})
		}
	}
}

// addRobots lists the tiles of an expansion that has robots. They are players, and change no rule.
func (b *builder) addRobots(doc *schema.Document) {
	var piles []string
	for _, pile := range doc.Root.Get("robots").Entries() {
		tiles := mapped(pile.Value.Entries(), func(m schema.Member) string { return m.Key.Text })
		if len(tiles) > 0 {
			piles = append(piles, pile.Key.Text+": "+or(tiles)+".")
		}
	}
	if len(piles) > 0 {
		b.addLine(sectionWith, Line{Text: "Robots count as players. Each follows one tile from each pile:", Items: piles, Origin: b.originOf(doc)})
	}
}
