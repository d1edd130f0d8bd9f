package pack

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/internal/checkid"
	"github.com/gridwright/gridwright/internal/english"
	"github.com/gridwright/gridwright/levels"
	"github.com/gridwright/gridwright/schema"
)

// terrainOf names the terrain on a level's grid, other than open ground. The level may be nil.
func terrainOf(l *levels.Level) (names []string) {
	if l == nil {
		return nil
	}
	cells := strings.Join(l.Rows(), "")
	for _, t := range append(slices.Clip(l.Terrain), levels.Terrain{Letter: levels.Blocked, Name: "wall"}) {
		if t.Letter != levels.Open && strings.ContainsRune(cells, t.Letter) {
			names = append(names, t.Name)
		}
	}
	return names
}

// firstWith returns the place of the first entry that has some terrain, or -1.
func firstWith(entries []Entry, terrain string) int {
	return slices.IndexFunc(entries, func(e Entry) bool { return slices.Contains(terrainOf(e.Level), terrain) })
}

// decodeLesson notes which level teaches some terrain, and reports the first that has it earlier.
func (p *Pack) decodeLesson(lesson schema.Member) []schema.Diagnostic {
	terrain, ref := lesson.Key.Text, lesson.Value.Str()
	at := slices.IndexFunc(p.Entries, func(e Entry) bool { return e.Node.Str() == ref })
	switch {
	case ref == "" || at >= 0 && p.Entries[at].Level == nil:
		return nil // reported already
	case at < 0:
		d := lesson.Value.Errorf(checkid.BadLesson, "no chapter lists %q", ref)
		return []schema.Diagnostic{d.WithHint("write the level just as its chapter does, or add it to one")}
	}
	has := terrainOf(p.Entries[at].Level)
	if !slices.Contains(has, terrain) {
		d := lesson.Key.Errorf(checkid.BadLesson, "the level %q has no terrain called %q", ref, terrain)
		return []schema.Diagnostic{d.WithHint("it has %s", cmp.Or(english.Join(has, "and"), "only open ground"))}
	}
	p.Entries[at].Teaches = append(p.Entries[at].Teaches, terrain)
	first := firstWith(p.Entries[:at], terrain)
	if first < 0 {
		return nil
	}
	d := p.Entries[first].Node.Errorf(checkid.TerrainBeforeLesson,
		"level %d has the terrain %q, but its lesson is level %d", first+1, terrain, at+1).As(schema.Warning)
	d.Related = []schema.Related{{Position: p.Entries[at].Node.Position(), Message: "the lesson"}}
	return []schema.Diagnostic{d.WithHint("move the lesson before this level, or make this level the lesson")}
}
