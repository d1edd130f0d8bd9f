package lsp

import (
	"encoding/json"
	"fmt"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

// minimum words what is known of an open level's least wire, or returns "".
func (s *server) minimum(path string) string {
	v := s.checks[path]
	if v == nil || len(v.result().Levels) == 0 {
		return ""
	}
	p := v.result().Levels[0]
	if !p.Proven {
		return fmt.Sprintf("minimum between %d and %d, not proven", p.Lower, p.Minimum)
	}
	text := fmt.Sprintf("proven minimum %d; separate lines take %d", p.Minimum, p.Direct)
	if p.Budget != nil {
		text += fmt.Sprintf("; usual budget %d", *p.Budget)
	}
	return text
}

// budgetPlace returns the range of a level's budget or, in a draft, of the key of its grid.
func budgetPlace(s *source) protocol.Range {
	file := readOutline(s, noCursor)
	budget, grid := file.top("budget"), file.top("grid")
	switch {
	case budget != nil:
		return s.span(budget.start, budget.end)
	case grid != nil:
		return s.span(grid.key.start, grid.key.end)
	}
	return protocol.Range{}
}

func (s *server) codeLenses(_ *glsp.Context, params *protocol.CodeLensParams) ([]protocol.CodeLens, error) {
	path := pathOf(params.TextDocument.URI)
	text := s.minimum(path)
	if text == "" {
		return []protocol.CodeLens{}, nil
	}
	return []protocol.CodeLens{{Range: budgetPlace(s.checks[path].source), Command: &protocol.Command{Title: text}}}, nil
}

func (s *server) inlayHints(raw json.RawMessage) ([]object, error) {
	var params protocol.CodeLensParams // it has the one field that matters
	if err := json.Unmarshal(raw, &params); err != nil {
		return nil, err
	}
	lenses, err := s.codeLenses(nil, &params)
	hints := []object{}
	for _, lens := range lenses {
		hints = append(hints, object{"position": lens.Range.End, "label": lens.Command.Title, "paddingLeft": true})
	}
	return hints, err
}

// refreshMinimums has the editor ask again, after a proof that took long.
func (s *server) refreshMinimums() {
	switch {
	case s.client.Workspace.InlayHint.RefreshSupport:
		s.ask("workspace/inlayHint/refresh", nil)
	case s.client.Workspace.CodeLens.RefreshSupport:
		s.ask("workspace/codeLens/refresh", nil)
	}
}
