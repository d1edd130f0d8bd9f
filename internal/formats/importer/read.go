package importer

import (
	"errors"
	"io"
	"slices"

	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/schema"
)

// ReadFiles reads the files at some paths, of which one may be "-" for stdin.
func ReadFiles(paths []string, stdin io.Reader) ([]File, error) {
	files := make([]File, len(paths))
	for i, path := range paths {
		var err error
		switch files[i].Name = path; {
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
