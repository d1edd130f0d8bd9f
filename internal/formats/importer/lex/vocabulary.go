package lex

import (
	"cmp"
	"slices"

	"strings"
)

// Vocabulary knows what each column or key holds, and remembers those that it was asked about.
type Vocabulary struct {
	// chosen maps a field to the key that the user says holds it.
	chosen map[string]string
	roles  map[string]Ranked
	slots  map[string]Slot
}

// NewVocabulary returns one in which some fields have chosen keys.
func NewVocabulary(chosen map[string]string) Vocabulary {
	return Vocabulary{chosen: chosen, roles: map[string]Ranked{}, slots: map[string]Slot{}}
}

// Role returns what a column or key holds on a board.
func (v *Vocabulary) Role(key string) Ranked {
	found, known := v.roles[key]
	if !known {
		found = v.override(key, lookUp(key, boardWords()))
		v.roles[key] = found
	}
	return found
}

// PlantRole returns what a column or key holds in a deck.
func (v *Vocabulary) PlantRole(key string) Ranked {
	found, known := v.roles["\n"+key]
	if !known {
		found = v.override(key, cmp.Or(lookUp(key, plantWords()), byKeyword(key)))
		v.roles["\n"+key] = found
	}
	return found
}

// HasSeen reports whether it was asked about a key, in any letter case.
func (v *Vocabulary) HasSeen(name string) bool {
	for key := range v.roles {
		if strings.EqualFold(strings.TrimPrefix(key, "\n"), name) {
			return true
		}
	}
	return false
}

// byKeyword knows a plant's field by one word of a longer key, such as "output_cities".
func byKeyword(key string) Ranked {
	const unsure = 1000
	for _, word := range Words(key) {
		switch {
		case OneOf(word, "output powered powerable supplied"):
			return Ranked{RoleOutput, unsure}
		case OneOf(word, "input consumed consumption required needed"):
			return Ranked{RoleInput, unsure}
		}
	}
	return Ranked{}
}

// override applies --field, which both gives a role to one key and takes it from all others.
func (v *Vocabulary) override(key string, guess Ranked) Ranked {
	if len(v.chosen) == 0 {
		return guess
	}
	for _, field := range FieldNames() {
		if name, given := v.chosen[field]; given && strings.EqualFold(name, key) {
			return Ranked{Role: Role(field)}
		}
	}
	if _, given := v.chosen[string(guess.Role)]; given && key != string(guess.Role) {
		return Ranked{}
	}
	return guess
}

// Slot is what a key holds of one of several neighbours: roleTo, roleName if it only
// says "city 2", roleCost, or nothing. The number is empty if the key has none.
type Slot struct {
	Role   Role
	Number string
	// Rank is how sure the word for a cost is.
	Rank int
}

// SlotOf returns what a key holds of one of several neighbours.
func (v *Vocabulary) SlotOf(key string) Slot {
	s, known := v.slots[key]
	if known {
		return s
	}
	parts := Words(key)
	i := slices.IndexFunc(parts, HasDigit)
	if i >= 0 {
		s.Number = parts[i]
		parts = slices.Delete(parts, i, i+1)
	}
	rest := strings.Join(parts, " ")
	found := v.Role(rest).Role
	switch {
	case found == RoleCost, len(parts) == 2 &&
		slices.ContainsFunc(parts, func(word string) bool { return OneOf(word, "cost price") }) &&
		slices.ContainsFunc(parts, func(word string) bool { return v.Role(word).Role == RoleTo }):
		s.Role, s.Rank = RoleCost, max(1, v.Role(rest).Rank)
	case found == RoleTo && rest != "end", OneOf(rest, "connection link nachbar voisin"), rest == "n" && s.Number != "":
		s.Role = RoleTo
	case found == RoleName && s.Number != "":
		s.Role = RoleName
	}
	v.slots[key] = s
	return s
}
