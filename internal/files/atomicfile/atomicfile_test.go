package atomicfile

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func oldFile(t *testing.T, mode os.FileMode) string {
	path := filepath.Join(t.TempDir(), "map.json")
	require.NoError(t, os.WriteFile(path, []byte("old"), mode))
	return path
}

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestWriteKeepsPermissionsAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix permissions and links")
	}
	path := oldFile(t, 0o600)
	link := filepath.Join(t.TempDir(), "link.json")
	require.NoError(t, os.Symlink(path, link))
	require.NoError(t, Write(link, []byte("new")))
	assert.Equal(t, "new", read(t, path))
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
}

func TestWriteFollowsLinksToAFileYetToBeMade(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix links")
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.MkdirAll("site/maps", 0o755))
	require.NoError(t, os.Symlink("site/maps", "maps"))
	require.NoError(t, os.Symlink("maps/../latest.svg", "board.svg"))
	require.NoError(t, os.Symlink("v2.svg", "site/latest.svg"))
	require.NoError(t, Write("board.svg", []byte("new")))
	assert.Equal(t, "new", read(t, "site/v2.svg"))
	assert.Equal(t, "new", read(t, "board.svg"))
}

func TestFullDiskLeavesTheOldFileAlone(t *testing.T) {
	path := oldFile(t, 0o644)
	err := WriteFunc(path, func(w io.Writer) error {
		fmt.Fprint(w, "half")
		return syscall.ENOSPC
	})
	require.ErrorIs(t, err, syscall.ENOSPC)
	assert.Equal(t, "old", read(t, path))
	entries, _ := os.ReadDir(filepath.Dir(path))
	assert.Len(t, entries, 1)
}

func TestKilledWriteLeavesTheOldFileWhole(t *testing.T) {
	if path := os.Getenv("HANG_WHILE_WRITING"); path != "" {
		require.NoError(t, WriteFunc(path, func(w io.Writer) error {
			fmt.Fprint(w, "half")
			fmt.Println("writing")
			_, err := io.ReadAll(os.Stdin)
			return err
		}))
		return
	}
	path := oldFile(t, 0o644)
	child := exec.Command(os.Args[0], "-test.run="+t.Name())
	child.Env = append(os.Environ(), "HANG_WHILE_WRITING="+path)
	_, _ = child.StdinPipe() // held open, so that the child waits
	output, _ := child.StdoutPipe()
	require.NoError(t, child.Start())
	line, _ := bufio.NewReader(output).ReadString('\n')
	require.Equal(t, "writing\n", line)
	require.NoError(t, child.Process.Kill())
	require.Error(t, child.Wait())
	assert.Equal(t, "old", read(t, path))
}

func TestRefusals(t *testing.T) {
	path := oldFile(t, 0o444)
	require.ErrorContains(t, Write(path, nil), "read-only")
	assert.Equal(t, "old", read(t, path))
	require.ErrorContains(t, Write(t.TempDir(), nil), "folder")

	err := Write(filepath.Join(t.TempDir(), "none", "a.json"), nil)
	require.ErrorIs(t, err, os.ErrNotExist)
	assert.NotContains(t, err.Error(), ".tmp")
}

func TestReadOnlyFolderLeavesTheOldFileWhole(t *testing.T) {
	path := oldFile(t, 0o644)
	dir := filepath.Dir(path)
	require.NoError(t, os.Chmod(dir, 0o555))
	t.Cleanup(func() { _ = os.Chmod(dir, 0o755) })
	if os.WriteFile(filepath.Join(dir, "probe"), nil, 0o644) == nil {
		t.Skip("this user can write to a read-only folder")
	}
	require.ErrorIs(t, Write(path, []byte("new")), os.ErrPermission)
	assert.Equal(t, "old", read(t, path))
}

func TestWriteInStaysUnderItsRoot(t *testing.T) {
	outside := oldFile(t, 0o644)
	dir := filepath.Join(filepath.Dir(outside), "root")
	require.NoError(t, os.Mkdir(dir, 0o755))
	root, err := os.OpenRoot(dir)
	require.NoError(t, err)
	defer func() { assert.NoError(t, root.Close()) }()

	require.NoError(t, WriteIn(root, "new/folder/a.json", []byte("new")))
	assert.Equal(t, "new", read(t, filepath.Join(dir, "new", "folder", "a.json")))
	assert.EqualError(t, WriteIn(root, "new", nil), "it is a folder")
	assert.ErrorContains(t, WriteIn(root, "../map.json", []byte("new")), "escapes")
	assert.Equal(t, "old", read(t, outside))
}

func TestAFailedRenameDoesNotNameTheTemporaryFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "map.json")
	err := WriteFunc(path, func(io.Writer) error { return os.Mkdir(path, 0o755) })
	require.ErrorContains(t, err, "cannot write "+path)
	assert.NotContains(t, err.Error(), ".tmp")
}
