// Package lsp serves the Language Server Protocol, so that an editor shows the
// validator's findings as the author types, and knows the names in a map.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

// ErrNoShutdown tells that the client left without asking to, for which the protocol wants exit code 1.
var ErrNoShutdown = errors.New("the editor closed the language server without a shutdown request")

// server is one conversation with an editor. Requests are answered one at a time,
// and validations run beside them.
type server struct {
	workspace
	ctx     context.Context
	version string
	handler protocol.Handler
	conn    *jsonrpc2.Conn

	// checks has the latest validation of each open file.
	checks  map[string]*validation
	running sync.WaitGroup
	// publishing keeps an outdated result from being sent after a newer one.
	publishing sync.Mutex

	client   clientAbilities
	shutDown bool
}

// clientAbilities is read apart from the library's types, which lack those of protocol 3.17.
type clientAbilities struct {
	TextDocument struct{ InlayHint *struct{} }
	Workspace    struct {
		DidChangeWatchedFiles struct{ DynamicRegistration bool }
		InlayHint, CodeLens   struct{ RefreshSupport bool }
	}
}

// Serve talks to one editor until it exits or ctx ends. Faults of the connection go to logs.
func Serve(ctx context.Context, in io.Reader, out, logs io.Writer, version string) error {
	ctx, cancel := context.WithCancel(ctx)
	s := &server{ctx: ctx, version: version, checks: map[string]*validation{}}
	s.buffers, s.builtins = map[string]*buffer{}, map[string]*outline{}
	s.route()
	stream := jsonrpc2.NewBufferedStream(pipe{in, out}, jsonrpc2.VSCodeObjectCodec{})
	handler := jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed()
	conn := jsonrpc2.NewConn(ctx, stream, handler, jsonrpc2.SetLogger(log.New(logs, "gridwright: ", 0)))
	select {
	case <-conn.DisconnectNotify():
	case <-ctx.Done():
		defer cancel()
		return ctx.Err()
	}
	cancel()
	s.running.Wait()
	if !s.shutDown {
		return ErrNoShutdown
	}
	return nil
}

type pipe struct {
	io.Reader
	io.Writer
}

func (pipe) Close() error { return nil }

func (s *server) route() {
	h := &s.handler
	h.Initialize, h.Initialized = s.initialize, s.initialized
	h.Shutdown = func(*glsp.Context) error {
		s.shutDown = true
		return nil
	}
	h.TextDocumentDidOpen, h.TextDocumentDidChange, h.TextDocumentDidClose = s.didOpen, s.didChange, s.didClose
	h.TextDocumentDidSave = func(*glsp.Context, *protocol.DidSaveTextDocumentParams) error { return nil }
	h.WorkspaceDidChangeWatchedFiles = s.didChangeOnDisk
	h.TextDocumentCompletion, h.TextDocumentHover = s.complete, s.hover
	h.TextDocumentDefinition, h.TextDocumentReferences = s.definition, s.usages
	h.TextDocumentPrepareRename, h.TextDocumentRename = s.prepareRename, s.rename
	h.TextDocumentFormatting, h.TextDocumentCodeAction, h.TextDocumentCodeLens = s.format, s.codeActions, s.codeLenses
}

func (s *server) handle(_ context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	const serverNotInitialized = -32002
	call := &glsp.Context{Method: request.Method, Params: json.RawMessage("{}")}
	if request.Params != nil {
		call.Params = *request.Params
	}
	switch {
	case request.Method == "exit":
		return nil, conn.Close()
	case request.Method == "initialize" && s.conn == nil:
		s.conn = conn
	case !s.handler.IsInitialized():
		return nil, &jsonrpc2.Error{Code: serverNotInitialized, Message: "the server is not running"}
	case request.Method == "textDocument/inlayHint":
		return s.inlayHints(call.Params)
	}
	result, known, wellFormed, err := s.handler.Handle(call)
	switch {
	case !known && request.Notif:
		return nil, nil
	case !known:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: request.Method + " is not supported"}
	case !wellFormed:
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: fmt.Sprint(err)}
	case err != nil:
		const requestFailed = -32803
		return nil, &jsonrpc2.Error{Code: requestFailed, Message: err.Error()}
	}
	return result, nil
}

