package lsp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gridwright/gridwright/internal/check/fix"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

const kindFixAll = "source.fixAll"

func (s *server) format(_ *glsp.Context, params *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	v := s.checks[pathOf(params.TextDocument.URI)]
	if v == nil {
		return nil, nil
	}
	doc, _ := schema.Parse(v.name, []byte(v.text))
	if doc == nil {
		return nil, nil // the diagnostics say why
	}
	return v.rewrite(fix.Layout(doc)), nil
}

func (s *server) codeActions(_ *glsp.Context, params *protocol.CodeActionParams) (any, error) {
	actions := []protocol.CodeAction{}
	v := s.checks[pathOf(params.TextDocument.URI)]
	if v == nil {
		return actions, nil
	}
	action := func(title, kind string, edits []protocol.TextEdit) protocol.CodeAction {
		changes := map[string][]protocol.TextEdit{v.uri: edits}
		return protocol.CodeAction{Title: title, Kind: &kind, Edit: &protocol.WorkspaceEdit{Changes: changes}}
	}
	onLines := func(r protocol.Range) bool {
		return r.Start.Line <= params.Range.End.Line && params.Range.Start.Line <= r.End.Line
	}
	fixable := false
	for _, d := range v.result().Diagnostics {
		if d.Fix == nil || d.File != v.name {
			continue
		}
		fixable = true
		if onLines(v.place(d.Position)) {
			quick := action(d.Fix.Title, protocol.CodeActionKindQuickFix, v.edits(d.Fix))
			quick.Diagnostics, quick.IsPreferred = []protocol.Diagnostic{s.diagnostic(v.source, d)}, new(true)
			actions = append(actions, quick)
		}
	}
	budget, text := usualBudget(v)
	if text != "" && onLines(budgetPlace(v.source)) {
		actions = append(actions, action(fmt.Sprint("Write the budget ", budget), protocol.CodeActionKindQuickFix, v.rewrite(text)))
	}
	if fixable && isWanted(kindFixAll, params.Context.Only) {
		mended, fixed := fix.All(s.ctx, v.name, []byte(v.text), validate.Options{Loader: maps.Loader{Read: s.readFile}})
		title := "Make all certain fixes (" + english.Count(len(fixed), "finding") + ")"
		if len(fixed) > 0 {
			actions = append(actions, action(title, kindFixAll, v.rewrite(string(mended))))
		}
	}
	return slices.DeleteFunc(actions, func(a protocol.CodeAction) bool { return !isWanted(*a.Kind, params.Context.Only) }), nil
}

func isWanted(kind string, only []protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(wanted string) bool { return strings.HasPrefix(kind, wanted) })
}

// usualBudget returns the budget that follows from a level's minimum, and the file with it
// written in. The text is empty if the file has that budget, or the minimum is not proven.
func usualBudget(v *validation) (budget int, text string) {
	proofs := v.result().Levels
	if len(proofs) == 0 || !proofs[0].Proven || proofs[0].Budget == nil {
		return 0, ""
	}
	budget = *proofs[0].Budget
	doc, _ := schema.Parse(v.name, []byte(v.text))
	edited, err := doc.Set("/budget", budget)
	if err != nil || edited.Text() == doc.Text() {
		return 0, ""
	}
	return budget, edited.Text()
}
