package importer

import (
	"fmt"
	"strconv"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
	"github.com/gridwright/gridwright/schema"
)

// mostFindings caps the findings of one rule and severity; the last says how many follow.
const mostFindings = 200

// findings collects diagnostics.
type findings struct {
	all    []*finding
	counts map[findingKind]int
	errors int
	// fatal is set when going on would only bury the cause in its consequences.
	fatal bool
}

type findingKind struct {
	rule     string
	severity schema.Severity
}

type finding struct {
	schema.Diagnostic
	hidden bool
}

func (f *findings) errorf(at syntax.Place, rule, format string, args ...any) *finding {
	f.errors++
	return f.add(findingKind{rule, schema.Error}, at, format, args)
}

func (f *findings) warnf(at syntax.Place, rule, format string, args ...any) *finding {
	return f.add(findingKind{rule, schema.Warning}, at, format, args)
}

func (f *findings) notef(at syntax.Place, rule, format string, args ...any) *finding {
	return f.add(findingKind{rule, schema.Note}, at, format, args)
}

// badRow reports a row that is left out, which KeepGoing allows.
func (f *findings) badRow(at syntax.Place, format string, args ...any) *finding {
	return f.errorf(at, checkid.ImportRow, format, args...)
}

func (f *findings) add(kind findingKind, at syntax.Place, format string, args []any) *finding {
	if f.counts == nil {
		f.counts = map[findingKind]int{}
	}
	if f.counts[kind]++; f.counts[kind] > mostFindings {
		return &finding{hidden: true}
	}
	d := at.Position().Errorf(kind.rule, format, args...).As(kind.severity)
	if cell := at.Cell(); cell != "" {
		d.Message = cell + ": " + d.Message
	}
	f.all = append(f.all, &finding{Diagnostic: d})
	return f.all[len(f.all)-1]
}

// fault reports a file that could not be parsed, if it could not.
func (f *findings) fault(fault *syntax.Fault) bool {
	if fault == nil {
		return false
	}
	rule := checkid.ImportSyntax
	if fault.Limit {
		rule = checkid.Limit
	}
	f.errorf(fault.Place, rule, "%s", fault.Message).hint("%s", fault.Hint)
	f.fatal = true
	return true
}

// remarks reports what a parser had to say of a file.
func (f *findings) remarks(file *syntax.File) {
	for _, remark := range file.Remarks {
		report := f.notef
		if remark.Warning {
			report = f.warnf
		}
		report(remark.Place, checkid.ImportGuess, "%s", remark.Message).hint("%s", remark.Hint)
	}
}

func (d *finding) hint(format string, args ...any) *finding {
	if !d.hidden {
		d.Hint = fmt.Sprintf(format, args...)
	}
	return d
}

func (d *finding) related(at syntax.Place, message string) *finding {
	if cell := at.Cell(); cell != "" {
		message += ", " + cell
	}
	if !d.hidden {
		d.Related = append(d.Related, schema.Related{Position: at.Position(), Message: message})
	}
	return d
}

func (f *findings) diagnostics(keepGoing bool) []schema.Diagnostic {
	var diags []schema.Diagnostic
	shown := map[findingKind]int{}
	for _, d := range f.all {
		kind := findingKind{d.Rule, d.Severity}
		if shown[kind]++; shown[kind] == mostFindings && f.counts[kind] > mostFindings {
			d.Message += fmt.Sprintf(" (and %d more findings like it)", f.counts[kind]-mostFindings)
		}
		if keepGoing && d.Rule == checkid.ImportRow && f.errors == f.counts[findingKind{d.Rule, schema.Error}] && !f.fatal {
			d.Severity, d.Message = schema.Warning, "left out: "+d.Message
		}
		diags = append(diags, d.Diagnostic)
	}
	return schema.Sort(diags)
}

// quote shows a user's text in a message.
func quote(s string) string { return strconv.Quote(shorten(s, 60)) }

func shorten(s string, most int) string {
	for i := range s {
		if most--; most < 0 {
			return s[:i] + "…"
		}
	}
	return s
}

// quoteSome lists the first few of some names.
func quoteSome(names []string) string {
	const most = 8
	var shown []string
	for _, name := range names[:min(len(names), most)] {
		shown = append(shown, quote(name))
	}
	if len(names) > most {
		shown = append(shown, fmt.Sprint(len(names)-most, " more"))
	}
	return english.Join(shown, "and")
}
