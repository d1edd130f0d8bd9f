package diff

import (
	"cmp"
	"strings"

	"github.com/gridwright/gridwright/schema"
)

// packs compares chapters and their order. The levels are files of their own.
func (r *Report) packs(a, b Side) {
	r.about(a, b)
	old, now := chaptersOf(a.Doc), chaptersOf(b.Doc)
	r.note("chapters", "order", chapterOrder(old), chapterOrder(now))
	for _, id := range keysOf(old, now) {
		was, is := old.Get(id), now.Get(id)
		name := cmp.Or(is.Get("name").Str(), was.Get("name").Str(), id)
		for _, key := range []string{"name", "description", "unlock", "levels"} {
			r.note("chapters", name+", "+key, written(was.Get(key)), written(is.Get(key)))
		}
	}
	r.note("chapters", "lessons", written(a.Doc.Root.Get("lessons")), written(b.Doc.Root.Get("lessons")))
}

// chaptersOf returns a pack's chapters as an object, by id.
func chaptersOf(doc *schema.Document) *schema.Node {
	byID := &schema.Node{Kind: schema.Object}
	for _, chapter := range doc.Root.Get("chapters").List() {
		byID.Members = append(byID.Members, schema.Member{Key: chapter.Get("id"), Value: chapter})
	}
	return byID
}

func chapterOrder(chapters *schema.Node) string {
	var ids []string
	for _, m := range chapters.Members {
		ids = append(ids, m.Key.Str())
	}
	return strings.Join(ids, ", ")
}

func written(n *schema.Node) any {
	if n == nil {
		return nil
	}
	return setting{n}
}
