// Package checkid names every kind of finding, so that a misspelt id does not
// compile. Each id has a page in the table of package validate.
package checkid

// ID is the stable name of a kind of finding; files use it to silence one. It is
// an alias because the public API carries ids as plain strings.
type ID = string
