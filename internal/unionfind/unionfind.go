// Package unionfind keeps track of which nodes of a graph have been joined.
package unionfind

// Forest is a union-find structure: each entry is its node's parent.
type Forest []int32

// New returns n nodes that stand alone.
func New(n int) Forest {
	f := make(Forest, n)
	for i := range f {
		f[i] = int32(i)
	}
	return f
}

// Find returns the node that stands for v's group.
func (f Forest) Find(v int32) int32 {
	for f[v] != v {
		f[v] = f[f[v]]
		v = f[v]
	}
	return v
}

// Join unites two groups under the lower node, and reports whether they were apart.
func (f Forest) Join(u, v int32) bool {
	u, v = f.Find(u), f.Find(v)
	f[max(u, v)] = min(u, v)
	return u != v
}
