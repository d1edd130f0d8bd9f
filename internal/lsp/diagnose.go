package lsp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gridwright/gridwright"
	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
	"github.com/gridwright/gridwright/validate"
)

// quickProof is how long a level's proof may hold back the other findings.
const quickProof = 50 * time.Millisecond

// validation is the checking of one version of an open file.
type validation struct {
	*buffer
	cancel context.CancelFunc
	// ready is closed once there is a report, which a long proof may later replace.
	ready chan struct{}

	mu     sync.Mutex
	report gridwright.Report
	// reads has the paths that it has asked for, whose changes outdate it.
	reads []string
}

func (v *validation) result() gridwright.Report {
	<-v.ready
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.report
}

func (v *validation) hasRead(path string) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	return slices.Contains(v.reads, path)
}

// changed validates a file again, and each open file that builds on it.
func (s *server) changed(path string) {
	outdated := []string{path}
	for other, v := range s.checks {
		if other != path && v.hasRead(path) {
			outdated = append(outdated, other)
		}
	}
	for _, path := range outdated {
		s.restart(path)
	}
}

func (s *server) restart(path string) {
	last := s.checks[path]
	if last != nil {
		last.cancel()
		delete(s.checks, path)
	}
	b := s.buffer(path)
	// A file that was content stays so while its "kind" is being retyped.
	if b == nil || last == nil && !isContent(readOutline(b.source, noCursor)) {
		return
	}
	ctx, cancel := context.WithCancel(s.ctx)
	v := &validation{buffer: b, cancel: cancel, ready: make(chan struct{})}
	s.checks[path] = v
	s.running.Go(func() {
		proven := s.inspect(ctx, v, quickProof)
		if !proven && ctx.Err() == nil {
			s.inspect(ctx, v, validate.DefaultTimeout)
			s.refreshMinimums()
		}
	})
}

// inspect validates a file and publishes the findings. It reports whether every proof was finished.
func (s *server) inspect(ctx context.Context, v *validation, timeout time.Duration) bool {
	read := func(path string) ([]byte, error) {
		if path == v.name {
			return []byte(v.text), nil
		}
		v.mu.Lock()
		v.reads = append(v.reads, path)
		v.mu.Unlock()
		return s.readFile(path)
	}
	// The error only repeats the diagnostics, or says that a newer version has come.
	report, _ := gridwright.Check(ctx, gridwright.Options{ReadFile: read, Timeout: timeout, Games: new(0)}, v.name)
	isUnproven := func(d schema.Diagnostic) bool { return d.Rule == checkid.UnprovenMinimum }
	proven := !slices.ContainsFunc(report.Levels, func(p gridwright.Proof) bool { return !p.Proven })
	if timeout == quickProof {
		report.Diagnostics = slices.DeleteFunc(report.Diagnostics, isUnproven)
		defer close(v.ready)
	}
	v.mu.Lock()
	v.report = report
	v.mu.Unlock()
	shown := []protocol.Diagnostic{}
	for _, d := range report.Diagnostics {
		shown = append(shown, s.diagnostic(v.source, d))
	}
	s.publish(ctx, protocol.PublishDiagnosticsParams{URI: v.uri, Version: new(protocol.UInteger(v.version)), Diagnostics: shown})
	return proven
}

func (s *server) publish(ctx context.Context, params protocol.PublishDiagnosticsParams) {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	if ctx.Err() == nil {
		_ = s.conn.Notify(s.ctx, protocol.ServerTextDocumentPublishDiagnostics, params) // a broken connection ends Serve
	}
}

var severities = map[schema.Severity]protocol.DiagnosticSeverity{
	schema.Error:   protocol.DiagnosticSeverityError,
	schema.Warning: protocol.DiagnosticSeverityWarning,
	schema.Note:    protocol.DiagnosticSeverityInformation,
}

// diagnostic shows a finding in a file. One that lies in a file which this one builds
// on is shown where that is named, since this file's own changes may have caused it.
func (s *server) diagnostic(file *source, d schema.Diagnostic) protocol.Diagnostic {
	shown := protocol.Diagnostic{
		Severity: new(severities[d.Severity]), Code: &protocol.IntegerOrString{Value: d.Rule},
		Source: new("gridwright"), Message: d.Message,
	}
	related := d.Related
	if d.File == file.name {
		shown.Range = file.place(d.Position)
	} else {
		o := readOutline(file, noCursor)
		anchor := cmp.Or(o.top("extends"), o.top("expansions"), o.top("map"), o.top("kind"), &token{})
		shown.Range = file.span(anchor.start, anchor.end)
		shown.Message = fmt.Sprintf("%s: %s", d.Position, d.Message)
		related = slices.Concat([]schema.Related{{Position: d.Position, Message: "the fault is here"}}, related)
	}
	if d.Hint != "" {
		shown.Message += "\nhint: " + d.Hint
	}
	for _, r := range related {
		location, ok := s.locate(file, r.Position)
		if ok {
			shown.RelatedInformation = append(shown.RelatedInformation, protocol.DiagnosticRelatedInformation{Location: location, Message: r.Message})
		}
	}
	return shown
}

// locate finds a related place, unless it is built in and so has no file.
func (s *server) locate(file *source, at schema.Position) (protocol.Location, bool) {
	if at.File != file.name {
		file = s.source(at.File)
	}
	if file == nil || schema.IsBuiltin(at.File) {
		return protocol.Location{}, false
	}
	uri, err := s.uri(file)
	return protocol.Location{URI: uri, Range: file.place(at)}, err == nil
}
