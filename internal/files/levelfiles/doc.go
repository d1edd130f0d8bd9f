// Package levelfiles works on levels as files: it saves generated ones, and
// proves many at once and writes their budgets.
package levelfiles
