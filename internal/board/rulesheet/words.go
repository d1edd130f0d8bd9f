package rulesheet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
)

func and(words []string) string { return english.Join(words, "and") }
func or(words []string) string  { return english.Join(words, "or") }

func plural(noun string) string {
	if noun == "city" {
		return "cities"
	}
	return noun + "s"
}

// count writes a number with a noun whose last word takes the plural.
func count(n int, noun string) string {
	if n == maps.All {
		return "all " + plural(noun)
	}
	return english.Count(n, noun, plural(noun))
}

func mapped[T any](list []T, word func(T) string) []string {
	words := make([]string, len(list))
	for i, item := range list {
		words[i] = word(item)
	}
	return words
}

func figures(numbers []int) []string { return mapped(numbers, strconv.Itoa) }

// ranges writes ascending numbers as "2–4, 6".
func ranges(numbers []int) string {
	var parts []string
	for from, to := 0, 0; from < len(numbers); from = to + 1 {
		for to = from; to+1 < len(numbers) && numbers[to+1] == numbers[to]+1; {
			to++
		}
		if part := strconv.Itoa(numbers[from]); to > from {
			parts = append(parts, part+"–"+strconv.Itoa(numbers[to]))
		} else {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, ", ")
}

// lowerFirst makes a sentence fit to follow other words.
func lowerFirst(s string) string {
	r, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(unicode.ToLower(r)) + s[size:]
}

func article(phrase string) string {
	if phrase != "" && strings.ContainsRune("aeio", rune(phrase[0])) {
		return "an " + phrase
	}
	return "a " + phrase
}

func ordinal(n int) string {
	words := []string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh"}
	if n >= 1 && n <= len(words) {
		return words[n-1]
	}
	return "number " + strconv.Itoa(n)
}

// phrase joins the parts that are not empty with spaces.
func phrase(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(s string) bool { return s == "" }), " ")
}

func choose(first bool, a, b string) string {
	if first {
		return a
	}
	return b
}

// when returns s if a condition holds, and otherwise nothing.
func when(holds bool, s string) string { return choose(holds, s, "") }

func stepNames(steps []int) string {
	return choose(len(steps) == 1, "Step ", "Steps ") + and(figures(steps))
}

// perStep words something for each Step, counted from 0, and names the Steps
// only if the words differ. A Step with no words is left out.
func perStep(word func(step int) string) string { return inSteps([]int{1, 2, 3}, word) }

// inSteps is [perStep] for some of the Steps.
func inSteps(possible []int, word func(step int) string) string {
	var clauses []string
	steps := map[string][]int{}
	for _, step := range possible {
		if clause := word(step - 1); clause != "" {
			if steps[clause] == nil {
				clauses = append(clauses, clause)
			}
			steps[clause] = append(steps[clause], step)
		}
	}
	return strings.Join(mapped(clauses, func(clause string) string {
		if len(steps[clause]) == len(possible) {
			return clause
		}
		return fmt.Sprintf("in %s, %s", stepNames(steps[clause]), clause)
	}), "; ")
}

func phaseName(phase string) string {
	switch phase {
	case "order":
		return "the player order phase"
	case "build":
		return "the building phase"
	case "sell":
		return "the selling phase"
	case "bureaucracy":
		return "Bureaucracy"
	}
	return "the " + phase + " phase"
}
