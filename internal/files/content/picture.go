package content

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// ReadPicture reads a picture that a map names. Its errors do not repeat the path.
func ReadPicture(path string) ([]byte, error) {
	const largest = 64 << 20
	info, err := os.Stat(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, cause.Err
	}
	if err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil, fmt.Errorf("it is not a plain file of at most %d MiB", largest>>20)
	}
	return os.ReadFile(path)
}
