package maps

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/schema"
)

// MaxExtends is the longest chain of files that "extends" may form.
const MaxExtends = 8

// IsPath reports whether a reference names a file. One with neither a dot nor a slash is a built-in id.
func IsPath(reference string) bool { return strings.ContainsAny(reference, `./\`) }

// Loader follows the references of one file to another: a built-in id, or a
// path relative to the file that holds it.
type Loader struct {
	// Read returns the bytes of a file. If it is nil, regular files are read from disk.
	Read func(path string) ([]byte, error)
}

// Follow returns the document of kind "map" or "expansion" that ref names,
// checked against its schema. It is nil if the diagnostics hold an error.
func (l Loader) Follow(ref *schema.Node, kind string) (*schema.Document, []schema.Diagnostic) {
	fail := func(fault schema.Diagnostic) (*schema.Document, []schema.Diagnostic) {
		return nil, []schema.Diagnostic{fault}
	}
	if !IsPath(ref.Str()) {
		catalog := Builtin()
		if kind == "expansion" {
			catalog = BuiltinExpansions()
		}
		if doc := catalog.Get(ref.Str()); doc != nil {
			return doc, nil
		}
		fault := ref.Errorf("unknown-"+kind, "there is no built-in %s %q", kind, ref.Str())
		if near, ok := schema.Nearest(ref.Str(), catalog.IDs()); ok {
			return fail(fault.WithHint("did you mean %q?", near).WithFix(ref.Respell(catalog.IDs())))
		}
		return fail(fault.WithHint(`"gridwright list" shows the ids; a path to a file needs a dot or a slash, as in "base.json"`))
	}
	if filepath.IsAbs(ref.Text) || strings.HasPrefix(ref.Text, "/") || strings.ContainsAny(ref.Text, `:\`) {
		return fail(ref.Errorf(checkid.BadReference, "%q is not a relative path", ref.Text).
			WithHint("give the path from this file's folder, with forward slashes; nothing is fetched from the network"))
	}
	path := filepath.Join(filepath.Dir(ref.Document().Name), filepath.FromSlash(ref.Text))
	data, err := l.read(path)
	if err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		return fail(ref.Errorf(checkid.BadReference, "cannot read %s: %v", path, err).WithHint("give the path from this file's folder"))
	}
	doc, diags := schema.Parse(path, data)
	if doc != nil && doc.Supported() && doc.Kind() != kind {
		return fail(ref.Errorf(checkid.BadReference, "%s is of kind %s", path, doc.Kind()).WithHint("name a file of kind %s", kind))
	}
	if doc != nil {
		diags = append(diags, doc.Check()...)
	}
	if schema.HasErrors(diags) {
		return nil, append(diags, ref.Errorf(checkid.BadReference, "%s has errors", path).WithHint("fix that file first"))
	}
	return doc, nil
}

func (l Loader) read(path string) ([]byte, error) {
	if l.Read != nil {
		return l.Read(path)
	}
	return ReadReferenced(path)
}

// ReadReferenced is how a [Loader] reads by default. It refuses a pipe or a device, which could block for ever.
func ReadReferenced(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	return schema.ReadFile(path)
}

// parents returns the files that doc extends, the farthest first, or none if the chain is broken.
func (l Loader) parents(doc *schema.Document, kind string) ([]*schema.Document, []schema.Diagnostic) {
	var chain []*schema.Document
	names := []string{filepath.Clean(doc.Name)}
	first := doc.Root.Get("extends")
	for ref := first; ref.Str() != ""; ref = doc.Root.Get("extends") {
		if len(chain) == MaxExtends {
			return nil, []schema.Diagnostic{first.Errorf(checkid.Limit, "this starts a chain of more than %d files that extend each other", MaxExtends).
				WithHint("fold some of them into one")}
		}
		var diags []schema.Diagnostic
		doc, diags = l.Follow(ref, kind)
		if doc == nil {
			return nil, diags
		}
		seen := slices.Contains(names, doc.Name)
		names = append(names, doc.Name)
		if seen {
			return nil, []schema.Diagnostic{first.Errorf(checkid.ExtendsCycle, "these files extend each other in a circle: %s", strings.Join(names, " → ")).
				WithHint(`take "extends" out of one of them`).WithRelated(ref, "the circle closes here")}
		}
		chain = append(chain, doc)
	}
	slices.Reverse(chain)
	return chain, nil
}
