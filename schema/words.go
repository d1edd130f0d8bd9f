package schema

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold reduces a name to its lower-case letters and digits without accents, so
// that "Köln", "koln" and "KOLN " compare equal.
func Fold(name string) string {
	var b strings.Builder
	for _, r := range norm.NFD.String(strings.ToLower(name)) {
		if plain, ok := plainLetters[r]; ok {
			b.WriteString(plain)
		} else if unicode.IsLetter(r) || unicode.IsDigit(r) {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// plainLetters holds the letters that Unicode does not split into a base and an accent.
var plainLetters = map[rune]string{
	'ß': "ss", 'ø': "o", 'ł': "l", 'đ': "d", 'ı': "i", 'æ': "ae", 'œ': "oe",
	'þ': "th", 'ð': "d", 'ħ': "h", 'ŧ': "t", 'ŋ': "n",
}

// Nearest returns the candidate that word is most likely a slip for, and whether
// any is close enough to suggest. Ties go to the earlier candidate.
func Nearest(word string, candidates []string) (string, bool) {
	const longestWord = 64
	typed := []rune(Fold(word))
	if len(typed) == 0 || len(typed) > longestWord {
		return "", false
	}
	// About one slip in three letters still reads as the same word.
	best, bound := -1, min(3, (len(typed)+1)/3)+1
	for i, candidate := range candidates {
		other := []rune(Fold(candidate))
		if max(len(other)-len(typed), len(typed)-len(other)) >= bound {
			continue
		}
		if distance := editDistance(typed, other); distance < bound {
			best, bound = i, distance
		}
	}
	if best < 0 {
		return "", false
	}
	return candidates[best], true
}

// closest is [Nearest] however far off the word is. It prefers the candidate that shares the longest run of letters.
func closest(word string, candidates []string) string {
	const longestWord = 64
	typed := []rune(Fold(word))
	typed = typed[:min(len(typed), longestWord)]
	distance := func(candidate string) int {
		other, shared := Fold(candidate), 0
		for from := range typed {
			for from+shared < len(typed) && strings.Contains(other, string(typed[from:from+shared+1])) {
				shared++
			}
		}
		return editDistance(typed, []rune(other)) - 2*shared
	}
	return slices.MinFunc(candidates, func(a, b string) int { return distance(a) - distance(b) })
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b []rune) int {
	width := len(b) + 1
	rows := make([]int, 3*width)
	older, last, row := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range last {
		last[j] = j
	}
	for i := range a {
		row[0] = i + 1
		for j := range b {
			change := last[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}

// shorten keeps a message readable when the user's text is very long.
func shorten(s string) string {
	const most = 60
	count := 0
	for i := range s {
		count++
		if count > most {
			return s[:i] + "…"
		}
	}
	return s
}

func quote(s string) string { return strconv.Quote(shorten(s)) }

// orList joins words as "a, b or c".
func orList(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}

func quoteAll(words []string) []string {
	quoted := make([]string, len(words))
	for i, w := range words {
		quoted[i] = quote(w)
	}
	return quoted
}
