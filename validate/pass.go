package validate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/schema"
)

// mostPerRule caps the findings of one rule in one file: nobody reads further.
const mostPerRule = 200

// pass is one validation of one document.
type pass struct {
	ctx      context.Context
	options  Options
	doc      *schema.Document
	result   Result
	silences *silences
	// rule is the one being run, whose id and severity its findings take.
	rule *Rule
	// shown counts each rule's findings that were not silenced.
	shown map[string]int
	// faults holds the place of each error, and of every value around it.
	faults map[place]bool
	// cutShort tells that some rules did not run, because of other faults.
	cutShort bool
}

type place struct{ file, pointer string }

func newPass(ctx context.Context, doc *schema.Document, o Options) *pass {
	return &pass{ctx: ctx, options: o, doc: doc, silences: readSilences(doc), shown: map[string]int{}, faults: map[place]bool{}}
}

// run calls each rule of the table that has a function for some subjects, on each of them.
func run[T any](p *pass, check func(*Rule) func(T), subjects ...T) {
	for i := range table() {
		p.rule = &table()[i]
		for _, subject := range subjects {
			if check(p.rule) != nil && p.ctx.Err() == nil {
				check(p.rule)(subject)
			}
		}
	}
}

// at starts a finding of the rule being run.
func (p *pass) at(n *schema.Node, format string, args ...any) schema.Diagnostic {
	return n.Errorf(p.rule.ID, format, args...).As(p.rule.Severity)
}

// report records a finding unless the file silences it.
func (p *pass) report(d schema.Diagnostic) {
	if p.silences.cover(d) {
		return
	}
	p.shown[d.Rule]++
	if p.shown[d.Rule] <= mostPerRule {
		p.result.Diagnostics = append(p.result.Diagnostics, p.anchored(d))
	}
}

// anchored moves a finding about something built in to the place where the
// author's file takes it over, since only that can be changed.
func (p *pass) anchored(d schema.Diagnostic) schema.Diagnostic {
	if d.File == p.doc.Name || !schema.IsBuiltin(d.File) {
		return d
	}
	root := p.doc.Root
	d.Related = slices.Insert(slices.Clone(d.Related), 0, schema.Related{Position: d.Position, Message: "inherited from here"})
	d.Position = cmp.Or(root.Get("extends"), root.Get("rules").Key(), root.Get("id"), root).Position()
	return d.WithFix(nil)
}

// take records the findings of a package beneath this one, and remembers where
// its errors are, so that rules can keep away from values that are already wrong.
func (p *pass) take(diags []schema.Diagnostic) {
	for _, d := range diags {
		p.report(d)
	}
	p.markFaults(diags)
}

func (p *pass) markFaults(diags []schema.Diagnostic) {
	for _, d := range diags {
		for pointer := d.Pointer; d.Severity == schema.Error; pointer = pointer[:strings.LastIndex(pointer, "/")] {
			p.faults[place{d.File, pointer}] = true
			if pointer == "" {
				break
			}
		}
	}
}

// faulty reports whether an error was taken at n or within it.
func (p *pass) faulty(n *schema.Node) bool {
	return len(p.faults) > 0 && n.Document() != nil && p.faults[place{n.Document().Name, n.Pointer()}]
}

// full reports whether the rule being run has said enough.
func (p *pass) full() bool { return p.shown[p.rule.ID] >= mostPerRule }
