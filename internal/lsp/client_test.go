package lsp

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gridwright/gridwright/internal/testkit"
	"github.com/gridwright/gridwright/schema"
)

// editor is a client with a folder of its own.
type editor struct {
	testing.TB
	dir       string
	conn      *jsonrpc2.Conn
	texts     map[string]string
	version   int
	published chan *schema.Node
}

func newEditor(tb testing.TB, files map[string]string) *editor {
	e := &editor{TB: tb, dir: filepath.Join(tb.TempDir(), "my mäps"), texts: map[string]string{}}
	e.published = make(chan *schema.Node, 1000)
	tb.Setenv("XDG_CACHE_HOME", tb.TempDir())
	for name, text := range files {
		require.NoError(tb, os.MkdirAll(filepath.Dir(filepath.Join(e.dir, name)), 0o755))
		require.NoError(tb, os.WriteFile(filepath.Join(e.dir, name), []byte(text), 0o644))
	}
	near, far := net.Pipe()
	ended := make(chan error)
	go func() {
		ended <- Serve(context.Background(), far, far, io.Discard, "test")
	}()
	listen := func(_ context.Context, _ *jsonrpc2.Conn, r *jsonrpc2.Request) (any, error) {
		doc, _ := schema.Parse("sent", *r.Params)
		e.published <- doc.Root
		return nil, nil
	}
	stream := jsonrpc2.NewBufferedStream(near, jsonrpc2.VSCodeObjectCodec{})
	e.conn = jsonrpc2.NewConn(context.Background(), stream, jsonrpc2.HandlerWithError(listen))
	e.ask("initialize", object{"rootUri": fileURI(e.dir), "capabilities": object{}})
	tb.Cleanup(func() {
		e.ask("shutdown", nil)
		e.tell("exit", nil)
		assert.NoError(tb, <-ended)
		assert.NoError(tb, e.conn.Close())
	})
	return e
}

func (e *editor) uri(name string) string { return fileURI(filepath.Join(e.dir, name)) }

func (e *editor) tell(method string, params any) {
	require.NoError(e, e.conn.Notify(context.Background(), method, params))
}

func (e *editor) try(method string, params any) (*schema.Node, error) {
	raw := json.RawMessage("null")
	err := e.conn.Call(context.Background(), method, params, &raw)
	return testkit.Parse(e, string(raw)).Root, err
}

func (e *editor) ask(method string, params any) *schema.Node {
	e.Helper()
	result, err := e.try(method, params)
	require.NoError(e, err)
	return result
}

// put opens or changes a buffer. A ‸ in the text marks the cursor, whose place it returns as a request's parameters.
func (e *editor) put(name, marked string) object {
	text := strings.Replace(marked, "‸", "", 1)
	e.version++
	id := object{"uri": e.uri(name), "version": e.version}
	_, open := e.texts[name]
	if open {
		e.tell("textDocument/didChange", object{"textDocument": id, "contentChanges": []object{{"text": text}}})
	} else {
		id["text"] = text
		e.tell("textDocument/didOpen", object{"textDocument": id})
	}
	e.texts[name] = text
	at := newSource(name, text).position(max(strings.Index(marked, "‸"), 0))
	return object{"textDocument": id, "position": at, "range": protocol.Range{Start: at, End: at}}
}

// errors waits until a file's errors are those of some rules, and returns them.
func (e *editor) errors(name string, rules ...string) (found []*schema.Node) {
	e.Helper()
	var codes []string
	for {
		select {
		case sent := <-e.published:
			if sent.Get("uri").Str() != e.uri(name) {
				continue
			}
			found, codes = nil, nil
			for _, d := range sent.Get("diagnostics").List() {
				if d.Get("severity").Text == "1" {
					found, codes = append(found, d), append(codes, d.Get("code").Str())
				}
			}
			if slices.Equal(codes, rules) {
				return found
			}
		case <-time.After(time.Minute):
			e.Fatalf("waited for %v in %s, and last saw %v", rules, name, codes)
		}
	}
}

// edited returns a text after some edits of the protocol, which must be in order.
func edited(tb testing.TB, text string, edits *schema.Node) string {
	var list []protocol.TextEdit
	require.NoError(tb, edits.Decode(&list))
	s := newSource("", text)
	for _, edit := range slices.Backward(list) {
		text = text[:s.offset(edit.Range.Start)] + edit.NewText + text[s.offset(edit.Range.End):]
	}
	return text
}

func covered(tb testing.TB, text string, span *schema.Node) string {
	var r protocol.Range
	require.NoError(tb, span.Decode(&r))
	s := newSource("", text)
	return text[s.offset(r.Start):s.offset(r.End)]
}
