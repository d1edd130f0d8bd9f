package check

import (
	"context"
	"crypto/sha256"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Memory keeps the outcome for each file from one run to the next. The runs must
// have the same options. The zero value is ready to use.
type Memory struct {
	mu sync.Mutex
	// Each run moves what it uses from older to files, so that the rest is let go.
	files, older map[string]remembered
	watch        func(folder string)
	// followed has the stamp of each file that others have referred to in this run, by its path.
	followed sync.Map
}

type remembered struct {
	sum  [sha256.Size]byte
	file File
}

func (m *Memory) begin(watch func(folder string)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.files) >= len(m.older) {
		m.older = m.files
	}
	m.files, m.watch = map[string]remembered{}, watch
	m.followed.Clear()
}

// Read reads a file that another refers to, and has it watched from now on.
func (m *Memory) Read(path string) ([]byte, error) {
	m.watch(filepath.Dir(path))
	m.followed.LoadOrStore(filepath.Clean(path), stampOf(path))
	return maps.ReadReferenced(path)
}

func (m *Memory) hasFollowed(path string) bool {
	_, followed := m.followed.Load(filepath.Clean(path))
	return followed
}

// followedChanged reports whether a file that was referred to is no longer as it was read.
func (m *Memory) followedChanged() bool {
	for path, was := range m.followed.Range {
		if !was.(stamp).equal(stampOf(path.(string))) {
			return true
		}
	}
	return false
}

// refersToFile reports whether a document can change without being touched.
func refersToFile(doc *schema.Document) bool {
	isPath := func(n *schema.Node) bool { return maps.IsPath(n.Str()) }
	return doc.Kind() == "pack" || slices.ContainsFunc(doc.Root.Entries(), func(m schema.Member) bool {
		return slices.Contains(referenceKeys, m.Key.Text) && (isPath(m.Value) || slices.ContainsFunc(m.Value.List(), isPath))
	})
}

var referenceKeys = []string{"extends", "expansions", "map", "with"}

// recall returns the last outcome for an unchanged document, or else checks it.
func (m *Memory) recall(ctx context.Context, doc *schema.Document, check func() File) File {
	if m == nil || refersToFile(doc) {
		return check()
	}
	sum := sha256.Sum256([]byte(doc.Text()))
	m.mu.Lock()
	known, ok := m.older[doc.Name]
	m.mu.Unlock()
	if !ok || known.sum != sum {
		known = remembered{sum, check()}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if ctx.Err() == nil {
		m.files[doc.Name] = known
	}
	return known.file
}
