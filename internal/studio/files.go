package studio

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"slices"
	"unicode/utf8"

	"github.com/gridwright/gridwright/engine/bots"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/schema"
)

// item is a document in a listing. Its kind is empty if the file is not JSON.
type item struct {
	Path string `json:"path"`
	Kind string `json:"kind"`
	ID   string `json:"id"`
	Name string `json:"name"`
	// Sketch holds what the page needs for a thumbnail.
	Sketch *sketch `json:"sketch,omitempty"`
}

type listing struct {
	Folder   string   `json:"folder"`
	Files    []item   `json:"files"`
	Pictures []string `json:"pictures"`
	Builtins []item   `json:"builtins"`
	Bots     []string `json:"bots"`
	Complete bool     `json:"complete"`
}

func (s *Server) itemOf(doc *schema.Document) item {
	return item{doc.Name, doc.Kind(), doc.ID(), cmp.Or(doc.Root.Get("name").Str(), doc.ID()), sketchOf(doc, s.loader())}
}

func (s *Server) listFiles(w http.ResponseWriter, _ *http.Request) error {
	names, complete := s.folder.names()
	list := listing{Folder: s.folder.path, Files: []item{}, Pictures: []string{}, Bots: bots.Names(), Complete: complete}
	for _, name := range names {
		if pictureType(name) != "" {
			list.Pictures = append(list.Pictures, name)
		} else if found, ok := s.describeFile(name); ok {
			list.Files = append(list.Files, found)
		}
	}
	for _, id := range content.BuiltinIDs() {
		list.Builtins = append(list.Builtins, s.itemOf(content.Builtin(id)))
	}
	return sendJSON(w, list)
}

// describeFile leaves out other programs' JSON, but keeps a broken file, so that it can be mended.
func (s *Server) describeFile(name string) (item, bool) {
	data, err := s.folder.read(name)
	if err != nil || len(data) > schema.MaxFileSize {
		return item{}, false
	}
	doc, _ := schema.Parse(name, data)
	if doc == nil {
		return item{Path: name}, true
	}
	return s.itemOf(doc), slices.Contains(schema.Kinds(), doc.Kind())
}

// versionOf names a file's contents. A time stamp would miss two changes in one tick.
func versionOf(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf(`"%x"`, sum[:12])
}

// getFile sends a picture as it is, and a document as UTF-8.
func (s *Server) getFile(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("path")
	data, err := s.folder.read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return refuse(http.StatusNotFound, "there is no file %s", name)
	}
	if err != nil {
		return err
	}
	version := versionOf(data)
	w.Header().Set("ETag", version)
	if r.Header.Get("If-None-Match") == version {
		w.WriteHeader(http.StatusNotModified)
		return nil
	}
	if mediaType := pictureType(name); mediaType != "" {
		w.Header().Set("Content-Security-Policy", picturePolicy)
		return send(w, mediaType, data)
	}
	// A damaged character could not be saved as it was, so the file stays closed.
	text, diags := schema.DecodeText(name, data)
	if err := schema.Refuse(diags); err != nil {
		return err
	}
	return send(w, "text/plain; charset=utf-8", []byte(text))
}

// putFile replaces the version named by If-Match, or without one creates a file.
// No request can overwrite what its sender has not seen.
func (s *Server) putFile(w http.ResponseWriter, r *http.Request) error {
	name, expected := r.PathValue("path"), r.Header.Get("If-Match")
	data, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	s.folder.saving.Lock()
	defer s.folder.saving.Unlock()
	old, err := s.folder.read(name)
	switch exists := err == nil; {
	case !exists && !errors.Is(err, fs.ErrNotExist):
		return err
	case exists && expected == "":
		return refuse(http.StatusPreconditionFailed, "there is already a file %s", name)
	case expected != "" && (!exists || expected != versionOf(old)):
		return refuse(http.StatusPreconditionFailed, "%s has changed on disk", name)
	}
	if pictureType(name) == "" {
		if data, err = encodeDocument(data, old); err != nil {
			return err
		}
	}
	if err := s.folder.write(name, data); err != nil {
		return err
	}
	w.Header().Set("ETag", versionOf(data))
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// encodeDocument gives a document's new text the encoding of the old file.
func encodeDocument(text, old []byte) ([]byte, error) {
	if !utf8.Valid(text) {
		return nil, refuse(http.StatusBadRequest, "send the document as UTF-8")
	}
	data := schema.EncodeText(string(text), old)
	if len(data) > schema.MaxFileSize {
		return nil, &http.MaxBytesError{Limit: schema.MaxFileSize}
	}
	return data, nil
}
