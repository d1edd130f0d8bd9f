// Package foreign reads other programs' files, from disk or standard input, for the packages under formats.
package foreign

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/internal/formats/importer"
	"github.com/gridwright/gridwright/internal/formats/steinerfile"
	"github.com/gridwright/gridwright/schema"
)

// ReadFiles reads the files at some paths, of which one may be "-" for stdin.
func ReadFiles(paths []string, stdin io.Reader) ([]importer.File, error) {
	files := make([]importer.File, len(paths))
	for i, path := range paths {
		var err error
		files[i].Name = path
		switch {
		case path != "-":
			files[i].Data, err = schema.ReadFile(path)
		case slices.Contains(paths[:i], path):
			return nil, errors.New(`standard input, "-", can be read only once`)
		default:
			files[i].Name = "stdin"
			files[i].Data, err = io.ReadAll(io.LimitReader(stdin, schema.MaxFileSize+1))
		}
		if err != nil {
			return nil, content.ReadError(path, err)
		}
	}
	return files, nil
}

// Steiner reads the problem at path, or on stdin if path is "-".
func Steiner(ctx context.Context, path string, stdin io.Reader) (*steinerfile.Problem, error) {
	source := stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, content.ReadError(path, err)
		}
		defer file.Close()
		source = file
	}
	problem, err := steinerfile.Read(ctx, path, source)
	if unread, ok := errors.AsType[steinerfile.ReadError](err); ok {
		return nil, content.ReadError(path, unread.Err)
	}
	return problem, err
}
