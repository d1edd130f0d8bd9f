package content

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// referencePointers are the places where a document can name another file, or a list of them.
var referencePointers = []string{"/extends", "/expansions", "/map", "/with", "/backdrop/file", "/$schema"}

// References returns the values with which a document names other files.
func References(doc *schema.Document) (refs []*schema.Node) {
	for _, pointer := range referencePointers {
		n := doc.Root.Find(pointer)
		refs = append(append(refs, n), n.List()...)
	}
	refs = append(refs, listedFiles(doc)...)
	return slices.DeleteFunc(refs, func(n *schema.Node) bool { return !maps.IsPath(n.Str()) })
}

// Depends reports whether target is one of some files, or is named by one of them directly or through
// others. The reference is nil in the first case. It reads only regular files, so it drains no pipe.
func Depends(paths []string, target string) (reference *schema.Node, found bool) {
	wanted, err := os.Stat(target)
	if err != nil || !wanted.Mode().IsRegular() {
		return nil, false
	}
	type file struct {
		path    string
		namedBy *schema.Node
	}
	var queue []file
	for _, path := range paths {
		queue = append(queue, file{path: path})
	}
	seen := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		info, err := os.Stat(f.path)
		if err != nil || !info.Mode().IsRegular() || seen[f.path] {
			continue
		}
		seen[f.path] = true
		if os.SameFile(info, wanted) {
			return f.namedBy, true
		}
		for _, ref := range referencesAt(f.path) {
			path := filepath.FromSlash(ref.Text)
			if !filepath.IsAbs(path) {
				path = filepath.Join(filepath.Dir(f.path), path)
			}
			queue = append(queue, file{path, ref})
		}
	}
	return nil, false
}

func referencesAt(path string) []*schema.Node {
	data, _ := schema.ReadFile(path) // the command itself says what it cannot read
	doc, _ := schema.Parse(path, data)
	if doc == nil {
		return nil
	}
	return References(doc)
}
