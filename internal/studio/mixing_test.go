package studio

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"

	"github.com/gridwright/gridwright/internal/testkit"
)

// facts holds names by city and costs by connection. No value is given twice, so each is known wherever it lands.
type facts map[string]string

// author is a tab, and what it should hold.
type author struct {
	page
	// base is the text of the file that its work started from.
	base string
	work facts
}

// mixer takes random steps in two tabs and on disk, and holds them all to a model.
type mixer struct {
	t      *testing.T
	random *rand.Rand
	serial int
	onDisk facts
}

const mixedFile = "tiny.json"

var (
	mixSeed  = flag.Uint64("mix-seed", 1, "the seed of the browser test that mixes edits, reloads and outside changes")
	mixSteps = flag.Int("mix-steps", 20, "how many edits that test makes")
)

func factsOf(t *testing.T, text string) facts {
	all, root := facts{}, testkit.Parse(t, text).Root
	for _, city := range root.Get("cities").List() {
		if name := city.Get("name").Str(); name != "" {
			all[city.Get("id").Str()] = name
		}
	}
	for _, link := range root.Get("connections").List() {
		all[link.Get("from").Str()+link.Get("to").Str()] = link.Get("cost").Text
	}
	return all
}

func mixEverything(t *testing.T, p page) {
	m := &mixer{t: t, random: rand.New(rand.NewPCG(*mixSeed, 0)), serial: 100, onDisk: factsOf(t, commentedMap)}
	authors := []*author{{p, commentedMap, facts{}}, {p.newTab(), commentedMap, facts{}}}
	for _, a := range authors {
		a.front()
		a.open(mixedFile)
	}
	for range *mixSteps {
		a := authors[m.random.IntN(2)]
		a.front()
		m.check(a)
		m.edit(a)
		switch m.random.IntN(4) {
		case 0:
			a.act(chromedp.Reload())
		case 1:
			m.changeOutside(a)
		case 2:
			m.save(a)
		}
		m.check(a)
		evaluate[bool](a.page, "document.activeElement.blur(), true")
	}
	for _, a := range authors {
		a.front()
		m.check(a)
		m.save(a)
	}
}

func (a *author) inConflict() bool { return a.base != a.read(mixedFile) }

// check waits for a tab to show its own work over its base, and a warning if the file has moved on beneath that work.
func (m *mixer) check(a *author) {
	if len(a.work) == 0 {
		a.base = a.read(mixedFile)
	}
	want := factsOf(m.t, a.base)
	maps.Copy(want, a.work)
	conditions := []string{fmt.Sprintf(`all(".banner", "changed on disk").length > 0 === %t`, a.inConflict())}
	for _, value := range want {
		conditions = append(conditions, fmt.Sprintf(`(all(".name, .cost", %q)[0] || document.activeElement.value === %[1]q)`, value))
	}
	status := map[bool]string{true: "Saved", false: "Unsaved"}[len(a.work) == 0]
	a.until(strings.Join(conditions, " && ") + fmt.Sprintf(` && all(".status", %q)[0]`, status))
}

// edit types a name or a cost, and may leave it in its field, undo it, or undo and redo it.
func (m *mixer) edit(a *author) {
	m.serial++
	target := []string{"a", "b", "c", "ab", "bc"}[m.random.IntN(5)]
	a.clickAt(a.city(target[:1]))
	value, field := "N"+strconv.Itoa(m.serial), nameField
	if len(target) == 2 {
		value, field = value[1:], ".links li:last-child input" // outside changes add theirs at the top
	}
	a.begin(field, value)
	if m.random.IntN(2) == 0 {
		a.press(kb.Enter)
	}
	if m.random.IntN(3) == 0 {
		a.control("z")
		a.until(fmt.Sprintf(`!all(".name, .cost", %q)[0] && document.activeElement.value !== %[1]q`, value))
		if m.random.IntN(2) == 0 && !a.inConflict() {
			return
		}
		a.control("y")
	}
	a.work[target] = value
}

// changeOutside moves every city and connection down by one, as a script might.
func (m *mixer) changeOutside(a *author) {
	m.serial++
	id, name := "o"+strconv.Itoa(m.serial), "O"+strconv.Itoa(m.serial)
	text := a.read(mixedFile)
	n := strings.Count(text, `"id": "o`)
	x, y := 12*(n%3), 15+10*(n/3)+3*(n%3) // in view, and with room for the labels
	text = withFirst(text, "cities", fmt.Sprintf(`{"id": %q, "name": %q, "region": "north", "x": %d, "y": %d}`, id, name, x, y))
	a.write(mixedFile, withFirst(text, "connections", fmt.Sprintf(`{"from": %q, "to": "b", "cost": %d}`, id, m.serial)))
	m.onDisk[id], m.onDisk[id+"b"] = name, strconv.Itoa(m.serial)
}

// save ends any conflict by a merge or, where there is none to be had, by taking the file.
func (m *mixer) save(a *author) {
	if a.inConflict() {
		a.control("s")
		a.find(".toast", "Not saved")
		require.Equal(m.t, m.onDisk, factsOf(m.t, a.read(mixedFile)))
		choice := "Merge both"
		if !strings.Contains(a.text(".banner"), choice) {
			choice, a.work = "Take the file", facts{}
		}
		a.click(".banner button", choice)
		a.base = a.read(mixedFile)
		m.check(a)
	}
	if len(a.work) > 0 {
		a.save()
	}
	maps.Copy(m.onDisk, a.work)
	a.base, a.work = a.read(mixedFile), facts{}
	require.Equal(m.t, m.onDisk, factsOf(m.t, a.base))
}
