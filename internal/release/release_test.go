package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	packed   = []file{{"gridwright", 0o755, []byte("program")}, {"docs/ci.md", 0o644, []byte("page")}}
	unpacked = []file{{"top/gridwright", 0o755, []byte("program")}, {"top/docs/ci.md", 0o644, []byte("page")}}
)

func TestTarKeepsNamesModesAndBytes(t *testing.T) {
	var b bytes.Buffer
	require.NoError(t, packTar(&b, "top", packed))
	plain, err := gzip.NewReader(&b)
	require.NoError(t, err)
	archive := tar.NewReader(plain)
	for _, want := range unpacked {
		header, err := archive.Next()
		require.NoError(t, err)
		data, err := io.ReadAll(archive)
		require.NoError(t, err)
		assert.Equal(t, want, file{header.Name, header.FileInfo().Mode(), data})
	}
	_, err = archive.Next()
	assert.ErrorIs(t, err, io.EOF)
}

func TestZipKeepsNamesModesAndBytes(t *testing.T) {
	var b bytes.Buffer
	require.NoError(t, packZip(&b, "top", packed))
	archive, err := zip.NewReader(bytes.NewReader(b.Bytes()), int64(b.Len()))
	require.NoError(t, err)
	var got []file
	for _, entry := range archive.File {
		data, err := fs.ReadFile(archive, entry.Name)
		require.NoError(t, err)
		got = append(got, file{entry.Name, entry.Mode(), data})
	}
	assert.Equal(t, unpacked, got)
}

func TestLicencesIn(t *testing.T) {
	files, err := licencesIn(fstest.MapFS{
		"LICENSE.txt": {Data: []byte("terms")}, "NOTICE": {Data: []byte("credit")}, "license.go": {}, "README.md": {},
	}, "example.org/lib")
	require.NoError(t, err)
	assert.Equal(t, []file{
		{"licences/example.org/lib/LICENSE.txt", 0o644, []byte("terms")}, {"licences/example.org/lib/NOTICE", 0o644, []byte("credit")},
	}, files)
	_, err = licencesIn(fstest.MapFS{"README.md": {}}, "example.org/lib")
	assert.EqualError(t, err, "example.org/lib has no licence file")
}

func TestBadFlagsAreRefusedBeforeBuilding(t *testing.T) {
	require.ErrorContains(t, release("release/1.0", []string{"linux/amd64"}, t.TempDir()), `the version "release/1.0"`)
	require.ErrorContains(t, release("v1.0.0", []string{"linux"}, t.TempDir()), `the target "linux"`)
}