type object = map[string]any

func (s *server) initialize(call *glsp.Context, params *protocol.InitializeParams) (any, error) {
	var asked struct{ Capabilities clientAbilities }
	if err := json.Unmarshal(call.Params, &asked); err != nil {
		return nil, err
	}
	s.client = asked.Capabilities
	for _, folder := range params.WorkspaceFolders {
		s.folders = append(s.folders, pathOf(folder.URI))
	}
	if params.RootURI != nil {
		s.folders = append(s.folders, pathOf(*params.RootURI))
	}
	abilities := object{
		"textDocumentSync":           object{"openClose": true, "change": protocol.TextDocumentSyncKindFull},
		"completionProvider":         object{"triggerCharacters": []string{`"`}},
		"hoverProvider":              true,
		"definitionProvider":         true,
		"referencesProvider":         true,
		"renameProvider":             object{"prepareProvider": true},
		"documentFormattingProvider": true,
		"codeActionProvider":         object{"codeActionKinds": []string{protocol.CodeActionKindQuickFix, kindFixAll}},
	}
	// An editor that has both would show a level's minimum twice.
	if s.client.TextDocument.InlayHint != nil {
		abilities["inlayHintProvider"] = true
	} else {
		abilities["codeLensProvider"] = object{}
	}
	return object{"capabilities": abilities, "serverInfo": object{"name": "gridwright", "version": s.version}}, nil
}

// initialized asks to hear of files that change on disk, since an open file may extend one.
func (s *server) initialized(*glsp.Context, *protocol.InitializedParams) error {
	if s.client.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		s.ask("client/registerCapability", object{"registrations": []object{{
			"id": "files", "method": protocol.MethodWorkspaceDidChangeWatchedFiles,
			"registerOptions": object{"watchers": []object{{"globPattern": "**/*.{json,jsonc}"}}},
		}}})
	}
	return nil
}

// ask sends a request whose answer does not matter.
func (s *server) ask(method string, params any) {
	_, _ = s.conn.DispatchCall(s.ctx, method, params) // a broken connection ends Serve
}

func (s *server) didOpen(_ *glsp.Context, params *protocol.DidOpenTextDocumentParams) error {
	doc := params.TextDocument
	path := pathOf(doc.URI)
	s.store(path, &buffer{newSource(path, doc.Text), doc.URI, doc.Version})
	s.changed(path)
	return nil
}

func (s *server) didChange(_ *glsp.Context, params *protocol.DidChangeTextDocumentParams) error {
	path := pathOf(params.TextDocument.URI)
	old := s.buffer(path)
	if old == nil {
		return nil
	}
	now := old.source
	for _, change := range params.ContentChanges {
		switch change := change.(type) {
		case protocol.TextDocumentContentChangeEventWhole:
			now = newSource(path, change.Text)
		case protocol.TextDocumentContentChangeEvent:
			start, end := now.offset(change.Range.Start), now.offset(change.Range.End)
			now = newSource(path, now.text[:start]+change.Text+now.text[max(start, end):])
		}
	}
	s.store(path, &buffer{now, old.uri, params.TextDocument.Version})
	s.changed(path)
	return nil
}

func (s *server) didClose(_ *glsp.Context, params *protocol.DidCloseTextDocumentParams) error {
	path := pathOf(params.TextDocument.URI)
	s.store(path, nil)
	s.changed(path)
	s.publish(s.ctx, protocol.PublishDiagnosticsParams{URI: params.TextDocument.URI, Diagnostics: []protocol.Diagnostic{}})
	return nil
}

func (s *server) didChangeOnDisk(_ *glsp.Context, params *protocol.DidChangeWatchedFilesParams) error {
	for _, change := range params.Changes {
		path := pathOf(change.URI)
		if s.buffer(path) == nil {
			s.changed(path)
		}
	}
	return nil
}
