package rulesheet

import (
	"reflect"

	"github.com/gridwright/gridwright/maps"
)

// entry is a rule that has a line of its own, under the key of that line.
type entry struct {
	key  string
	rule any
}

// entriesOf lists the rules that can hold conditions, filters or actions, apart from the cards.
func entriesOf(r *maps.Rules) []entry {
	list := []entry{
		{"/zone/without", r.Zone.Without}, {"/zone/ignores", r.Zone.Ignores},
		{"/building/first", r.Building.First}, {"/building/further", r.Building.Further},
	}
	for _, rule := range r.PlantRules {
		list = append(list, entry{"/plantRules/" + rule.ID, rule})
	}
	for _, rule := range r.Prices {
		list = append(list, entry{"/prices/" + rule.ID, rule})
	}
	for _, rule := range r.Modifiers {
		list = append(list, entry{"/modifiers/" + rule.ID, rule})
	}
	for _, rule := range r.Triggers {
		list = append(list, entry{"/triggers/" + rule.ID, rule})
	}
	for _, rule := range r.Choices {
		list = append(list, entry{"/choices/" + rule.ID, rule})
	}
	for _, rule := range r.StackCards {
		list = append(list, entry{"/stackCards/" + rule.ID, rule})
	}
	return list
}

// withCards adds to the entries what each card says, under the key of the card.
func withCards(r *maps.Rules) []entry {
	list := entriesOf(r)
	for _, c := range r.Cards {
		key := "/cards/" + c.ID
		list = append(list, entry{key, c.Reveal}, entry{key, c.Until})
		for _, e := range entriesOf(c.Rules) {
			if c.Overlay.Find(e.key) != nil {
				list = append(list, entry{key, e.rule})
			}
		}
	}
	return list
}

// walk visits every part of a rule, such as a *maps.Condition, and goes into it unless visit returns false.
// It goes by the types, so that a new place for a filter in the language needs no change here.
func walk(rule any, visit func(part any) bool) { walkValue(reflect.ValueOf(rule), visit) }

func walkValue(v reflect.Value, visit func(part any) bool) {
	switch v.Kind() {
	case reflect.Pointer:
		walkValue(v.Elem(), visit)
	case reflect.Slice:
		for i := range v.Len() {
			walkValue(v.Index(i), visit)
		}
	case reflect.Struct:
		ofRules := v.Type().PkgPath() == reflect.TypeFor[maps.Rules]().PkgPath()
		if !ofRules || v.CanAddr() && !visit(v.Addr().Interface()) {
			return
		}
		for i := range v.NumField() {
			if v.Type().Field(i).IsExported() {
				walkValue(v.Field(i), visit)
			}
		}
	default:
	}
}
