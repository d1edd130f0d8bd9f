// Package studio serves the web editor for a folder of maps and levels.
//
// The server needs no state but the folder. The page holds the text being
// edited, or a game's moves, and sends it with each request, so that several tabs,
// a reload and a restart of the server all leave unsaved work alone.
package studio

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"mime"
	"net"
	"net/http"
	"path"
	"strconv"
	"time"

	"github.com/gridwright/gridwright/internal/level/webgame"
	"github.com/gridwright/gridwright/schema"
)

//go:embed page/index.html page/icon.svg page/style page/*/*.js
var pageFiles embed.FS

// Server is the studio for one folder.
type Server struct {
	folder     *folder
	handler    http.Handler
	challenges challenges
	sittings   sittings
}

// Open makes the studio for dir. The caller must close it.
func Open(dir string) (*Server, error) {
	f, err := openFolder(dir)
	if err != nil {
		return nil, err
	}
	s := &Server{folder: f}
	mux := http.NewServeMux()
	mux.Handle("GET /", endpoint(servePage))
	mux.Handle("GET /puzzle.js", endpoint(servePuzzle))
	mux.Handle("GET /api/files", endpoint(s.listFiles))
	mux.Handle("GET /api/files/{path...}", endpoint(s.getFile))
	mux.Handle("PUT /api/files/{path...}", endpoint(s.putFile))
	mux.Handle("GET /api/schemas/{kind}", endpoint(getSchema))
	mux.Handle("POST /api/edit", endpoint(s.edit))
	mux.Handle("POST /api/tasks/{name}", endpoint(s.runTask))
	s.handler = guard(mux)
	return s, nil
}

// Close lets go of the folder.
func (s *Server) Close() error { return s.folder.root.Close() }

// ServeHTTP answers a request.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

// Listen opens a port on the loopback address, or a free one if port is 0.
func Listen(port int) (net.Listener, error) {
	return net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
}

// Serve answers requests until ctx ends. It then cancels running tasks, lets a
// save that is under way finish, and returns nil.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	const patience, grace = 10 * time.Second, time.Second
	server := &http.Server{
		Handler:           s,
		ReadHeaderTimeout: patience,
		BaseContext:       func(net.Listener) context.Context { return ctx },
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if err := server.Shutdown(deadline); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	s.folder.saving.Lock()
	defer s.folder.saving.Unlock()
	return server.Close()
}

func servePage(w http.ResponseWriter, r *http.Request) error {
	name := r.URL.Path
	if name == "/" {
		name = "/index.html"
	}
	data, err := fs.ReadFile(pageFiles, "page"+name)
	if err != nil {
		return refuse(http.StatusNotFound, "there is no page %s", name)
	}
	mediaType := mime.TypeByExtension(path.Ext(name))
	if path.Ext(name) == ".js" {
		mediaType = scriptType // some Windows registries say text/plain, which stops modules
	}
	return send(w, mediaType, data)
}

// servePuzzle lends the page the rules of the playable page, so that both play alike.
func servePuzzle(w http.ResponseWriter, _ *http.Request) error {
	return send(w, scriptType, []byte(webgame.PuzzleScript()))
}

func getSchema(w http.ResponseWriter, r *http.Request) error {
	text, ok := schema.JSONSchema(r.PathValue("kind"))
	if !ok {
		return refuse(http.StatusNotFound, "there is no kind %q", r.PathValue("kind"))
	}
	return send(w, jsonType, text)
}
