package studio

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gridwright/gridwright/internal/files/atomicfile"
	"github.com/gridwright/gridwright/internal/files/content"
	"github.com/gridwright/gridwright/schema"
)

// folder is the only way to the disk. Everything goes through an [os.Root], which
// refuses a path or a symbolic link that leads outside.
type folder struct {
	root *os.Root
	// path is absolute, with links resolved.
	path string
	// saving makes comparing a file's version and replacing it one step.
	saving sync.Mutex
}

func openFolder(dir string) (*folder, error) {
	resolved, err := filepath.Abs(dir)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		return nil, content.ReadError(dir, err)
	}
	root, err := os.OpenRoot(resolved)
	if err != nil {
		return nil, content.ReadError(dir, err)
	}
	return &folder{root: root, path: resolved}, nil
}

// pictureType returns the media type of a picture's name, or "" for any other name.
func pictureType(name string) string {
	switch ext := strings.ToLower(path.Ext(name)); ext {
	case ".png", ".gif", ".webp", ".avif":
		return "image/" + ext[1:]
	case ".jpg", ".jpeg":
		return "image/jpeg"
	case ".svg":
		return "image/svg+xml"
	}
	return ""
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") || name == "node_modules" }

// inSight refuses names that are none of the studio's business, such as those under .git.
func inSight(name string) error {
	if !fs.ValidPath(name) || strings.ContainsAny(name, "\\\x00") || slices.ContainsFunc(strings.Split(name, "/"), isHidden) {
		return refuse(http.StatusForbidden, "%s is hidden or outside the studio's folder", name)
	}
	return nil
}

// allow is [inSight] for the files that the page may list, open and save.
func allow(name string) error {
	if err := inSight(name); err != nil {
		return err
	}
	if !content.IsDocumentName(name) && pictureType(name) == "" {
		return refuse(http.StatusForbidden, "%s is neither a JSON document nor a picture", name)
	}
	return nil
}

// resolve follows links, so that a save replaces the file and leaves the link.
// The root checks the result again, in case a link changes meanwhile.
func (f *folder) resolve(name string, check func(string) error) (string, error) {
	if err := check(name); err != nil {
		return "", err
	}
	target, err := filepath.EvalSymlinks(filepath.Join(f.path, filepath.FromSlash(name)))
	if err != nil {
		return name, nil //nolint:nilerr // a new file; any other fault shows when it is opened
	}
	target, err = filepath.Rel(f.path, target)
	if target = filepath.ToSlash(target); err != nil || check(target) != nil {
		return "", refuse(http.StatusForbidden, "%s is a link to something that the studio may not open", name)
	}
	return target, nil
}

// read returns a file's bytes. The error is [fs.ErrNotExist] if there is no such file.
func (f *folder) read(name string) ([]byte, error) { return f.readIf(name, allow) }

// follow reads a file that a document refers to, which may have any name. One that is not
// named like a document must prove to be one, or a diagnostic could quote from any file.
func (f *folder) follow(name string) ([]byte, error) {
	if content.IsDocumentName(name) {
		return f.read(name)
	}
	data, err := f.readIf(name, inSight)
	if err != nil {
		return nil, err
	}
	if doc, _ := schema.Parse(name, data); doc == nil || !slices.Contains(schema.Kinds(), doc.Kind()) {
		return nil, refuse(http.StatusForbidden, "%s is not the JSON of a map or an expansion", name)
	}
	return data, nil
}

func (f *folder) readIf(name string, check func(string) error) ([]byte, error) {
	target, err := f.resolve(name, check)
	if err != nil {
		return nil, err
	}
	// Opening a named pipe would block.
	info, err := f.root.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, content.ReadError(name, err)
	case err != nil:
		return nil, refuse(http.StatusForbidden, "%v", content.ReadError(name, err))
	case !info.Mode().IsRegular():
		return nil, refuse(http.StatusForbidden, "%s is not an ordinary file", name)
	case info.Size() > maxRequest:
		return nil, &http.MaxBytesError{Limit: maxRequest}
	}
	file, err := f.root.Open(target)
	if err != nil {
		return nil, content.ReadError(name, err)
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxRequest))
}

// write replaces a file all at once or not at all, and keeps its permissions.
func (f *folder) write(name string, data []byte) error {
	target, err := f.resolve(name, allow)
	if err != nil {
		return err
	}
	if err := atomicfile.WriteIn(f.root, target, data); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, err)
	}
	return nil
}

// names lists documents and pictures, and reports whether it reached the end.
// The limits keep the studio quick when it is started in a home folder.
func (f *folder) names() (names []string, complete bool) {
	const mostVisited, mostListed = 50_000, 2000
	visited := 0
	err := fs.WalkDir(f.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		visited++
		switch {
		case visited > mostVisited || len(names) == mostListed:
			return errors.New("too many files")
		case err != nil || name == ".":
		case entry.IsDir() && isHidden(entry.Name()):
			return fs.SkipDir
		case !entry.IsDir() && allow(name) == nil:
			names = append(names, name)
		}
		return nil
	})
	return names, err == nil
}
