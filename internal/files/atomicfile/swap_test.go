package atomicfile

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOnlyOneOfManySwapsSucceeds(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "saga.json")
	var old []byte // the first round makes the file, and the others replace it
	for round := range 3 {
		errs := make([]error, 8)
		var writers sync.WaitGroup
		for i := range errs {
			writers.Go(func() { errs[i] = Swap(path, old, fmt.Append(nil, round, i)) })
		}
		writers.Wait()
		var err error
		old, err = os.ReadFile(path)
		require.NoError(t, err)
		for i, err := range errs {
			if string(old) == fmt.Sprint(round, i) {
				assert.NoError(t, err)
			} else {
				assert.ErrorIs(t, err, ErrChanged)
			}
		}
	}
	left, _ := os.ReadDir(dir)
	assert.Len(t, left, 1, "no lock or temporary file stays")
}

func TestTheLockOfADeadWriterIsTakenOver(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "saga.json")
	_, err := lock(path)
	require.NoError(t, err)
	locks, _ := os.ReadDir(dir)
	long := time.Now().Add(-2 * abandoned)
	require.NoError(t, os.Chtimes(filepath.Join(dir, locks[0].Name()), long, long))
	assert.NoError(t, Swap(path, nil, []byte("new")))
}
