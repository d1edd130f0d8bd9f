package facts

import (
	"fmt"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/schema"
)

// MostFindings caps the findings of one rule and severity; the last says how many follow.
const MostFindings = 200

// findings collects diagnostics.
type findings struct {
	all    []*finding
	counts map[findingKind]int
	Errors int
	// Fatal is set when going on would only bury the cause in its consequences.
	Fatal bool
}

type findingKind struct {
	rule     string
	severity schema.Severity
}

type finding struct {
	schema.Diagnostic
	hidden bool
}

// Errorf reports what keeps the document from being written.
func (f *findings) Errorf(at syntax.Place, rule, format string, args ...any) *finding {
	f.Errors++
	return f.add(findingKind{rule, schema.Error}, at, format, args)
}

// Warnf reports what is probably wrong.
func (f *findings) Warnf(at syntax.Place, rule, format string, args ...any) *finding {
	return f.add(findingKind{rule, schema.Warning}, at, format, args)
}

// Notef reports what was assumed or left out.
func (f *findings) Notef(at syntax.Place, rule, format string, args ...any) *finding {
	return f.add(findingKind{rule, schema.Note}, at, format, args)
}

// BadRow reports a row that is left out, which KeepGoing allows.
func (f *findings) BadRow(at syntax.Place, format string, args ...any) *finding {
	return f.Errorf(at, checkid.ImportRow, format, args...)
}

func (f *findings) add(kind findingKind, at syntax.Place, format string, args []any) *finding {
	if f.counts == nil {
		f.counts = map[findingKind]int{}
	}
	f.counts[kind]++
	if f.counts[kind] > MostFindings {
		return &finding{hidden: true}
	}
	d := at.Position().Errorf(kind.rule, format, args...).As(kind.severity)
	if cell := at.Cell(); cell != "" {
		d.Message = cell + ": " + d.Message
	}
	f.all = append(f.all, &finding{Diagnostic: d})
	return f.all[len(f.all)-1]
}

// Fault reports a file that could not be parsed, if it could not.
func (f *findings) Fault(fault *syntax.Fault) bool {
	if fault == nil {
		return false
	}
	rule := checkid.ImportSyntax
	if fault.Limit {
		rule = checkid.Limit
	}
	f.Errorf(fault.Place, rule, "%s", fault.Message).Hint("%s", fault.Hint)
	f.Fatal = true
	return true
}

// Adopt takes over the diagnostics of another reader.
func (f *findings) Adopt(diags []schema.Diagnostic) {
	for _, d := range diags {
		f.all = append(f.all, &finding{Diagnostic: d})
	}
	if schema.HasErrors(diags) {
		f.Errors++
	}
}

// Remarks reports what a parser had to say of a file.
func (f *findings) Remarks(file *syntax.File) {
	for _, remark := range file.Remarks {
		report := f.Notef
		if remark.Warning {
			report = f.Warnf
		}
		report(remark.Place, checkid.ImportGuess, "%s", remark.Message).Hint("%s", remark.Hint)
	}
}

// Hint says how to mend it.
func (d *finding) Hint(format string, args ...any) *finding {
	if !d.hidden {
		d.Diagnostic.Hint = fmt.Sprintf(format, args...)
	}
	return d
}

// Related points at a second place.
func (d *finding) Related(at syntax.Place, message string) *finding {
	if cell := at.Cell(); cell != "" {
		message += ", " + cell
	}
	if !d.hidden {
		d.Diagnostic.Related = append(d.Diagnostic.Related, schema.Related{Position: at.Position(), Message: message})
	}
	return d
}

// Diagnostics returns all findings in order. With keepGoing, rows that were left out are only warnings.
func (f *findings) Diagnostics(keepGoing bool) []schema.Diagnostic {
	var diags []schema.Diagnostic
	shown := map[findingKind]int{}
	for _, d := range f.all {
		kind := findingKind{d.Rule, d.Severity}
		shown[kind]++
		if shown[kind] == MostFindings && f.counts[kind] > MostFindings {
			d.Message += fmt.Sprintf(" (and %d more findings like it)", f.counts[kind]-MostFindings)
		}
		if keepGoing && d.Rule == checkid.ImportRow && f.Errors == f.counts[findingKind{d.Rule, schema.Error}] && !f.Fatal {
			d.Severity, d.Message = schema.Warning, "left out: "+d.Message
		}
		diags = append(diags, d.Diagnostic)
	}
	return schema.Sort(diags)
}
