// Package layouts recognises how a file holds its data, and records that as facts.
//
// A file is taken apart in stages: as a whole, as a tree or sections of lines, as tables, and as blocks
// of rows. Each piece is offered to all layouts of its stage, which all.go lists. If two fit, and the
// table does not say that one gives way to the other, the user is asked.
package layouts
