package validate

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// declared is an id in the list of cities or of regions.
type declared struct {
	id   *schema.Node
	name string
}

// sharpenReferences rewords the references that lead nowhere so that each names
// its cause, and folds those that have one cause into one diagnostic.
func sharpenReferences(m *maps.Map, diags []schema.Diagnostic) []schema.Diagnostic {
	type word struct{ rule, text string }
	var sharpened []schema.Diagnostic
	var words []word
	uses := map[word][]schema.Diagnostic{}
	for _, d := range diags {
		ref := m.Doc.Root.Find(d.Pointer)
		if d.Rule != checkid.UnknownCity && d.Rule != checkid.UnknownRegion || d.File != m.Doc.Name || !ref.Is(schema.String) {
			sharpened = append(sharpened, d)
			continue
		}
		w := word{d.Rule, ref.Text}
		if uses[w] == nil {
			words = append(words, w)
		}
		uses[w] = append(uses[w], d)
	}
	for _, w := range words {
		sharpened = append(sharpened, explainUnknown(m.Doc, w.text, uses[w], declarations(m, w.rule))...)
	}
	return sharpened
}

func declarations(m *maps.Map, rule string) []declared {
	var all []declared
	if rule == checkid.UnknownRegion {
		for _, r := range m.Regions {
			all = append(all, declared{r.Node.Get("id"), r.Name})
		}
		return all
	}
	for _, c := range m.Cities {
		all = append(all, declared{c.Node.Get("id"), c.Name})
	}
	return all
}

// explainUnknown reports every use of one unknown id.
func explainUnknown(doc *schema.Document, text string, uses []schema.Diagnostic, known []declared) []schema.Diagnostic {
	// A word that is used again may be right, and the list wrong or incomplete.
	if len(uses) > 1 {
		for j := range uses {
			uses[j].Fix = nil
		}
	}
	i := slices.IndexFunc(known, func(k declared) bool { return trimStray(k.id.Str()) == trimStray(text) })
	if i >= 0 {
		if id := known[i].id; id.Str() != trimStray(text) {
			d := id.Errorf(checkid.StraySpace, "the id %s, so nothing that names %q finds it", strayIn(id.Text), text)
			return []schema.Diagnostic{foldUses(d.WithHint("write %q", trimStray(text)).WithFix(id.Rewrite(trimStray(text))), uses)}
		}
		for j, d := range uses {
			uses[j] = d.Errorf(checkid.StraySpace, "the id %s", strayIn(text)).WithHint("write %q", trimStray(text))
			uses[j].Fix = doc.Root.Find(d.Pointer).Rewrite(trimStray(text))
		}
	} else if i := slices.IndexFunc(known, func(k declared) bool { return schema.Fold(k.name) == schema.Fold(text) }); i >= 0 {
		for j := range uses {
			uses[j].Hint = fmt.Sprintf("did you mean %q? That is the id of %s", known[i].id.Str(), known[i].name)
			uses[j].Fix = nil
			if !slices.ContainsFunc(known[i+1:], func(k declared) bool { return schema.Fold(k.name) == schema.Fold(text) }) {
				uses[j].Fix = doc.Root.Find(uses[j].Pointer).Rewrite(known[i].id.Str())
			}
		}
	}
	const fewest = 3
	if len(uses) < fewest {
		return uses
	}
	first := foldUses(uses[0], uses[1:])
	for _, use := range uses[1:] {
		if first.Fix != nil && use.Fix != nil {
			first.Fix.Edits = append(first.Fix.Edits, use.Fix.Edits...)
		}
	}
	first.Message += fmt.Sprintf(" (%d places name it)", len(uses))
	first.Hint += " If this spelling is the right one, correct the id in the list"
	if !strings.Contains(uses[0].Hint, "?") {
		first.Hint = uses[0].Hint
	}
	return []schema.Diagnostic{first}
}

// foldUses lists other places under one diagnostic.
func foldUses(d schema.Diagnostic, uses []schema.Diagnostic) schema.Diagnostic {
	const mostShown = 10
	for _, use := range uses[:min(len(uses), mostShown)] {
		d.Related = append(d.Related, schema.Related{Position: use.Position, Message: "named here"})
	}
	return d
}

func isStray(r rune) bool {
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || unicode.IsControl(r)
}

// trimStray returns an id without what cannot be seen in it: blanks at its ends,
// and anything within but single spaces.
func trimStray(id string) string {
	visible := strings.Map(func(r rune) rune {
		if isStray(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, id)
	return strings.Join(strings.Fields(visible), " ")
}

// strayIn words what is wrong with an id that trimStray changes.
func strayIn(id string) string {
	switch i := strings.IndexFunc(id, func(r rune) bool { return r != ' ' && isStray(r) }); {
	case i >= 0:
		return fmt.Sprintf("%q has a stray space or invisible character, %U", id, []rune(id[i:])[0])
	case strings.HasSuffix(id, " "):
		return fmt.Sprintf("%q has a stray space at its end", id)
	case strings.HasPrefix(id, " "):
		return fmt.Sprintf("%q has a stray space at its start", id)
	}
	return fmt.Sprintf("%q has a doubled space", id)
}

// checkStraySpace finds the ids whose stray spaces break nothing yet.
func (b *board) checkStraySpace() {
	for _, k := range slices.Concat(declarations(b.Map, checkid.UnknownRegion), declarations(b.Map, checkid.UnknownCity)) {
		if id := k.id.Str(); id != trimStray(id) && !b.faulty(k.id) {
			b.report(b.at(k.id, "the id %s", strayIn(id)).WithHint("write %q, here and wherever it is named", trimStray(id)).As(schema.Warning))
		}
	}
}
