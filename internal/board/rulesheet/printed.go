package rulesheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Printed words the rules for those who play by them, given the rules of each player count to cover: one, or all.
// It leaves out the author's tests, and any Step or fuel that the map never has.
func Printed(all []*maps.Rules) (*Sheet, error) {
	p := pruner{Scope: ScopeOf(all), certain: map[*schema.Node]bool{}}
	for _, r := range all {
		p.survey(r)
	}
	v, players := *all[0].Variant, 0
	if len(all) == 1 {
		players = all[0].Players
	}
	if p.LastStep < 3 {
		v.Tree = p.tree(v.Tree)
	}
	s, diags := New(&v, players)
	if err := schema.Refuse(diags); err != nil {
		return nil, err
	}
	s = s.ForPlayers()
	for i := range s.Sections {
		p.section(&s.Sections[i], all[0])
	}
	s.Sections = nonEmpty(s.Sections)
	s.nameCitedRules()
	return s, nil
}

// nameCitedRules puts its id before each rule that another refers to. The other ids mean nothing to players.
func (s *Sheet) nameCitedRules() {
	var lines []*Line
	cited, citation := map[string]bool{}, regexp.MustCompile(`the rule ([\w-]+)`)
	for _, section := range s.Sections {
		for i, l := range section.Lines {
			lines = append(lines, &section.Lines[i])
			for _, match := range citation.FindAllStringSubmatch(l.Text+" "+strings.Join(l.Items, " "), -1) {
				cited[match[1]] = true
			}
		}
	}
	for _, l := range lines {
		if cited[l.Label] && !l.Removed && !strings.HasPrefix(l.Key, "/cards/") {
			l.Text = "Rule " + l.Label + ": " + l.Text
		}
	}
}

// pruner takes from a sheet what lies outside a scope.
type pruner struct {
	Scope
	// certain holds the tests of the Step that every Step passes.
	certain map[*schema.Node]bool
	// idle lists the keys of the rules that never apply, and bare the names of the tracks that stay empty.
	idle, bare []string
}

func (p *pruner) survey(r *maps.Rules) {
	for _, e := range withCards(r) {
		t, isTrigger := e.rule.(maps.Trigger)
		never := isTrigger && r.AwaitsBoxedCard(&t)
		for _, c := range conjuncts(guardOf(e.rule)) {
			steps := stepsOf(c)
			if c.Kind == "step" && len(steps) > 0 {
				p.certain[c.Node] = steps[0] == 1 && len(steps) >= p.LastStep
				never = never || steps[0] > p.LastStep
			}
		}
		if never && !strings.HasPrefix(e.key, "/cards/") {
			p.idle = append(p.idle, e.key)
		}
	}
	if !slices.ContainsFunc(r.Map.Cities, func(c maps.City) bool { return len(c.HouseCosts) == 0 }) {
		p.idle = append(p.idle, "/building/houseCosts", "/building/housesByStep")
	}
	p.surveyFuel(r)
}

func (p *pruner) surveyFuel(r *maps.Rules) {
	sold := make([]bool, len(r.Fuels))
	for _, m := range r.Markets {
		for _, t := range m.Tracks {
			key := trackKey(m, r, t)
			sold[t.Fuel] = sold[t.Fuel] || p.stocked[key]
			if !p.stocked[key] {
				p.idle, p.bare = append(p.idle, key), append(p.bare, trackName(m, r, t))
			}
		}
	}
	for i, f := range r.Fuels {
		if !sold[i] && f.SupplyPrice.Steps == [3]int{maps.None, maps.None, maps.None} && !filledByRule(r, len(r.Markets), i) {
			p.idle = append(p.idle, "/fuels/"+f.ID)
		}
	}
}

func guardOf(rule any) *maps.Condition {
	switch rule := rule.(type) {
	case maps.Trigger:
		return rule.If
	case maps.Modifier:
		return rule.If
	case maps.Price:
		return rule.If
	case maps.Choice:
		return rule.If
	}
	return nil
}

