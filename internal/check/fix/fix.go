// Package fix applies the edits that diagnostics carry, and changes no other byte.
package fix

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// mostWork bounds the bytes validated for one file. Each fault of syntax hides
// the next, so a file may take a round for each.
const mostWork = 64 << 20

// All mends a file until no diagnostic has a fix. It returns the new bytes, in the
// file's own encoding, and the diagnostics that it mended. A file that still would not
// parse is returned as it was, since the fixes may then have misread it.
func All(ctx context.Context, name string, data []byte, o validate.Options) ([]byte, []schema.Diagnostic) {
	o.Timeout = time.Nanosecond // no fix depends on a proof
	text, _ := schema.DecodeText(name, data)
	mended := data
	var fixed []schema.Diagnostic
	for work := 0; work < mostWork && ctx.Err() == nil; work += len(data) {
		doc, diags := validate.Bytes(ctx, name, mended, o)
		diags = slices.DeleteFunc(diags, func(d schema.Diagnostic) bool { return d.Fix == nil || d.File != name })
		if len(diags) == 0 && doc != nil {
			return mended, fixed
		}
		if len(diags) == 0 {
			break
		}
		text, diags = Apply(text, diags)
		mended = schema.EncodeText(text, data)
		fixed = append(fixed, diags...)
	}
	doc, _ := schema.Parse(name, mended)
	if doc == nil {
		return data, nil
	}
	return mended, fixed
}

type splice struct {
	start, end int
	text       string
}

func (a splice) touches(b splice) bool { return a.start <= b.end && b.start <= a.end }

// Apply makes the fixes of some diagnostics in the text that they were found in.
// It leaves out a fix that touches an earlier one, and returns the diagnostics that it mended.
func Apply(text string, diags []schema.Diagnostic) (string, []schema.Diagnostic) {
	lines := LineStarts(text)
	var all []splice
	var fixed []schema.Diagnostic
	for _, d := range diags {
		var own []splice
		for _, e := range d.Fix.Edits {
			own = append(own, splice{lines.Offset(text, e.Line, e.Column), lines.Offset(text, e.EndLine, e.EndColumn), e.Text})
		}
		clashes := slices.ContainsFunc(own, func(s splice) bool { return slices.ContainsFunc(all, s.touches) })
		if !clashes {
			all = append(all, own...)
			fixed = append(fixed, d)
		}
	}
	slices.SortFunc(all, func(a, b splice) int { return cmp.Compare(a.start, b.start) })
	var b strings.Builder
	done := 0
	for _, s := range all {
		b.WriteString(text[done:s.start] + s.text)
		done = s.end
	}
	return b.String() + text[done:], fixed
}

// Lines holds the offset at which each line of a text starts.
type Lines []int

// LineStarts ends a line at a line feed, a carriage return or both, as diagnostics and editors do.
func LineStarts(text string) Lines {
	lines := Lines{0}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			lines = append(lines, i+1)
		}
	}
	return lines
}

// Offset turns a line and a column, both counted from 1, into a byte offset.
func (l Lines) Offset(text string, line, column int) int {
	start := l[min(max(line, 1), len(l))-1]
	for i := range text[start:] {
		column--
		if column <= 0 {
			return start + i
		}
	}
	return len(text)
}
