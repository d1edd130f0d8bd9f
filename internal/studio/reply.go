package studio

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/gridwright/gridwright/schema"
)

const (
	jsonType   = "application/json"
	scriptType = "text/javascript; charset=utf-8"
)

// refusal is an error that knows its HTTP status.
type refusal struct {
	status  int
	message string
}

func (r *refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

// failure is an error as the page receives it.
type failure struct {
	Error       string              `json:"error"`
	Diagnostics []schema.Diagnostic `json:"diagnostics,omitempty"`
}

func describe(err error) (status int, body failure) {
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge, failure{Error: fmt.Sprintf("the studio takes at most %d MiB at once", large.Limit>>20)}
	}
	if r, ok := errors.AsType[*refusal](err); ok {
		return r.status, failure{Error: r.message}
	}
	invalid, _ := errors.AsType[schema.Invalid](err)
	return http.StatusUnprocessableEntity, failure{err.Error(), invalid}
}

// endpoint is a handler whose error becomes the reply.
type endpoint func(http.ResponseWriter, *http.Request) error

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := e(w, r); err != nil {
		status, body := describe(err)
		w.Header().Set("Content-Type", jsonType)
		w.WriteHeader(status)
		_ = json.NewEncoder(w).Encode(body) // it fails only if the page has gone
	}
}

func send(w http.ResponseWriter, mediaType string, data []byte) error {
	w.Header().Set("Content-Type", mediaType)
	_, _ = w.Write(data) // it fails only if the page has gone
	return nil
}

func sendJSON(w http.ResponseWriter, v any) error {
	data, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return send(w, jsonType, data)
}

// receive decodes a request's JSON body.
func receive(r *http.Request, v any) error {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(body, v); err != nil {
		return refuse(http.StatusBadRequest, "the request is not the JSON that %s takes: %v", r.URL.Path, err)
	}
	return nil
}
