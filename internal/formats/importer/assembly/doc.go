// Package assembly joins the facts of all files into one map, deck or level, and reports the
// faults that show only then. It knows no format and no layout.
package assembly
