package lex

import (
	"cmp"
	"slices"

	"github.com/gridwright/gridwright/internal/formats/importer/syntax"
)

// Overlap reports whether two columns share a name, as the two ends of connections do.
func Overlap(a, b []*syntax.Value) bool {
	return Distinct(slices.Concat(a, b)) < Distinct(a)+Distinct(b)
}

// Distinct counts the different texts among some values.
func Distinct(values []*syntax.Value) int {
	seen := map[string]bool{}
	for _, v := range values {
		seen[Identity(v.Str())] = true
	}
	return len(seen)
}

// Share returns the part of some values that pass a test, from 0 to 1.
func Share[T any](values []T, test func(T) bool) float64 {
	passed := 0
	for _, v := range values {
		if test(v) {
			passed++
		}
	}
	return float64(passed) / float64(cmp.Or(len(values), 1))
}
