// Package rulesheet says in plain English what a map's rules are. The sentences
// come from the merged data alone, so an author can see whether a file says what
// was meant; its own descriptions are only shown beside them.
package rulesheet

import (
	"slices"

	"github.com/gridwright/gridwright/internal/board/unfinished"
	"github.com/gridwright/gridwright/maps"
	"github.com/gridwright/gridwright/schema"
)

// Sheet is the setup and the rules of a map. Its strings hold users' text as it
// was written: escape them for wherever they are shown.
type Sheet struct {
	Map         string `json:"map"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Players lists the player counts that the sheet covers.
	Players []int `json:"players"`
	// With lists the ids of the expansions in use.
	With     []string  `json:"with"`
	StandIns []StandIn `json:"stand_ins"`
	Sections []Section `json:"sections"`
}

// StandIn is a file's statement that some of its figures are not the published ones.
type StandIn struct {
	From string `json:"from"`
	Text string `json:"text"`
}

// Section is one topic. It has at least one line or table.
type Section struct {
	ID     string  `json:"id"`
	Title  string  `json:"title"`
	Lines  []Line  `json:"lines,omitempty"`
	Tables []Table `json:"tables,omitempty"`
}

// Origin says which file a rule comes from.
type Origin struct {
	// From is the id of the last map or expansion that had a say in the rule.
	From string `json:"from"`
	// Inherited is set unless that is the map's own file.
	Inherited bool `json:"inherited"`
	// Special is set unless that is the base game.
	Special bool `json:"special"`
}

// Line is one rule.
type Line struct {
	// Key is the rule's JSON Pointer within "rules", or empty for a fact of the board.
	Key string `json:"key,omitempty"`
	// Label is the id of a trigger, price or plant rule, or the name of a card.
	Label string `json:"label,omitempty"`
	Text  string `json:"text"`
	// Items continue a Text that ends in a colon.
	Items []string `json:"items,omitempty"`
	// Note is the file's own description of the rule.
	Note string `json:"note,omitempty"`
	// Replaces is the wording of the inherited rule that this one changes.
	Replaces string `json:"replaces,omitempty"`
	// Removed marks an inherited rule that was taken away; Text says so too.
	Removed bool `json:"removed,omitempty"`
	Origin
}

// Table is figures under column headings.
type Table struct {
	Caption string   `json:"caption"`
	Columns []string `json:"columns"`
	Rows    []Row    `json:"rows"`
}

// Row has a cell for each column of its table.
type Row struct {
	Cells []string `json:"cells"`
	Origin
}

// The sections, in the order of the sheet.
const (
	sectionSetup    = "setup"
	sectionDeal     = "deal"
	sectionRound    = "round"
	sectionPlants   = "plants"
	sectionFuel     = "fuel"
	sectionBuilding = "building"
	sectionEvents   = "events"
	sectionChoices  = "choices"
	sectionTrust    = "trust"
	sectionCards    = "cards"
	sectionRemoved  = "removed"
	sectionWith     = "expansions"
	sectionExpect   = "expect"
)

func emptySections() []Section {
	return []Section{
		{ID: sectionSetup, Title: "Setup"},
		{ID: sectionDeal, Title: "Dealing the plants"},
		{ID: sectionRound, Title: "Rounds and the end"},
		{ID: sectionPlants, Title: "Power plants"},
		{ID: sectionFuel, Title: "Fuel"},
		{ID: sectionBuilding, Title: "Building"},
		{ID: sectionEvents, Title: "During the game"},
		{ID: sectionChoices, Title: "Choices and other cards"},
		{ID: sectionTrust, Title: "The Trust"},
		{ID: sectionCards, Title: "Rules that come into play"},
		{ID: sectionRemoved, Title: "Inherited rules that are dropped"},
		{ID: sectionWith, Title: "Expansions"},
		{ID: sectionExpect, Title: "What \"check\" expects"},
	}
}

// New words the rules of a variant for one player count, or for all of its
// counts if players is 0. The sheet is nil if the diagnostics hold an error.
func New(v *maps.Variant, players int) (*Sheet, []schema.Diagnostic) {
	counts := v.PlayerCounts()
	if players != 0 {
		counts = []int{players}
	} else if len(counts) == 0 {
		counts = []int{maps.MinPlayers} // for which Rules says what is wrong
	}
	all, diags := resolve(v, counts)
	if all == nil {
		return nil, diags
	}
	b := builder{v: v, all: all, sections: emptySections()}
	b.addRules()
	b.addTables()
	b.addBoard()
	b.addExpansions()

	s := &Sheet{
		Map: v.Map.ID, Name: v.Map.Name, Description: unfinished.Description(v.Map),
		Players: counts, With: []string{}, StandIns: standIns(v), Sections: nonEmpty(b.sections),
	}
	for _, e := range v.Expansions {
		s.With = append(s.With, e.ID)
	}
	return s, diags
}

func resolve(v *maps.Variant, counts []int) ([]*maps.Rules, []schema.Diagnostic) {
	var all []*maps.Rules
	var diags []schema.Diagnostic
	for _, n := range counts {
		r, found := v.Rules(n)
		all, diags = append(all, r), append(diags, found...)
	}
	if slices.Contains(all, nil) {
		all = nil
	}
	return all, schema.Sort(diags)
}

// documents lists the files of a variant's map and expansions, each after those that it extends.
func documents(v *maps.Variant) []*schema.Document {
	docs := append(slices.Clone(v.Map.Parents), v.Map.Doc)
	for _, e := range v.Expansions {
		docs = append(append(docs, e.Parents...), e.Doc)
	}
	return docs
}

func standIns(v *maps.Variant) []StandIn {
	list := []StandIn{}
	for _, doc := range documents(v) {
		s := (StandIn{doc.ID(), doc.Root.Get("standIn").Str()})
		if s.Text != "" && !slices.Contains(list, s) {
			list = append(list, s)
		}
	}
	return list
}

// Special returns the sheet without what it inherits from the base game. A
// table stays whole if any of its rows is special.
func (s *Sheet) Special() *Sheet {
	short := *s
	short.Sections = nil
	for _, section := range s.Sections {
		section.Lines = slices.DeleteFunc(slices.Clone(section.Lines), func(l Line) bool { return !l.Special })
		section.Tables = slices.DeleteFunc(slices.Clone(section.Tables), func(t Table) bool { return !t.special() })
		short.Sections = append(short.Sections, section)
	}
	short.Sections = nonEmpty(short.Sections)
	return &short
}

func (t Table) special() bool {
	return slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Special })
}

func nonEmpty(sections []Section) []Section {
	kept := []Section{}
	for _, s := range sections {
		if len(s.Lines)+len(s.Tables) > 0 {
			kept = append(kept, s)
		}
	}
	return kept
}
