package route

import (
	"fmt"
	"strings"

	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Cities finds cities by id or by name, whatever the case and accents.
func Cities(m *maps.Map, words []string) ([]int, error) {
	c := catalog{kind: "city", owner: m.ID}
	for _, city := range m.Cities {
		c.ids, c.names = append(c.ids, city.ID), append(c.names, city.Name)
	}
	return c.findAll(words)
}

// Regions finds regions in the same way.
func Regions(m *maps.Map, words []string) ([]int, error) {
	c := catalog{kind: "region", owner: m.ID}
	for _, region := range m.Regions {
		c.ids, c.names = append(c.ids, region.ID), append(c.names, region.Name)
	}
	return c.findAll(words)
}

type catalog struct {
	kind, owner string
	ids, names  []string
}

func (c catalog) findAll(words []string) ([]int, error) {
	var found []int
	for _, word := range words {
		i, err := c.find(strings.TrimSpace(word))
		if err != nil {
			return nil, err
		}
		found = append(found, i)
	}
	return found, nil
}

// find takes the strictest way of matching that matches anything.
func (c catalog) find(word string) (int, error) {
	folded := schema.Fold(word)
	for _, matches := range []func(id, name string) bool{
		func(id, _ string) bool { return id == word },
		func(_, name string) bool { return word != "" && strings.EqualFold(name, word) },
		func(id, name string) bool {
			return folded != "" && (schema.Fold(id) == folded || schema.Fold(name) == folded)
		},
	} {
		switch ids, last := c.filter(matches); len(ids) {
		case 0:
		case 1:
			return last, nil
		default:
			return 0, fmt.Errorf("%q names more than one %s; use %s", word, c.kind, english.Join(ids, "or"))
		}
	}
	return 0, fmt.Errorf("%s has no %s %q; %s", c.owner, c.kind, word, c.advice(word))
}

func (c catalog) filter(matches func(id, name string) bool) (ids []string, last int) {
	for i, id := range c.ids {
		if matches(id, c.names[i]) {
			ids, last = append(ids, id), i
		}
	}
	return ids, last
}

func (c catalog) advice(word string) string {
	const fewEnoughToList = 8
	folded := schema.Fold(word)
	ids, _ := c.filter(func(id, name string) bool {
		return len(folded) > 2 && strings.Contains(schema.Fold(id)+" "+schema.Fold(name), folded)
	})
	if len(ids) == 0 || len(ids) > fewEnoughToList {
		nearID, _ := schema.Nearest(word, c.ids)
		nearName, named := schema.Nearest(word, c.names)
		ids, _ = c.filter(func(id, name string) bool { return id == nearID || (nearID == "" && named && name == nearName) })
	}
	switch {
	case len(ids) > 0:
		return "did you mean " + english.Join(ids, "or") + "?"
	case len(c.ids) > 0 && len(c.ids) <= fewEnoughToList:
		return "it has " + english.Join(c.ids, "and")
	}
	return `"gridwright show" prints the map with its ids`
}
