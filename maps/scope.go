package maps

import (
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/internal/setting"
	"github.com/gridwright/gridwright/schema"
)

// scope is what a condition, an amount or an action has at hand at the place where it stands.
type scope struct {
	has setting.Subjects
	// owned is the plant or the connection that came to hand last, which is the one that "owner" asks about.
	owned setting.Subjects
	// quantified is set within somePlayer and everyPlayer.
	quantified bool
}

func scopeOf(event string) scope {
	i := setting.Find(setting.Events, event)
	if i != None {
		return scope{}.with(setting.Events[i].With)
	}
	return scope{}
}

// with returns the scope once some more subjects have come to hand.
func (in scope) with(more setting.Subjects) scope {
	if more.Has(setting.APlayer) && in.has.Has(setting.APlayer) {
		more |= setting.AnOther
	}
	if more.Has(setting.ARegion) {
		in.has &^= setting.ACity
	}
	owned := more & (setting.APlant | setting.AConnection)
	if owned != 0 {
		in.owned = owned
	}
	in.has |= more
	return in
}

// require refuses a word that asks about something which is not at hand.
func (d *reader) require(at *schema.Node, word string, in scope, subject setting.Subjects) {
	if in.has.Has(subject) {
		return
	}
	d.report(at.Errorf(checkid.OutOfContext, "%q asks about a %s, and there is none at this moment", word, subject.Noun()).
		WithHint("%s", waysTo(subject)))
}

// waysTo says how a subject comes to hand.
func waysTo(subject setting.Subjects) string {
	switch subject {
	case setting.APlayer:
		return `wrap it in "somePlayer" or "everyPlayer", or go through "players" with "forEach" or "over"`
	case setting.AnOther:
		return `"other" is the player who was at hand before "forEach", "over", "who" or a "target" brought in another`
	}
	var events []string
	for _, e := range setting.Events {
		if e.With.Has(subject) {
			events = append(events, `"`+e.Name+`"`)
		}
	}
	hint := "use the event " + english.Join(events, "or")
	if subject == setting.AValue {
		return hint + `, or a modifier`
	}
	return hint + `, or go through ` + strings.Replace(`"`+subject.Noun()+`s"`, "citys", "cities", 1) + ` with "forEach" or "over"`
}

// Words for players that are more than their spelling in a file.
const (
	// WhoPlantOwner and WhoConnectionOwner are what "owner" means where it stands.
	WhoPlantOwner      = "plantOwner"
	WhoConnectionOwner = "connectionOwner"
)

// who reads a word for one or more players, and returns the scope in which they are the player at hand.
func (d *reader) who(n *schema.Node, in scope) (string, scope) {
	word := n.Str()
	switch {
	case word == "" || word == "nobody":
		return word, in
	case word == "player":
		d.require(n, word, in, setting.APlayer)
		return word, in
	case slices.Contains([]string{"rivals", "next", "previous"}, word):
		d.require(n, word, in, setting.APlayer)
	case word == "other":
		d.require(n, word, in, setting.AnOther)
	case word == "owner":
		word = d.owner(n, in)
	}
	return word, in.with(setting.APlayer)
}

func (d *reader) owner(at *schema.Node, in scope) string {
	if in.owned == setting.APlant {
		return WhoPlantOwner
	}
	d.require(at, "owner", in, setting.AConnection)
	return WhoConnectionOwner
}

// refuseKeys reports those of some keys that an object has, though they mean nothing beside its other keys.
func (d *reader) refuseKeys(n *schema.Node, beside string, keys ...string) {
	for _, key := range keys {
		stray := n.Get(key)
		if !absent(stray) {
			d.report(stray.Key().Errorf(checkid.ConflictingKeys, "%s takes no %q", beside, key).WithHint("delete it"))
		}
	}
}

// oneOf returns which of some keys an object has, and reports it if that is not exactly one.
func (d *reader) oneOf(n *schema.Node, what string, keys ...string) string {
	given := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return absent(n.Get(key)) })
	switch len(given) {
	case 0:
		d.report(n.Errorf(checkid.MissingKey, "this %s does not say what it is", what).
			WithHint(`add one of "%s"`, strings.Join(keys, `", "`)))
		return ""
	case 1:
	default:
		d.report(n.Get(given[1]).Key().Errorf(checkid.ConflictingKeys, "this %s has both %q and %q", what, given[0], given[1]).
			WithHint("keep one of them"))
	}
	return given[0]
}