// tree returns rules that play the same, in which the Steps after the last are no different from it.
func (p *pruner) tree(n *schema.Node) *schema.Node {
	pruned := *n
	pruned.Items, pruned.Members = mapNodes(n.Items, p.tree), nil
	for _, m := range n.Members {
		if p.certain[m.Value] {
			continue
		}
		m.Value = p.tree(m.Value)
		for step := p.LastStep; m.Key.Text == "byStep" && step < len(m.Value.Items); step++ {
			m.Value.Items[step] = m.Value.Items[p.LastStep-1]
		}
		pruned.Members = append(pruned.Members, m)
	}
	return &pruned
}

func mapNodes(nodes []*schema.Node, f func(*schema.Node) *schema.Node) []*schema.Node {
	nodes = slices.Clone(nodes)
	for i, n := range nodes {
		nodes[i] = f(n)
	}
	return nodes
}

func (p *pruner) section(s *Section, r *maps.Rules) {
	s.Lines = slices.DeleteFunc(s.Lines, p.drops)
	for i := range s.Lines {
		p.reword(&s.Lines[i], r)
	}
	if s.ID == sectionRound && p.LastStep < 3 {
		text := choose(p.LastStep == 1, "The game has no Steps: it is played as Step 1 throughout.", "Step 2 is the last Step.")
		s.Lines = slices.Insert(s.Lines, 0, Line{Text: text, Origin: Origin{From: r.Map.ID, Special: true}})
	}
	if s.ID == sectionSetup && len(p.bare) > 0 {
		text := fmt.Sprintf("The fuel market never has %s.", or(slices.Compact(slices.Sorted(slices.Values(p.bare)))))
		s.Lines = append(s.Lines, Line{Text: text, Origin: Origin{From: r.Map.ID, Special: true}})
	}
	if s.ID == sectionFuel && len(s.Tables) > 0 {
		p.refill(&s.Tables[0])
	}
}

func (p *pruner) drops(l Line) bool {
	under := func(key string) bool { return l.Key == key || strings.HasPrefix(l.Key, key+"/") }
	if l.Removed {
		return p.LastStep < 3 && strings.Contains(l.Text, "Step 3") || p.LastStep < 2 && strings.Contains(l.Text, "Step 2")
	}
	return slices.ContainsFunc(p.idle, under) || p.LastStep < 2 && under("/limits/step2")
}

// reword mends the sentences that list all three Steps.
func (p *pruner) reword(l *Line, r *maps.Rules) {
	const allOpen = " open in Steps 1, 2 and 3."
	switch {
	case p.LastStep == 3:
	case l.Key == "/building/housesByStep":
		open := figures(r.Building.HousesByStep.V[:p.LastStep])
		verb := choose(and(open) == "1", "is", "are")
		l.Text = fmt.Sprintf("Of these, %s %s open%s.", and(open), verb, when(p.LastStep == 2, " in Steps 1 and 2"))
	case l.Key == "" && strings.HasSuffix(l.Text, allOpen):
		l.Text = l.Text[:strings.LastIndex(l.Text, ", of which ")] + ", which open as the board shows."
	default:
		shorter := strings.NewReplacer("Steps 2 and 3", "Step 2", "Step 2 or 3", "Step 2")
		l.Text, l.Items = shorter.Replace(l.Text), mapped(l.Items, shorter.Replace)
	}
}

func (p *pruner) refill(t *Table) {
	t.Rows = slices.DeleteFunc(t.Rows, func(r Row) bool { return slices.Contains(p.bare, r.Cells[0]) })
	steps := [...]string{"", " in Steps 1/2", " in Steps 1/2/3"}
	t.Caption = strings.Replace(t.Caption, steps[2], steps[p.LastStep-1], 1)
	for _, row := range t.Rows {
		for i := 1; i < len(row.Cells); i++ {
			row.Cells[i] = strings.Join(strings.Split(row.Cells[i], "/")[:p.LastStep], "/")
		}
	}
}

// Usual returns what [Sheet.Special] leaves out.
func (s *Sheet) Usual() *Sheet {
	rest := *s
	rest.Sections = nil
	for _, section := range s.Sections {
		section.Lines = slices.DeleteFunc(slices.Clone(section.Lines), func(l Line) bool { return l.Special })
		section.Tables = slices.DeleteFunc(slices.Clone(section.Tables), Table.special)
		rest.Sections = append(rest.Sections, section)
	}
	rest.Sections = nonEmpty(rest.Sections)
	return &rest
}
