package schema

import "fmt"

// Rename returns the document with a new key for the member at a JSON Pointer.
// The member keeps its place, its comments and its layout.
func (d *Document) Rename(pointer, key string) (*Document, error) {
	n := d.Root.Find(pointer)
	if n == nil || n.key == nil {
		return nil, fmt.Errorf("there is no key at %s", pointer)
	}
	other := n.parent.Get(key)
	if other != nil && other != n {
		return nil, fmt.Errorf("there is already a key %q", key)
	}
	literal, _ := plainJSON(key) // a string always encodes
	return d.splice(splice{n.key.start, n.key.end, string(literal)})
}
