package levelfiles

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/files/atomicfile"
	"github.com/gridwright/gridwright/internal/level/generate"
	"github.com/gridwright/gridwright/schema"
)

// Path returns the file in dir that [Save] gives an id.
func Path(dir, id string) string { return filepath.Join(dir, id+".json") }

// Save writes each document to a file named for its id. Unless force is set, it
// writes nothing if a file of such a name holds anything but that very document.
func Save(ctx context.Context, dir string, made []generate.File, force bool) error {
	var due []generate.File
	var clashes []string
	for _, l := range made {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if isSaved(dir, l) {
			continue
		}
		due = append(due, l)
		if _, err := os.Lstat(Path(dir, l.ID)); err == nil && !force {
			clashes = append(clashes, Path(dir, l.ID))
		}
	}
	if len(clashes) > 0 {
		return fmt.Errorf("nothing was written, because it would replace %s, starting with %s; use another --seed, --prefix or folder, or --force",
			english.Count(len(clashes), "file"), clashes[0])
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		return fmt.Errorf("cannot make the folder %s: %w", dir, err)
	}
	// Each write waits for the disk, so several at once are quicker even on one core.
	const writers = 16
	group, writing := errgroup.WithContext(ctx)
	group.SetLimit(writers)
	for _, l := range due {
		group.Go(func() error {
			if writing.Err() != nil {
				return writing.Err()
			}
			data, err := l.Marshal()
			if err != nil {
				return err
			}
			if force {
				return atomicfile.Write(Path(dir, l.ID), data)
			}
			return atomicfile.Swap(Path(dir, l.ID), nil, data)
		})
	}
	return group.Wait()
}

// isSaved reports whether a document's file already holds that very document.
func isSaved(dir string, l generate.File) bool {
	old, err := schema.ReadFile(Path(dir, l.ID))
	if err != nil {
		return false
	}
	data, err := l.Marshal()
	return err == nil && bytes.Equal(old, data)
}
