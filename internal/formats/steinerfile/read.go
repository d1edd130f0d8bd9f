package steinerfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"

	"github.com/gridwright/gridwright/schema"
)

// ReadError is the error for a source whose bytes could not be read or unpacked.
type ReadError struct{ Err error }

func (e ReadError) Error() string { return e.Err.Error() }

// Read is [Parse] for a plain or gzipped stream, which messages call path.
func Read(ctx context.Context, path string, source io.Reader) (*Problem, error) {
	data, err := unpack(ctx, source)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, errTooLarge):
		return nil, schema.Invalid{schema.Position{File: path, Line: 1, Column: 1}.
			Errorf(ruleID, "the file holds more than %d MiB", MaxBytes>>20).WithHint("leave out comments and coordinates")}
	case err != nil:
		return nil, ReadError{err}
	}
	return Parse(ctx, path, data)
}

var errTooLarge = errors.New("too large")

// unpack reads plain or gzipped bytes, up to the limit.
func unpack(ctx context.Context, source io.Reader) ([]byte, error) {
	const largestChunk = 1 << 20
	buffered := bufio.NewReader(source)
	source = buffered
	start, _ := buffered.Peek(2)
	if bytes.Equal(start, []byte{0x1f, 0x8b}) { // a failure shows again below
		var err error
		source, err = gzip.NewReader(buffered)
		if err != nil {
			return nil, err
		}
	}
	// Chunks are joined only at the end, so that a refusal costs no more than the limit.
	var chunks [][]byte
	for size, total := 16<<10, 0; ctx.Err() == nil; size = min(4*size, largestChunk) {
		chunk, n := make([]byte, size), 0
		var err error
		for read := 0; n < size && err == nil; n += read {
			read, err = source.Read(chunk[n:])
		}
		chunks, total = append(chunks, chunk[:n]), total+n
		switch {
		case total > MaxBytes:
			return nil, errTooLarge
		case err == io.EOF:
			return bytes.Join(chunks, nil), nil
		case err != nil:
			return nil, err
		}
	}
	return nil, ctx.Err()
}
