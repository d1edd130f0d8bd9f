package content

import (
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Source is where files come from. The zero value is the disk.
type Source struct {
	// ReadFile, if set, replaces the disk. There are then no folders.
	ReadFile func(path string) ([]byte, error)
}

// Loader follows one file's references to another in the same source.
func (s Source) Loader() maps.Loader { return maps.Loader{Read: s.ReadFile} }

func (s Source) isDisk() bool { return s.ReadFile == nil }

func (s Source) readFile(path string) ([]byte, error) {
	if s.isDisk() {
		return schema.ReadFile(path)
	}
	return s.ReadFile(path)
}

// Read is [Source.Read] on the disk.
func Read(ref string, kinds ...string) (*schema.Document, []schema.Diagnostic, error) {
	return Source{}.Read(ref, kinds...)
}

// Open is [Source.Open] on the disk.
func Open(ref string, kinds ...string) (*schema.Document, error) { return Source{}.Open(ref, kinds...) }

// Find is [Source.Find] on the disk.
func Find(paths []string) ([]string, error) { return Source{}.Find(paths) }

// Levels is [Source.Levels] on the disk.
func Levels(paths []string) ([]*levels.Level, error) { return Source{}.Levels(paths) }
