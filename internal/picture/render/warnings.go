package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/picture/draw"
	"github.com/gridwright/gridwright/schema"
)

// mostWarnings keeps a map in a script that the font lacks from filling the terminal.
const mostWarnings = 10

func (b *board) warnings() []schema.Diagnostic {
	if b.m.Doc == nil {
		return nil
	}
	root := b.m.Doc.Root
	names := []*schema.Node{root.Get("name"), root.Get("source")}
	for _, r := range b.m.Regions {
		names = append(names, shownName(r.Node))
	}
	for _, c := range b.m.Cities {
		names = append(names, shownName(c.Node))
	}
	diags := missingGlyphs(b.Face, names)
	for _, i := range b.plan.Crowded[:min(len(b.plan.Crowded), mostWarnings)] {
		l := b.m.Connections[i]
		diags = append(diags, l.Node.Errorf(checkid.CrowdedCost, "the cost between %q and %q overlaps something on the drawing",
			b.m.Cities[l.From].ID, b.m.Cities[l.To].ID).As(schema.Warning).WithHint("move these cities so that fewer connections cross here"))
	}
	return diags
}

// shownName returns the value that a part of a map is labelled with.
func shownName(entry *schema.Node) *schema.Node {
	if name := entry.Get("name"); name.Str() != "" {
		return name
	}
	return entry.Get("id")
}

// missingGlyphs warns of texts with characters that the typeface lacks.
func missingGlyphs(face *draw.Typeface, texts []*schema.Node) []schema.Diagnostic {
	var diags []schema.Diagnostic
	more := 0
	for _, n := range texts {
		lacked := face.Lacks(n.Str())
		if len(lacked) == 0 {
			continue
		}
		if len(diags) == mostWarnings {
			more++
			continue
		}
		diags = append(diags, missingGlyph(n, lacked))
	}
	if more > 0 {
		diags[len(diags)-1].Message += fmt.Sprintf("; the same goes for %s", english.Count(more, "more name"))
	}
	return diags
}

func missingGlyph(at *schema.Node, lacked []rune) schema.Diagnostic {
	const mostShown = 5
	var chars []string
	for _, r := range lacked[:min(len(lacked), mostShown)] {
		chars = append(chars, fmt.Sprintf("%c (%U)", r, r))
	}
	return at.Errorf(checkid.MissingGlyph, "the font has no %s, so PNG and PDF show a box", strings.Join(chars, ", ")).
		As(schema.Warning).WithHint("name a font that has every character with --font FILE.ttf")
}

// checkGlyphs catches boxes in text that is no name in the file, such as a rule
// or a title given by flag. An earlier warning has said enough.
func (result *Result) checkGlyphs(doc *schema.Document, pages ...*draw.Canvas) {
	if doc == nil || slices.ContainsFunc(result.Warnings, func(d schema.Diagnostic) bool { return d.Rule == checkid.MissingGlyph }) {
		return
	}
	for _, page := range pages {
		for _, label := range page.Labels() {
			if lacked := page.Face.Lacks(label.Text); len(lacked) > 0 {
				result.Warnings = append(result.Warnings, missingGlyph(doc.Root, lacked))
				return
			}
		}
	}
}
