package studio

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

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
	if errors.Is(err, context.Canceled) {
		return http.StatusServiceUnavailable, failure{Error: "the studio was stopped before the work was done"}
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
		return badInput("the request is not the JSON that "+r.URL.Path+" takes", err)
	}
	return nil
}

// badInput words a fault in a request's JSON. A number in it may be one that the author typed.
func badInput(otherwise string, err error) error {
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok || wrong.Field == "" {
		return refuse(http.StatusBadRequest, "%s", otherwise)
	}
	name := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
	typed, isNumber := strings.CutPrefix(wrong.Value, "number ")
	if isNumber {
		return refuse(http.StatusBadRequest, "%q must be a whole number of a usual size, not %s", name, typed)
	}
	return refuse(http.StatusBadRequest, "%s: %q has the wrong type", otherwise, name)
}
