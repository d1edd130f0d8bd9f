// Package gridwright is the front door to Gridwright for Go programs. It does what
// the commands do, each in one call:
//
//   - [LoadMap] and [LoadLevels] read content for the engine, and refuse it if it has errors.
//   - [Validate] finds the mistakes in files.
//   - [Check] validates, proves each level and plays each map. [Watch] does it again on each change.
//   - [Prove] finds the least wire that clears each level, and its budget.
//   - [Simulate] plays games on one map with bots.
//
// A path is a file, a folder or the id of something built in. The zero [Options] is ready to use.
//
// An error of type [Invalid] means that the content is at fault, and holds the
// diagnostics. Any other error is about a file that cannot be found or written, an
// option that makes no sense, or a context that has ended. A result holds all that
// was found, even beside an error.
package gridwright
