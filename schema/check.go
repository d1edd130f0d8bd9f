package schema

import (
	"encoding/json"
	"errors"
	"net/url"
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/gridwright/gridwright/internal/checkid"
)

// Check compares the document with the schema of its kind and returns every
// fault, sorted. A document of an unknown kind or a newer version gets that one
// error alone, since its other keys cannot be judged. So does a nil document, which
// is what [Parse] gives for text that is not JSON and [Catalog.Get] for an unknown id.
func (d *Document) Check() []Diagnostic {
	if fault := d.checkHeader(); fault != nil {
		return []Diagnostic{*fault}
	}
	return validatorFor(d.Kind()).check(d)
}

func (v *validator) check(d *Document) []Diagnostic {
	var failure *jsonschema.ValidationError
	value := d.Root.generic()
	if v.passes(v.source, value) || !errors.As(v.compiled(v.source).Validate(value), &failure) {
		return nil
	}
	var diags []Diagnostic
	for _, f := range capped(v.faults(d, failure)) {
		diags = append(diags, f.explain()...)
	}
	return capped(Sort(diags))
}

// Supported reports whether this release knows the document's kind and version.
// If not, [Document.Check] says why, and nothing else should be read from it.
func (d *Document) Supported() bool { return d.checkHeader() == nil }

func (d *Document) checkHeader() *Diagnostic {
	if d == nil {
		return new(Position{}.Errorf(checkid.Unreadable, "there is no document").
			WithHint("check the built-in id that was asked for, or the diagnostics of parsing the file"))
	}
	root, kinds := d.Root, loadLibrary().kinds
	kind, version := root.Get("kind"), root.Get("version")
	choices := orList(quoteAll(kinds))
	if !root.Is(Object) {
		return new(root.Errorf(checkid.WrongType, "the document must be an object, not %s", describe(root)).
			WithHint(`start it with {"kind": "map", "version": %d; "gridwright import" reads other layouts`, Version))
	}
	if number, ok := version.Int(); ok && number > Version {
		return new(version.Errorf(checkid.NewerVersion, "this file has format version %d, and this Gridwright reads up to version %d", number, Version).
			WithHint(`upgrade Gridwright, or write "version": %d if the number is a slip`, Version))
	}
	if kind == nil {
		place := root
		if key, ok := Nearest("kind", keysOf(root)); ok {
			place = root.Get(key).Key()
		}
		return new(place.Errorf(checkid.UnknownKind, `the document has no "kind"`).
			WithHint(`add "kind" with the value %s; "gridwright import" reads other layouts`, choices))
	}
	if !slices.Contains(kinds, kind.Str()) {
		return new(kind.Errorf(checkid.UnknownKind, "%s is not a kind of document", describe(kind)).
			WithHint("%s", suggest(kind.Text, kinds, "use "+choices)).WithFix(kind.Respell(kinds)))
	}
	return nil
}

// generic returns the value in the form that the schema library reads.
func (n *Node) generic() any {
	switch n.Kind {
	case Object:
		object := make(map[string]any, len(n.Members))
		for _, m := range n.Members {
			object[m.Key.Text] = m.Value.generic()
		}
		return object
	case Array:
		list := make([]any, len(n.Items))
		for i, item := range n.Items {
			list[i] = item.generic()
		}
		return list
	case String:
		return n.Text
	case Number:
		return json.Number(n.Text)
	case Bool:
		return n.Bool()
	default:
		return nil
	}
}

// faults flattens the library's tree of errors, in the order of the file. The
// library's own order changes from run to run.
func (v *validator) faults(d *Document, failure *jsonschema.ValidationError) []fault {
	faults := v.leaves(d, failure)
	slices.SortStableFunc(faults, func(a, b fault) int { return a.value.start - b.value.start })
	return faults
}

func (v *validator) leaves(d *Document, e *jsonschema.ValidationError) []fault {
	if len(e.Causes) == 0 {
		return []fault{v.locate(d, e)}
	}
	branches := make([][]fault, len(e.Causes))
	for i, cause := range e.Causes {
		branches[i] = v.leaves(d, cause)
	}
	if f := v.locate(d, e); f.keyword == "oneOf" || f.keyword == "anyOf" {
		return closestBranch(f, branches)
	}
	return slices.Concat(branches...)
}

// closestBranch keeps the faults of the alternative that the author probably
// meant: of those that take a value of this type, the one with the fewest.
func closestBranch(choice fault, branches [][]fault) []fault {
	var best []fault
	for _, branch := range branches {
		i := slices.IndexFunc(branch, func(f fault) bool { return f.value == choice.value && len(f.forms()) > 0 })
		if i >= 0 {
			choice.alternatives = append(choice.alternatives, branch[i].forms()...)
		} else if best == nil || len(branch) < len(best) {
			best = branch
		}
	}
	if best == nil {
		return []fault{choice}
	}
	return best
}

// locate follows an error's two paths, to the value in the document and to the
// part of the schema that it broke.
func (v *validator) locate(d *Document, e *jsonschema.ValidationError) fault {
	f := fault{value: d.Root, schema: v.source}
	for _, token := range splitLocation(e.InstanceLocation) {
		if next := f.value.child(token); next != nil {
			f.value = next
		}
	}
	for path := splitLocation(e.KeywordLocation); len(path) > 0; path = path[1:] {
		f.keyword = path[0]
		next := f.schema.Get(f.keyword)
		switch f.keyword {
		case deferredKeyword:
			f.keyword = ""
			continue
		case "$ref":
			next = v.source.Find(next.Str()[1:])
		case "properties", "patternProperties", "allOf", "anyOf", "oneOf":
			if len(path) == 1 {
				return f
			}
			path = path[1:]
			next = next.child(path[0])
		case "propertyNames":
			f.value = f.value.Key()
		case "additionalProperties":
			if !next.Is(Object) {
				return f
			}
		case "items", "then", "else":
		default:
			return f
		}
		f.enter(next)
	}
	return f
}

func splitLocation(location string) []string {
	if plain, err := url.PathUnescape(location); err == nil {
		location = plain
	}
	return splitPointer(location)
}
