// Package atomicfile replaces a file's contents all at once or not at all.
package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write stores data at path. See [WriteFunc].
func Write(path string, data []byte) error { return WriteFunc(path, bytesOf(data)) }

// WriteFunc stores what fill writes at path. If fill fails, the disk is full or
// the process dies, an existing file stays whole. The file keeps its permissions,
// a symbolic link stays a link, and a read-only file is refused.
func WriteFunc(path string, fill func(io.Writer) error) error {
	return explain(path, write(path, fill, anywhere{}))
}

func explain(path string, err error) error {
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cause(err))
	}
	return nil
}

// WriteIn is [Write] for a file under root, which it never leaves. It makes the
// folders that are missing. It replaces a symbolic link: resolve name first to keep one.
// The error is the bare cause, for the caller knows what its user calls the file.
func WriteIn(root *os.Root, name string, data []byte) error {
	err := root.MkdirAll(filepath.Dir(name), 0o777)
	if err == nil {
		err = replace(root, name, bytesOf(data))
	}
	return cause(err)
}

func bytesOf(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// cause strips the paths from a system error, since they would be the temporary file's.
func cause(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err
	}
	if failed, ok := errors.AsType[*os.LinkError](err); ok {
		return failed.Err
	}
	return err
}

func write(path string, fill func(io.Writer) error, d disk) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !old.IsDir() && !old.Mode().IsRegular():
		return stream(path, fill)
	}
	target, err := resolve(path)
	if err != nil {
		return err
	}
	return replace(d, target, fill)
}

// resolve follows symbolic links to the file that path stands for. Unlike
// [filepath.EvalSymlinks], it does so even if that file is yet to be made.
func resolve(path string) (string, error) {
	const mostLinks = 255
	for range mostLinks {
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(cmp.Or(dir, "."))
		if err != nil {
			return "", err
		}
		path = filepath.Join(dir, name)
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil // it is no link
		}
		// Join would cancel a ".." in the target against a name that may be a link.
		path = target
		if !filepath.IsAbs(target) {
			path = dir + string(filepath.Separator) + target
		}
	}
	return "", errors.New("it is a loop of symbolic links")
}

// stream writes to a device or pipe such as /dev/stdout, which a rename would destroy.
func stream(path string, fill func(io.Writer) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(f), f.Close())
}

// replace fills a file beside path, so that the rename stays on one file system.
func replace(d disk, path string, fill func(io.Writer) error) (err error) {
	old, err := d.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case old.IsDir():
		return errors.New("it is a folder")
	case old.Mode().Perm()&0o222 == 0:
		return errors.New("the file is read-only")
	}
	temporary := filepath.Join(filepath.Dir(path), ".gridwright-"+rand.Text()[:10]+".tmp")
	f, err := d.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = f.Close()
			_ = d.Remove(temporary)
		}
	}()
	if old != nil {
		if err := f.Chmod(old.Mode().Perm()); err != nil {
			return err
		}
	}
	if err := fill(f); err != nil {
		return err
	}
	if err := errors.Join(f.Sync(), f.Close()); err != nil {
		return err
	}
	return d.Rename(temporary, path)
}

// disk is what [replace] needs of an [os.Root].
type disk interface {
	Stat(name string) (fs.FileInfo, error)
	OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error)
	Rename(from, to string) error
	Remove(name string) error
}

// anywhere is the disk that no root confines.
type anywhere struct{}

func (anywhere) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }
func (anywhere) Rename(from, to string) error          { return os.Rename(from, to) }
func (anywhere) Remove(name string) error              { return os.Remove(name) }

func (anywhere) OpenFile(name string, flag int, perm fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, perm)
}
