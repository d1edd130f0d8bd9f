package atomicfile

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// ErrChanged is the cause of a [Swap] that another writer has forestalled.
var ErrChanged = errors.New("another program has written it in the meantime, and that version is kept")

// Swap is [Write] for a file that must still hold what its caller read from it. A file that
// is missing counts as empty. Of two swaps from the same contents, only one succeeds.
func Swap(path string, old, data []byte) error {
	return explain(path, write(path, bytesOf(data), unchanged{old: old}))
}

// unchanged is the disk on which a rename replaces only some known contents.
type unchanged struct {
	anywhere
	old []byte
}

func (u unchanged) Rename(from, to string) error {
	release, err := lock(to)
	if err != nil {
		return err
	}
	defer release()
	now, err := head(to, len(u.old)+1)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if !bytes.Equal(now, u.old) {
		return ErrChanged
	}
	return os.Rename(from, to)
}

func head(path string, size int) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, int64(size)))
}

// abandoned is how long a lock may stand before its owner is taken for dead. It is held only to compare and rename.
const abandoned = 10 * time.Second

// lock keeps other swaps away from a file. It is a file of its own, since Windows cannot replace a locked one.
func lock(path string) (release func(), err error) {
	sum := sha256.Sum256([]byte(filepath.Base(path)))
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".gridwright-%x.lock", sum[:5]))
	for start := time.Now(); ; time.Sleep(2 * time.Millisecond) {
		f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			return func() { _ = os.Remove(name) }, f.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return nil, err
		}
		info, err := os.Lstat(name)
		if err != nil || max(time.Since(info.ModTime()), time.Since(start)) < abandoned {
			continue
		}
		if err := os.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
}
