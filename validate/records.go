package validate

import (
	"slices"

	"github.com/gridwright/gridwright/engine/replay"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

func (p *pass) checkReplay() {
	if !p.faulty(p.doc.Root) {
		_, diags := replay.Play(p.ctx, p.doc, replay.Options{Loader: p.options.Loader})
		p.take(diags)
	}
}

// checkCampaign finds what a saved campaign names and no longer exists.
func (p *pass) checkCampaign() {
	if p.faulty(p.doc.Root) {
		return
	}
	variant, diags := p.options.Loader.VariantNamedBy(p.doc)
	p.take(diags)
	if variant == nil {
		return
	}
	var cards []string
	for _, m := range variant.Tree.Get("cards").Entries() {
		cards = append(cards, m.Key.Text)
	}
	for _, n := range slices.Concat(p.doc.Root.Get("revealed").List(), p.doc.Root.Get("retired").List()) {
		if slices.Contains(cards, n.Str()) {
			continue
		}
		hint := "give the card's present id, or delete this entry"
		if near, ok := schema.Nearest(n.Str(), cards); ok {
			hint = "did you mean " + quoted(near) + "?"
		}
		p.report(n.Errorf(checkid.UnknownCard, "there is no card %q", n.Str()).WithHint("%s", hint))
	}
}
