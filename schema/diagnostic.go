package schema

import (
	"cmp"
	"fmt"
	"slices"
)

// Severity says how much a diagnostic matters.
type Severity string

// The severities, gravest first.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// Position is a place in a file. Lines and columns count from 1, and columns
// count characters, not bytes.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Pointer is the JSON Pointer of the value, or empty for the whole file.
	Pointer string `json:"pointer"`
	// Length is how many characters of the line the place covers.
	Length int `json:"-"`
	// Source is the text of the line, for showing under a message.
	Source string `json:"-"`
}

// String gives the place as file:line:column.
func (p Position) String() string {
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Errorf makes an error at p.
func (p Position) Errorf(rule, format string, args ...any) Diagnostic {
	return Diagnostic{Position: p, Severity: Error, Rule: rule, Message: fmt.Sprintf(format, args...)}
}

// Related is a second place that explains a diagnostic, such as a first definition.
type Related struct {
	Position
	Message string `json:"message"`
}

// Diagnostic is one finding about a file.
type Diagnostic struct {
	Position
	Severity Severity `json:"severity"`
	// Rule is the stable id of the kind of fault.
	Rule string `json:"rule"`
	// Message says what is wrong, and Hint how to fix it. Both start in lower
	// case and end without a full stop.
	Message string    `json:"message"`
	Hint    string    `json:"hint"`
	Related []Related `json:"related,omitempty"`
	// Fix is the edit that the hint asks for, if the hint is certain.
	Fix *Fix `json:"fix,omitempty"`
}

// String gives the diagnostic on one line, without its hint.
func (d Diagnostic) String() string {
	return fmt.Sprintf("%s: %s: %s [%s]", d.Position, d.Severity, d.Message, d.Rule)
}

// WithHint returns d with advice on how to fix it.
func (d Diagnostic) WithHint(format string, args ...any) Diagnostic {
	d.Hint = fmt.Sprintf(format, args...)
	return d
}

// WithRelated returns d with one more place to look at.
func (d Diagnostic) WithRelated(n *Node, message string) Diagnostic {
	d.Related = append(slices.Clip(d.Related), Related{n.Position(), message})
	return d
}

// As returns d with another severity.
func (d Diagnostic) As(s Severity) Diagnostic {
	d.Severity = s
	return d
}

// HasErrors reports whether any diagnostic is an error.
func HasErrors(diags []Diagnostic) bool {
	return slices.ContainsFunc(diags, func(d Diagnostic) bool { return d.Severity == Error })
}

// Sort puts diagnostics in reading order and drops repeats. It reuses the slice.
func Sort(diags []Diagnostic) []Diagnostic {
	slices.SortStableFunc(diags, compareDiagnostics)
	return slices.CompactFunc(diags, func(a, b Diagnostic) bool { return compareDiagnostics(a, b) == 0 })
}

func compareDiagnostics(a, b Diagnostic) int {
	return cmp.Or(
		cmp.Compare(a.File, b.File),
		cmp.Compare(a.Line, b.Line),
		cmp.Compare(a.Column, b.Column),
		cmp.Compare(a.Rule, b.Rule),
		cmp.Compare(a.Message, b.Message),
	)
}
