package report

import "github.com/gridwright/gridwright/schema"

// Fails reports whether a diagnostic fails a command: an error always, and a
// warning under --strict.
func Fails(d schema.Diagnostic, strict bool) bool {
	return d.Severity == schema.Error || strict && d.Severity == schema.Warning
}
