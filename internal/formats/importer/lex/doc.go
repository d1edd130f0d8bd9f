// Package lex knows what the words and numbers in other people's files mean: which key holds
// which field, what a heading announces, and when two names are one. It keeps no facts.
package lex
